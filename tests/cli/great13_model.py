"""Great 13 from its written rules, sharing nothing with the reference.

Usage: great13_model.py hidden SUITE | reference PROGRAM
"""

import random
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import yaml

LINES = "ABE ACG ADI BCD BFJ BGL CGK DGJ DHL EFG EJM FGH GHI GKM ILM JKL".split()
MOVES = LINES + [line[::-1] for line in LINES]
POSITIONS = "ABCDEFGHIJKLM"
START = frozenset(POSITIONS) - {"G"}
BOARD = """
     Board    Position 
       {A}          A    
     {B} {C} {D}      B C D  
   {E} {F} {G} {H} {I}  E F G H I
     {J} {K} {L}      J K L  
       {M}          M    

"""
RULES = {
    "Pieces must be adjacent. Please retry": lambda pegs, move: move in MOVES,
    "Source must have a piece. Please retry": lambda pegs, move: move[0] in pegs,
    "Must jump a piece. Please retry": lambda pegs, move: move[1] in pegs,
    "Destination must be blank. Retry": lambda pegs, move: move[2] not in pegs,
}
PLACES = {
    position: (down, right - len(row) // 2)
    for down, row in enumerate("A BCD EFGHI JKL M".split())
    for right, position in enumerate(row)
}


def touch(one, other):
    return max(abs(a - b) for a, b in zip(PLACES[one], PLACES[other])) == 1


BENT = [
    a + b + c
    for a, b, c in product(POSITIONS, repeat=3)
    if a != c and touch(a, b) and touch(b, c) and a + b + c not in MOVES
]


def broken(pegs, move):
    return [message for message, holds in RULES.items() if not holds(pegs, move)]


def draw(pegs):
    return BOARD.format(**{position: "#" if position in pegs else "." for position in POSITIONS})


def play(steps):
    """The output, and for each step: the step, the rules that it broke, the pegs after it."""
    pegs, text, history = START, [draw(START)], []
    for step in [*steps, None]:
        if len(pegs) == 1:
            return "".join(text) + "\nCongratulations, you did it!\nDone.\n", history
        text.append(f"{13 - len(pegs)}. Enter positions from, jump, and to (e.g. EFG): ")
        if step in ("X", None):
            text.append("Exiting\n" if step else "")
            return "".join(text) + "\nBetter luck next time.\nDone.\n", history
        mistakes = [] if step == "R" else broken(pegs, step)
        if step == "R":
            pegs = START
            text.append("\n   *** Restarting\n" + draw(pegs))
        elif mistakes:
            text.append(f"\n   *** {mistakes[0]}\n\n")
        else:
            pegs = pegs ^ set(step)
            text.append(draw(pegs))
        history.append((step, mistakes, pegs))


def check_hidden(suite):
    typed, steps, played = {}, {}, {}
    for path in (suite, suite.parent / yaml.safe_load(suite.read_text())["hidden_file"]):
        for case in yaml.safe_load(path.read_text())["cases"]:
            name = case["name"]
            typed[name] = case["input"].upper()
            steps[name] = re.findall("[RX]|...", "".join(typed[name].split()))
            text, played[name] = play(steps[name])
            assert (path.parent / case["expect_file"]).read_text() == text[1:], name

            # Nothing that the assignment leaves open.
            assert all(step in ("R", "X") or set(step) <= set(POSITIONS) for step in steps[name])
            assert steps[name][-1] == "X" or len(played[name][-1][2]) == 1
            for _, _, pegs in played[name]:
                assert len(pegs) == 1 or any(not broken(pegs, move) for move in MOVES), name

    moves = played["hidden-moves"]
    assert {step for step, mistakes, _ in moves if not mistakes} == {*MOVES, "R"}
    assert {step for step, mistakes, _ in moves if mistakes} >= set(BENT)
    assert all(mistakes in ([], list(RULES)[:1]) for _, mistakes, _ in moves)
    assert re.search(r"\b[A-M] [A-M] [A-M]\b", typed["hidden-moves"])

    game, reset = played["hidden-game"], steps["hidden-game"].index("R")
    assert len({tuple(mistakes) for _, mistakes, _ in game}) == 2 ** len(RULES)
    assert game[reset - 1][2] != START
    assert any(mistakes for _, mistakes, _ in game[reset:])
    assert len(game[-1][2]) == 1 and game[-1][2] != played["win"][-1][2]


def check_reference(program):
    chance = random.Random(13)
    every_triple = ["".join(triple) for triple in product(POSITIONS + "@N", repeat=3)]
    scripts = [[], every_triple] + [chance.choices(MOVES, k=400) for _ in range(60)]
    scripts.append(chance.choices([*MOVES, "R"], k=2000) + ["X"])
    wins = 0
    for steps in scripts:
        typed = "".join(
            chance.choice([letter, letter.lower()]) + chance.choice(["", "", " ", "\r\n", "\t"])
            for letter in "".join(steps)
        )
        output = subprocess.run([program], input=typed.encode(), capture_output=True, check=True)
        assert output.stdout.decode().endswith(play(steps)[0]), steps
        wins += b"Congratulations" in output.stdout
    assert wins > 0


{"hidden": check_hidden, "reference": check_reference}[sys.argv[1]](Path(sys.argv[2]))
