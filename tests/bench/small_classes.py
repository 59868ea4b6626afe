"""A class of small programs in Java, and one in C++ that is graded by unit tests.

Every second program fails some cases: in its wording, or in its sums. Each has a global variable
with a name of its own, since programs that compile to the same bytes would be run only once.
"""

import json
import random
from pathlib import Path

JAVA = """import java.util.Scanner;
public class Main {
    static int NAME;
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int best = 0;
        System.out.print("How many? ");
        for (int i = in.nextInt(); i > 0; i--) {
            System.out.print("Score: ");
            int score = in.nextInt();
            NAME += score;
            if (score > best)
                best = score;
        }
        System.out.println("Total " + NAME);
        System.out.println((best > 89 ? "Excellent, best" : "Best") + " " + best);
    }
}
"""
MISTAKES = [("Excellent, best", "Excellent best"), ("score > best", "score > best + 20")]
SCORES = ["5", "95", "30 40", "70 10 20", "91 99", "0", "25 60 85", "88 89 90", "50 50 50 50"]

HEADER = """#pragma once
#include <vector>
int total(const std::vector<int> &scores);
int best(const std::vector<int> &scores);
"""
FUNCTIONS = """#include "scores.h"
int NAME;
int total(const std::vector<int> &scores)
{
    NAME = 0;
    for (int score : scores)
        NAME += score;
    return NAME;
}
int best(const std::vector<int> &scores)
{
    int best = 0;
    for (int score : scores)
        if (score > best)
            best = score;
    return best;
}
"""


def write_students(folder: Path, name: str, source: str, count: int) -> list[Path]:
    paths = []
    for number in range(1, count + 1):
        text = source.replace("NAME", f"total{number}")
        if number % 2 == 0:
            mistakes = [pair for pair in MISTAKES if pair[0] in text]
            text = text.replace(*random.Random(number).choice(mistakes))
        paths.append(folder / "class" / f"sample-{number:04}" / name)
        paths[-1].parent.mkdir(parents=True)
        paths[-1].write_text(text)
    return paths


def write_java(folder: Path, count: int) -> list[Path]:
    """Writes class/, cases.yaml and, for the script, plain/. Returns the sources."""
    (folder / "plain").mkdir(parents=True)
    cases = []
    for number, words in enumerate(SCORES):
        scores = [int(word) for word in words.split()]
        typed = "".join(f"{value}\n" for value in [len(scores), *scores])
        praise = "Excellent, best" if max(scores) > 89 else "Best"
        answer = f"How many? {'Score: ' * len(scores)}Total {sum(scores)}\n{praise} {max(scores)}\n"
        (folder / f"plain/{number}.in").write_text(typed)
        (folder / f"plain/{number}.ans").write_text(answer)
        cases.append({"name": f"case-{number}", "input": typed, "expect": answer})
    (folder / "cases.yaml").write_text(json.dumps({"cases": cases}))
    return write_students(folder, "Main.java", JAVA, count)


def write_unit_tests(folder: Path, count: int) -> list[Path]:
    """The same, for functions that GoogleTest tests."""
    (folder / "plain").mkdir(parents=True)
    tests = ['#include <gtest/gtest.h>\n#include "scores.h"']
    for number, words in enumerate(SCORES):
        scores = [int(word) for word in words.split()]
        given = "{" + ", ".join(words.split()) + "}"
        tests.append(
            f"TEST(Scores, Case{number}) {{ EXPECT_EQ(total({given}), {sum(scores)}); "
            f"EXPECT_EQ(best({given}), {max(scores)}); }}"
        )
    (folder / "plain/scores.h").write_text(HEADER)
    (folder / "plain/tests.cpp").write_text("\n".join(tests) + "\n")
    cases = [{"name": f"case-{n}", "test": f"Scores.Case{n}"} for n in range(len(SCORES))]
    build = {"files": ["plain/scores.h", "plain/tests.cpp"]}
    (folder / "cases.yaml").write_text(json.dumps({"build": build, "cases": cases}))
    return write_students(folder, "scores.cpp", FUNCTIONS, count)
