import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone, is_classifier
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline

from sentail import Lexicon, SentailError
from sentail.lexicon import METHODS
from sentail.sklearn import SentimentClassifier

REVIEWS = pd.read_csv(Path(__file__).parents[1] / "examples" / "reviews.csv")
TEXTS, LABELS = REVIEWS["text"], REVIEWS["label"]
POLAR = REVIEWS[LABELS != "neutral"]
CLEAR = ["Wonderful, friendly and delicious", "Terrible, rude and disgusting"]
UNKNOWN = ["", None, float("nan"), "ꙮꙮꙮ"]
STARS = {1: "negative", 2: "negative", 3: "neutral", 4: "positive", 5: "positive"}


@pytest.mark.parametrize(
    ("own", "mapping"),
    [
        ({"positive": "positive", "negative": "negative", "neutral": "neutral"}, None),
        ({"positive": "POS", "negative": "NEG"}, None),
        ({"positive": "إيجابي", "negative": "سلبي"}, None),
        ({"positive": 1, "negative": 0}, None),
        ({"positive": 1.0, "negative": -1.0}, None),
        ({"positive": 1, "negative": -1, "neutral": 0}, None),
        ({"positive": True, "negative": False}, None),
        ({"positive": 0, "negative": 1}, {0: "positive", 1: "negative"}),
        ({"positive": "stay", "negative": "churn"}, {"stay": "positive", "churn": "negative"}),
    ],
)
def test_predicts_the_callers_own_labels(own, mapping):
    rows = REVIEWS[LABELS.isin(own)]
    fitted = SentimentClassifier(labels=mapping).fit(rows["text"], rows["label"].map(own))
    assert fitted.classes_.tolist() == sorted(own.values())
    predicted = fitted.predict(CLEAR + UNKNOWN).tolist()
    assert predicted[:2] == [own["positive"], own["negative"]]
    assert set(predicted) <= set(own.values())
    assert set(map(type, predicted)) == {type(own["positive"])}


@pytest.mark.parametrize("method", METHODS)
def test_probabilities_sum_to_one_and_agree_with_predict_and_the_lexicon(method):
    fitted = SentimentClassifier(method=method).fit(TEXTS, LABELS)
    texts = [*TEXTS, *UNKNOWN]
    chances, predicted = fitted.predict_proba(texts), fitted.predict(texts)
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    assert predicted.tolist() == fitted.classes_[chances.argmax(axis=1)].tolist()
    lexicon = Lexicon.build(TEXTS, LABELS, method=method)
    assert predicted.tolist() == lexicon.score(texts)["sentiment"].to_list()


def test_with_two_labels_an_unknown_text_gets_their_frequencies():
    fitted = SentimentClassifier().fit(["good", "bad", "awful", "poor"], [1, 0, 0, 0])
    np.testing.assert_allclose(fitted.predict_proba(UNKNOWN), [[0.75, 0.25]] * len(UNKNOWN))


@pytest.mark.parametrize(
    ("labels", "mapping", "meant"),
    [
        ([1, 0], None, ("negative", "positive")),
        ([0, -1], None, ("negative", "neutral")),
        ([1, 0], {1: "positive", 0: "neutral", -1: "negative"}, ("neutral", "positive")),
    ],
)
def test_what_zero_means(labels, mapping, meant):
    assert SentimentClassifier(labels=mapping).fit(CLEAR, labels).lexicon_.labels == meant


def test_labels_of_one_sentiment_share_its_probability():
    texts = ["superb", "great", "lovely", "good", "a table", "bad", "awful"]
    fitted = SentimentClassifier(labels=STARS).fit(texts, [5, 5, 5, 4, 3, 2, 1])
    chances = fitted.predict_proba(CLEAR)
    np.testing.assert_allclose(chances[:, 4], 3 * chances[:, 3])
    np.testing.assert_allclose(chances[:, 3:].sum(1), fitted.lexicon_.probabilities(CLEAR)[:, 2])


def test_a_missing_label_is_no_class():
    fitted = SentimentClassifier().fit([*CLEAR, "a", "b"], [1, 0, None, float("nan")])
    assert fitted.classes_.tolist() == [0, 1]
    assert fitted.classes_.dtype.kind == "i"


@pytest.mark.parametrize("absent", [-1, 0, 1])
def test_a_fold_may_lack_a_label(absent):
    labels = LABELS.map({"positive": 1, "neutral": 0, "negative": -1}).to_numpy()
    rest = labels != absent
    fitted = SentimentClassifier().fit(TEXTS[rest], labels[rest])
    assert set(fitted.predict([*TEXTS, *UNKNOWN])) == {-1, 0, 1} - {absent}
    np.testing.assert_allclose(fitted.predict_proba([*TEXTS, *UNKNOWN]).sum(axis=1), 1)


@pytest.mark.parametrize("own", [None, {"positive": "a", "negative": "b", "neutral": "c"}])
def test_labels_that_scikit_learn_has_replaced_by_their_rank(own):
    labels = LABELS.map(own) if own else LABELS
    classifier = SentimentClassifier(labels=own and {b: a for a, b in own.items()})
    chances = cross_val_predict(classifier, TEXTS, labels, cv=2, method="predict_proba")
    predicted = cross_val_predict(classifier, TEXTS, labels, cv=2)
    assert np.unique(labels)[chances.argmax(axis=1)].tolist() == predicted.tolist()


def test_cross_validation_is_the_same_in_several_processes():
    def scores(jobs):
        folds = KFold(3, shuffle=True, random_state=0)
        return cross_val_score(
            SentimentClassifier(), TEXTS, LABELS, cv=folds, n_jobs=jobs, error_score="raise"
        )

    alone = scores(1)
    assert alone.mean() > 0.6
    assert scores(2).tolist() == alone.tolist()


def test_grid_search_over_a_pipeline():
    pipeline = make_pipeline(
        ColumnTransformer([("text", "passthrough", ["text"])]), SentimentClassifier()
    )
    grid = {"sentimentclassifier__seeds": [{}, None]}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="roc_auc", error_score="raise")
    search.fit(POLAR, POLAR["label"])
    assert search.best_params_ == {"sentimentclassifier__seeds": None}
    assert search.predict(POLAR.head(2).assign(text=CLEAR)).tolist() == ["positive", "negative"]


@pytest.mark.parametrize(
    "table", [pd.DataFrame, pl.DataFrame, lambda values: np.array(values)[:, None]]
)
def test_takes_a_table_of_one_column(table):
    fitted = SentimentClassifier().fit(table(CLEAR), table([1, 0]))
    assert fitted.predict(table(CLEAR)).tolist() == [1, 0]


def test_clones_and_pickles():
    fitted = SentimentClassifier("en", seeds={"fresh": 1}, labels=STARS).fit(CLEAR, [5, 1])
    assert is_classifier(fitted)
    copy = pickle.loads(pickle.dumps(fitted))
    assert copy.predict_proba(TEXTS).tolist() == fitted.predict_proba(TEXTS).tolist()
    assert clone(fitted).get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        clone(fitted).predict(CLEAR)


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (CLEAR, [5, 1], r"labels=\{"),
        (CLEAR, [1, "negative"], "one type"),
        (CLEAR, [1, 1], "two labels"),
        (CLEAR, [1, 0, 1], "one label for each"),
        (REVIEWS, LABELS, "one column of texts"),
    ],
)
def test_bad_input_names_its_fix(texts, labels, message):
    with pytest.raises(SentailError, match=message):
        SentimentClassifier().fit(texts, labels)


def test_without_the_extra_the_error_names_it():
    code = "import sys; sys.modules['sklearn'] = None; import sentail.sklearn"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install "sentail[sklearn]"' in run.stderr
