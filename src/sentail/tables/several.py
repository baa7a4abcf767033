"""Several files as one table: their columns and their labels made to agree."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import polars as pl

from sentail.errors import SentailError
from sentail.tables.answers import answers_only
from sentail.tables.cells import as_text
from sentail.tables.columns import Role, find_column, find_text_columns
from sentail.tables.labels import Meanings, sentiment_meanings
from sentail.tables.terminal import listed

_log = logging.getLogger("sentail")


class Labels(NamedTuple):
    """The distinct sentiment labels of one file, and what they mean if it is read by itself."""

    name: str
    header: frozenset[str]
    meanings: Meanings


def settle_labels(files: Sequence[Labels], mapping: Mapping[str, str] | None) -> list[Meanings]:
    """The sentiment of each file's labels. Files with the same columns are parts of one table.

    A part of a table of 1/0/−1 may happen to hold no −1, and its 0 is neutral all the same.
    """
    pooled: dict[frozenset[str], Meanings] = defaultdict(dict)
    for file in files:
        pooled[file.header] |= file.meanings
    tables = {header: sentiment_meanings(list(found), mapping) for header, found in pooled.items()}
    if swayed := [f.name for f in files if f.meanings.items() - tables[f.header].items()]:
        _log.warning(
            f"Reading 0 as neutral in {listed(swayed, 3)}, as other parts of the table have -1. "
            "If it means negative there, write those labels as words."
        )
    return [tables[file.header] for file in files]


def role_columns(
    first: pl.DataFrame, texts: Sequence[str] | None, others: Mapping[Role, str | None]
) -> dict[Role, list[str]]:
    """The names of the text columns and of each other role's, from a file's `first` batch."""
    found: dict[Role, list[str]] = {"text": find_text_columns(first, texts)}
    return found | {role: [find_column(first, role, given)] for role, given in others.items()}


def by_role(batch: pl.DataFrame, columns: Mapping[Role, Sequence[str]]) -> pl.DataFrame:
    """A column of text under each role's name. Several answers that share a label become one."""
    return pl.DataFrame({role: _joined(batch, names) for role, names in columns.items()})


def _joined(batch: pl.DataFrame, names: Sequence[str]) -> pl.Series:
    if len(names) == 1:
        return as_text(batch[names[0]])
    answers = [answers_only(as_text(batch[name])).replace("", None) for name in names]
    return pl.select(pl.concat_str(answers, separator="\n\n", ignore_nulls=True)).to_series()


@contextmanager
def naming(path: str | None) -> Iterator[None]:
    """Say which of several files an error is about."""
    try:
        yield
    except SentailError as error:
        raise SentailError(f"{path}: {error}" if path else str(error)) from error


def conformed(first: pl.DataFrame, first_path: str, batch: pl.DataFrame, path: str) -> pl.DataFrame:
    """A later file's batch in the first file's columns, so long as nothing is lost by it."""
    if batch.schema == first.schema:
        return batch
    if set(batch.columns) != set(first.columns):
        raise SentailError(
            f"{path} has the columns {listed(batch.columns)}, but {first_path} has "
            f"{listed(first.columns)}. Run the command on each file by itself."
        )
    columns = []
    for name, dtype in first.schema.items():
        column = as_text(batch[name]) if dtype == pl.String else batch[name]
        if column.dtype != dtype and column.null_count() < len(column):
            raise SentailError(
                f"The column {listed([name])} is {column.dtype} in {path}, but {dtype} in "
                f"{first_path}. Run the command on each file by itself."
            )
        columns.append(column.cast(dtype))
    return pl.DataFrame(columns)
