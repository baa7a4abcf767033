"""Where a histogram's columns and a scatter's dots go. The templates draw them in HTML."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from sentail.report.wording import shortened

_LEAST_COUNT = 0.7
# In pixels: the scatter on a desk and on a phone, a letter, and the room that a name needs.
_WIDTHS, _HEIGHT, _LETTER, _LINE, _PIXELS_A_NAME = {"wide": 820, "narrow": 270}, 430, 7, 25, 14


class Histogram(NamedTuple):
    columns: list[dict[str, int]]  # for each bin, the count of each outcome
    most: int
    extent: tuple[int, int]


class Dot(NamedTuple):
    term: str
    polarity: float
    texts: int
    outcome: str
    x: float  # from 0 to 1, from the left and from the bottom
    y: float


class Scatter(NamedTuple):
    dots: list[Dot]
    named: dict[str, list[Dot]]  # for each width of page
    across: dict[int, float]  # the ticks, each with its place
    reach: float  # the polarity at the top


def histogram(bins: pl.DataFrame, step: float, extent: tuple[int, int]) -> Histogram:
    """`bins` has a `count` for each `start` and `outcome`."""
    columns: list[dict[str, int]] = [{} for _ in range(round((extent[1] - extent[0]) / step))]
    for start, outcome, count in bins.sort("outcome")["start", "outcome", "count"].iter_rows():
        columns[round((start - extent[0]) / step)][outcome] = count
    return Histogram(columns, max(sum(column.values()) for column in columns), extent)


def scatter(terms: pl.DataFrame) -> Scatter:
    """Polarity against count. The earlier a term, the likelier it is to be named."""
    rows = terms["term", "polarity", "count", "outcome"].rows()
    most = 1.6 * max(row[2] for row in rows)
    reach = math.ceil(11 * max(abs(row[1]) for row in rows) or 10) / 10

    def across(count: int) -> float:
        return math.log(count / _LEAST_COUNT, most / _LEAST_COUNT)

    dots = [
        Dot(
            shortened(term, 20), polarity, count, outcome, across(count), (polarity / reach + 1) / 2
        )
        for term, polarity, count, outcome in rows
    ]
    named = {name: list(_without_overlap(dots, width)) for name, width in _WIDTHS.items()}
    ticks = {10**power: across(10**power) for power in range(int(math.log10(most)) + 1)}
    return Scatter(dots, named, ticks, reach)


def _without_overlap(dots: list[Dot], width: int) -> Iterator[Dot]:
    taken: list[tuple[float, float, float]] = []
    for dot in dots:
        x, y, half = dot.x * width, dot.y * _HEIGHT, len(dot.term) * _LETTER / 2
        is_clear = all(abs(x - x2) > half + half2 or abs(y - y2) > _LINE for x2, y2, half2 in taken)
        if is_clear and half - 12 <= x <= width + 12 - half:
            taken.append((x, y, half))
            yield dot
        if len(taken) * _PIXELS_A_NAME > width:
            return
