#!/usr/bin/env python3
"""Times an edit of a C++ file to its verdicts, against plain g++ on the same file.

The files differ in what stands above `#include <bits/stdc++.h>`. Each is built twice first, since
the second build is the one that precompiles the header.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from common import PROGRAMS, Command, median_times, report

STARTS = {
    "nothing": "",
    "#define": "#define NDEBUG\n#define ALL(x) x.begin(), x.end()\n",
    "#pragma GCC optimize": '#pragma GCC optimize("O3,unroll-loops")\n',
}
TARGET = 2.5


def is_quick(judge: Path, name: str, rounds: int) -> bool:
    Path("a.cpp").write_text(STARTS[name] + (PROGRAMS / "castle.cpp").read_text())
    edit: Command = ["sh", "-c", 'echo // >> a.cpp && exec "$@"', "sh"]
    test: Command = [*edit, judge, "test", "a.cpp"]
    compile_plainly: Command = [*edit, "g++", "-std=gnu++20", "-O2", "a.cpp"]
    median_times(2, test)
    ours, plain = median_times(rounds, test, compile_plainly)
    line = f"{name} above it: {ours:.2f} s against {plain:.2f} s, {plain / ours:.1f} times as fast"
    return report(plain / ours >= TARGET, line)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path)
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    judge = arguments.judge.resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = str(Path(folder, "cache"))
        Path("tests").mkdir()
        Path("tests/1.in").write_text("2 3\nA#B\n...\n")
        Path("tests/1.out").write_text("4\n")
        results = [is_quick(judge, name, arguments.rounds) for name in STARTS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
