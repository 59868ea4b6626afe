"""Checks the syntax of one script after another, and runs none. See resident.h."""

import sys


def read_number() -> int:
    return int.from_bytes(sys.stdin.buffer.read(4) or sys.exit(), "big")


def read_piece() -> bytes:
    return sys.stdin.buffer.read(read_number())


def compiles() -> bool:
    arguments = [read_piece() for _ in range(read_number())]
    sources = dict((read_piece(), read_piece()) for _ in range(read_number()))
    try:
        compile(sources[arguments[-1]], "", "exec")
    except Exception:
        return False
    return True


while True:
    sys.stdout.buffer.write((0 if compiles() else -1).to_bytes(4, "big", signed=True))
    sys.stdout.buffer.flush()
