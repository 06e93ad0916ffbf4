#include <bits/stdc++.h>
using namespace std;

const int DOWN[] = {1, -1, 0, 0};
const int RIGHT[] = {0, 0, 1, -1};
const string LETTERS = "DURL";

string view;
bool seen[201][201];

void step(int way) {
    cout << LETTERS[way] << endl;
    if (!(cin >> view) || view == "OUT") exit(0);
}

void explore(int row, int col) {
    seen[row][col] = true;
    for (int way = 0; way < 4; way++) {
        int r = row + DOWN[way], c = col + RIGHT[way];
        if (view[way] == '#' || seen[r][c]) continue;
        step(way);
        explore(r, c);
        step(way ^ 1);
    }
}

int main() {
    int budget;
    cin >> budget >> view;
    explore(100, 100);
}
