"""The formatting that carries meaning: codes shown with leading zeros, and merged cells."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse
from python_calamine import CalamineSheet

from sentail.tables.workbooks.xlsx_size import column_number

_PIECE = r'0|\\.|"[^"]*"|[-+() ]'  # of a number format: a digit, or text to show as it is
_SHOWN_CODE = re.compile(r"0[0-9][-0-9 ]*")


class Code(NamedTuple):
    """A cell whose number is shown as a code, such as the postcode 02134. Places count from 0."""

    row: int
    column: int
    spell: Callable[[int], str]


class Merge(NamedTuple):
    top: int
    bottom: int
    column: int


def is_ods(content: bytes) -> bool:
    """Whether a workbook is OpenDocument's, whose merged cells calamine does not give."""
    return content[:2] == b"PK" and "content.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def read_formatting(content: bytes, sheet: CalamineSheet) -> tuple[Iterable[Code], list[Merge]]:
    """The codes and the merged cells of one sheet of an .xlsx, .xls or .ods file."""
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if is_ods(content):
            return _ods_formatting(archive, sheet.name)
        codes = _xlsx_codes(archive, sheet.name)
    else:
        codes = _xls_codes(content, sheet.name)
    return codes, [Merge(top, end[0], column) for (top, column), end in sheet.merged_cell_ranges]


def _speller(number_format: str) -> Callable[[int], str] | None:
    r"""How a format of nothing but zeros and fixed text shows a number. None for any other.

    >>> _speller(r"00000\-0000")(21340001), _speller("0.00")
    ('02134-0001', None)
    """
    pieces = re.findall(_PIECE, section := number_format.partition(";")[0])
    return (
        partial(_padded, pieces) if "".join(pieces) == section and pieces.count("0") > 1 else None
    )


def _padded(pieces: list[str], number: int) -> str:
    digits = str(number).zfill(pieces.count("0"))
    spare = len(digits) - pieces.count("0") + 1  # the first place takes any that are left over
    places = iter([digits[:spare], *digits[spare:]])
    return "".join(next(places) if p == "0" else p.removeprefix("\\").strip('"') for p in pieces)


def _xlsx_codes(archive: zipfile.ZipFile, sheet: str) -> Iterator[Code]:
    parts = {part.lower().replace("\\", "/"): part for part in archive.namelist()}

    def elements(part: str, tag: str) -> Iterator[Element]:
        return _elements(archive, parts[part], tag) if part in parts else iter(())

    formats = {
        found.get("numFmtId"): _speller(found.get("formatCode", ""))
        for group in elements("xl/styles.xml", "numFmts")
        for found in group
    }
    if not any(formats.values()):
        return
    styles = {
        str(number): formats.get(style.get("numFmtId"))
        for group in elements("xl/styles.xml", "cellXfs")
        for number, style in enumerate(group)
    }
    links = elements("xl/_rels/workbook.xml.rels", "Relationship")
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    sheets = {s.get("name"): _attributes(s)["id"] for s in elements("xl/workbook.xml", "sheet")}
    part = posixpath.join("xl", targets[sheets[sheet]]).lstrip("/").lower()
    row = 0
    for cells in elements(part, "row"):
        row, column = int(cells.get("r", row + 1)), 0
        for cell in cells:
            column = column_number(cell.get("r", "").rstrip("0123456789")) or column + 1
            if spell := styles.get(cell.get("s", "0")):
                yield Code(row - 1, column - 1, spell)


def _xls_codes(content: bytes, name: str) -> Iterator[Code]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    )
    formats = {key: _speller(found.format_str or "") for key, found in book.format_map.items()}
    if any(formats.values()):
        sheet = book.sheet_by_name(name)
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if spell := formats.get(book.xf_list[cell.xf_index].format_key):
                    yield Code(row, column, spell)


def _ods_formatting(archive: zipfile.ZipFile, sheet: str) -> tuple[list[Code], list[Merge]]:
    """This format saves each cell as it is shown, beside its value."""
    codes: list[Code] = []
    merges: list[Merge] = []
    rows = range(0)
    for element in _elements(archive, "content.xml", "table-row", "table"):
        about = _attributes(element)
        if element.tag.endswith("}table"):
            if about.get("name") == sheet:
                break
            codes, merges, rows = [], [], range(0)
            continue
        rows = range(rows.stop, rows.stop + int(about.get("number-rows-repeated", 1)))
        columns = range(0)
        for cell in element:
            about, shown = _attributes(cell), "".join(cell.itertext()).strip()
            across = int(about.get("number-columns-repeated", 1))
            columns = range(columns.stop, columns.stop + across)
            if (down := int(about.get("number-rows-spanned", 1))) > 1:
                merges.append(Merge(rows.start, rows.start + down - 1, columns.start))
            if about.get("value-type") == "float" and _SHOWN_CODE.fullmatch(shown):
                spell = partial(_padded, list(re.sub("[1-9]", "0", shown)))
                codes += [Code(*place, spell) for place in product(rows, columns)]
    return codes, merges


def _elements(archive: zipfile.ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """A part's elements of these tags, each of which is emptied once it has been looked at."""
    with archive.open(part) as file:
        for _, element in iterparse(file):
            if element.tag.rpartition("}")[2] in tags:
                yield element
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}
