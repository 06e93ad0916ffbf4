// Uses the heap's default order, which hands out the farthest city first.

#include <bits/stdc++.h>
using namespace std;

using Length = long long;
using Entry = pair<Length, int>;

int main() {
    int cities, count;
    cin >> cities >> count;
    vector<vector<pair<int, int>>> flights(cities + 1);
    while (count--) {
        int from, to, length;
        cin >> from >> to >> length;
        flights[from].push_back({to, length});
    }

    vector<Length> best(cities + 1, numeric_limits<Length>::max());
    priority_queue<Entry> waiting;
    best[1] = 0;
    waiting.push({0, 1});
    while (!waiting.empty()) {
        auto [total, from] = waiting.top();
        waiting.pop();
        if (total > best[from]) continue;
        for (auto [to, length] : flights[from]) {
            if (total + length >= best[to]) continue;
            best[to] = total + length;
            waiting.push({best[to], to});
        }
    }

    for (int city = 1; city <= cities; city++) cout << best[city] << " ";
    cout << "\n";
}
