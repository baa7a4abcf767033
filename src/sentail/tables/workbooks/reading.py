"""Workbooks. A column keeps its type if all its cells share one, and is text otherwise."""

import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, time
from functools import partial
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import ParseError

import polars as pl

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.layout import SAMPLE_ROWS, find_layout
from sentail.tables.options import ReadOptions
from sentail.tables.source import Source
from sentail.tables.terminal import listed, quoted
from sentail.tables.workbooks.size import check_size

if TYPE_CHECKING:
    from fastexcel import ExcelReader

_EXCEL_DAY_ZERO = date(1899, 12, 31)
_MAYBE_CUT = r"^-?[0-9]+(?:\.[0-9]{1,9})?$"
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, ParseError, RuntimeError, ValueError)


def read_excel(source: Source, options: ReadOptions) -> Iterator[pl.DataFrame]:
    """The sheet that `options` names, or the only visible one that holds data."""
    import fastexcel

    try:
        with source.seekable(limits.MAX_EXCEL_BYTES) as file:
            check_size(source.name, file)
            file.seek(0)
            book = fastexcel.read_excel(file.read())
        sheet, texts = _choose_sheet(source.name, book, options.sheet)
        frame = _table(source.name, book, sheet, texts, options.header)
    except (fastexcel.FastExcelError, *_DAMAGE) as error:
        raise SentailError(
            f"{source.name} is not a readable workbook: it is damaged, has a password or "
            "is another kind of file. Save it again as .xlsx or CSV."
        ) from error
    yield frame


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
    texts = texts[body]

    def load(names: list[str], **options: Any) -> pl.DataFrame:
        if not names:
            return pl.DataFrame()
        load_body = partial(book.load_sheet, header_row=None, skip_rows=body[0])
        kept: pl.Series = body - body[0]
        return load_body(sheet, use_columns=names, **options).to_polars()[kept]

    values = load([c.name for c in texts if c.null_count() < len(c)], schema_sample_rows=None)
    texts = texts.with_columns(_restored(column, texts[column.name]) for column in values)
    mixed = [c.name for c in texts if c.dtype == pl.String and c.str.contains(_MAYBE_CUT).any()]
    numbers = load(mixed, dtypes="float")
    columns = texts.with_columns(_uncut(column, texts[column.name]) for column in numbers)
    return pl.DataFrame(dict(zip(layout.columns, columns, strict=False)))


def _uncut(numbers: pl.Series, texts: pl.Series) -> pl.Series:
    """Read as text, a number loses its digits after the ninth decimal. Excel shows 15 in all."""
    is_cut = texts.str.contains(_MAYBE_CUT) & (texts.cast(pl.Float64, strict=False) != numbers)
    rows = is_cut.arg_true()
    whole = pl.Series([f"{number:.15g}" for number in numbers.gather(rows)], dtype=pl.String)
    return texts.clone().scatter(rows, whole)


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
