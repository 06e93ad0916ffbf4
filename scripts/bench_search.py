#!/usr/bin/env python3
"""Races the generic search against the `pathfinding` crate. programs/search/main.rs has the jobs."""

import argparse
import subprocess
import sys

from common import PROGRAMS, ROOT, report

SPEED_UPS = {"open grid": 5, "random grid": 5, "graph": 3, "graph, lists": 3, "puzzle": 1}


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    cargo = ["cargo", "run", "--quiet", "--release", f"--target-dir={ROOT / 'target/bench-search'}"]
    lines = subprocess.check_output(cargo, cwd=PROGRAMS / "search", text=True).splitlines()
    results = []
    for job, states, *seconds in (line.split("\t") for line in lines):
        ours, theirs = (float(time) * 1e3 for time in seconds)
        line = f"{job:12} {states:>7} states: ripple {ours:5.1f} ms, pathfinding {theirs:5.1f} ms, "
        line += f"{theirs / ours:.1f} times as fast (target: {SPEED_UPS[job]})"
        results.append(report(theirs >= SPEED_UPS[job] * ours, line))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
