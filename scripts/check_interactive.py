#!/usr/bin/env python3
"""Judges right and faulty solutions on Kattis's interactive example, with guess_interactor.py.

The package is examples/guess in the repository Kattis/problemtools.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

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
    interactor = Path(__file__).parent / "programs/guess_interactor.py"
    is_sound = True
    with tempfile.TemporaryDirectory() as folder:
        solution = Path(folder, "solution.py")
        for name, (code, expected) in SOLUTIONS.items():
            solution.write_text(code)
            command = [
                arguments.judge,
                "test",
                "--solution",
                solution,
                "--cases",
                arguments.package,
            ]
            command += [
                "--interactor",
                interactor,
                "--protocol",
                "kattis",
                "--time-limit",
                "0.5",
                "--format",
                "json",
            ]
            report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
            verdicts = [case["verdict"] for case in report["problems"][0]["cases"]]
            is_sound &= set(verdicts) == expected
            print(
                f"{'ok   ' if set(verdicts) == expected else 'WRONG'} {name}: {' '.join(verdicts)}"
            )
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
