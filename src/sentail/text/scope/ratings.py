"""Reads a rating such as "2/10" or "4.5 out of 5" as one term, and a date or a fraction as none."""

from sentail.text import roles
from sentail.text.kernels import inlined
from sentail.text.scanner import NUMBER, STARTS_LINE, WORD
from sentail.text.scope.context import Context, is_break
from sentail.text.scope.trends import BAD_RATING, GOOD_RATING
from sentail.text.tokens import Tokens

_SCALES = (5.0, 10.0, 100.0)
_BAD, _GOOD, _OVERDONE = 0.4, 0.8, 1.2  # shares of the scale: "11/10" is praise
_CUE_BACK = 4
_MAY_PRECEDE = roles.ORDINARY & ~roles.group(roles.NUMBERING) | roles.SMALL_WORDS | roles.BREAKS
_ZERO, _BRACKET = b"0("


@inlined
def join_ratings(tokens: Tokens, start: int, stop: int, out: Context) -> None:
    for middle in range(start + 1, stop - 1):
        first, last = middle - 1, middle + out.width[middle]
        if out.role[middle] != roles.OUT_OF or last >= stop or out.width[first] != 1:
            continue
        scale = _value(tokens, last)
        if scale not in _SCALES or out.width[last] != 1:
            continue
        share = _value(tokens, first) / scale
        is_clear = 0 <= share <= _BAD or _GOOD <= share <= _OVERDONE
        if is_clear and _is_rating(tokens, out, first, last, start, stop, share in (0.0, 1.0)):
            for inside in range(first, last + 1):
                out.role[inside], out.width[inside] = roles.PLAIN, 0
            out.term[first] = GOOD_RATING if share >= _GOOD else BAD_RATING
            out.width[first] = last + 1 - first


@inlined
def _is_rating(
    tokens: Tokens, out: Context, first: int, last: int, start: int, stop: int, is_extreme: bool
) -> bool:
    before = out.role[first - 1] if first > start else roles.FULL_STOP
    after = out.role[last + 1] if last + 1 < stop else roles.FULL_STOP
    if after == roles.OUT_OF or not roles.among(before, _MAY_PRECEDE):
        return False
    is_cued = after == roles.RATING
    for t in range(max(start, first - _CUE_BACK), first):
        is_cued |= out.role[t] == roles.RATING
    ends = is_break(after) or tokens.kind[last + 1] > NUMBER or tokens.style[last + 1] & STARTS_LINE
    in_brackets = first > start and tokens.letters[tokens.letter_bounds[first - 1]] == _BRACKET
    opens = is_break(before) and is_extreme and last + 1 < stop and tokens.kind[last + 1] == WORD
    return bool(is_cued or opens or (ends and not in_brackets))


@inlined
def _value(tokens: Tokens, t: int) -> float:
    """Of a number of up to four characters, or else -1."""
    first, end = tokens.letter_bounds[t], tokens.letter_bounds[t + 1]
    if tokens.kind[t] != NUMBER or end - first > 4:
        return -1.0
    if end > first + 1 and tokens.letters[first] == _ZERO <= tokens.letters[first + 1]:
        return -1.0  # as in a date: 01/10
    value, unit = 0.0, 1.0
    for i in range(first, end):
        digit = tokens.letters[i] - _ZERO
        if 0 <= digit <= 9:
            value = 10 * value + digit
        else:
            unit = 10.0 ** (end - 1 - i)
    return value / unit
