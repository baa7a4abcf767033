"""Reads times of day: "9 pm", "21:00", "9.30 a.m.", "noon", "nine o'clock", "half past six"."""

import re

from sentail.text.values.numerals import read_numeral
from sentail.text.values.terms import DASHES, DIGITS, Term
from sentail.text.values.value import Value

_CLOCK = re.compile(r"(\d{1,2})(?:([:.])(\d\d)(?::\d\d)?)?")


def read_time(terms: list[Term], place: int) -> tuple[Value, int] | None:
    """The time that starts at `place`, and the place after it."""
    term, before = terms[place], terms[place - 1]
    if "clock" in term.means:
        named = ((int(term.means["clock"]), 0),)
        return Value("time", term.start, term.end, readings=named), place + 1
    if not (found := _hour_and_minute(terms, place)):
        return None
    hour, minute, stop, sure = found
    announced = "hour" in before.means
    if "oclock" in terms[stop].means:
        stop, sure = stop + 1, True
    half = _half_of_day(terms[stop], announced or sure) if hour <= 12 else None
    if half is not None:
        stop += 1
    elif hour <= 12:
        half = _shared_half(terms, stop, hour)
    if not (sure or announced or half is not None) or hour > 24 or minute > 59:
        return None
    if half is not None:
        hours = [hour % 12 + half]
    elif 1 <= hour <= 12 and not term.text.startswith(("0", "\u0660")):
        hours = [hour, (hour + 12) % 24]
    else:
        hours = [hour % 24]
    shift = int(before.means.get("past", 0))
    start = before.start if shift else term.start
    readings = tuple(divmod((60 * hour + minute + shift) % 1440, 60) for hour in hours)
    return Value("time", start, terms[stop - 1].end, readings=readings), stop


def _hour_and_minute(terms: list[Term], place: int) -> tuple[int, int, int, bool] | None:
    """The last part says whether its form alone shows it to be a time."""
    term, past = terms[place], "past" in terms[place - 1].means
    if DIGITS in term.means:
        parts = _CLOCK.fullmatch(term.text)
        return parts and (int(parts[1]), int(parts[3] or 0), place + 1, past or parts[2] == ":")
    numeral = read_numeral(terms, place)
    if not numeral or numeral.amount not in range(1, 13):
        return None
    if numeral.ordinal and "hour" not in terms[place - 1].means:
        return None
    minutes = int(terms[numeral.stop].means.get("minutes", 0))
    return int(numeral.amount), minutes, numeral.stop + bool(minutes), past


def _half_of_day(term: Term, expected: bool) -> int | None:
    """The hours that "am" or "pm" adds. A letter that is also a unit counts only if expected."""
    if "unit" in term.means and not expected:
        return None
    if "clock" in term.means:  # "12 noon"
        return int(term.means["clock"])
    return 12 if "pm" in term.means else 0 if "am" in term.means else None


def _shared_half(terms: list[Term], place: int, hour: int) -> int | None:
    """The half of the day that the 2 takes from the 5 in "2-5 pm", or the 9 in "9 to 5 pm"."""
    link = terms[place]
    if link.text not in DASHES and "to" not in link.means and "and" not in link.means:
        return None
    other = _hour_and_minute(terms, place + 1)
    half = _half_of_day(terms[other[2]], expected=False) if other else None
    if other is None or half is None:
        return None
    return half if hour % 12 <= other[0] % 12 else 12 - half
