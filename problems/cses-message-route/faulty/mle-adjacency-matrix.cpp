// Keeps an entry for each pair of computers.

#include <bits/stdc++.h>
using namespace std;

int main() {
    int computers, connections;
    cin >> computers >> connections;
    size_t side = computers + 1;
    vector<int> connected(side * side);
    while (connections--) {
        int a, b;
        cin >> a >> b;
        connected[a * side + b] = 1;
        connected[b * side + a] = 1;
    }

    vector<int> parent(computers + 1, 0);
    deque<int> waiting = {1};
    parent[1] = 1;
    while (!waiting.empty()) {
        int from = waiting.front();
        waiting.pop_front();
        for (int to = 1; to <= computers; to++) {
            if (!connected[from * side + to] || parent[to] != 0) continue;
            parent[to] = from;
            waiting.push_back(to);
        }
    }

    if (parent[computers] == 0) {
        cout << "IMPOSSIBLE\n";
        return 0;
    }
    vector<int> route = {computers};
    while (route.back() != 1) route.push_back(parent[route.back()]);
    reverse(route.begin(), route.end());
    cout << route.size() << "\n";
    for (int computer : route) cout << computer << " ";
    cout << "\n";
}
