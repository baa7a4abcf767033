"""The file of themes that `sentail themes` writes and its user edits."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl

from sentail.errors import SentailError
from sentail.tables.cells import as_text
from sentail.tables.reading import read_table
from sentail.tables.terminal import listed
from sentail.tables.vocabulary import fold

_SEPARATOR = re.compile(r"[,;\n\u060c\u061b]")


def read_themes(path: Path) -> dict[str, list[str]]:
    """Each theme of a file with its terms, which may be none."""
    table = read_table(path)
    if table.columns == ["text"]:  # a line for each name, or for `name: term, term`
        lines = table["text"].str.splitn(":", 2).struct.rename_fields(["theme", "terms"])
        table = lines.struct.unnest()
    return themes_in(table, str(path))


def themes_in(table: Any, name: str) -> dict[str, list[str]]:
    """The same from a polars or pandas table. A theme may take several rows."""
    columns = {fold(str(column)).removesuffix("s"): column for column in table.columns}
    if "theme" not in columns:
        raise SentailError(
            f"{name} has no column 'theme', only {listed(list(map(str, table.columns)))}. "
            "It needs the columns theme and terms, as `sentail themes` writes them."
        )
    names = _cells(table[columns["theme"]])
    terms = _cells(table[columns["term"]]) if "term" in columns else [""] * len(names)
    themes: dict[str, list[str]] = {}
    for theme, cell in zip(names, terms, strict=True):
        if theme.strip():
            themes.setdefault(theme.strip(), []).extend(split_terms(cell))
    if not themes:
        raise SentailError(f"{name} lists no theme. Give each a row.")
    return themes


def split_terms(cell: str) -> list[str]:
    """The terms in one cell, with commas, semicolons or line breaks between them."""
    return list(filter(None, map(str.strip, _SEPARATOR.split(cell))))


def _cells(column: Iterable[object]) -> list[str]:
    if isinstance(column, pl.Series) and not column.dtype.is_nested():
        column = as_text(column)
    cells = (", ".join(c) if isinstance(c, list | pl.Series) else c for c in column)
    return [cell if isinstance(cell, str) else "" for cell in cells]
