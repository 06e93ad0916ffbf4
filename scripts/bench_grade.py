#!/usr/bin/env python3
"""Times `judge grade` from a cold cache, against a plain loop of `g++ -O2` and the cases.

Both use every core, and their scores must agree. The class has three problems, each with two
subtasks of five cases. Every source is different, and starts with bits/stdc++.h. Of twenty sources,
eleven are right, five are wrong on large cases, and one each is too slow, crashes, does not compile
and opens the wrong file.

Then a class that writes C, which compiles quickly, is graded at two sizes: for the scaling, and for
the judge's own memory.
"""

import argparse
import contextlib
import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from common import report

TIME_LIMIT = 1
SUBTASKS = {"small": 40, "large": 60}
CASES_IN_A_SUBTASK = 5
KINDS = ["right"] * 11 + ["wrong"] * 5 + ["slow", "crash", "broken", "misnamed"]


class Problem(NamedTuple):
    """Each reads a list of numbers into `a`, and prints `answer`."""

    solve: Callable[[list[int]], int]
    code: str


def longest_run(numbers: list[int]) -> int:
    best = length = 1
    for before, number in itertools.pairwise(numbers):
        length = length + 1 if number > before else 1
        best = max(best, length)
    return best


PROBLEMS = {
    "distinct": Problem(
        lambda numbers: len(set(numbers)),
        "set<int> seen(a.begin(), a.end()); answer = seen.size();",
    ),
    "median": Problem(
        lambda numbers: sorted(numbers)[len(numbers) // 2],
        "sort(a.begin(), a.end()); answer = a[n / 2];",
    ),
    "run": Problem(
        longest_run,
        "vector<long long> d(n, 1); answer = 1; for (int i = 1; i < n; i++)"
        " if (a[i] > a[i - 1]) answer = max(answer, d[i] = d[i - 1] + 1);",
    ),
}
FAULTS = {
    "wrong": "if (n > 100) answer++;",
    "slow": "for (volatile long long i = 0; i < 1LL * n * n * n; i = i + 1) {}",
    "crash": "if (n > 100) *(volatile int *)0 = 1;",
    "broken": "answer += undeclared;",
}


def cpp_source(name: str, kind: str, student: int) -> str:
    return f"""#include <bits/stdc++.h>
using namespace std;
int student = {student};
int main() {{
    freopen("{name}{"1" if kind == "misnamed" else ""}.in", "r", stdin);
    freopen("{name}.out", "w", stdout);
    int n = 1;
    scanf("%d", &n);
    vector<int> a(n);
    for (int &x : a) scanf("%d", &x);
    long long answer = 0;
    {PROBLEMS[name].code}
    {FAULTS.get(kind, "")}
    cout << answer << endl;
}}
"""


def c_source(name: str, student: int) -> str:
    """It prints a guess, so nearly all of its results are failures with a message."""
    return f"""#include <stdio.h>
int main() {{
    freopen("{name}.in", "r", stdin);
    fputs("{student}", fopen("{name}.out", "w"));
}}
"""


def make_class(folder: Path, students: int, extension: str) -> None:
    chance = random.Random(1)
    folder.mkdir()
    (folder / "judge.toml").write_text(f"named-files = true\ntime-limit = {TIME_LIMIT}\n")
    for name, problem in PROBLEMS.items():
        data = folder / "data" / name
        subtasks = ""
        for subtask, points in SUBTASKS.items():
            (data / subtask).mkdir(parents=True)
            subtasks += f'[[subtasks]]\npoints = {points}\ncases = ["{subtask}"]\n'
            for case in range(CASES_IN_A_SUBTASK):
                size = 20 if subtask == "small" else 20_000
                numbers = [chance.randint(1, 50_000) for _ in range(size)]
                (data / subtask / f"{case}.in").write_text(
                    f"{size}\n{' '.join(map(str, numbers))}\n"
                )
                (data / subtask / f"{case}.out").write_text(f"{problem.solve(numbers)}\n")
        (data / "problem.toml").write_text(subtasks)
        kinds = KINDS * (students // len(KINDS)) + chance.sample(KINDS, students % len(KINDS))
        chance.shuffle(kinds)
        for student, kind in enumerate(kinds):
            home = folder / "source" / f"s{student}"
            home.mkdir(parents=True, exist_ok=True)
            code = (
                cpp_source(name, kind, student) if extension == "cpp" else c_source(name, student)
            )
            (home / f"{name}.{extension}").write_text(code)


def passes(work: Path, name: str, case: Path) -> bool:
    output = work / f"{name}.out"
    output.unlink(missing_ok=True)
    shutil.copy(case, work / f"{name}.in")
    command = ["timeout", str(TIME_LIMIT), "./program"]
    if subprocess.run(command, cwd=work, capture_output=True, check=False).returncode:
        return False
    return output.read_text().split() == case.with_suffix(".out").read_text().split()


def plain_score(source: Path) -> int:
    data = source.parents[2] / "data" / source.stem
    with tempfile.TemporaryDirectory() as work:
        command = ["g++", "-O2", str(source), "-o", "program"]
        if subprocess.run(command, cwd=work, capture_output=True, check=False).returncode:
            return 0
        score = 0
        for subtask, points in SUBTASKS.items():
            passed = [passes(Path(work), source.stem, it) for it in (data / subtask).glob("*.in")]
            score += points * all(passed)
        return score


def plain_loop(folder: Path) -> tuple[float, dict[str, float]]:
    """The seconds, and each student's total."""
    sources = sorted(folder.glob("source/*/*.cpp"))
    totals = {source.parent.name: 0.0 for source in sources}
    start = time.perf_counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for source, score in zip(sources, pool.map(plain_score, sources)):
            totals[source.parent.name] += score
    return time.perf_counter() - start, totals


def grade(judge: Path, folder: Path) -> tuple[float, dict[str, float], float]:
    """The seconds, each student's total, and the peak MiB of the judge's own process."""
    results = folder / "results.json"
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    command = [str(judge), "grade", str(folder), "-o", str(results)]
    peak_kib = 0
    start = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            # A process that has just ended has no such line.
            with contextlib.suppress(IndexError, OSError):
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak_kib = int(status.split("VmHWM:")[1].split()[0])
            time.sleep(0.02)
    seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit("the judge failed")
    students = json.loads(results.read_text())["students"]
    return seconds, {student["name"]: student["total"] for student in students}, peak_kib / 1024


def compare(judge: Path, folder: Path, students: int) -> bool:
    make_class(folder, students, "cpp")
    seconds, totals, mib = grade(judge, folder)
    plain_seconds, plain_totals = plain_loop(folder)
    if totals != plain_totals:
        sys.exit(f"the totals differ:\n{totals}\n{plain_totals}")
    ratio = plain_seconds / seconds
    times = f"{seconds:.1f} s and {mib:.0f} MiB against {plain_seconds:.1f} s"
    return report(ratio >= 2.5, f"{students} students: {times}, {ratio:.2f} times as fast")


def scale(judge: Path, folder: Path, students: int) -> bool:
    costs = []
    for size in (students, 10 * students):
        make_class(folder / f"c-{size}", size, "c")
        costs.append(grade(judge, folder / f"c-{size}"))
    (few, _, _), (many, _, mib) = costs
    times = f"{students} students in C: {few:.1f} s; {10 * students}: {many:.1f} s"
    is_linear = report(many <= 11 * few, f"{times}, {many / few:.1f} times as long")
    return report(mib < 200, f"the judge's own memory: {mib:.0f} MiB") and is_linear


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path)
    parser.add_argument("--students", type=int, default=100, help="in C++; 0 leaves that out")
    parser.add_argument("--scaling", type=int, default=20, help="the smaller class in C, or 0")
    arguments = parser.parse_args()
    judge = arguments.judge.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        is_met = not arguments.students or compare(judge, Path(scratch, "cpp"), arguments.students)
        is_met &= not arguments.scaling or scale(judge, Path(scratch), arguments.scaling)
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
