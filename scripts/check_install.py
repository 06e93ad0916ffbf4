#!/usr/bin/env python3
"""Installs the judge from its packaged crate and from this git repository, as a user would.

Each installed judge must then accept a right C++ file, and reject a wrong one, in an empty folder.
The install from git sees only what is committed.
"""

import argparse
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = '#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n'


def unpacked_crate(work: Path) -> Path:
    package = ["cargo", "package", "--quiet", "-p", "ripple-judge", "--no-verify", "--allow-dirty"]
    subprocess.run([*package, "--target-dir", work], cwd=ROOT, check=True)
    (crate,) = work.glob("package/*.crate")
    with tarfile.open(crate) as archive:
        archive.extractall(work, filter="data")
    return work / crate.stem


def verdicts(judge: Path) -> list[str]:
    found = []
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        Path(folder, "1.in").write_text("2 3\n")
        Path(folder, "1.out").write_text("5\n")
        for code in (PROGRAM, PROGRAM.replace("a + b", "a * b")):
            Path(folder, "a.cpp").write_text(code)
            command = [
                str(judge),
                "test",
                "--solution",
                "a.cpp",
                "--cases",
                ".",
                "--format",
                "json",
            ]
            environment = os.environ | {"XDG_CACHE_HOME": cache}
            run = subprocess.run(
                command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=False
            )
            found += [case["verdict"] for case in json.loads(run.stdout)["problems"][0]["cases"]]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--debug", action="store_true", help="install debug builds, which is quicker"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        sources = {
            "crate": ["--path", str(unpacked_crate(work))],
            "git": ["--git", ROOT.as_uri(), "ripple-judge"],
        }
        for name, source in sources.items():
            command = [
                "cargo",
                "install",
                "--quiet",
                "--locked",
                "--root",
                str(work / name),
                *source,
            ]
            # One target folder for both, so that the dependencies are built once.
            command += [
                "--target-dir",
                str(work / "target"),
                *(["--debug"] if arguments.debug else []),
            ]
            subprocess.run(command, cwd=work, check=True)
            found = verdicts(work / name / "bin/judge")
            print(f"installed from {name}: {' '.join(found)}")
            if found != ["AC", "WA"]:
                sys.exit("expected AC WA")


if __name__ == "__main__":
    main()
