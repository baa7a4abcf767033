"""Which of a table's columns holds what, and adding ours beside them."""

import logging
from collections.abc import Sequence
from typing import Literal

import polars as pl

from sentail.errors import SentailError
from sentail.tables import vocabulary
from sentail.tables.answers import is_unanswered
from sentail.tables.layout import is_unnamed
from sentail.tables.terminal import listed, quoted

Role = Literal["text", "hypothesis", "question", "target", "label"]
SUFFIX = "_sentail"
_MOST_DESCRIBED = 12
_SAMPLE_ROWS = 1000
_FIGURE = r"^[\s\p{Sc}+\-−(]*\d[\d\s\p{Sc}.,٫٬:/%+\-)TZ]*$"  # a number, a price or a date
_log = logging.getLogger("sentail")
_OUTPUTS = (
    ("sentiment", "polarity", "confidence", "coverage", "language"),
    ("verdict", "probability", "reason"),
)


def find_column(frame: pl.DataFrame, role: Role, given: str | None = None) -> str:
    """The column for `role`: the one `given` by name or by number from 1, or the usual one.

    A note names the text column, unless it is called text or was given by its name.

    >>> find_column(pl.DataFrame({"id": [7], "Text": ["Good"]}), "text")
    'Text'
    """
    found = _candidates(frame, role) if given is None else _named(frame.columns, given)
    if len(found) == 1:
        dtype = frame.schema[found[0]]
        if role != "label" and (dtype.is_nested() or dtype == pl.Binary):
            kind = {pl.Binary: "bytes", pl.Struct: "records"}.get(dtype.base_type(), "lists")
            raise SentailError(
                f"The column {quoted(found[0])} holds {kind}, not texts. Give --{role}-column "
                "another, or save the file again with the texts in a column of strings."
            )
        if role == "text" and vocabulary.fold(found[0]) not in (
            "text",
            vocabulary.fold(given or ""),
        ):
            fix = "" if given or frame.width == 1 else " To read another, give --text-column."
            note = f"Took the column {quoted(found[0], 80)} for the texts.{fix}"
            _log.warning(note, extra={"is_about_results": True})
        return found[0]
    if found:
        cause = f"The {role} column could be any of {listed(found)}"
    elif given is None:
        cause = f"Found no {role} column"
        if role == "text" and (figures := _figures_named_as_text(frame)):
            cause += f", as {quoted(figures[0])} holds numbers"
    else:
        cause = f"There is no column {quoted(given)}"
    raise SentailError(
        f"{cause}. Give --{role}-column a name or a number from 1. "
        f"The columns are: {_described(frame)}."
    )


def find_text_columns(frame: pl.DataFrame, given: str | Sequence[str] | None) -> list[str]:
    """The text columns that are `given`, each by name or by number from 1, or the usual one.

    >>> find_text_columns(pl.DataFrame({"liked": ["Tea"], "disliked": ["Noise"]}), ["disliked"])
    ['disliked']
    """
    asked: Sequence[str | None] = [given] if isinstance(given, str) else given or [None]
    return list(dict.fromkeys(find_column(frame, "text", name) for name in asked))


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
    return bool(_candidates(frame, role))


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


def _candidates(frame: pl.DataFrame, role: Role) -> list[str]:
    ours = _our_output(frame.columns)
    theirs = [column for column in frame.columns if column not in ours]
    if role != "text":
        return usual_columns(theirs, role)
    sample = frame.head(_SAMPLE_ROWS)
    named = [name for name in _named_as_text(theirs) if not _holds_figures(sample[name])]
    found = usual_columns(named, role) or named
    if not found:  # A column that is called just that is the user's own choice.
        return [name for name in theirs if vocabulary.fold(name) == "text"]
    if vocabulary.fold(found[0]) == "text":
        return found
    # In a survey, the comment box is one answer among several.
    found = [name for name in theirs if name in found or _holds_answers(sample[name])]
    is_further = len(theirs) > 1 and vocabulary.FURTHER & set(vocabulary.words(found[0]))
    return [] if len(found) == 1 and is_further and _has_other_prose(sample, found[0]) else found


def _named_as_text(columns: list[str]) -> list[str]:
    if len(columns) == 1 and not vocabulary.is_usual(columns[0], "hypothesis", "label"):
        return columns
    return [
        name
        for name in columns
        if vocabulary.is_usual(name, "text") or vocabulary.is_compound_text_name(name)
    ]


def _figures_named_as_text(frame: pl.DataFrame) -> list[str]:
    sample = frame.head(_SAMPLE_ROWS)
    return [name for name in _named_as_text(frame.columns) if _holds_figures(sample[name])]


def _holds_figures(column: pl.Series) -> bool:
    if column.dtype != pl.String:
        return column.dtype.is_numeric() or column.dtype.is_temporal() or column.dtype == pl.Boolean
    cells = column.filter(~is_unanswered(column))
    return int(cells.str.contains(_FIGURE).sum()) > 0.8 * len(cells)


def _holds_prose(column: pl.Series) -> bool:
    """Whether it has phrases, and few enough repeats not to be a choice from a list."""
    if column.dtype != pl.String:
        return False
    cells = column.filter(~is_unanswered(column))
    phrases = cells.filter(
        cells.str.contains(r"\p{L}{2}\W*\s\W*\p{L}{2}") & ~cells.str.contains(r"^\d")
    )
    return 2 * phrases.n_unique() > len(phrases)


def _holds_answers(column: pl.Series) -> bool:
    name = column.name
    is_question = "?" in name or "؟" in name or len(vocabulary.words(name)) > 4
    return is_question and _holds_prose(column)


def _has_other_prose(sample: pl.DataFrame, name: str) -> bool:
    return any(_holds_prose(column) for column in sample if column.name != name)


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
