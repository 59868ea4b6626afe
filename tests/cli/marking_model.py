"""TAs mark a class at random, and a model of what each has seen says what must count.

Usage: marking_model.py PEGMARK SEED...
"""

import csv
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

STEPS = 70
STUDENTS = ["101", "102", "103"]
ITEMS = ["style", "design"]
KEPT = Path("results/marks.csv")
SUITE = """name: Lab
manual: [{name: style, points: 1000}, {name: design, points: 1000}]
cases: [{name: one, expect: ok}]
"""

Row = dict[str, str]
Key = tuple[str, str]


@dataclass
class Mark:
    """Every value is given only once, and so stands for its decision."""

    value: str = ""
    rivals: tuple[str, ...] = ()


@dataclass
class Sheet:
    """Without `seen`, it was typed by hand."""

    path: Path
    seen: dict[Key, Mark] | None
    edits: dict[Key, str] = field(default_factory=dict)


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(path: Path, rows: list[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


class Course:
    def __init__(self, pegmark: str, seed: int) -> None:
        self.pegmark = pegmark
        self.random = random.Random(seed)
        self.marks = {(student, item): Mark() for student in STUDENTS for item in ITEMS}
        self.sheets: list[Sheet] = []
        self.merged: set[str] = set()
        self.given = 0
        Path("cases.yaml").write_text(SUITE)
        Path("class").mkdir()
        for student in STUDENTS:
            Path("class", student).write_text(f"#!/bin/sh\n# {student}\necho ok\n")
        self.grade([])

    def grade(self, options: list[str]) -> None:
        command = [self.pegmark, "grade", "class", *options]
        if self.random.random() < 0.3:
            kill = f"inject=/^rename:signal=KILL:when={self.random.randint(1, 8)}"
            subprocess.run(["strace", "-e", "trace=/^rename", "-e", kill, *command], capture_output=True)
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def new_value(self) -> str:
        self.given += 1
        return str(self.given)

    def take_copy(self) -> None:
        sheet = Sheet(Path(f"{len(self.sheets)}.csv"), dict(self.marks))
        shutil.copy(KEPT, sheet.path)
        self.sheets.append(sheet)
        self.edit(sheet)

    def type_sheet(self) -> None:
        sheet = Sheet(Path(f"{len(self.sheets)}.csv"), None)
        self.sheets.append(sheet)
        self.edit(sheet)

    def edit(self, sheet: Sheet | None = None) -> None:
        sheet = sheet or self.random.choice(self.sheets)
        key = self.random.choice(list(self.marks))
        sheet.edits[key] = self.new_value()
        if sheet.seen is None:
            rows = [{"student": s, "item": i, "value": v} for (s, i), v in sheet.edits.items()]
        else:
            rows = read(sheet.path)
            own = [row for row in rows if (row["student"], row["item"]) == key]
            max(own, key=lambda row: row["seen"].count("again"))["value"] = sheet.edits[key]
        self.random.shuffle(rows)
        write(sheet.path, rows)

    def foresee(self, sheet: Sheet) -> None:
        for key, value in sheet.edits.items():
            now = self.marks[key]
            if value in self.merged:
                continue
            self.merged.add(value)
            if sheet.seen is None or sheet.seen[key] == now:
                self.marks[key] = Mark(value)
            elif sheet.seen[key].value == now.value:
                self.marks[key] = Mark(value, now.rivals)
            else:
                self.marks[key] = Mark(now.value, (*now.rivals, value))

    def merge(self) -> None:
        options = []
        if self.random.random() < 0.3:
            options += ["--student", self.random.choice(STUDENTS)]
        copies = [sheet for sheet in self.sheets if sheet.seen is not None]
        if self.random.random() < 0.3:
            saved = self.random.choice(copies)
            shutil.copy(saved.path, KEPT)
            self.foresee(saved)
        for sheet in self.random.choices(self.sheets[-5:] + self.sheets, k=self.random.randint(1, 3)):
            options += ["--marks", str(sheet.path)]
            self.foresee(sheet)
        history = Path("results/history.jsonl").read_bytes()
        self.grade(options)
        assert Path("results/history.jsonl").read_bytes().startswith(history)
        self.check()

    def resubmit(self) -> None:
        with Path("class", self.random.choice(STUDENTS)).open("a") as file:
            file.write("# again\n")
        self.grade([])
        self.check()

    def check(self) -> None:
        results = json.loads(Path("results/results.json").read_text())["students"]
        page = Path("results/report.html").read_text()
        start = page.index("{", page.index('<script id="data"'))
        shown = json.JSONDecoder().raw_decode(page, start)[0]["students"]
        for result, in_page, grade in zip(results, shown, read(Path("results/grades.csv")), strict=True):
            student = result["student"]
            marks = [self.marks[student, item] for item in ITEMS]
            for item, mark in zip(ITEMS, marks):
                rows = [row for row in read(KEPT) if (row["student"], row["item"]) == (student, item)]
                rivals = [str(one["value"]) for one in result.get("conflicts", []) if one["item"] == item]
                assert Mark(grade[item], tuple(rivals)) == mark, (student, item, grade, rivals, mark)
                assert "".join(row["value"] for row in rows) == mark.value
                assert re.findall(r"says (\d+)", " ".join(row.get("conflict", "") for row in rows)) == rivals
            score = 1 + sum(int(mark.value or 0) for mark in marks)
            assert result["score"] == in_page["score"] == int(grade["score"]) == score
            assert f"Score: {score}/" in Path(f"results/feedback/{student}.txt").read_text()
            assert (grade["status"] == "conflict") == any(mark.rivals for mark in marks)


def main() -> None:
    for seed in sys.argv[2:]:
        print("seed", seed, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            course = Course(sys.argv[1], int(seed))
            course.take_copy()
            actions: list[Callable[[], None]] = [course.take_copy, course.type_sheet, course.edit, course.merge, course.resubmit]
            for action in course.random.choices(actions, [6, 1, 4, 8, 1], k=STEPS):
                action()


if __name__ == "__main__":
    main()
