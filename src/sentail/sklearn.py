"""A lexicon as a scikit-learn classifier."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np

from sentail.errors import SentailError, missing_extra
from sentail.lexicon import Lexicon
from sentail.lexicon.building import Words
from sentail.lexicon.model import LABELS, NEUTRAL
from sentail.tables.labels import sentiment_labels
from sentail.tables.terminal import listed
from sentail.text.kernels import Array

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.validation import check_is_fitted
except ImportError as error:
    raise missing_extra("SentimentClassifier", "sklearn") from error

__all__ = ["SentimentClassifier"]


class SentimentClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Builds a lexicon from raw texts, and predicts the labels that it was fitted with.

    `lang`, `method` and `seeds` are those of `Lexicon.build`. `labels` says what unusual labels
    mean, as in `{1: "negative", 3: "neutral", 5: "positive"}`. After `fit`, `lexicon_` is the
    lexicon and `classes_` holds the labels in the order of `predict_proba`'s columns.

    >>> classifier = SentimentClassifier().fit(["A lovely stay", "A dirty room"], [1, 0])
    >>> classifier.predict(["dirty", "lovely"]).tolist()
    [0, 1]
    """

    def __init__(
        self,
        lang: str | None = None,
        method: str = "learned",
        seeds: Words | None = None,
        labels: Mapping[Any, str] | None = None,
    ) -> None:
        self.lang = lang
        self.method = method
        self.seeds = seeds
        self.labels = labels

    def fit(self, X: Iterable[object], y: Iterable[object]) -> Self:
        """Rows whose label is missing are left out."""
        given = list(_one_column(y, "labels"))
        meanings = _meanings(given, _for_codes(given, self.labels) or self.labels)
        self.lexicon_ = Lexicon.build(
            _one_column(X, "texts"), meanings, self.lang, self.method, self.seeds
        )
        counts = Counter(pair for pair in zip(given, meanings, strict=True) if pair[1])
        classes = sorted(counts)
        self.classes_ = np.array([label for label, _ in classes])
        self._sentiments = np.array([LABELS.index(meaning) for _, meaning in classes])
        self._counts = np.array([counts[pair] for pair in classes])
        return self

    def predict_proba(self, X: Iterable[object]) -> Array:
        """Labels of one sentiment, such as four and five stars, share it by their frequency."""
        check_is_fitted(self)
        shares = self._counts / np.bincount(self._sentiments, self._counts)[self._sentiments]
        chances = self.lexicon_.probabilities(_one_column(X, "texts"))[:, self._sentiments] * shares
        # A text with nothing known in it gets the labels' frequencies, but leans to neutral.
        unknown = self._counts / self._counts.sum() + shares * (self._sentiments == NEUTRAL)
        chances[~chances.any(axis=1)] = unknown
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def predict(self, X: Iterable[object]) -> Array:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.allow_nan = True
        tags.input_tags.two_d_array = False
        return tags


def _one_column(values: Any, kind: str) -> Any:
    """A table's only column, which is how `ColumnTransformer` passes one on."""
    shape: tuple[int, ...] = getattr(values, "shape", ())
    if len(shape) < 2:
        return values
    if shape[1:] != (1,):
        raise SentailError(f"Expected one column of {kind}, but got {shape[1]}. Select one.")
    return np.asarray(values)[:, 0]


def _for_codes(given: list[Any], mapping: Mapping[Any, str] | None) -> dict[int, str] | None:
    """`cross_val_predict`, voting and stacking replace the labels by their rank: 0, 1, 2..."""
    in_order = [mapping[label] for label in sorted(mapping)] if mapping else LABELS
    found = set(map(str, given))
    usual = set(map(str, mapping or (0, 1)))
    are_codes = "0" in found and found <= set(map(str, range(len(in_order))))
    return dict(enumerate(in_order)) if are_codes and not found <= usual else None


def _meanings(given: list[Any], mapping: Mapping[Any, str] | None) -> list[str | None]:
    """The sentiment that each label stands for, or None if it is missing."""
    try:
        meanings = sentiment_labels(given, mapping).to_list()
    except SentailError as error:
        raise SentailError(
            f"Cannot tell what the labels {listed(list(dict.fromkeys(map(str, given))), 8)} mean. "
            f"Map each to {', '.join(LABELS)}, as in "
            "SentimentClassifier(labels={1: 'negative', 5: 'positive'})."
        ) from error
    if len({isinstance(a, str) for a, meaning in zip(given, meanings, strict=True) if meaning}) > 1:
        raise SentailError("The labels mix strings with other values. Make them all of one type.")
    return meanings
