"""Evaluates one call against a submission's modules. source/call.h describes the report."""

import _ast
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn, TextIO

REPORT = ".pegmark-call"
HOME = os.path.dirname(os.path.abspath(__file__))
ROOT = os.path.dirname(HOME)
DIGITS = 12
EXACT_BELOW = 1e16


class Textless(Exception):
    """A value would be shown by its address."""


def order(value: "Any") -> "tuple[Any, ...]":
    if isinstance(value, (int, float)):
        return (0, value)
    if isinstance(value, tuple):
        return (1, [order(item) for item in value])
    return (2, show(value, [sys.maxsize]))


def show_float(value: float) -> str:
    is_exact = abs(value) < EXACT_BELOW and value.is_integer()
    return float.__repr__((value if is_exact else float(f"{value:.{DIGITS}g}")) + 0.0)


def show(value: "Any", room: "list[int]") -> str:
    """Values that are equal under == read alike. `room` holds how much more may be written."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        pairs = (f"{show(key, room)}: {show(value[key], room)}" for key in sorted(value, key=order))
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, (list, tuple, set, frozenset)):
        room[0] -= 1
        items = value if isinstance(value, (list, tuple)) else sorted(value, key=order)
        text = ", ".join([show(item, room) for item in items])
        if isinstance(value, tuple):
            return f"({text},)" if len(value) == 1 else f"({text})"
        return f"[{text}]" if isinstance(value, list) else f"{{{text}}}" if value else "set()"
    text = show_float(value) if isinstance(value, float) else repr(value)
    if text.startswith("<") and " at 0x" in text:
        raise Textless(type(value).__name__)
    room[0] -= len(text)
    if room[0] < 0:
        raise RecursionError
    return text


def place_in(frames: "list[tuple[Any, int]]") -> str:
    """The innermost of these that is in the submission."""
    for frame, line in reversed(frames):
        path = os.path.abspath(frame.f_code.co_filename)
        if path.startswith(ROOT + os.sep) and not path.startswith(HOME + os.sep):
            return f"{path[len(ROOT) + 1:]}:{line}"
    return ""


def place_of(error: BaseException) -> str:
    frames, trace = [], error.__traceback__
    while trace:
        frames.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    return place_in(frames)


class Gate:
    """Stands for stdin or stdout while a module loads, and after that lets all through."""

    def __init__(self, driver: "Driver", stream: "TextIO") -> None:
        self.driver, self.stream = driver, stream

    def __iter__(self) -> "Any":
        return iter(self.readline, "")

    def __getattr__(self, name: str) -> "Any":
        member = getattr(self.stream, name)
        if name == "buffer":
            return Gate(self.driver, member)

        def guarded(*arguments: "Any") -> "Any":
            if not self.driver.is_loading:
                return member(*arguments)
            return 0 if name.startswith("write") else self.driver.end_at_input()

        return guarded if name.startswith(("read", "write")) and name != "readable" else member


class Driver(dict):  # type: ignore[type-arg]
    """It is also the namespace of the call, which falls back on the submission's modules."""

    def __init__(self, files: "list[str]") -> None:
        super().__init__(__name__="pegmark_call")
        self.report = open(REPORT, "r+", encoding="utf-8", errors="backslashreplace", newline="")
        self.setup, self.call = self.report.read().split("\0")
        self.report.seek(0)
        self.report.truncate()
        self.modules: "list[dict[str, Any]]" = []
        self.meanings: "dict[str, Any]" = {}
        self.is_loading = True
        streams = sys.stdin, sys.stdout
        sys.stdin, sys.stdout = Gate(self, sys.stdin), Gate(self, sys.stdout)  # type: ignore
        try:
            for file in files:
                self.load(os.path.join(ROOT, file))
        except SystemExit as request:
            self.end("exited", place=place_of(request))
        except BaseException as error:
            self.end_at(error)
        sys.stdin, sys.stdout = streams
        self.is_loading = False
        self.report.write("C")
        self.report.flush()

    def __missing__(self, name: str) -> "Any":
        own = [module[name] for module in self.modules if name in module]
        if name not in self.meanings:
            self.meanings[name] = self.in_library(name, own)
        standard = self.meanings[name]
        if not own and not standard:
            raise KeyError(name)
        return standard or own[0]

    def in_library(self, name: str, own: "list[Any]") -> "Any":
        """What the call means by `name`, where that is Python's and not the submission's `own`.

        A right program may lack the reference's `import math`, or have `from datetime import
        datetime` or a variable called `sum`. But the library must not stand in for a submission
        of which the call uses nothing.
        """
        text = f"{self.setup}\n{self.call}"
        spaced = "".join(sign if sign.isalnum() or sign in "_." else " " for sign in text)
        paths = [word.split(".") for word in spaced.split()]
        if not any(path[0] != name and path[0] in one for path in paths for one in self.modules):
            return None
        if own and not callable(own[0]) and f"{name}(" in text:
            return getattr(builtins, name, None)
        members = [path[1] for path in paths if path[0] == name and len(path) > 1]
        if not members or name not in getattr(sys, "stdlib_module_names", ()):
            return None
        module = sys.modules.get(name) if own else __import__(name)
        is_meant = not own or own[0] is getattr(module, name, None)
        return module if is_meant and all(hasattr(module, one) for one in members) else None

    def load(self, path: str) -> None:
        folder, name = os.path.split(os.path.splitext(path)[0])
        if getattr(sys.modules.get(name), "__file__", None) == path:
            self.modules.append(vars(sys.modules[name]))
            return
        package = sys.modules["submission"] = type(sys)("submission")
        package.__path__ = [folder]
        module = sys.modules[name] = type(sys)(name)
        module.__file__, module.__package__ = path, "submission"
        sys.path.insert(0, folder)
        while folder.startswith(ROOT + os.sep):
            folder = os.path.dirname(folder)
            sys.path.append(folder)
        self.modules.append(vars(module))
        with open(path, "rb") as source:
            exec(compile(source.read(), path, "exec"), vars(module))

    def end(self, ending: str, name: str = "", place: str = "", text: str = "") -> "NoReturn":
        self.report.write(f"\n{ending}\n{name}\n{place}\n{text}")
        self.report.close()
        if self.is_loading:
            os._exit(0)
        sys.exit(0)

    def end_at_input(self) -> "NoReturn":
        frames: "list[tuple[Any, int]]" = []
        frame: "Any" = sys._getframe()
        while frame:
            if frame.f_code.co_name == "<module>":
                frames.insert(0, (frame, frame.f_lineno))
            frame = frame.f_back
        self.end("read", place=place_in(frames))

    def end_at(self, error: BaseException) -> "NoReturn":
        if isinstance(error, MemoryError):
            raise error
        place, words = place_of(error), str(error)
        quoted = words.split("'")[1::2]
        is_own = getattr(type(getattr(error, "obj", None)), "__module__", "builtins") != "builtins"
        if not place and quoted:
            if isinstance(error, NameError) or words.startswith("cannot import name"):
                self.end("missing", quoted[0])
            if isinstance(error, AttributeError) and (is_own or words.startswith(("mod", "type"))):
                self.end("missing", quoted[-1])
        if not place and isinstance(error, TypeError) and "()" in words and "argument" in words:
            self.end("mismatch", words.split("()")[0].split(".")[-1], text=words)
        self.end("raised", "\t".join(kind.__name__ for kind in type(error).__mro__), place, words)

    def evaluate(self) -> "Any":
        try:
            setup = compile(self.setup, "<setup>", "exec")
            tree: "Any" = compile(self.call, "<call>", "exec", _ast.PyCF_ONLY_AST)
        except SyntaxError as error:
            self.end("uncompiled", text=f"{error.filename}:{error.lineno}: error: {error.msg}")
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], _ast.Expr) else None
        try:
            exec(setup, self)
            exec(compile(tree, "<call>", "exec"), self)
            return last and eval(compile(_ast.Expression(last.value), "<call>", "eval"), self)
        except Exception as error:
            self.end_at(error)


def main() -> None:
    with open(os.path.join(HOME, "called"), "rb") as listed:
        driver = Driver([os.fsdecode(name) for name in listed.read().split(b"\0")[:-1]])
    most_bytes = int(os.environ.pop("PEGMARK_CALL").split()[1])
    value = driver.evaluate()
    getattr(sys, "set_int_max_str_digits", int)(0)
    try:
        text = show(value, [most_bytes])
    except Textless as kind:
        driver.end("textless", str(kind))
    except RecursionError:
        driver.end("endless")
    except Exception as error:
        driver.end_at(error)
    driver.end("returned", text=text)


main()
