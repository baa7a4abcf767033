"""Answers and summaries claim by claim: passages, questions, pronouns and thresholds."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

from sentail import Checker, SentailError
from sentail.entailment import sources

PLANS = ["The Basic plan costs $10 a month.", "The Pro plan costs $25 a month. It has support."]
HOTEL = (
    "The Marina Hotel opened in 1998. It has 40 rooms and a garden. The pool is not heated. "
    "Breakfast is served from 7 am in the garden. Guests can borrow bicycles at the front desk. "
    "The hotel was renovated in 2015 by its new owner, Lena Fox."
)


@pytest.fixture(scope="module")
def checker():
    return Checker.default()


def test_each_claim_has_its_verdict_offsets_and_source(checker):
    answer = "Sure! The **Pro plan** costs $25 a month [2].\nThe Basic plan costs $12 a month."
    found = checker.claims(["", PLANS], ["It rains.", answer])
    assert found.columns == [
        *("row", "start", "end", "claim", "verdict", "probability", "reason", "passage", "source")
    ]
    assert found.select("row", "verdict", "passage", "source").rows() == [
        (0, "neutral", "", None),
        (1, "entailment", "The Pro plan costs $25 a month.", 1),
        (1, "contradiction", PLANS[0], 0),
    ]
    assert [answer[a:b] for a, b in found[1:, 1:3].rows()] == found["claim"][1:].to_list()
    assert found["claim"][2] == "The Basic plan costs $12 a month."


def test_a_judgement_points_into_its_passages(checker):
    found = checker.check(PLANS, "The Pro plan costs $20 a month.")
    assert (found.verdict, found.source, len(found.claims)) == ("contradiction", 1, 1)
    assert found.text[found.passage_start :].startswith(found.passage)
    conflicts = [mark for mark in found.marks if (mark.side, mark.kind) == ("text", "conflict")]
    assert [found.text[mark.start : mark.end] for mark in conflicts] == ["$25"]


@pytest.mark.parametrize("collect", [list, pl.Series, pd.Series, lambda x: np.array(x, object)])
def test_lists_of_passages_come_in_any_column(checker, collect):
    found = checker.check_many(collect([PLANS, PLANS[::-1]]), ["The Pro plan has support."] * 2)
    assert found["verdict"].to_list() == ["entailment"] * 2


def test_evidence_may_span_sentences(checker):
    (claim,) = checker.check(
        HOTEL, "The pool is not heated, and guests can borrow bicycles."
    ).claims
    assert claim.verdict == "entailment"
    assert (
        claim.passage == "The pool is not heated. … Guests can borrow bicycles at the front desk."
    )


def test_a_long_faithful_summary_passes_and_one_slip_fails_it(checker):
    summary = (
        "The Marina Hotel has 40 rooms. It opened in 1998. The hotel was renovated in 2015. "
        "Breakfast is served in the garden. Guests can borrow bikes. The pool isn't heated."
    )
    found = checker.check_many([HOTEL] * 2, [summary, summary.replace("2015", "2005")])
    assert found["verdict"].to_list() == ["entailment", "contradiction"]


@pytest.mark.parametrize("order", [1, -1])
def test_sources_that_disagree_are_named(checker, order):
    passages = ["Returns take 30 days.", "We ship daily.", "Returns take 14 days."][::order]
    found = checker.check(passages, "Returns take 30 days.")
    assert found.verdict == "neutral"
    assert found.probability < 0.5
    said = [f'source {place} says "{passages[place][:-1]}"' for place in (0, 2)]
    assert found.reason == f"The sources disagree: {said[0]}, but {said[1]}."


@pytest.mark.parametrize(
    ("question", "answer", "entailed"),
    [
        ("Does the Pro plan have support?", "Yes.", True),
        ("Does the Basic plan have support?", "Yes.", False),
        ("How much does the Basic plan cost?", "$10 a month", True),
        ("How much does the Pro plan cost?", "$10 a month", False),
        ("How much does the Basic plan cost?", "It costs $10 a month.", True),
        ("How much does the Pro plan cost?", "It costs $10 a month.", False),
        (None, "The Pro plan costs $25 a month. It has support.", True),
        (None, "The Basic plan costs $10 a month. It has support.", False),
    ],
)
def test_a_question_or_a_pronoun_says_what_is_meant(checker, question, answer, entailed):
    assert (checker.check(PLANS, answer, question).verdict == "entailment") == entailed


def test_a_name_or_figure_that_the_source_lacks_is_never_passed(checker):
    claim = "Guests are welcome to take out bicycles, and breakfast is in the garden from {}."
    claims = [claim.format(ending) for ending in ("7 am", "Easter", "a menu of 12 dishes")]
    found = checker.with_threshold(0).check_many([HOTEL] * 3, claims)
    assert (found["verdict"] == "entailment").to_list() == [True, False, False]


def test_a_threshold_moves_the_verdicts_and_is_saved(checker, tmp_path):
    pairs = [HOTEL] * 3, ["The hotel has a garden.", "The hotel has 14 rooms.", HOTEL[:32]]
    usual = checker.check_many(*pairs)
    strict = checker.with_threshold(usual["probability"][0] + 0.001)
    strict.save(tmp_path / "my.checker")
    assert usual["verdict"].to_list() == ["entailment", "contradiction", "entailment"]
    for copy in (strict, Checker.load(tmp_path / "my.checker"), pickle.loads(pickle.dumps(strict))):
        assert copy.check_many(*pairs)["verdict"].to_list() == ["neutral", *usual["verdict"][1:]]


@pytest.mark.parametrize("threshold", [-0.1, 1.5, float("nan"), "0.5", None, True])
def test_a_bad_threshold_is_refused(checker, threshold):
    with pytest.raises(SentailError, match="number from 0 to 1"):
        checker.with_threshold(threshold)


def test_a_method_with_no_probability_takes_no_threshold():
    with pytest.raises(SentailError, match="gives no probability"):
        Checker.default(method="ate").with_threshold(0.5)


@pytest.mark.parametrize("passage", [3, {"text": "a"}, ["a"], b"a", object()])
def test_a_list_that_holds_no_text_is_refused(checker, passage):
    with pytest.raises(SentailError, match=type(passage).__name__):
        checker.check(["It rains.", passage], "It rains.")


def test_questions_must_be_as_many_as_texts(checker):
    with pytest.raises(SentailError, match="questions differ in length: 2 and 1"):
        checker.check_many(["a", "b"], ["a", "b"], ["Why?"])


def test_a_source_is_read_once_however_many_rows_share_it(monkeypatch):
    read, reader = [], sources.read_document
    monkeypatch.setattr(sources, "read_document", lambda text: read.append(text) or reader(text))
    claims = [f"{HOTEL} Room {number} is blue." for number in range(3000)]
    Checker.default("en").check_many([HOTEL, PLANS] * 1500, claims)
    assert sorted(read) == sorted([HOTEL, *PLANS])


@pytest.mark.parametrize("odd", ["°", "<b></b>", "[1]", "{}", "[]", "# 1", "<!-- a -->", "\u200b1"])
def test_a_side_that_reads_as_nothing_borrows_no_other_row(checker, odd):
    texts, claims = [odd, "It rains.", ["", odd], odd], ["It rains.", odd, "It rains.", odd]
    assert "entailment" not in checker.check_many(texts, claims)["verdict"][:3]
    assert checker.check(odd, "It rains.").passage in odd
