// Has room for 100 rows, not 1000. Without `at`, this could also be a wrong answer.

#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};

int rows, cols;
array<string, 100> tiles;

void flood(int startRow, int startCol) {
    deque<pair<int, int>> waiting = {{startRow, startCol}};
    tiles[startRow][startCol] = '#';
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (tiles[r][c] == '#') continue;
            tiles[r][c] = '#';
            waiting.push_back({r, c});
        }
    }
}

int main() {
    cin >> rows >> cols;
    for (int row = 0; row < rows; row++) cin >> tiles.at(row);

    int rooms = 0;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (tiles[row][col] == '#') continue;
            flood(row, col);
            rooms++;
        }
    }
    cout << rooms << "\n";
}
