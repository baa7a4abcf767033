"""Workbooks. A column keeps its type if all its cells share one, and is text otherwise."""

import io
import zipfile
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any
from xml.etree.ElementTree import ParseError

import polars as pl
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.layout import SAMPLE_ROWS, find_layout
from sentail.tables.options import ReadOptions
from sentail.tables.source import Source
from sentail.tables.terminal import listed, quoted
from sentail.tables.workbooks.formatting import Merge, is_ods, read_formatting
from sentail.tables.workbooks.size import check_size

Rows = dict[int, list[Any]]  # the rows that hold something, by their place in the sheet
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    LookupError,
    OverflowError,
    ParseError,
    RuntimeError,
    ValueError,
)


def read_excel(source: Source, options: ReadOptions) -> Iterator[pl.DataFrame]:
    """The sheet that `options` names, or the only visible one that holds data."""
    try:
        with source.seekable(limits.MAX_EXCEL_BYTES) as file:
            check_size(source.name, file)
            file.seek(0)
            content = file.read()
        rows, merges = _read_sheet(source.name, content, options.sheet)
    except _DAMAGE as error:
        raise SentailError(
            f"{source.name} is not a readable workbook: it is damaged, has a password or "
            "is another kind of file. Save it again as .xlsx or CSV."
        ) from error
    table = _table(source.name, rows, merges, options.header)
    del content, rows
    yield table


def _read_sheet(name: str, content: bytes, given: str | None) -> tuple[Rows, list[Merge]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    load = partial(book.get_sheet_by_name, load_merged_cells=not is_ods(content))
    sheet = _choose_sheet(name, book, load, given)
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
    rows: Rows = {place: row for place, row in enumerate(cells) if any(map(_is_filled, row))}
    codes, merges = read_formatting(content, sheet)
    for row, column, spell in codes:
        value: Any = rows[row][column] if row in rows and column < len(rows[row]) else None
        if type(value) in (int, float) and value >= 0 and value % 1 == 0:
            rows[row][column] = spell(int(value))
    return rows, merges


def _choose_sheet(
    name: str, book: CalamineWorkbook, load: Callable[[str], CalamineSheet], given: str | None
) -> CalamineSheet:
    names = book.sheet_names
    if given is not None:
        known = {str(position): sheet for position, sheet in enumerate(names, 1)}
        known |= {sheet.strip().casefold(): sheet for sheet in names}
        if (chosen := known.get(str(given).strip().casefold())) is None:
            raise SentailError(
                f"{name} has no sheet {quoted(given)}. Give --sheet one of: {listed(names)}."
            )
        return load(chosen)
    visible = (
        load(about.name)
        for about in book.sheets_metadata
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
    )
    filled = (sheet for sheet in visible if sheet.start is not None)
    first = next(filled, None) or load(names[0])
    if others := [sheet.name for sheet in filled]:
        raise SentailError(
            f"{name} has several sheets with data. "
            f"Give --sheet one of: {listed([first.name, *others])}."
        )
    return first


def _table(name: str, rows: Rows, merges: list[Merge], header: bool | None) -> pl.DataFrame:
    if not rows:
        return pl.DataFrame(schema={"text": pl.String})
    places = list(rows)
    used = [
        column
        for column in range(len(rows[places[0]]))
        if any(row[column] not in (None, "") for row in rows.values())
    ]
    sample = [[_as_text(rows[place][column]) for column in used] for place in places[:SAMPLE_ROWS]]
    layout = find_layout(sample, header)
    layout.announce(name)
    body = places[layout.first_data_row :]
    _fill_down(rows, body, merges)
    columns = (_typed([rows[place][column] for place in body]) for column in used)
    return pl.DataFrame(dict(zip(layout.columns, columns, strict=True)))


def _fill_down(rows: Rows, body: Sequence[int], merges: Iterable[Merge]) -> None:
    """A cell that is merged over several rows belongs to each of them."""
    for top, bottom, column in merges:
        if body and top >= body[0] and top in rows and column < len(rows[top]):
            for place in body[bisect_right(body, top) : bisect_right(body, bottom)]:
                rows[place][column] = rows[top][column]


def _is_filled(cell: object) -> bool:
    return cell is not None and (not isinstance(cell, str) or bool(cell.strip()))


def _typed(cells: list[Any]) -> pl.Series:
    values = [None if cell == "" or type(cell) is CellError else cell for cell in cells]
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {str}:
        return pl.Series(values, dtype=pl.String)
    if kinds <= {int, float}:
        numbers = pl.Series(values, dtype=pl.Float64)
        is_whole = ((numbers == numbers.round()) & (numbers.abs() < 2**63)).all()
        return numbers.cast(pl.Int64) if is_whole else numbers
    if datetime in kinds and kinds <= {date, datetime}:
        moments = [datetime.combine(v, time()) if type(v) is date else v for v in values]
        return pl.Series(moments, dtype=pl.Datetime("ms"))
    if len(kinds) == 1:
        return pl.Series(values)
    return pl.Series(list(map(_as_text, values)), dtype=pl.String)


def _as_text(cell: object) -> str | None:
    """A cell much as a spreadsheet shows it.

    >>> [_as_text(cell) for cell in (0.1 + 0.2, 7.0, timedelta(hours=36), True)]
    ['0.3', '7', '36:00:00', 'true']
    """
    match cell:
        case None | "":
            return None
        case CellError():
            return cell.value
        case bool():
            return str(cell).lower()
        case float():
            return str(int(cell)) if cell.is_integer() and abs(cell) < 2**63 else f"{cell:.15g}"
        case timedelta():
            hours, rest = divmod(abs(cell), timedelta(hours=1))
            return f"{'-' * (cell < timedelta())}{hours}{str(rest).removeprefix('0')}"
    return str(cell)
