// Puts each letter in front of the route, which copies all the others.

#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};
const string LETTERS = "DURL";

int main() {
    int rows, cols;
    cin >> rows >> cols;
    vector<string> tiles(rows);
    pair<int, int> start, goal;
    for (int row = 0; row < rows; row++) {
        cin >> tiles[row];
        for (int col = 0; col < cols; col++) {
            if (tiles[row][col] == 'A') start = {row, col};
            if (tiles[row][col] == 'B') goal = {row, col};
        }
    }

    vector<vector<int>> cameBy(rows, vector<int>(cols, -1));
    deque<pair<int, int>> waiting = {start};
    cameBy[start.first][start.second] = 0;
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (tiles[r][c] == '#' || cameBy[r][c] != -1) continue;
            cameBy[r][c] = way;
            waiting.push_back({r, c});
        }
    }

    auto [row, col] = goal;
    if (cameBy[row][col] == -1) {
        cout << "NO\n";
        return 0;
    }
    string route;
    while (pair(row, col) != start) {
        int way = cameBy[row][col];
        route = LETTERS[way] + route;
        row -= DOWN[way];
        col -= RIGHT[way];
    }
    cout << "YES\n" << route.size() << "\n" << route << "\n";
}
