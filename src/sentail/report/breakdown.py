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
UNANSWERED = "unanswered"  # the outcome of a blank row
_DATED_SHARE = 0.9
_FALSE_ALARMS = 0.1  # how often one of several like groups would stand out by chance
_NOTABLE = 1.15  # times the overall share
_MOST_VALUES = 1_000_000  # over a century of hours
_log = logging.getLogger("sentail")


class Group(NamedTuple):
    name: str
    counts: Mapping[str, int]  # by outcome
    is_rest: bool = False  # the rows with no value, or those of all the small groups
    unanswered: int = 0  # further rows, which are in no share

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    def share(self, outcome: str) -> float:
        return self.counts[outcome] / max(self.total, 1)


@dataclass(frozen=True)
class Breakdown:
    column: str
    groups: list[Group]  # every row is in one
    places: dict[tuple[str | None, int], int]  # by value and hour, the number of its group
    period: str | None = None
    note: str | None = None

    @property
    def named(self) -> list[Group]:
        return [group for group in self.groups if not group.is_rest]

    def locate(self, values: pl.Series) -> list[tuple[int, str]]:
        """For each of these cells, the number of its group and its value without a time of day."""
        last, keys = len(self.groups) - 1, _keys(self.column, values).rows()
        return [(self.places.get(key, last), shortened(key[0] or "", 40)) for key in keys]

    def worst(self, outcome: str, whole: Group) -> Group | None:
        """The group with the largest share of `outcome`, unless chance could explain it."""
        usual = whole.share(outcome)
        large = [group for group in self.named if group.total >= max(5, whole.total // 100)]

        def stands_out(group: Group) -> bool:
            deviations = NormalDist().inv_cdf(1 - _FALSE_ALARMS / len(large))
            chance = deviations * math.sqrt(usual * (1 - usual) / group.total)
            return group.share(outcome) > max(usual + chance, _NOTABLE * usual)

        return max(filter(stands_out, large), key=lambda group: group.share(outcome), default=None)


class Grouper:
    """Counts each value's outcomes. Only all the values together tell whether they are dates."""

    def __init__(self, column: str, outcomes: Sequence[str], day_first: bool | None) -> None:
        self._column, self._outcomes, self._day_first = column, outcomes, day_first
        self._counted = [*outcomes, UNANSWERED]
        self._tally = Tally("value", "hour", most=_MOST_VALUES)

    def add(self, batch: pl.DataFrame) -> None:
        self._tally.add(
            _keys(self._column, batch["by"]).hstack(
                batch.select(count_each("outcome", self._counted))
            )
        )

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
        return Breakdown(self._column, groups, _places(table), period.name)

    def _by_group(self, totals: Mapping[str, int], note: str | None = None) -> Breakdown:
        values = self._tally.table.group_by("value").sum()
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
        table = self._tally.table.join(
            shown.to_frame().with_row_index("number"), on="value", nulls_equal=True
        )
        groups = self._groups(table, shown.to_list())
        groups += self._rest("All others", groups, totals)
        return Breakdown(self._column, groups, _places(table), note=note)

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
        counts[UNANSWERED] = totals[UNANSWERED] - sum(group.unanswered for group in groups)
        return [group_of(name, counts, is_rest=True)] if any(counts.values()) else []


def group_of(name: str, counts: Mapping[str, int], is_rest: bool = False) -> Group:
    """A group from its rows' counts by outcome, among which is `UNANSWERED`."""
    answered = {outcome: count for outcome, count in counts.items() if outcome != UNANSWERED}
    return Group(name, answered, is_rest, counts[UNANSWERED])


def _keys(column: str, values: pl.Series) -> pl.DataFrame:
    filled = values.str.strip_chars().replace(["", "NaN"], None)
    return split_hours(spell_counted_dates(column, filled))


def _places(table: pl.DataFrame) -> dict[tuple[str | None, int], int]:
    rows = table.select("value", "hour", "number").iter_rows()
    return {(value, hour): number for value, hour, number in rows}
