"""Has pytest list the tests of a file, or run one of them and then the control."""

import ast
import builtins
import dis
import glob
import importlib
import inspect
import linecache
import os
import sys
import traceback
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any, Callable, List, NoReturn, Optional, Set, TypeVar

import pegmark_gradescope as gradescope  # type: ignore
import pytest

PROGRAM = gradescope.PROGRAM
TESTS = os.path.join(PROGRAM, os.environ.pop("PEGMARK_TESTS"))
WANTED = os.environ.pop("PEGMARK_TEST")
CONTROL = os.path.join(PROGRAM, ".pegmark", "pegmark_control.py")
report = open("pegmark-report", "ab", buffering=0)
real_import = builtins.__import__
undefined: Set[str] = set()
Method = TypeVar("Method")


def tell(key: str, value: object = "") -> None:
    text = str(value).replace("\0", "\\0")[:10000]
    report.write(f"{key}\0{text}\0".encode(errors="backslashreplace"))


def is_in_tests(frame: FrameType) -> bool:
    """pytest leaves this name in the files whose assertions it has rewritten."""
    return "@py_builtins" in frame.f_globals


def is_in_program(path: Optional[str]) -> bool:
    return os.path.abspath(path or "/").startswith(PROGRAM + "/") and "/.pegmark/" not in str(path)


def stand_in(name: str) -> Callable[..., NoReturn]:
    def call(*_arguments: Any, **_keywords: Any) -> NoReturn:
        tell("undefined", name)
        raise NameError(name)

    undefined.add(name)
    return call


def names_used_by(test: Any) -> Set[str]:
    """Not those of attributes, as in `items.sort()`."""
    code = getattr(inspect.unwrap(test), "__code__", None)
    steps = dis.get_instructions(code) if code and undefined else ()
    named = (step for step in steps if step.opcode in dis.hasname)
    return {step.argval for step in named if not step.opname.endswith(("_ATTR", "_METHOD"))}


def has_fallback(frame: FrameType, names: List[str]) -> bool:
    """Whether its line is in a `try` whose handler imports one of the names in another way."""
    tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    return any(
        isinstance(part, ast.alias) and (part.asname or part.name) in names
        for node in ast.walk(tree)
        if isinstance(node, ast.Try)
        for handler in node.handlers
        if node.lineno <= frame.f_lineno < node.handlers[0].lineno
        for part in ast.walk(handler)
    )


def has_foreign_setup() -> bool:
    """pytest 7 calls any function named `setup` that the tests import, even the student's."""
    paths = glob.glob(f"{glob.escape(PROGRAM)}/**/*.py", recursive=True)
    lines = (line for path in paths if path != TESTS for line in linecache.getlines(path))
    return any(line.startswith(("def setup(", "def teardown(")) for line in lines)


def missing_attribute(name: str) -> NoReturn:
    """A test may ask hasattr(). One that uses the name fails, whatever exception it expects."""
    frame = sys._getframe(1)
    step = dis.opname[frame.f_code.co_code[frame.f_lasti]]
    if is_in_tests(frame) and step in ("LOAD_ATTR", "LOAD_METHOD"):
        tell("undefined", name)
    raise AttributeError(name)


def forgiving_import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    """A name that the tests import, but that is never defined, costs only the tests that use it."""
    __tracebackhide__ = True
    module = real_import(name, globals, locals, fromlist, level)
    if not is_in_tests(sys._getframe(1)) or not is_in_program(getattr(module, "__file__", None)):
        return module
    vars(module).setdefault("__getattr__", missing_attribute)
    if not fromlist or "*" in fromlist:
        return module
    missing = [n for n in fromlist if not hasattr(module, n)]
    if not missing or has_fallback(sys._getframe(1), missing):
        return module
    found = {n: stand_in(n) if n in missing else getattr(module, n) for n in fromlist}
    return SimpleNamespace(**found)


def prefer_program() -> None:
    """A submitted calendar.py comes before Python's own, which pytest has imported."""
    folders = [os.path.dirname(TESTS), PROGRAM]
    names = {os.path.splitext(name)[0] for folder in folders for name in os.listdir(folder)}
    for needed_later in ("pdb", "difflib", "unittest.mock"):
        if names & set(getattr(sys, "stdlib_module_names", names)):
            importlib.import_module(needed_later)
    for name in names - {"pytest", "_pytest", "unittest", "gradescope_utils", "__main__"}:
        if any(os.path.isfile(f"{folder}/{name}.py") for folder in folders):
            sys.modules.pop(name, None)
    sys.path[:0] = folders


def describe(error: BaseException) -> str:
    """Tells of the exception, and gives its traceback without the framework's frames."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_in_program(f.filename)]
    if any(frame.name == "<module>" and frame.filename != TESTS for frame in frames):
        tell("on-load")
    if not isinstance(error, (AssertionError, pytest.fail.Exception)):
        tell("exception", type(error).__name__)
        tell("message", str(error).partition("\n")[0])
    last_lines = traceback.format_exception_only(type(error), error)
    return "".join(traceback.StackSummary.from_list(frames).format() + last_lines)


def id_of(item: Any) -> str:
    return str(item.nodeid.partition("::")[2])


def note_on(item: Any, name: str) -> Any:
    """To ask a module that has failed to load would load it again."""
    return getattr(item.obj, name, None) if isinstance(item, pytest.Function) else None


def must_fail(item: Any) -> bool:
    """Any other test that is merely expected to fail earns nothing when it does."""
    flag = "__unittest_expecting_failure__"
    is_strict = any(mark.kwargs.get("strict") for mark in item.iter_markers("xfail"))
    return bool(is_strict or note_on(item, flag) or getattr(item.cls, flag, False))


def list_test(item: Any) -> None:
    tell("listed", id_of(item))
    module: ModuleType = item.module
    if b"gradescope_utils" in inspect.getsource(module).encode():
        tell("points", note_on(item, "__weight__") or 0)
        tell("description", (note_on(item, "__doc__") or "").strip().partition("\n")[0])
    if note_on(item, "__visibility__") not in (None, "visible"):
        tell("hidden")


def hook(**options: bool) -> Callable[[Method], Method]:
    mark: Any = pytest.hookimpl
    decorator: Callable[[Method], Method] = mark(**options)
    return decorator


class Plugin:
    @hook(trylast=True)
    def pytest_sessionstart(self) -> None:
        sys.stdout = sys.__stdout__

    @hook(trylast=True)
    def pytest_collection_modifyitems(self, items: List[Any]) -> None:
        controls = [item for item in items if "pegmark_control.py::" in item.nodeid]
        tests = [item for item in items if item not in controls]
        for item in [] if WANTED else tests:
            list_test(item)
        items[:] = [i for i in tests if WANTED in (id_of(i), id_of(i).partition("[")[0])] + controls

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if "pegmark_control.py" in node.nodeid:
            return
        error = call.excinfo.value
        if call.when == "collect":
            tell("unstarted")
            error = error.__cause__ if isinstance(error, pytest.Collector.CollectError) else error
            # A stand-in was taken for a list.
            for name in sorted(undefined) if "'function' object" in str(error) else ():
                tell("undefined", name)
        tell("failed", note_on(node, "__hide_errors__") or describe(error or call.excinfo.value))

    def pytest_internalerror(self, excinfo: Any) -> None:
        tell("unstarted")
        tell("failed", describe(excinfo.value))

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            tell("skipped", report.longrepr[2].replace("Skipped: ", "", 1))

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
        result = (yield).get_result()
        if "pegmark_control.py::" in item.nodeid:
            if result.when == "call" or not result.passed:
                tell("control", "passed" if result.passed else "failed")
            return
        for name in sorted(undefined & names_used_by(getattr(item, "obj", id))):
            tell("undefined", name)
        if result.failed:
            tell("failed", result.longrepr if isinstance(result.longrepr, str) else "")
        elif result.skipped and not hasattr(result, "wasxfail"):
            tell("skipped", result.longrepr[2].replace("Skipped: ", "", 1))
        elif result.skipped and not must_fail(item):
            tell("failed", describe(call.excinfo.value))
        elif result.when == "call":
            tell("passed")
        if result.when == "call" and gradescope.scores and note_on(item, "__weight__"):
            tell("share", gradescope.scores[-1] / note_on(item, "__weight__"))


gradescope.install()
prefer_program()
builtins.__import__ = forgiving_import
# pytest keeps this stream for its own words, and the tests get the real one back.
sys.stdout = open(os.devnull, "w")
# No file of the student's may configure it.
options = ["-c", os.devnull, f"--rootdir={PROGRAM}", f"--confcutdir={PROGRAM}", "-s", "--tb=no"]
options += ["-pno:nose"] if has_foreign_setup() else []
pytest.main([*options, "-pno:cacheprovider", TESTS, CONTROL], [Plugin()])
