#include <bits/stdc++.h>
using namespace std;

const int POWERS[] = {100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
const vector<pair<int, int>> SWAPS = {
    {0, 1}, {1, 2}, {3, 4}, {4, 5}, {6, 7}, {7, 8}, {0, 3}, {1, 4}, {2, 5}, {3, 6}, {4, 7}, {5, 8},
};

int main() {
    int start = 0;
    for (int place = 0; place < 9; place++) {
        int number;
        cin >> number;
        start = 10 * start + number;
    }

    unordered_set<int> seen = {start};
    deque<pair<int, int>> waiting = {{start, 0}};
    while (!waiting.empty()) {
        auto [board, moves] = waiting.front();
        waiting.pop_front();
        if (board == 123456789) {
            cout << moves << "\n";
            return 0;
        }
        for (auto [a, b] : SWAPS) {
            int difference = board / POWERS[b] % 10 - board / POWERS[a] % 10;
            int next = board + difference * (POWERS[a] - POWERS[b]);
            if (seen.insert(next).second) waiting.push_back({next, moves + 1});
        }
    }
}
