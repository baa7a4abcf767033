"""What a report says of themes."""

import re
from string import Formatter

import polars as pl
import pytest
from jinja2 import nodes

from sentail import Lexicon, SentailError
from sentail.cli import main
from sentail.languages import language, shipped_languages
from sentail.report import count_texts, text_report
from sentail.report.page import environment
from sentail.report.themes import theme_rows


def said(report, tag):
    html = re.search(f"<{tag}.*?</{tag.split()[0]}>", report.html, re.DOTALL)[0]
    return " ".join(re.sub("<[^>]*>", "", html).split())


def findings(report):
    return said(report, 'ul class="findings"')


def test_the_table_has_the_counts_of_the_themes_command(examples, lexicon):
    rows = pl.read_csv(examples / "reviews.csv")
    counted = count_texts(rows.iter_slices(30), lexicon)
    found = theme_rows(counted.counts, [theme.name for theme in counted.themes])
    assert [
        (
            row.texts.name,
            row.texts.total,
            row.texts.counts["negative"],
            row.texts.counts["positive"],
        )
        for row in found
    ] == lexicon.themes(rows["text"]).drop("terms").rows()


@pytest.mark.parametrize(("late", "is_found"), [(30, True), (6, False)])
def test_a_theme_rises_or_gathers_only_beyond_chance(lexicon, late, is_found):
    rows = []
    for month in range(1, 5):
        count = late if month == 4 else 5
        texts = ["Awful delivery"] * count + ["Rude staff"] * 20 + ["Great"] * (80 - count)
        rows += [(text, f"2025-0{month}", f"shop {month}") for text in texts]
    table = pl.DataFrame(rows, ["text", "date", "shop"], orient="row")
    words = findings(text_report(table, lexicon, by=["date", "shop"]))
    assert ("“delivery” are rising. They are in 30% of texts since Apr 2025" in words) == is_found
    assert ("“delivery” gather in shop 4" in words) == is_found
    assert "“staff” are" not in words and "“staff” gather" not in words


def test_answers_to_what_could_improve_are_requests(lexicon):
    answers = ["Friendlier staff", "More helpful staff", "Better coffee", "The staff were great"]
    asked, plain = (
        text_report(pl.DataFrame({name: answers}), lexicon)
        for name in ("What could we improve?", "text")
    )
    assert (
        said(asked, "h1")
        == "3 of 4 answers ask for a change. The commonest request is about “staff”."
    )
    assert said(plain, "h1") == "100% of 4 texts read as positive."


def test_rows_that_are_scored_already_give_the_same_counts(examples, lexicon):
    rows = pl.read_csv(examples / "reviews.csv")
    given = {"scores": lexicon.score(rows["text"]), "mentions": lexicon.aspects(rows["text"])}
    fresh = text_report(rows, lexicon, by="branch")
    # This lexicon knows nothing, so the figures can only come from the tables.
    again = text_report(rows.iter_slices(30), Lexicon.from_words({"zorp": 1}), by="branch", **given)
    for part in ("h1", "dl", 'table class="themes"', 'table class="heat"'):
        assert said(again, part) == said(fresh, part)
    with pytest.raises(SentailError, match="a row for each text"):
        text_report(rows, scores=given["scores"].head(3))


def test_texts_in_a_language_that_is_not_read_are_in_no_share(lexicon):
    foreign = "Η εξυπηρέτηση ήταν πολύ κακή"
    texts = ["Rude staff", "Great", foreign, foreign, None]
    for given in ({}, {"scores": lexicon.score(texts, language=True)}):
        whole = count_texts(texts, lexicon, **given).counts.whole
        assert (whole.total, whole.unread, whole.unanswered) == (2, 2, 1)
        assert "language of 2 texts" in findings(text_report(texts, lexicon, **given))
    rows = pl.DataFrame({"text": [foreign], "shop": "a"})
    assert said(text_report(rows, lexicon, by="shop"), "h1") == "No text could be read."


def test_the_command_takes_themes_and_several_columns(examples, tmp_path, capsys):
    options = ["--theme", "price", "--theme", "zebra", "--by", "branch", "--by", "date"]
    assert (
        main(["report", str(examples / "reviews.csv"), *options, "-o", str(tmp_path / "a.html")])
        == 0
    )
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "Themes in each group" in page and "Themes over time" in page and "“<bdi>price" in page
    assert "No text mentions the theme 'zebra'" in capsys.readouterr().err


def sentences_in(node):
    if isinstance(node, nodes.CondExpr):
        return sentences_in(node.expr1) | sentences_in(node.expr2)
    return {node.value} if isinstance(node, nodes.Const) else set()


@pytest.mark.parametrize(
    "code", [code for code in shipped_languages() if language(code).lines("report")]
)
def test_a_translation_has_every_sentence_and_invents_no_field(code):
    templates, own = environment(code), dict(language(code).lines("report"))
    for name in templates.list_templates():
        tree = templates.parse(templates.loader.get_source(templates, name)[0])
        for call in tree.find_all(nodes.Call):
            if getattr(call.node, "name", "") == "_":
                assert sentences_in(call.args[0]) <= set(own)
    for english, parts in own.items():
        theirs, ours = (
            {part[1] for part in Formatter().parse(s)} for s in (", ".join(parts), english)
        )
        assert theirs <= ours | {None}
