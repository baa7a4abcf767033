"""Which of a table's columns holds what, and adding ours beside them."""

from typing import Literal

import polars as pl

from sentail.errors import SentailError
from sentail.tables import vocabulary
from sentail.tables.layout import is_unnamed
from sentail.tables.terminal import listed, quoted

Role = Literal["text", "hypothesis", "label"]
SUFFIX = "_sentail"
_MOST_DESCRIBED = 12
_OUTPUTS = (
    ("sentiment", "polarity", "confidence", "coverage"),
    ("verdict", "probability", "reason"),
)


def find_column(frame: pl.DataFrame, role: Role, given: str | None = None) -> str:
    """The column for `role`: the one `given` by name or by number from 1, or the usual one."""
    found = _candidates(frame.columns, role) if given is None else _named(frame.columns, given)
    if len(found) == 1:
        dtype = frame.schema[found[0]]
        if role != "label" and (dtype.is_nested() or dtype == pl.Binary):
            kind = {pl.Binary: "bytes", pl.Struct: "records"}.get(dtype.base_type(), "lists")
            raise SentailError(
                f"The column {quoted(found[0])} holds {kind}, not texts. Give --{role}-column "
                "another, or save the file again with the texts in a column of strings."
            )
        return found[0]
    if found:
        cause = f"The {role} column could be any of {listed(found)}"
    elif given is None:
        cause = f"Found no {role} column"
    else:
        cause = f"There is no column {quoted(given)}"
    raise SentailError(
        f"{cause}. Give --{role}-column a name or a number from 1. "
        f"The columns are: {_described(frame)}."
    )


def _described(frame: pl.DataFrame) -> str:
    """Columns that have no names are told apart by their first cells."""
    if frame.is_empty() or frame.width > _MOST_DESCRIBED or not all(map(is_unnamed, frame.columns)):
        return listed(frame.columns)
    cells = enumerate(frame.row(0), 1)
    return ", ".join(
        f"{number} ({quoted('' if cell is None else cell, 24)})" for number, cell in cells
    )


def has_column(frame: pl.DataFrame, role: Role) -> bool:
    """Whether any column could serve `role` unasked. If several could, `find_column` says so."""
    return bool(_candidates(frame.columns, role))


def append_columns(frame: pl.DataFrame, added: pl.DataFrame) -> pl.DataFrame:
    """`frame` and then `added`, whose columns get a suffix where their name is taken."""
    columns = {column.name: column for column in frame}
    for column in added:
        name = column.name
        while name in columns:
            name += SUFFIX
        columns[name] = column
    return pl.DataFrame(columns)


def usual_columns(columns: list[str], role: str) -> list[str]:
    """The columns that bear the most usual of the names for `role`."""
    for tier in vocabulary.COLUMN_NAMES[role]:
        if found := [column for column in columns if vocabulary.fold(column) in tier]:
            return found
    return []


def _named(columns: list[str], given: str) -> list[str]:
    if given in columns:
        return [given]
    if found := [name for name in columns if vocabulary.fold(name) == vocabulary.fold(given)]:
        return found
    return [name for position, name in enumerate(columns, 1) if str(position) == given.strip()]


def _candidates(columns: list[str], role: Role) -> list[str]:
    ours = _our_output(columns)
    theirs = [column for column in columns if column not in ours]
    found = usual_columns(theirs, role)
    if found or role != "text":
        return found
    if len(theirs) == 1 and not vocabulary.is_usual(theirs[0], "hypothesis", "label"):
        return theirs
    return list(filter(vocabulary.is_compound_text_name, theirs))


def _our_output(columns: list[str]) -> set[str]:
    """The columns that earlier runs added. It takes three of a run's names to tell one."""
    ours: set[str] = set()
    for names in _OUTPUTS:
        copies = [[c for c in columns if c.replace(SUFFIX, "") == name] for name in names]
        runs = sorted(map(len, copies))[-3]
        for same in copies:
            # A copy beyond the runs is the user's own, and has the shortest name.
            ours.update(sorted(same, key=len, reverse=True)[:runs])
    return ours
