"""What the pages say, through the Python API and the command."""

import re

import pandas as pd
import polars as pl
import pytest

from sentail import Checker, Lexicon, SentailError
from sentail.cli import main
from sentail.evaluation import evaluate_checker, evaluate_lexicon
from sentail.lexicon import METHODS
from sentail.report import counting, lexicon_report, pair_report, text_report


def words_in(html, pattern="<main>.*</main>"):
    return " ".join(re.sub("<[^>]*>", " ", re.search(pattern, html, re.DOTALL)[0]).split())


def totals_in(report):
    found = re.findall(r"(\w+) \S+% ([\d,]+)", words_in(report.html, '"totals">.*?</dl>'))
    return {name.lower(): int(count.replace(",", "")) for name, count in found if count != "0"}


def matrix_in(report):
    return [int(n) for n in re.findall(r"\d+", words_in(report.html, '"confusion">.*?</table>'))]


def flat(evaluation):
    return [count for row in evaluation.confusion.values() for count in row.values()]


@pytest.mark.parametrize("rule", [None, "cnsa"])
@pytest.mark.parametrize("left_out", ["none", "neutral"])
def test_totals_and_matrix_are_those_of_score_and_evaluate(examples, lexicon, rule, left_out):
    rows = pl.read_csv(examples / "reviews.csv").filter(pl.col("label") != left_out)
    report = text_report(rows.iter_slices(25), lexicon, rule=rule)
    scores = lexicon.score(rows["text"], rule=rule)
    assert "another language" not in report.html
    assert totals_in(report) == dict(scores["sentiment"].value_counts().rows())
    assert matrix_in(report) == flat(evaluate_lexicon(lexicon, *rows["text", "label"], rule=rule))


@pytest.mark.parametrize(("method", "left_out"), [("aligned", "none"), ("sanate", "neutral")])
def test_pairs_agree_with_check_many_and_evaluate(examples, method, left_out):
    rows = pl.read_csv(examples / "claims.csv").filter(pl.col("label") != left_out)
    checker = Checker.default(method=method)
    report = pair_report(rows.iter_slices(7), checker, by="label")
    verdicts = checker.check_many(rows["text"], rows["hypothesis"])["verdict"]
    assert totals_in(report) == dict(verdicts.value_counts().rows())
    assert matrix_in(report) == flat(evaluate_checker(checker, *rows))


def test_pairs_mark_numbers_that_agree_and_say_how_often_a_claim_is_rightly_accepted():
    rows = {
        "text": "The hotel has 40 rooms",
        "hypothesis": ["The hotel has forty rooms", "The hotel has 50 rooms", "Cats purr"],
        "label": ["entailment", "neutral", "contradiction"],
    }
    page = pair_report(pl.DataFrame(rows)).html
    assert re.findall(r'title="number">(\w+)', page)[:2] == ["40", "forty"]
    assert re.findall(r'title="conflict">(\w+)', page)[:2] == ["40", "50"]
    assert "Accuracy is 33.3%" in words_in(page)
    assert "the verdict is right in 100.0%" in words_in(page)


def test_one_pair_has_a_headline_and_a_chart_of_whole_pairs():
    page = pair_report(pl.DataFrame({"text": ["Sales rose"], "hypothesis": ["Sales fell"]})).html
    assert words_in(page, "<h1>.*</h1>") == "The one claim is contradicted."
    assert words_in(page, '<figure class="histogram".*?</p>') == "1 pair"


@pytest.mark.parametrize(("others", "is_headline"), [(5, True), (100, False)])
def test_a_theme_of_few_of_the_complaints_is_no_headline(lexicon, others, is_headline):
    page = text_report(["The soup was awful"] * 3 + ["Awful"] * others, lexicon).html
    assert ("food" in words_in(page, "<h1>.*</h1>")) == is_headline


def test_labels_are_read_from_the_whole_column_and_mistakes_ranked(lexicon):
    texts = ["good, I suppose", "great, lovely, great!", "great", "awful"]
    rows = pl.DataFrame({"text": texts, "label": [0, 0, 1, -1]})
    mistakes = words_in(text_report(rows.iter_slices(2), lexicon).html, '"mistakes">.*?</ol>')
    assert re.findall(r"labelled (\w+) row (\d)", mistakes) == [("neutral", "2"), ("neutral", "1")]


def test_strange_labels_stop_only_those_who_asked_for_them(lexicon, caplog):
    rows = pl.DataFrame({"text": ["great"] * 3, "label": ["positive", "positive", "billing"]})
    assert "billing" not in text_report(rows, lexicon).html
    assert "leaves out the column 'label'" in caplog.text
    with pytest.raises(SentailError, match=r"'billing' \(first in row 3\)"):
        text_report(rows.iter_slices(2), lexicon, label_column="label")
    assert matrix_in(text_report(rows, lexicon, labels={"billing": "positive"})) == [3]


def test_a_large_file_is_sampled_but_counted_whole(lexicon, monkeypatch):
    monkeypatch.setattr(counting, "MOST_EXAMPLES", 300)
    texts = ["great"] * 7000 + ["awful"] * 5 + [None] * 2
    report = text_report(iter(texts), lexicon)
    assert totals_in(report) == {"positive": 7000, "negative": 5}
    assert "room for 300 examples" in report.html
    assert report.html.count('class="card negative"') == 5
    assert "2 rows gave no answer" in report.html


def test_text_that_swells_when_escaped_keeps_the_page_under_10_mb(lexicon):
    report = text_report(["awful " + "&" * 1190] * 2000, lexicon)
    assert len(report.html.encode()) < 10_000_000
    assert "drawn at random" in report.html


def test_every_kind_of_data_gives_the_same_page(lexicon):
    texts = ["The bread was great", None, "The bread was awful"]
    kinds = [
        pl.DataFrame({"text": texts}),
        pd.DataFrame({"text": texts}, [7, 3, 3]),
        pd.Series(texts),
    ]
    assert {text_report(data, lexicon).html for data in kinds} == {text_report(texts, lexicon).html}


@pytest.mark.parametrize("texts", [["?!"], ["😍"], ["x" * 5000], ["\0", "\ud800 good"], ["42"]])
def test_texts_with_little_to_say_still_get_a_page(lexicon, texts):
    assert sum(totals_in(text_report(texts, lexicon)).values()) == len(texts)


def test_any_character_can_stand_in_a_chart(lexicon):
    names = ["a\x00\x01\x0b\x7f", "b\ufffe\uffff", "\u202ec", "\U0001fffe\ufdd0", "]]>&#0;"]
    report = text_report(pl.DataFrame({"text": "great", "shop": names}), lexicon, by="shop")
    assert words_in(report.html, '"groups">.*?</ol>').count("1 row") == len(names)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_a_report_and_can_make_one(examples, method):
    rows = pl.read_csv(examples / "reviews-ar.csv")
    built = Lexicon.build(rows["text"], rows["label"], method=method)
    assert sum(totals_in(lexicon_report(built)).values()) == built.export().height
    assert sum(totals_in(text_report(rows, built)).values()) == rows.height


def test_a_word_list_in_another_language_has_reports():
    swedish = Lexicon.from_words({"hemsk": -0.9}, "sv")
    assert "No lexicon ships for this language" in lexicon_report(swedish).html
    spanish = Lexicon.from_words({"malo": -0.9, "bueno": 0.9}, "es")
    page = text_report(["el envío es malo", "el pan es bueno"] * 3, spanish).html
    assert re.search("envío|delivery", words_in(page, "<h1>.*</h1>"))


def test_the_command_leaks_no_other_column_and_no_folder(tmp_path):
    folder = tmp_path / "secret-folder"
    folder.mkdir()
    rows = {
        "text": "Lovely",
        "branch": "North",
        "secret-name": ["secret-value"],
        "label": "positive",
    }
    for name, extra in (("texts", {}), ("pairs", {"hypothesis": "Lovely"})):
        source, output = folder / f"{name}.csv", tmp_path / f"{name}.html"
        pl.DataFrame(rows | extra).write_csv(source)
        assert main(["report", str(source), "--by", "branch", "-o", str(output)]) == 0
        page = output.read_text("utf-8")
        assert "secret" not in page
        assert "North" in page
        assert ("Entailment report" in page) == (name == "pairs")


def test_the_command_knows_a_lexicon_and_a_word_list(tmp_path):
    (tmp_path / "words.csv").write_text("term,polarity\nsick,0.9\nlaggy,-0.5\n")
    Lexicon.load(tmp_path / "words.csv").save(tmp_path / "saved")
    for name in ("words.csv", "saved"):
        assert main(["report", str(tmp_path / name), "-o", str(tmp_path / "out.html")]) == 0
        assert "2 of 2 terms carry a feeling" in (tmp_path / "out.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", [], "no rows"),
        ("text,label\n", [], "no rows"),
        ("text,id\n,1\n ,2\n", [], "Every text in the column 'text' is empty"),
        ("text\ngood\n", ["--by", "shop"], "Give --by a name"),
        ("text\ngood\n", ["--day-first"], "with --by"),
        ("text\ngood\n", ["--labels", "a=positive"], "no label column"),
        ("text\ngood\n", ["--method", "ate"], "--method is for pairs"),
        ("text,hypothesis\na,b\n", ["--rule", "cnsa"], "--rule is for sentiment"),
        ("term,polarity\ngood,1\n", ["--by", "term"], "--by has no use"),
        ("text,hypothesis\na,b\n", ["--theme", "price"], "--theme is for sentiment"),
        ("text\ngood\n", ["-o", "in.csv"], "also an input"),
        ("text\ngood\n", ["-o", "out.pdf"], "End its name in .html"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(
    tmp_path, monkeypatch, capsys, content, options, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(content)
    (tmp_path / "out.html").write_text("earlier")
    output = [] if "-o" in options else ["-o", "out.html"]
    assert main(["report", "in.csv", *output, *options]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == sorted([content, "earlier"])
