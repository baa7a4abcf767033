"""Excel workbooks. A column keeps its type if all its cells share one, and is text otherwise."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, time
from functools import partial
from typing import IO, TYPE_CHECKING

import polars as pl

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.layout import SAMPLE_ROWS, find_layout
from sentail.tables.options import ReadOptions
from sentail.tables.source import Source
from sentail.tables.terminal import listed, quoted

if TYPE_CHECKING:
    from fastexcel import ExcelReader

# The place of a cell that holds something: a styled empty one closes itself.
_FILLED_CELL = r'<(?:\w+:)?c\s[^>]*?\br="[A-Z]+[0-9]+"(?:[^>]*[^>/])?>'
_EXCEL_DAY_ZERO = date(1899, 12, 31)


def read_excel(source: Source, options: ReadOptions) -> Iterator[pl.DataFrame]:
    """The sheet that `options` names, or the only visible one that holds data."""
    import fastexcel

    try:
        with source.seekable(limits.MAX_EXCEL_BYTES) as file:
            _check_size(source.name, file)
            file.seek(0)
            book = fastexcel.read_excel(file.read())
        sheet, texts = _choose_sheet(source.name, book, options.sheet)
        frame = _table(source.name, book, sheet, texts, options.header)
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise SentailError(
            f"{source.name} is not a readable Excel workbook: it is damaged, has a password or "
            "is another kind of file. Save it again as .xlsx or CSV."
        ) from error
    yield frame


def _check_size(name: str, file: IO[bytes]) -> None:
    too_large = limits.too_large(name, f"{limits.MAX_EXCEL_BYTES // 10**6} MB unpacked")
    if file.seek(0, io.SEEK_END) > limits.MAX_EXCEL_BYTES:
        raise too_large
    if not zipfile.is_zipfile(file):
        return
    with zipfile.ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_EXCEL_BYTES:
            raise too_large
        for part in archive.infolist():
            # Reading every part also proves that it is no larger than it says.
            with archive.open(part) as content:
                if _area(content) > limits.MAX_EXCEL_CELLS:
                    raise limits.too_large(
                        name, f"{limits.MAX_EXCEL_CELLS:,} cells from A1 to a sheet's last cell"
                    )


def _area(part: IO[bytes]) -> int:
    """Rows times columns: a sheet is held whole, so one far cell costs as much as a full one."""
    rows = columns = 0
    tail = b""
    for chunk in iter(partial(part.read, limits.BLOCK_BYTES), b""):
        text = pl.Series([(tail + chunk).decode(errors="ignore")])
        tail = chunk[-200:]
        cells = text.str.extract_all(_FILLED_CELL)[0]
        if len(cells):
            places = cells.str.extract_groups(
                r'\br="([A-Z]{1,9})[A-Z]*([0-9]{1,12})'
            ).struct.unnest()
            letters, numbers = places.get_columns()
            rows = max(rows, numbers.cast(pl.Int64).sort()[-1])
            columns = max(columns, *map(_column_number, letters.unique()))
    return rows * columns


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _choose_sheet(name: str, book: "ExcelReader", given: str | None) -> tuple[str, pl.DataFrame]:
    """A sheet's name, and its cells as text."""
    load = partial(book.load_sheet, header_row=None, skip_rows=0, dtypes="string")
    names = book.sheet_names
    if given is not None:
        known = {str(position): sheet for position, sheet in enumerate(names, 1)}
        known |= {sheet.strip().casefold(): sheet for sheet in names}
        if (chosen := known.get(str(given).strip().casefold())) is None:
            raise SentailError(
                f"{name} has no sheet {quoted(given)}. Give --sheet one of: {listed(names)}."
            )
        return chosen, load(chosen).to_polars()
    filled, texts = [], pl.DataFrame()
    for sheet in map(load, names):
        if sheet.visible == "visible" and sheet.height and sheet.width:
            filled.append(sheet.name)
            texts = sheet.to_polars() if len(filled) == 1 else texts
    if len(filled) > 1:
        raise SentailError(
            f"{name} has several sheets with data. Give --sheet one of: {listed(filled)}."
        )
    return (filled or names)[0], texts


def _table(
    name: str, book: "ExcelReader", sheet: str, texts: pl.DataFrame, header: bool | None
) -> pl.DataFrame:
    if texts.is_empty():
        return pl.DataFrame(schema={"text": pl.String})
    filled = texts.select(pl.any_horizontal(pl.all().str.contains(r"\S"))).to_series()
    rows = filled.fill_null(False).arg_true()
    texts = texts.select(column for column in texts if column.null_count() < texts.height)
    layout = find_layout(texts[rows[:SAMPLE_ROWS]].rows(), header)
    layout.announce(name)
    body = rows[layout.first_data_row :]
    columns = texts[body].get_columns()
    if len(body):
        typed = book.load_sheet(sheet, header_row=None, skip_rows=body[0], schema_sample_rows=None)
        values = typed.to_polars()[body - body[0]]
        columns = [_restored(values[column.name], column) for column in columns]
    return pl.DataFrame(dict(zip(layout.columns, columns, strict=False)))


def _restored(values: pl.Series, texts: pl.Series) -> pl.Series:
    """A column in the type that its cells have in Excel."""
    # Typed reading takes the text NA for an empty cell, and TRUE among numbers for 1.
    if values.null_count() > texts.null_count() or values.dtype in (pl.Null, pl.String):
        return texts
    if values.dtype.is_numeric() and texts.is_in(["true", "false"]).any():
        return texts
    if values.dtype.is_float() and ((values == values.round()) & (values.abs() < 2**63)).all():
        return values.cast(pl.Int64)
    if values.dtype == pl.Datetime and (values.dt.date() == _EXCEL_DAY_ZERO).all():
        return values.dt.time()
    if values.dtype == pl.Datetime and (values.dt.time() == time()).all():
        return values.dt.date()
    return values
