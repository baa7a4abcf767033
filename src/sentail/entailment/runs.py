"""Small steps on columns whose rows come in runs, such as the words of sentences."""

from typing import NamedTuple

import numpy as np

from sentail.text.kernels import Array


class Neighbours(NamedTuple):
    """Shifts a Boolean column by one row, but never from one run into another."""

    opens: Array  # Boolean: the row is the first of its run

    def before(self, mask: Array) -> Array:
        return np.asarray(shifted(mask, False) & ~self.opens)

    def after(self, mask: Array) -> Array:
        return np.append(mask[1:] & ~self.opens[1:], False)[: len(mask)]


def shifted(values: Array, first: float) -> Array:
    """The value before each."""
    return np.concatenate([np.full(min(len(values), 1), first, values.dtype), values[:-1]])


def changes(values: Array) -> Array:
    """Whether each value differs from the one before. None may be -1."""
    return np.asarray(values != shifted(values, -1))


def latest(mask: Array) -> Array:
    """By row, the last row so far that is in `mask`, or -1."""
    return np.asarray(np.maximum.accumulate(mask * np.arange(1, len(mask) + 1, dtype=np.int32)) - 1)


def ranges(first: Array, stop: Array) -> tuple[Array, Array]:
    """Every number of some ranges, after the place of its range.

    >>> [column.tolist() for column in ranges(np.array([4, 9]), np.array([6, 10]))]
    [[0, 0, 1], [4, 5, 9]]
    """
    counts = stop - first
    place = np.repeat(np.arange(len(counts)), counts)
    return place, np.arange(len(place)) + (stop - counts.cumsum())[place]


def best_of(group: Array, score: Array) -> Array:
    """The first row with the highest score in each run of `group`."""
    opens = changes(group)
    if not len(group):
        return np.flatnonzero(opens)
    highest = np.maximum.reduceat(score, np.flatnonzero(opens))[opens.cumsum() - 1]
    rows = np.flatnonzero(score == highest)
    return np.asarray(rows[changes(group[rows])])
