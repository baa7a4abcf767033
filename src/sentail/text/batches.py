"""Callers' collections of texts, as lists of strings cut into batches for every core."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from sentail.errors import SentailError
from sentail.text.kernels import Array

LONGEST_TEXT = 10_000_000
BATCH_CHARACTERS = 400_000
_SMALLEST_SHARE, _LARGEST_SHARE = 60_000, 300_000  # characters; more would need fresh memory
_FEW_TEXTS = 1000
T = TypeVar("T")
R = TypeVar("R")


def as_texts(values: Iterable[object] | str | None) -> list[str]:
    """A list of strings from one string or any collection of them. A missing value is ""."""
    if type(values) is list and set(map(type, values)) <= {str}:
        return values
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        values = [values]
    if hasattr(values, "map_partitions"):  # Dask's, which would be gathered in this process
        raise SentailError(
            "Got a Dask collection. Use score, entail or build from sentail.cluster, "
            "or call .compute() on it first."
        )
    if isinstance(values, Mapping) or len(getattr(values, "shape", ())) > 1:
        raise SentailError("Expected texts, but got a table. Pass one column, such as df['text'].")
    source: Any = values
    listed = source.to_list() if hasattr(source, "to_list") else list(source)
    if set(map(type, listed)) <= {str}:
        return listed
    return [as_text(value) for value in listed]


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None or type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values
        return ""
    if isinstance(value, int | float | np.number):  # a spreadsheet cell that holds only a number
        return "" if math.isnan(value) else str(value)
    fix = "Decode it first." if isinstance(value, bytes) else "Pass strings, or None for missing."
    raise SentailError(f"Expected a text, but got {type(value).__name__}. {fix}")


def refuse_overlong(length: int) -> None:
    if length > LONGEST_TEXT:
        raise SentailError(
            f"A text has {length:,} characters, and the limit is {LONGEST_TEXT:,}. Split it up."
        )


def batch_slices(*columns: Sequence[str], size: int = BATCH_CHARACTERS) -> list[slice]:
    """Runs of rows that hold about `size` characters each. There is always at least one."""
    return _cut(_row_ends(columns), size)


def even_slices(texts: Sequence[str]) -> list[slice]:
    """Equal runs of rows for each core: few, since each looks its words up anew."""
    if len(texts) < _FEW_TEXTS and sum(map(len, texts)) < _SMALLEST_SHARE:
        return [slice(0, len(texts))]
    ends = _row_ends([texts])
    total = int(ends[-1])
    threads = min(_cores(), total // _SMALLEST_SHARE + 1)
    rounds = total // (threads * _LARGEST_SHARE) + 1
    return _cut(ends, total // (threads * rounds) + 1)


def _row_ends(columns: Sequence[Sequence[str]]) -> Array:
    count = len(columns[0])
    lengths = np.array([np.fromiter(map(len, column), np.int64, count) for column in columns])
    refuse_overlong(int(lengths.max(initial=0)))
    return np.cumsum(lengths.sum(axis=0) + 1)


def _cut(ends: Array, size: int) -> list[slice]:
    cuts = np.flatnonzero(np.diff(ends // size)) + 1
    return [slice(start, stop) for start, stop in pairwise([0, *cuts.tolist(), len(ends)])]


def in_parallel(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """`work` applied to each item, on every core. Kernels release the GIL, so threads suffice."""
    if len(items) < 2 or (others := min(len(items), _cores()) - 1) < 1:
        return [work(item) for item in items]
    waiting, results = enumerate(items), {}

    def take_turns() -> None:
        try:
            for place, item in waiting:
                results[place] = work(item)
        finally:
            deque(waiting, maxlen=0)  # after an error or Ctrl-C, no thread starts another item

    # This thread works too: each new one costs time to start, and a heap of its own.
    with ThreadPoolExecutor(others) as pool:
        started = [pool.submit(copy_context().run, take_turns) for _ in range(others)]
        take_turns()
    for thread in started:
        thread.result()
    return [results[place] for place in range(len(items))]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
