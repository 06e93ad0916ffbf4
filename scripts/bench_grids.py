#!/usr/bin/env python3
"""Races `cses-counting-rooms` (regions) and `cses-labyrinth` (path) against plain, fast C++.

Times are of the whole process, and medians of runs that take turns; a row is the median over its
seeds. It fails only if an output differs from the C++ program's. The groups:

  square   4000 x 4000, in each shape
  shapes   narrow grids, few walls, CRLF, wide corridors, a central start
  scaling  the time for ten times the cells
  memory   the memory for counting the regions of twenty times the rows
  opencv   beside connectedComponents, which also labels, but is handed a ready array

Words choose the rows whose names hold them all: `square path`, or `maze,braid` for either.
"""

import argparse
import importlib
import importlib.util
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from common import build_cpp, median_costs

BINARIES = {"regions": "cses-counting-rooms", "path": "cses-labyrinth"}
COMMON_SHAPES = ["open", "random", "dense", "maze", "serpentine", "columns"]
SHAPES = {
    "regions": [*COMMON_SHAPES, "checker", "diagonal"],
    "path": [*COMMON_SHAPES, "braid", "stairs", "sealed"],
}
LINES = [(1, 16_000_000), (16_000_000, 1)]
STRIPS = [
    (16, 1_000_000),
    (1_000_000, 16),
    (4_000_000, 4),
    (2_000_000, 8),
    (500_000, 31),
    (400_000, 40),
]


@dataclass(frozen=True)
class Grid:
    """The arguments of programs/grids.cpp, but for the seed."""

    task: str
    shape: str
    rows: int = 4000
    cols: int = 4000
    twist: str = ""

    def __str__(self) -> str:
        return f"{self.task} {self.shape} {self.rows}x{self.cols} {self.twist}".strip()


def output(program: Path, given: Path) -> list[bytes]:
    with given.open("rb") as stdin:
        return subprocess.check_output([program], stdin=stdin).split()


class Bench:
    """`race`, `scaling`, `memory` and `opencv` each measure a grid, and return a line of figures."""

    def __init__(self, binaries: Path, folder: Path, seeds: range, runs: int) -> None:
        self.ours = {task: (binaries / name).resolve() for task, name in BINARIES.items()}
        names = [*BINARIES, "floor", "grids", "measure"]
        self.cpp = {name: build_cpp(name, folder) for name in names}
        self.folder, self.seeds, self.runs = folder, seeds, runs

    def write(self, grid: Grid, seed: int, name: str = "grid") -> Path:
        """Writes the grid to a file, and holds our output for it to the C++ program's."""
        given = self.folder / name
        words = map(str, [grid.task, grid.shape, grid.rows, grid.cols, seed, grid.twist])
        given.write_bytes(subprocess.check_output([self.cpp["grids"], *words]))
        if output(self.ours[grid.task], given) != output(self.cpp[grid.task], given):
            sys.exit(f"{grid}, seed {seed}: the output differs from the C++ program's")
        return given

    def costs(self, *runs: tuple[Path, Path]) -> list[tuple[float, float]]:
        return median_costs(self.cpp["measure"], self.runs, *runs)

    def medians(self, measure: Callable[[int], tuple[float, ...]]) -> list[float]:
        return [statistics.median(column) for column in zip(*map(measure, self.seeds))]

    def race(self, grid: Grid) -> str:
        def measure(seed: int) -> tuple[float, ...]:
            given = self.write(grid, seed)
            programs = [self.ours[grid.task], self.cpp[grid.task], self.cpp["floor"]]
            (ours, mib), (cpp, _), (reading, _) = self.costs(*((name, given) for name in programs))
            return ours, cpp / ours, ours / reading, mib

        seconds, speed_up, readings, mib = self.medians(measure)
        return (
            f"{seconds * 1e3:6.1f} ms {speed_up:5.2f} x C++'s speed"
            f" {readings:5.1f} x reading's time {mib:5.1f} MiB"
        )

    def grow(self, small: Grid, large: Grid) -> list[float]:
        """The seconds and MiB on the small grid, then on the large one."""

        def measure(seed: int) -> tuple[float, ...]:
            inputs = self.write(small, seed, "small"), self.write(large, seed)
            before, after = self.costs(*((self.ours[small.task], given) for given in inputs))
            return *before, *after

        return self.medians(measure)

    def scaling(self, grid: Grid) -> str:
        side = round(grid.rows * 10**0.5)
        before, _, after, _ = self.grow(grid, replace(grid, rows=side, cols=side))
        return (
            f"{before * 1e3:6.1f} ms, at {side}x{side} {after * 1e3:6.1f} ms:"
            f" {after / before:4.1f} times"
        )

    def memory(self, grid: Grid) -> str:
        rows = 20 * grid.rows
        _, before, _, after = self.grow(grid, replace(grid, rows=rows))
        return f"{before:6.2f} MiB, with {rows} rows {after:.2f} MiB"

    def opencv(self, grid: Grid) -> str:
        cv2, numpy = map(importlib.import_module, ["cv2", "numpy"])
        cv2.setNumThreads(1)

        def measure(seed: int) -> tuple[float, ...]:
            given = self.write(grid, seed)
            text = numpy.frombuffer(given.read_bytes().partition(b"\n")[2], numpy.uint8)
            image = (text.reshape(grid.rows, -1)[:, : grid.cols] == ord(".")).astype(numpy.uint8)

            def count() -> int:
                # One of its labels is for the walls.
                return int(cv2.connectedComponents(image, connectivity=4)[0]) - 1

            if count() != int(output(self.ours[grid.task], given)[0]):
                sys.exit(f"{grid}, seed {seed}: OpenCV counts differently")
            turns = [
                (self.costs((self.ours[grid.task], given))[0][0], timeit.timeit(count, number=1))
                for _ in range(self.runs)
            ]
            return tuple(map(statistics.median, zip(*turns)))

        ours, theirs = self.medians(measure)
        times = f"{ours * 1e3:6.1f} ms, OpenCV {cv2.__version__} {theirs * 1e3:5.1f} ms"
        return f"{times}: {theirs / ours:4.1f} x its speed"


def other_shapes(task: str) -> Iterator[Grid]:
    # A wall would cut a line short, and leave a path search nothing to do.
    for shape in ["open", "random"] if task == "regions" else ["open"]:
        yield from (Grid(task, shape, *size) for size in LINES)
    for size in STRIPS:
        for shape in ["open", "sparse", "random", "maze", "serpentine"]:
            yield Grid(task, shape, *size)
    yield Grid(task, "sparse")
    yield from (Grid(task, shape, twist="crlf") for shape in ["random", "maze"])
    yield from (Grid(task, f"wide-{shape}") for shape in ["maze", "serpentine", "columns"])
    if task == "path":
        for shape in ["open", "random", "dense", "maze", "braid", "serpentine", "stairs"]:
            yield Grid(task, shape, twist="middle")


def all_rows() -> dict[str, tuple[Callable[[Bench, Grid], str], Grid]]:
    main_grids = [Grid(task, shape) for task in BINARIES for shape in SHAPES[task]]
    regions = [grid for grid in main_grids if grid.task == "regions"]
    groups = {
        "square": (Bench.race, main_grids),
        "shapes": (Bench.race, [grid for task in BINARIES for grid in other_shapes(task)]),
        "scaling": (Bench.scaling, [replace(grid, rows=2000, cols=2000) for grid in main_grids]),
        "memory": (Bench.memory, [replace(grid, rows=1000) for grid in regions]),
        "opencv": (Bench.opencv, regions),
    }
    return {
        f"{group} {grid}": (measure, grid)
        for group, (measure, grids) in groups.items()
        for grid in grids
    }


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("binaries", type=Path, help="a folder such as target/release")
    parser.add_argument("words", nargs="*", help="default: all rows")
    parser.add_argument("--list", action="store_true", help="only print the chosen rows' names")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=3, help="for each row")
    parser.add_argument("--runs", type=int, default=5, help="for each seed")
    arguments = parser.parse_intermixed_args()
    rows = {
        name: row
        for name, row in all_rows().items()
        if all(set(word.split(",")) & set(name.split()) for word in arguments.words)
    }
    if any(name.startswith("opencv") for name in rows) and not importlib.util.find_spec("cv2"):
        print("leaving out opencv: pip install opencv-python-headless", file=sys.stderr)
        rows = {name: row for name, row in rows.items() if not name.startswith("opencv")}
    if not rows:
        parser.error("no row is chosen; --list without words shows them all")
    if arguments.list:
        print(*rows, sep="\n")
        return
    for binary in BINARIES.values():
        if not (arguments.binaries / binary).is_file():
            parser.error(
                f"{arguments.binaries} has no {binary}: cargo build --release -p ripple-kit"
            )
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    width = max(map(len, rows))
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.binaries, Path(folder), seeds, arguments.runs)
        for name, (measure, grid) in rows.items():
            print(f"{name:{width}} {measure(bench, grid)}", flush=True)


if __name__ == "__main__":
    main()
