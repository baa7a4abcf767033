"""Reads numbers, in digits or in words, and compares them."""

import math
from typing import NamedTuple

from sentail.entailment.aligned.reading import cues
from sentail.entailment.aligned.reading.lookup import Listed
from sentail.entailment.aligned.reading.shapes import key_of
from sentail.text import roles
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.scanner import NUMBER, WORD
from sentail.text.tokens import Tokens

FITS, CLASHES, UNSETTLED = range(3)

_ZERO, _NINE, _COLON, _COMMA, _DOT, _HYPHEN, _B, _K, _M = b"09:,.-bkm"
_MINUS_SIGN = ord("−")
_ORDINAL_ENDINGS = tuple(a << 8 | b for a, b in (b"st", b"nd", b"rd", b"th"))
_MOST_DIGITS, _MOST_PARTS = 15, 24
_ROUGHLY = 0.1
_LIMITS = cues.AT_LEAST | cues.AT_MOST | cues.BELOW
_NO_NUMERAL = cues.TIME | cues.UNIT  # الاثنين, في المئة


class Quantities(NamedTuple):
    """One row a token. A number is held by its first numeral."""

    value: Array  # NaN for no number
    bound: Array  # one of cues.BOUNDS, cues.SCALES or 0
    first: Array  # the tokens that the number takes, with its bound
    last: Array
    absorbed: Array  # it is part of a number that another token holds
    unit: Array  # the key of the "kg" in 10kg, or -1


@kernel
def read_quantities(tokens: Tokens, role: Array, listed: Listed, out: Quantities) -> None:
    for text in range(len(tokens.bounds) - 1):
        start, stop = tokens.bounds[text], tokens.bounds[text + 1]
        t = free = start  # `free` is the first token that no number has taken
        while t < stop:
            digits = _ZERO <= tokens.letters[tokens.letter_bounds[t]] <= _NINE
            spelled = listed.cues[t] & cues.NUMERALS != 0 and not listed.cues[t] & _NO_NUMERAL
            if (digits and tokens.kind[t] <= NUMBER) or (spelled and role[t] == roles.PLAIN):
                cue_before = listed.cues[t - 1] if t > start else 0
                opening = _digits(tokens, t, cue_before) if digits else listed.value[t]
                value, last = _read_number(tokens, role, listed, t, stop, digits, opening)
                first, bound, sign = _read_qualifiers(tokens, listed, start, free, t)
                if listed.cues[t] & cues.SCALES:
                    bound = cues.SCALES
                for part in range(first, last + 1):
                    out.absorbed[part] = part > t or (
                        part < t and not listed.cues[part] & cues.UNIT
                    )
                if digits and tokens.kind[t] == WORD:
                    out.unit[t] = _attached_unit(tokens, t, cue_before)
                out.value[t], out.bound[t] = sign * value, bound
                out.first[t], out.last[t] = first, last
                t, free = last, last + 1
            t += 1


@inlined
def _read_number(
    tokens: Tokens, role: Array, listed: Listed, t: int, stop: int, digits: bool, opening: float
) -> tuple[float, int]:
    """The value and last token of "2.5 million", "two hundred and five" or "خمسة وعشرون"."""
    total, part = 0.0, opening
    latest, last = part, t + (listed.width[t] - 1 if part == 11 and not digits else 0)
    if not digits and part >= 1000:
        total, part = part, 0.0
    while last + 1 < min(stop, t + _MOST_PARTS):
        n = last + 1
        linking = role[n] == roles.AND if latest >= 100 else listed.cues[n] & cues.DETERMINER
        n += 1 if linking and n + 1 < stop and (latest >= 100 or latest < 1) else 0
        value, cue = listed.value[n], listed.cues[n]
        joined = tokens.letters[tokens.letter_bounds[n]] == ord("و")
        if cue & cues.UNIT:  # بالمئة
            break
        if digits and _continues_digits(tokens, last, n):
            part = 1000 * part + _digits(tokens, n, 0)
        elif cue & (cues.SCALE | cues.SCALES) and (digits or 0 < part < 1000) and not joined:
            total, part = (total + part * value, 0.0) if value >= 1000 else (total, part * value)
            latest, digits = value, False
        elif not digits and cue & cues.NUMERALS and _adds_up(latest, value, joined):
            part += value * latest if value < 1 and latest >= 1000 else value
            latest = value
        elif cue & cues.SCALE and latest < 1 and value <= total:  # مليار ونصف المليار
            latest = value
        else:
            break
        last = n
    return total + part, last


@inlined
def _adds_up(latest: float, value: float, joined: bool) -> bool:
    if latest < 10:  # Arabic puts units first
        return value == 10 or (joined and (20 <= value < 100 or value < 1))
    return latest >= 20 and value < (10 if latest < 100 else 100 if latest < 1000 else 1000)


@inlined
def _continues_digits(tokens: Tokens, t: int, n: int) -> bool:
    """Whether a space stands for the separator of thousands, as in 1 200."""
    return bool(
        tokens.kind[t] == NUMBER
        and tokens.kind[n] == NUMBER
        and tokens.end[t] - tokens.start[t] <= 3
        and tokens.end[n] - tokens.start[n] == 3
        and tokens.start[n] == tokens.end[t] + 1
    )


@inlined
def _digits(tokens: Tokens, t: int, cue_before: int) -> float:
    """The value of 1,200.50, 1.200,50, 9:30, 3rd or $5bn. A code stands only for itself."""
    i, end = tokens.letter_bounds[t], tokens.letter_bounds[t + 1]
    whole, count, tail, separator, separators, mixed, regular = 0.0, 0, 0, 0, 0, False, True
    while i < end and count <= _MOST_DIGITS:
        letter = tokens.letters[i]
        if _ZERO <= letter <= _NINE:
            whole, count, tail = 10 * whole + letter - _ZERO, count + 1, tail + 1
        elif letter in (_COMMA, _DOT, _COLON):
            regular &= separators == 0 or tail == 3
            mixed |= separators > 0 and letter != separator
            separator, separators, tail = letter, separators + 1, 0
        else:
            break
        i += 1
    if count > _MOST_DIGITS or not regular or (separators > 1 and not mixed and tail != 3):
        return float(tokens.key[t] >> 10)
    labelled = cue_before & cues.LABEL and separator == _DOT and tail > 1
    if labelled and whole % 10 == 0:
        return float(tokens.key[t] >> 10)
    grouped = separators > 1 or (separator == _COMMA and tail == 3 and whole >= 1000)
    value = whole / 10.0**tail if separators and (mixed or not grouped) else whole
    return value * _scale(tokens, t, i, cue_before)


@inlined
def _scale(tokens: Tokens, t: int, i: int, cue_before: int) -> float:
    """What the letters from `i` on multiply a number by: 5k, $5m, 5bn."""
    size = tokens.letter_bounds[t + 1] - i
    if size == 0:
        return 1.0
    letter, money = tokens.letters[i], cue_before & cues.UNIT
    if size == 1 and (letter == _K or (letter == _M and money)):
        return 1e3 if letter == _K else 1e6
    return 1e9 if size == 2 and letter == _B else 1.0


@inlined
def _attached_unit(tokens: Tokens, t: int, cue_before: int) -> int:
    i, end = tokens.letter_bounds[t], tokens.letter_bounds[t + 1]
    while i < end and tokens.letters[i] <= _COLON:
        i += 1
    ordinal = end - i == 2 and tokens.letters[i] << 8 | tokens.letters[i + 1] in _ORDINAL_ENDINGS
    if i == end or ordinal or _scale(tokens, t, i, cue_before) > 1:
        return -1
    return key_of(tokens.letters, i, end)


@inlined
def _read_qualifiers(
    tokens: Tokens, listed: Listed, start: int, free: int, t: int
) -> tuple[int, int, int]:
    """Where a number starts, counting "more than" or a minus, then its bound and its sign."""
    first, bound, sign = t, 0, 1
    if t > free and listed.cues[t - 1] & cues.UNIT and tokens.kind[t - 1] != WORD:
        first -= 1
    if first > free:
        letter = tokens.letters[tokens.letter_bounds[first - 1]]
        dash = letter in (_HYPHEN, _MINUS_SIGN) and tokens.end[first - 1] == tokens.start[first]
        apart = first - 1 == start or tokens.end[first - 2] < tokens.start[first - 1]
        if listed.cues[first - 1] & cues.MINUS or (dash and apart):
            first, sign = first - 1, -1
    for before in range(max(free, first - 4), first):
        if listed.cues[before] & cues.BOUNDS and before + listed.width[before] == first:
            bound = listed.cues[before] & cues.BOUNDS
            return before, bound, sign
    return first, bound, sign


@inlined
def compare(claimed: float, claimed_bound: int, stated: float, stated_bound: int) -> int:
    """Whether a stated quantity FITS a claimed one, CLASHES with it, or leaves it UNSETTLED."""
    equal = abs(claimed - stated) <= 1e-15 * abs(stated)
    # Headlines drop "at least" and "about", and no reader takes that for a change.
    if (
        equal
        and claimed_bound == 0
        and not stated_bound & (cues.BELOW | cues.AT_MOST | cues.SCALES)
    ):
        return FITS
    if equal and claimed_bound == cues.AT_LEAST and stated_bound == cues.ABOVE:
        return FITS
    if claimed_bound & cues.SCALES and stated_bound & cues.ABOVE and stated >= 2 * claimed:
        stated_bound = 0  # "over 500" is hundreds
    # A limit is no mere range: "bags of up to 23 kg" does not give "bags of up to 32 kg".
    if not equal and claimed_bound & _LIMITS and claimed_bound == stated_bound:
        return UNSETTLED
    low, high = _range(claimed, claimed_bound)
    stated_low, stated_high = _range(stated, stated_bound)
    if low <= stated_low and stated_high <= high:
        return FITS
    return CLASHES if stated_high < low or high < stated_low else UNSETTLED


@inlined
def _range(value: float, bound: int) -> tuple[float, float]:
    step = 1e-9 * max(1.0, abs(value))
    if bound & cues.SCALES:
        return value, value * (1000 if value >= 1000 else 10)
    if bound & (cues.AT_LEAST | cues.ABOVE):
        return value + (0.0 if bound & cues.AT_LEAST else step), math.inf
    if bound & (cues.AT_MOST | cues.BELOW):
        return -math.inf, value - (0.0 if bound & cues.AT_MOST else step)
    margin = _ROUGHLY * abs(value) if bound else 0.0
    return value - margin, value + margin
