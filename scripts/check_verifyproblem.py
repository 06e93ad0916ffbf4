#!/usr/bin/env python3
"""Has `verifyproblem`, from Kattis's problemtools, judge a bundle on a problem's cases.

The package holds the bundle and its minified form, which must be accepted, and a program that
prints nothing, which must not be. Run it from the repository's root.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FILES = {
    "problem.yaml": "name: Bundle\nlicense: unknown\n",
    "problem_statement/problem.en.tex": "\\problemname{Bundle}\n",
    "submissions/wrong_answer/silent.rs": "fn main() {}\n",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", help="the judge's executable")
    parser.add_argument("problem", nargs="?", default="po-eldberget", help="one with no checker")
    parser.add_argument("--verifyproblem", default="verifyproblem", metavar="PATH")
    args = parser.parse_args()
    files = dict(FILES)
    for name, flags in [("plain", []), ("minified", ["--minify"])]:
        command = [args.judge, "bundle", args.problem, "--for", "kattis", *flags]
        files[f"submissions/accepted/{name}.rs"] = subprocess.check_output(command).decode()
    with tempfile.TemporaryDirectory() as scratch:
        package = Path(scratch, "bundle")
        for name, text in files.items():
            (package / name).parent.mkdir(parents=True, exist_ok=True)
            (package / name).write_bytes(text.encode())
        for index, case in enumerate(sorted(Path("testdata", args.problem).glob("*.in"))):
            group = package / "data" / ("secret" if index else "sample")
            group.mkdir(parents=True, exist_ok=True)
            shutil.copy(case, group / case.name)
            shutil.copy(case.with_suffix(".out"), group / f"{case.stem}.ans")
        command = [args.verifyproblem, str(package), "-p", "submissions"]
        ran = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    print(ran.stdout, end="")
    verdicts = (ran.stdout.count("OK: AC"), ran.stdout.count("OK: WA"))
    return 0 if ran.returncode == 0 and verdicts == (2, 1) else 1


if __name__ == "__main__":
    sys.exit(main())
