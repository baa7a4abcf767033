"""Learning from picked rows, from a lexicon of one's own, and from two languages at once."""

import numpy as np
import polars as pl
import pytest

from sentail import Lexicon, SentailError
from sentail.evaluation import evaluate_lexicon

SHIPPED = Lexicon.default()
ORDINARY = ["The staff were lovely", "The room was filthy", "We arrived on Monday"]
LABELS = ["positive", "negative", "neutral"]


def read(data, name, part):
    path = data / "sentiment" / name / f"{part}.tsv"
    return pl.read_csv(path, separator="\t", quote_char=None).head(2500)


def macro_f1(lexicon, rows):
    return 100 * evaluate_lexicon(lexicon, rows["text"], rows["label"]).macro_f1


@pytest.mark.parametrize("name", ["semeval2013", "sanders", "sst2", "marsa", "saudi-banks"])
@pytest.mark.parametrize("picked", ["mistakes", "complaints", "ten"])
def test_picked_rows_come_out_right_and_harm_no_ordinary_text(data, name, picked):
    train, test = read(data, name, "train"), read(data, name, "test")
    rows = {
        "mistakes": train.filter(SHIPPED.score(train["text"])["sentiment"] != train["label"])[:100],
        "complaints": train.filter(label="negative")[:200],
        "ten": train[:10],
    }[picked]
    built = Lexicon.build(
        rows["text"], rows["label"], start=None if picked == "mistakes" else SHIPPED
    )
    assert macro_f1(built, test) >= macro_f1(SHIPPED, test) - 1
    assert (built.score(rows["text"])["sentiment"] == rows["label"]).mean() >= 0.95


def test_a_plain_build_gives_its_rows_labels_and_a_continued_one_keeps_all():
    texts, labels = ["The gate was shut", "The gate was open"], ["negative", "positive"]
    assert Lexicon.build(texts, labels).labels == ("negative", "positive")
    continued = Lexicon.build(texts[:1], labels[:1], start=SHIPPED)
    assert (continued.lang, len(continued.labels)) == (None, 3)
    assert continued.score([*ORDINARY, texts[0]])["sentiment"].to_list() == [*LABELS, "negative"]
    with pytest.raises(SentailError, match="--from shipped"):
        Lexicon.build(texts[:1], labels[:1])


def test_rows_and_corrections_outlive_the_next_build(data, tmp_path):
    first = Lexicon.build(["They sent a dunning letter"], ["negative"], start=Lexicon.default("en"))
    first.with_entries({"sick": 0.9}).save(tmp_path / "first.lexicon")
    rows = read(data, "semeval2013", "train")[:600]
    texts, labels = [*rows["text"], *["I feel sick"] * 5], [*rows["label"], *["negative"] * 5]
    second = Lexicon.build(texts, labels, start=Lexicon.load(tmp_path / "first.lexicon"))
    assert second.export().filter(term="sick")["polarity"].to_list() == [pytest.approx(0.9)]
    assert second.score_one("What a sick app").sentiment == "positive"
    assert second.score_one("They sent a dunning letter").polarity < -0.1


def test_a_corpus_in_two_languages_builds_a_model_for_each(data):
    english, arabic = read(data, "semeval2013", "train")[:600], read(data, "marsa", "train")[:400]
    rows = pl.concat([english, arabic]).sample(fraction=1, shuffle=True, seed=0)
    both = Lexicon.build(rows["text"], rows["label"])
    assert both.lang is None
    for name, own in (("semeval2013", english), ("marsa", arabic)):
        test = read(data, name, "test")
        assert macro_f1(both, test) >= macro_f1(Lexicon.build(own["text"], own["label"]), test) - 1


def test_a_stray_row_makes_no_second_language():
    assert Lexicon.build([*ORDINARY * 10, "الخدمة سيئة"], [*LABELS * 10, "negative"]).lang == "en"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": SHIPPED, "method": "ra-sr"}, "Only the learned method"),
        ({"start": SHIPPED, "seeds": {}}, "takes no seeds"),
        ({"start": "my.lexicon"}, "must be a Lexicon"),
        ({"start": Lexicon.default("en"), "lang": "ar"}, "is for en, not ar"),
    ],
)
def test_a_start_that_cannot_serve_is_refused(options, cause):
    with pytest.raises(SentailError, match=cause):
        Lexicon.build(ORDINARY, LABELS, **options)


def test_a_published_method_can_be_corrected_too():
    start = Lexicon.build(ORDINARY * 20, LABELS * 20, method="ra-sr")
    built = Lexicon.build(["The lift was broken"], ["negative"], start=start)
    assert built.score_one("The lift was broken").sentiment == "negative"
    assert np.allclose(built.probabilities(ORDINARY[2]), start.probabilities(ORDINARY[2]), atol=0.1)
