// Takes the newest entry from the queue, and not the oldest.

#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};

int main() {
    int rows, cols, startRow, startCol, goalRow, goalCol;
    cin >> rows >> cols >> startRow >> startCol >> goalRow >> goalCol;
    vector<string> maze(rows);
    for (string& line : maze) cin >> line;

    vector<vector<int>> steps(rows, vector<int>(cols, -1));
    deque<pair<int, int>> waiting = {{startRow - 1, startCol - 1}};
    steps[startRow - 1][startCol - 1] = 0;
    while (!waiting.empty()) {
        auto [row, col] = waiting.back();
        waiting.pop_back();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (maze[r][c] == '#' || steps[r][c] != -1) continue;
            steps[r][c] = steps[row][col] + 1;
            waiting.push_back({r, c});
        }
    }
    cout << steps[goalRow - 1][goalCol - 1] << "\n";
}
