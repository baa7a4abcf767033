from collections import Counter
from functools import partial

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from sentail import Checker, Lexicon, SentailError
from sentail.evaluation import (
    compare,
    cross_validate_checker,
    cross_validate_lexicon,
    evaluate_checker,
    evaluate_lexicon,
    read_sentiments,
    read_verdicts,
    stratified_folds,
)

LABEL = st.sampled_from(["positive", "negative", "neutral"])


@given(st.lists(st.tuples(LABEL, LABEL), min_size=1))
@pytest.mark.filterwarnings("ignore:A single label")
def test_figures_match_scikit_learn(rows):
    truth, predicted = zip(*rows, strict=True)
    found = compare(truth, predicted)
    labels, columns = list(found.confusion), list(found.confusion[truth[0]])
    own = {"labels": labels, "zero_division": 0}
    assert set(labels) == set(truth)
    assert found.accuracy == pytest.approx(metrics.accuracy_score(truth, predicted))
    assert found.macro_f1 == pytest.approx(
        metrics.f1_score(truth, predicted, average="macro", **own)
    )
    figures = metrics.precision_recall_fscore_support(truth, predicted, **own)
    assert np.array(list(found.per_label.values())) == pytest.approx(np.transpose(figures))
    matrix = metrics.confusion_matrix(truth, predicted, labels=columns)[: len(labels)]
    assert [list(row.values()) for row in found.confusion.values()] == matrix.tolist()


def test_two_sentiments_are_read_by_sign_and_zero_is_wrong():
    scores = pl.DataFrame({"sentiment": ["neutral"] * 4, "polarity": [0.1, -0.1, 0.0, -0.0]})
    assert compare(*read_sentiments([1, 0, 1, 0], scores)).accuracy == 0.5
    assert compare(*read_sentiments([1, -1, 0, None], scores)).accuracy == 1 / 3


def test_a_rule_with_no_polarity_is_read_by_its_label():
    scores = pl.DataFrame({"sentiment": ["positive", "neutral"], "polarity": [None, None]})
    assert read_sentiments([1, 0], scores)[1].to_list() == ["positive", "neutral"]


@pytest.mark.parametrize(
    ("labels", "accuracy"),
    [
        (["YES", "NO", "NO"], 1),
        (["entailment", "contradiction", "contradiction"], 1),
        (["entailment", "not_entailment", "contradiction"], 1),
        (["entailment", "neutral", "contradiction"], 1 / 3),
    ],
)
def test_not_entailment_covers_the_other_verdicts(labels, accuracy):
    verdicts = pl.DataFrame({"verdict": ["entailment", "contradiction", "neutral"]})
    assert compare(*read_verdicts(labels, verdicts)).accuracy == accuracy


@given(st.lists(LABEL, min_size=5), st.integers(2, 5))
def test_folds_are_even_in_size_and_in_each_label(labels, folds):
    fold = stratified_folds(labels, folds)
    for rows in [fold, *(fold[np.array(labels) == label] for label in set(labels))]:
        assert np.ptp(np.bincount(rows, minlength=folds)) <= 1


def test_folds_follow_the_seed():
    first, again, other = (stratified_folds(["a", "b"] * 20, 4, s).tolist() for s in (0, 0, 1))
    assert first == again != other


def test_no_row_is_scored_by_a_lexicon_that_saw_it():
    texts = [f"word{letter}" for letter in "abcdefghi"]
    labels, seen = ["positive", "negative"] * 4 + [None], Counter()

    def memorise(texts, labels):
        seen.update(texts)
        signs = [1 if label == "positive" else -1 for label in labels]
        return Lexicon.from_words(dict(zip(texts, signs, strict=True)), "en")

    found = cross_validate_lexicon(memorise, texts, labels, 4)
    assert (found.rows, found.accuracy) == (8, 0)
    assert seen == dict.fromkeys(texts[:8], 3)
    assert evaluate_lexicon(memorise(texts, labels), texts, labels).accuracy == 1


def test_fitting_in_folds_beats_the_printed_thresholds():
    pairs = ["Old grey cats chase small mice"] * 8, ["Cats chase", "Dogs bark"] * 4, [1, 0] * 4
    assert evaluate_checker(Checker.default("en", "ate"), *pairs).accuracy == 0.5
    assert cross_validate_checker(partial(Checker.fit, method="ate"), *pairs, 2).accuracy == 1


@pytest.mark.parametrize(
    ("labels", "folds", "message"),
    [
        ([1, 0, 1, 0], 1, "at least 2 folds"),
        ([1, 0, 1, 0], 5, "no more folds than rows"),
        ([1, 1, 1, 0], 2, "two rows or more"),
        ([1, 0], 2, "differ in length"),
    ],
)
def test_impossible_folds(labels, folds, message):
    with pytest.raises(SentailError, match=message):
        cross_validate_lexicon(Lexicon.build, list("abcd"), labels, folds)


def test_nothing_to_evaluate():
    with pytest.raises(SentailError, match="no labelled rows"):
        compare([None], ["positive"])
