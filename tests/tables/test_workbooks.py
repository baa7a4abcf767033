"""Workbooks other than .xlsx, and files that only look like one."""

import zipfile
from datetime import date, datetime, time, timedelta

import pytest
import xlsxwriter
import xlwt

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


def xlsx(tmp_path, cells, merges=(), **options):
    """A `text` column, and beside it these pairs of a value and its number format."""
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", options) as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet()
        for area in merges:
            sheet.merge_range(area, "")
        sheet.write_row(2, 1, ["text", "value"])
        for row, (value, code) in enumerate(cells, 3):
            sheet.write(row, 1, "words")
            sheet.write(row, 2, value, book.add_format({"num_format": code}))
    return read_table(tmp_path / "a.xlsx")["value"].to_list()


@pytest.mark.parametrize("date_1904", [False, True])
@pytest.mark.parametrize(
    ("value", "code"),
    [
        (time(3, 4), "hh:mm"),
        (date(2024, 1, 2), "yyyy-mm-dd"),
        (datetime(2024, 1, 2, 3, 4), "yyyy-mm-dd hh:mm"),
        (timedelta(hours=36), "[h]:mm:ss"),
    ],
)
def test_times_in_both_date_systems(tmp_path, date_1904, value, code):
    assert xlsx(tmp_path, [(value, code)], date_1904=date_1904) == [value]


def test_a_number_that_is_shown_as_a_code_keeps_its_zeros(tmp_path):
    cells = [(2134, "00000"), (123456, "000"), (12345678, r"000\-00\-0000"), (7, '"No. "000')]
    assert xlsx(tmp_path, cells) == ["02134", "123456", "012-34-5678", "No. 007"]
    assert xlsx(tmp_path, [(5, "0.00"), (7, "#,##0"), (9, "0")]) == [5, 7, 9]


def test_a_merged_group_is_filled_down_and_a_merged_title_is_not(tmp_path):
    cells = [("North", "@"), (None, "@"), (None, "@"), ("South", "@")]
    assert xlsx(tmp_path, cells, ["A1:D2", "C4:C5"]) == ["North", "North", None, "South"]


def test_codes_and_merged_groups_in_xls(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row, text in enumerate(["text", "good", "bad"]):
        sheet.write(row, 0, text)
    sheet.write(0, 1, "zip")
    sheet.write_merge(1, 2, 1, 1, 2134, xlwt.easyxf(num_format_str="00000"))
    book.save(tmp_path / "a.xls")
    assert read_table(tmp_path / "a.xls")["zip"].to_list() == ["02134", "02134"]


def test_codes_and_merged_groups_in_ods(old_workbook, tmp_path):
    plain = old_workbook("ods", A=[], Data=[["text", "zip"], ["good", 2134], ["bad"]])
    shown = b'"2134" table:number-rows-spanned="2"><text:p>02134</text:p>'
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(tmp_path / "b.ods", "w") as copy:
        for part in source.namelist():
            copy.writestr(part, source.read(part).replace(b'"2134">', shown))
    assert read_table(tmp_path / "b.ods")["zip"].to_list() == ["02134", "02134"]
