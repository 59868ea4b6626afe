"""A sample that earns full marks with plain methods, and answers unlike the reference's."""

import sys
from collections import deque
from collections.abc import Iterator
from functools import cache

Square = tuple[int, int]  # column, row
Position = tuple[frozenset[Square], frozenset[Square]]  # white, black

STRAIGHT = [(0, -1), (-1, 0), (0, 1), (1, 0)]
DIAGONAL = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
STEPS = {
    "king": STRAIGHT + DIAGONAL,
    "queen": STRAIGHT + DIAGONAL,
    "rook": STRAIGHT,
    "bishop": DIAGONAL,
    "knight": [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2],
}


class Board:
    def __init__(self, piece: str, rows: int, columns: int) -> None:
        self.piece, self.rows, self.columns = piece, rows, columns
        self.squares = [(x, y) for y in reversed(range(rows)) for x in reversed(range(columns))]
        self.attacks = {s: frozenset(self.moves(s, frozenset())) for s in self.squares}

    def moves(self, start: Square, occupied: frozenset[Square]) -> Iterator[Square]:
        for dx, dy in STEPS[self.piece]:
            x, y = start[0] + dx, start[1] + dy
            while 0 <= x < self.columns and 0 <= y < self.rows and (x, y) not in occupied:
                yield x, y
                if self.piece in ("king", "knight"):
                    break
                x, y = x + dx, y + dy


def name(square: Square) -> str:
    return f"{chr(ord('a') + square[0])}{square[1] + 1}"


def search_independent(board: Board) -> tuple[list[Square], int]:
    """One largest arrangement, and how many there are."""

    @cache
    def best(safe: frozenset[Square]) -> tuple[list[Square], int]:
        if not safe:
            return [], 1
        square = max(safe)
        skipped, skipped_ways = best(safe - {square})
        rest, ways = best(safe - {square} - board.attacks[square])
        if len(rest) + 1 < len(skipped):
            return skipped, skipped_ways
        return [square, *rest], ways + (skipped_ways if len(rest) + 1 == len(skipped) else 0)

    return best(frozenset(board.squares))


def place_queens(board: Board, safe: frozenset[Square], row: int) -> list[Square] | None:
    if row == board.rows:
        return []
    for square in sorted((s for s in safe if s[1] == row), reverse=True):
        rest = place_queens(board, safe - board.attacks[square], row + 1)
        if rest is not None:
            return [square, *rest]
    return None


def independence(board: Board) -> list[Square]:
    """Uses a known pattern where the board is roomy enough for one, and searches otherwise."""
    roomy = min(board.rows, board.columns) >= 4
    if board.piece == "king":
        return [(x, y) for x, y in board.squares if x % 2 == y % 2 == 0]
    if board.piece == "rook":
        return [(x, y) for x, y in board.squares if x + y == min(board.rows, board.columns) - 1]
    if board.piece == "knight" and roomy:
        return [(x, y) for x, y in board.squares if x % 2 == y % 2]
    if board.piece == "bishop" and roomy and board.rows == board.columns:
        return [(x, y) for x, y in board.squares if x == 0 or 0 < y < x == board.columns - 1]
    if board.piece == "queen" and roomy and board.rows <= board.columns:
        return place_queens(board, frozenset(board.squares), 0) or []
    return search_independent(board)[0]


def domination(board: Board, total: bool) -> list[Square] | None:
    covers = {s: board.attacks[s] if total else board.attacks[s] | {s} for s in board.squares}
    most = max(map(len, covers.values()))

    def cover(left: frozenset[Square], pieces: int) -> list[Square] | None:
        if not left:
            return []
        if len(left) > pieces * most:
            return None
        for square in covers[min(left, key=lambda s: len(covers[s]))]:
            rest = cover(left - covers[square], pieces - 1)
            if rest is not None:
                return [square, *rest]
        return None

    tries = (cover(frozenset(board.squares), n + 1) for n in range(len(board.squares)))
    return next(filter(None, tries)) if all(covers.values()) else None


def tour(board: Board) -> list[Square] | None:
    stops = [(x, y) for x, y in board.squares if board.piece != "bishop" or x % 2 == y % 2]

    def go(square: Square, left: frozenset[Square]) -> list[Square] | None:
        if not left:
            return [square]
        choices = [(len(board.attacks[s] & left), s) for s in board.attacks[square] & left]
        for _, after in sorted(choices):
            if rest := go(after, left - {after}):
                return [square, *rest]
        return None

    return next(filter(None, (go(start, frozenset(stops) - {start}) for start in stops)), None)


def swap(board: Board, sides: list[str], peaceful: bool) -> list[str] | None:
    white, black = (
        frozenset((ord(s[0]) - ord("a"), int(s[1:]) - 1) for s in side.split(",")) for side in sides
    )
    if peaceful and any(board.attacks[square] & black for square in white):
        return None
    routes: dict[Position, list[str]] = {(white, black): []}
    queue = deque(routes)
    while queue and (black, white) not in routes:
        now = queue.popleft()
        occupied = now[0] | now[1]
        for side in (1, 0):
            for start in now[side]:
                for end in board.moves(start, occupied):
                    if peaceful and board.attacks[end] & now[1 - side]:
                        continue
                    moved = now[side] ^ {start, end}
                    after = (now[0], moved) if side else (moved, now[1])
                    if after not in routes:
                        routes[after] = [*routes[now], f"{name(start)}-{name(end)}"]
                        queue.append(after)
    return routes.get((black, white))


def answer(problem: str, piece: str, rows: str, columns: str, *more: str) -> str:
    board = Board(piece, int(rows), int(columns))
    if problem == "count":
        return str(search_independent(board)[1])
    if problem == "swap":
        words = swap(board, list(more[:2]), "peaceful" in more)
    elif problem == "independence":
        words = [name(square) for square in independence(board)]
    else:
        squares = tour(board) if problem == "tour" else domination(board, problem != "domination")
        words = [name(square) for square in squares or []]
    return f"{len(words)}\n{' '.join(words)}" if words else "none"


if __name__ == "__main__":
    for line in sys.stdin:
        if line.strip():
            print(answer(*line.split()))
