#!/usr/bin/env python3
"""Times `judge bundle --no-verify` beside `cargo metadata --no-deps`, which it has to call.

Fails if bundling takes ten times as long. Run it in the project, with a release build of the judge.
"""

import argparse
import statistics
import subprocess
import sys
import time

ROUNDS, LARGEST_RATIO = 30, 10


def milliseconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", help="the judge's executable")
    parser.add_argument("solution", nargs="?", default="maze", help="a problem or a .rs file")
    args = parser.parse_args()
    metadata = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    bundle = [args.judge, "bundle", args.solution, "--no-verify"]
    # In turns, so that a busy moment slows both.
    rounds = [(milliseconds(metadata), milliseconds(bundle)) for _ in range(ROUNDS)]
    theirs, ours = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"cargo metadata {theirs:.1f} ms, judge bundle {ours:.1f} ms: {ours / theirs:.1f} times")
    return 0 if ours < LARGEST_RATIO * theirs else 1


if __name__ == "__main__":
    sys.exit(main())
