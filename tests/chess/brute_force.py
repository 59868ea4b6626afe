"""Answers small chess problems by trying everything, with sliding pieces blocked as in a game.

brute_force.py solve          writes the files `input` and `answer` (numbers only) for many requests
brute_force.py judge CHECKER  compares the checker's verdicts on random placements with its own
"""

import random
import subprocess
import sys
from functools import cache
from itertools import combinations, count, product
from pathlib import Path

PIECES = ["king", "queen", "rook", "bishop", "knight"]
SIZES = [*product(range(1, 5), repeat=2), (1, 8), (7, 1), (2, 5), (6, 2), (3, 5)]
SWAP_SIZES = [(1, 4), (2, 3), (3, 2), (2, 4), (3, 3)]


@cache
def squares_between(piece, a, b):
    """None unless the piece can go from a to b on an empty board."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    shape = sorted((abs(dx), abs(dy)))
    far = shape[1]
    shapes = {
        "king": [[0, 1], [1, 1]],
        "queen": [[0, far], [far, far]],
        "rook": [[0, far]],
        "bishop": [[far, far]],
        "knight": [[1, 2]],
    }
    if far == 0 or shape not in shapes[piece]:
        return None
    steps = range(1, 1 if piece == "knight" else far)
    return frozenset((a[0] + dx // far * i, a[1] + dy // far * i) for i in steps)


def attacks(piece, a, b, occupied=()):
    between = squares_between(piece, a, b)
    return between is not None and between.isdisjoint(occupied)


def is_valid(kind, piece, board, placed):
    def is_attacked(square):
        return any(attacks(piece, other, square, placed) for other in placed)

    if kind == "independence":
        return not any(map(is_attacked, placed))
    return all(is_attacked(s) for s in board if kind == "total-domination" or s not in placed)


def largest_arrangements(piece, board):
    level = [()]
    while True:
        grown = (p + (s,) for p in level for s in board if not p or s > p[-1])
        larger = [p for p in grown if is_valid("independence", piece, board, p)]
        if not larger:
            return level
        level = larger


def best(kind, piece, board):
    if kind == "independence":
        return len(largest_arrangements(piece, board)[0])
    if not is_valid(kind, piece, board, board):
        return "none"
    return next(
        n for n in count(1) if any(is_valid(kind, piece, board, p) for p in combinations(board, n))
    )


def tour(piece, board):
    stops = frozenset(s for s in board if piece != "bishop" or sum(s) % 2 == 0)

    @cache
    def can_finish(at, left):
        return not left or any(attacks(piece, at, s) and can_finish(s, left - {s}) for s in left)

    return len(stops) if any(can_finish(s, stops - {s}) for s in stops) else "none"


def swap(piece, board, white, black, peaceful):
    def is_allowed(w, b):
        return not (peaceful and any(attacks(piece, x, y, w | b) for x in w for y in b))

    def successors(w, b):
        for start, end in product(w | b, board - w - b):
            if attacks(piece, start, end, w | b):
                yield (w ^ {start, end}, b) if start in w else (w, b ^ {start, end})

    seen = set()
    level = {(white, black)}
    for moves in count():
        level = {position for position in level - seen if is_allowed(*position)}
        if not level:
            return "none"
        if (black, white) in level:
            return moves
        seen |= level
        level = {after for position in level for after in successors(*position)}


def board_of(rows, columns):
    return list(product(range(columns), range(rows)))


def names(squares, separator):
    return separator.join(f"{'abcdefgh'[x]}{y + 1}" for x, y in squares)


def solved_requests():
    for piece, (rows, columns) in product(PIECES, SIZES):
        board, words = board_of(rows, columns), f"{piece} {rows} {columns}"
        for kind in ("independence", "domination", "total-domination"):
            yield f"{kind} {words}", best(kind, piece, board)
        yield f"count {words}", len(largest_arrangements(piece, board))
        yield f"tour {words}", tour(piece, board)
    dice = random.Random(1)
    for piece, (rows, columns), each, rule in product(
        PIECES, SWAP_SIZES, (1, 1, 2, 2), ("", "peaceful")
    ):
        board = board_of(rows, columns)
        chosen = dice.sample(board, 2 * each)
        white, black = chosen[:each], chosen[each:]
        yield (
            f"swap {piece} {rows} {columns} {names(white, ',')} {names(black, ',')} {rule}",
            swap(piece, frozenset(board), frozenset(white), frozenset(black), rule),
        )


def solve():
    requests, answers = zip(*solved_requests())
    Path("input").write_text("".join(f"{request}\n" for request in requests))
    Path("answer").write_text("".join(f"{answer}\n" for answer in answers))


def judge(checker):
    dice = random.Random(1)
    board = board_of(3, 4)
    statuses = set()
    for kind, piece in product(("independence", "domination", "total-domination"), PIECES):
        size = best(kind, piece, board)
        Path("input").write_text(f"{kind} {piece} 3 4\n")
        Path("answer").write_text(f"{size}\n")
        for status in (42, 43):
            pool = combinations(board, size)
            pool = [p for p in pool if is_valid(kind, piece, board, p) == (status == 42)]
            for placed in dice.sample(pool, min(len(pool), 4)):
                output = f"{size}\n{names(dice.sample(placed, size), ' ')}\n"
                run = subprocess.run([checker, "input", "answer", "."], input=output, text=True)
                assert run.returncode == status, (kind, piece, output, run.returncode)
                statuses.add(status)
    assert statuses == {42, 43}


{"solve": solve, "judge": judge}[sys.argv[1]](*sys.argv[2:])
