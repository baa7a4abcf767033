"""Excel workbooks out. Text is always text, and what Excel cannot hold exactly becomes text."""

import math
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from sentail.errors import SentailError
from sentail.tables.cells import as_text, unextended
from sentail.tables.terminal import quoted

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767
_EXACT_DIGITS = 15
_TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


class _Sheet:
    def __init__(self, book: Any) -> None:
        self.sheet = book.add_worksheet()
        self._formats = {
            kind: book.add_format({"num_format": code}) for kind, code in _TIME_FORMATS.items()
        }
        # A cell formatted as text stays text even after someone edits it.
        self._text = book.add_format({"num_format": "@"})
        self._row = 0

    def write(self, frame: pl.DataFrame) -> None:
        if max(self._row, 1) + frame.height > MAX_ROWS:
            raise _beyond_excel(f"A sheet holds {MAX_ROWS - 1:,} rows, and there are more")
        if frame.width > MAX_COLUMNS:
            raise _beyond_excel(f"A sheet holds {MAX_COLUMNS:,} columns, and there are more")
        if not self._row:
            self.sheet.freeze_panes(1, 0)
            for index, column in enumerate(frame):
                # Excel shows #### for a date in a column of the default width.
                self.sheet.set_column(index, index, 20 if column.dtype.is_temporal() else 14)
            self._write_row(frame.columns, frame.columns)
        names = frame.columns
        for row in pl.DataFrame(list(map(_storable, frame))).iter_rows():
            self._write_row(row, names)

    def _write_row(self, values: Sequence[Any], names: list[str]) -> None:
        for column, value in enumerate(values):
            if value is None or value != value:
                continue
            if isinstance(value, bool):
                self.sheet.write_boolean(self._row, column, value)
            elif isinstance(value, str) or not _fits(value):
                self._write_text(column, str(value), names[column])
            elif type(value) in self._formats:
                self.sheet.write_datetime(self._row, column, value, self._formats[type(value)])
            else:
                self.sheet.write_number(self._row, column, value)
        self._row += 1

    def _write_text(self, column: int, text: str, name: str) -> None:
        # Excel counts an emoji as two characters.
        if len(text) > MAX_CELL_LENGTH // 2 and len(text.encode("utf-16-le")) > 2 * MAX_CELL_LENGTH:
            raise _beyond_excel(
                f"A cell holds {MAX_CELL_LENGTH:,} characters, and row {self._row} of column "
                f"{quoted(name)} has more"
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup, and copy it into the file unescaped.
            self.sheet.write_rich_string(self._row, column, text[0], text[1], text[2:])
        else:
            # Old Excel shows #### for a long cell that is formatted as text.
            self.sheet.write_string(
                self._row, column, text, self._text if len(text) < 256 else None
            )


@contextmanager
def excel_writer(file: BinaryIO) -> Iterator[_Sheet]:
    """A writer of one sheet, which keeps its rows on disk until the block ends."""
    import xlsxwriter

    with tempfile.TemporaryDirectory(prefix="sentail-") as folder:
        draft = Path(folder) / "book.xlsx"
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(draft, options)
        writer = _Sheet(book)
        try:
            yield writer
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
        finally:
            with suppress(OSError):
                writer.sheet.row_data_fh.close()
        with draft.open("rb") as finished:
            shutil.copyfileobj(finished, file)


def _storable(column: pl.Series) -> pl.Series:
    column = unextended(column)
    if column.dtype == pl.Float32:
        return as_text(column).cast(pl.Float64)  # 0.1, not 0.10000000149.
    zoned = isinstance(column.dtype, pl.Datetime) and column.dtype.time_zone
    # Python has no dates outside these years.
    far = column.dtype in (pl.Date, pl.Datetime) and not column.dt.year().is_between(1, 9999).all()
    if zoned or far or column.dtype.is_nested() or column.dtype == pl.Binary:
        return as_text(column)
    return column


def _fits(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, int | Decimal):
        return len(Decimal(value).as_tuple().digits) <= _EXACT_DIGITS
    # Excel's calendar is wrong before March 1900.
    return not isinstance(value, date) or (value.year, value.month) >= (1900, 3)


def _beyond_excel(cause: str) -> SentailError:
    return SentailError(f"This does not fit in Excel. {cause}. Write .csv or .parquet instead.")
