"""Callers' data as batches of the few columns that a report may show. No other column gets by."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from sentail.errors import SentailError
from sentail.lexicon.explanation import text_column
from sentail.tables.answers import answers_only
from sentail.tables.cells import as_text
from sentail.tables.columns import Role, find_column, find_text_columns, has_column
from sentail.tables.limits import BATCH_ROWS
from sentail.tables.reading import read_batches
from sentail.tables.terminal import listed, quoted
from sentail.text.batches import as_texts

# A file, a polars or pandas frame, polars frames one after another, or texts.
Data = str | PathLike[str] | pl.DataFrame | Iterable[Any]
_BATCH_BYTES, _MOST_BY = 3_000_000, 6


class Rows:
    """Batches with `row`, `text`, `blank` and, where there are such, `hypothesis` and `label`.

    The columns to break results down by are `by0`, `by1` and so on.
    With several text columns, a row comes once for each, and `question` names the column.
    A pair's own question is `asked`. A `blank` row gave no answer, and its text is emptied.
    """

    def __init__(
        self,
        data: Data,
        texts: str | Sequence[str] | None,
        others: Mapping[Role, str | None],
        by: str | Sequence[str] | None,
        *,
        maps_labels: bool,
        find_pair: Callable[[pl.DataFrame], dict[Role, str]] | None = None,
    ) -> None:
        """Each column must be found, but for a label column that nobody asked for."""
        self.wants_labels = maps_labels or others["label"] is not None
        frames = _frames(data)
        first = next(frames, pl.DataFrame())
        if not first.width:
            raise _nothing_to_report()
        self._frames = chain([first], frames)
        pair = find_pair(first) if find_pair else {}
        # Against documents, a pair has no text of its own, and its hypothesis stands in.
        self.questions = (
            [pair.get("text", pair["hypothesis"])] if pair else find_text_columns(first, texts)
        )
        if len(self.questions) > 1 and self.wants_labels:
            raise SentailError(
                "A row's one label cannot be compared with several answers. Give one "
                "--text-column, or leave out --label-column and --labels."
            )
        has_labels = self.wants_labels or (len(self.questions) == 1 and has_column(first, "label"))
        self.names: dict[str, str] = {
            role: find_column(first, role, given)
            for role, given in others.items()
            if role != "label" or has_labels
        }
        roles: dict[Role, str] = {"hypothesis": "hypothesis", "question": "asked"}
        self.names |= {name: pair[role] for role, name in roles.items() if role in pair}
        asked = [by] if isinstance(by, str) else by or ()
        self.by = list(dict.fromkeys(_by_column(first, given) for given in asked))
        if len(self.by) > _MOST_BY:
            raise SentailError(f"A report takes at most {_MOST_BY} --by columns. Give fewer.")
        self.names |= {f"by{place}": name for place, name in enumerate(self.by)}
        self.file_name = Path(data).name if isinstance(data, str | PathLike) else None

    def __iter__(self) -> Iterator[pl.DataFrame]:
        done, any_text = 0, False
        for frame in self._frames:
            for question in self.questions if frame.height else ():
                batch = self._answers(frame, question).with_row_index("row", done)
                any_text = any_text or not batch["blank"].all()
                ends = batch["text"].str.len_bytes().cast(pl.Int64).cum_sum() // _BATCH_BYTES
                yield from batch.with_columns(part=ends).partition_by("part", include_key=False)
            done += frame.height
        if not any_text:
            raise _nothing_to_report(self.questions if done else None)

    def _answers(self, frame: pl.DataFrame, question: str) -> pl.DataFrame:
        names = {"text": question, **self.names}
        batch = pl.DataFrame({role: as_text(frame[name]) for role, name in names.items()})
        sides = [side for side in ("text", "hypothesis") if side in batch]
        batch = batch.with_columns(answers_only(batch[side]).fill_null("") for side in sides)
        return batch.with_columns(
            blank=pl.any_horizontal(pl.col(sides) == ""), question=pl.lit(question)
        )


def _frames(data: Data) -> Iterator[pl.DataFrame]:
    if isinstance(data, str | PathLike):
        yield from read_batches(Path(data))
    elif isinstance(data, pl.DataFrame):
        yield from data.iter_slices(BATCH_ROWS) if data.height else [data]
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


def _nothing_to_report(columns: list[str] | None = None) -> SentailError:
    if columns is None:
        return SentailError("There are no rows to report on. Give a file that has some.")
    return SentailError(
        f"Every text in the column {listed(columns)} is empty or a non-answer. "
        "Name another with --text-column."
    )
