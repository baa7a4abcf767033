"""Files past a limit are refused, and large ones stream, under caps on memory and CPU time."""

import gzip
import subprocess
import sys
import zipfile

import openpyxl
import pytest
import xlsxwriter

from sentail import SentailError
from sentail.tables import limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

CAPPED = """
import os, pathlib, resource, sys
os.environ["POLARS_MAX_THREADS"] = "2"
resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from sentail import SentailError
from sentail.tables.reading import read_batches
try:
    print(sum(batch.height for batch in read_batches(sys.argv[1])))
except SentailError as error:
    print(error)
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def capped(path):
    """What reading `path` gives: its number of rows, or the error."""
    command = [sys.executable, "-c", CAPPED, path]
    run = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert run.returncode == 0, run.stderr
    outcome, peak_kilobytes = run.stdout.splitlines()
    assert int(peak_kilobytes) < 600_000
    return outcome


def packed(start, piece, megabytes):
    return gzip.compress(start) + gzip.compress(piece * (10**6 // len(piece))) * megabytes


def test_a_text_may_be_as_long_as_the_limit(read):
    longest = "ج" * limits.MAX_TEXT_CHARACTERS
    assert read("a.csv", f"text,label\n{longest},pos\n")["text"][0] == longest
    with pytest.raises(SentailError, match=r"Row 2, .* 10,000,000 characters"):
        read("a.txt", f"short one\n{longest}!\n")


@pytest.mark.parametrize(
    ("name", "start", "piece", "message"),
    [
        ("a.txt.gz", b"", b"a", "too long"),
        ("a.csv.gz", b'text,label\n"', b"never closed\n", "Line 2"),
        ("a.xml.gz", b"<c>\n", b"<pair/>\n", "250 MB"),
        ("a.json.gz", b"[\n", b'"a text",\n', "250 MB"),
    ],
)
def test_an_endless_file_is_refused(saved, name, start, piece, message):
    assert message in capped(saved(name, packed(start, piece, 5000)))


def test_a_row_of_endless_cells_is_refused(saved):
    assert "16,384" in capped(saved("a.csv.gz", packed(b"text,label\n", b",", 20)))


def test_a_workbook_too_large_unpacked_is_refused(tmp_path):
    path = tmp_path / "a.xlsx"
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        part.writelines([b" " * 10**6] * 501)
    assert "500 MB" in capped(path)


def test_a_workbook_with_one_far_cell_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "far"
    book.save(tmp_path / "a.xlsx")
    assert "30,000,000 cells" in capped(tmp_path / "a.xlsx")


def test_a_file_larger_than_the_cap_streams(saved):
    row = b'"' + b"a, b " * 198 + b'c",label1\n'
    assert capped(saved("a.csv.gz", packed(b"text,label\n", row, 700))) == str(
        700 * (10**6 // len(row))
    )


def test_a_workbook_with_one_long_text_in_many_cells_is_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["text", *["long " * 6000] * 20_000])
    assert "500 MB" in capped(tmp_path / "a.xlsx")


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_other_workbooks_with_one_long_text_in_many_cells_are_refused(old_workbook, suffix):
    assert "500 MB" in capped(
        old_workbook(suffix, Data=[["text"], *[["long " * 6000] * 20] * 1000])
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["text"], *[()] * 10**6, [None] * 999 + ["far"]], "30,000,000 cells"),
        ([["text"], ['a<text:s text:c="2000000000"/>b']], "500 MB"),
    ],
    ids=["far cell", "spaces"],
)
def test_an_ods_file_is_measured_with_its_gaps(old_workbook, rows, message):
    assert message in capped(old_workbook("ods", Data=rows))


def test_a_workbook_with_one_long_text_among_many_short_ones_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["text", "long " * 6000, *["short"] * 20_000])
    assert capped(tmp_path / "a.xlsx") == "20001"


@pytest.mark.parametrize(
    ("record", "keys"),
    [('{"text":"a","k%d":1}', 10**6), ('{"text":"a","m":{"k%d":1}}', 10**6), ('{"k%d":NaN}', 9000)],
)
def test_records_that_all_have_other_keys_are_refused(saved, record, keys):
    lines = "\n".join(record % (row % keys) for row in range(200_000))
    assert "different keys" in capped(saved("a.jsonl", lines))


def test_json_columns_that_all_have_other_rows_are_refused(saved):
    columns = ",".join(f'"c{place}":{{"r{place}":1}}' for place in range(15_000))
    assert "different keys" in capped(saved("a.json", f"{{{columns}}}"))
