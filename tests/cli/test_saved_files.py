"""Files as people save them, each of which stands for its kind."""

import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import openpyxl
import polars as pl
import pytest

GREAT, AWFUL, RUDE = "Great service", "Awful wait", "Rude staff"
QUESTION = "Please tell us in a few words what you thought of the course."


@pytest.fixture(autouse=True)
def files(folder):
    shutil.copytree(Path(__file__).with_name("files"), folder, dirs_exist_ok=True)


def page_text(path):
    return " ".join(re.sub("<[^>]*>", "", Path(path).read_text("utf-8")).split())


@pytest.mark.parametrize(
    ("line", "column", "cells"),
    [
        ("usual-names-in-a-row.csv --text-column verbatim", "verbatim", [GREAT, AWFUL, RUDE]),
        ("count-named-reviews.csv", "sentiment", ["negative", "positive"]),
        ("qualtrics.csv --text-column Q2", "Q2", [GREAT, AWFUL]),
        ("surveymonkey.csv --text-column 6", "What could we improve?", [GREAT, AWFUL]),
        ("surveymonkey.csv --text-column 6", "Service", ["4", "2"]),
        ("google-forms.csv --text-column 3", QUESTION, ["Great course", "Awful pace"]),
        ("blank-answers.csv", "sentiment", ["negative", *["neutral"] * 4, "negative"]),
        ("two-lists.json --sheet data.items", "text", [GREAT, AWFUL]),
        ("pandas-index.json", "index", ["901", "17"]),
        ("name-error.xlsx", "text", [GREAT, None, AWFUL]),
        ("durations.xlsx", "wait", ["0:03:00", "-", "36:00:00"]),
        ("number-in-date-cell.xlsx", "day", ["2023-03-15", "20240101"]),
        ("zip-codes.xlsx", "zip", ["02134", "90210"]),
        ("merged-groups.xlsx", "branch", ["North", "North", "South"]),
    ],
)
def test_what_comes_through(sentail, line, column, cells):
    assert sentail(f"score {line}").table[column].to_list() == cells


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("score usual-names-in-a-row.csv", "'id', 'verbatim', 'type', 'channel'"),
        ("score several-answers.csv", "'What did you like?', 'What did you dislike?', 'Other c"),
        ("score joined-in-other-order.csv", "Line 3 "),
        ("score two-lists.json", "'errors', 'data.items'"),
        ("score cut-byte.csv", "Line 2 "),
        ("score deep.jsonl", "Line 1 of deep.jsonl is nested too deeply: the limit is 40"),
        ("score --text sick --override corrections.csv", "scale of corrections.csv is ambiguous"),
        ("evaluate numbered-pair-labels.tsv", "--labels"),
        ("entail pairs.tsv --text-column 1 --text-column 3", "one --text-column"),
    ],
)
def test_what_is_refused(sentail, line, message):
    status, out, err = sentail(line)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_the_column_that_was_taken_is_named(sentail):
    assert "Took the column 'review_text'" in sentail("score count-named-reviews.csv").err
    assert sentail("score count-named-reviews.csv --text-column review_text").err == ""
    assert QUESTION in sentail("score google-forms.csv --text-column 3").err


def test_each_answer_gets_its_own_results(sentail):
    table = sentail("score several-answers.csv --text-column 2 --text-column 4 --explain").table
    assert table.width == 4 + 2 * 6
    assert table["What did you like?_sentiment"].to_list() == ["positive"] * 2
    assert table["Other comments_sentiment"].to_list() == ["neutral"] * 2
    assert table["Other comments_polarity"].cast(float).to_list() == [0, 0]


def test_a_report_counts_each_answer_and_each_question(sentail):
    columns = "--text-column 2 --text-column 3 --text-column 4"
    assert sentail(f"report several-answers.csv {columns} --by id -o page.html").status == 0
    page = page_text("page.html")
    assert re.search(r"4 answers (read as|ask for) [^.]*\. 2 cells gave none", page)
    assert "What did you like?00220" in page and "Other comments00002" in page
    assert all(text in page for text in ("Friendly staff", "The noisy lift"))


def test_answers_that_share_a_label_are_learned_and_evaluated_together(sentail):
    Path("two.csv").write_text("a,b,label\n" + "zorp,N/A,pos\n,blick,neg\n" * 12 + "-,,pos\n")
    columns = "two.csv --text-column a --text-column b"
    assert sentail(f"build {columns} --no-seeds -o my.lexicon").status == 0
    found = json.loads(sentail(f"evaluate {columns} --lexicon my.lexicon --json").out)
    assert (found["accuracy"], found["rows"], found["unanswered"]) == (1, 24, 1)


def test_blank_answers_are_counted_apart(sentail):
    sentail("report blank-answers.csv -o page.html")
    assert "100% of 2 answers read as negative. 4 rows gave none." in page_text("page.html")


def test_two_labels_say_that_the_sign_decided(sentail):
    Path("two.csv").write_text(
        "text,label\nWonderful,pos\nAwful,neg\nTerrible,neg\nzqx,pos\n,neg\n"
    )
    printed = sentail("evaluate two.csv").out
    assert "sign of polarity" in printed and "neutral in 25.0%" in printed
    assert json.loads(sentail("evaluate two.csv --json").out)["neutral_share"] == 0.25
    assert "sign of" not in sentail("evaluate two.csv --rule cnsa").out
    sentail("report two.csv -o page.html")
    assert re.search("sign of polarity agrees.* 4 rows.* neutral in 25%", page_text("page.html"))


def test_a_zone_of_half_an_hour_keeps_its_instants(sentail):
    assert sentail("score half-hour-zone.parquet -o out.parquet").status == 0
    instants = [datetime(2025, 1, day, 4, 30, tzinfo=UTC) for day in (3, 4)]
    assert pl.read_parquet("out.parquet")["at"].to_list() == instants


def test_bytes_within_a_record_are_written_as_hexadecimal(sentail):
    assert sentail("score nested-bytes.parquet -o out.jsonl").status == 0
    images = pl.read_ndjson("out.jsonl")["image"].to_list()
    assert images == [{"bytes": "89504e47", "path": "a.png"}] * 2


def test_a_number_in_a_date_cell_is_written_to_a_workbook(sentail):
    assert sentail("score number-in-date-cell.xlsx -o out.xlsx").status == 0
    assert openpyxl.load_workbook("out.xlsx").active["B3"].value == "20240101"


@pytest.mark.parametrize("suffix", ["csv", "tsv"])
def test_formulas_are_guarded_with_one_note(sentail, suffix):
    Path("risky.csv").write_text("text,=name\n=1+1,@me\nfine,-5\n")
    err = sentail(f"score risky.csv -o out.{suffix}").err
    assert err.count("\n") == 1 and "3 cell(s)" in err and ".xlsx, .jsonl or .parquet" in err
    assert "\n'=1+1" in Path(f"out.{suffix}").read_text("utf-8")
    again = sentail(f"score out.{suffix}")
    assert (again.table["=name"].to_list(), again.err) == (["@me", "-5"], "")
