"""Function cases: how often they build, and their speed beside the same checks under pytest."""

import json
from pathlib import Path

from measure import Target, measure

PEGMARK = Path(__file__).resolve().parent.parent.parent / "build/pegmark"
CALLS = 20
CLASS_SIZE = 10


def write_calls(path: Path) -> None:
    cases = [
        {"name": f"call-{n}", "call": f"square({n})", "returns": n * n, "hidden": n % 2 == 1}
        for n in range(CALLS)
    ]
    path.write_text(json.dumps({"cases": cases}))


def count_builds(work: Path) -> Target:
    builds = Target(f"{CALLS} calls in C++, half of them hidden", 2, unit=" builds")
    (work / "square.cpp").write_text("int square(int n) { return n * n; }\n")
    trace = ("strace", "--follow-forks", "--quiet=all", "--successful-only", "--trace=execve")
    check = (PEGMARK, "check", work / "square.cpp", "--suite", work / "calls.yaml")
    measure(*trace, f"--output={work}/started", *check, PEGMARK_NO_SHORTCUTS=Path("1"))
    builds.add((work / "started").read_text().count('/cc1plus", ['))
    return builds


def race_pytest(work: Path, rounds: int) -> Target:
    faster = Target("Python calls beside pytest: faster by", 5, at_least=True)
    tests = (f"def test_{n}():\n    assert square({n}) == {n * n}\n" for n in range(CALLS))
    (work / "test_square.py").write_text("from square import square\n" + "".join(tests))
    cases = [{"name": f"test-{n}", "test": f"test_{n}"} for n in range(CALLS)]
    suite = {"build": {"files": ["test_square.py"]}, "cases": cases}
    (work / "tests.yaml").write_text(json.dumps(suite))
    for number in range(CLASS_SIZE):
        source = work / f"class/sample-{number}/square.py"
        source.parent.mkdir(parents=True)
        source.write_text(f"def square(n):\n    return n * {'n' if number % 2 else number}  # {number}\n")
    for number in range(rounds):
        grade = (PEGMARK, "grade", work / "class", "--suite")
        slow, quick = (
            measure(*grade, work / f"{kind}.yaml", "--out", work / f"{kind}-{number}").wall_s
            for kind in ("tests", "calls")
        )
        faster.add(slow, quick)
    return faster


def bench_calls(work: Path, rounds: int) -> list[Target]:
    write_calls(work / "calls.yaml")
    return [count_builds(work), race_pytest(work, rounds)]
