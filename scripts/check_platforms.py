#!/usr/bin/env python3
"""Type-checks the judge for Windows, or for other targets. Nothing is linked or run.

The toolchain needs each target's standard library: `rustup target add TARGET`, or
`micromamba create -p DIR -c conda-forge rust=1.95 rust-std-TARGET=1.95` and `--toolchain DIR`.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from common import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=["x86_64-pc-windows-msvc"])
    parser.add_argument("--toolchain", type=Path, help="a folder with bin/rustc")
    arguments = parser.parse_args()
    environment = dict(os.environ, CARGO_TARGET_DIR=str(ROOT / "target/other-platforms"))
    if arguments.toolchain:
        tools = arguments.toolchain.resolve() / "bin"
        environment["PATH"] = f"{tools}{os.pathsep}{environment['PATH']}"
    metadata = ["cargo", "metadata", "--format-version", "1", "--locked"]
    packages = json.loads(subprocess.check_output(metadata, cwd=ROOT, env=environment))["packages"]
    # ring's build script needs the target's C compiler, and a type-check needs none of its work.
    libraries = [package["links"] for package in packages if package["name"] == "ring"]
    for target in arguments.targets:
        command = ["cargo", "clippy", "--quiet", "--locked", "-p", "ripple-judge"]
        command += [f"--config=target.{target}.{name}.skipped='yes'" for name in libraries]
        command += ["--target", target, "--", "-D", "warnings"]
        if subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode != 0:
            sys.exit(f"{target}: does not type-check")
        print(f"{target}: type-checks")


if __name__ == "__main__":
    main()
