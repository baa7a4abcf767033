import zipfile
from datetime import date
from itertools import groupby

import pytest
import xlwt

from sentail.tables import limits
from sentail.tables.reading import ReadOptions, read_table


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes under a name, and give the path."""

    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    """Read text or bytes as a file of that name."""
    return lambda name, content, **options: read_table(saved(name, content), ReadOptions(**options))


@pytest.fixture
def small_blocks(monkeypatch):
    """Put block boundaries all through a small file."""
    monkeypatch.setattr(limits, "BLOCK_BYTES", 97)


@pytest.fixture
def old_workbook(tmp_path):
    """Save sheets of rows as .xls or .ods, and give the path."""

    def save(suffix, **sheets):
        path = tmp_path / f"a.{suffix}"
        {"xls": save_xls, "ods": save_ods}[suffix](path, sheets)
        return path

    return save


def save_xls(path, sheets):
    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="YYYY-MM-DD")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.write(row, column, cell, *[dated] * isinstance(cell, date))
    book.save(path)


def save_ods(path, sheets):
    """As LibreOffice does: runs of equal rows and cells once, and empty ones to the sheet's end."""

    def repeated(tag, direction, items, fill):
        runs = ((item, len(list(run))) for item, run in groupby(items))
        return "".join(
            f'<table:{tag} table:number-{direction}-repeated="{count}"{fill(item)}</table:{tag}>'
            for item, count in runs
        )

    def cell(value):
        if isinstance(value, str):
            lines = "".join(f"<text:p>{line}</text:p>" for line in value.split("\n"))
            return f' office:value-type="string">{lines}'
        kind, key = ("date", "date-value") if isinstance(value, date) else ("float", "value")
        return ">" if value is None else f' office:value-type="{kind}" office:{key}="{value}">'

    def row(cells):
        return ">" + repeated("table-cell", "columns", [*cells, *[None] * 1000], cell)

    tables = "".join(
        f'<table:table table:name="{name}">'
        f"{repeated('table-row', 'rows', [*rows, *[()] * 10**6], row)}</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
