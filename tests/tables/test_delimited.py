import csv
import gzip

import pandas as pd
import pytest

from sentail import SentailError
from sentail.tables.reading import ReadOptions, read_batches, read_table

CLEAN = 'text,label\n"Good, really",pos\nسيء جدا,neg\n'
ROWS = [("Good, really", "pos"), ("سيء جدا", "neg")]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("\n", "\n\n,\n  \n"),
        CLEAN.replace("text,label", " text , label "),
        "My survey\n\n" + CLEAN,
        "Reviews,\nExported,2024\n,\n" + CLEAN,
        "# by us, today, for you\n" + CLEAN,
        "text;label\nGood, really;pos\nسيء جدا;neg\n",
        "sep=|\ntext|label\nGood, really|pos\nسيء جدا|neg\n",
        "text\tlabel\nGood, really\tpos\nسيء جدا\tneg\n",
        *(CLEAN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1256")),
        gzip.compress(CLEAN.encode("utf-16")),
    ],
)
def test_a_messy_file_reads_as_the_clean_one(read, content):
    frame = read("a.csv", content)
    assert (frame.columns, frame.rows()) == (["text", "label"], ROWS)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(("cp1256", text) for text in ("لا", "جيد", "رائع جدا", "الخدمة سيئة")),
        *(("cp1252", text) for text in ("café", "It’s good", "£5 “ok”", "Größe", "déjà vu")),
        *(("utf-8", text) for text in ("Ã©", "😀", "\u200fx", "\x1b[31mé\x07", "a\0b", "لا")),
    ],
)
@pytest.mark.parametrize("plain_rows", [0, 300])
def test_one_short_text_settles_the_encoding(read, small_blocks, encoding, text, plain_rows):
    content = "text\n" + "a plain row\n" * plain_rows + text + "\n"
    assert read("a.csv", content.encode(encoding))["text"][-1] == text


def test_encoding_option_overrides_and_a_bad_byte_is_named(read):
    assert read("a.csv", "text\nплохо\n".encode("cp1251"), encoding="cp1251").item() == "плохо"
    with pytest.raises(SentailError, match=r"Line 3 .* --encoding"):
        read("a.csv", b"text\nok\n\xff\n", encoding="utf-8")


def test_cells_are_not_interpreted(read):
    frame = read("a.csv", "text,a,b,c,d\nNA,007,1234567890123456789,01/02/2024,1.50\n")
    assert frame.row(0) == ("NA", "007", "1234567890123456789", "01/02/2024", "1.50")


@pytest.mark.parametrize(
    "texts",
    [
        ['"Never closed', "second", "third"],
        ['"Opens here', "second", 'closes here"'],
        ['"Jaws" is great', '"Wholly quoted"', 'a 5" disk'],
        ['"Wholly quoted"', "plain"],
    ],
)
@pytest.mark.parametrize("line", ["{0}\t{1}", "{1}\t{0}"])
def test_a_quote_in_unquoted_tsv_is_a_character(read, small_blocks, texts, line):
    rows = [("text", "label"), *((text, "pos") for text in texts + ["filler row"] * 20)]
    frame = read("a.tsv", "".join(line.format(*row) + "\n" for row in rows))
    assert frame["text"].to_list() == [text for text, _ in rows[1:]]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("text", ['"Jaws" is great', "two\nlines", "a\ttab", "long\n" * 99])
def test_tsv_as_pandas_quotes_it(tmp_path, small_blocks, quoting, text):
    texts = ["plain"] * 30 + [text, "last"]
    path = tmp_path / "a.tsv"
    pd.DataFrame({"text": texts, "label": "pos"}).to_csv(path, sep="\t", quoting=quoting)
    assert read_table(path)["text"].to_list() == texts


def test_tsv_as_excel_quotes_it(read):
    assert read("a.tsv", 'text\tlabel\r\n"Good, really"\tpos\r\n').rows() == ROWS[:1]


def test_ambiguous_quotes_are_reported_and_an_option_settles_them(read, caplog):
    content = 'text\n"one\ntwo"\n'
    assert read("a.tsv", content).height == 2
    assert "Line 2" in caplog.text and "--quoting" in caplog.text
    assert read("a.tsv", content, quoting="quoted").item() == "one\ntwo"


def test_stray_quotes_in_csv_are_kept(read):
    frame = read("a.csv", 'text,label\n"Jaws" and "Up",pos\na 5" disk,neg\na 3" one,neg\n')
    assert frame["text"].to_list() == ['"Jaws" and "Up"', 'a 5" disk', 'a 3" one']


@pytest.mark.parametrize(("row", "cause"), [("a,b,c", "has 3 cells"), ('"a,b', "opens a quote")])
def test_a_malformed_row_is_named_by_its_line(read, small_blocks, row, cause):
    with pytest.raises(SentailError, match=f"Line 103 .* {cause}"):
        read("a.csv", "Title\ntext,label\n" + '"two\nlines",pos\n' * 50 + row + "\nlast,neg\n")


def test_a_short_row_is_kept_and_named(read, caplog):
    assert read("a.csv", 'text,label\n"a,b",\nshort\n').rows() == [("a,b", None), ("short", None)]
    assert "1 row(s)" in caplog.text and "line 3" in caplog.text


@pytest.mark.parametrize(
    "content",
    [
        "1,I love it\n2,bad\n",
        "great,positive\nbad,negative\n",
        "1,review,fine\n2,review,bad\n",
        "A man is walking.,Someone moves.\nIt rains.,It is wet.\n",
        "I love it\nbad\n",
    ],
)
def test_a_file_without_a_header_keeps_its_first_row(read, content):
    assert read("a.csv", content).height == 2


def test_an_unusual_header_is_taken_unless_the_option_says_not(read, caplog):
    content = "Who,What did you think?\nAnn,fine\n"
    assert read("a.csv", content).columns == ["Who", "What did you think?"]
    assert "--no-header" in caplog.text
    assert read("a.csv", content, header=False).height == 2
    assert read("a.csv", "2023,2024\na,b\n", header=True).columns == ["2023", "2024"]


def test_commas_in_a_file_of_one_column_are_text(read):
    assert read("a.csv", "text\nGood, really\nBad, sadly\n").rows() == [
        ("Good, really",),
        ("Bad, sadly",),
    ]


def test_repeated_and_missing_names_lose_no_column(read):
    assert read("a.csv", ",text,text\n0,a,b\n").columns == ["column_1", "text", "text_3"]


def test_a_header_alone_gives_one_empty_batch(saved):
    (batch,) = read_batches(saved("a.csv", "text,label\n"))
    assert batch.shape == (0, 2)


@pytest.mark.parametrize(
    "option", [{"encoding": "zip"}, {"delimiter": "::"}, {"format": "doc"}, {"quoting": "x"}]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(SentailError, match=f"--{next(iter(option))}"):
        ReadOptions(**option)
