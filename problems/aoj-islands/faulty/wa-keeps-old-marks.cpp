// Does not clear its marks between maps.

#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0, 1, 1, -1, -1};
const int RIGHT[] = {0, 0, 1, -1, 1, -1, 1, -1};

int rows, cols;
int land[50][50];
bool seen[50][50];

void flood(int startRow, int startCol) {
    deque<pair<int, int>> waiting = {{startRow, startCol}};
    seen[startRow][startCol] = true;
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        for (int way = 0; way < 8; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (!land[r][c] || seen[r][c]) continue;
            seen[r][c] = true;
            waiting.push_back({r, c});
        }
    }
}

int main() {
    while (cin >> cols >> rows && cols > 0) {
        for (int row = 0; row < rows; row++)
            for (int col = 0; col < cols; col++) cin >> land[row][col];

        int islands = 0;
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                if (!land[row][col] || seen[row][col]) continue;
                flood(row, col);
                islands++;
            }
        }
        cout << islands << "\n";
    }
}
