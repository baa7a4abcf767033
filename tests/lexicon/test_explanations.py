import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentail import Lexicon
from sentail.text.kernels import interpreted

LEXICON = Lexicon.default()
WORDS = (
    "not never very but good baaad don't let me down , . ! 😀 :( ما لا جدا ممتاز سيئة ماعجبني لكن"
)
any_string = st.text(st.characters(exclude_categories=()))
texts = st.lists(st.sampled_from(WORDS.split()) | any_string, max_size=15).map(" ".join)


@given(texts)
def test_spans_and_bias_add_up_to_the_log_odds(text):
    why = LEXICON.explain(text)
    assert sum(span.weight for span in why.spans) + why.bias == pytest.approx(why.score, abs=1e-9)
    negative, _, positive = LEXICON.probabilities(text)[0]
    assert why.score == pytest.approx(math.log(positive / negative) if positive else 0, abs=1e-9)


@given(texts)
def test_spans_quote_the_original_text_in_order(text):
    spans = LEXICON.explain(text).spans
    assert all(span.text and text[span.start : span.end] == span.text for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))


@given(st.lists(texts, max_size=6))
def test_any_batch_scores_as_its_texts_do_alone(batch):
    scores = LEXICON.score(batch, explain=True)
    assert scores.drop("evidence").rows() == [LEXICON.score_one(text) for text in batch]
    assert scores["evidence"].to_list() == [LEXICON.score(t, True)["evidence"][0] for t in batch]
    assert all(abs(row[1]) <= 1 and 0 <= row[2] <= 1 and 0 <= row[3] <= 1 for row in scores.rows())


@given(texts)
def test_compiled_and_uncompiled_kernels_agree(text):
    with interpreted():
        plain = LEXICON.score_one(text)
    compiled = LEXICON.score_one(text)
    assert plain.sentiment == compiled.sentiment
    assert plain[1:] == pytest.approx(compiled[1:], abs=1e-6)


def test_a_negator_and_its_word_are_one_span():
    why = LEXICON.explain("Sadly, the room wasn't very good")
    assert min(why.spans, key=lambda span: span.weight * ("good" in span.text)).text == (
        "wasn't very good"
    )


def test_evidence_quotes_the_strongest_spans_and_the_totals():
    lexicon = Lexicon.from_words({"good": 0.5, "awful": -1})
    text = "Good food, AWFUL wait"
    good, awful = (span.weight for span in lexicon.explain(text).spans)
    assert lexicon.score(text, explain=True)["evidence"].item() == (
        f'"AWFUL" {awful:.2f}, "Good" {good:+.2f} '
        f"(positive {good:+.2f}, negative {awful:.2f}, bias +0.00)"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("😀" * 100_000, "positive"),
        ("abcde" * 200_000 + " awful", "negative"),
        ("not " * 5000 + "good", "negative"),
    ],
    ids=["emoji", "long word", "negators"],
)
def test_odd_shapes(text, expected):
    assert LEXICON.explain(text).sentiment == expected


def test_a_long_text_still_has_evidence():
    assert '"not good"' in LEXICON.score("It was not good. " * 200, True)["evidence"].item()
