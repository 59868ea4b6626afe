"""Times the chess solver on every piece, board and kind of request, and on many swaps.

Usage: chess.py SOLVER CHECKER. Fails if a request takes too long or the checker rejects an answer.
"""

import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

TARGET_SECONDS = 2.0
PIECES = ["king", "queen", "rook", "bishop", "knight"]
LONGEST_SIDES = {"independence": 12, "count": 8, "domination": 8, "total-domination": 8, "tour": 12}
RANDOM_SWAPS = 200
ACCEPTED = 42


def boards(kind: str) -> Iterator[str]:
    sides = range(1, LONGEST_SIDES[kind] + 1)
    return (f"{kind} {piece} {r} {c}" for piece in PIECES for r in sides for c in sides)


def swaps() -> Iterator[str]:
    """Swaps have no end, so these are a sample: rank against rank, then random ones."""
    for piece in PIECES:
        for rows, columns in [(3, 3), (4, 3), (4, 4), (5, 4), (8, 2), (8, 8)]:
            white, black = (",".join(f"{f}{r}" for f in "abcdefgh"[:columns]) for r in (1, rows))
            for rule in ("", " peaceful"):
                yield f"swap {piece} {rows} {columns} {white} {black}{rule}"
    dice = random.Random(1)
    for _ in range(RANDOM_SWAPS):
        rows, columns = dice.randint(2, 8), dice.randint(2, 8)
        squares = [f"{f}{r + 1}" for f in "abcdefgh"[:columns] for r in range(rows)]
        each = dice.randint(1, min(6, len(squares) // 2))
        chosen = dice.sample(squares, 2 * each)
        sides = f"{','.join(chosen[:each])} {','.join(chosen[each:])}"
        rule = " peaceful" if each <= 3 and dice.random() < 0.5 else ""
        yield f"swap {dice.choice(PIECES)} {rows} {columns} {sides}{rule}"


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def is_accepted(checker: str, request: str, answer: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input").write_text(request)
        Path(folder, "answer").write_text(answer)
        command = [checker, f"{folder}/input", f"{folder}/answer", folder]
        return subprocess.run(command, input=answer, text=True).returncode == ACCEPTED


def measure(solver: str, checker: str, kind: str, requests: Iterator[str]) -> bool:
    """Prints one row of the table, and returns whether all went well."""
    times: list[tuple[float, str]] = []
    unsolvable = refused = invalid = 0
    for request in requests:
        before = children_cpu_seconds()
        run = subprocess.run([solver], input=request, text=True, capture_output=True)
        times.append((children_cpu_seconds() - before, request))
        unsolvable += run.stdout == "none\n"
        if run.returncode == 1 and "positions" in run.stderr:
            refused += 1
        elif run.returncode != 0 or not is_accepted(checker, request, run.stdout):
            invalid += 1
            print(f"no valid answer to: {request}")
    seconds, slowest = max(times)
    print(f"{kind:17}{len(times):9}{unsolvable:6}{refused:9}{seconds:9.3f} s  {slowest}")
    return invalid == 0 and seconds < TARGET_SECONDS


def main(solver: str, checker: str) -> int:
    print(f"{'':17}{'requests':>9}{'none':>6}{'refused':>9}{'most CPU':>11}  on")
    groups = {kind: boards(kind) for kind in LONGEST_SIDES} | {"swap": swaps()}
    passed = all([measure(solver, checker, kind, requests) for kind, requests in groups.items()])
    print(f"every answer valid and under {TARGET_SECONDS:g} s: {'yes' if passed else 'NO'}")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
