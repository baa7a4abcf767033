from pathlib import Path

import polars as pl
import pytest

from sentail.lexicon.aspects import choosing
from sentail.tables.limits import BATCH_ROWS

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_score_adds_a_column_for_each_theme(sentail):
    done = sentail("score reviews.csv --theme staff --theme cleanliness --theme zebra")
    assert done.table["staff"].to_list() == ["positive", None, None, "negative"]
    assert done.table["cleanliness"].to_list() == [None, "negative", None, None]
    assert "No text mentions the theme 'zebra'" in done.err


def test_score_takes_a_column_of_targets(sentail):
    rows = "text,about\nGreat food and rude waiters,food\nGreat food and rude waiters,waiters\n"
    Path("in.csv").write_text(rows)
    table = sentail("score in.csv --target-column about").table
    assert table["sentiment"].to_list() == ["positive", "negative"]
    Path("in.csv").write_text(rows + "Fine tea,soup\n")
    assert (
        "'soup' is not in its text, 'Fine tea'" in sentail("score in.csv --target-column about").err
    )


def test_aspects_gives_a_row_for_each_mention_with_its_input(sentail):
    table = sentail("aspects reviews.csv --theme staff --theme food").table
    assert table.select("row", "theme", "term", "sentiment", "id").rows() == [
        ("0", "food", "food", "positive", "007"),
        ("0", "staff", "staff", "positive", "007"),
        ("3", "staff", "service", "negative", "010"),
    ]


def test_aspects_names_the_column_of_each_answer(sentail):
    Path("in.csv").write_text("liked,disliked\nNone,Rude staff\nLovely food,N/A\n")
    table = sentail("aspects in.csv --text-column liked --text-column disliked").table
    assert table.select("row", "column", "theme").rows() == [
        ("0", "disliked", "staff"),
        ("1", "liked", "food"),
    ]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("name", ["reviews.csv", "reviews-ar.csv"])
def test_the_file_of_themes_gives_the_same_counts_again(sentail, name, suffix):
    first = sentail("themes", str(EXAMPLES / name)).table
    assert sentail(f"themes -o themes.{suffix}", str(EXAMPLES / name)).status == 0
    again = sentail(f"themes --themes themes.{suffix}", str(EXAMPLES / name)).table
    assert again.drop("terms").equals(first.drop("terms"))
    scored = sentail(f"score --themes themes.{suffix}", str(EXAMPLES / name)).table
    counts = [str((scored[theme] == "negative").sum()) for theme in first["theme"]]
    assert counts == first["negative"].to_list()


def test_a_file_of_themes_may_be_plain_lines_but_must_name_some(sentail):
    Path("own.txt").write_text("staff\nsights: view, vista\n")
    assert sentail("themes reviews.csv --themes own.txt").table["theme"].to_list() == [
        "staff",
        "sights",
    ]
    assert "has no column 'theme'" in sentail("aspects reviews.csv --themes words.csv").err


def test_a_subject_late_in_a_large_file_is_found_and_rows_count_through_it(sentail, monkeypatch):
    monkeypatch.setattr(choosing, "SAMPLE_ROWS", 2000)
    texts = ["Fine"] * (2 * BATCH_ROWS) + ["The rudder is terrible"] * 500
    pl.DataFrame({"text": texts}).write_csv("large.csv")
    table = sentail("aspects large.csv").table
    assert table["theme"].unique().to_list() == ["rudder"]
    assert table["row"].cast(int).to_list() == [*range(2 * BATCH_ROWS, len(texts))]


def test_build_and_evaluate_take_labelled_targets(sentail):
    text = "The soup is zorpy but the desk is blicky"
    rows = f"{text},soup,positive\n{text},desk,negative\n"
    Path("in.csv").write_text("text,about,label\n" + rows * 20)
    assert sentail("build in.csv --target-column about -o my.lexicon").status == 0
    for options in ("--lexicon my.lexicon", "--folds 2"):
        assert "accuracy 1.000" in sentail(f"evaluate in.csv --target-column about {options}").out
    assert "accuracy 1.000" not in sentail("evaluate in.csv --target-column about").out
    assert "no method or seeds" in sentail("build in.csv --target-column 2 --no-seeds -o a").err
