#!/usr/bin/env python3
"""Uses the archives in target/dist as a student would, on a computer that has no Rust.

Each takes a C++ problem from `listen` to `bundle`, runs a stress test, grades a class, and judges cses-labyrinth in
a practice folder. Under Wine, the user and all folders have Chinese names, and the only compiler
is in the folder of Dev-C++.
"""

import argparse
import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cross_tools
from common import PROGRAMS, ROOT, report
from cross_tools import LINUX, WINDOWS_GNU, WORK
from make_archives import archive_of

PROBLEM = {
    "name": "A. Sum",
    "url": "https://codeforces.com/contest/1/problem/A",
    "timeLimit": 20000,
    "memoryLimit": 256,
    "tests": [{"input": "2 3\n", "output": "5\n"}],
}
FILES = {
    "a.cpp": '#include <iostream>\n#include "sum.h"\n'
    "int main() { long long a, b; std::cin >> a >> b; std::cout << sum(a, b); }\n",
    "sum.h": "inline long long sum(long long a, long long b) { return a < 9 ? a + b : 0; }\n",
    "brute.cpp": "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n",
    "gen.cpp": "#include <iostream>\nint main() { std::cout << 9 << ' ' << 1 << '\\n'; }\n",
}
PRACTICE = "cses-labyrinth"
TIMEOUT = 600


@dataclass
class Student:
    """A computer with the unpacked judge."""

    system: str
    judge: list[str]
    variables: dict[str, str]
    home: Path

    def says(self, folder: Path, command: str, status: int, words: str) -> bool:
        """Whether `judge COMMAND` exits with this status and prints these words."""
        ran = subprocess.run(
            [*self.judge, *command.split()],
            cwd=folder,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT,
            check=False,
        )
        printed = ran.stdout + ran.stderr
        is_met = ran.returncode == status and words in printed
        return report(
            is_met, f"{self.system}: judge {command}" + ("" if is_met else f"\n{printed}")
        )

    def receive_problem(self, folder: Path) -> None:
        command = [*self.judge, "listen", "--once", "--port=0"]
        with subprocess.Popen(
            command, cwd=folder, env=self.variables, stderr=subprocess.PIPE, encoding="utf-8"
        ) as listener:
            try:
                assert listener.stderr is not None
                line = listener.stderr.readline()
                port = re.search(r"localhost:(\d+)", line) or sys.exit(f"no listener: {line}")
                connection = http.client.HTTPConnection("127.0.0.1", int(port[1]), timeout=TIMEOUT)
                connection.request(
                    "POST", "/", json.dumps(PROBLEM), {"Content-Type": "application/json"}
                )
                if connection.getresponse().status != 200 or listener.wait(TIMEOUT) != 0:
                    sys.exit("the listener did not take the problem")
            finally:
                listener.kill()


def unpack(target: str, home: Path) -> Path:
    """Returns the judge."""
    if not archive_of(target).exists():
        sys.exit(f"{archive_of(target).name} is missing; run `bash .ci/run dist`")
    shutil.unpack_archive(archive_of(target), home)
    (judge,) = home.glob(f"ripple-*-{target}/judge*")
    return judge


def linux_student(home: Path) -> Student:
    path = "/usr/bin:/bin"
    if shutil.which("cargo", path=path) or shutil.which("rustc", path=path):
        sys.exit(f"this check needs a computer with no Rust in {path}")
    return Student("Linux", [str(unpack(LINUX, home))], {"PATH": path, "HOME": str(home)}, home)


def windows_student(home: Path) -> Student:
    prefix = WORK / "school"
    os.environ["USER"] = "张三"
    wine = cross_tools.install_wine(prefix)
    cross_tools.install_windows_programs()
    dev_cpp = prefix / "drive_c/Program Files (x86)/Dev-Cpp"
    shutil.rmtree(dev_cpp, ignore_errors=True)
    dev_cpp.mkdir(parents=True)
    (dev_cpp / "MinGW64").symlink_to(cross_tools.WINDOWS_MINGW)
    shutil.rmtree(prefix / "drive_c/users/张三/AppData/Local/ripple-judge", ignore_errors=True)
    kept = ["WINEPREFIX", "WINEDEBUG", "LANG", "USER", "PATH"]
    variables = {name: os.environ[name] for name in kept} | {"HOME": str(home)}
    return Student("Windows", [*wine, str(unpack(WINDOWS_GNU, home))], variables, home)


def plays_a_contest(student: Student) -> bool:
    folder = student.home / "比赛"
    folder.mkdir()
    student.receive_problem(folder)
    if not report((folder / "a.cpp").exists(), f"{student.system}: judge listen makes a.cpp"):
        return False
    for name, code in FILES.items():
        (folder / name).write_text(code)
    steps = [
        student.says(folder, "test a", 0, "1 of 1 accepted"),
        student.says(folder, "test a --debug", 0, "1 of 1 accepted"),
        student.says(folder, "stress a", 1, "expected `10`"),
        student.says(folder, "test a", 1, "1 of 2 accepted"),
    ]
    (folder / "sum.h").write_text(FILES["sum.h"].replace("a < 9 ? a + b : 0", "a + b"))
    steps.append(student.says(folder, "bundle a -o submission.cpp", 0, "2 of 2 accepted"))
    (folder / "sum.h").unlink()
    steps.append(student.says(folder, "test submission.cpp --cases tests/a", 0, "2 of 2 accepted"))
    return all(steps)


def grades(teacher: Student) -> bool:
    folder = teacher.home / "考试"
    shutil.copytree(
        teacher.home / "比赛/tests/a", folder / "data/a", ignore=shutil.ignore_patterns("*.toml")
    )
    (folder / "source/李四").mkdir(parents=True)
    (folder / "source/李四/a.cpp").write_text(FILES["brute.cpp"])
    return teacher.says(
        folder, "grade . --unconfined --format=csv --time-limit=20", 0, "李四,100,100"
    )


def hand_out(judge: Path, folder: Path) -> None:
    """Makes a practice folder as a teacher would, from a copy of the kit that has one problem."""
    kit = WORK / "one-problem"
    shutil.rmtree(kit, ignore_errors=True)
    shutil.copytree(ROOT, kit, ignore=shutil.ignore_patterns(".*", "target"))
    for other in [*kit.glob("problems/*/"), *kit.glob("testdata/*/")]:
        if other.name != PRACTICE:
            shutil.rmtree(other)
    cross_tools.install_rust(WINDOWS_GNU)
    subprocess.run([judge, "sync"], cwd=kit, capture_output=True, check=True)
    flags = [f"--from={kit}", "--language=cpp", f"--target={WINDOWS_GNU}"]
    subprocess.run([judge, "init", folder, *flags], check=True)


def practises(student: Student, handed_out: Path) -> bool:
    folder = shutil.copytree(handed_out, student.home / "练习")
    solution = folder / "problems" / PRACTICE / "main.cpp"
    code = (PROGRAMS / f"course/{PRACTICE}.cpp").read_text()
    command = f"test {PRACTICE} --time-limit 20"
    solution.write_text(code)
    is_accepted = student.says(folder, command, 0, "with a checker")
    solution.write_text(code.replace('"DURL"', '"UDRL"'))
    return student.says(folder, command, 1, "WA") and is_accepted


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        hand_out(unpack(LINUX, work), work / "class")
        for student in [linux_student(work / "学生"), windows_student(work / "学生 2")]:
            results += [
                plays_a_contest(student) and grades(student),
                practises(student, work / "class"),
            ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
