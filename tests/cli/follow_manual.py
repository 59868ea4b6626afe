"""Follows a page of the manual in the current folder, and fails where pegmark prints otherwise.

A block after "Save this as `NAME`:" or "Add this to the end of `NAME`:" is written to that file.
Each command of a console block is run, and must print the lines below it. "…" stands for any lines.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(
    r"(?:(Save this as|Add this to the end of) `([^`]+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.M | re.S
)


def run(command, shown):
    printed = subprocess.run(
        command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ).stdout
    pattern = "".join("(?:.*\n)*?" if line == "…" else re.escape(line + "\n") for line in shown)
    if not re.fullmatch(pattern, printed):
        sys.exit(f"$ {command}\n{printed}\nThe manual shows:\n" + "\n".join(shown))
    print(f"$ {command}")


for verb, name, kind, text in BLOCK.findall(Path(sys.argv[1]).read_text()):
    if name:
        with open(name, "w" if verb.startswith("Save") else "a") as file:
            file.write(text)
    elif kind == "console":
        for exchange in re.split(r"^\$ ", text, flags=re.M)[1:]:
            command, *shown = exchange.splitlines()
            run(command, shown)
