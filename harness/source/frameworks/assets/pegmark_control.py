"""Tests that cannot pass, as long as pytest and unittest work as they should."""

import unittest
from contextlib import suppress

import pytest


def test_control() -> None:
    with suppress(pytest.fail.Exception):
        with pytest.raises(ValueError):
            pass
        return
    assert pytest.approx(1) == 2


class Control(unittest.TestCase):
    def test_control(self) -> None:
        false_claims = {
            "Equal AlmostEqual Is Greater GreaterEqual": (1, 2),
            "NotEqual IsNot Less": (1, 1),
            "LessEqual": (2, 1),
            "True IsNone": (0,),
            "False": (1,),
            "IsNotNone": (None,),
            "In ListEqual CountEqual SequenceEqual": ([1], [2]),
            "NotIn": (1, [1]),
            "IsInstance": (1, str),
            "Raises": (ValueError, int),
        }
        for names, arguments in false_claims.items():
            for name in names.split():
                with suppress(AssertionError):
                    getattr(self, "assert" + name)(*arguments)
                    return
        self.fail()
