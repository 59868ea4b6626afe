"""Does in Pyodide what the `python3` command does. site/python.js calls it."""

import atexit
import gc
import importlib.util
import io
import json
import os
import py_compile
import random
import signal
import sys
import time
import types

# In place of the exit code 1, where the program asked for something that only this Python lacks.
LACKING_STATUS = 257
SIGNAL_TO_LEAVE = 10

pause = importlib.import_module("js").sleep


def sleep(seconds: float) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    pause(seconds * 1000)


def check_syntax(paths: list[str]) -> int:
    try:
        for path in paths:
            py_compile.compile(path, "/tmp/compiled", doraise=True)
    except py_compile.PyCompileError as error:
        sys.stderr.write(error.msg)
        return 1
    return 0


def run_script(argv: list[str]) -> int:
    path = os.path.join(os.getcwd(), argv[0])
    sys.argv = argv
    folders = os.environ.get("PYTHONPATH", "").split(":") + sys.path
    sys.path[:] = [os.path.abspath(folder) for folder in folders if folder]
    if importlib.util.find_spec("sitecustomize"):
        importlib.import_module("sitecustomize")
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = path
    try:
        with open(path, "rb") as source:
            code = compile(source.read(), path, "exec")
        exec(code, vars(main))
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) % 256
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        sys.last_value = error
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        sys.__excepthook__(type(error), error.with_traceback(own_frames), own_frames)
        is_lacking = isinstance(error, ModuleNotFoundError) or any(
            words in str(error) for words in ("start new thread", "mscripten")
        )
        return LACKING_STATUS if is_lacking else 1
    return 0


def flush_all() -> None:
    for stream in gc.get_objects():
        if issubclass(type(stream), io.IOBase):
            try:
                stream.flush()
            except (OSError, ValueError):
                pass


def finish() -> None:
    """Python's own end would also write out the files that were never closed, and call __del__."""
    atexit._run_exitfuncs()
    flush_all()
    if any(hasattr(value, "__del__") for value in vars(sys.modules["__main__"]).values()):
        del sys.modules["__main__"]
        gc.collect()
        flush_all()


def launch(request: str) -> None:
    signal.signal(SIGNAL_TO_LEAVE, lambda *_: os._exit(1))
    argv, environment, is_terminal = json.loads(request)
    os.environ.update(setting.split("=", 1) for setting in environment)
    is_unbuffered = "PYTHONUNBUFFERED" in os.environ
    sys.stdin = open(0, encoding="utf-8", errors="surrogateescape", newline="\n", closefd=False)
    sys.stdout = io.TextIOWrapper(
        open(1, "wb", buffering=0 if is_unbuffered else -1, closefd=False),
        "utf-8",
        "surrogateescape",
        line_buffering=is_terminal,
        write_through=is_unbuffered,
    )
    setattr(sys, "__stdout__", sys.stdout)
    setattr(time, "sleep", sleep)
    sys.dont_write_bytecode = True
    random.seed()
    while argv[0] in ("-B", "-I", "-S", "-u"):
        del argv[0]
    status = check_syntax(argv[2:]) if argv[:2] == ["-m", "py_compile"] else run_script(argv)
    finish()
    os._exit(status)
