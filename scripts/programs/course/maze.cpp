#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};

char maze[5][5];
bool seen[5][5];
pair<int, int> parent[5][5];

int main() {
    for (auto& line : maze)
        for (char& cell : line) cin >> cell;

    deque<pair<int, int>> waiting = {{2, 2}};
    seen[2][2] = true;
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= 5 || c < 0 || c >= 5) continue;
            if (maze[r][c] == '*' || seen[r][c]) continue;
            seen[r][c] = true;
            parent[r][c] = {row, col};
            waiting.push_back({r, c});
        }
    }

    vector<pair<int, int>> path = {{4, 3}};
    while (path.back() != pair(2, 2)) path.push_back(parent[path.back().first][path.back().second]);
    reverse(path.begin(), path.end());
    cout << path.size() - 1 << "\n";
    for (auto [row, col] : path) cout << "(" << row << "," << col << ")\n";
}
