"""A list of passages in one cell, as JSON, pandas or NumPy spells it."""

import ast
import json
import re
import warnings

from sentail.errors import SentailError
from sentail.tables.terminal import quoted

_STRING = r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\""""
_OTHER = r"None|null|nan|NaN|[Tt]rue|[Ff]alse|-?\d[\d.]*+|\.\.\."
# NumPy puts no commas between its strings, so Python's own parser would run them together.
_ITEM = re.compile(rf"\s*+(?:(?:np\.str_\()?(?P<text>{_STRING})\)?|(?P<other>{_OTHER}))\s*+,?")
_LIST = re.compile(r"\s*+(?:array\()?\[(.*)\](?:,\s*dtype=[^()]{1,20}\)|\))?\s*", re.DOTALL)
_OPENING = re.compile(r"\s*+(?:array\()?\[")
_MISSING = ("None", "null", "nan", "NaN")
_FULLEST_CELL = 32_767  # a spreadsheet cuts a cell here


def listed_passages(cell: str) -> list[str] | None:
    """The passages that a cell lists, or None if it is an ordinary text.

    >>> listed_passages("['It opens at nine.' 'Entry is free.']"), listed_passages("[1] A note")
    (['It opens at nine.', 'Entry is free.'], None)
    """
    if not _OPENING.match(cell):
        return None
    whole = _LIST.fullmatch(cell)
    if not whole:
        if len(cell) == _FULLEST_CELL and cell.startswith(("['", '["')):
            raise SentailError(
                f"The list of passages {quoted(cell)} was cut off by a spreadsheet. "
                "Save the rows as CSV, JSON Lines or Parquet."
            )
        return None
    inner, items, at = whole[1].rstrip(), [], 0
    while at < len(inner) and (item := _ITEM.match(inner, at)):
        items.append(item)
        at = item.end()
    if at < len(inner) or (items and not any(item["text"] for item in items)):
        return None
    for other in filter(None, (item["other"] for item in items)):
        if other == "...":
            raise SentailError(
                f"NumPy left passages out of {quoted(cell)}. Save the rows as JSON or Parquet."
            )
        if other not in _MISSING:
            raise SentailError(
                f"The list {quoted(cell)} holds {other}. Each passage must be a text."
            )
    try:
        return [_unquoted(item["text"] or '""') for item in items]
    except (ValueError, SyntaxError):
        return None


def _unquoted(literal: str) -> str:
    if "\\" not in literal:
        return literal[1:-1]
    try:  # JSON first, since only it joins a pair of surrogates
        text = json.loads(literal, strict=False)
    except ValueError:
        with warnings.catch_warnings(action="ignore"):  # about an escape that means nothing
            text = ast.literal_eval(literal)
    return str(text)
