#!/usr/bin/env python3
"""Builds the library and every problem's programs on the oldest Rust, and as edition 2024.

It calls bare rustc, since an old cargo cannot read the workspace. A warning is a fault.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import ROOT, build_library, failure, report


def version(rustc: str) -> str:
    return subprocess.check_output([rustc, "--version"], text=True).split()[1]


def builds(rustc: str, edition: int, programs: list[Path]) -> bool:
    strict = [rustc, f"--edition={edition}", "-Dwarnings"]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        library = build_library(strict, Path(folder))

        def fault(source: Path) -> str:
            return failure(*strict, library, source, "--out-dir", tempfile.mkdtemp(dir=folder))

        faults = list(filter(None, pool.map(fault, programs)))
    built = f"the library and {len(programs) - len(faults)} of {len(programs)} programs"
    return report(not faults, "\n".join([f"{version(rustc)}, edition {edition}: {built}", *faults]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old_rustc", help="the rustc that `rust-version` in Cargo.toml names")
    old_rustc = parser.parse_args().old_rustc
    oldest = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["rust-version"]
    if not version(old_rustc).startswith(f"{oldest}."):
        parser.error(f"{old_rustc} is Rust {version(old_rustc)}, not {oldest}")
    programs = [*sorted(ROOT.glob("problems/*/**/*.rs")), ROOT / "template/main.rs"]
    results = [builds(old_rustc, 2021, programs), builds("rustc", 2024, programs)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
