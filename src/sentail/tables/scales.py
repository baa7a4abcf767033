"""A word list's numbers, from whatever scale they are on to −1..1."""

import logging
import math

from sentail.errors import SentailError

_RATING_SCALES = ((1, 5), (0, 5), (1, 7), (1, 9), (1, 10), (0, 10), (0, 100))
_log = logging.getLogger("sentail")


def find_scale(name: str, values: list[float], corrects: bool = False) -> tuple[float, float]:
    """The neutral point of `values`, and the distance from it that stands for 1.

    A list that `corrects` a lexicon may well be all of one sign, so it is never read as ratings.

    >>> find_scale("a", [0.5, -0.2]), find_scale("b", [3.2, -1.0])
    ((0, 1), (0, 4))
    """
    low, high = min(values, default=0), max(values, default=0)
    if low < 0 or high <= 1:
        if 0 <= low < 0.25 and high > 0.75 and (len(values) >= 20 or set(values) == {0, 1}):
            _log.warning(
                f"{name} has no negative polarity, so 0 is read as neutral. If its low values "
                "mean negative, put them below 0."
            )
        end = max(1, math.ceil(max(high, -low)))
        if end > 1:
            _log.warning(f"Reading {name} on a scale from -{end:g} to {end:g}.")
        return 0, end
    # With no negatives, these are ratings around a midpoint or strengths of one sign. Only values
    # that fill most of a usual scale, and pass the top of VADER's, are taken for ratings.
    for bottom, top in _RATING_SCALES if high > 4 and not corrects else ():
        if bottom <= low and high <= top:
            middle, reach = (bottom + top) / 2, (top - bottom) / 2
            if high - low < 1.5 * reach:
                break
            _log.warning(
                f"Reading {name} as ratings from {bottom} to {top}, where {middle:g} is neutral. "
                "If that is wrong, give its polarities from -1 to 1."
            )
            return middle, reach
    raise SentailError(
        f"The scale of {name} is ambiguous: its polarities run from {low:g} to {high:g}, so it is "
        "unclear which is neutral. Give them from -1 to 1, or put positive or negative in the "
        "file's name if all are of one sign."
    )
