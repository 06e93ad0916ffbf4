"""Installs, on Debian, the tools that build and run Ripple for other systems.

Each function installs what is missing, and sets this process's variables so that it is used.
"""

import os
import shutil
import subprocess
from pathlib import Path

from common import PROGRAMS, ROOT

WORK = ROOT / "target/platforms"
LINUX = "x86_64-unknown-linux-gnu"
# Wine can run what MinGW links. Microsoft's toolchain can only be linted.
WINDOWS_GNU = "x86_64-pc-windows-gnu"
WINDOWS_MSVC = "x86_64-pc-windows-msvc"
MACOS = "aarch64-apple-darwin"
ARM_LINUX = "aarch64-unknown-linux-gnu"
# Debian's `wine` is a shell script, and drops variables such as CARGO_BIN_EXE_flood-fill.
WINE = "/usr/lib/wine/wine64"
QEMU = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
MINGW_PACKAGE = "gcc-mingw-w64-x86-64-win32"
CONDA_RUST = "1.94.0"
WINDOWS_PROGRAMS = WORK / "windows"
WINDOWS_MINGW = WINDOWS_PROGRAMS / "Library/mingw-w64"


def run(*command: str | Path, **variables: str) -> None:
    subprocess.run(command, env=os.environ | variables, check=True)


def install_debian_packages(*packages: str) -> None:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", *packages]
    states = subprocess.run(query, capture_output=True, text=True, check=False).stdout.split()
    if states == ["installed"] * len(packages):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*apt, "update")
    run(*apt, "install", "--yes", "--no-install-recommends", *packages)


def install_from_conda(prefix: Path, *arguments: str) -> None:
    if not shutil.which("micromamba"):
        raise SystemExit("this needs micromamba; see https://mamba.readthedocs.io")
    run("micromamba", "create", "--quiet", "--yes", "-c", "conda-forge", "-p", prefix, *arguments)


def install_rust(*targets: str) -> None:
    """Lets cargo build for these targets."""
    if WINDOWS_GNU in targets:
        install_debian_packages(MINGW_PACKAGE)
    if shutil.which("micromamba"):
        install_rust_from_conda(WORK / "rust")
    else:
        run("rustup", "target", "add", *targets)


def install_rust_from_conda(prefix: Path) -> None:
    if not (prefix / "bin/rustc").exists():
        targets = [LINUX, WINDOWS_MSVC, MACOS, ARM_LINUX]
        names = ["rust", "rust-src", *(f"rust-std-{target}" for target in targets)]
        install_from_conda(prefix, "--no-deps", *(f"{name}={CONDA_RUST}" for name in names))
    os.environ["PATH"] = f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
    if not (prefix / "lib/rustlib" / WINDOWS_GNU).exists():
        build_standard_library(WINDOWS_GNU, prefix / "lib/rustlib")


def build_standard_library(target: str, rustlib: Path) -> None:
    """conda-forge has none for MinGW, so cargo builds it as a dependency of an empty crate."""
    crate = WORK / "std"
    (crate / "src").mkdir(parents=True, exist_ok=True)
    (crate / "src/lib.rs").touch()
    (crate / "Cargo.toml").write_text('[package]\nname = "empty"\nedition = "2021"\n[workspace]\n')
    build = ["cargo", "build", "--release", "-Zbuild-std=std,panic_unwind,test", "--target", target]
    places: list[str | Path] = ["--manifest-path", crate / "Cargo.toml", "--target-dir", crate]
    run(*build, *places, RUSTC_BOOTSTRAP="1")
    (rustlib / target).mkdir()
    (crate / target / "release/deps").rename(rustlib / target / "lib")
    shutil.rmtree(crate)


def install_qemu() -> None:
    install_debian_packages("qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross")
    os.environ["CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER"] = "aarch64-linux-gnu-gcc"


def install_wine(prefix: Path) -> list[str]:
    """Sets up Wine, which keeps its drive C in `prefix`. Returns the command that starts it."""
    install_debian_packages("wine", "wine64", MINGW_PACKAGE)
    WORK.mkdir(parents=True, exist_ok=True)
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", LANG="C.UTF-8")
    # Rust's standard library needs this one, and Wine 8 lacks it.
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        run(*wine_command(), "wineboot", "--init")
    if not library.exists():
        run("x86_64-w64-mingw32-gcc", "-shared", PROGRAMS / "process_prng.c", "-o", library)
    return wine_command()


def install_windows_programs() -> None:
    """Puts a Windows g++ and Python on Wine's PATH. They come from conda-forge, by micromamba."""
    if not (WINDOWS_PROGRAMS / "python.exe").exists():
        # That is g++ 5.3, which is close to the 4.9.2 of Dev-C++.
        install_from_conda(WINDOWS_PROGRAMS, "--platform=win-64", "m2w64-gcc", "python=3.12")
    folders = [WINDOWS_PROGRAMS, WINDOWS_MINGW / "bin", WINDOWS_PROGRAMS / "Library/bin"]
    os.environ["WINEPATH"] = ";".join(map(windows_path, folders))


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine_command() -> list[str]:
    """Linux may put the heap at an address that Wine needs, and that process then fails to start."""
    fixed = ["setarch", "--addr-no-randomize"]
    # A container may forbid it.
    is_allowed = subprocess.run([*fixed, "true"], capture_output=True, check=False).returncode == 0
    return [*fixed, WINE] if is_allowed else [WINE]
