"""Times a call in this process."""

import time
from collections.abc import Callable


def best_time(work: Callable[[], object], runs: int = 3) -> float:
    """The shortest of several runs, in seconds."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)
