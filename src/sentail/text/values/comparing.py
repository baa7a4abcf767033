"""Says whether a stated figure supports a claimed one."""

import math
from typing import Literal

from sentail.text.values.dates import YEARS
from sentail.text.values.value import Interpretation, Value

Agreement = Literal["supports", "conflicts", "unsettled", "unrelated"]

_ROUGHLY = 0.1  # how far "about" reaches
_CONVERSION = 0.05  # a month is not 30 days, but neither do they conflict


def compare(stated: Value, claimed: Value) -> Agreement:
    """Compare two figures by value, taking them to be about the same thing.

    Args:
        stated: The figure in the source.
        claimed: The figure in the claim.

    Returns:
        "supports" if the claimed one follows, "conflicts" if both cannot hold, "unrelated" if
        they are of different kinds, as a price and a date are, and else "unsettled".

    >>> from sentail.text.values import find_values
    >>> day, month = find_values("2024-03-03 and March 2024")
    >>> compare(day, month), compare(month, day)
    ('supports', 'unsettled')
    """
    kinds = {stated.kind, claimed.kind}
    if "date" in kinds:
        return _compare_days(stated, claimed)
    if "time" in kinds:
        return _compare_times(stated, claimed)
    if "code" in kinds:
        if kinds - {"code", "number"}:
            return "unrelated"
        return "supports" if _as_code(stated) == _as_code(claimed) else "conflicts"
    if "number" in kinds and len(kinds) == 2:
        return _compare_with_bare(stated, claimed)
    if len(kinds) == 2:
        return "unrelated"
    if stated.unit == claimed.unit or stated.unit.startswith(claimed.unit + "/"):
        return _compare_amounts(stated, claimed)
    if claimed.unit.startswith(stated.unit + "/"):
        return "conflicts" if _compare_amounts(stated, claimed) == "conflicts" else "unsettled"
    # Other amounts in another currency or scale may be a conversion. The same amount is a slip.
    if stated.kind == "money" or stated.unit.split("/")[0] == claimed.unit.split("/")[0]:
        return "conflicts" if _equal(stated.amount, claimed.amount) else "unsettled"
    return "unrelated"


def _as_code(value: Value) -> str:
    return value.unit or f"{value.amount:g}"


def _as_dates(value: Value) -> tuple[Interpretation, ...]:
    if value.kind == "number" and not value.bound and not value.upper and value.amount in YEARS:
        return ((int(value.amount), None, None),)
    return value.readings if value.kind == "date" else ()


def _compare_days(stated: Value, claimed: Value) -> Agreement:
    agreement = _compare_dates(_as_dates(stated), _as_dates(claimed))
    names_day = claimed.kind == "date" and claimed.readings[0][2] is not None
    if stated.upper == claimed.upper or not names_day or agreement == "unrelated":
        return agreement
    return "conflicts" if stated.upper and claimed.upper else "unsettled"


def _compare_dates(
    stated: tuple[Interpretation, ...], claimed: tuple[Interpretation, ...]
) -> Agreement:
    if not stated or not claimed:
        return "unrelated"
    if all(any(_gives(one, other) for other in claimed) for one in stated):
        return "supports"
    differ = (_differ(one, other) for one in stated for other in claimed)
    return "conflicts" if all(differ) else "unsettled"


def _gives(stated: Interpretation, claimed: Interpretation) -> bool:
    return all(part in (None, given) for given, part in zip(stated, claimed, strict=True))


def _differ(stated: Interpretation, claimed: Interpretation) -> bool:
    return any(
        None not in pair and pair[0] != pair[1] for pair in zip(stated, claimed, strict=True)
    )


def _compare_times(stated: Value, claimed: Value) -> Agreement:
    if stated.kind != claimed.kind:  # "at 9"
        time, bare = (stated, claimed) if stated.kind == "time" else (claimed, stated)
        hours = [hour for hour, minute in time.readings if hour is not None and not minute]
        if bare.kind != "number" or not any(bare.amount in (hour, hour - 12) for hour in hours):
            return "unrelated"
        return "supports" if time is stated or len(time.readings) > 1 else "unsettled"
    if stated.readings[0] in claimed.readings:
        return "supports"
    return "conflicts" if set(stated.readings).isdisjoint(claimed.readings) else "unsettled"


def _compare_with_bare(stated: Value, claimed: Value) -> Agreement:
    """One of the two has no unit. "Half" is 50%, and "$10" gives "10" but "10" gives no "$10"."""
    bare, other = (stated, claimed) if stated.kind == "number" else (claimed, stated)
    if other.kind == "percent" and 0 < bare.amount < 1 and bare.step in (0, 1):
        return _compare_amounts(stated, claimed)
    if not _equal(stated.amount, claimed.amount):
        return "unrelated"
    if bare is claimed and other.kind != "ordinal":
        return _compare_amounts(stated._replace(factor=1), claimed)
    return "unsettled"


def _compare_amounts(stated: Value, claimed: Value) -> Agreement:
    if stated.factor != claimed.factor:
        ratio = stated.factor / claimed.factor
        upper = None if stated.upper is None else stated.upper * ratio
        stated = stated._replace(amount=stated.amount * ratio, upper=upper, step=0)
    same = _equal(stated.amount, claimed.amount) and _equal(stated.upper, claimed.upper)
    if same or _rounds_to(stated, claimed):
        # Headlines drop "at least" and "about", and no reader takes that for a change.
        dropped = not claimed.bound and stated.bound in ("about", "above", "at least")
        if dropped or stated.bound == claimed.bound:
            return "supports"
    elif claimed.upper is not None and stated.upper is not None:
        return "conflicts"
    elif claimed.bound == stated.bound in ("at least", "at most", "below"):
        return "unsettled"  # a limit: "bags of up to 23 kg" does not give "up to 32 kg"
    if claimed.bound == "several" and stated.bound == "above":
        stated = stated._replace(bound="")  # "over 500" is hundreds
    (low, high), (stated_low, stated_high) = _extent(claimed), _extent(stated)
    if low <= stated_low and stated_high <= high:
        # "It takes 4 days" does not say that it can take 3, or 5.
        return "supports" if claimed.upper is None else "unsettled"
    gap = max(low - stated_high, stated_low - high)
    slack = _CONVERSION * abs(claimed.amount) if stated.factor != claimed.factor else 0
    return "conflicts" if gap > slack else "unsettled"


def _equal(first: float | None, second: float | None) -> bool:
    if first is None or second is None:
        return first is second
    return math.isclose(first, second, rel_tol=1e-14)


def _rounds_to(stated: Value, claimed: Value) -> bool:
    """Whether the claim is a fair rounding: "1.2 million" for 1,234,567, "6.2 miles" for 10 km."""
    shortened = claimed.step >= 1000 or stated.factor != claimed.factor
    if not shortened or stated.step >= claimed.step or stated.upper or claimed.upper:
        return False
    error = abs(stated.amount - claimed.amount)
    return error < claimed.step / 2 and abs(claimed.amount) >= 10 * claimed.step


def _extent(value: Value) -> tuple[float, float]:
    """The least and the most that a figure allows."""
    low, high = value.amount, value.amount if value.upper is None else value.upper
    hair = 1e-13 * max(1.0, abs(low))
    return {
        "about": (low - _ROUGHLY * abs(low), high + _ROUGHLY * abs(high)),
        "above": (low + hair, math.inf),
        "at least": (low, math.inf),
        "below": (-math.inf, high - hair),
        "at most": (-math.inf, high),
        "decade": (low, low + (99 if low % 100 == 0 and low < 2000 else 9)),
        "several": (low, high * (1000 if high >= 1000 else 10)),
    }.get(value.bound, (low, high))
