"""The cells and text of an .xlsx workbook, with a shared text counted in each of its cells."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sentail.tables import limits

# The place of a cell that holds something: a styled empty one closes itself.
_FILLED_CELL = r'<(?:\w+:)?c\s[^>]*?\br="[A-Z]+[0-9]+"(?:[^>]*[^>/])?>'
_SHARED_TEXT_USE = r"""t=["']s["'][^<]*<(?:\w+:)?v[^>]*>\s*[0-9]{1,12}"""
_SHARED_TEXT_END = re.compile(rb"</(?:\w+:)?si\s*>|<(?:\w+:)?si\s*/>")
_OVERLAP = 200  # bytes of one piece that start the next, so that no tag is missed


def xlsx_sizes(archive: zipfile.ZipFile) -> Iterator[tuple[int, int]]:
    """For each piece read, the cells that its sheet spans so far, and the bytes of text in it."""
    shared = _shared_text_sizes(archive)
    for part in archive.infolist():
        corner = np.zeros(2, object)
        # Reading every part also proves that it is no larger than it says.
        for _, piece in _pieces(archive, part):
            xml = pl.Series([piece.decode(errors="ignore")])
            corner = np.maximum(corner, _last_row_and_column(xml))
            uses = xml.str.extract_all(_SHARED_TEXT_USE)[0].str.extract(r"([0-9]+)$")
            yield corner.prod(), int(shared.take(uses.cast(pl.Int64).to_numpy(), mode="clip").sum())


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
    return [numbers.cast(pl.Int64).sort()[-1], max(map(column_number, letters.unique()))]


def column_number(letters: str) -> int:
    """A column's place from 1, by its letters: AA is 27."""
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))
