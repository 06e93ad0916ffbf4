#!/usr/bin/env python3
"""Checks from Debian what can be checked there of Windows, macOS and Arm.

wine: the tests, built for Windows from a checkout with CRLF line ends, with a Windows g++ and
      Python. A test that fails because the judge "cannot run" another compiler counts as skipped.
      One that needs such a compiler and does not show that message goes into needs_a_compiler.txt.
lint: clippy for Windows and for macOS on Arm. Nothing is linked or run.
arm:  the library's unit tests and the cases, built for Linux on Arm, under qemu.

It installs what is missing, which takes root, and keeps its builds in target/platforms.
"""

import argparse
import filecmp
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import cross_tools
from common import ROOT, report
from cross_tools import ARM_LINUX, MACOS, QEMU, WINDOWS_GNU, WINDOWS_MSVC, WORK, run

# Tests that are right, and that Wine cannot pass.
WINE_GAPS = {
    "a_heavy_judge_reports_a_tiny_program_as_tiny": "all of an executable is resident",
    "windows::cpu_time_is_measured_and_a_childs_too": "a job's CPU time is always 0",
    "windows::a_stack_overflow_is_named": "a stack overflow exits 0",
    "running::memory_is_judged_by_its_peak_however_short": "a peak before the exit can be missed",
    "interactive::endless_queries_are_tle_whichever_limit_ends_them": "CPU time is always 0",
}
NO_COMPILER = re.compile(
    r'(cannot run `|Failed to spawn .* cmd: ")(cargo|rustc|javac?|go|node|kotlinc|sh)[`"]'
)
LISTED = (ROOT / "scripts/needs_a_compiler.txt").read_text().splitlines()
NEED_A_COMPILER = tuple(line for line in LISTED if line and not line.startswith("#"))


def check_out_with_crlf() -> Path:
    """The working tree, as Git for Windows would check it out. Unchanged files keep their dates."""
    checkout, fresh = WORK / "checkout", WORK / "fresh"
    shutil.rmtree(fresh, ignore_errors=True)
    git, index = ["git", "-C", str(ROOT)], str(WORK / "index")
    run(*git, "read-tree", "HEAD", GIT_INDEX_FILE=index)
    run(*git, "add", "--all", GIT_INDEX_FILE=index)
    write = ["-c", "core.autocrlf=true", "checkout-index", "--all", f"--prefix={fresh}/"]
    run(*git, *write, GIT_INDEX_FILE=index)
    for file in fresh.rglob("*"):
        old = checkout / file.relative_to(fresh)
        if old.is_file() and filecmp.cmp(old, file, shallow=False):
            shutil.copystat(old, file)
    shutil.rmtree(checkout, ignore_errors=True)
    return fresh.rename(checkout)


def cargo(checkout: Path, *arguments: str) -> bool:
    """Whether cargo succeeds. What it prints passes through."""
    ran = subprocess.run(["cargo", *arguments], cwd=checkout, stdin=subprocess.DEVNULL, check=False)
    return ran.returncode == 0


def check_wine(checkout: Path) -> bool:
    # That variable names the cargo for Linux.
    without_cargo = ["env", "-u", "CARGO"]
    wine = cross_tools.install_wine(WORK / "wine")
    cross_tools.install_windows_programs()
    os.environ["CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER"] = " ".join([*without_cargo, *wine])
    # The judge's tests would build this with rustc.
    actor = WORK / "actor.exe"
    source = checkout / "src/judge/tests/programs/actor.rs"
    flags = ["--edition=2024", "-Copt-level=1", "-Cstrip=symbols", "--target", WINDOWS_GNU]
    run("rustc", *flags, source, "-o", actor)
    os.environ["TEST_ACTOR"] = str(actor)

    test = ["test", "--locked", "--workspace", "--features=viewer", "--target", WINDOWS_GNU]
    listing = subprocess.check_output(["cargo", *test, "--tests", "--", "--list"], cwd=checkout)
    names: list[str] = re.findall(r"^(.+): test$", listing.decode(), re.MULTILINE)
    for skip in [*WINE_GAPS, *NEED_A_COMPILER]:
        if not any(name.startswith(skip) for name in names):
            sys.exit(f"{skip} is to be skipped, but there is no such test")
    compiling = [it for it in names if it.startswith(NEED_A_COMPILER) and "::tests::" not in it]

    skips = [f"--skip={name}" for name in [*WINE_GAPS, *compiling]]
    flags = ["--include-ignored", "--exact", *skips]
    command = ["cargo", *test, "--no-fail-fast", "--", *flags]
    with (WORK / "wine.log").open("w") as log:
        subprocess.run(
            command, cwd=checkout, stdin=subprocess.DEVNULL, stdout=log, stderr=log, check=False
        )
    passed = report_tests((WORK / "wine.log").read_text(errors="replace"))
    for name, gap in WINE_GAPS.items():
        print(f"skipped {name}: under Wine, {gap}")
    print(f"skipped {len(compiling)} tests that needs_a_compiler.txt lists")
    return passed


def report_tests(log: str) -> bool:
    """Whether every test program ran to its end, and no test failed but for a missing compiler."""
    outputs = re.findall(
        r"^---- (\S+) (?:stdout )?----$(.*?)(?=^---- |^failures:)", log, re.MULTILINE | re.DOTALL
    )
    without_compiler = [name for name, output in outputs if NO_COMPILER.search(output)]
    for name, output in outputs:
        if name not in without_compiler:
            print(f"---- {name}{output}")
    totals = re.findall(r"^test result: \w+\. (\d+) passed; (\d+) failed", log, re.MULTILINE)
    passed = sum(int(count) for count, _ in totals)
    failed = sum(int(count) for _, count in totals) - len(without_compiler)
    unfinished = len(re.findall(r"^running \d+ tests?$", log, re.MULTILINE)) - len(totals)
    unfinished += len(re.findall(r"process didn't exit successfully", log))
    print(
        f"skipped {len(without_compiler)} tests that found no compiler for Rust, Java and the like"
    )
    line = f"under Wine, {passed} tests pass and {failed} fail; see {WORK / 'wine.log'}"
    return report(passed > 0 and failed == 0 and unfinished == 0, line)


def check_lint(checkout: Path) -> bool:
    clippy = ["clippy", "--quiet", "--locked", "--workspace", "--all-targets", "--all-features"]
    results = [
        report(cargo(checkout, *clippy, f"--target={it}", "--", "-Dwarnings"), f"clippy for {it}")
        for it in (WINDOWS_MSVC, MACOS)
    ]
    return all(results)


def check_arm(checkout: Path) -> bool:
    cross_tools.install_qemu()
    # qemu does not follow into the programs that a test starts, so a script starts it anew.
    scripts, built = WORK / "qemu", WORK / "build" / ARM_LINUX / "debug"
    scripts.mkdir(exist_ok=True)
    runner = ["env"]
    for program in tomllib.loads((checkout / "Cargo.toml").read_text())["bin"]:
        script = scripts / program["name"]
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*QEMU, str(built / script.name)])} "$@"\n')
        script.chmod(0o755)
        runner.append(f"CARGO_BIN_EXE_{script.name}={script}")
    config = f"--config=target.{ARM_LINUX}.runner={json.dumps([*runner, *QEMU])}"
    test = ["test", "--locked", "--package=ripple-kit", "--lib", "--test=cases", "--no-fail-fast"]
    # The tests of the harness are no cases, and they start programs by other ways.
    flags = ["--format=terse", "--skip=harness::"]
    passed = cargo(checkout, *test, config, "--target", ARM_LINUX, "--", *flags)
    return report(passed, "the library's unit tests and the cases pass on Arm")


def main() -> None:
    checks = {"wine": check_wine, "lint": check_lint, "arm": check_arm}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", choices=checks, action="append", help="may be repeated")
    chosen = parser.parse_args().only or checks
    WORK.mkdir(parents=True, exist_ok=True)
    cross_tools.install_rust(WINDOWS_GNU, WINDOWS_MSVC, MACOS, ARM_LINUX)
    os.environ.update(
        CARGO_TARGET_DIR=str(WORK / "build"),
        # Wine reads all of a program at each start.
        CARGO_PROFILE_DEV_DEBUG="false",
        CARGO_PROFILE_DEV_STRIP="symbols",
    )
    checkout = check_out_with_crlf()
    failed = [name for name in chosen if not checks[name](checkout)]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
