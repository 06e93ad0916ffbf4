#!/usr/bin/env python3
"""Follows docs/contest.md in empty folders, with a copy of the judge.

For each language, in a plain folder and in a workspace: post the page's problem to `listen`, solve
it, add a case, test, and bundle, all without typing its name. Then a second contest arrives.
The kit's `git status` must be the same afterwards.
"""

import argparse
import http.client
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from common import PROGRAMS, ROOT, report, verdicts

EXTENSIONS = {"cpp": "cpp", "python": "py", "rust": "rs"}
TIMEOUT = 300
PATIENT = "--time-limit=20"


def problem_from_manual() -> str:
    manual = (ROOT / "docs/contest.md").read_text(encoding="utf-8")
    blocks: list[str] = re.findall(r"^```json\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    (block,) = blocks
    return block


def post(judge: Path, folder: Path, language: str, problem: str) -> None:
    command = [str(judge), "listen", "--once", "--port=0", f"--language={language}"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as listener:
        try:
            assert listener.stderr is not None
            line = listener.stderr.readline()
            port = re.search(r"localhost:(\d+)", line) or sys.exit(f"no listener: {line}")
            connection = http.client.HTTPConnection("127.0.0.1", int(port[1]), timeout=TIMEOUT)
            connection.request("POST", "/", problem.encode(), {"Content-Type": "application/json"})
            if connection.getresponse().status != 200 or listener.wait(TIMEOUT) != 0:
                sys.exit("the listener did not take the problem")
        finally:
            listener.kill()


def loop_works(judge: Path, language: str, kind: str, work: Path) -> bool:
    folder = work / f"{language}-{kind}"
    extension = EXTENSIONS[language]
    if kind == "workspace":
        library = [f"--library={ROOT}"] if language == "rust" else []
        subprocess.run([judge, "init", folder, f"--language={language}", *library], check=True)
        source = folder / f"problems/a-castle/main.{extension}"
        cases = folder / "testdata/a-castle"
    else:
        folder.mkdir()
        source = folder / f"a.{extension}"
        cases = folder / "tests/a"

    post(judge, folder, language, problem_from_manual())
    found = verdicts(judge, "a", PATIENT, folder=folder)

    shutil.copyfile(PROGRAMS / f"castle.{extension}", source)
    subprocess.run([judge, "add"], cwd=folder, input=b"1 2\nAB\n", check=True)
    (cases / "added-1.out").write_text("1\n")
    found += verdicts(judge, PATIENT, folder=folder)

    # Outside the folder, where the bundle can draw on nothing.
    bundle = work / f"submission.{extension}"
    subprocess.run([judge, "bundle", "-o", bundle], cwd=folder, check=True)
    found += verdicts(judge, f"--solution={bundle}", f"--cases={cases}", PATIENT, folder=work)

    post(judge, folder, language, problem_from_manual().replace("Castle", "Tower"))
    found += verdicts(judge, "a", PATIENT, folder=folder)

    line = (
        f"{language} in a {kind}: the template, the solution, its bundle "
        f"and the next contest's template get {', '.join(found)}"
    )
    return report(found == ["WA", "AC", "AC", "AC", "AC", "WA"], line)


def git_status() -> str:
    return subprocess.check_output(["git", "status", "--porcelain"], cwd=ROOT, text=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path)
    arguments = parser.parse_args()
    before = git_status()
    os.environ.pop("CARGO_TARGET_DIR", None)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        os.environ.update(XDG_CACHE_HOME=str(work / "cache"), NO_COLOR="1")
        judge = Path(shutil.copy(arguments.judge, work))
        results = [loop_works(judge, language, "workspace", work) for language in EXTENSIONS]
        # The Rust solution uses the library, which takes a workspace.
        results += [loop_works(judge, language, "folder", work) for language in ("cpp", "python")]
    results.append(report(git_status() == before, "the kit's `git status` is as it was"))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
