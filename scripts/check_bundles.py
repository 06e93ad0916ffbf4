#!/usr/bin/env python3
"""Checks every problem's bundle, plain and minified, on each compiler and edition.

Each must compile without a warning, pass the stored cases, and fit the strictest common limit on
a submission's size. Run it from the repository's root.
"""

import argparse
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

from common import failure

MOST_BYTES = 64_000
STRICT = ["-Dwarnings", "--error-format=short"]
# The flags of `judge bundle` and of rustc. Both styles hold the same code, so one is built as an
# online judge would, and the other with overflow checks, which is also much quicker.
STYLES = {"plain": ([], ["-O"]), "minified": (["--minify"], [])}
Toolchain = tuple[str, str]


def toolchains(old_rustc: str | None) -> dict[str, Toolchain]:
    """Each compiler with an edition, by a name such as `1.70.0-2021`."""
    wanted = [("rustc", "2021"), ("rustc", "2024"), *([(old_rustc, "2021")] if old_rustc else [])]
    named = {}
    for rustc, edition in wanted:
        version = subprocess.check_output([rustc, "--version"], text=True).split()[1]
        named[f"{version}-{edition}"] = (rustc, edition)
    return named


def check(problem: str, judge: Path, chains: dict[str, Toolchain], out: Path) -> list[str]:
    faults, sizes = [], []
    for style, (flags, optimise) in STYLES.items():
        source = out / f"{problem}-{style}.rs"
        if said := failure(judge, "bundle", problem, "--no-verify", "-o", source, *flags):
            return [f"{problem}: {said}"]
        sizes.append(f"{source.stat().st_size:6} bytes {style}")
        if source.stat().st_size >= MOST_BYTES:
            faults.append(f"{problem}, {style}: the bundle has {MOST_BYTES} bytes or more")
        for name, (rustc, edition) in chains.items():
            binary = out / f"{name}-{style}" / problem
            binary.parent.mkdir(exist_ok=True)
            said = failure(rustc, *STRICT, *optimise, "--edition", edition, source, "-o", binary)
            stored = [f"--cases=testdata/{problem}", "--time-limit=20"]
            said = said or failure(judge, "test", problem, "--solution", binary, *stored)
            if said:
                faults.append(f"{problem}, {style}, {name}:\n{said}")
    print(f"{problem:26}", *sizes, "FAILED" if faults else "ok", flush=True)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="the judge's executable")
    parser.add_argument("problems", nargs="*", help="default: all that are in Rust")
    parser.add_argument("--old-rustc", metavar="PATH", help="also compile with this rustc")
    parser.add_argument("--out", type=Path, help="keep the bundles and binaries in this folder")
    args = parser.parse_args()
    found = sorted(main.parent.name for main in Path("problems").glob("*/main.rs"))
    problems = args.problems or found
    if not problems:
        parser.error("there are no problems here; run this from the repository's root")
    chains = toolchains(args.old_rustc)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(cpu_count()) as pool:
        out = (args.out or Path(scratch)).resolve()
        out.mkdir(parents=True, exist_ok=True)
        results = pool.map(lambda name: check(name, args.judge.resolve(), chains, out), problems)
        faults = [fault for result in results for fault in result]
    print(
        *faults, f"{len(problems)} problems on {', '.join(chains)}: {len(faults)} faults", sep="\n"
    )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
