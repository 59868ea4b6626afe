"""Tells, as a traceback would, which line of a submission runs over and over.

It counts lines and not time, so that it names the same line on any machine. Of the lines that
repeat, it takes the first one in the outermost call, which is the head of the loop.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HOME = os.path.dirname(os.path.abspath(__file__))
ROOT = os.path.dirname(HOME)
OFTEN = 100
FIRST_LOOK, LAST_LOOK = 2**10, 2**18


class Watcher:
    def __init__(self) -> None:
        self.depth = self.lines = 0
        self.next_look = FIRST_LOOK
        self.counts: "dict[tuple[int, int, str], int]" = {}

    def enter(self, frame: "Any", event: str, value: "Any") -> "Any":
        path = os.path.abspath(frame.f_code.co_filename)
        if not path.endswith(".py") or not path.startswith(ROOT) or path.startswith(HOME):
            return None
        self.depth += 1
        return self.step

    def step(self, frame: "Any", event: str, value: "Any") -> "Any":
        if event == "return":
            self.depth -= 1
        elif event == "line":
            place = (self.depth, frame.f_lineno, frame.f_code.co_filename)
            self.counts[place] = self.counts.get(place, 0) + 1
            self.lines += 1
            if self.lines == self.next_look:
                self.look()
        return self.step

    def look(self) -> None:
        """Each look outdates the one before, since slow lines may never reach the last."""
        often = [place for place, count in self.counts.items() if count >= OFTEN]
        if often:
            _, line, path = min(often)
            os.write(2, os.fsencode(f'\n  File "{path}", line {line}\n'))
        if self.lines == LAST_LOOK:
            os._exit(0)
        self.counts.clear()
        self.next_look *= 2


sys.settrace(Watcher().enter)
