#!/usr/bin/env python3
"""An interactor in the Kattis convention, for the example package `guess` of problemtools.

The solution has ten guesses at a number from 1 to 1000, and hears `lower`, `higher` or `correct`.
An input is `fixed NUMBER`, `random SEED`, or `adaptive SEED`: there the number is chosen as late
as possible, always in the larger half.
"""

import random
import sys
from pathlib import Path
from typing import NoReturn

ACCEPT, REJECT = 42, 43
LARGEST, GUESSES = 1000, 10


def reject(reason: str) -> NoReturn:
    Path(sys.argv[3], "judgemessage.txt").write_text(reason)
    sys.exit(REJECT)


def main() -> None:
    kind, value = Path(sys.argv[1]).read_text().split()
    rng = random.Random(int(value))
    # The numbers that the secret may still be.
    low, high = 1, LARGEST
    if kind != "adaptive":
        low = high = int(value) if kind == "fixed" else rng.randint(1, LARGEST)
    for turn in range(1, GUESSES + 1):
        line = sys.stdin.buffer.readline(100).strip()
        if not line.isdigit() or not 1 <= int(line) <= LARGEST:
            reject(f"guess {turn} is no number from 1 to {LARGEST}")
        guess = int(line)
        if low == guess == high:
            print("correct", flush=True)
            if sys.stdin.buffer.read(100).strip():
                reject("the solution goes on after its right guess")
            sys.exit(ACCEPT)
        if guess - low + rng.uniform(-0.5, 0.5) > high - guess:
            high = min(high, guess - 1)
            print("lower", flush=True)
        else:
            low = max(low, guess + 1)
            print("higher", flush=True)
    reject(f"not found in {GUESSES} guesses")


if __name__ == "__main__":
    main()
