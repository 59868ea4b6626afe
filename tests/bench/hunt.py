"""Times `pegmark hunt` on 12 C++ solutions to Great 13: four correct, and eight with one mistake.

Usage: hunt.py PEGMARK SUITE SEED...

Each seed also chooses the move, the bent line and the square that the mistakes concern. Times
include compiling, with an empty cache.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from make_class import LINES, POSITIONS, Style, write_source

TARGET_S = 30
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


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(pegmark: str, suite: str, seed: str) -> bool:
    """Prints one row, and says whether the target was met."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        mistaken = write_class(Path(folder), seed)
        command = [pegmark, "hunt", folder, "--suite", suite, "--seed", seed, "--format", "json"]
        command += ["--time", "600"]  # a slow run should show as slow, not as a miss
        start_s, start_cpu_s = time.monotonic(), children_cpu_s()
        environment = {**os.environ, "XDG_CACHE_HOME": cache}
        run = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False)
        wall_s, cpu_s = time.monotonic() - start_s, children_cpu_s() - start_cpu_s

    findings = json.loads(run.stdout)["findings"]
    reported = {student for finding in findings for student in finding["students"]}
    missed, innocent = set(mistaken) - reported, reported - set(mistaken)
    steps = sorted(finding["input"].count("\n") - 1 for finding in findings)
    print(
        f"seed {seed}: {wall_s:.1f} s ({cpu_s:.1f} s of CPU), found {len(mistaken) - len(missed)} "
        f"of {len(mistaken)}, {len(innocent)} correct ones reported; steps of each finding: {steps}"
    )
    for name in sorted(missed):
        print(f"  missed: {name}")
    return wall_s <= TARGET_S and not missed and not innocent


def main() -> None:
    pegmark, suite, *seeds = sys.argv[1:]
    met = [measure(pegmark, suite, seed) for seed in seeds]
    cores = len(os.sched_getaffinity(0))
    print(f"All eight within {TARGET_S} s, on {cores} cores: {sum(met)} of {len(met)} seeds")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
