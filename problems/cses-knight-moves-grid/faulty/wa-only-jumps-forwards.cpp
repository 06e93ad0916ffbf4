// Has only the four moves that lead down.

#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, 2, 1, 2, -1, -2, -1, -2};
const int RIGHT[] = {2, 1, -2, -1, 2, 1, -2, -1};

int main() {
    int side;
    cin >> side;

    vector<vector<int>> moves(side, vector<int>(side, -1));
    deque<pair<int, int>> waiting = {{0, 0}};
    moves[0][0] = 0;
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= side || c < 0 || c >= side) continue;
            if (moves[r][c] != -1) continue;
            moves[r][c] = moves[row][col] + 1;
            waiting.push_back({r, c});
        }
    }

    for (auto& line : moves) {
        for (int count : line) cout << count << " ";
        cout << "\n";
    }
}
