"""Dates as people write them, and the period in which to count them."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import polars as pl

from sentail.errors import SentailError
from sentail.languages.spelling import listing_languages
from sentail.tables.vocabulary import words


def _listed(heading: str) -> list[str]:
    return [word for lists in listing_languages("dates") for word in lists.get(heading, [])]


_AM, _PM = (_listed(half) for half in ("am", "pm"))
_TIME = (
    r"(?i)(?:T|,?\s+(?:at\s+)?)(\d{1,2}):\d\d(?::\d\d(?:[.,]\d+)?)?"
    rf"(?:\s*({'|'.join(_AM + _PM)}))?"
    r"(?:\s*(?:Z|UTC|GMT|[ECMP][SD]T)?(?:[+-]\d\d?(?::?\d\d)?)?\b)?"
)
_WEEKDAY = r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+"
_OTHER_DIGITS = {chr(zero + d): str(d) for zero in (0x660, 0x6F0) for d in range(10)}
# A shape, once its separators are spaces, and how to read it.
_PLAIN = {
    r"^\d{4} \d\d? \d\d?$": "%Y %m %d",
    r"^(19|20)\d{6}$": "%Y%m%d",
    r"^\d\d? [a-z]+ \d{4}$": "%d %B %Y",
    r"^[a-z]+ \d\d? \d{4}$": "%B %d %Y",
    r"^\d\d [a-z]{3} \d\d$": "%d %B %y",
    r"^\d{4} \d\d$": "%Y %m",
    r"^\d\d? \d{4}$": "%m %Y",
    r"^[a-z]+ \d{4}$": "%B %Y",
}
_LONG_YEAR, _SHORT_YEAR = r"^\d\d? \d\d? \d{4}$", r"^\d\d? \d\d? \d\d$"
_DAY_FIRST = {_LONG_YEAR: "%d %m %Y", _SHORT_YEAR: "%d %m %y"}
_MONTH_FIRST = {_LONG_YEAR: "%m %d %Y", _SHORT_YEAR: "%m %d %y"}
_YEAR_FIRST = {_SHORT_YEAR: "%y %m %d"}
_ORDERS = (_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST)
_YEARS = 1901, 2199  # beyond these lie the stand-ins for "no date" of spreadsheets and databases
# The column's name, the seconds in a unit, and those from its zero to 1970.
_DATE_NAME = rf"\b(?:{'|'.join(_listed('date'))})\b"
_TIME_NAME = "|".join([_DATE_NAME, *_listed("time")])
_COUNTS = [(_DATE_NAME, 86_400, 25_569 * 86_400), (_TIME_NAME, 1, 0), (_TIME_NAME, 0.001, 0)]
_LIKELY_SECONDS = 6.4e8, 2.5e9  # 1990 to 2049
_MOST_PERIODS, _FEWEST_ROWS_A_PERIOD = 40, 8


class Period(NamedTuple):
    name: str
    step: str  # as polars spells it
    label: str  # for strftime, with %q for the quarter

    def name_of(self, start: datetime) -> str:
        quarter = str((start.month + 2) // 3)
        return start.strftime(self.label.replace("%q", quarter)).removeprefix("0")


PERIODS = (
    Period("hour", "1h", "%d %b %H:00"),
    Period("day", "1d", "%d %b %Y"),
    Period("week", "1w", "%d %b %Y"),
    Period("month", "1mo", "%b %Y"),
    Period("quarter", "1q", "Q%q %Y"),
    Period("year", "1y", "%Y"),
)


class UnclearOrderError(SentailError):
    """The dates could be read in more than one order, or in no single one."""


def spell_counted_dates(column: str, values: pl.Series) -> pl.Series:
    """Excel's day numbers and Unix times as dates, if the column's name says that they are.

    >>> spell_counted_dates("date", pl.Series(["45730.5", "1741910400", "7"])).to_list()
    ['2025-03-14 12:00', '2025-03-14 00:00', '7']
    """
    number = pl.lit(values).cast(pl.Float64, strict=False)
    seconds = [
        pl.when((number * unit - zero).is_between(*_LIKELY_SECONDS)).then(number * unit - zero)
        for names, unit, zero in _COUNTS
        if re.search(names, " ".join(words(column)))
    ]
    if not seconds:
        return values
    times = pl.from_epoch(pl.coalesce(seconds).round().cast(pl.Int64))
    return pl.select(times.dt.strftime("%Y-%m-%d %H:%M").fill_null(values)).to_series()


def split_hours(values: pl.Series) -> pl.DataFrame:
    """Each `value` and its `hour`. A date loses its time, so that timestamps can be tallied."""
    plain = values.str.replace_many(_OTHER_DIGITS).str.replace_all(r"\p{Cf}", "")
    days = plain.str.replace(_TIME, "")
    is_date = looks_dated(days)
    clock = plain.str.extract_groups(_TIME).struct.unnest()
    hour, half = pl.nth(0).cast(pl.Int32, strict=False), pl.nth(1).str.to_lowercase()
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * half.is_in(_PM))
    return clock.select(
        value=pl.when(is_date).then(days).otherwise(values),
        hour=pl.when(is_date).then(hour.clip(0, 23)).fill_null(0),
    )


def read_dates(values: pl.Series, day_first: bool | None = None) -> pl.Series:
    """The date of each value, or null. The order of day and month must follow from them all.

    >>> read_dates(pl.Series(["01/02/2025", "13/02/2025", "soon"])).cast(str).to_list()
    ['2025-02-01', '2025-02-13', None]
    """
    if day_first is not None:
        return _read(values, _PLAIN | (_DAY_FIRST if day_first else _MONTH_FIRST))
    readings = [_read(values, _PLAIN | order) for order in _ORDERS]
    undated = pl.select(pl.coalesce(readings)).to_series().null_count()
    whole = [reading for reading in readings if reading.null_count() == undated]
    if not whole or not all(reading.equals(whole[0]) for reading in whole):
        raise UnclearOrderError
    return whole[0]


def looks_dated(values: pl.Series) -> pl.Series:
    """Whether each value is a date in any order."""
    short = values.filter(values.str.contains(r"\d") & (values.str.len_bytes() < 40)).unique()
    readings = pl.select(pl.coalesce(_read(short, _PLAIN | order) for order in _ORDERS))
    return values.is_in(short.filter(readings.to_series().is_not_null()).implode())


def choose_period(times: pl.Series, rows: int) -> tuple[Period, Sequence[datetime]]:
    """The shortest period that gives a readable chart, and the start of each one in it."""
    spans = {period: times.dt.truncate(period.step).unique().sort() for period in PERIODS}
    hours, days, _, months, _, _ = spans.values()
    # Dates with no time of day have no hours to show, and those of the 1st stand for months.
    shortest = 0 if not hours.equals(days) else 3 if len(days) > 1 and days.equals(months) else 1
    chosen = None
    for period in PERIODS[shortest:]:
        starts = spans[period]
        if chosen and len(starts) < 3:
            break
        every = pl.datetime_range(starts[0], starts[-1], period.step, eager=True)
        if len(every) <= _MOST_PERIODS:
            chosen = period, every.to_list()
            if rows >= _FEWEST_ROWS_A_PERIOD * len(every):
                break
    return chosen or (PERIODS[-1], spans[PERIODS[-1]].to_list())


def _read(values: pl.Series, formats: dict[str, str]) -> pl.Series:
    words = (
        values.str.replace(_WEEKDAY, "")
        .str.to_lowercase()
        .str.replace(r"^\d\.\d\d?\.\d\d$|^\d{4}\.\d\d$", "")  # a version or a decimal number
        .str.replace(r"(\d)(?:st|nd|rd|th)\b", "${1}")
        .str.replace(r"\bsept\b", "sep")
        .str.replace_all(r"[\s,./-]+", " ")
        .str.strip_chars()
    )
    date = pl.coalesce(
        pl.when(words.str.contains(shape)).then(words).str.to_date(how, strict=False)
        for shape, how in formats.items()
    )
    return pl.select(date=pl.when(date.dt.year().is_between(*_YEARS)).then(date)).to_series()
