"""A text in a language that is not read is neutral, says so, and is in no share."""

import pickle

import polars as pl
import pytest

from sentail import Checker, Lexicon, SentailError
from sentail.cli import main
from sentail.evaluation import estimate_shares, evaluate_lexicon
from sentail.lexicon import models
from sentail.report.counting import count_texts

POLISH, PERSIAN = "Super hotel, ale jedzenie było okropne 😍", "غذا خیلی عالی بود"
TEXTS = ["Lovely food", POLISH, "الخدمة سيئة", PERSIAN]
LABELS = ["positive", "negative", "negative", "positive"]


def test_it_is_neutral_with_no_confidence_however_it_is_scored():
    lexicon, blank = Lexicon.default(), ("neutral", 0, 0, 0)
    assert lexicon.languages(TEXTS) == ["en", "und", "ar", "und"]
    for explain in (False, True):
        scores = lexicon.score(TEXTS, explain, language=True)
        assert scores["language"].to_list() == lexicon.languages(TEXTS)
        assert scores.row(1)[:4] == scores.row(3)[:4] == blank
    assert lexicon.score_one(POLISH) == lexicon.score_targets([POLISH], "hotel").row(0) == blank
    assert not lexicon.explain(POLISH).spans
    assert set(lexicon.spans(TEXTS)["row"]) == {0, 2}


def test_a_lexicon_of_one_language_reads_every_text():
    assert Lexicon.default("en").languages(TEXTS) == ["en"] * 4
    assert Lexicon.default("en").score_one(POLISH).confidence > 0


def test_it_is_in_no_share():
    lexicon = Lexicon.default()
    found = evaluate_lexicon(lexicon, TEXTS, LABELS)
    assert (found.rows, found.unread, found.accuracy) == (2, 2, 1)
    whole = count_texts(TEXTS).counts.whole
    assert (whole.total, whole.unread, whole.counts["neutral"]) == (2, 2, 0)
    shares = estimate_shares(lexicon, TEXTS, ["positive", "neutral", "negative", "neutral"])
    assert shares["share"].to_list() == [0.5, 0, 0.5]
    sample = pl.DataFrame({"text": TEXTS, "label": ["positive", "neutral", "negative", "neutral"]})
    assert count_texts(sample, random_sample=True).true_shares.table.equals(shares)
    with pytest.raises(SentailError, match="does not read"):
        evaluate_lexicon(lexicon, [POLISH], ["negative"])


def test_the_command_names_the_language_and_counts_the_unread(tmp_path, capsys):
    (tmp_path / "in.csv").write_text(f'text,language\nLovely,x\n"{POLISH}",y\n', encoding="utf-8")
    assert main(["score", str(tmp_path / "in.csv")]) == 0
    out, err = capsys.readouterr()
    rows = [line.split("\t") for line in out.splitlines()[1:]]
    assert [(row[1], row[-1]) for row in rows] == [("x", "en"), ("y", "und")]
    assert "1 text(s) are in a language" in err
    assert "knows only" not in err


@pytest.mark.parametrize("start", [None, Lexicon.default()])
def test_a_corpus_that_is_mostly_unread_builds_a_lexicon_that_reads_it(start, caplog):
    texts = ["Bardzo dobry hotel", "Okropne jedzenie, nie polecam"] * 9
    built = Lexicon.build(texts, ["positive", "negative"] * 9, start=start)
    good, bad = built.score(texts[:2])["polarity"]
    assert built.lang == "en"
    assert good > 0 > bad
    assert "does not read" in caplog.text


def test_unread_rows_get_no_model_of_their_own(caplog):
    texts = ["Lovely food", "Rude staff", "خدمة ممتازة", "الخدمة سيئة", PERSIAN, POLISH] * 9
    built = Lexicon.build(texts, ["positive", "negative"] * 27)
    assert sorted(built.codes) == ["ar", "en"]
    assert "Left out 18 row(s)" in caplog.text
    assert built.languages(["Le pain est délicieux"]) == ["und"]


def test_a_language_is_loaded_and_corrected_only_when_a_text_needs_it(monkeypatch):
    loaded, load = set(), models.shipped_model
    monkeypatch.setattr(models, "shipped_model", lambda code: loaded.add(code) or load(code))
    lexicon = Lexicon.default().with_entries({"ممتاز": -0.9}).with_entries({"sick": 0.9})
    lexicon = pickle.loads(pickle.dumps(lexicon))
    assert lexicon.score(["Sick app", PERSIAN])["sentiment"][0] == "positive"
    assert "ar" in repr(lexicon)
    assert lexicon.coverage_note(1) is None
    assert loaded == {"en"}
    assert lexicon.score_one("الطعام ممتاز").sentiment == "negative"
    assert loaded == {"en", "ar"}


def test_a_foreign_claim_is_neutral_and_says_why():
    text, claim = "Le musée n'est pas ouvert le lundi.", "Le musée est ouvert le lundi."
    found = Checker.default().check(text, claim)
    assert (found.verdict, found.probability) == ("neutral", 0)
    assert "does not read" in found.reason
    assert "does not read" not in Checker.default(lang="en").check(text, claim).reason


def test_foreign_names_leave_a_claim_readable():
    found = Checker.default().check("José García lives in Los Angeles.", "Los Angeles")
    assert "does not read" not in found.reason
