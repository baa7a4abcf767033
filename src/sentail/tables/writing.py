"""Tables out, a batch at a time, in the format that the file's suffix names."""

import io
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, Protocol

import polars as pl

from sentail.errors import SentailError, unknown_choice
from sentail.tables.atomic import atomic_write
from sentail.tables.cells import as_text, guard_formulas, unextended
from sentail.tables.terminal import printable
from sentail.tables.workbooks.writing import excel_writer

VADER_SCALE = 4


class TableWriter(Protocol):
    """Takes batches that all have the same columns."""

    def write(self, frame: pl.DataFrame) -> None: ...


@contextmanager
def table_writer(path: Path | None) -> Iterator[TableWriter]:
    """A writer whose file appears, whole, when the block ends. None is TSV on standard output.

    A closed pipe raises BrokenPipeError, so that the caller can stop its work.
    """
    if path is None:
        yield _Delimited(_print, "\t", _for_terminal if sys.stdout.isatty() else None)
        return
    check_output_format(path)
    with atomic_write(path) as file, _WRITERS[path.suffix.lower()](file) as writer:
        yield writer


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
        protect: Callable[[pl.DataFrame], pl.DataFrame] | None = None,
    ) -> None:
        self._send = send
        self._separator = separator
        self._protect = protect
        self._started = False

    def write(self, frame: pl.DataFrame) -> None:
        frame = _plain(frame, keep_nested=False)
        frame = self._protect(frame) if self._protect else frame
        # Through a buffer, so that a full disk or a closed pipe is Python's own error.
        buffer = io.BytesIO()
        if not self._started:
            frame.clear().write_csv(
                buffer,
                separator=self._separator,
                include_bom=self._separator == ",",  # Without it Excel garbles Arabic.
                quote_style="always" if self._needs_quoted_header(frame) else "necessary",
            )
        self._started = True
        # A blank line would be no row at all.
        null = '""' if frame.width == 1 else ""
        frame.write_csv(buffer, separator=self._separator, include_header=False, null_value=null)
        self._send(buffer.getvalue())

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


class _Parts:
    """Batches kept on disk, since polars writes Parquet only from a source that it can pull."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.paths: list[Path] = []

    def write(self, frame: pl.DataFrame) -> None:
        self.paths.append(self._folder / f"{len(self.paths)}.arrow")
        # Parquet has no type for a record with no fields, such as JSON's {}.
        hollow = [as_text(column) for column in frame if "Struct({})" in str(column.dtype)]
        frame.with_columns(hollow).write_ipc(self.paths[-1], compression="lz4")


@contextmanager
def _parquet_writer(file: BinaryIO) -> Iterator[TableWriter]:
    with tempfile.TemporaryDirectory(prefix="sentail-") as folder:
        parts = _Parts(Path(folder))
        try:
            yield parts
            scans = [pl.scan_ipc(path, glob=False) for path in parts.paths] or [pl.LazyFrame()]
            pl.concat(scans, how="vertical_relaxed").sink_parquet(file, row_group_size=50_000)
        except pl.exceptions.PolarsError as error:
            raise OSError(printable(str(error).partition("\n")[0])) from error


_WRITERS: dict[str, Callable[[BinaryIO], AbstractContextManager[TableWriter]]] = {
    ".csv": lambda file: nullcontext(_Delimited(file.write, ",", guard_formulas)),
    ".tsv": lambda file: nullcontext(_Delimited(file.write, "\t")),
    ".jsonl": lambda file: nullcontext(_JsonLines(file)),
    ".parquet": _parquet_writer,
    ".xlsx": excel_writer,
}


def _plain(frame: pl.DataFrame, keep_nested: bool) -> pl.DataFrame:
    """Spell out the types that a text format has no way to write."""
    frame = frame.with_columns(map(unextended, frame))
    return frame.with_columns(
        as_text(column)
        for column in frame
        if column.dtype in (pl.Binary, pl.Duration, pl.Categorical, pl.Enum)
        or (column.dtype.is_nested() and not keep_nested)
    )


def _for_terminal(frame: pl.DataFrame) -> pl.DataFrame:
    shown = pl.col(pl.String).map_elements(printable, return_dtype=pl.String)
    return frame.with_columns(shown).rename(printable)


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
        raise SentailError(
            f"Cannot write to standard output: {error.strerror}. Make room, or give -o."
        ) from error
