#include <bits/stdc++.h>
using namespace std;

using Cell = pair<int, int>;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};
const string LETTERS = "DURL";
const int NEVER = 1000000000;

int rows, cols;
vector<string> tiles;
vector<vector<int>> monsterSteps, yourSteps, cameBy;

void spread(const vector<Cell>& starts, vector<vector<int>>& steps) {
    deque<Cell> waiting(starts.begin(), starts.end());
    for (auto [row, col] : starts) steps[row][col] = 0;
    while (!waiting.empty()) {
        auto [row, col] = waiting.front();
        waiting.pop_front();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            if (tiles[r][c] == '#' || steps[r][c] <= steps[row][col] + 1) continue;
            steps[r][c] = steps[row][col] + 1;
            cameBy[r][c] = way;
            waiting.push_back({r, c});
        }
    }
}

string routeTo(int row, int col) {
    string route;
    while (tiles[row][col] != 'A') {
        int way = cameBy[row][col];
        route += LETTERS[way];
        row -= DOWN[way];
        col -= RIGHT[way];
    }
    reverse(route.begin(), route.end());
    return route;
}

int main() {
    cin >> rows >> cols;
    tiles.resize(rows);
    vector<Cell> monsters, you;
    for (int row = 0; row < rows; row++) {
        cin >> tiles[row];
        for (int col = 0; col < cols; col++) {
            if (tiles[row][col] == 'M') monsters.push_back({row, col});
            if (tiles[row][col] == 'A') you.push_back({row, col});
        }
    }

    monsterSteps = yourSteps = cameBy = vector(rows, vector<int>(cols, NEVER));
    spread(monsters, monsterSteps);
    spread(you, yourSteps);

    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            bool isBorder = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
            if (isBorder && yourSteps[row][col] < monsterSteps[row][col]) {
                cout << "YES\n" << yourSteps[row][col] << "\n" << routeTo(row, col) << "\n";
                return 0;
            }
        }
    }
    cout << "NO\n";
}
