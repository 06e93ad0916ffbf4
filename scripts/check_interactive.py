#!/usr/bin/env python3
"""Judges right and faulty solutions on Kattis's interactive example, with guess_interactor.py.

The package is examples/guess in the repository Kattis/problemtools.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from common import PROGRAMS, report, verdicts

SEARCH = """
low, high = 1, 1000
while True:
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = input()
    if reply == "correct":
        break
    low, high = (low, middle - 1) if reply == "lower" else (middle + 1, high)
"""
# Each solution, with the verdicts that its cases must get.
SOLUTIONS = {
    "binary search": (SEARCH, {"AC"}),
    "never tries 1000": (SEARCH.replace("1, 1000", "1, 999"), {"AC", "WA"}),
    "counts up": (SEARCH.replace("(low + high) // 2", "low"), {"AC", "WA"}),
    "talks on": (SEARCH + "print(1)", {"WA"}),
    "crashes": ("raise SystemExit(3)", {"RE"}),
    "never flushes": ("import os\nout = open(1, 'w')\nout.write('500\\n')\nos.read(0, 1)", {"TLE"}),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path)
    parser.add_argument("package", type=Path)
    arguments = parser.parse_args()
    interactor = PROGRAMS / "guess_interactor.py"
    flags = [f"--cases={arguments.package}", f"--interactor={interactor}", "--protocol=kattis"]
    is_sound = True
    with tempfile.TemporaryDirectory() as folder:
        solution = Path(folder, "solution.py")
        for name, (code, expected) in SOLUTIONS.items():
            solution.write_text(code)
            # Only a solution that must run out of time gets little, so a busy machine changes nothing.
            limit = f"--time-limit={0.2 if 'TLE' in expected else 20}"
            found = verdicts(arguments.judge, "--solution", solution, limit, *flags)
            is_sound &= report(set(found) == expected, f"{name}: {' '.join(found)}")
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
