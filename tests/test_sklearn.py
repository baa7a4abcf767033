import pickle
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone, is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import StackingClassifier, VotingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline

from sentail import Lexicon, SentailError
from sentail.lexicon import METHODS
from sentail.sklearn import SentimentClassifier

REVIEWS = pd.read_csv(Path(__file__).parents[1] / "examples" / "reviews.csv")
ARABIC = pd.read_csv(Path(__file__).parents[1] / "examples" / "reviews-ar.csv")
SENTIMENTS = ("negative", "neutral", "positive")
TEXTS, LABELS = REVIEWS["text"], REVIEWS["label"]
POLAR = REVIEWS[LABELS != "neutral"]
CLEAR = ["Wonderful, friendly and delicious", "Terrible, rude and disgusting"]
UNKNOWN = ["", None, float("nan"), "ꙮꙮꙮ"]
STARS = {1: "negative", 2: "negative", 3: "neutral", 4: "positive", 5: "positive"}
FROM_ZERO = {stars - 1: meaning for stars, meaning in STARS.items()}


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


def coded(rows, order):
    """The rows' labels as scikit-learn's codes, were the user's labels to sort in this order."""
    return rows["label"].map(order.index).to_numpy()


@pytest.mark.parametrize("rows", [REVIEWS, ARABIC], ids=["en", "ar"])
@pytest.mark.parametrize(
    "order", [*permutations(SENTIMENTS), *permutations(["negative", "positive"])], ids="-".join
)
def test_codes_in_any_order_give_the_lexicon_of_the_labels(rows, order):
    rows = rows[rows["label"].isin(order)]
    fitted = SentimentClassifier().fit(rows["text"], coded(rows, order))
    direct = Lexicon.build(rows["text"], rows["label"])
    assert fitted.lexicon_.score(rows["text"]).equals(direct.score(rows["text"]))


OWN_LABELS = {
    "arabic": ({"negative": "سلبي", "neutral": "محايد", "positive": "إيجابي"}, None),
    "arabic-two": ({"negative": "سلبي", "positive": "إيجابي"}, None),
    "mixed-case": ({"negative": "neg", "neutral": "Neutral", "positive": "POS"}, None),
    "signs": ({"negative": -1, "neutral": 0, "positive": 1}, None),
    "mapped": (
        {"negative": "c", "neutral": "a", "positive": "b"},
        {"c": "neg", "a": "neutral", "b": "pos"},
    ),
    "partly-mapped": (
        {"negative": "negative", "neutral": "meh", "positive": "positive"},
        {"meh": "neutral"},
    ),
    "two-of-five-stars": ({"negative": 1, "positive": 5}, STARS),
    "three-of-five-stars": ({"negative": 1, "neutral": 3, "positive": 5}, STARS),
    "two-from-zero": ({"negative": 0, "positive": 4}, FROM_ZERO),
    "three-from-zero": ({"negative": 0, "neutral": 2, "positive": 4}, FROM_ZERO),
    "two-of-three-signs": ({"negative": -1, "positive": 1}, dict(enumerate(SENTIMENTS, -1))),
    "percentages": (
        {"negative": 10, "neutral": 50, "positive": 90},
        {share: SENTIMENTS[share // 34] for share in range(101)},
    ),
}


@pytest.fixture(params=OWN_LABELS)
def own_labels(request):
    """A classifier, Arabic texts, and their labels in a user's own terms."""
    own, mapping = OWN_LABELS[request.param]
    rows = ARABIC[ARABIC["label"].isin(own)]
    return SentimentClassifier(labels=mapping), rows["text"], rows["label"].map(own).to_numpy()


def test_cross_val_predict_gives_the_same_answer_as_labels_and_as_probabilities(own_labels):
    chances = cross_val_predict(*own_labels, cv=3, method="predict_proba")
    predicted = cross_val_predict(*own_labels, cv=3)
    assert np.unique(own_labels[2])[chances.argmax(axis=1)].tolist() == predicted.tolist()


@pytest.mark.parametrize(
    "wrap",
    [
        lambda inner: VotingClassifier([("sentail", inner)], voting="soft"),
        lambda inner: StackingClassifier([("sentail", inner)], cv=3),
        lambda inner: CalibratedClassifierCV(inner, cv=3, ensemble=False),
    ],
    ids=["voting", "stacking", "calibrated"],
)
def test_a_wrapper_is_as_accurate_as_the_classifier(own_labels, wrap):
    classifier, texts, labels = own_labels
    train, test = (texts[::2], labels[::2]), (texts[1::2], labels[1::2])
    alone = clone(classifier).fit(*train).score(*test)
    assert wrap(classifier).fit(*train).score(*test) >= alone - 0.1


@pytest.mark.parametrize("absent", SENTIMENTS)
def test_a_fold_may_lack_a_code(absent):
    rows = REVIEWS[absent != LABELS]
    codes = coded(rows, ("positive", "negative", "neutral"))
    fitted = SentimentClassifier().fit(rows["text"][::2], codes[::2])
    assert fitted.score(rows["text"][1::2], codes[1::2]) > 0.75


def test_codes_are_read_by_the_seeds_of_another_language():
    texts = ["excelente", "maravilloso", "me encanta", "horrible", "terrible", "qué asco"]
    fitted = SentimentClassifier("es").fit(texts, [0, 0, 0, 1, 1, 1])
    assert fitted.lexicon_.score_one("excelente").sentiment == "positive"


def test_one_is_positive_unless_the_texts_clearly_say_otherwise(caplog):
    courteous = ["Thanks, please refund me"] * 90 + ["Thanks, a wonderful service"] * 10
    fitted = SentimentClassifier().fit(courteous, [0] * 90 + [1] * 10)
    assert fitted.lexicon_.score_one(courteous[0]).sentiment == "negative"
    assert "Going by their texts" not in caplog.text
    SentimentClassifier().fit(POLAR["text"], coded(POLAR, ("positive", "negative")))
    assert "reading the labels as {0: 'positive', 1: 'negative'}" in caplog.text


def test_the_texts_never_overrule_a_map_that_settles_the_labels():
    contrary = SentimentClassifier(labels={0: "positive", 1: "negative"})
    contrary.fit(POLAR["text"], coded(POLAR, ("negative", "positive")))
    said = contrary.lexicon_.score(POLAR["text"])["sentiment"].to_numpy()
    assert np.mean(said == POLAR["label"]) < 0.5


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
