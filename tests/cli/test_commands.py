"""What each command does when all is well."""

import io
import json
import re
from pathlib import Path

import polars as pl
import pytest

from sentail import Checker, Lexicon, entailment, lexicon
from sentail.cli.app import COMMANDS
from sentail.tables import limits
from sentail.tables.reading import read_table

SENTIMENTS = ["positive", "negative"] * 2
SCORES = ["sentiment", "polarity", "confidence", "coverage", "language"]


def test_score_keeps_the_input_and_adds_its_columns(sentail):
    table = sentail("score reviews.csv").table
    assert table.columns == ["id", "text", "label", *SCORES]
    assert table["id"].to_list() == ["007", "008", "009", "010"]
    assert table["sentiment"].to_list() == SENTIMENTS


def test_typed_texts_score_as_they_do_in_python(sentail):
    texts = ["Not bad at all", "الخدمة سيئة جدا", ""]
    table = sentail("score --explain", *(f"--text={text}" for text in texts)).table
    expected = Lexicon.default().score(texts, explain=True)
    assert table["polarity"].cast(float).to_list() == pytest.approx(expected["polarity"], abs=1e-6)
    assert table["evidence"][0] == expected["evidence"][0]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
def test_scoring_a_scored_file_takes_new_names(sentail, suffix):
    assert sentail(f"score reviews.csv -o out.{suffix}") == (0, "", "")
    table = sentail(f"score out.{suffix}").table
    assert table["sentiment"].to_list() == table["sentiment_sentail"].to_list() == SENTIMENTS


def test_several_files_a_pattern_and_many_batches(sentail, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_ROWS", 3)
    Path("reviews[2].csv").write_text("label,id,text\n,011,Superb\n")
    Path("rev-empty.csv").touch()
    ids = ["007", "008", "009", "010", "011"]
    for files in ("reviews.csv reviews[2].csv", "rev*.csv"):
        assert sentail(f"score {files}").table["id"].to_list() == ids


@pytest.mark.parametrize("line", ["score", "score - -o -"])
def test_standard_input(sentail, monkeypatch, line):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"So good\nSo bad\n")))
    assert sentail(line).table["sentiment"].to_list() == SENTIMENTS[:2]


def test_a_file_with_no_rows_gives_a_header(sentail):
    Path("none.csv").write_text("text,hypothesis\n")
    assert sentail("score none.csv").table.shape == (0, 7)
    assert sentail("entail none.csv --method ate").table.shape == (0, 6)


def test_reading_options_reach_the_reader(sentail):
    Path("odd.dat").write_bytes('1|"رائع\n2|سيء\n'.encode("cp1256"))
    options = "--format csv --delimiter | --quoting none --no-header --encoding cp1256"
    table = sentail(f"score odd.dat {options} --text-column 2").table
    assert table["column_2"].to_list() == ['"رائع', "سيء"]


def test_override_word_list_and_rule(sentail):
    assert sentail("score reviews.csv --override words.csv").table["sentiment"][0] == "negative"
    counted = sentail("score reviews.csv --lexicon words.csv --rule cnsa").table
    assert counted["sentiment"].to_list() == ["negative", "neutral", "neutral", "neutral"]


def test_one_note_for_a_file_in_another_language(sentail, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_ROWS", 2)
    Path("fi.txt").write_text("Ruoka oli erittäin huonoa ja palvelu hidasta\n" * 6, "utf-8")
    assert sentail("score fi.txt").err.count("sentail build") == 1


def test_empty_texts_are_not_another_language(sentail):
    Path("gaps.csv").write_text("id,text\n1,Wonderful\n" + "2,\n" * 30)
    assert sentail("score gaps.csv").err == ""


def test_build_from_files_that_differ_then_score_and_export(sentail):
    Path("more.csv").write_text("review,sentiment\nzorp zorp,1\nblick blick,0\nunrated,\n")
    built = sentail("build reviews.csv more.csv --method ra-sr --no-seeds -o my.lexicon")
    assert (built.status, built.out) == (0, "")
    assert "1 unlabelled row(s) of 7" in built.err
    assert "English" in built.err
    assert Lexicon.load("my.lexicon").method == "ra-sr"
    words = dict(sentail("export my.lexicon").table.select("term", "polarity").iter_rows())
    assert float(words["zorp"]) > 0 > float(words["blick"])


def test_seeds_and_mapped_labels(sentail):
    Path("stars.csv").write_text("text,stars\n" + "zorp,5\nblick,1\nmeh,3\n" * 5)
    Path("positive.txt").write_text("zorp\n")
    Path("negative.txt").write_text("blick\n")
    sentail(
        "build stars.csv --label-column stars --labels 1=negative,5=positive,3= -o my.lexicon "
        "--method seed-count --seeds positive.txt --seeds negative.txt"
    )
    table = sentail("score --lexicon my.lexicon --text zorp --text blick").table
    assert table["sentiment"].to_list() == SENTIMENTS[:2]


@pytest.mark.parametrize("target", ["-o vader.txt", "--format vader -o vader.lex"])
def test_export_for_vader(sentail, target):
    assert sentail(f"export words.csv {target}").status == 0
    rows = [line.split("\t") for line in Path(target.split()[-1]).read_text().splitlines()]
    listed = Lexicon.load("words.csv").export()
    assert [row[0] for row in rows] == ["lovely", "wonderful"]
    assert [float(row[1]) for row in rows] == pytest.approx(4 * listed["polarity"])


def test_one_text_and_several_hypotheses(sentail):
    claims = ["--hypothesis=Cats purr", "--hypothesis=Cats never purr"]
    table = sentail("entail --method sanate", "--text=Cats purr", *claims).table
    assert table.columns == ["text", "hypothesis", "verdict", "probability", "reason", "support"]
    assert table["verdict"].to_list() == ["entailment", "contradiction"]


def test_fit_then_entail(sentail):
    assert "English" in sentail("fit pairs.tsv --method ate -o my.checker").err
    assert Checker.load("my.checker").method == "ate"
    sentail("entail pairs.tsv --checker my.checker -o out.csv")
    assert read_table("out.csv")["verdict"].to_list() == ["entailment", "neutral"] * 2
    assert (
        "not made with --lang ar" in sentail("entail pairs.tsv --checker my.checker --lang ar").err
    )


def test_evaluate_texts(sentail):
    found = json.loads(sentail("evaluate reviews.csv --override words.csv --json").out)
    assert (found["accuracy"], found["macro_f1"]) == pytest.approx((0.75, (2 / 3 + 0.8) / 2))
    assert found["confusion"]["positive"] == {"positive": 1, "negative": 1}
    assert found["per_label"]["positive"]["recall"] == 0.5
    assert "accuracy 1.000" in sentail("evaluate reviews.csv").out


def test_evaluate_fits_only_with_folds(sentail):
    printed = sentail("evaluate pairs.tsv --method ate --json")
    fitted = sentail("evaluate pairs.tsv --method ate --json --folds 4")
    assert json.loads(printed.out)["accuracy"] < json.loads(fitted.out)["accuracy"]
    assert fitted.err.count("English") == 1


def test_evaluate_builds_in_folds(sentail):
    rows = pl.DataFrame({"text": ["zorp", "blick"] * 12, "label": SENTIMENTS * 6})
    rows.write_csv("new.csv")
    assert json.loads(sentail("evaluate new.csv --folds 2 --no-seeds --json").out)["accuracy"] == 1


@pytest.mark.parametrize("name", [command.__name__ for command in COMMANDS])
def test_help_has_an_example_and_the_manual_has_every_option(sentail, name):
    shown = sentail(f"{name} --help").out
    assert re.search(rf"Examples:\n    sentail {name}\b", shown)
    manual = (Path(__file__).parents[2] / "docs/reference/commands.md").read_text("utf-8")
    assert [
        o for o in re.findall(r"--[a-z-]+[a-z]", shown.partition("Options:")[2]) if o not in manual
    ] == []


def test_help_names_every_method(sentail):
    shown = "".join(sentail("evaluate --help").out.split())
    assert all(method in shown for method in lexicon.METHODS + entailment.METHODS)


def test_version(sentail):
    assert re.fullmatch(r"sentail \d+\.\d+\S*\n", sentail("--version").out)


@pytest.mark.parametrize(
    "content",
    ["good\t1.9\t0.9\t[2, 1, 2]\nbad\t-2.5\t0.6\t[-3, -2]\n", "good\t3\nno fun\t-3\n"],
    ids=["VADER", "AFINN"],
)
def test_a_word_list_with_no_header_has_a_report(sentail, folder, content):
    (folder / "list.txt").write_text(content)
    assert sentail("report list.txt -o page.html").status == 0
    assert "Lexicon report" in (folder / "page.html").read_text()


def test_labelled_texts_with_no_header_are_no_word_list(sentail, folder):
    (folder / "rows.tsv").write_text("The food was very good\t1\nAwful\t0\n")
    assert "--text-column" in sentail("report rows.tsv -o page.html").err


def test_a_column_of_empty_texts_draws_a_note(sentail, folder):
    (folder / "rows.csv").write_text("text,comment\n,good\n,bad\n")
    assert "Every text is empty" in sentail("score rows.csv").err


def test_a_plain_header_draws_only_the_note_on_its_column(sentail, folder):
    (folder / "rows.csv").write_text("Review Text,Stars\nGood food,5\n")
    (note,) = sentail("score rows.csv").err.splitlines()
    assert "Took the column 'Review Text'" in note
