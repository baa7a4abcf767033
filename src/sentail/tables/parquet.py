"""Parquet, a page at a time. Polars would hold a whole row group, often the whole file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.cells import as_text, converted
from sentail.tables.source import Source
from sentail.tables.terminal import first_line

# A file does not tell the size of its repeated texts, so rows are gathered a few at a time.
_STEP_ROWS = 512
_ROW_GROUP_BYTES = 16 << 20
_ODD_OFFSET = re.compile(r"[+-]\d\d:?(?!00)\d\d")  # polars knows only those of whole hours


def read_parquet(source: Source) -> Iterator[pl.DataFrame]:
    """Batches of about `limits.BLOCK_BYTES`, after an empty one that gives the columns."""
    try:
        with source.seekable() as content:
            file = pq.ParquetFile(content, buffer_size=1 << 20, pre_buffer=False)
            limits.check_width(source.name, len(file.schema_arrow))
            schema = pa.schema(_readable(source.name, field, 1) for field in file.schema_arrow)
            for batches in _gathered(file):
                table = pa.Table.from_batches(batches, file.schema_arrow)
                yield pl.DataFrame(table if table.schema == schema else table.cast(schema))
    except (pa.ArrowException, OSError) as error:
        raise SentailError(
            f"{source.name} is not readable Parquet ({first_line(error)}). Save it again."
        ) from error


def _gathered(file: Any) -> Iterator[list[Any]]:
    yield []
    batches, size, rows = [], 0, 0
    for number in range(file.num_row_groups):
        group = file.metadata.row_group(number)
        fitting = group.num_rows * limits.BLOCK_BYTES // max(group.total_byte_size, 1)
        step = max(1, min(_STEP_ROWS, fitting))
        for batch in file.iter_batches(step, [number], use_threads=False):
            batches.append(batch)
            size, rows = size + batch.get_total_buffer_size(), rows + len(batch)
            if size >= limits.BLOCK_BYTES or rows + _STEP_ROWS > limits.BATCH_ROWS:
                yield batches
                batches, size, rows = [], 0, 0
    yield batches


def _readable(name: str, field: Any, depth: int) -> Any:
    """The field with its times in UTC, wherever polars cannot hold their zone."""
    kind = field.type
    if depth > limits.MAX_NESTING:
        raise limits.too_deep(f"A column of {name}")
    if pa.types.is_timestamp(kind) and _ODD_OFFSET.fullmatch(kind.tz or ""):
        return field.with_type(pa.timestamp(kind.unit, "UTC"))
    if pa.types.is_struct(kind):
        return field.with_type(pa.struct([_readable(name, inner, depth + 1) for inner in kind]))
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        inner = _readable(name, kind.value_field, depth + 1)
        return field if inner == kind.value_field else field.with_type(pa.large_list(inner))
    return field


class _RowGroups:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._waiting: list[pl.DataFrame] = []
        self._size = 0.0
        self.writer: Any = None

    def write(self, frame: pl.DataFrame) -> None:
        # Parquet has no type for a record with no fields, such as JSON's {}, nor for 128 bits.
        frame = frame.with_columns(as_text(c) for c in frame if "Struct({})" in str(c.dtype))
        self._waiting.append(frame.with_columns(converted(c, _narrowed) for c in frame))
        self._size += frame.estimated_size()
        if self._size >= _ROW_GROUP_BYTES:
            self.flush()

    def flush(self) -> None:
        if self._waiting or not self.writer:
            table = pl.concat(self._waiting or [pl.DataFrame()], how="vertical_relaxed").to_arrow()
            self.writer = self.writer or pq.ParquetWriter(
                self._file, table.schema, compression="zstd"
            )
            self.writer.write_table(table)
            self._waiting, self._size = [], 0


def _narrowed(values: pl.Expr, dtype: pl.DataType) -> pl.Expr | None:
    return values.cast(pl.String) if dtype in (pl.Int128, pl.UInt128) else None


@contextmanager
def parquet_writer(file: BinaryIO) -> Iterator[_RowGroups]:
    """A writer that holds no more than one small row group."""
    groups = _RowGroups(file)
    try:
        yield groups
        groups.flush()
        groups.writer.close()
    finally:
        if groups.writer:
            with suppress(OSError):  # Left open after a failure, it would complain at exit.
                groups.writer.close()
