"""What every method promises, through `Checker`."""

import dataclasses
import multiprocessing
import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from sentail import Checker, SentailError
from sentail.entailment import METHODS

PAIRS = [
    ("The minister visited the new hospital", "The minister visited the hospital", "entailment"),
    ("Farmers sold wheat at the market", "Farmers sold wheat at the market", "entailment"),
    ("Farmers sold wheat at the market", "A comet passed near Jupiter", "neutral"),
    ("The minister visited the hospital", "The minister did not visit the zoo", "contradiction"),
    ("زار الوزير المستشفى الجديد", "زار الوزير المستشفى", "entailment"),
    ("باع المزارعون القمح في السوق", "باع المزارعون القمح في السوق", "entailment"),
    ("باع المزارعون القمح في السوق", "مر مذنب قرب المشتري", "neutral"),
    ("زار الوزير المستشفى", "لم يزر الوزير المتحف", "contradiction"),
]
TEXTS, HYPOTHESES, LABELS = map(list, zip(*PAIRS, strict=True))


@pytest.fixture(scope="module", params=METHODS)
def options(request):
    if request.param != "neural":
        return {"method": request.param}
    if not (model := os.environ.get("SENTAIL_TEST_MODEL")):
        pytest.skip("SENTAIL_TEST_MODEL names no multilingual entailment model")
    return {"method": "neural", "model": model}


@pytest.fixture(scope="module")
def checker(options):
    return Checker.default(**options)


@pytest.fixture(scope="module")
def expected(checker):
    return checker.check_many(TEXTS, HYPOTHESES)


def same(found, expected):
    assert_frame_equal(found, expected, abs_tol=1e-3)


def test_columns_and_plain_verdicts_in_both_languages(expected):
    assert expected.schema == {"verdict": pl.String, "probability": pl.Float64, "reason": pl.String}
    assert (expected["verdict"] == "entailment").to_list() == [x == "entailment" for x in LABELS]
    assert expected["probability"].drop_nulls().is_between(0, 1).all()
    assert expected["reason"].str.len_chars().is_between(10, 400).all()


def test_a_pair_does_not_depend_on_its_batch(checker, expected):
    for text, hypothesis, row in zip(TEXTS, HYPOTHESES, expected.iter_rows(), strict=True):
        found = checker.check(text, hypothesis)
        assert (found.verdict, found.probability, found.reason) == pytest.approx(row, abs=1e-3)
        assert found.passage in text


@pytest.mark.parametrize(
    "collect", [tuple, iter, np.array, pl.Series, lambda x: pd.Series(x, index=x)]
)
def test_any_collection(checker, expected, collect):
    same(checker.check_many(collect(TEXTS), collect(HYPOTHESES)), expected)


def test_no_pairs(checker, expected):
    assert_frame_equal(checker.check_many([], []), expected.clear())


@pytest.mark.parametrize("nothing", [None, float("nan"), pd.NA, "", " \n", "..."])
def test_a_missing_side_is_neutral(checker, nothing):
    found = checker.check_many([nothing, "It rains", nothing], ["It rains", nothing, nothing])
    assert set(found["verdict"]) == {"neutral"}
    assert found["reason"].to_list() == [
        "The text is missing or empty.",
        "The hypothesis is missing or empty.",
        "The text and the hypothesis are missing or empty.",
    ]


def test_different_scripts_are_neutral(checker):
    found = checker.check("أطلقت شركة Apple هاتفا جديدا", "Apple launched a new phone")
    assert (found.verdict, found.marks) == ("neutral", ())
    assert "different scripts (Arabic and Latin)" in found.reason


def test_unequal_lengths(checker):
    with pytest.raises(SentailError, match="differ in length: 2 and 1"):
        checker.check_many(["a", "b"], ["a"])


def test_marks_point_at_the_words(checker):
    marks = checker.marks(*PAIRS[0][:2])
    sides = {"text": TEXTS[0], "hypothesis": HYPOTHESES[0]}
    aligned = {(m.side, sides[m.side][m.start : m.end]) for m in marks if m.kind == "aligned"}
    assert {("text", "hospital"), ("hypothesis", "hospital")} <= aligned


def test_immutable_with_a_helpful_repr(checker, options):
    assert repr(checker) == f"Checker(method={options['method']!r}, lang=None)"
    with pytest.raises(dataclasses.FrozenInstanceError):
        checker.lang = "en"


def test_saving_and_pickling_keep_the_results(checker, expected, tmp_path):
    checker.save(tmp_path / "my.checker")
    for copy in (Checker.load(tmp_path / "my.checker"), pickle.loads(pickle.dumps(checker))):
        assert (copy.method, copy.lang) == (checker.method, None)
        same(copy.check_many(TEXTS, HYPOTHESES), expected)


def test_threads_share_a_fresh_checker(options, expected):
    fresh = Checker.default(**options)
    with ThreadPoolExecutor(4) as pool:
        for found in pool.map(fresh.check_many, [TEXTS] * 4, [HYPOTHESES] * 4):
            same(found, expected)


def test_another_process():
    checker = Checker.default("en", "sanate")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(checker.check, PAIRS[3][:2]) == checker.check(*PAIRS[3][:2])


@pytest.mark.parametrize(("rows", "lang"), [(slice(4), "en"), (slice(4, 8), "ar")])
def test_fit_finds_the_language_and_survives_saving(options, rows, lang, tmp_path):
    texts, hypotheses = TEXTS[rows], HYPOTHESES[rows]
    fitted = Checker.fit(texts * 5, hypotheses * 5, LABELS[rows] * 5, **options)
    fitted.save(tmp_path / "my.checker")
    loaded = Checker.load(tmp_path / "my.checker")
    assert fitted.lang == loaded.lang == lang
    found = loaded.check_many(texts, hypotheses)
    same(found, fitted.check_many(texts, hypotheses))
    assert (found["verdict"] == "entailment").to_list() == [True, True, False, False]


ANY_TEXT = st.text(st.characters(), max_size=40) | st.sampled_from(TEXTS + HYPOTHESES)


@given(ANY_TEXT, ANY_TEXT)
def test_any_string_gets_a_verdict(checker, text, extra):
    hypothesis = text + extra
    found = checker.check(text, hypothesis)
    assert checker.check_many([text], [hypothesis])["verdict"][0] == found.verdict
    sides = {"text": text, "hypothesis": hypothesis}
    assert all(0 <= mark.start < mark.end <= len(sides[mark.side]) for mark in found.marks)
