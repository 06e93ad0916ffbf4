#include <bits/stdc++.h>
using namespace std;

int main() {
    int computers, connections;
    cin >> computers >> connections;
    vector<vector<int>> neighbours(computers + 1);
    while (connections--) {
        int a, b;
        cin >> a >> b;
        neighbours[a].push_back(b);
        neighbours[b].push_back(a);
    }

    vector<int> parent(computers + 1, 0);
    deque<int> waiting = {1};
    parent[1] = 1;
    while (!waiting.empty()) {
        int from = waiting.front();
        waiting.pop_front();
        for (int to : neighbours[from]) {
            if (parent[to] != 0) continue;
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
