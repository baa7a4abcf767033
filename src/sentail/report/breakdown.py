"""Outcomes by group, or over time."""

import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import polars as pl

from sentail.report.dates import (
    UnclearOrderError,
    choose_period,
    looks_dated,
    read_dates,
    spell_counted_dates,
    split_hours,
)
from sentail.report.tally import Tally, count_each
from sentail.report.wording import shortened
from sentail.tables.terminal import quoted

MOST_GROUPS = 20
# The outcomes of rows that are in no share: blank ones, and those in no language that we read.
APART = UNANSWERED, UNREAD = "unanswered", "unread"
_DATED_SHARE = 0.9
_FALSE_ALARMS = 0.1  # how often one of several like groups would stand out by chance
_NOTABLE = 1.15  # times the overall share
_KEY = pl.struct("value", "hour").hash().alias("key")
_MOST_VALUES = 1_000_000  # over a century of hours
_log = logging.getLogger("sentail")


class Group(NamedTuple):
    name: str
    counts: Mapping[str, int]  # by outcome
    is_rest: bool = False  # the rows with no value, or those of all the small groups
    unanswered: int = 0  # further rows, which are in no share
    unread: int = 0

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    def share(self, outcome: str) -> float:
        return self.counts[outcome] / max(self.total, 1)


@dataclass(frozen=True)
class Breakdown:
    column: str
    groups: list[Group]  # every row is in one
    places: pl.DataFrame  # for each `key` that `Grouper.add` gave, the `number` of its group
    period: str | None = None
    note: str | None = None

    @property
    def named(self) -> list[Group]:
        return [group for group in self.groups if not group.is_rest]

    def numbers(self, keys: pl.Series) -> pl.Series:
        """The number of each key's group."""
        old, new = self.places["key"], self.places["number"].cast(pl.Int32)
        return keys.replace_strict(old, new, default=len(self.groups) - 1, return_dtype=pl.Int32)

    def names(self, values: pl.Series) -> list[str]:
        """Each of these cells as a card shows it, without a time of day."""
        return [shortened(value or "", 40) for value in _keys(self.column, values)["value"]]

    def worst(self, outcome: str, whole: Group) -> Group | None:
        """The group with the largest share of `outcome`, unless chance could explain it."""
        large = [group for group in self.named if group.total >= max(5, whole.total // 100)]
        odd = (
            g
            for g in large
            if is_above(g.share(outcome), g.total, whole.share(outcome), len(large))
        )
        return max(odd, key=lambda group: group.share(outcome), default=None)


def is_above(share: float, size: float, usual: float, tries: int) -> bool:
    """Whether a share of `size` rows is notably above the usual, as the highest of many `tries`."""
    deviations = NormalDist().inv_cdf(1 - _FALSE_ALARMS / tries)
    # The arcsine keeps the test fair for shares near 0, where a single row is a leap.
    gap = 2 * (math.asin(math.sqrt(share)) - math.asin(math.sqrt(usual)))
    return gap * math.sqrt(size) > deviations and share > _NOTABLE * usual


class Grouper:
    """Counts each value's outcomes. Only all the values together tell whether they are dates."""

    def __init__(self, column: str, outcomes: Sequence[str], day_first: bool | None) -> None:
        self._column, self._outcomes, self._day_first = column, outcomes, day_first
        self._counted = [*outcomes, *APART]
        self._tally = Tally("value", "hour", most=_MOST_VALUES)

    def add(self, values: pl.Series, outcomes: pl.Series) -> pl.Series:
        """Count some rows. Returns their keys, for `Breakdown.numbers`."""
        keys = _keys(self._column, values)
        counted = count_each("outcome", self._counted)
        self._tally.add(keys.hstack(outcomes.to_frame("outcome").select(counted)))
        return keys.select(_KEY).to_series()

    def result(self, totals: Mapping[str, int]) -> Breakdown:
        table = self._tally.table
        filled = table.drop_nulls("value")
        dated = filled["count"].filter(looks_dated(filled["value"])).sum()
        if not dated or dated < _DATED_SHARE * int(filled["count"].sum()):
            return self._by_group(totals)
        try:
            return self._over_time(read_dates(table["value"], self._day_first), totals)
        except UnclearOrderError:
            note = (
                f"The dates in {quoted(self._column)} do not show whether the day or the month "
                "comes first, so each is a group. For a timeline, give --day-first or "
                "--month-first."
            )
            _log.warning(note)
            return self._by_group(totals, note)

    def _over_time(self, dates: pl.Series, totals: Mapping[str, int]) -> Breakdown:
        time = pl.lit(dates).cast(pl.Datetime) + pl.duration(hours="hour")
        table = self._tally.table.with_columns(time=time).drop_nulls("time")
        if table.is_empty():
            raise UnclearOrderError
        period, starts = choose_period(table["time"], int(table["count"].sum()))
        numbers = {start: number for number, start in enumerate(starts)}
        table = table.with_columns(
            number=pl.col("time").dt.truncate(period.step).replace_strict(numbers)
        )
        groups = self._groups(table, [period.name_of(start) for start in starts])
        groups += self._rest("No date", groups, totals)
        return Breakdown(self._column, groups, table.select(_KEY, "number"), period.name)

    def _by_group(self, totals: Mapping[str, int], note: str | None = None) -> Breakdown:
        # "North" and "north" are one group, under the commoner spelling.
        folded = pl.col("value").str.to_lowercase().str.replace_all(r"\s+", " ")
        tally = self._tally.table.sort("count", "value", descending=[True, False])
        tally = tally.with_columns(_KEY, value=pl.col("value").first().over(folded))
        values = tally.drop("key").group_by("value").sum()
        largest = values.drop_nulls("value").sort("count", "value", descending=[True, False])
        largest = largest.head(MOST_GROUPS)
        as_numbers = largest["value"].cast(pl.Float64, strict=False)
        # Ratings and years have an order of their own. Other groups go from worst to best.
        order = (
            -pl.col(self._outcomes[0]) / pl.sum_horizontal(self._outcomes)
            if as_numbers.has_nulls()
            else as_numbers
        )
        shown = largest.sort(pl.Series(largest.select(order)), maintain_order=True)["value"]
        shown = shown.extend_constant(None, values["value"].null_count())
        table = tally.join(shown.to_frame().with_row_index("number"), on="value", nulls_equal=True)
        groups = self._groups(table, shown.to_list())
        groups += self._rest("All others", groups, totals)
        return Breakdown(self._column, groups, table["key", "number"], note=note)

    def _groups(self, table: pl.DataFrame, names: Sequence[str | None]) -> list[Group]:
        sums = table.group_by("number").agg(pl.col(self._counted).sum())
        counts = sums.rows_by_key("number", named=True, unique=True)
        nothing = dict.fromkeys(self._counted, 0)
        return [
            group_of(shortened(name or "No value"), counts.get(number, nothing), name is None)
            for number, name in enumerate(names)
        ]

    def _rest(self, name: str, groups: list[Group], totals: Mapping[str, int]) -> list[Group]:
        counts = {o: totals[o] - sum(group.counts[o] for group in groups) for o in self._outcomes}
        counts |= {o: totals[o] - sum(getattr(group, o) for group in groups) for o in APART}
        return [group_of(name, counts, is_rest=True)] if any(counts.values()) else []


def group_of(name: str, counts: Mapping[str, int], is_rest: bool = False) -> Group:
    """A group from its rows' counts by outcome, among which are those `APART`."""
    answered = {outcome: count for outcome, count in counts.items() if outcome not in APART}
    return Group(name, answered, is_rest, counts[UNANSWERED], counts[UNREAD])


def _keys(column: str, values: pl.Series) -> pl.DataFrame:
    filled = values.str.strip_chars().replace(["", "NaN"], None)
    return split_hours(spell_counted_dates(column, filled))
