"""Takes the place of gradescope_utils, whose decorators leave notes on a test."""

import functools
import os
import sys
import unittest
from typing import Any, Callable, List, Sequence

Test = Callable[..., Any]
Decorator = Callable[[Test], Test]
PROGRAM = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
scores: List[float] = []  # what the running test has given itself


def noting(**notes: object) -> Decorator:
    def decorate(test: Test) -> Test:
        vars(test).update(notes)
        return test

    return decorate


def passing(**callbacks: object) -> Decorator:
    return lambda test: functools.wraps(test)(
        lambda *arguments, **keywords: test(*arguments, **keywords, **callbacks)
    )


def weight(val: float) -> Decorator:
    return noting(__weight__=val)


def visibility(val: str) -> Decorator:
    return noting(__visibility__=val)


def hide_errors(val: str = "Test failed") -> Decorator:
    return noting(__hide_errors__=val)


def partial_credit(weight: float) -> Decorator:
    return lambda test: passing(set_score=scores.append)(noting(__weight__=weight)(test))


def leaderboard(column_name: str, sort_order: str = "desc") -> Decorator:
    return passing(set_leaderboard_value=lambda value: None)


def tags(*names: object) -> Decorator:
    return noting()


def check_submitted_files(paths: Sequence[str], base: str = PROGRAM) -> List[str]:
    return [path for path in paths if not os.path.isfile(os.path.join(base, path))]


number = tags
JSONTestRunner = unittest.TextTestRunner
SUBMISSION_BASE = PROGRAM
autograder_utils = decorators = files = json_test_runner = sys.modules[__name__]


def install() -> None:
    package = "gradescope_utils.autograder_utils"
    parts = [f"{package}.{part}" for part in ("decorators", "files", "json_test_runner")]
    sys.modules.update(dict.fromkeys(["gradescope_utils", package, *parts], autograder_utils))
