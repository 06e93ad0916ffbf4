// Inserts each cell at the front of the path, which moves all the others.

#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};

char maze[1000][1000];
int steps[1000][1000];
pair<int, int> parent[1000][1000];

int main() {
    int rows, cols;
    cin >> rows >> cols;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) cin >> maze[row][col];
    pair<int, int> start, target;
    cin >> start.first >> start.second >> target.first >> target.second;

    memset(steps, -1, sizeof steps);
    deque<pair<int, int>> waiting = {start};
    steps[start.first][start.second] = 0;
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (maze[r][c] == '*' || steps[r][c] != -1) continue;
            steps[r][c] = steps[row][col] + 1;
            parent[r][c] = {row, col};
            waiting.push_back({r, c});
        }
    }

    cout << steps[target.first][target.second] << "\n";
    if (steps[target.first][target.second] == -1) return 0;
    vector<pair<int, int>> path = {target};
    while (path[0] != start) path.insert(path.begin(), parent[path[0].first][path[0].second]);
    for (auto [row, col] : path) cout << "(" << row << "," << col << ")\n";
}
