#include <bits/stdc++.h>
using namespace std;

const int UP[] = {0, 0, 0, 0, 1, -1};
const int DOWN[] = {1, -1, 0, 0, 0, 0};
const int RIGHT[] = {0, 0, 1, -1, 0, 0};

int levels, rows, cols;
char tiles[30][30][30];
bool seen[30][30][30];

int escape(int startLevel, int startRow, int startCol) {
    memset(seen, 0, sizeof seen);
    deque<array<int, 4>> waiting = {{startLevel, startRow, startCol, 0}};
    seen[startLevel][startRow][startCol] = true;
    while (!waiting.empty()) {
        auto [level, row, col, minutes] = waiting.front();
        waiting.pop_front();
        if (tiles[level][row][col] == 'E') return minutes;
        for (int way = 0; way < 6; way++) {
            int l = level + UP[way], r = row + DOWN[way], c = col + RIGHT[way];
            if (l < 0 || l >= levels || r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (tiles[l][r][c] == '#' || seen[l][r][c]) continue;
            seen[l][r][c] = true;
            waiting.push_back({l, r, c, minutes + 1});
        }
    }
    return -1;
}

int main() {
    while (cin >> levels >> rows >> cols && levels > 0) {
        array<int, 3> start = {};
        for (int level = 0; level < levels; level++) {
            for (int row = 0; row < rows; row++) {
                for (int col = 0; col < cols; col++) {
                    cin >> tiles[level][row][col];
                    if (tiles[level][row][col] == 'S') start = {level, row, col};
                }
            }
        }
        int minutes = escape(start[0], start[1], start[2]);
        if (minutes == -1) cout << "Trapped!\n";
        else cout << "Escaped in " << minutes << " minute(s).\n";
    }
}
