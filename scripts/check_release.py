#!/usr/bin/env python3
"""Holds today's judge to the problems and cases that users stored with earlier releases.

Each release's problems/ and testdata/ are taken unchanged from git, with that release's own
library. The judge must find every problem and every case, and accept them all.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from common import ROOT, report

# The last commit of each version of the formats, with its number of problems.
RELEASES = {"ef2edbc": 17, "9a77b14": 18}
# The release's own manifest would bring in its judge. Unoptimised code is the quickest to build.
PACKAGE = """
[package]
name = "ripple-kit"
edition = "2021"

[lib]
name = "ripple"
path = "src/ripple/lib.rs"

[features]
tools = []

[profile.release]
opt-level = 0

[workspace]
"""


def git(*words: str) -> bytes:
    ran = subprocess.run(["git", "-C", ROOT, *words], capture_output=True, check=False)
    if ran.returncode:
        raise SystemExit(f"{ran.stderr.decode()}This needs a clone with its whole history.")
    return ran.stdout


def lay_out(release: str, folder: Path) -> None:
    archive = git("archive", release, "problems", "testdata", "src/ripple")
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    manifest = git("show", f"{release}:Cargo.toml").decode().splitlines()
    programs = [line for line in manifest if 'path = "problems/' in line]
    (folder / "Cargo.toml").write_text("\n".join(["bin = [", *programs, "]", PACKAGE]))


def is_accepted(judge: Path, release: str, folder: Path) -> bool:
    command = [str(judge), "test", "--format=json", "--time-limit=20"]
    environment = {**os.environ, "CARGO_TARGET_DIR": str(folder / "target")}
    ran = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    problems = json.loads(ran.stdout)["problems"] if ran.stdout else []
    cases = [case for problem in problems for case in problem["cases"]]
    faults = [str(case) for case in cases if case["verdict"] != "AC"]
    stored = len(list((folder / "testdata").rglob("*.in")))
    found_all = len(problems) == RELEASES[release] and len(cases) == stored
    holds = found_all and not faults and not ran.returncode
    accepted = f"{len(cases) - len(faults)} of {stored} cases of {len(problems)} problems"
    line = f"{release}: {accepted} are accepted"
    return report(holds, line if holds else "\n".join([line, *faults, ran.stderr]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="the judge's executable")
    judge: Path = parser.parse_args().judge.resolve()
    results = []
    for release in RELEASES:
        with tempfile.TemporaryDirectory() as folder:
            lay_out(release, Path(folder))
            results.append(is_accepted(judge, release, Path(folder)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
