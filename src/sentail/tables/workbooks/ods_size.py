"""The cells and text of an OpenDocument spreadsheet, with its repeats counted out."""

import zipfile
from collections.abc import Iterator
from functools import partial

from sentail.tables import limits

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")


class _Extent:
    """A parser target. Empty cells count only before a filled one: a million end most sheets."""

    def __init__(self) -> None:
        self.cells = self.size = 0
        self._row = self._column = self._widest = 0
        self._down = self._across = 1

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _CELLS:
            self._across = _count(attributes, f"{_TABLE}number-columns-repeated")
            self._column += self._across
            if f"{_OFFICE}value-type" in attributes or f"{_TABLE}formula" in attributes:
                self._widest = max(self._widest, self._column)
                self.cells = max(self.cells, self._row * self._widest)
                self.data(attributes.get(f"{_OFFICE}string-value", ""))
        elif tag == f"{_TABLE}table-row":
            self._down = _count(attributes, f"{_TABLE}number-rows-repeated")
            self._row, self._column = self._row + self._down, 0
        elif tag == f"{_TEXT}s":  # a run of spaces
            self.size += _count(attributes, f"{_TEXT}c") * self._down * self._across
        elif tag == f"{_TABLE}table":
            self._row = self._widest = 0

    def data(self, text: str) -> None:
        self.size += len(text.encode()) * self._down * self._across

    def end(self, tag: str) -> None:
        if tag in _CELLS:
            self._across = 0  # Line breaks between cells are no text.


def ods_sizes(archive: zipfile.ZipFile) -> Iterator[tuple[int, int]]:
    """For each piece read, the most cells that a sheet spans, and the bytes of text in it."""
    from defusedxml.ElementTree import XMLParser

    extent = _Extent()
    parser = XMLParser(target=extent)
    with archive.open("content.xml") as content:
        for piece in iter(partial(content.read, limits.BLOCK_BYTES), b""):
            parser.feed(piece)
            yield extent.cells, extent.size
            extent.size = 0
    parser.close()


def _count(attributes: dict[str, str], name: str) -> int:
    return abs(int(attributes.get(name, 1)))
