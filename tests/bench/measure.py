"""Timing of whole commands, and ratios against their targets."""

import os
import statistics
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Cost:
    wall_s: float
    cpu_s: float  # of the command and all that it started
    output: str
    harness_mb: float = 0


def harness_kb(process: int) -> int:
    """The summed peak memory of pegmark's processes at or below `process`."""
    try:
        status = Path(f"/proc/{process}/status").read_text()
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        fields = dict(line.split(":", 1) for line in status.splitlines())
        if "pegmark" not in fields["Name"]:
            return 0
        return int(fields["VmHWM"].split()[0]) + sum(harness_kb(int(id)) for id in children)
    except (OSError, KeyError):
        return 0


def measure(*command: object, status: int = 0, memory: bool = False, **variables: Path) -> Cost:
    """Runs `command`, which must exit with `status`, with `variables` in its environment."""
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    peaks = [0]
    done = threading.Event()

    def watch(process: int) -> None:
        while not done.wait(0.1):
            peaks.append(harness_kb(process))

    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], stdout=output, env=environment)
        if memory:
            threading.Thread(target=watch, args=[child.pid]).start()
        _, ended, usage = os.wait4(child.pid, 0)
        wall_s = time.perf_counter() - start
        done.set()
        child.returncode = os.waitstatus_to_exitcode(ended)
        output.seek(0)
        if child.returncode != status:
            raise SystemExit(f"{command} exited with {child.returncode}:\n{output.read()}")
        return Cost(wall_s, usage.ru_utime + usage.ru_stime, output.read(), max(peaks) / 1024)


@dataclass
class Target:
    """A figure that is taken once in each round; the median counts."""

    work: str
    bound: float | None
    at_least: bool = False
    unit: str = "×"
    samples: list[tuple[float, float]] = field(default_factory=list)

    def add(self, top: float, bottom: float = 1) -> None:
        self.samples.append((top, bottom))

    def report(self) -> None:
        ratios = sorted(top / bottom for top, bottom in self.samples)
        figure = statistics.median(ratios)
        verdict = ""
        if self.bound is not None:
            met = figure >= self.bound if self.at_least else figure <= self.bound
            verdict = f"{'≥' if self.at_least else '≤'} {self.bound:<5g}{'met' if met else 'MISSED'}"
        top, bottom = (statistics.median(side) for side in zip(*self.samples))
        detail = f"{top:.3f} s / {bottom:.3f} s, " if self.unit == "×" else ""
        print(
            f"{self.work:<52}{figure:>8.2f}{self.unit:<3} {verdict:<14}"
            f"({detail}{ratios[0]:.2f} to {ratios[-1]:.2f} in {len(ratios)})",
            flush=True,
        )
