"""What the counts say of each theme: its size, where its complaints gather, and if they rise."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.report.breakdown import Breakdown, Group, is_above
from sentail.report.counting import REQUEST
from sentail.report.examples import ALL_THEMES
from sentail.report.survey import QUESTION, Counts

MOST_COMPARED = 8  # themes that are shown by group and over time
_FEWEST_COMPLAINTS, _RISE = 5, 1.3
_RECENT_PART = 4  # the last quarter of the periods


class ThemeRow(NamedTuple):
    number: int
    texts: Group  # named for the page
    side: str  # the outcome that stands for its complaints: negative, or a request
    by: dict[str, list[int]]  # for each breakdown, its complaints in each group

    @property
    def complaints(self) -> int:
        return self.texts.counts[self.side]


class Excess(NamedTuple):
    """A theme whose complaints are commoner in some texts than in the others."""

    theme: ThemeRow
    by: str
    group: int  # or the first of the recent periods
    share: float  # of those texts, how many complain of it
    usual: float  # and of the others


def theme_rows(counts: Counts, names: list[str]) -> list[ThemeRow]:
    """Each theme that some text mentions, with the most complaints and requests first."""
    rows, cells = [], counts.crosstab.filter(pl.col("theme") != ALL_THEMES)
    for (number,), own in cells.partition_by("theme", as_dict=True).items():
        found = dict(own.group_by("outcome").agg(pl.col("count").sum()).iter_rows())
        texts = Group(names[number], {o: found.get(o, 0) for o in counts.outcomes})
        side = REQUEST if found.get(REQUEST, 0) > found.get("negative", 0) else "negative"
        complaints = own.filter(outcome=side)
        by = {
            name: np.bincount(complaints[name], complaints["count"], len(one.groups))
            .astype(int)
            .tolist()
            for name, one in counts.breakdowns.items()
        }
        rows.append(ThemeRow(number, texts, side, by))

    def rank(row: ThemeRow) -> tuple[int, int, str]:
        unhappy = row.texts.counts["negative"] + row.texts.counts.get(REQUEST, 0)
        return -unhappy, -row.texts.total, row.texts.name

    return sorted(rows, key=rank)


def most_praised(rows: list[ThemeRow]) -> ThemeRow | None:
    """The theme with the widest lead of praise over its other mentions, if any has a lead."""

    def lead(row: ThemeRow) -> int:
        return 2 * row.texts.counts["positive"] - row.texts.total

    return max((row for row in rows if lead(row) > 1), key=lead, default=None)


def rising(rows: list[ThemeRow], counts: Counts) -> list[Excess]:
    """The themes with more complaints of late than chance explains, the steepest first."""
    found: list[Excess] = []
    for name, by in counts.breakdowns.items():
        if by.period and len(by.named) > 1:
            recent = range(len(by.named) - max(1, len(by.named) // _RECENT_PART), len(by.named))
            found += _excesses(rows, name, by, [recent])
    return sorted(found, key=lambda one: one.usual - one.share)


def gathered(rows: list[ThemeRow], counts: Counts) -> list[Excess]:
    """For each breakdown by group, the theme and group with the largest excess, if any has one."""
    found = []
    for name, by in counts.breakdowns.items():
        if not by.period and name != QUESTION:
            each = [range(group, group + 1) for group in range(len(by.named))]
            excesses = list(_excesses(rows[:MOST_COMPARED], name, by, each))
            sizes = [(one.share - one.usual) * by.named[one.group].total for one in excesses]
            found += [excesses[np.argmax(sizes)]] if excesses else []
    return found


def _excesses(
    rows: list[ThemeRow], name: str, by: Breakdown, parts: list[range]
) -> Iterator[Excess]:
    sizes = [group.total for group in by.named]
    rows = [row for row in rows if row.complaints >= _FEWEST_COMPLAINTS]
    for row in rows:
        for part in parts:
            size, own = (sum(of[part.start : part.stop]) for of in (sizes, row.by[name]))
            rest, others = sum(sizes) - size, sum(row.by[name][: len(sizes)]) - own
            if own >= _FEWEST_COMPLAINTS and rest and own / size >= _RISE * others / rest:
                both = size * rest / (size + rest)  # either share is uncertain
                if is_above(own / size, both, others / rest, len(rows) * len(parts)):
                    yield Excess(row, name, part.start, own / size, others / rest)
