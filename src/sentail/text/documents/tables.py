"""Turns a table into statements: each cell with the names of its row and its column."""

import re

from sentail.text.documents.fields import state_field, truth
from sentail.text.documents.markup import without_markup
from sentail.text.documents.traced import Traced
from sentail.text.documents.wording import key, wording_for

_BAR = re.compile(r"(?<!\\)\|")
_TAB = re.compile(r"\t")
_DIVIDER = re.compile(r"[|:+\s=-]+")
LONGEST_NAME = 120  # characters of a name that is repeated in each statement under it


def read_table(rows: list[Traced]) -> list[Traced] | None:
    """The statements of some lines, or None if they are no table."""
    divided = len(rows) > 1 and is_divider(rows[1])
    header, *body = [_cells(row) for row in rows if not is_divider(row)] or [[]]
    if not divided and "\t" in rows[0].text and body and len(body[0]) == len(header) + 1:
        header = [header[0].cut(0, 0), *header]  # an empty corner went with the indent
    if len(header) == 2 and all(len(cells) == 2 for cells in body):
        first = header[1].text
        if truth(first) is not None or (body and not divided and any(map(str.isdecimal, first))):
            return [state_field(name, value) for name, value in [header, *body]]  # no header
    if not body or len(header) < 2:
        return None
    if not divided and any(len(cells) != len(header) for cells in body):
        return None
    wording = wording_for(rows[0].text)
    corner, *columns = [cell.text[:LONGEST_NAME] for cell in header]
    # The rows of a comparison are features, and its columns the things that have them.
    by_feature = not corner or key(corner) in wording["feature"]
    statements = []
    for name, *cells in body:
        row = name.text[:LONGEST_NAME]
        kind = "" if key(corner) in wording["unnamed"] or key(corner) in key(row) else corner
        for column, cell in zip(columns + [""] * len(cells), cells, strict=False):
            if not cell.text.strip("-–— "):
                continue
            is_state = truth(cell.text) is not None and wording.is_participle(key(column))
            if key(column) in wording["unnamed"]:
                statement = state_field(row, cell)
            elif by_feature and not (len(columns) == 1 and is_state):
                statement = state_field(row, cell, owner=column)
            else:
                owner = row if by_feature else wording.word("row").format(name=row, kind=kind)
                statement = state_field(column, cell, owner=owner.strip())
            statements.append(statement.in_context(rows[0].start, name.start))
    return statements


def is_divider(row: Traced) -> bool:
    return bool(_DIVIDER.fullmatch(row.text))


def _cells(row: Traced) -> list[Traced]:
    if "|" not in row.text:
        return [without_markup(cell.strip()) for cell in row.split(_TAB)]
    inner = row.cut(row.text.startswith("|"), -1 if row.text.endswith("|") else None)
    return [without_markup(cell.strip()) for cell in inner.split(_BAR)]
