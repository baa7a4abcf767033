"""Tables out, a batch at a time, in the format that the file's suffix names."""

import io
import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, Protocol

import polars as pl

from sentail.errors import unknown_choice, unwritable_output
from sentail.tables.atomic import atomic_write
from sentail.tables.cells import as_text, guard_formulas, spelled_out, unextended
from sentail.tables.terminal import printable
from sentail.tables.workbooks.writing import excel_writer

VADER_SCALE = 4
# Makes other rows of a batch and its results, given the number of the batch's first row.
Reshape = Callable[[pl.DataFrame, int], pl.DataFrame]
_BYTES = re.compile(r"\bBinary[,)}]")
_log = logging.getLogger("sentail")


class TableWriter(Protocol):
    """Takes batches that all have the same columns."""

    def write(self, frame: pl.DataFrame) -> None: ...


def note_guarded(cells: int) -> None:
    """Say how many cells got an apostrophe, if any did."""
    if cells:
        _log.warning(
            f"Put an apostrophe before {cells:,} cell(s) that a spreadsheet would run as a "
            "formula. To keep them unchanged, write .xlsx, .jsonl or .parquet."
        )


@contextmanager
def table_writer(
    path: Path | None, on_guarded: Callable[[int], object] = note_guarded
) -> Iterator[TableWriter]:
    """A writer whose file appears, whole, when the block ends. None is TSV on standard output.

    `on_guarded` is then given the number of cells that were guarded against running as formulas.
    A closed pipe raises BrokenPipeError, so that the caller can stop its work.
    """
    if path is None:
        yield _Delimited(_print, "\t", on_terminal=sys.stdout.isatty())
        return
    check_output_format(path)
    with atomic_write(path) as file, _WRITERS[path.suffix.lower()](file) as writer:
        yield writer
    on_guarded(writer.guarded if isinstance(writer, _Delimited) else 0)


def reshaped(batches: Iterable[pl.DataFrame], reshape: Reshape | None) -> Iterator[pl.DataFrame]:
    """Each batch as it is to be written."""
    done = 0
    for batch in batches:
        yield reshape(batch, done) if reshape else batch
        done += batch.height


def check_output_format(path: Path) -> None:
    """Raise unless the suffix of `path` names a format that we write."""
    if path.suffix.lower() not in _WRITERS:
        raise unknown_choice("output format", path.suffix or path.name, _WRITERS)


def write_table(frame: pl.DataFrame, path: Path | None) -> None:
    """Write a whole table."""
    with table_writer(path) as writer:
        writer.write(frame)


def write_vader(frame: pl.DataFrame, path: Path) -> None:
    """Write `term` and `polarity` as a VADER lexicon: −4 to 4, with no raters' columns filled."""
    lines = frame.select(
        pl.col("term").str.replace_all(r"[\s\x1c-\x1f]+", " ").str.strip_chars(),
        (pl.col("polarity").cast(pl.Float64) * VADER_SCALE).round(6),
        deviation=pl.lit(0.0),
        ratings=pl.lit("[]"),
    ).filter(pl.col("term") != "", pl.col("polarity").is_finite())
    with atomic_write(path) as file:
        file.write(
            lines.write_csv(separator="\t", include_header=False, quote_style="never").encode()
        )


class _Delimited:
    def __init__(
        self,
        send: Callable[[bytes], object],
        separator: str,
        *,
        guards: bool = False,
        on_terminal: bool = False,
    ) -> None:
        self._send, self._separator = send, separator
        self._guards, self._on_terminal = guards, on_terminal
        self._started = False
        self.guarded = 0

    def write(self, frame: pl.DataFrame) -> None:
        frame = _plain(frame, keep_nested=False)
        # Through a buffer, so that a full disk or a closed pipe is Python's own error.
        buffer = io.BytesIO()
        if not self._started:
            names = pl.DataFrame([frame.columns], orient="row")
            self._protected(names).write_csv(
                buffer,
                separator=self._separator,
                include_header=False,
                include_bom=self._separator == ",",  # Without it Excel garbles all but ASCII.
                quote_style="always" if self._needs_quoted_header(frame) else "necessary",
            )
        self._started = True
        # A blank line would be no row at all.
        null = '""' if frame.width == 1 else ""
        self._protected(frame).write_csv(
            buffer, separator=self._separator, include_header=False, null_value=null
        )
        self._send(buffer.getvalue())

    def _protected(self, frame: pl.DataFrame) -> pl.DataFrame:
        if self._on_terminal:
            return frame.with_columns(pl.col(pl.String).map_elements(printable, pl.String))
        if self._guards:
            frame, cells = guard_formulas(frame)
            self.guarded += cells
        return frame

    def _needs_quoted_header(self, frame: pl.DataFrame) -> bool:
        """Whether TSV's quoted cells could pass for unquoted rows. A quoted header settles it."""
        risky = r"[\r\n]" if frame.width == 1 else r"\t"
        texts = (column for column in frame if column.dtype == pl.String)
        return self._separator == "\t" and any(text.str.contains(risky).any() for text in texts)


class _JsonLines:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, frame: pl.DataFrame) -> None:
        buffer = io.BytesIO()
        _plain(frame, keep_nested=True).write_ndjson(buffer)
        self._file.write(buffer.getbuffer())


def _parquet_writer(file: BinaryIO) -> AbstractContextManager[TableWriter]:
    from sentail.tables.parquet import parquet_writer

    return parquet_writer(file)


_WRITERS: dict[str, Callable[[BinaryIO], AbstractContextManager[TableWriter]]] = {
    ".csv": lambda file: nullcontext(_Delimited(file.write, ",", guards=True)),
    ".tsv": lambda file: nullcontext(_Delimited(file.write, "\t", guards=True)),
    ".jsonl": lambda file: nullcontext(_JsonLines(file)),
    ".parquet": _parquet_writer,
    ".xlsx": excel_writer,
}


def _plain(frame: pl.DataFrame, keep_nested: bool) -> pl.DataFrame:
    """Spell out the types that a text format has no way to write."""
    frame = frame.with_columns(spelled_out(unextended(column)) for column in frame)
    # Bytes that are still left lie in a map, which polars cannot write as JSON.
    return frame.with_columns(
        as_text(column)
        for column in frame
        if column.dtype.is_nested() and (not keep_nested or _BYTES.search(str(column.dtype)))
    )


def _print(content: bytes) -> None:
    try:
        sys.stdout.flush()
        if hasattr(sys.stdout, "buffer"):
            sys.stdout.buffer.write(content)
        else:  # A notebook's output takes only text.
            sys.stdout.write(content.decode())
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable_output(error) from error
