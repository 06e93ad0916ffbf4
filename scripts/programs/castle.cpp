// The problem in docs/contest.md: the fewest steps from A to B.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int rows, columns;
    cin >> rows >> columns;
    vector<string> map(rows);
    queue<array<int, 3>> pending;
    for (int row = 0; row < rows; row++) {
        cin >> map[row];
        if (size_t at = map[row].find('A'); at != string::npos) pending.push({row, int(at), 0});
    }
    for (; !pending.empty(); pending.pop()) {
        auto [row, column, steps] = pending.front();
        if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
        char cell = exchange(map[row][column], '#');
        if (cell == 'B') cout << steps << '\n';
        if (cell == '#') continue;
        for (auto [down, right] : {pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
            pending.push({row + down, column + right, steps + 1});
    }
}
