"""Workbooks other than .xlsx, and files that only look like one."""

import zipfile
from datetime import date

import pytest

from sentail import SentailError
from sentail.tables.reading import ReadOptions, read_table

ROWS = [("007", "الخدمة سيئة", date(2025, 3, 14), 1.5), ("NA", "two\nlines", None, 2.0)]


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_cells_keep_their_types_below_a_title(old_workbook, suffix):
    frame = read_table(old_workbook(suffix, Data=[["Survey"], ["id", "text", "day", "n"], *ROWS]))
    assert (frame.columns, frame.rows()) == (["id", "text", "day", "n"], ROWS)


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_a_sheet_is_chosen(old_workbook, suffix):
    path = old_workbook(suffix, One=[["text"], ["a"]], Two=[["text"], ["b"]])
    with pytest.raises(SentailError, match="--sheet one of: 'One', 'Two'"):
        read_table(path)
    assert read_table(path, ReadOptions(sheet="2")).item() == "b"


@pytest.mark.parametrize("suffix", ["xls", "ods"])
@pytest.mark.parametrize("kept", [20, 600, 1500])
def test_a_workbook_cut_short_is_damaged(old_workbook, read, suffix, kept):
    content = old_workbook(
        suffix, Data=[["text"], *[[f"row {n}"] for n in range(999)]]
    ).read_bytes()
    with pytest.raises(SentailError, match="damaged"):
        read(f"b.{suffix}", content[:kept])


@pytest.mark.parametrize(
    ("part", "message"),
    [("xl/workbook.bin", r"\.xlsb.*Save As"), ("reviews.csv", "zip archive. Unpack it")],
)
def test_other_zips_are_refused_with_what_to_do(tmp_path, part, message):
    with zipfile.ZipFile(tmp_path / "a", "w") as archive:
        archive.writestr(part, "text\ngood\n")
    with pytest.raises(SentailError, match=message):
        read_table(tmp_path / "a")


def test_text_that_a_site_exports_as_xls_is_read(read):
    content = "text\tlabel\nجيد\tpos\n".encode("utf-16")
    assert read("a.xls", content).rows() == [("جيد", "pos")]


@pytest.mark.parametrize(
    "content",
    [
        "<html><table><tr><td>text</td></tr></table></html>",
        "\n<TABLE border=1>\n<tr><td>text",
        '<?xml version="1.0"?>\n<?mso-application progid="Excel.Sheet"?>\n<Workbook/>',
    ],
)
def test_markup_that_a_site_exports_as_xls_is_not_scored_as_texts(read, content):
    with pytest.raises(SentailError, match=r"save that as \.xlsx"):
        read("a.xls", content)
