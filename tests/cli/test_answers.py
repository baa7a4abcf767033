"""Checking chatbot answers and summaries: lists of passages, questions, documents and gates."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
PASSAGES = [
    ["The hotel has a garden.\nNo pets are allowed.", "Rooms have a desk."],
    ["The museum opens at nine.", "Entry is free on Sundays."],
]
ROWS = {
    "user_input": ["Are pets allowed?", "When is entry free?"],
    "retrieved_contexts": PASSAGES,
    "response": ["Yes.", "Entry is free on Sundays. The museum has a roof terrace."],
}
SAVERS = {
    "lists.csv": lambda rows, name: rows.to_csv(name, index=False),
    "arrays.csv": lambda rows, name: rows.assign(
        retrieved_contexts=[np.array(passages, object) for passages in PASSAGES]
    ).to_csv(name),
    "rows.xlsx": lambda rows, name: rows.to_excel(name, index=False),
    "rows.parquet": lambda rows, name: rows.to_parquet(name),
    "rows.json": lambda rows, name: rows.to_json(name, orient="records"),
    "rows.jsonl": lambda rows, name: rows.to_json(name, orient="records", lines=True),
}


@pytest.fixture(autouse=True)
def answers(folder):
    pl.DataFrame(ROWS).write_ndjson("answers.jsonl")
    shutil.copy(EXAMPLES / "handbook.md", folder)


def test_passages_as_pandas_saves_them(sentail):
    table = sentail("entail", str(Path(__file__).parent / "files" / "passage-lists.csv")).table
    assert table["verdict"].to_list() == ["contradiction", "entailment"]


@pytest.mark.parametrize("name", SAVERS)
def test_every_format_gives_each_claim_and_its_passage(sentail, name):
    SAVERS[name](pd.DataFrame(ROWS), name)
    table = sentail(f"entail {name} --claims").table
    assert table.select("row", "start", "end", "verdict").rows() == [
        ("0", "0", "4", "contradiction"),
        ("1", "0", "25", "entailment"),
        ("1", "26", "56", "neutral"),
    ]
    assert table.select("passage", "source").rows()[:2] == [
        ("No pets are allowed.", "0"),
        ("Entry is free on Sundays.", "1"),
    ]
    assert "response" in table.columns
    assert "retrieved_contexts" not in table.columns


@pytest.mark.parametrize(
    "names",
    [
        ("user_input", "retrieved_contexts", "response"),
        ("question", "contexts", "answer"),
        ("input", "retrieval_context", "actual_output"),
        ("query", "document", "summary"),
    ],
)
def test_the_usual_columns_are_found_and_named(sentail, names):
    pl.DataFrame(dict(zip(names, ROWS.values(), strict=True))).write_parquet("in.parquet")
    found = sentail("entail in.parquet")
    assert found.table.select("verdict", "support").rows() == [
        ("contradiction", "0.0"),
        ("neutral", "0.5"),
    ]
    assert all(name in found.err for name in names)


def test_an_unused_column_of_deepeval_is_passed_over(sentail):
    Path("in.csv").write_text("actual_output,retrieval_context,context\nIt rains.,,['It rains.']\n")
    assert sentail("entail in.csv").table["verdict"].to_list() == ["entailment"]


def test_a_survey_with_a_response_column_is_no_file_of_pairs(sentail):
    Path("in.csv").write_text("text,source,response,label\nLovely,web,Thanks,positive\n")
    assert "positive" in json.loads(sentail("evaluate in.csv --json").out)["per_label"]


def test_a_question_column_can_be_named(sentail):
    Path("in.csv").write_text("text,hypothesis,asked\nParking is free.,Yes,Is parking free?\n")
    assert sentail("entail in.csv").table["verdict"][0] == "neutral"
    assert sentail("entail in.csv --question-column asked").table["verdict"][0] == "entailment"


def test_rows_are_numbered_across_batches(sentail, monkeypatch):
    monkeypatch.setattr("sentail.tables.limits.BATCH_ROWS", 1)
    table = sentail("entail answers.jsonl answers.jsonl --claims").table
    assert table["row"].to_list() == ["0", "1", "1", "2", "3", "3"]


def test_claims_are_checked_against_documents(sentail):
    Path("news.txt").write_bytes("The café closed in May.".encode("utf-16"))
    Path("in.txt").write_text("Dinner is included.\nThe café closed in May.\n", encoding="utf-8")
    table = sentail("entail in.txt --source handbook.md --source news.txt --claims").table
    assert table.select("verdict", "source", "document").rows() == [
        ("contradiction", "0", "handbook.md"),
        ("entailment", "1", "news.txt"),
    ]
    assert table["passage"][0].startswith("Not included")


def test_a_row_of_a_table_does_not_lend_its_figure_to_another(sentail):
    Path("plans.md").write_text("| Plan | Price |\n|-|-|\n| Starter | $9 |\n| Business | $29 |\n")
    claims = [f"--hypothesis=The Starter plan costs {price}." for price in ("$9", "$29")]
    table = sentail("entail --source plans.md", *claims).table
    assert (table["verdict"] == "entailment").to_list() == [True, False]


def test_a_markdown_file_is_one_answer(sentail):
    Path("summary.md").write_text("Not included:\n\n- Dinner\n- Airport transfers\n")
    table = sentail("entail summary.md --source handbook.md --claims").table
    assert table.columns[:2] == ["file", "row"]
    assert table.select("row", "verdict").rows() == [("0", "entailment")] * 2


@pytest.mark.parametrize("options", ["", "--claims"])
@pytest.mark.parametrize(("share", "status"), [(0.5, 0), (0.51, 3)])
def test_fail_under_sets_the_status_after_writing(sentail, options, share, status):
    Path("in.csv").write_text(
        "text,hypothesis\n" + "Cats purr,Cats purr\nCats purr,Dogs bark\n" * 2
    )
    found = sentail(f"entail in.csv --fail-under {share} -o out.csv {options}")
    assert found.status == status
    assert "2 of 4 row(s) are entailed (50.0%)" in found.err
    assert pl.read_csv("out.csv").height == 4


def test_fail_under_counts_the_rows_that_a_terminal_does_not_show(sentail, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    Path("in.csv").write_text(
        "text,hypothesis\n" + "Cats purr,Cats purr\n" * 120 + "Cats purr,Dogs bark\n"
    )
    found = sentail("entail in.csv --fail-under 1")
    assert found.status == 3
    assert "120 of 121" in found.err


def test_a_file_with_no_rows_passes_no_gate(sentail):
    Path("in.csv").write_text("text,hypothesis\n")
    assert sentail("entail in.csv --claims --fail-under 0.5").status == 3


def test_a_threshold_asks_more_of_each_claim(sentail):
    assert set(sentail("entail pairs.tsv --threshold 1").table["verdict"]) == {"neutral"}


def test_fit_and_evaluate_take_passages_and_questions(sentail):
    rows = pl.read_ndjson(EXAMPLES / "answers.jsonl").head(8)
    rows.to_pandas().to_csv("labelled.csv", index=False)
    figures = json.loads(sentail("evaluate labelled.csv --json").out)
    assert figures["balanced_accuracy"] == figures["roc_auc"] == 1
    assert figures["suggested_threshold"] == 0.5
    assert "ROC AUC" in sentail("evaluate labelled.csv --folds 2").out
    assert sentail("fit labelled.csv -o own.checker").status == 0
    assert sentail("entail labelled.csv --checker own.checker").table["verdict"][2] == "entailment"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("entail numbers.jsonl", "not texts"),
        ("entail mixed.csv", "holds 3"),
        ("entail answers.jsonl --threshold 1.5", "from 0 to 1"),
        ("entail answers.jsonl --fail-under 90", "such as 0.9"),
        ("entail answers.jsonl --question-column why", "There is no column"),
        ("entail answers.jsonl --source paper.pdf", "paper.pdf is not plain text"),
        ("entail answers.jsonl --source empty.txt", "empty.txt is empty"),
        ("entail answers.jsonl --source gone.md", "gone.md does not exist"),
        ("entail answers.jsonl --source handbook.md --text-column 1", "cannot go with --source"),
        ("entail answers.jsonl --source words.csv -o words.csv", "words.csv"),
        ("evaluate reviews.csv --threshold 0.7", "--threshold is for pairs"),
    ],
)
def test_bad_input_is_named(sentail, line, cause):
    Path("numbers.jsonl").write_text('{"contexts": [1, 2], "answer": "Two."}\n')
    Path("mixed.csv").write_text("contexts,answer\n\"['a', 3]\",Three.\n")
    Path("paper.pdf").write_bytes(b"%PDF-1.7\n")
    Path("empty.txt").touch()
    found = sentail(line)
    assert (found.status, found.out) == (1, "")
    assert cause in found.err


def test_the_report_shows_each_claim_beside_its_evidence(sentail):
    Path("in.csv").write_text(
        "question,answer\n"
        "What is there?,The Harbour Inn has 42 rooms. Reception is open from 7 am.\n"
    )
    assert sentail("report in.csv --source handbook.md -o page.html").status == 0
    page = Path("page.html").read_text(encoding="utf-8")
    false, true = page.split('<div class="claim ')[1:3]
    assert false.startswith("contradiction")
    assert all(f'"conflict">{figure}<' in false for figure in (42, 24))
    assert true.startswith("entailment")
    assert '"number">07:00<' in true
    assert "handbook.md" in true
    assert "What is there?" in page
    assert "Airport" not in page


def test_only_a_contradiction_says_that_the_text_says_the_opposite(sentail):
    table = sentail(
        "entail --text",
        "Sales rose in Spain.",
        *["--hypothesis", "Sales fell in Spain.", "--hypothesis", "Sales fell in Peru."],
    ).table
    assert table["verdict"].to_list() == ["contradiction", "neutral"]
    assert table["reason"].str.contains("opposite").to_list() == [True, False]
