#!/usr/bin/env python3
"""Times `ripple-view --svg` on 1000 x 1000 grids, beside the solutions of the same grids."""

import argparse
import random
import tempfile
from pathlib import Path

from common import median_times

SIDE = 1000
RUNS = 9


def grid(wall_share: float, has_ends: bool) -> str:
    chance = random.Random(1)
    rows = [chance.choices("#.", [wall_share, 1 - wall_share], k=SIDE) for _ in range(SIDE)]
    if has_ends:
        # Open stretches keep the ends from being walled in.
        rows[0][:20], rows[-1][-20:] = "A" + "." * 19, "." * 19 + "B"
    return f"{SIDE} {SIDE}\n" + "".join("".join(row) + "\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path, help="a folder such as target/release")
    binaries: Path = parser.parse_args().binaries
    grids = {"cses-labyrinth": grid(0.3, True), "cses-counting-rooms": grid(0.45, False)}
    with tempfile.TemporaryDirectory() as folder:
        source, svg = Path(folder, "grid.txt"), Path(folder, "grid.svg")
        for problem, text in grids.items():
            source.write_text(text)
            commands = [
                [str(binaries / "ripple-view"), "--svg", str(svg)],
                [str(binaries / problem)],
            ]
            drawn, solved = median_times(RUNS, *commands, stdin=source)
            print(
                f"{problem}: drawn in {drawn * 1000:.0f} ms, {drawn / solved:.1f} times the "
                f"solution, into {svg.stat().st_size / 1000:.0f} kB"
            )


if __name__ == "__main__":
    main()
