// Makes a new table of marks for each room.

#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};

int rows, cols;
vector<string> tiles;

void flood(int startRow, int startCol) {
    deque<pair<int, int>> waiting = {{startRow, startCol}};
    vector<vector<int>> seen(rows, vector<int>(cols));
    seen[startRow][startCol] = 1;
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        tiles[row][col] = '#';
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (tiles[r][c] == '#' || seen[r][c]) continue;
            seen[r][c] = 1;
            waiting.push_back({r, c});
        }
    }
}

int main() {
    cin >> rows >> cols;
    tiles.resize(rows);
    for (string& line : tiles) cin >> line;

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
