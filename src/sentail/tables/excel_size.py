"""What a workbook would take in memory, measured before it is opened."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sentail.tables import limits

# The place of a cell that holds something: a styled empty one closes itself.
_FILLED_CELL = r'<(?:\w+:)?c\s[^>]*?\br="[A-Z]+[0-9]+"(?:[^>]*[^>/])?>'
_SHARED_TEXT_USE = r"""t=["']s["'][^<]*<(?:\w+:)?v[^>]*>\s*[0-9]{1,12}"""
_SHARED_TEXT_END = re.compile(rb"</(?:\w+:)?si\s*>|<(?:\w+:)?si\s*/>")
_OVERLAP = 200  # bytes of one piece that start the next, so that no tag is missed


def check_size(name: str, file: IO[bytes]) -> None:
    """Refuse a workbook that is past the limits on bytes or cells."""
    too_large = limits.too_large(name, f"{limits.MAX_EXCEL_BYTES // 10**6} MB unpacked")
    if file.seek(0, io.SEEK_END) > limits.MAX_EXCEL_BYTES:
        raise too_large
    if not zipfile.is_zipfile(file):
        return
    with zipfile.ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_EXCEL_BYTES:
            raise too_large
        shared, unshared = _shared_text_sizes(archive), 0
        for part in archive.infolist():
            # A sheet is held whole, so one far cell costs as much as a full one.
            corner = np.zeros(2, object)
            # Reading every part also proves that it is no larger than it says.
            for _, piece in _pieces(archive, part):
                xml = pl.Series([piece.decode(errors="ignore")])
                corner = np.maximum(corner, _last_row_and_column(xml))
                if corner.prod() > limits.MAX_EXCEL_CELLS:
                    raise limits.too_large(
                        name, f"{limits.MAX_EXCEL_CELLS:,} cells from A1 to a sheet's last cell"
                    )
                # A text that is stored once is copied into every cell that uses it.
                uses = xml.str.extract_all(_SHARED_TEXT_USE)[0].str.extract(r"([0-9]+)$")
                unshared += shared.take(uses.cast(pl.Int64).to_numpy(), mode="clip").sum()
                if unshared > limits.MAX_EXCEL_BYTES:
                    raise too_large


def _pieces(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[tuple[int, bytes]]:
    """A part's bytes, a piece at a time and with the offset of each."""
    tail, offset = b"", 0
    with archive.open(part) as content:
        for chunk in iter(partial(content.read, limits.BLOCK_BYTES), b""):
            yield offset - len(tail), tail + chunk
            tail, offset = chunk[-_OVERLAP:], offset + len(chunk)


def _shared_text_sizes(archive: zipfile.ZipFile) -> NDArray[np.int64]:
    """The bytes of each text in the workbook's table of them, and a last 0."""
    ends = [np.zeros(1, np.int64)]
    for part in archive.infolist():
        if part.filename.lower().endswith("sharedstrings.xml"):
            for offset, piece in _pieces(archive, part):
                found = (offset + tag.end() for tag in _SHARED_TEXT_END.finditer(piece))
                ends.append(np.fromiter(found, np.int64))
    return np.append(np.diff(np.unique(np.concatenate(ends))), 0)


def _last_row_and_column(xml: pl.Series) -> list[int]:
    cells = xml.str.extract_all(_FILLED_CELL)[0]
    if cells.is_empty():
        return [0, 0]
    places = cells.str.extract_groups(r'\br="([A-Z]{1,9})[A-Z]*([0-9]{1,12})').struct.unnest()
    letters, numbers = places.get_columns()
    return [numbers.cast(pl.Int64).sort()[-1], max(map(_column_number, letters.unique()))]


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))
