"""From a dropped file to rows in the project, and from a chosen column to an analysis."""

import hashlib
import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from sentail import Lexicon, SentailError
from sentail.lexicon.aspects.catalogue import Theme
from sentail.lexicon.aspects.themes import settle_themes
from sentail.service import limits
from sentail.service.notes import collected_notes
from sentail.service.refusals import RefusalError
from sentail.service.workbench.project import Project
from sentail.tables.answers import answers_only, is_unanswered
from sentail.tables.cells import as_text
from sentail.tables.columns import find_column
from sentail.tables.pairs import holds_pairs
from sentail.tables.reading import ReadOptions, read_batches
from sentail.tables.terminal import quoted
from sentail.tables.writing import write_table

LARGEST_SAMPLE = 2000
_GLANCE_ROWS = 1000


class Column(NamedTuple):
    name: str
    examples: list[str]


def add_upload(project: Project, path: Path, name: str, how: ReadOptions) -> tuple[int, str | None]:
    """Keep the rows of an uploaded file. Gives its id, and its text column if there is no doubt."""
    try:
        with collected_notes() as notes:
            rows = _rows_within_limits(path, how)
        write_table(rows, kept := path.with_name("rows.parquet"))
    except SentailError as error:
        raise SentailError(str(error).replace(str(path), name)) from error
    if rows.is_empty():
        raise SentailError(f"{name} has no rows. Choose a file that has some.")
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.sha256(repr(how).encode())).hexdigest()
    notes = [note.replace(str(path), name) for note in notes]
    added = project.add_file(digest, name, rows.height, notes, kept.read_bytes())
    try:
        return added, None if holds_pairs(rows) else find_column(rows, "text")
    except SentailError:
        return added, None


def rows_of(project: Project, file: int) -> tuple[str, pl.DataFrame]:
    """A file's name and rows."""
    name, parquet = project.file(file)
    return name, pl.read_parquet(io.BytesIO(parquet))


def text_columns(rows: pl.DataFrame) -> list[Column]:
    """The columns that could hold the texts, the wordiest first."""
    glance = rows.gather_every(rows.height // _GLANCE_ROWS + 1)
    columns = [cells.filter(~is_unanswered(cells)) for cells in glance if cells.dtype == pl.String]
    columns = [cells.unique(maintain_order=True) for cells in columns]
    columns.sort(key=lambda cells: -cells.str.count_matches(r"\p{L}").sum())
    return [Column(cells.name, cells.head(3).to_list()) for cells in columns]


def add_analysis(
    project: Project, lexicon: Lexicon, file: int, column: str, themes: tuple[Theme, ...] | None
) -> int:
    """Find the themes of a column, unless some are given, and draw the sample to label."""
    _, rows = rows_of(project, file)
    texts = answers_only(as_text(rows[find_column(rows, "text", column)]))
    answered = np.flatnonzero((texts != "").to_numpy())
    if not len(answered):
        raise SentailError(
            f"Every cell of {quoted(column)} is empty or a non-answer. Choose another."
        )
    settled = settle_themes(lexicon, texts.to_list(), themes)
    stored = [[theme.name, theme.terms, sorted(theme.without), theme.is_given] for theme in settled]
    sample = np.random.default_rng().permutation(answered)[:LARGEST_SAMPLE]
    return project.add_analysis(file, texts.name, stored, sample.tolist())


def _rows_within_limits(path: Path, how: ReadOptions) -> pl.DataFrame:
    batches, rows, size = [], 0, 0.0
    for batch in read_batches(path, how):
        batches.append(batch)
        rows, size = rows + batch.height, size + batch.estimated_size()
        if rows > limits.UPLOAD_ROWS or size > limits.TABLE_BYTES:
            raise RefusalError(
                413,
                f"The workbench takes {limits.UPLOAD_ROWS:,} rows, and "
                f"{limits.TABLE_BYTES // 10**6} MB once unpacked. For more, run sentail report.",
            )
    return pl.concat(batches)
