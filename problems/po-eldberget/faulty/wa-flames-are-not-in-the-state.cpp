// Marks cells, whatever the number of flames used to get there.

#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};

bool seen[100][100];

int main() {
    int rows, cols, budget;
    cin >> rows >> cols >> budget;
    vector<string> tiles(rows);
    for (string& line : tiles) cin >> line;

    deque<array<int, 4>> waiting = {{0, 0, 0, 0}};
    seen[0][0] = true;
    while (!waiting.empty()) {
        auto [row, col, used, steps] = waiting.front();
        waiting.pop_front();
        if (row == rows - 1 && col == cols - 1) {
            cout << steps << "\n";
            return 0;
        }
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = col + RIGHT[way];
            if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
            int flames = used + (tiles[r][c] == '#');
            if (flames > budget || seen[r][c]) continue;
            seen[r][c] = true;
            waiting.push_back({r, c, flames, steps + 1});
        }
    }
    cout << "nej\n";
}
