#!/usr/bin/env python3
"""Times `judge test` side by side with `oj test` and `cmp`, and fails if a target is missed.

Needs Linux, cc, cmp, and oj (pip install online-judge-tools), which is kept off the network.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from common import Command, keep_oj_offline, median_times, report

ADDER = (
    '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n'
)


def tiny_cases(folder: Path, count: int) -> Path:
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.in").write_text(f"{number} 1\n")
        (folder / f"{number}.out").write_text(f"{number + 1}\n")
    return folder


def peak_mib(command: Command) -> float:
    """The peak resident memory of the command's own process, read until it ends."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
        peak = max([peak] + [int(line.split()[1]) for line in lines if line.startswith("VmHWM")])
    if process.returncode != 0 or peak == 0:
        sys.exit(f"could not measure {command}")
    return peak / 1024


def verdict(what: str, figure: float, target: str, is_met: bool) -> bool:
    return report(is_met, f"{what}: {figure:.1f} (target: {target})")


def against_oj(judge: Path, oj: str, work: Path) -> list[bool]:
    adder = work / "adder"
    subprocess.run(["cc", "-O2", "-w", "-xc", "-", "-o", adder], input=ADDER.encode(), check=True)
    one, thousand, many = (tiny_cases(work / str(count), count) for count in (1, 1000, 10_000))

    def ours(cases: Path) -> Command:
        return [judge, "test", "-j", "2", "--solution", adder, "--cases", cases]

    def theirs(cases: Path) -> Command:
        return [oj, "test", "-j", "2", "-c", adder, "-d", cases]

    single, single_oj = median_times(5, ours(one), theirs(one))
    small, small_oj, large = median_times(3, ours(thousand), theirs(thousand), ours(many))
    print(f"1 case: judge {single * 1e3:.1f} ms, oj {single_oj * 1e3:.0f} ms")
    print(f"1000 cases: judge {small:.2f} s, oj {small_oj:.2f} s; 10000 cases: judge {large:.2f} s")
    return [
        verdict(
            "1 case, times faster than oj",
            single_oj / single,
            "at least 25",
            single_oj >= 25 * single,
        ),
        verdict(
            "1000 cases, times faster than oj",
            small_oj / small,
            "at least 8",
            small_oj >= 8 * small,
        ),
        verdict(
            "ten times the cases, times the time", large / small, "at most 12", large <= 12 * small
        ),
    ]


def against_cmp(judge: Path, work: Path) -> list[bool]:
    """Times the whole of `judge test`, with `cat` as the solution that prints the 40 MB."""
    numbers = random.Random(1)
    block = "".join(f"{numbers.randrange(10**9):09}\n" for _ in range(100_000))
    given, answer = work / "big.in", work / "big.out"
    given.write_text(block * 40)
    answer.write_text(block * 40)
    command: Command = [judge, "test", "--solution", "cat", "--cases", given]
    whole, alone = median_times(15, command, ["cmp", given, answer])
    print(f"40 MB: judge {whole * 1e3:.1f} ms, cmp {alone * 1e3:.1f} ms")
    memory = peak_mib(command)
    return [
        verdict("40 MB, times cmp's time", whole / alone, "at most 3", whole <= 3 * alone),
        verdict("40 MB, MiB that the judge holds", memory, "under 32", memory < 32),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="a release build of judge")
    parser.add_argument("--oj", default="oj", help="the oj command")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        keep_oj_offline(work)
        os.environ["XDG_CACHE_HOME"] = folder
        judge = arguments.judge.resolve()
        results = against_cmp(judge, work) + against_oj(judge, arguments.oj, work)
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
