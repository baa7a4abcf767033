import bz2
import gzip
import io
import json
import lzma
import sys
import tarfile
from datetime import date, datetime, time

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sentail import SentailError
from sentail.tables import limits
from sentail.tables.columns import find_column
from sentail.tables.labels import entailment_labels, sentiment_labels
from sentail.tables.reading import read_batches, read_table
from sentail.tables.writing import write_table

TABLE = pl.DataFrame({"text": ["good, yes", "سيء"], "label": ["pos", "neg"]})
PAIR = '<pair id="1" entailment="YES"><t> A &amp; <b>B</b> </t><h>نعم</h></pair>'


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
def test_standard_input_takes_every_format(tmp_path, monkeypatch, suffix, pack):
    path = tmp_path / f"a.{suffix}"
    write_table(TABLE, path)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(path.read_bytes()))))
    assert read_table("-").equals(TABLE)


@pytest.mark.parametrize(
    "lines",
    [
        ["Good, really", "Bad, sadly"],
        ["Great review", "so bad"],
        ['"Opens', "text", 'closes"'],
        ["[sic] it was", "{fine}"],
        ["great", "I loved it", "not for me"],
    ],
)
def test_plain_text_is_one_text_a_line(read, lines):
    assert read("a.txt", "\r\n\r\n".join(lines))["text"].to_list() == lines


def test_a_table_is_known_without_a_suffix(read):
    assert read("a", "id,answer\n1,fine\n2,bad\n").columns == ["id", "answer"]


def test_fasttext(read):
    frame = read("a.txt", "__label__pos good film\nbad __label__neg\nno label\n")
    assert frame.rows() == [("good film", "pos"), ("bad", "neg"), ("no label", None)]


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_json_as_pandas_writes_it(read, orient):
    content = pd.DataFrame(TABLE.to_dict(as_series=False)).to_json(orient=orient)
    assert read("a.json", content).select("text", "label").equals(TABLE)


def test_other_shapes_of_json(read):
    assert read("a.json", json.dumps({"n": 2, "data": TABLE.to_dicts()}, indent=1)).equals(TABLE)
    assert read("a.json", TABLE.write_ndjson()).equals(TABLE)
    assert read("a.jsonl", TABLE.write_json()).equals(TABLE)
    assert read("a.json", '["a", "b"]')["text"].to_list() == ["a", "b"]


def test_json_lines_share_one_schema_whatever_comes_late(saved, small_blocks):
    early = {"text": "a", "id": 1234567890123456789, "n": 1, "mixed": 1, "user": {"a": 1}}
    late = {"text": "b", "n": 0.5, "mixed": "007", "user": {"b": "x"}, "new": True}
    batches = list(read_batches(saved("a.jsonl", "\n".join(map(json.dumps, [early] * 9 + [late])))))
    assert len(batches) > 1
    frame = pl.concat(batches)
    assert frame.row(0) == ("a", early["id"], 1.0, "1", {"a": 1, "b": None}, None)
    assert frame.row(-1) == ("b", None, 0.5, "007", {"a": None, "b": "x"}, True)


def test_json_as_python_writes_it(read):
    rows = [{"text": "cut \ud83d", "n": float("nan"), "m": 1}, {"text": "😀", "n": 1, "m": True}]
    frame = read("a.jsonl", "\n".join(map(json.dumps, rows)))
    assert frame.rows() == [("cut \ufffd", None, "1"), ("😀", 1, "true")]


def test_a_bad_json_line_is_named(read, small_blocks):
    with pytest.raises(SentailError, match="Line 41 "):
        read("a.jsonl", '{"text": "a"}\n\n' * 20 + '{"text": \n')


def test_rte(read):
    frame = read("a.xml", f"<?xml version='1.0' encoding='UTF-16'?><c>{PAIR}</c>".encode("utf-16"))
    assert frame.to_dicts() == [{"id": "1", "label": "YES", "text": "A & B", "hypothesis": "نعم"}]


@pytest.mark.parametrize("entity", ['"text"', 'SYSTEM "other.txt"'])
def test_xml_entities_are_not_expanded(read, entity):
    with pytest.raises(SentailError, match="entities"):
        read("a.xml", f"<!DOCTYPE c [<!ENTITY e {entity}>]><c>&e;{PAIR}</c>")


def test_excel_keeps_types_below_a_title(read):
    names = ["text", "code", "n", "x", "day", "at", "clock", "ok", "some"]
    first = ("NA", "007", 1, 0.1234567890123, date(2024, 1, 2), datetime(2024, 1, 2, 3, 4))
    first += (time(3, 4), True, "NA")
    second = ("b", 12, 2, 2.0, None, None, None, False, 5)
    rows = [[], [None, "Survey"], [], [None, *names], [None, *first], [], [None, *second]]
    frame = read("a.xlsx", workbook(data=rows))
    assert frame.columns == names
    assert frame.rows() == [first, ("b", "12", 2, 2.0, None, None, None, False, "5")]
    assert frame["n"].dtype == pl.Int64


def test_several_sheets_need_the_option(read):
    content = workbook(One=[["text"], ["a"]], Two=[["text"], ["b"]])
    with pytest.raises(SentailError, match="--sheet one of: 'One', 'Two'"):
        read("a.xlsx", content)
    with pytest.raises(SentailError, match="no sheet 'Six'"):
        read("a.xlsx", content, sheet="Six")
    assert read("a.xlsx", content, sheet="two").item() == "b"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", workbook(a=[["text"]])[:900]),
        ("a.parquet", b"PAR1\x15 cut short"),
        ("a.csv.gz", gzip.compress(b"text\na\n")[:-9]),
        ("a.xml", b"<c><pair>"),
        ("a.xml", b"<c/>"),
        ("a.json", b"[" * 100_000),
        ("a.jsonl", b'{"text":' + b"[" * 100_000 + b"]" * 100_000 + b"}"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 20),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_gets_one_line(read, name, content):
    with pytest.raises(SentailError, match=name) as error:
        read(name, content)
    assert "\n" not in str(error.value)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(SentailError, match="does not exist"):
        read_table(tmp_path / "a.csv")
    with pytest.raises(SentailError, match="Cannot read"):
        read_table(tmp_path)


@pytest.mark.parametrize(("name", "rows"), [("test_ArbTEDS.csv", 90), ("rte3_dev.xml", 800)])
def test_published_pairs(data, name, rows):
    frame = read_table(data / "as-published" / name)
    assert find_column(frame, "text") != find_column(frame, "hypothesis")
    labels = entailment_labels(frame[find_column(frame, "label")])
    assert (len(labels), set(labels)) == (rows, {"entailment", "not_entailment"})


def test_published_tweets(data):
    frame = read_table(data / "as-published" / "semeval2013-task2b.tsv")
    labels = sentiment_labels(frame[find_column(frame, "label", "3")])
    assert (len(labels), labels.null_count()) == (8018, 0)


@pytest.mark.parametrize("early", [1, 0.5, True, None, "a"])
@pytest.mark.parametrize("late", [2, 2.5, False, "007", [1], 2**64])
def test_a_late_json_value_of_another_type_is_not_lost(read, small_blocks, early, late):
    rows = [{"text": "a" * 90, "value": value} for value in [early] * 3 + [late]]
    found = read("a.jsonl", "\n".join(map(json.dumps, rows)))["value"].to_list()[-1]
    assert found in (late, json.dumps(late))
    assert isinstance(found, str) or isinstance(found, bool) == isinstance(late, bool)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("between", [0, 10])
def test_long_integers_among_floats_keep_their_digits(read, small_blocks, name, between):
    long = 1234567890123456789
    rows = [
        {"id": long, "in": {"ids": [long], "own": long, "share": 0.5}, "ratio": 2},
        *[{"text": "fills a block"}] * between,
        {"id": 1.5, "in": {"ids": [0.5], "own": 1, "share": 1}, "ratio": 0.1234567890123456},
    ]
    table = read(name, json.dumps(rows) if name == "a.json" else "\n".join(map(json.dumps, rows)))
    assert table.select("id", "in", "ratio")[[0, -1]].rows() == [
        (str(long), {"ids": [str(long)], "own": long, "share": 0.5}, 2.0),
        ("1.5", {"ids": ["0.5"], "own": 1, "share": 1.0}, 0.1234567890123456),
    ]


def tarred(content):
    packed, member = io.BytesIO(), tarfile.TarInfo("a.csv")
    member.size = len(content)
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("convert", "message"),
    [
        (bz2.compress, "compressed.*Unpack"),
        (lzma.compress, "compressed.*Unpack"),
        (tarred, "archive.*Unpack"),
        (lambda text: b"%PDF-1.4\n" + text, "document.*plain text"),
        (lambda text: b"{\\rtf1\\ansi " + text, "document.*plain text"),
        (lambda _: TABLE.write_ipc(None).getvalue(), "Export its rows"),
        (lambda _: "<html><table>".encode("utf-16"), "web page"),
    ],
)
def test_a_kind_of_file_that_we_do_not_read_is_named(read, convert, message):
    with pytest.raises(SentailError, match=message):
        read("a.csv", convert(TABLE.write_csv().encode()))


def test_a_status_message_hides_no_list(read):
    answer = {"data": {"message": "ok", "items": TABLE.to_dicts()}}
    assert read("a.json", json.dumps(answer)).equals(TABLE)
    with pytest.raises(SentailError, match=r"'data\.items', 'warnings'"):
        read("a.json", json.dumps(answer | {"warnings": [{"message": "slow"}]}))


def test_a_column_of_records_beside_the_texts_is_no_table(read):
    columns = {"text": ["a", "b"], "user": [{"id": 1}, {"id": 2}]}
    assert read("a.json", json.dumps(columns)).to_dict(as_series=False) == columns


def test_records_deep_in_a_service_answer(read):
    answer = {"ok": True, "data": {"page": 1, "search": {"items": TABLE.to_dicts()}}}
    assert read("a.json", json.dumps(answer)).equals(TABLE)
    by_id = {"7": {"review": "good", "replies": [{"text": "thanks"}]}, "8": {"review": "bad"}}
    assert read("a.json", json.dumps(by_id))["review"].to_list() == ["good", "bad"]


@pytest.mark.parametrize(
    ("value", "kind"), [(["not", "good"], "lists"), ({"en": "good"}, "records"), (b"good", "bytes")]
)
def test_a_column_that_holds_no_strings_is_not_scored(value, kind):
    with pytest.raises(SentailError, match=f"holds {kind}, not texts"):
        find_column(pl.DataFrame({"text": [value]}), "text")


def test_columns_with_no_names_are_listed_by_their_first_cells(read):
    with pytest.raises(SentailError, match=r"1 \('17'\), 2 \('Good food'\)"):
        find_column(read("a.tsv", "17\tGood food\n18\tBad food\n"), "text")


def test_excel_numbers_among_texts_keep_their_digits(read, caplog):
    cells = ["n/a", 0.123456789012, 1e-12, "007", "1234567890123456789", 0.1 + 0.2]
    frame = read("a.xlsx", workbook(data=[["text", "n", "notes"], *(["a", n] for n in cells)]))
    assert frame["n"].to_list() == ["n/a", "0.123456789012", "1e-12", *cells[3:5], "0.3"]
    assert caplog.text == ""  # nor does the empty column draw a word from the library


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx"])
def test_arrow_extension_types(tmp_path, suffix):
    path, output = tmp_path / "a.parquet", tmp_path / f"b.{suffix}"
    kind = pa.field("id", pa.string(), metadata={"ARROW:extension:name": "shop.code"})
    pq.write_table(pa.table([["007"], ["a"]], schema=pa.schema([kind, ("text", "string")])), path)
    write_table(read_table(path), output)
    assert read_table(output).rows() == [("007", "a")]
    pd.DataFrame({"month": pd.period_range("2025-01", periods=1, freq="M")}).to_parquet(path)
    with pytest.raises(SentailError, match="pandas periods"):
        write_table(read_table(path), output)


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("windows-1251", "cp1251", "плохо"),
        ("ISO-8859-6", "iso8859-6", "سيء"),
        ("Shift_JIS", "shift_jis", "悪い"),
        ("utf-16", "utf-8", "سيء"),
        ("windows-1252", "utf-8-sig", "café"),
    ],
)
def test_xml_is_read_in_the_encoding_that_it_declares(read, declared, actual, text):
    content = f'<?xml version="1.0" encoding="{declared}"?><pair><t>{text}</t><h>a</h></pair>'
    assert read("a.xml", content.encode(actual))["text"].item() == text


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table"])
def test_an_index_of_pandas_comes_through(read, orient):
    content = pd.DataFrame({"verbatim": ["a", "b"]}, [901, 17]).to_json(orient=orient)
    assert read("a.json", content).cast(pl.String).rows() == [("901", "a"), ("17", "b")]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
@pytest.mark.parametrize(("start", "end"), [('{"a":', "}"), ("[", "]")])
def test_json_may_be_nested_up_to_the_limit(read, tmp_path, suffix, start, end):
    def nested(depth):
        return f'{{"text":"{"[" * 99}","x":{start * (depth - 1)}1{end * (depth - 1)}}}\n'

    write_table(read("a.jsonl", nested(limits.MAX_NESTING)), tmp_path / f"b.{suffix}")
    assert read_table(tmp_path / f"b.{suffix}").height == 1
    with pytest.raises(SentailError, match=r"Line 2 .* nested too deeply"):
        read("a.jsonl", nested(3) + nested(limits.MAX_NESTING + 1))


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
def test_odd_types_within_lists_and_records_pass_through(tmp_path, suffix):
    at = pa.timestamp("us", "-03:30")
    kind = pa.list_(pa.struct({"at": at, "raw": pa.list_(pa.binary()), "took": pa.duration("s")}))
    cells = pa.array([[{"at": 0, "raw": [b"\xff"], "took": 5}, None], None], kind)
    pairs = pa.array([[("k", b"\xff")], None], pa.map_(pa.string(), pa.binary()))
    days = pa.array([20_240_101, 0], pa.date32())
    table = pa.table({"text": ["a", "b"], "x": cells, "pairs": pairs, "day": days})
    pq.write_table(table, tmp_path / "a.parquet")
    write_table(read_table(tmp_path / "a.parquet"), tmp_path / f"b.{suffix}")
    full, empty = read_table(tmp_path / f"b.{suffix}")["x"].to_list()
    assert empty is None
    assert "1970" in str(full) and "ff" in str(full)


@pytest.mark.parametrize("repeated", [False, True])
def test_parquet_is_batched_by_size(tmp_path, repeated):
    texts = [f"{0 if repeated else row} {'long ' * 2400}" for row in range(3000)]
    pq.write_table(pa.table({"text": texts}), tmp_path / "a.parquet")
    batches = list(read_batches(tmp_path / "a.parquet"))
    assert max(batch["text"].str.len_bytes().sum() for batch in batches) <= limits.BATCH_BYTES
    assert pl.concat(batches)["text"].to_list() == texts
