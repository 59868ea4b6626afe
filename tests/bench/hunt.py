"""Measures `pegmark hunt` against 12 C++ solutions to Great 13: four correct, eight with a mistake.

Usage: hunt.py PEGMARK SUITE SEED...

With the class, hunt must find all eight mistakes. Without it, hunt gets the reference and the
public cases, and the cases that it adds must catch seven.

Each seed also chooses the move, the bent line and the square that the mistakes concern. Times
include compiling, with an empty cache.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from make_class import LINES, POSITIONS, Style, write_source

TARGET_S = 30
TARGET_BUILDS = 100
TARGET_CASES = 20
TARGET_CAUGHT = 7
CORRECT = 4
MOVES = LINES + [line[::-1] for line in LINES]
NEIGHBOURS = {move[:2] for move in MOVES} | {move[1:] for move in MOVES}
BENT = [
    a + b + c
    for a, b, c in product(POSITIONS, repeat=3)
    if a != c and {a + b, b + c} <= NEIGHBOURS and a + b + c not in MOVES
]

# The pieces of the correct source, and what takes their places.
Edits = list[tuple[str, str]]


def is_typed(move: str) -> str:
    return f"from == '{move[0]}' && over == '{move[1]}' && to == '{move[2]}'"


def list_mistakes(style: Style, chance: random.Random) -> dict[str, Edits]:
    def pegs(move: str) -> str:
        return ", ".join(map(style.peg, move))

    refused, misplaced = chance.sample(MOVES, 2)
    landing = chance.choice([position for position in POSITIONS if position not in misplaced])
    bent, square = chance.choice(BENT), chance.choice("AGI")
    allowed = " && ".join(f"{style.peg(p)} == '{mark}'" for p, mark in zip(bent, "##."))
    move, moved = "char over, char to)\n{\n", f"jumpPeg({pegs(misplaced)});"
    return {
        f"refuses-{refused}": [(is_typed(refused), "false")],
        f"lands-{misplaced}-on-{landing}": [(moved, f"jumpPeg({pegs(misplaced[:2] + landing)});")],
        f"accepts-{bent}": [
            (move, f"{move}if ({is_typed(bent)} && {allowed}) return jumpPeg({pegs(bent)});\n")
        ],
        "swaps-checks": [("(middle != '#')", "(middle != '#' && destination == '.')")],
        "counts-errors": [
            ('   *** Pieces must be adjacent. Please retry" <<',
             '   *** Pieces must be adjacent. Please retry" << (moveNumber++, "") <<')
        ],
        f"never-wins-on-{square}": [
            ("while (countPegs() > 1)", f"while (countPegs() > 1 || {style.peg(square)} == '#')")
        ],
        "keeps-peg-count": [
            ("int moveNumber = 1;", "int moveNumber = 1, pegsLeft = 12;"),
            ("    moveNumber++;", "    moveNumber++, pegsLeft--;"),
            ("return count;", "return pegsLeft;"),
        ],
        "crashes-on-spaces": [
            ("        cin >> over", "        if (cin.peek() == ' ') throw 0;\n        cin >> over")
        ],
    }  # fmt: skip


def write_class(folder: Path, seed: str) -> list[str]:
    """Returns the names of the solutions that have a mistake."""
    chance = random.Random(seed)
    style = Style(chance)
    style.newline = "endl"  # the slower habit
    mistakes = list_mistakes(style, chance)
    for name, edits in mistakes.items():
        source = write_source(style, name)
        for right, wrong in edits:
            assert source.count(right) == 1, right
            source = source.replace(right, wrong)
        (folder / f"{name}.cpp").write_text(source)
    for name in (f"correct-{number + 1}" for number in range(CORRECT)):
        (folder / f"{name}.cpp").write_text(write_source(Style(chance), name))
    return list(mistakes)


@dataclass
class Run:
    report: Any
    wall_s: float


def run(*command: str | Path) -> Run:
    with tempfile.TemporaryDirectory() as cache:
        start_s = time.monotonic()
        environment = {**os.environ, "XDG_CACHE_HOME": cache}
        done = subprocess.run(command, env=environment, capture_output=True, check=False)
        wall_s = time.monotonic() - start_s
    assert done.returncode <= 1, done.stderr
    return Run(json.loads(done.stdout or "null"), wall_s)


def hunt(pegmark: str, suite: Path, seed: str, *more: str | Path) -> Run:
    # With that much time, a slow run shows as slow and not as a miss.
    options = ["--seed", seed, "--time", "3600", "--format", "json"]
    return run(pegmark, "hunt", "--suite", suite, *options, *more)


def print_missed(missed: set[str]) -> None:
    for name in sorted(missed):
        print(f"    missed: {name}")


def measure_with_class(pegmark: str, suite: Path, seed: str, folder: Path) -> bool:
    """Prints one row, and says whether the target was met."""
    mistaken = write_class(folder, seed)
    hunted = hunt(pegmark, suite, seed, folder)
    findings = hunted.report["findings"]
    reported = {student for finding in findings for student in finding["students"]}
    missed, innocent = set(mistaken) - reported, reported - set(mistaken)
    steps = sorted(finding["input"].count("\n") - 1 for finding in findings)
    print(
        f"  seed {seed}: {hunted.wall_s:.1f} s, found {len(mistaken) - len(missed)} of "
        f"{len(mistaken)}, {len(innocent)} correct ones reported; steps of each finding: {steps}"
    )
    print_missed(missed)
    return hunted.wall_s <= TARGET_S and not missed and not innocent


def copy_public_part(suite: Path, folder: Path) -> Path:
    for part in ("reference/great13", "cases/great13"):
        ignored = shutil.ignore_patterns("hidden*", "samples")
        shutil.copytree(suite.parent / part, folder / part, ignore=ignored)
    lines = suite.read_text().splitlines(keepends=True)
    copy = folder / suite.name
    copy.write_text("".join(line for line in lines if not line.startswith("hidden_file:")))
    return copy


def measure_without_class(pegmark: str, suite: Path, seed: str, folder: Path) -> bool:
    def time_builds() -> list[float]:
        sample = suite.parent / "cases/great13/samples/correct.cpp"
        return [run("g++", "-o", folder / "sample", sample).wall_s for _ in range(3)]

    public = copy_public_part(suite, folder)
    builds_s = time_builds()
    hunted = hunt(pegmark, public, seed, "--add")
    builds = hunted.wall_s / statistics.median(builds_s + time_builds())

    (folder / "class").mkdir()
    mistaken, added = write_class(folder / "class", seed), hunted.report["added"]
    results = folder / "results"
    run(pegmark, "grade", folder / "class", "--suite", public, "--out", results, "--format", "json")
    failing = {
        student["student"]
        for student in json.loads((results / "results.json").read_text())["students"]
        if any(case["verdict"] != "pass" for case in student["cases"] if case["name"] in added)
    }
    caught, innocent = failing & set(mistaken), failing - set(mistaken)
    print(
        f"  seed {seed}: {hunted.wall_s:.1f} s or {builds:.0f} g++ builds, {len(added)} cases catch "
        f"{len(caught)} of {len(mistaken)} and {len(innocent)} correct ones; "
        f"mutants: {hunted.report['mutants']}"
    )
    print_missed(set(mistaken) - caught)
    is_small = builds <= TARGET_BUILDS and len(added) <= TARGET_CASES
    return is_small and len(caught) >= TARGET_CAUGHT and not innocent


def main() -> None:
    pegmark, suite, *seeds = sys.argv[1:]
    targets = {
        f"With the class: all eight within {TARGET_S} s": measure_with_class,
        f"Without it: {TARGET_CAUGHT} of eight by {TARGET_CASES} cases, within {TARGET_BUILDS} "
        "g++ builds": measure_without_class,
    }
    missed = 0
    for target, measure in targets.items():
        print(f"{target}, on {len(os.sched_getaffinity(0))} cores")
        met = 0
        for seed in seeds:
            with tempfile.TemporaryDirectory() as folder:
                met += measure(pegmark, Path(suite), seed, Path(folder))
        print(f"  met with {met} of {len(seeds)} seeds")
        missed += len(seeds) - met
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
