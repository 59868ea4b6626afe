#!/usr/bin/env python3
"""Writes a class of distinct, beginner-style C++ solutions to Great 13, for the benchmark.

Usage: make_class.py DIR COUNT [--seed N]

All pass the public cases, as those of a real class did. Of every nine, two pass the hidden ones too,
five print something wrong there, and two abort. A solution depends only on the seed and on its own
number, so a larger class starts with the smaller one.
"""

import argparse
import random
from pathlib import Path

POSITIONS = "ABCDEFGHIJKLM"
LINES = "ABE ACG ADI BCD BFJ BGL CGK DGJ DHL EFG EJM FGH GHI GKM ILM JKL".split()
ROWS = [
    ("       ", "A", "          A    "),
    ("     ", "BCD", "      B C D  "),
    ("   ", "EFGHI", "  E F G H I"),
    ("     ", "JKL", "      J K L  "),
    ("       ", "M", "          M    "),
]

# A class shares its starter code. Half of it reorders the list, and a few add to it.
INCLUDES = [
    "iostream",
    "iostream cctype cstdlib",
    "iostream string iomanip",
    "iostream string iomanip map cstdlib",
    "iostream string vector algorithm",
    "bits/stdc++.h",
]
RARE_INCLUDES = "cmath fstream sstream set ctime limits".split()

# Each mistake is a piece of the correct source and what takes its place.
Mistake = tuple[str, str]
MISTYPED_MOVE = ("from == 'J' && over == 'K' && to == 'L'", "from == 'J' && over == 'K' && to == 'I'")
BENT_LINE = ("from == 'A' && over == 'B' && to == 'E'", "from == 'A' && over == 'B' && to != 'C'")
ERRORS_IN_OTHER_ORDER = (
    "if (source != '#')",
    "if (source != '#' && (middle != '#' || destination == '.'))",
)
MOVE_AS_ONE_WORD = (
    "cin >> over >> to;",
    'string rest;\n        while (cin.peek() > \' \')\n            rest += cin.get();\n'
    "        over = rest.at(0);\n        to = rest.at(1);",
)
EVERY_NINE: list[list[Mistake]] = [
    [],
    [MISTYPED_MOVE],
    [MOVE_AS_ONE_WORD],
    [BENT_LINE, ERRORS_IN_OTHER_ORDER],
    [ERRORS_IN_OTHER_ORDER],
    [],
    [MISTYPED_MOVE, ERRORS_IN_OTHER_ORDER],
    [MOVE_AS_ONE_WORD, ERRORS_IN_OTHER_ORDER],
    [BENT_LINE],
]


class Style:
    """The habits of one author."""

    def __init__(self, chance: random.Random) -> None:
        self.peg_prefix = chance.choice(["p", "peg", "pos", "spot", "hole", "piece"])
        self.display = chance.choice(["displayBoard", "printBoard", "showBoard", "draw"])
        self.reset = chance.choice(["resetBoard", "newGame", "initialize", "setUp"])
        self.newline = chance.choice(["endl", "endl", '"\\n"'])
        self.headers = chance.choice(INCLUDES).split()
        if chance.random() < 0.15:
            self.headers.append(chance.choice(RARE_INCLUDES))
        if chance.random() < 0.5:
            chance.shuffle(self.headers)
        self.moves = LINES + [line[::-1] for line in LINES]
        chance.shuffle(self.moves)

    def peg(self, position: str) -> str:
        return self.peg_prefix + position

    def say(self, *lines: str) -> str:
        """A statement that prints each of `lines` and a newline."""
        parts = [f'"{line}" << {self.newline}' if line else self.newline for line in lines]
        return f"cout << {' << '.join(parts)};"


def write_board(style: Style) -> str:
    pegs = [style.peg(position) for position in POSITIONS]
    declarations = "\n".join(f"char {peg};" for peg in pegs)
    resets = "\n".join(f"    {peg} = '{'.' if peg[-1] == 'G' else '#'}';" for peg in pegs)
    counts = "\n".join(f"    if ({peg} == '#')\n        count++;" for peg in pegs)
    rows = "\n".join(
        f'    cout << "{indent}" << '
        + ' << " " << '.join(map(style.peg, positions))
        + f' << "{legend}" << {style.newline};'
        for indent, positions, legend in ROWS
    )
    return f"""// The board
{declarations}
int moveNumber = 1;

// Shows the pegs next to their letters
void {style.display}()
{{
    {style.say("", "     Board    Position ")}
{rows}
    {style.say("")}
}}

// Puts the pegs where they start
void {style.reset}()
{{
{resets}
    moveNumber = 1;
}}

// Counts the pegs that are left
int countPegs()
{{
    int count = 0;
{counts}
    return count;
}}
"""


def write_moves(style: Style) -> str:
    branches = "\n".join(
        f"""    {"else " if index else ""}if (from == '{a}' && over == '{b}' && to == '{c}')
    {{
        // {a} jumps over {b} and lands on {c}
        jumpPeg({style.peg(a)}, {style.peg(b)}, {style.peg(c)});
    }}"""
        for index, (a, b, c) in enumerate(list(move) for move in style.moves)
    )
    return f"""// Checks the three pegs, and moves if it can
void jumpPeg(char &source, char &middle, char &destination)
{{
    if (source != '#')
    {{
        {style.say("", "   *** Source must have a piece. Please retry", "")}
        return;
    }}
    if (middle != '#')
    {{
        {style.say("", "   *** Must jump a piece. Please retry", "")}
        return;
    }}
    if (destination != '.')
    {{
        {style.say("", "   *** Destination must be blank. Retry", "")}
        return;
    }}
    source = '.';
    middle = '.';
    destination = '#';
    moveNumber++;
    {style.display}();
}}

// Finds out which move was typed
void makeMove(char from, char over, char to)
{{
{branches}
    else
    {{
        {style.say("", "   *** Pieces must be adjacent. Please retry", "")}
    }}
}}
"""


def write_main(style: Style, name: str) -> str:
    return f"""int main()
{{
    char from = ' ';
    char over = ' ';
    char to = ' ';

    {style.say(f"Author: {name}", "Welcome to Great 13. Leave one peg to win.")}
    {style.reset}();
    {style.display}();

    while (countPegs() > 1)
    {{
        cout << moveNumber << ". Enter positions from, jump, and to (e.g. EFG): ";
        if (!(cin >> from))
        {{
            break;
        }}
        from = toupper(from);
        if (from == 'X')
        {{
            {style.say("Exiting")}
            break;
        }}
        if (from == 'R')
        {{
            {style.say("", "   *** Restarting")}
            {style.reset}();
            {style.display}();
            continue;
        }}
        cin >> over >> to;
        makeMove(from, toupper(over), toupper(to));
    }}

    if (countPegs() == 1)
    {{
        {style.say("", "Congratulations, you did it!")}
    }}
    else
    {{
        {style.say("", "Better luck next time.")}
    }}
    {style.say("Done.")}
    return 0;
}}
"""


def write_source(style: Style, name: str) -> str:
    includes = "".join(f"#include <{header}>\n" for header in style.headers)
    heading = f"// Program 2: Great 13\n// Generated sample {name}\n{includes}using namespace std;\n"
    return "\n".join([heading, write_board(style), write_moves(style), write_main(style, name)])


def write_solution(name: str, mistakes: list[Mistake], chance: random.Random) -> str:
    source = write_source(Style(chance), name)
    for right, mistaken in mistakes:
        assert source.count(right) == 1, right
        source = source.replace(right, mistaken)
    return source


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes a class of Great 13 solutions.")
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("count", metavar="COUNT", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    options.folder.mkdir(parents=True, exist_ok=True)
    for number in range(1, options.count + 1):
        name = f"student-{number:04}"
        chance = random.Random(f"{options.seed} {name}")
        source = write_solution(name, EVERY_NINE[number % len(EVERY_NINE)], chance)
        (options.folder / f"{name}.cpp").write_text(source)


if __name__ == "__main__":
    main()
