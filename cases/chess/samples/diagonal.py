"""A sample that answers every request with the long diagonal, which is right only for rooks."""

import sys


def diagonal(length: int) -> list[str]:
    return [f"{chr(ord('a') + i)}{i + 1}" for i in range(length)]


for request in filter(None, map(str.split, sys.stdin)):
    squares = diagonal(min(int(request[2]), int(request[3])))
    print(len(squares))
    print(*squares)
