"""Measures pegmark on a course whose own judge has labelled the submissions.

    DIR/ASSIGNMENT/cases.yaml   the course's tests, in their order, with a reference
    DIR/ASSIGNMENT/right/       submissions that the course accepted
    DIR/ASSIGNMENT/wrong/       submissions that it refused
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import yaml
from measure import measure

BENCH = Path(__file__).resolve().parent
PEGMARK = os.environ.get("PEGMARK", BENCH.parent.parent / "build/pegmark")
LABELS = ("right", "wrong")
PARTS = ("agreement", "hunt", "speed")
CASES_SHOWN_TO_HUNT = 2
TIMED_BUILDS = 5

# For each submission, as "right-NAME" or "wrong-NAME", its entry in results.json.
Results = dict[str, dict[str, Any]]


def verdicts(student: dict[str, Any]) -> list[str]:
    return [case["verdict"] for case in student["cases"]]


def is_right(name: str) -> bool:
    return name.startswith("right-")


class Assignment:
    """A copy of one assignment in `work`, with both kinds of submission in one class."""

    def __init__(self, source: Path, work: Path) -> None:
        self.work = work
        self.suite = work / "suite/cases.yaml"
        self.students = work / "class"
        shutil.copytree(source, self.suite.parent)
        self.students.mkdir()
        for label in LABELS:
            for path in list((self.suite.parent / label).glob("*")):
                path.rename(self.students / f"{label}-{path.name}")
        # Every value stays text, as it does for pegmark.
        self.keys: dict[str, Any] = yaml.load(self.suite.read_text(), yaml.BaseLoader)

    def grade(self, suite: Path) -> tuple[Results, float]:
        out = self.work / "results"
        command = (PEGMARK, "grade", self.students, "--suite", suite, "--out", out, "--replace")
        cost = measure(*command, XDG_CACHE_HOME=self.work / "cache")
        students = json.loads((out / "results.json").read_text())["students"]
        return {student["student"]: student for student in students}, cost.wall_s

    def write_plain_cases(self) -> bool:
        """The cases as baseline.sh reads them, unless the suite asks for more than it can do."""
        plain = self.work / "plain"
        plain.mkdir()
        known = {"name", "description", "hint", "points", "hidden"}
        for number, case in enumerate(self.keys["cases"]):
            if set(case) - known == {"call", "returns"} and self.keys["reference"].endswith(".py"):
                (plain / "calls").touch()
                code = f"\n{self.keys.get('setup', '')}\nprint(repr({case['call']}))\n"
                case = {"input": code, "expect": case["returns"]}
            if set(case) - known - {"input", "input_file", "expect", "expect_file"}:
                return False
            for key, ending in (("input", "in"), ("expect", "ans")):
                if f"{key}_file" in case:
                    shutil.copy(self.suite.parent / case[f"{key}_file"], plain / f"{number}.{ending}")
                else:
                    (plain / f"{number}.{ending}").write_text(case.get(key, ""))
        return True

    def script_s(self, mode: str) -> float:
        """What baseline.sh takes for the class."""
        # These are strangers' programs, so the script as a whole runs as one case in the sandbox.
        cores = len(os.sched_getaffinity(0))
        script = self.work / "script"
        script.write_text(
            "#!/bin/sh\nexec 2>/dev/null\nulimit -d 1000000\n"
            f"find class -type f | TMPDIR=. xargs -n1 -P{cores} bash baseline.sh {mode} plain >passed\n"
            f"grep -q '{'[1-9]' if mode == 'grade' else '0'}' passed\n"
        )
        limits = {"time": "60min", "memory": "8GB", "output": "256MB", "processes": 512}
        files = [str(path) for path in (self.students, self.work / "plain", BENCH / "baseline.sh")]
        case = {"name": "script", "files": files, "exit_code": 0, "limits": limits}
        suite = self.work / "script.yaml"
        suite.write_text(json.dumps({"cases": [case]}))
        return measure(PEGMARK, "check", script, "--suite", suite).wall_s

    def run_hunt(self, suite: Path, *more: str | Path) -> tuple[dict[str, Any], float]:
        """Its report, and its time."""
        command = [PEGMARK, "hunt", "--suite", suite, "--format", "json", *more]
        start_s = time.monotonic()
        hunt = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        return json.loads(hunt.stdout) if hunt.returncode <= 1 else {}, time.monotonic() - start_s

    def builds_s(self) -> list[float]:
        """What gcc takes for the reference a few times, if that is one C file."""
        reference = self.suite.parent / self.keys["reference"]
        command = ("gcc", "-w", reference, "-lm", "-o", self.work / "reference")
        count = TIMED_BUILDS if reference.suffix == ".c" else 0
        return [measure(*command).wall_s for _ in range(count)]

    def add_questions(self, suite: Path, questions: list[dict[str, Any]]) -> set[str]:
        """Adds the example of each question as a case, as an author does who answers yes."""
        names = set()
        for number, question in enumerate(questions):
            typed = self.work / "typed"
            typed.write_text(question["input"])
            words = [f"--{key}={question[key]}" for key in ("call", "program") if key in question]
            words += [f"--arg={word}" for word in question.get("args", [])]
            name = f"question-{number}"
            measure(PEGMARK, "add", name, "--input-file", typed, *words, "--suite", suite)
            names.add(name)
        return names

    def hunt(self, results: Results) -> Counter[str]:
        """What `hunt CLASS` and `hunt --add` make of the reference and the first cases."""
        shown = self.keys["cases"][:CASES_SHOWN_TO_HUNT]
        short = self.suite.with_name("short.yaml")
        short.write_text(yaml.safe_dump(self.keys | {"cases": shown}, sort_keys=False))
        report, _ = self.run_hunt(short, self.students)
        findings = [finding for finding in report.get("findings", []) if not finding["disputed"]]
        named = {student for finding in findings for student in finding["students"]}
        builds_s = self.builds_s()
        report, hunt_s = self.run_hunt(short, "--add")
        builds_s += self.builds_s()
        asked = self.add_questions(short, report.get("questions", []))
        after, _ = self.grade(short)

        def fails(name: str, case: str) -> bool:
            return any(c["name"] == case and c["verdict"] != "pass" for c in after[name]["cases"])

        names = {case["name"] for student in after.values() for case in student["cases"]}
        new = names - {case["name"] for case in shown}
        added = new - asked
        right = [name for name in results if is_right(name)]
        fair = {case for case in new if 2 * sum(fails(name, case) for name in right) <= len(right)}
        slipping = [
            name
            for name, student in results.items()
            if not is_right(name)
            and set(verdicts(student)[:CASES_SHOWN_TO_HUNT]) == {"pass"}
            and set(verdicts(student)) != {"pass"}
        ]
        return Counter(
            slipping=len(slipping),
            caught=sum(any(fails(name, case) for case in fair - asked) for name in slipping),
            answered=sum(any(fails(name, case) for case in fair) for name in slipping),
            named=len(named.intersection(slipping)),
            added=len(added),
            unfair=len(added - fair),
            builds=round(hunt_s / statistics.median(builds_s)) if builds_s else 0,
        )


def describe(title: str, counts: Counter[str]) -> str:
    line = f"{title:<16} agree {counts['agreed']}/{counts['submissions']}"
    if "added" in counts:
        line += f"  caught {counts['caught']}/{counts['slipping']}"
        line += f" ({counts['answered']} with the questions)"
        line += f"  unfair {counts['unfair']}/{counts['added']}"
        line += f"  named {counts['named']}/{counts['slipping']}"
    if counts["builds"]:
        line += f"  hunt in {'at most ' * (title == 'all')}{counts['builds']} builds"
    if "script_ms" in counts:
        line += f"  {counts['script_ms'] / counts['pegmark_ms']:.2f}× the script's speed"
        line += f" ({counts['script_ms'] / 1000:.1f} s / {counts['pegmark_ms'] / 1000:.1f} s)"
        line += f", the floor {counts['script_ms'] / counts['floor_ms']:.2f}×"
    return line


def compare_with_record(record: Path, found: dict[str, list[str]]) -> int:
    """Writes the verdicts down the first time. Later, names those that moved, and counts them."""
    if not record.exists():
        record.write_text(json.dumps(found, indent=0))
        return 0
    before = json.loads(record.read_text())
    moved = [name for name in found if before.get(name) != found[name]]
    for name in moved:
        print(f"moved: {name}: {before.get(name)} -> {found[name]}")
    print(f"{len(moved)} of {len(found)} submissions have other verdicts than in {record}")
    return len(moved)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("course", type=Path)
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--verdicts", type=Path, help="a file that keeps them from run to run")
    parser.add_argument("--keep", type=Path, help="a folder for each assignment's results")
    options = parser.parse_args()
    parts = options.only or PARTS
    suites = sorted(options.course.glob("*/cases.yaml"))
    if not suites:
        parser.error(f"{options.course} holds no ASSIGNMENT/cases.yaml")

    total: Counter[str] = Counter()
    found: dict[str, list[str]] = {}
    for source in (suite.parent for suite in suites):
        with tempfile.TemporaryDirectory() as work:
            assignment = Assignment(source, Path(work))
            results, pegmark_s = assignment.grade(assignment.suite)
            if options.keep:
                shutil.copytree(Path(work, "results"), options.keep / source.name)
            differing = [
                name
                for name, student in results.items()
                if (student["score"] == student["max_score"]) != is_right(name)
            ]
            counts = Counter(submissions=len(results), agreed=len(results) - len(differing))
            if "speed" in parts and assignment.write_plain_cases():
                counts["pegmark_ms"] = round(pegmark_s * 1000)
                counts["script_ms"] = round(assignment.script_s("grade") * 1000)
                counts["floor_ms"] = round(assignment.script_s("floor") * 1000)
            if "hunt" in parts:
                counts.update(assignment.hunt(results))
        print(describe(source.name, counts), flush=True)
        for name in differing:
            print(f"    differs from its label: {name}")
        slowest = max(total["builds"], counts["builds"])
        total.update(counts)
        total["builds"] = slowest
        found |= {f"{source.name}/{name}": verdicts(student) for name, student in results.items()}
    print(describe("all", total))
    return int(bool(options.verdicts and compare_with_record(options.verdicts, found)))


if __name__ == "__main__":
    sys.exit(main())
