#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};

int table[6][7];

void flood(int startRow, int startCol) {
    deque<pair<int, int>> waiting = {{startRow, startCol}};
    table[startRow][startCol] = 0;
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= 6 || c < 0 || c >= 7) continue;
            if (table[r][c] == 0) continue;
            table[r][c] = 0;
            waiting.push_back({r, c});
        }
    }
}

int main() {
    for (auto& line : table)
        for (int& cell : line) cin >> cell;

    int blocks = 0;
    for (int row = 0; row < 6; row++) {
        for (int col = 0; col < 7; col++) {
            if (table[row][col] == 0) continue;
            flood(row, col);
            blocks++;
        }
    }
    cout << blocks << "\n";
}
