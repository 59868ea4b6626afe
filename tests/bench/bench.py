"""Measures pegmark beside a grading script. The two take turns, so both meet the same machine."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import calls
import small_classes
from measure import Cost, Target, measure

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent.parent
PEGMARK = ROOT / "build/pegmark"
HEADER = "     Board    Position"
CLASS_SIZE = int(os.environ.get("BENCH_CLASS_SIZE", 200))
QUICK_ROUNDS = 9


def reference_output(typed: str) -> str:
    output = subprocess.check_output(ROOT / "build/great13", input=typed, text=True)
    return output[output.index(HEADER) :]


def make_class(folder: Path, size: int) -> list[Path]:
    subprocess.run([sys.executable, BENCH / "make_class.py", folder, str(size)], check=True)
    return sorted(folder.iterdir())


def copy_suite(folder: Path) -> Path:
    for part in ("cases/great13", "reference/great13"):
        shutil.copytree(ROOT / part, folder / part)
    return Path(shutil.copy(ROOT / "cases.yaml", folder))


def write_plain_cases(folder: Path) -> None:
    """The suite's cases as NAME.in and NAME.ans, for the script."""
    folder.mkdir()
    command = (PEGMARK, "check", "/bin/true", "--suite", ROOT / "cases.yaml", "--reveal")
    for case in json.loads(measure(*command, "--format", "json", status=1).output)["cases"]:
        (folder / f"{case['name']}.in").write_text(case["input"])
        (folder / f"{case['name']}.ans").write_text(reference_output(case["input"]))


def grade(folder: Path, students: Path, memory: bool = False) -> Cost:
    suite = folder / "cases.yaml"
    command = (PEGMARK, "grade", students, "--suite", suite, "--out", folder / "results")
    return measure(*command, memory=memory, XDG_CACHE_HOME=folder / "cache")


def replace_in(path: Path, old: str, new: str) -> None:
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


class Race:
    """pegmark beside the script, and beside the floor: compiling and running alone."""

    def __init__(self, title: str, bound: float | None) -> None:
        self.speed = Target(f"{CLASS_SIZE} submissions, {title}: faster by", bound, at_least=True)
        self.floor = Target("    the floor is faster than the script by", None)

    def run(self, plain: Path, sources: list[Path], folder: Path, students: Path) -> Cost:
        """One after another, each on all cores. Returns what the script cost."""
        (folder / "list").write_text("".join(f"{path}\n" for path in sources))
        xargs = ("xargs", "-a", folder / "list", "-n1", f"-P{len(os.sched_getaffinity(0))}")
        script = measure(*xargs, BENCH / "baseline.sh", "grade", plain)
        self.speed.add(script.wall_s, grade(folder, students).wall_s)
        graded = json.loads((folder / "results/results.json").read_text())["students"]
        passes = sum(case["verdict"] == "pass" for one in graded for case in one["cases"])
        assert passes == sum(map(int, script.output.split())), "the two graders disagree"
        if not self.floor.samples:
            (plain / "tests.o").unlink(missing_ok=True)
            self.floor.add(script.wall_s, measure(*xargs, BENCH / "baseline.sh", "floor", plain).wall_s)
        return script


def small_class(
    title: str, bound: float | None, write: Callable[[Path], list[Path]]
) -> Callable[[Path, int], list[Target]]:
    def bench(work: Path, rounds: int) -> list[Target]:
        race = Race(title, bound)
        for number in range(rounds):
            folder = work / f"round-{number}"
            race.run(folder / "plain", write(folder), folder, folder / "class")
        return [race.speed, race.floor]

    return bench


def bench_class(work: Path, rounds: int) -> list[Target]:
    race = Race("C++", 2.5)
    added = Target("regrade after adding a case: faster by", 50, at_least=True)
    same = Target("regrade with nothing changed: faster by", 100, at_least=True)
    points = Target("regrade with new points: faster by", 100, at_least=True)
    rules = Target("regrade with new compare rules: faster by", 100, at_least=True)
    students = work / "class"
    sources = make_class(students, CLASS_SIZE)
    write_plain_cases(work / "plain")

    for number in range(rounds):
        folder = work / f"round-{number}"
        suite = copy_suite(folder)
        script = race.run(work / "plain", sources, folder, students)
        same.add(script.wall_s, grade(folder, students).wall_s)
        replace_in(suite, "points: 3", "points: 4")
        points.add(script.wall_s, grade(folder, students).wall_s)
        replace_in(suite, "whitespace: trailing", "whitespace: collapse")
        rules.add(script.wall_s, grade(folder, students).wall_s)
        measure(PEGMARK, "add", "more", "--input", "ida r efg efg x", "--suite", suite)
        added.add(script.wall_s, grade(folder, students).wall_s)
    return [race.speed, race.floor, added, same, points, rules]


def bench_student(work: Path, _rounds: int) -> list[Target]:
    first = Target("first check, over the script", 1.15)
    later = Target("third and later check, over the script", 0.6)
    write_plain_cases(work / "plain")
    source = next(
        path
        for path in make_class(work / "class", 9)
        if measure(BENCH / "baseline.sh", "grade", work / "plain", path).output == "9\n"
    )
    for number in range(QUICK_ROUNDS):
        for target in (first, None, later, later):
            source.write_text(source.read_text() + "// an edit\n")
            command = (PEGMARK, "check", source, "--suite", ROOT / "cases.yaml")
            check = measure(*command, XDG_CACHE_HOME=work / f"cache-{number}")
            if target:
                script = measure(BENCH / "baseline.sh", "grade", work / "plain", source)
                target.add(check.wall_s, script.wall_s)
    return [first, later]


def bench_cases(work: Path, rounds: int) -> list[Target]:
    overhead = Target("1,000 cases, CPU time over bare posix_spawn", 1.5)
    growth = Target("10× the cases, time", 11)
    program = work / "program"
    measure("g++", "-o", program, ROOT / "cases/great13/samples/correct.cpp")
    typed = "acg ida r acg x\n"
    case = {"input": typed, "expect": reference_output(typed)}
    for count in (1000, 10000):
        cases = [{"name": f"case-{number}", **case} for number in range(count)]
        suite = {"compare": {"skip_until": "Board +Position"}, "cases": cases}
        (work / f"{count}.yaml").write_text(json.dumps(suite, indent=1))

    for number in range(QUICK_ROUNDS):
        thousand = measure(PEGMARK, "check", program, "--suite", work / "1000.yaml")
        overhead.add(thousand.cpu_s, measure(ROOT / "build/bench/spawn", 1000, program, typed).cpu_s)
        if number < rounds:
            more = measure(PEGMARK, "check", program, "--suite", work / "10000.yaml")
            growth.add(more.wall_s, thousand.wall_s)
    return [overhead, growth]


def bench_output(work: Path, _rounds: int) -> list[Target]:
    """The time is that of a whole check, with its runs and its report."""
    different = Target("two wholly different 1 MB outputs", 0.2, unit=" s")
    growth = Target("10× the output, time", 11)
    line_bytes = 10
    program = work / "program"
    program.write_text('#!/bin/sh\nexec cat\n')

    def check(megabytes: int) -> float:
        suite = work / f"{megabytes}.yaml"
        if not suite.exists():
            for name in ("in", "ex"):
                lines = range(megabytes * 2**20 // line_bytes)
                (work / f"{megabytes}.{name}").write_text("".join(f"{name}{n:07}\n" for n in lines))
            case = {"name": "big", "input_file": f"{megabytes}.in", "expect_file": f"{megabytes}.ex"}
            suite.write_text(json.dumps({"limits": {"output": "16MB"}, "cases": [case]}))
        return measure(PEGMARK, "check", program, "--suite", suite, status=1).wall_s

    for _ in range(QUICK_ROUNDS):
        small = check(1)
        different.add(small)
        growth.add(check(10), small)
    return [different, growth]


def bench_export(work: Path, _rounds: int) -> list[Target]:
    growth = Target("export student, 10× the cases, time", 11)
    for count in (1000, 10000):
        cases = [
            {"name": f"case-{n}", "input": f"{n:020}", "expect": f"{-n:020}", "hidden": n % 2 == 1}
            for n in range(count)
        ]
        (work / f"{count}.yaml").write_text(json.dumps({"cases": cases}, indent=1))
    for number in range(3):
        small, large = (
            measure(PEGMARK, "export", "student", "--suite", work / f"{count}.yaml",
                    "--out", work / f"kit-{count}-{number}").wall_s
            for count in (1000, 10000)
        )
        growth.add(large, small)
    return [growth]


def bench_large_class(work: Path, _rounds: int) -> list[Target]:
    growth = Target("10× the submissions, time", 11)
    memory = Target(f"{10 * CLASS_SIZE:,} submissions, memory of the harness", 200, unit=" MB")
    costs = []
    for size in (CLASS_SIZE, 10 * CLASS_SIZE):
        make_class(work / f"class-{size}", size)
        copy_suite(work / str(size))
        costs.append(grade(work / str(size), work / f"class-{size}", memory=True))
    growth.add(costs[1].wall_s, costs[0].wall_s)
    memory.add(costs[1].harness_mb)
    return [growth, memory]


PARTS: dict[str, Callable[[Path, int], list[Target]]] = {
    "class": bench_class,
    "java": small_class("Java", 2, lambda folder: small_classes.write_java(folder, CLASS_SIZE)),
    "unit-tests": small_class(
        "unit tests", None, lambda folder: small_classes.write_unit_tests(folder, CLASS_SIZE)
    ),
    "calls": calls.bench_calls,
    "export": bench_export,
    "student": bench_student,
    "cases": bench_cases,
    "output": bench_output,
    "large-class": bench_large_class,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--rounds", type=int, default=3, help="of the slow measurements")
    options = parser.parse_args()
    for part in options.only or PARTS:
        with tempfile.TemporaryDirectory() as work:
            for target in PARTS[part](Path(work), options.rounds):
                target.report()


if __name__ == "__main__":
    main()
