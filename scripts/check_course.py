#!/usr/bin/env python3
"""Makes the C++ practice folder, and solves every problem in it as a student would.

The solutions in programs/course are plain searches that share no code with the kit, so this also
checks every answer. The student's judge finds neither cargo nor rustc.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from common import PROGRAMS, ROOT, failure, report

MOST_BYTES = 200_000_000
AUTHORS_FILES = ["*.rs", "EDITORIAL.md", "faulty"]


def hide_rust() -> None:
    folders = os.environ["PATH"].split(os.pathsep)
    kept = [folder for folder in folders if not shutil.which("rustc", path=folder)]
    os.environ.update(PATH=os.pathsep.join(kept), CARGO="no-cargo", RUSTC="no-rustc")


def is_fit_to_hand_out(folder: Path) -> bool:
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    leaked = [str(file) for pattern in AUTHORS_FILES for file in folder.rglob(pattern)]
    is_small = report(size < MOST_BYTES, f"the course takes {size / 1e6:.0f} MB")
    is_clean = report(not leaked, "\n".join([f"it has {len(leaked)} author's files", *leaked]))
    return is_small and is_clean


def solves_all(judge: Path, folder: Path, flags: list[str]) -> bool:
    solutions = sorted((PROGRAMS / "course").glob("*.cpp"))
    for solution in solutions:
        shutil.copy(solution, folder / "problems" / solution.stem / "main.cpp")
    os.chdir(folder)
    hide_rust()
    said = failure(judge, "test", *(solution.stem for solution in solutions), *flags)
    faults = [line for line in said.splitlines() if not line.startswith("AC ")]
    return report(not said, "\n".join([f"plain C++ solves {len(solutions)} problems", *faults]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="the judge's executable")
    parser.add_argument("--time-limit", help="in place of each problem's own, on a busy machine")
    args = parser.parse_args()
    judge: Path = args.judge.resolve()
    flags = [f"--time-limit={args.time_limit}"] if args.time_limit else []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "learn")
        if said := failure(judge, "init", folder, "--from", ROOT, "--language=cpp"):
            raise SystemExit(said)
        return 0 if all([is_fit_to_hand_out(folder), solves_all(judge, folder, flags)]) else 1


if __name__ == "__main__":
    sys.exit(main())
