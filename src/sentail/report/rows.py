"""Callers' data as batches of the few columns that a report may show. No other column gets by."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from sentail.errors import SentailError
from sentail.lexicon.explanation import text_column
from sentail.tables.cells import as_text
from sentail.tables.columns import Role, find_column, has_column
from sentail.tables.limits import BATCH_ROWS
from sentail.tables.reading import read_batches
from sentail.tables.terminal import listed, quoted
from sentail.text.batches import as_texts, batch_slices

# A file, a polars or pandas frame, polars frames one after another, or texts.
Data = str | PathLike[str] | pl.DataFrame | Iterable[Any]
_BATCH_CHARACTERS = 3_000_000


class Rows:
    """Batches with `row`, `text`, and `hypothesis`, `label` and `by` where there are such."""

    def __init__(
        self, data: Data, columns: Mapping[Role, str | None], by: str | None, *, maps_labels: bool
    ) -> None:
        """Each of `columns` must be found, but for a label column that nobody asked for."""
        self.wants_labels = maps_labels or columns["label"] is not None
        frames = _frames(data)
        first = next(frames, pl.DataFrame())
        if not first.width:
            raise _nothing_to_report()
        self._frames = chain([first], frames)
        self.names: dict[str, str] = {
            role: find_column(first, role, given)
            for role, given in columns.items()
            if role != "label" or self.wants_labels or has_column(first, role)
        }
        if by is not None:
            self.names["by"] = _by_column(first, by)
        self.file_name = Path(data).name if isinstance(data, str | PathLike) else None

    def __iter__(self) -> Iterator[pl.DataFrame]:
        done, any_text = 0, False
        for frame in self._frames:
            batch = pl.DataFrame({role: as_text(frame[name]) for role, name in self.names.items()})
            sides = [side for side in ("text", "hypothesis") if side in batch]
            batch = batch.with_columns(pl.col(sides).fill_null("")).with_row_index("row", done)
            batch = batch.with_columns(blank=~pl.col("text").str.contains(r"\S"))
            done, any_text = done + batch.height, any_text or not batch["blank"].all()
            if batch.height:
                yield from (
                    batch[rows]
                    for rows in batch_slices(batch["text"].to_list(), size=_BATCH_CHARACTERS)
                )
        if not any_text:
            raise _nothing_to_report(self.names["text"] if done else None)


def _frames(data: Data) -> Iterator[pl.DataFrame]:
    if isinstance(data, str | PathLike):
        yield from read_batches(Path(data))
    elif isinstance(data, pl.DataFrame):
        yield data.clear()
        yield from data.iter_slices(BATCH_ROWS)
    elif hasattr(data, "iloc") and hasattr(data, "columns"):
        for start in range(0, max(len(data.iloc[:]), 1), BATCH_ROWS):
            part = data.iloc[start : start + BATCH_ROWS].astype("string")
            yield pl.DataFrame({str(name): text_column(as_texts(c)) for name, c in part.items()})
    elif isinstance(data, Mapping) or not isinstance(data, Iterable):
        raise SentailError(
            f"Cannot report on a {type(data).__name__}. Pass a file's path, a data frame or texts."
        )
    else:
        values = iter(data)
        for first in values:
            if isinstance(first, pl.DataFrame):
                yield first
            else:
                texts = as_texts([first, *islice(values, BATCH_ROWS - 1)])
                yield pl.DataFrame({"text": text_column(texts)})


def _by_column(frame: pl.DataFrame, given: str) -> str:
    try:
        return find_column(frame, "label", given)  # a name is matched alike for every role
    except SentailError:
        raise SentailError(
            f"Cannot tell which column {quoted(given)} is. Give --by a name or a number from 1. "
            f"The columns are: {listed(frame.columns)}."
        ) from None


def _nothing_to_report(column: str | None = None) -> SentailError:
    if column is None:
        return SentailError("There are no rows to report on. Give a file that has some.")
    return SentailError(
        f"Every text in the column {quoted(column)} is empty. Name another with --text-column."
    )
