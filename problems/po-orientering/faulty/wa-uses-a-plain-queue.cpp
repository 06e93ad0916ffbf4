// Puts free moves at the back of the queue too, and stops at the first arrival.

#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};
const string ARROWS = "v^><";

int rows, cols;
int best[800][800][4];
deque<array<int, 4>> waiting;

void leave(int row, int col, int way, int cost, int extra) {
    int r = row + DOWN[way], c = col + RIGHT[way];
    if (r < 0 || r >= rows || c < 0 || c >= cols) return;
    if (best[r][c][way] <= cost + extra) return;
    best[r][c][way] = cost + extra;
    waiting.push_back({r, c, way, cost + extra});
}

int main() {
    int goalRow, goalCol;
    cin >> rows >> cols >> goalRow >> goalCol;
    vector<string> tiles(rows);
    for (string& line : tiles) cin >> line;

    memset(best, 0x3f, sizeof best);
    best[0][0][2] = 0;
    waiting.push_back({0, 0, 2, 0});
    while (!waiting.empty()) {
        auto [row, col, heading, cost] = waiting.front();
        waiting.pop_front();
        if (row == goalRow - 1 && col == goalCol - 1) {
            cout << cost << "\n";
            return 0;
        }
        int arrow = tiles[row][col] == '.' ? heading : ARROWS.find(tiles[row][col]);
        leave(row, col, arrow, cost, 0);
        if (arrow != heading) leave(row, col, heading, cost, 1);
    }
}
