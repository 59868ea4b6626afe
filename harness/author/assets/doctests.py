"""Lists the examples of a file as calls. doctest itself says whether the reference passes each.

Usage: doctests.py FILE, with the reference in ./reference. It prints four fields for each example,
with a NUL after each: its owner, its line, its call, and what is wrong with it, if anything.
"""

import ast
import contextlib
import doctest
import glob
import io
import os
import runpy
import sys
import textwrap
from typing import Any

REFERENCE = os.path.abspath("reference")
WITH_DOCSTRINGS = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def docstrings(path: str) -> list[tuple[str, int, str]]:
    """Each with its owner and the line at which it starts."""
    with open(path, encoding="utf-8-sig") as file:
        text = file.read()
    if not path.endswith(".py"):
        return [("example", 1, text)]
    return sorted(
        (
            (getattr(node, "name", "example"), node.body[0].lineno, docstring)
            for node in ast.walk(ast.parse(text, os.path.basename(path)))
            if isinstance(node, WITH_DOCSTRINGS) and (docstring := ast.get_docstring(node, False))
        ),
        key=lambda found: found[1],
    )


def names(example: doctest.Example) -> tuple[set[str], set[str], set[str]]:
    """Those that it imports or defines, those that it assigns, and all that it has."""
    defined, assigned, used = set(), set(), set()
    nodes: list[ast.AST] = []
    with contextlib.suppress(SyntaxError):  # doctest will fail it
        nodes = list(ast.walk(ast.parse(example.source)))
    for node in nodes:
        if isinstance(node, ast.alias):
            defined.add((node.asname or node.name).split(".")[0])
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            defined.add(node.name)
        elif isinstance(node, ast.Name):
            used.add(node.id)
            if isinstance(node.ctx, ast.Store):
                assigned.add(node.id)
    return defined, assigned, used | defined


def sharing_state(examples: list[doctest.Example]) -> list[doctest.Example]:
    """The last of these, after the earlier ones that it needs or that touch its variables."""
    known = [names(example) for example in examples]
    variables = set().union(*(assigned for _, assigned, _ in known))
    chosen, needed = {len(examples) - 1}, set(known[-1][2]) | {"*"}
    while more := {
        index
        for index, (defined, _, used) in enumerate(known)
        if index not in chosen and (defined | used & variables) & needed
    }:
        chosen |= more
        needed.update(*(known[index][2] for index in more))
    return [examples[index] for index in sorted(chosen)]


def passes(examples: list[doctest.Example]) -> bool:
    """With the reference loaded anew."""
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__file__", None) or "").startswith(REFERENCE):
            del sys.modules[name]
    scope: dict[str, Any] = {}
    with contextlib.redirect_stdout(io.StringIO()):
        for path in glob.glob(f"{glob.escape(REFERENCE)}/**/*.py", recursive=True):
            with contextlib.suppress(Exception, SystemExit):
                scope |= runpy.run_path(path, run_name="reference")
    test = doctest.DocTest(examples, scope, "", None, 0, None)
    return doctest.DocTestRunner(verbose=False).run(test, out=len).failed == 0


def is_expression(example: doctest.Example) -> bool:
    with contextlib.suppress(SyntaxError):
        return bool(ast.parse(example.source, mode="eval"))
    return False


def as_statement(example: doctest.Example, keeps_value: bool) -> str:
    if example.exc_msg:
        return f"try:\n{textwrap.indent(example.source, '    ')}except Exception:\n    pass\n"
    return "_ = " * (keeps_value and bool(example.want) and is_expression(example)) + example.source


def as_call(examples: list[doctest.Example]) -> str:
    keeps_values = any("_" in used - assigned for _, assigned, used in map(names, examples))
    earlier = (as_statement(example, keeps_values) for example in examples[:-1])
    return ("".join(earlier) + examples[-1].source).rstrip()


def checks_for_none(examples: list[doctest.Example], index: int) -> bool:
    """Whether this one, without output, calls what gives others a value, and prepares nothing."""
    known = [names(example) for example in examples]
    variables = set().union(*(assigned for _, assigned, _ in known))
    later = set().union(*(used for _, _, used in known[index + 1 :]))
    giving = {one.source.partition("(")[0] for one in examples if one.want and not one.exc_msg}
    called = examples[index].source.partition("(")[0]
    return called in giving and not known[index][2] & variables & later


def main(path: str) -> None:
    sys.path.insert(0, REFERENCE)
    for owner, first_line, text in docstrings(path):
        examples = doctest.DocTestParser().get_examples(text, os.path.basename(path))
        examples = [example for example in examples if not example.options.get(doctest.SKIP)]
        for count, example in enumerate(examples, 1):
            if not example.want and not checks_for_none(examples, count - 1):
                continue
            # State may also lie in the reference's own globals, where no name shows it.
            tries = (sharing_state(examples[:count]), examples[:count])
            passing = next((some for some in tries if passes(some)), None)
            fault = "" if passing else "the reference does not pass it"
            call = as_call(passing or [example])
            print(owner, first_line + example.lineno, call, fault, sep="\0", end="\0")


try:
    main(sys.argv[1])
except (SyntaxError, ValueError) as error:
    sys.exit(str(error))
