"""Runs a whole process, and reads its time and peak memory."""

import subprocess
import sys
import time
from typing import NamedTuple

from benchmarks.timing import best_time

# A child's peak starts from its parent's size, so a small process stands between us and it.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def python(*arguments: object, runs: int = 1) -> float:
    """The shortest time of several runs."""
    command = [sys.executable, *map(str, arguments)]
    return best_time(lambda: subprocess.run(command, check=True, capture_output=True), runs)


def sentail(*arguments: object, runs: int = 1) -> float:
    return python("-m", "sentail", *arguments, runs=runs)


def cost_of(*arguments: object) -> Cost:
    """Of one run of the command."""
    command = [
        sys.executable,
        "-c",
        _MEASURE,
        sys.executable,
        "-m",
        "sentail",
        *map(str, arguments),
    ]
    started = time.perf_counter()
    kilobytes = int(subprocess.run(command, check=True, capture_output=True).stdout)
    return Cost(time.perf_counter() - started, kilobytes / 1024)
