#!/usr/bin/env python3
"""Holds both path searches to what the article's Java program prints for all 2^25 mazes.

On a 5 x 5 grid, `BitGrid` takes only its queue. To reach its other parts, every 127th maze is
also set into larger grids of walls, across the boundary between two words.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import PROGRAMS, build_library, report

# The Java program's results, by stride.
JAVA = {1: "9352082 solvable, 9b5132e4e7bd24c3", 127: "73648 solvable, fccfdf87c76014a5"}
# Each solver's stride, and for `BitGrid` the grid's rows and columns and the maze's corner.
SOLVERS: dict[str, tuple[int, list[int]]] = {
    "maze": (1, []),
    "BitGrid, 5 x 5": (1, [5, 5, 0, 0]),
    # So few cells allow no detours, which leaves the maze to dead-end filling and the queue.
    "BitGrid, 5 x 72": (127, [5, 72, 0, 62]),
    # With these, the search by detours never gives up.
    "BitGrid, 200 x 72": (127, [200, 72, 100, 61]),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stride", type=int, choices=JAVA, help="one stride for all solvers")
    stride = parser.parse_args().stride
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        rustc, binary = ["rustc", "--edition=2021", "-Copt-level=3"], Path(folder, "digest")
        library = build_library(rustc, Path(folder))
        subprocess.run([*rustc, library, PROGRAMS / "digest.rs", "-o", binary], check=True)

        def check(name: str) -> bool:
            step, layout = stride or SOLVERS[name][0], SOLVERS[name][1]
            found = subprocess.check_output([binary, *map(str, [step, *layout])], text=True).strip()
            java = "" if found == JAVA[step] else f"; Java has {JAVA[step]}"
            return report(not java, f"{name}, stride {step}: {found}{java}")

        results = list(pool.map(check, SOLVERS))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
