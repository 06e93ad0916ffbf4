#!/usr/bin/env python3
"""Builds `judge` and the viewer, and packs them with their licences into target/dist.

On Debian or Ubuntu it makes the archives for Linux and for Windows. `bash .ci/run dist` does that,
and installs the tools first. On Windows and macOS it makes the archive for that system.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from common import ROOT, report
from cross_tools import LINUX, WINDOWS_GNU, WORK, install_rust

DIST = ROOT / "target/dist"
BUILD = WORK / "dist"
PROGRAMS = ["judge", "ripple-view"]
PACKAGES = ["--package=ripple-judge", "--package=ripple-kit", "--features=ripple-kit/viewer"]
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["workspace"]["package"]["version"]
# Ubuntu 20.04, on which NOI Linux is based, has 2.31.
GLIBC = "2.28"
# Each of these is part of Windows 10 or of glibc.
SYSTEM_LIBRARIES = re.compile(
    r"(advapi32|api-ms-win-core-.*|bcrypt|bcryptprimitives|combase|crypt32|kernel32|msvcrt|ncrypt"
    r"|ntdll|ole32|secur32|shell32|user32|userenv|ws2_32)\.dll"
    r"|(ld-linux-x86-64|libc|libdl|libm|libpthread|librt|libutil)\.so\.\d",
    re.IGNORECASE,
)


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def archive_of(target: str) -> Path:
    return DIST / f"ripple-{VERSION}-{target}{'.zip' if 'windows' in target else '.tar.gz'}"


def build(target: str) -> list[Path]:
    """Returns the programs."""
    variables = {"CARGO_TARGET_DIR": str(BUILD), "CARGO_PROFILE_RELEASE_STRIP": "symbols"}
    if target.endswith("msvc"):
        # Otherwise they need vcruntime140.dll, which is no part of Windows.
        variables["RUSTFLAGS"] = "-Ctarget-feature=+crt-static"
    if "linux" in target:
        command = ["cargo", "zigbuild", f"--target={target}.{GLIBC}"]
    else:
        command = ["cargo", "build", f"--target={target}"]
    command += ["--release", "--locked", *PACKAGES, *(f"--bin={name}" for name in PROGRAMS)]
    subprocess.run(command, cwd=ROOT, env=os.environ | variables, check=True)
    suffix = ".exe" if "windows" in target else ""
    return [BUILD / target / "release" / f"{name}{suffix}" for name in PROGRAMS]


def runs_anywhere(program: Path) -> bool:
    """Whether it needs only the system's own libraries, and no newer glibc than GLIBC."""
    headers = output_of("objdump", "--private-headers", program)
    libraries = sorted(set(re.findall(r"(?:DLL Name:|NEEDED) +(\S+)", headers)))
    extra = [name for name in libraries if not SYSTEM_LIBRARIES.fullmatch(name)]
    line = f"{program.name} loads {', '.join(extra or libraries)}"
    results = [report(bool(libraries) and not extra, line)]
    if program.suffix != ".exe":
        newest = max(re.findall(r"GLIBC_([\d.]+)", headers), key=version_numbers)
        is_old = version_numbers(newest) <= version_numbers(GLIBC)
        results.append(report(is_old, f"{program.name} needs glibc {newest}"))
    return all(results)


def version_numbers(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]


def licences_of_crates(target: str) -> str:
    """The licence texts of the crates in the programs. Crates that share a text are listed together."""
    tree = ["cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]
    lines = output_of(*tree, f"--target={target}", *PACKAGES).splitlines()
    linked = {" ".join(line.split()[:2]) for line in lines}
    metadata = ["cargo", "metadata", "--locked", "--format-version=1", "--all-features"]
    crates_by_text: dict[str, list[str]] = {}
    for crate in json.loads(output_of(*metadata, f"--filter-platform={target}"))["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name not in linked or not crate["source"]:
            continue
        files = sorted(Path(crate["manifest_path"]).parent.iterdir())
        files = [it for it in files if re.match(r"(?i)licen[cs]e|copying|notice", it.name)]
        texts = [it.read_text("utf-8").strip() for it in files if it.is_file()]
        for text in texts or [f"Licence: {crate['license']}. See {crate['repository']}."]:
            crates_by_text.setdefault(text, []).append(name)
    sections = (f"==== {', '.join(names)}\n\n{text}\n" for text, names in crates_by_text.items())
    return "\n".join(sections)


def pack(target: str, programs: list[Path]) -> Path:
    """Makes an archive that holds one folder."""
    name = f"ripple-{VERSION}-{target}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        folder.mkdir()
        for file in [*programs, *ROOT.glob("LICENSE-*"), *ROOT.glob("README*.md")]:
            shutil.copy(file, folder)
        shutil.copytree(ROOT / "docs", folder / "docs")
        (folder / "THIRD-PARTY-LICENSES.txt").write_text(licences_of_crates(target), "utf-8")
        kind = "zip" if "windows" in target else "gztar"
        return Path(shutil.make_archive(str(DIST / name), kind, scratch, name))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", help="Rust target triples, in place of the usual")
    targets = parser.parse_args().targets
    is_on_linux = sys.platform == "linux"
    if is_on_linux:
        targets = targets or [LINUX, WINDOWS_GNU]
        install_rust(*targets)
    for target in targets or [output_of("rustc", "--print=host-tuple").strip()]:
        archive_of(target).unlink(missing_ok=True)
        programs = build(target)
        if is_on_linux and not all(map(runs_anywhere, programs)):
            sys.exit(f"the programs for {target} would not start on every computer")
        print(f"made {pack(target, programs).relative_to(ROOT)}", flush=True)


if __name__ == "__main__":
    main()
