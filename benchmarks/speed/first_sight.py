"""Times a lexicon in a new process, held to some cores, on texts that the process hasn't met."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence

import polars as pl

from sentail import Lexicon

Calls = Sequence[str | list[str]]  # a string goes to `score_one`, and a list to `score`


def first_sight(lexicon: str | None, warm_up: Calls, timed: Calls, cores: int, runs: int) -> float:
    """The shortest seconds of several processes. `lexicon` is a path, or None for the shipped."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    job = json.dumps({"path": lexicon, "warm_up": warm_up, "timed": timed, "cores": cores})

    def run() -> float:
        # Set before Python starts, so that every thread of every library inherits it.
        command = ["taskset", "-c", ",".join(map(str, allowed)), sys.executable, "-m", __name__]
        return float(subprocess.check_output(command, input=job, text=True))

    return min(run() for _ in range(runs))


def _measure(path: str | None, warm_up: Calls, timed: Calls, cores: int) -> float:
    if not len(os.sched_getaffinity(0)) == pl.thread_pool_size() == cores:
        raise SystemExit(f"Cannot hold this process and polars to exactly {cores} cores.")
    lexicon = Lexicon.load(path) if path else Lexicon.default()
    score = lexicon.score_one if isinstance(timed[0], str) else lexicon.score
    for call in warm_up:
        score(call)
    started = time.perf_counter()
    for call in timed:
        score(call)
    return time.perf_counter() - started


if __name__ == "__main__":
    print(_measure(**json.load(sys.stdin)))
