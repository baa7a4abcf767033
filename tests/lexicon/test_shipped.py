import csv
from pathlib import Path

import pytest

from sentail import Lexicon
from sentail.languages import language
from sentail.lexicon.shipped import SHIPPED

LEXICON = Lexicon.default()
TWO_LANGUAGES = Lexicon(dict.fromkeys(["en", "ar"]))
FACTS = {
    "en": "We took the train to the coast. The building has four floors. The key was at the desk. ",
    "ar": "ركبنا القطار في الصباح. يتكون المبنى من أربعة طوابق. أخذنا المفتاح من المكتب. ",
}


def cases(*names):
    rows = []
    for name in names:
        with (Path(__file__).parents[1] / "cases" / name).open(encoding="utf-8") as file:
            rows += csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return pytest.mark.parametrize("case", rows, ids=lambda row: row["kind"])


@cases("sentiment.tsv", "sentiment-more.tsv", "feedback.tsv")
def test_sentiment(case):
    for lang in {None, None if case["lang"] == "any" else case["lang"]}:
        explanation = Lexicon.default(lang).explain(case["text"].replace("⏎", "\n"))
        if case["expect"].startswith("not-"):
            assert explanation.sentiment != case["expect"].removeprefix("not-"), explanation
        else:
            assert explanation.sentiment == case["expect"], explanation


@cases("same.tsv")
def test_same_result(case):
    assert LEXICON.score_one(case["text"]) == LEXICON.score_one(case["same_as"])


@pytest.mark.parametrize("lang", FACTS)
@pytest.mark.parametrize("times", [1, 10, 200])
def test_a_long_plain_text_stays_neutral(lang, times):
    assert LEXICON.score_one(FACTS[lang] * times).sentiment == "neutral"


@pytest.mark.parametrize(
    ("lang", "opinion", "expected"),
    [
        ("en", "The stay was wonderful.", "positive"),
        ("en", "The stay was awful.", "negative"),
        ("ar", "كانت الإقامة رائعة.", "positive"),
        ("ar", "كانت الإقامة سيئة.", "negative"),
    ],
)
@pytest.mark.parametrize("times", [3, 100])
def test_one_opinion_is_not_drowned(lang, opinion, expected, times):
    assert LEXICON.score_one(FACTS[lang] * times + opinion).sentiment == expected


def test_intensifiers_strengthen_and_downtoners_weaken():
    for texts in (["slightly dirty", "dirty", "very dirty"], ["سيئ قليلا", "سيئ", "سيئ جدا"]):
        weak, plain, strong = LEXICON.score(texts)["polarity"]
        assert 0 > weak > plain > strong


@pytest.mark.parametrize(
    "text",
    [
        "La comida estaba fría y el camarero fue muy grosero con nosotros",
        "Das Essen war kalt und der Kellner war sehr unfreundlich",
        "Le repas était froid et le serveur très désagréable",
        "Il servizio era pessimo e la camera sporca",
        "muy mal servicio, terrible",
        "Еда была холодной",
        "غذا سرد بود و پیشخدمت خیلی بی‌ادب بود",
    ],
)
def test_an_unknown_language_gets_no_confident_label(text):
    result = TWO_LANGUAGES.score_one(text)
    assert result.confidence < 0.55
    assert LEXICON.coverage_note(result.coverage)


@pytest.mark.parametrize(
    "text",
    ["Un hotel horrible", "Service impeccable, merci", "Das ist super", "این فیلم خیلی بد بود"],
)
def test_a_small_foreign_word_outweighs_words_that_languages_share(text):
    assert TWO_LANGUAGES.score_one(text).confidence < 0.6


@pytest.mark.parametrize(
    "text",
    ["Los Angeles is wonderful", "Loved Cirque du Soleil, it was great", "The van was awful"],
)
def test_a_name_or_an_english_word_casts_no_such_doubt(text):
    assert LEXICON.score_one(text).confidence > 0.8


@pytest.mark.parametrize("lang", FACTS)
def test_no_stop_word_is_an_opinion(lang):
    words = language(lang).items("stopwords")
    labels = Lexicon.default(lang).score(words)["sentiment"]
    assert [word for word, label in zip(words, labels, strict=True) if label != "neutral"] == []


def test_a_trend_is_one_span_and_outlives_building():
    text = "Revenue at the firm fell."
    assert "Revenue at the firm fell" in [span.text for span in LEXICON.explain(text).spans]
    built = Lexicon.build(["good film", "bad film"] * 5, ["positive", "negative"] * 5, lang="en")
    assert built.score([text, "Emissions fell."])["sentiment"].to_list() == ["negative", "positive"]


def test_they_name_their_sources_and_stay_small():
    assert any("Hu and Liu" in source for source in LEXICON.sources)
    assert sum((language(code).folder / SHIPPED).stat().st_size for code in ("en", "ar")) < 15e6


@pytest.mark.parametrize("extra", ["https://example.org/great", "@awful_joe", "with Killian"])
def test_a_link_a_mention_or_a_name_carries_no_opinion(extra):
    explanation = LEXICON.explain(f"I booked a table {extra}")
    assert not any(
        span.text in extra.split()[-1] and abs(span.weight) > 0.05 for span in explanation.spans
    )
    assert explanation.sentiment == "neutral"


def test_export_names_each_entry_by_its_usual_spelling():
    terms = set(Lexicon.default("en").export()["term"])
    assert {"great", "love", "thanks"} <= terms
    assert not {"gr8", "ممتاز"} & terms


def test_an_and_starts_a_clause_only_where_the_opinion_turns():
    texts = ["Great food and rude waiters", "Cold fish and soggy chips", "الأكل لذيذ والخدمة سيئة"]
    clauses = LEXICON.spans(texts).group_by("row", maintain_order=True).n_unique()["clause"]
    assert clauses.to_list() == [2, 1, 2]
