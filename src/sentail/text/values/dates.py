"""Reads dates: "3 March 2024", "March 3rd", "2024-03-03", "3/3/2024", "May 2024", "in May"."""

from typing import NamedTuple

from sentail.text.values.numerals import read_numeral, whole_number
from sentail.text.values.terms import DASHES, Term, touch
from sentail.text.values.value import Interpretation, Value

YEARS = frozenset(range(1000, 2200))  # a range would be searched for a float item by item

_LONGEST_DAYS = 10  # terms, as in "twenty-first to twenty-third of May"


class _Found(NamedTuple):
    readings: tuple[Interpretation, ...]
    stop: int
    last_day: int | None = None


def read_date(terms: list[Term], place: int) -> tuple[Value, int] | None:
    """The date that starts at `place`, and the place after it."""
    found = _in_digits(terms, place) or _day_first(terms, place) or _month_first(terms, place)
    if found is None:
        return None
    start, end = terms[place].start, terms[found.stop - 1].end
    return Value("date", start, end, upper=found.last_day, readings=found.readings), found.stop


def _in_digits(terms: list[Term], place: int) -> _Found | None:
    mark = terms[place + 1].text
    if mark in ("-", "/") and terms[place + 3].text == mark:
        parts, stop = [term.text for term in terms[place : place + 5 : 2]], place + 5
    else:
        parts, stop, mark = terms[place].text.split("."), place + 1, "."
    if len(parts) != 3 or not all(part.isdecimal() and len(part) <= 4 for part in parts):
        return None
    first, second, third = map(int, parts)
    if first in YEARS:
        orders = [(first, second, third)]
    elif third in YEARS or (mark == "/" and len(parts[2]) == 2):
        year = third if third in YEARS else third + (2000 if third < 69 else 1900)
        orders = sorted({(year, first, second), (year, second, first)})
    else:
        return None
    readings = tuple(order for order in orders if 1 <= order[1] <= 12 and 1 <= order[2] <= 31)
    return _Found(readings, stop) if readings else None


def _day_first(terms: list[Term], place: int) -> _Found | None:
    if not any("month" in term.means for term in terms[place + 1 : place + _LONGEST_DAYS]):
        return None
    day, last_day, at = _days(terms, place)
    at += "of" in terms[at].means or terms[at].text == "-"
    if day is None or (month := _month(terms[at])) is None:
        return None
    year, stop = _year(terms, _past_month(terms, at))
    return _Found(((year, month, day),), stop if year else at + 1, last_day)


def _month_first(terms: list[Term], place: int) -> _Found | None:
    if (month := _month(terms[place])) is None:
        return None
    at = _past_month(terms, place)
    at += "the" in terms[at].means and read_numeral(terms, at + 1) is not None
    day, last_day, after = _days(terms, at)
    if day and not {"unit", "percent", "scale", "am", "pm"}.isdisjoint(terms[after].means):
        day = last_day = None  # "in May 20% left"
    year, stop = _year(terms, after if day else at)
    if day or year:
        return _Found(((year, month, day),), stop, last_day)
    # Alone, "May" and "Jan" may be names.
    if "ambiguous" in terms[place].means and "during" not in terms[place - 1].means:
        return None
    return _Found(((None, month, None),), place + 1)


def _month(term: Term) -> int | None:
    if "month" not in term.means or ("ambiguous" in term.means and term.text.islower()):
        return None
    return int(term.means["month"])


def _past_month(terms: list[Term], place: int) -> int:
    """Steps over the dot of "Mar." and the second name in a month that is given two."""
    month, after = terms[place], terms[place + 1]
    if after.text == "." and len(month.text) <= 4 and "ambiguous" in month.means:
        return place + 2
    if after.text in ("/", "(") and _month(terms[place + 2]) == _month(month):
        return place + 3 + (terms[place + 3].text == ")")
    return place + 1 + (_month(after) == _month(month))


def _days(terms: list[Term], place: int) -> tuple[int | None, int | None, int]:
    """A day, the last day if it starts a range, and the place after them."""
    day, stop = _day(terms, place)
    if day and (terms[stop].text in DASHES or "to" in terms[stop].means):
        last_day, after = _day(terms, stop + 1)
        if last_day and last_day > day:
            return day, last_day, after
    return day, None, stop


def _day(terms: list[Term], place: int) -> tuple[int | None, int]:
    numeral = read_numeral(terms, place)
    in_digits = terms[place].text.isdecimal()
    if numeral and (numeral.ordinal or in_digits) and numeral.amount in range(1, 32):
        return int(numeral.amount), numeral.stop
    return None, place


def _year(terms: list[Term], place: int) -> tuple[int | None, int]:
    link = terms[place]
    hyphen = link.text == "-" and touch(link, terms[place + 1])
    at = place + (link.text in (",", "\u060c") or "of" in link.means or hyphen)
    at += "year" in terms[at].means
    year = whole_number(terms[at])
    return (year, at + 1) if year in YEARS else (None, place)
