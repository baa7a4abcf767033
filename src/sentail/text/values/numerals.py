"""Reads one number, in digits or in words: "1,200.50", "2.5 million", "two hundred and five"."""

import re
from typing import NamedTuple

from sentail.text.values.terms import DIGITS, Term, touch

_MOST_DIGITS, _MOST_TERMS = 15, 24
_MARKS = str.maketrans("\u066b\u066c", ".,")
_POINT_DECIMAL = re.compile(r"(\d*|(?!0)\d{1,3}(?:,\d{2,3})*,\d{3})(?:\.(\d+))?")
_COMMA_DECIMAL = re.compile(r"(\d+|\d{1,3}(?:\.\d{3})+)(?:,(\d+))?")


class Numeral(NamedTuple):
    amount: float
    stop: int  # the place of the first term after it
    step: float = 1.0
    scale: float = 1.0  # of its last scale word, which the other end of a range shares
    ordinal: bool = False


def read_numeral(terms: list[Term], place: int, money: bool = False) -> Numeral | None:
    """The number that starts at `place`. After a currency, "5m" is five million."""
    if DIGITS in terms[place].means:
        return _in_digits(terms, place, money)
    if "article" in terms[place].means:
        if "scale" in terms[place + 1].means:
            return _in_words(terms, place + 1)
        return Numeral(1, place + 1) if "unit" in terms[place + 1].means else None
    return _in_words(terms, place)


def whole_number(term: Term) -> int | None:
    """The value of a term of up to four digits and nothing else."""
    return int(term.text) if term.text.isdecimal() and len(term.text) <= 4 else None


def _in_digits(terms: list[Term], place: int, money: bool) -> Numeral | None:
    written, stop = terms[place].text.translate(_MARKS), place + 1
    while _continues(written, terms[stop - 1], terms[stop]):
        written, stop = f"{written},{terms[stop].text}", stop + 1
    parts = _POINT_DECIMAL.fullmatch(written) or _COMMA_DECIMAL.fullmatch(written)
    if not parts or len(written) - written.count(",") - written.count(".") > _MOST_DIGITS:
        return None
    decimals = parts[2] or ""
    amount = float(f"{parts[1].replace(',', '').replace('.', '')}.{decimals}")
    step, after = 10.0 ** -len(decimals), terms[stop]
    if "ending" in after.means and touch(terms[stop - 1], after):
        return Numeral(amount, stop + 1, ordinal=True)
    below = whole_number(terms[stop + 1]) if after.text == "/" and not decimals else None
    if below and amount < below <= 10:
        return Numeral(amount / below, stop + 2, step=0)
    if "part" in after.means:
        amount, stop = amount + float(after.means["part"]), stop + 1
    scale = 1.0
    while size := _scale(terms, stop, money):
        if size <= scale:
            break
        scale, stop = scale * size, stop + 1
    if scale >= 1e6 and "and" in terms[stop].means and whole_number(terms[stop + 1]):
        smaller = _scale(terms, stop + 2, money)  # "2 million and 500 thousand"
        if 1000 <= smaller < scale:
            more = int(terms[stop + 1].text) * smaller
            return Numeral(amount * scale + more, stop + 3, smaller, scale)
    return Numeral(amount * scale, stop, step * scale, scale)


def _continues(written: str, last: Term, term: Term) -> bool:
    """Whether a space stands for the separator of thousands, as in 1 200."""
    return (
        len(last.text) <= 3 == len(term.text)
        and (last.text + term.text).isdecimal()
        and term.start == last.end + 1
        and len(written) < _MOST_DIGITS
    )


def _scale(terms: list[Term], place: int, money: bool) -> float:
    term = terms[place]
    if "joined" in term.means:
        return 0
    if size := term.means.get("scale") or term.means.get("several"):
        return float(size)
    # Without a currency, "5m" is metres and "5M" is millions.
    if "letter" in term.means and touch(terms[place - 1], term):
        sure = money or term.text.isupper() or "unit" not in term.means
        return float(term.means["letter"]) if sure or "currency" in terms[place + 1].means else 0
    return 0


def _in_words(terms: list[Term], place: int) -> Numeral | None:
    total = part = 0.0  # the thousands that are complete, and what follows them
    latest, scale, stop, ordinal = None, 1.0, place, False
    while stop < place + _MOST_TERMS:
        at = _past_link(terms, stop) if latest is not None else stop
        means = terms[at].means
        joined = "joined" in means or "and" in terms[stop].means
        word = means.get("count") or means.get("ordinal")
        size = means.get("scale") or means.get("several")
        if latest is not None and not joined and (share := _denominator(terms, at, part)):
            part, latest = part * share, share
        elif word and (latest is None or _adds_up(latest, float(word), joined)):
            if "ordinal" in means and latest is not None and "unit" in means and at == stop:
                break  # "a thirty second clip"
            latest, ordinal = float(word), ordinal or "ordinal" in means
            part += latest
        elif "fraction" in means and (latest is None or joined):
            latest = float(means["fraction"])
            part += latest * (scale if total and not part else 1)
        elif size and not ordinal and (latest is None or (part and float(size) > latest)):
            latest = scale = float(size)
            if joined and part >= scale:
                break
            part = (part or 1) * scale
            if scale >= 1000:
                total, part = total + part, 0
        else:
            break
        stop = at + 1
    return None if latest is None else Numeral(total + part, stop, scale, scale, ordinal)


def _past_link(terms: list[Term], place: int) -> int:
    """Steps over the links in "twenty-one", "two and a half" and "half a million"."""
    if terms[place].text == "-" or "and" in terms[place].means:
        place += 1
    counted = terms[place + 1].means
    return place + (
        "article" in terms[place].means and ("fraction" in counted or "scale" in counted)
    )


def _denominator(terms: list[Term], place: int, count: float) -> float:
    """The share that "thirds" names in "two thirds", or 0."""
    share = float(terms[place].means.get("denominator", 0))
    return 1 / share if 1 <= count < share else 0


def _adds_up(latest: float, word: float, joined: bool) -> bool:
    if latest < 10:  # some languages put units before tens
        return latest >= 1 and (word == 10 or (joined and 20 <= word < 100))
    if latest < 100:
        return latest >= 20 and word < 10 and not joined
    return word < min(latest, 1000 if latest >= 1000 else 100)
