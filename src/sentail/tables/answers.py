"""Cells that give no answer: blank ones, and those that only say so, such as N/A."""

import re
from functools import cache
from typing import Any

import polars as pl

from sentail.tables.vocabulary import NON_ANSWERS

# Marks that fill a required box. Others, and these in a mixture such as -_-, may be a face.
_FILLER = r"[\s\p{Cf}\p{Pd}.…?؟/]"
_SAYINGS = "|".join(
    r"\s*".join("".join(rf"{re.escape(letter)}\p{{M}}*" for letter in word) for word in words)
    for words in map(str.split, NON_ANSWERS)
)
_NO_ANSWER = rf"(?i)^(?:_+|{_FILLER}*(?:[(\[]?(?:{_SAYINGS})[)\]!]*{_FILLER}*)?)$"


def is_unanswered(texts: pl.Series) -> pl.Series:
    """Whether each of these strings is missing, blank or a non-answer.

    >>> is_unanswered(pl.Series([None, " n/a ", "-", "None.", "None of it works", ":-("])).to_list()
    [True, True, True, True, False, False]
    """
    return texts.str.contains(_NO_ANSWER).fill_null(True)


def answers_only(texts: pl.Series) -> pl.Series:
    """The strings with each non-answer emptied, so that it scores as a blank cell does.

    >>> answers_only(pl.Series(["Rude staff", "none", None])).to_list()
    ['Rude staff', '', '']
    """
    return texts.clone().scatter(is_unanswered(texts).arg_true(), "")


def is_answer(text: str | None) -> bool:
    """The opposite of `is_unanswered` for one string, without the cost of a call to polars.

    >>> is_answer("None of it works"), is_answer("None.")
    (True, False)
    """
    return text is not None and not _compiled().fullmatch(text)


@cache
def _compiled() -> Any:
    import regex  # re lacks Unicode's classes

    # Possessive, or a long run of filler would be split in every possible way.
    return regex.compile(_NO_ANSWER.replace(f"{_FILLER}*", f"{_FILLER}*+"))
