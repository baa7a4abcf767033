"""Reads an amount with all that belongs to it: bound, sign, currency, unit, and a range's end."""

from sentail.text.values.numerals import Numeral, read_numeral
from sentail.text.values.terms import DASHES, DIGITS, NO_TERM, Meanings, Term, touch
from sentail.text.values.value import Kind, Value


def read_amount(terms: list[Term], place: int, free: int) -> tuple[Value, int] | None:
    """The amount whose number starts at `place`, and the place after it.

    Terms before `free` belong to an earlier figure.
    """
    found = _single(terms, place, free)
    if found is None:
        return None
    value, numeral, first, stop = found
    opener = terms[first - 1] if first > free else NO_TERM
    if ranged := _range(terms, value, numeral, opener, stop):
        value, stop = ranged
    elif value.kind == "money" and _is_bracketed_loss(terms, first, stop):
        return value._replace(
            amount=-value.amount, start=opener.start, end=terms[stop].end
        ), stop + 1
    if "bound" in opener.means and value.kind != "ordinal" and not value.bound:
        value = value._replace(bound=opener.means["bound"], start=opener.start)
    elif "trailing" in terms[stop].means and _closes(terms, stop):
        value = value._replace(bound=terms[stop].means["trailing"], end=terms[stop].end)
        stop += 1
    return value, stop


def _single(terms: list[Term], place: int, free: int) -> tuple[Value, Numeral, int, int] | None:
    """One signed number with its unit, its numeral, its first term's place and the next one's."""
    term = terms[place]
    if "two" in term.means:  # a unit in the dual
        value = _with_unit(Value("number", term.start, term.end, 2), {"unit": term.means["two"]})
        return value, Numeral(2, place + 1), place, place + 1
    first, sign, currency = place, 1, NO_TERM
    if first > free and _is_minus(terms, first - 1):
        first, sign = first - 1, -1
    if first > free and _leads_money(terms[first - 1]):
        first, currency = first - 1, terms[first - 1]
        if sign > 0 and first > free and _is_minus(terms, first - 1):
            first, sign = first - 1, -1
    numeral = read_numeral(terms, place, money=currency is not NO_TERM)
    if numeral is None:
        return None
    stop = numeral.stop
    value = Value(
        "ordinal" if numeral.ordinal else "number",
        terms[first].start,
        terms[stop - 1].end,
        sign * numeral.amount,
        bound="several" if "several" in term.means and stop == place + 1 else "",
        step=numeral.step,
    )
    if numeral.ordinal:
        return value, numeral, first, stop
    if value.kind == "number" and currency is NO_TERM and (year := _as_year(terms, value, stop)):
        return year, numeral, first, stop + 1
    value = _with_unit(value, currency.means)
    at = stop + _links_unit(terms, stop, numeral)
    measured = _with_unit(value, terms[at].means)
    if measured is not value and (currency is NO_TERM or measured.kind == "money"):
        value, stop = _with_smaller_units(terms, measured._replace(end=terms[at].end), at + 1)
    if "negative" in terms[stop].means:
        value, stop = value._replace(amount=-value.amount, end=terms[stop].end), stop + 1
    return value, numeral, first, stop


def _as_year(terms: list[Term], value: Value, stop: int) -> Value | None:
    """A year with the mark of its era, which may also be a unit's, or a decade: "1990s"."""
    mark = terms[stop]
    if "decade" in mark.means and touch(terms[stop - 1], mark) and value.amount % 10 == 0:
        return value._replace(end=mark.end, bound="decade")
    is_year = "era" in mark.means and terms[stop - 1].text.isdecimal() and value.amount > 1400
    return value._replace(end=mark.end) if is_year else None


def _leads_money(term: Term) -> bool:
    """A sign or a code may stand before its number, but "dollars" may not."""
    is_unit = "currency" in term.means or ("percent" in term.means and len(term.text) == 1)
    return is_unit and (not term.text.isalpha() or term.text.isupper())


def _is_minus(terms: list[Term], place: int) -> bool:
    term = terms[place]
    if term.text in DASHES[:3]:
        before = terms[place - 1]
        apart = not touch(before, term) or not before.text[-1:].isalnum()
        return touch(term, terms[place + 1]) and apart and before.text not in ("-", "%")
    return "minus" in term.means


def _links_unit(terms: list[Term], place: int, numeral: Numeral) -> bool:
    """Whether a term stands between number and unit: "30-day", "half an hour"."""
    term = terms[place]
    hyphen = term.text == "-" and touch(term, terms[place + 1])
    return hyphen or ("article" in term.means and numeral.amount < 1)


def _with_unit(value: Value, means: Meanings) -> Value:
    if "percent" in means:
        return value._replace(kind="percent", factor=0.01)
    if detail := means.get("currency") or means.get("unit"):
        unit, _, factor = detail.partition(" ")
        kind: Kind = "money" if "currency" in means else "measure"
        return value._replace(kind=kind, unit=unit, factor=float(factor or 1))
    return value


def _with_smaller_units(terms: list[Term], value: Value, stop: int) -> tuple[Value, int]:
    """Adds the minutes of "2 hours and 30 minutes", or the half of "an hour and a half"."""
    at = stop + ("and" in terms[stop].means)
    joined = at > stop or "joined" in terms[at].means
    at += "article" in terms[at].means
    if value.kind != "measure" or not (numeral := read_numeral(terms, at)):
        return value, stop
    smaller = _with_unit(value._replace(unit=""), terms[numeral.stop].means)
    if smaller.unit == value.unit and numeral.amount * smaller.factor < value.factor:
        amount = value.amount + numeral.amount * smaller.factor / value.factor
        return value._replace(amount=amount, end=terms[numeral.stop].end, step=0), numeral.stop + 1
    if joined and "fraction" in terms[at].means and numeral.stop == at + 1 and not smaller.unit:
        return value._replace(amount=value.amount + numeral.amount, end=terms[at].end), at + 1
    return value, stop


def _range(
    terms: list[Term], low: Value, numeral: Numeral, opener: Term, stop: int
) -> tuple[Value, int] | None:
    """Reads on through "3-5 days", "$2 to $3 million" or "between 5 and 7"."""
    link, between = terms[stop], "between" in opener.means
    linked = link.text in DASHES or "to" in link.means or (between and "and" in link.means)
    # "From 5 to 7" is more often a change than a range, and its ends compare well one by one.
    if not (linked or (between and "joined" in link.means)) or "from" in opener.means:
        return None
    free = stop + linked
    found = _single(terms, free + _leads_money(terms[free]), free)
    if found is None or low.kind == "ordinal":
        return None
    high, high_numeral, _, stop = found
    amount = low.amount
    if numeral.scale == 1 and amount * high_numeral.scale < high.amount:
        amount *= high_numeral.scale
    if low.kind != "number" != high.kind and (low.unit, low.factor) != (high.unit, high.factor):
        return None
    # "Rose 5% to $7" and "rose by $2 to $9" name a change and a level.
    if high.amount <= amount or "by" in opener.means or (low.kind == "percent" != high.kind):
        return None
    whole = high if low.kind == "number" else low
    start = opener.start if between else low.start
    return whole._replace(start=start, end=high.end, amount=amount, upper=high.amount), stop


def _is_bracketed_loss(terms: list[Term], first: int, stop: int) -> bool:
    """Accounts write a loss as "was ($40,000)". After a noun, brackets only hold a price."""
    bracketed = terms[first - 1].text == "(" and terms[stop].text == ")"
    return bracketed and "reports" in terms[first - 2].means


def _closes(terms: list[Term], place: int) -> bool:
    """Whether "+" or "or more" ends the figure, and starts no other: not so in "2 + 2"."""
    if terms[place].text == "+" and not touch(terms[place - 1], terms[place]):
        return False
    return DIGITS not in terms[place + 1].means
