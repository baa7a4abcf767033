"""What a workbook would take in memory, measured before it is opened.

Each format can store a text once for many cells, or a far cell with nothing before it. The reader
copies the first and fills in the second, so a file of a few kilobytes can take gigabytes.
"""

import io
import zipfile
from collections.abc import Iterator
from typing import IO

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.workbooks.ods_size import ods_sizes
from sentail.tables.workbooks.xlsx_size import xlsx_sizes


def check_size(name: str, file: IO[bytes]) -> None:
    """Refuse a workbook past the limits on bytes or cells, or that cannot be measured."""
    too_large = limits.too_large(name, f"{limits.MAX_EXCEL_BYTES // 10**6} MB unpacked")
    total = 0
    for cells, size in _sizes(name, file, too_large):
        if cells > limits.MAX_EXCEL_CELLS:
            raise limits.too_large(
                name, f"{limits.MAX_EXCEL_CELLS:,} cells from A1 to a sheet's last cell"
            )
        if (total := total + size) > limits.MAX_EXCEL_BYTES:
            raise too_large


def _sizes(name: str, file: IO[bytes], too_large: SentailError) -> Iterator[tuple[int, int]]:
    """Step by step, the cells that a sheet spans so far and the bytes of text that are added."""
    if file.seek(0, io.SEEK_END) > limits.MAX_EXCEL_BYTES:
        raise too_large
    file.seek(0)
    # Not `is_zipfile`: an .xls may end with a zip of its theme.
    if file.read(2) != b"PK":
        file.seek(0)
        yield from _xls_sizes(file.read())
        return
    with zipfile.ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_EXCEL_BYTES:
            raise too_large
        parts = [part.lower().replace("\\", "/") for part in archive.namelist()]
        if any(part.endswith("workbook.bin") for part in parts):
            raise SentailError(
                f"{name} is a binary workbook (.xlsb), which is not read. "
                "In Excel, choose Save As and then .xlsx or CSV UTF-8."
            )
        if "content.xml" in parts:
            yield from ods_sizes(archive)
        elif "[content_types].xml" in parts or any(part.startswith("xl/") for part in parts):
            yield from xlsx_sizes(archive)
        else:
            raise SentailError(f"{name} is a zip archive. Unpack it, and name the table inside.")


def _xls_sizes(content: bytes) -> Iterator[tuple[int, int]]:
    """xlrd keeps each text once, however many cells use it."""
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=content,
            logfile=io.StringIO(),
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # as many exporters write them
        )
        for number in range(book.nsheets):
            sheet = book.sheet_by_index(number)
            for row in map(sheet.row_values, range(sheet.nrows)):
                texts = "".join(cell for cell in row if isinstance(cell, str))
                yield sheet.nrows * sheet.ncols, len(texts.encode(errors="replace"))
            book.unload_sheet(number)
    except Exception as error:  # Damage shows as an error of any kind.
        raise ValueError("not an .xls workbook") from error
