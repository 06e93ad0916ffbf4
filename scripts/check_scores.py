#!/usr/bin/env python3
"""Compares the judge's totals with those of `verifyproblem`, on seeded, generated Kattis packages.

Each package has a random tree of groups with random rules. An input holds a score for each
solution, which prints its own, and 0 is wrong. In some packages a validator reports that score.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOLUTIONS = 4
SOLUTION = """#include <stdio.h>
int main(void) {
    int score;
    for (int i = 0; i <= %d; i++) if (scanf("%%d", &score) != 1) return 1;
    printf("%%d\\n", score);
}
"""
VALIDATOR = """#include <stdio.h>
int main(int count, char **words) {
    int score;
    char path[4096];
    if (count < 4 || scanf("%d", &score) != 1 || score <= 0) return 43;
    snprintf(path, sizeof path, "%s/score.txt", words[3]);
    fprintf(fopen(path, "w"), "%d\\n", score);
    return 42;
}
"""
# verifyproblem prints no decimals, so the scores are large enough for that not to hide a mistake.
UNIT = 144


def rules(rng: random.Random, is_root: bool) -> str:
    """The text of a testdata.yaml. A key that is left out is inherited."""
    flags = [rng.choice(["", "sum", "sum", "min", "max", "avg"])]
    flags.append(rng.choice(["", "first_error", "always_accept", "accept_if_any_accepted"]))
    if is_root:
        flags.append(rng.choice(["", "accept_if_any_accepted"]))
    keys = {
        "grader_flags": f'"{" ".join(flags)}"',
        "on_reject": rng.choice(["break", "continue", "continue"]),
        "accept_score": UNIT * rng.randint(0, 9),
        "reject_score": UNIT * rng.choice([0, 0, 1]),
    }
    return "".join(f"{key}: {value}\n" for key, value in keys.items() if rng.random() < 0.7)


def write_group(rng: random.Random, folder: Path, depth: int, has_validator: bool) -> None:
    folder.mkdir(parents=True)
    if rng.random() < 0.9:
        (folder / "testdata.yaml").write_text(rules(rng, is_root=False) or "{}\n")
    for name in rng.sample(["1", "10", "2", "a", "B"], rng.randint(1, 3)):
        if depth > 0 and rng.random() < 0.7:
            write_group(rng, folder / name, depth - 1, has_validator)
            continue
        right = [UNIT * rng.randint(1, 9) if has_validator else UNIT for _ in range(SOLUTIONS)]
        # The first solution is never wrong, since verifyproblem needs one that is accepted.
        scores = [right[0], *(score * (rng.random() < 0.75) for score in right[1:])]
        # The last number keeps equal inputs apart.
        (folder / f"{name}.in").write_text(" ".join(map(str, [*scores, rng.random()])) + "\n")
        (folder / f"{name}.ans").write_text(f"{9 * UNIT if has_validator else UNIT}\n")


def write_package(rng: random.Random, package: Path) -> None:
    has_validator = rng.random() < 0.3
    data = package / "data"
    write_group(rng, data / "sample", 0, has_validator)
    write_group(rng, data / "secret", 2, has_validator)
    root = rules(rng, is_root=True)
    if "accept_score" not in root:
        root += f"accept_score: {UNIT}\n"
    if rng.random() < 0.5 and "grader_flags" in root:
        # That flag is for the root alone, so its two groups must not inherit it.
        root = root.replace('grader_flags: "', 'grader_flags: "ignore_sample ')
        for group in ["sample", "secret"]:
            file = data / group / "testdata.yaml"
            old = file.read_text().replace("{}\n", "") if file.exists() else ""
            file.write_text(old if "grader_flags" in old else old + "grader_flags: sum\n")
    validation = "custom score" if has_validator else "default"
    files = {
        "data/testdata.yaml": root,
        "problem.yaml": f"name: Scores\ntype: scoring\nvalidation: {validation}\n",
        "problem_statement/problem.en.tex": "\\problemname{Scores}\n",
    }
    if has_validator:
        files["output_validators/validator/validator.c"] = VALIDATOR
    for number in range(SOLUTIONS):
        kind = "partially_accepted" if number else "accepted"
        files[f"submissions/{kind}/s{number}.c"] = SOLUTION % number
    for name, text in files.items():
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text)


def their_totals(verifyproblem: str, package: Path) -> dict[str, float]:
    """The total of each solution. One that is not accepted has none, which is 0."""
    command = [verifyproblem, str(package), "-p", "submissions", "-t", "20"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    said = ran.stdout + ran.stderr
    found = re.findall(r"(s\d\.c) \(C\) (?:OK:|got|was) (?:AC \((\d+)\)|WA)", said)
    totals = {name: float(score or 0) for name, score in found}
    if len(totals) != SOLUTIONS:
        raise SystemExit(f"verifyproblem gave no total for some solution:\n{said}")
    return totals


def our_total(judge: Path, package: Path, solution: Path) -> float:
    command = [str(judge), "test", "--solution", str(solution), "--cases", str(package)]
    flags = ["--format=json", "--time-limit=20"]
    ran = subprocess.run([*command, *flags], capture_output=True, text=True, check=False)
    problem = json.loads(ran.stdout)["problems"][0]
    if "score" not in problem or ran.returncode == 2:
        raise SystemExit(f"the judge gave no score, or a FAIL:\n{ran.stdout}{ran.stderr}")
    return float(problem["score"])


def compare(args: argparse.Namespace, scratch: Path, seed: int) -> list[tuple[float, float]]:
    """The judge's total and verifyproblem's, for each solution on the package of this seed."""
    package = scratch / str(seed) / "scores"
    write_package(random.Random(seed), package)
    theirs = their_totals(args.verifyproblem, package)
    names = sorted(theirs)
    return [(our_total(args.judge, package, scratch / name), theirs[name]) for name in names]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="the judge's executable")
    parser.add_argument("--packages", type=int, default=16, metavar="N")
    parser.add_argument("--seed", type=int, default=1, help="that of the first package")
    parser.add_argument("--verifyproblem", default="verifyproblem", metavar="PATH")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.packages)
    differences = 0
    partial = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        # The judge builds these copies once for all packages.
        for number in range(SOLUTIONS):
            Path(scratch, f"s{number}.c").write_text(SOLUTION % number)
        compared = pool.map(lambda seed: compare(args, Path(scratch), seed), seeds)
        for seed, pairs in zip(seeds, compared):
            full_marks = pairs[0][1]
            for number, (ours, theirs) in enumerate(pairs):
                partial += theirs not in (0, full_marks)
                if abs(ours - theirs) > 0.5:
                    differences += 1
                    print(f"seed {seed}, s{number}.c: the judge gives {ours}, not {theirs}")
    totals = args.packages * SOLUTIONS
    print(f"{totals - differences} of {totals} totals agree; {partial} are partial scores")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
