"""A pytest plugin: a name that a test file imports, but that the submission never defines, fails
only the tests that call it."""

import builtins
import os
import sys
from types import ModuleType
from typing import Any, Callable, Mapping, NoReturn, Optional, Sequence

PROGRAM = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
real_import = builtins.__import__


def stand_in(name: str) -> Callable[..., NoReturn]:
    def undefined(*_arguments: Any, **_keywords: Any) -> NoReturn:
        __tracebackhide__ = True
        sys.exit(f"pegmark: never defined: {name}")

    return undefined


def forgiving_import(
    name: str,
    globals: Optional[Mapping[str, object]] = None,
    locals: Optional[Mapping[str, object]] = None,
    fromlist: Optional[Sequence[str]] = (),
    level: int = 0,
) -> ModuleType:
    __tracebackhide__ = True
    module = real_import(name, globals, locals, fromlist or (), level)
    # pytest leaves this name in the files whose assertions it has rewritten: the tests.
    if fromlist and globals and "@py_builtins" in globals:
        if os.path.abspath(getattr(module, "__file__", None) or "/").startswith(PROGRAM):
            for wanted in fromlist:
                if wanted != "*" and not hasattr(module, wanted):
                    setattr(module, wanted, stand_in(wanted))
    return module


builtins.__import__ = forgiving_import
