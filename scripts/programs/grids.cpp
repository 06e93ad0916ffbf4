// Seeded grids for bench_grids.py.  Usage: grids regions|path SHAPE ROWS COLS SEED [crlf|middle]
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>
using namespace std;

static int n, m, w;     // rows, columns, and row stride (each row ends in '\n')
static string grid;     // the text, with one spare row above and one below
static mt19937_64 rng;  // raw output only: distributions differ between libraries

static int at(int row, int col) { return (row + 1) * w + col; }

template <class F> static void walls(F is_wall) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) grid[at(r, c)] = is_wall(r, c) ? '#' : '.';
}

// A perfect maze on the even coordinates, by randomized depth-first search.
static void maze() {
    walls([](int, int) { return true; });
    vector<int> stack{at(0, 0)};
    grid[stack[0]] = '.';
    while (!stack.empty()) {
        int p = stack.back(), options[4], k = 0;
        for (int d : {w, -w, 1, -1})
            if (grid[p + d] == '#' && grid[p + 2 * d] == '#') options[k++] = d;
        if (k == 0) { stack.pop_back(); continue; }
        int d = options[rng() % k];
        grid[p + d] = grid[p + 2 * d] = '.';
        stack.push_back(p + 2 * d);
    }
}

// The same maze with one in fifty of its inner walls opened, which makes loops.
static void braid() {
    maze();
    walls([](int r, int c) { return grid[at(r, c)] == '#' && !((r + c) % 2 && rng() % 50 == 0); });
}

// Doubles each even row and column, so that corridors are two cells wide and walls stay thin.
static void widen() {
    string narrow = grid;
    auto source = [](int line) { return line / 3 * 2 + (line % 3 == 2); };
    walls([&](int r, int c) { return narrow[at(source(r), source(c))] == '#'; });
}

// A maze that fills the grid once it is widened.
static void wide_maze() {
    int rows = n, cols = m;
    n = (2 * rows + 1) / 3, m = (2 * cols + 1) / 3;
    maze();
    n = rows, m = cols;
    widen();
}

// Diagonal corridors, joined at the border into a single one.
static bool stair_wall(int r, int c) {
    int phase = (r + c) % 6;
    bool gap = phase == 2 ? r == 0 || c == m - 1 : c == 0 || r == n - 1;
    return phase % 3 == 2 && !gap;
}

// Walls A in, so that a search from A ends at once and a search from B covers the grid.
static void seal_start() {
    int a = grid.find('A');
    for (int d : {w, -w, 1, -1})
        if (grid[a + d] == '.') grid[a + d] = '#';
}

// The cells of the largest region.
static vector<int> largest_region() {
    string g = grid;
    vector<int> best, cells;
    for (int s = 0; s < (int)g.size(); s++) {
        if (g[s] != '.') continue;
        cells = {s}, g[s] = '#';
        for (size_t i = 0; i < cells.size(); i++)
            for (int d : {w, -w, 1, -1})
                if (int q = cells[i] + d; g[q] == '.') g[q] = '#', cells.push_back(q);
        if (cells.size() > best.size()) best.swap(cells);
    }
    return best;
}

// A and B go to the largest region's cells nearest the top left (or the middle) and bottom right.
static bool place_ends(bool from_middle) {
    vector<int> cells = largest_region();
    if (cells.size() < 2) return false;
    auto key = [](int p) { return make_pair(p / w + p % w, p); };
    auto from_start = [&](int p) {
        return from_middle ? make_pair(abs(p / w - n / 2) + abs(p % w - m / 2), p) : key(p);
    };
    int a = cells[0], b = cells[0];
    for (int p : cells) {
        if (from_start(p) < from_start(a)) a = p;
        if (key(p) > key(b)) b = p;
    }
    grid[a] = 'A', grid[b] = 'B';
    return a != b;
}

static int fail(const char* message) { return fprintf(stderr, "grids: %s\n", message), 2; }

int main(int argc, char** argv) {
    if (argc < 6) return fail("usage: grids regions|path SHAPE ROWS COLS SEED [crlf|middle]");
    string task = argv[1], shape = argv[2], twist = argc > 6 ? argv[6] : "";
    n = atoi(argv[3]), m = atoi(argv[4]), w = m + 1;
    if (n < 1 || m < 1 || (n + 2.0) * w > 2e9) return fail("the size is out of range");
    if (task != "regions" && task != "path") return fail("the task must be regions or path");
    rng.seed(strtoull(argv[5], nullptr, 10));
    grid.assign((size_t)(n + 2) * w, '\n');

    // Every odd line is a wall with one gap, at alternating ends.
    auto snake = [](int line, int i, int length) { return line % 2 && i != (line % 4 == 1 ? length - 1 : 0); };
    if (shape == "open") walls([](int, int) { return false; });
    else if (shape == "sparse") walls([](int, int) { return rng() % 100 < 1; });
    else if (shape == "random" || shape == "sealed") walls([](int, int) { return rng() % 100 < 30; });
    else if (shape == "dense") walls([](int, int) { return rng() % 100 < 40; });
    else if (shape == "maze") maze();
    else if (shape == "serpentine") walls([&](int r, int c) { return snake(r, c, m); });
    else if (shape == "columns") walls([&](int r, int c) { return snake(c, r, n); });
    else if (shape == "checker") walls([](int r, int c) { return (r + c) % 2 == 1; });
    else if (shape == "braid") braid();
    else if (shape == "stairs") walls(stair_wall);
    else if (shape == "diagonal") walls([](int r, int c) { return (c + 2 * r) % 3 == 2; });
    else if (shape == "wide-maze") wide_maze();
    else if (shape == "wide-serpentine") walls([&](int r, int c) { return snake(r, c, (2 * m + 1) / 3); }), widen();
    else if (shape == "wide-columns") walls([&](int r, int c) { return snake(c, r, (2 * n + 1) / 3); }), widen();
    else return fail("unknown shape: see the source for the list");

    if (task == "path" && !place_ends(twist == "middle")) return fail("no region can hold both A and B");
    if (task == "path" && shape == "sealed") seal_start();
    const char* line_end = twist == "crlf" ? "\r\n" : "\n";
    printf("%d %d%s", n, m, line_end);
    for (int r = 0; r < n; r++) fwrite(&grid[at(r, 0)], 1, m, stdout), fputs(line_end, stdout);
}
