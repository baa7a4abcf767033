"""Finds every figure of a sentence."""

from sentail.text.values.amounts import read_amount
from sentail.text.values.dates import read_date
from sentail.text.values.terms import CORES, DIGITS, Term, read_terms, touch
from sentail.text.values.times import read_time
from sentail.text.values.value import Value


def find_values(sentence: str) -> list[Value]:
    """Find the numbers, amounts, times and dates of a sentence.

    Args:
        sentence: Text in any language that has a `values.txt`.

    Returns:
        Its figures in order. They never overlap. Digits inside a name, such as B12 or
        COVID-19, are none.

    >>> sentence = "Over $1.2 million was paid on 3 March 2024."
    >>> [(value.kind, sentence[value.start : value.end]) for value in find_values(sentence)]
    [('money', 'Over $1.2 million'), ('date', '3 March 2024')]
    """
    terms = read_terms(sentence)
    values, free = [], 0
    for place, term in enumerate(terms):
        if term.means and place >= free and (found := _read(terms, place, free)):
            values.append(found[0])
            free = found[1]
    return values


def _read(terms: list[Term], place: int, free: int) -> tuple[Value, int] | None:
    term = terms[place]
    if "month" in term.means:
        return read_date(terms, place)
    if "article" in term.means:
        return read_amount(terms, place, free) if _counts_one(terms, place) else None
    if CORES.isdisjoint(term.means) or (DIGITS in term.means and _ends_name(terms, place)):
        return None
    if DIGITS in term.means and "label" in terms[place - 1].means and "." in term.text:
        return _code(term), place + 1
    found = read_date(terms, place) or read_time(terms, place) or read_amount(terms, place, free)
    if found is None and DIGITS in term.means:
        return _code(term), place + 1
    if found and found[1] == place + 1 and "vague" in term.means and not _counts(terms, place):
        return None
    return found


def _code(term: Term) -> Value:
    digits = "".join(str(int(sign)) if sign.isdecimal() else sign for sign in term.text)
    return Value("code", term.start, term.end, unit=digits)


def _ends_name(terms: list[Term], place: int) -> bool:
    """Whether digits hang on a word, as in A320 and COVID-19, and not on a particle or a code."""
    at = place - (terms[place - 1].text == "-" and touch(terms[place - 1], terms[place]))
    word = terms[at - 1]
    if not touch(word, terms[at]) or not word.text[-1:].isalpha():
        return False
    if "currency" in word.means or "label" in word.means:
        return False
    if DIGITS in terms[at - 2].means and touch(terms[at - 2], word):  # "9am-5pm"
        return False
    return word.text.upper() != word.text.lower()  # scripts without case join particles to digits


def _counts_one(terms: list[Term], place: int) -> bool:
    """Whether an article is the number one: in "within an hour", but not in "$10 a month"."""
    before, after = terms[place - 1].means, terms[place + 1].means
    return "scale" in after or ("unit" in after and ("lasting" in before or "bound" in before))


def _counts(terms: list[Term], place: int) -> bool:
    """Whether "one" or "quarter" is a number here: not so in "the one" or "last quarter"."""
    before, after = terms[place - 1].means, terms[place + 1].means
    if "fraction" in terms[place].means:
        return "the" not in before and "ordinal" not in before and ("of" in after or "by" in before)
    return "the" not in before and "of" not in after
