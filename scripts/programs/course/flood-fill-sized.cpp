#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};

int rows, cols;
int table[1000][1000];

void flood(int startRow, int startCol) {
    deque<pair<int, int>> waiting = {{startRow, startCol}};
    table[startRow][startCol] = 0;
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (table[r][c] == 0) continue;
            table[r][c] = 0;
            waiting.push_back({r, c});
        }
    }
}

int main() {
    cin >> rows >> cols;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) cin >> table[row][col];

    int blocks = 0;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (table[row][col] != 1) continue;
            flood(row, col);
            blocks++;
        }
    }
    cout << blocks << "\n";
}
