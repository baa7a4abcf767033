"""Tables that were pasted or joined."""

import polars as pl
import pytest

from sentail import SentailError

TABLE = pl.DataFrame({"text": ["good, yes", "سيء"], "label": ["pos", "neg"]})


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("quotes", ["necessary", "always"])
def test_files_joined_end_to_end(read, small_blocks, caplog, mark, quotes):
    content = (mark + TABLE.write_csv(quote_style=quotes)) * 9
    assert read("a.csv", content).equals(pl.concat([TABLE] * 9))
    assert "8 row(s)" in caplog.text


def test_a_row_that_only_resembles_the_header_stays(read):
    assert read("a.csv", "text,label\ntext,pos\nfine,label\n").height == 2
    assert read("a.csv", "text\nsome words\ntext\n").height == 2


@pytest.mark.parametrize("edge", ["|", ""])
def test_a_markdown_table(read, small_blocks, edge):
    lines = ["text | label", ":--- | ---:", *["good, yes | pos", "سيء | neg"] * 9]
    content = "".join(f"{edge} {line} {edge}\n" for line in lines)
    assert read("a.md", content).equals(pl.concat([TABLE] * 9))


def test_a_bar_too_many_in_markdown_loses_no_text(read):
    with pytest.raises(SentailError, match="outside its bars"):
        read("a.md", "| id | text |\n|---|---|\n| 1 | good |\n| 2 | so | so\n")


def test_bars_with_no_rule_keep_every_row_and_space(read):
    assert read("a.csv", "text|label\n a |-\n").rows() == [(" a ", "-")]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("```csv\n", "```"),
        ("\n~~~\r\n", "~~~\r\n" + "\n" * 200),
        ("Here it is:\n\n```csv\n", "```\n"),
    ],
)
def test_a_code_fence_around_a_table_is_no_row(read, small_blocks, name, above, below):
    table = pl.concat([TABLE] * 9)
    assert read(name, above + table.write_csv() + below).equals(table)


def test_a_code_fence_around_other_formats(read):
    assert read("a", f"```json\n{TABLE.write_json()}\n```").equals(TABLE)
    assert read("a.jsonl", f"```\n{TABLE.write_ndjson()}```").equals(TABLE)
    with pytest.raises(SentailError, match="Line 3 "):
        read("a.csv", "```csv\ntext,label\na,b,c\n```\n")


@pytest.mark.parametrize("fence", ["", "```\n"])
def test_a_code_fence_in_a_text_stays(read, small_blocks, fence):
    texts = ["See\n```csv\na\n```\n" * size for size in range(1, 12)]
    content = fence + pl.DataFrame({"text": texts}).write_csv() + fence
    assert read("a.csv", content)["text"].to_list() == texts
