#!/usr/bin/env python3
"""Gives seeded pairs of answer and output to `judge` and to Kattis's own default validator.

Fails if they disagree on any. The validator comes with `pip install problemtools`.
"""

import argparse
import importlib.util
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from common import verdicts

FLAGS = [
    "",
    "case_sensitive",
    "space_change_sensitive",
    "case_sensitive space_change_sensitive",
    "float_tolerance 1e-6",
    "float_absolute_tolerance 1e-3",
    "float_relative_tolerance 1e-3",
    "float_absolute_tolerance 1e-6 float_relative_tolerance 1e-2",
    "float_tolerance 0 case_sensitive",
    "float_tolerance 1e-4 space_change_sensitive",
]
GAPS = [b" ", b" ", b"\n", b"\n", b"  ", b"\t", b"\r\n", b"\n\n", b" \n", b"\x0b", b"\x0c"]
# Tokens in one family are easily taken for each other.
FAMILIES = [
    b"YES yes Yes NO YESS".split(),
    b"1 1.0 01 +1 1. 1e0 1E0 1e 1e+ 1x 1,0 0x1 0x1p0 0X.8P1 1\0 1\0x".split(),
    b"0 -0 0.0 .0 . - 1e-7 -1e-7 1e-999 0x \0".split(),
    b"1000000007 1000000008 1000000007.0 1.000000007e9 1001000008".split(),
    b"nan NaN -nan inf INF -inf infinity 1e999 2e999 1e308".split(),
    ["é".encode(), "É".encode(), b"\xff", b"\xfe", b"\xa0", b"\x85"],
    [b"a" * 5000, b"A" * 5000, b"a" * 4999 + b"b", b"a" * 4096],
]


def token_pair(rng: random.Random) -> tuple[bytes, bytes]:
    if rng.random() < 0.5:
        family = rng.choice(FAMILIES)
        token = rng.choice(family)
        return token, token if rng.random() < 0.4 else rng.choice(family)
    value = rng.uniform(-1, 1) * 10 ** rng.randint(-8, 9)
    error = (
        rng.choice([0, 1e-6, 1e-4, 1e-3, 1e-2])
        * rng.choice([0.5, 0.999, 1, 1.001, -1])
        * rng.choice([1, value])
    )
    style = rng.choice([".9f", ".12g", ".17g", ".10e", ".0f"])
    return format(value, style).encode(), format(value + error, style).encode()


def text_pair(rng: random.Random) -> tuple[bytes, bytes]:
    """An answer, and an output that is close to it."""
    answer = output = b""
    for index in range(rng.randint(0, 3)):
        gap = rng.choice(GAPS) if index or rng.random() < 0.1 else b""
        expected, got = token_pair(rng)
        answer += gap + expected
        if rng.random() < 0.95:
            output += (gap if rng.random() < 0.85 else rng.choice(GAPS)) + got
    endings = [b"\n"] * 15 + [b"", b" ", b"\r\n", b"\n\n", b" 1\n"]
    # Two stray bytes must not turn into the byte-order mark of UTF-16, which only we decode.
    answer, output = (
        b" " + text if text[:2] in (b"\xff\xfe", b"\xfe\xff") else text for text in (answer, output)
    )
    return answer + rng.choice(endings), output + rng.choice(endings)


def installed_validator() -> Path | None:
    package = importlib.util.find_spec("problemtools")
    return (
        Path(package.origin).parent / "support/default_validator"
        if package and package.origin
        else None
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path)
    parser.add_argument("--validator", type=Path, default=installed_validator())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pairs", type=int, default=500, help="for each set of flags")
    arguments = parser.parse_args()
    if arguments.validator is None:
        parser.error("install problemtools, or give --validator")
    rng = random.Random(arguments.seed)
    accepted = disagreements = 0
    for flags in FLAGS:
        with tempfile.TemporaryDirectory() as package:
            data = Path(package, "data/secret")
            data.mkdir(parents=True)
            Path(package, "problem.yaml").write_text(f"validator_flags: {flags}\n")
            pairs = [text_pair(rng) for _ in range(arguments.pairs)]
            for number, (answer, output) in enumerate(pairs):
                (data / f"{number}.ans").write_bytes(answer)
                (data / f"{number}.in").write_bytes(output)
            ours = verdicts(arguments.judge, "--solution=cat", "--cases", package)
            for number, ((answer, output), verdict) in enumerate(zip(pairs, ours, strict=True)):
                call = [
                    arguments.validator,
                    data / f"{number}.in",
                    data / f"{number}.ans",
                    f"{package}/",
                    *flags.split(),
                ]
                theirs = {42: "AC", 43: "WA"}[
                    subprocess.run(call, input=output, check=False).returncode
                ]
                accepted += theirs == "AC"
                if theirs != verdict:
                    disagreements += 1
                    pair = f"answer {answer[:80]!r}, output {output[:80]!r}"
                    print(f"[{flags}] {pair}: {theirs} there, {verdict} here")
    total = len(FLAGS) * arguments.pairs
    print(f"{total} pairs, {accepted} accepted by Kattis, {disagreements} disagreements")
    sys.exit(1 if disagreements else 0)


if __name__ == "__main__":
    main()
