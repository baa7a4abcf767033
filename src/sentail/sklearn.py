"""A lexicon as a scikit-learn classifier."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import Any, Self

import numpy as np

from sentail.errors import SentailError, missing_extra
from sentail.lexicon import Lexicon
from sentail.lexicon.building import Words
from sentail.lexicon.model import LABELS, NEUTRAL
from sentail.tables.labels import sentiment_labels
from sentail.tables.terminal import listed
from sentail.text.batches import as_texts
from sentail.text.kernels import Array

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.validation import check_is_fitted
except ImportError as error:
    raise missing_extra("SentimentClassifier", "sklearn") from error

__all__ = ["SentimentClassifier"]

# The sentiment of each of the codes 0, 1, 2..., or None where its rows are left out.
Order = tuple[str | None, ...]

_SMOOTHING = 0.05  # added to each probability, so that no single text decides
_STANDARD_ERRORS = 2  # by which the texts must contradict a label's stated meaning
_log = logging.getLogger("sentail")


class SentimentClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Builds a lexicon from raw texts, and predicts the labels that it was fitted with.

    `lang`, `method` and `seeds` are those of `Lexicon.build`. `labels` says what unusual labels
    mean, as in `{1: "negative", 3: "neutral", 5: "positive"}`. After `fit`, `lexicon_` is the
    lexicon and `classes_` holds the labels in the order of `predict_proba`'s columns.

    `cross_val_predict`, voting and stacking replace labels by codes 0, 1, 2... in sorted order.
    Where `labels` doesn't settle what each code means, the sentiment of its texts does.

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
        texts, given = as_texts(_one_column(X, "texts")), list(_one_column(y, "labels"))
        meanings = _meanings(given, self._code_meanings(texts, given) or self.labels)
        self.lexicon_ = Lexicon.build(texts, meanings, self.lang, self.method, self.seeds)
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

    def _code_meanings(self, texts: list[str], given: list[Any]) -> dict[int, str | None] | None:
        """What each label means if the labels are scikit-learn's codes, and otherwise None."""
        mapped = _sorted_meanings(self.labels or {})
        found, possible = set(map(str, given)), set(map(str, range(max(len(mapped), len(LABELS)))))
        if len(found) < 2 or not found <= possible or len(texts) != len(given):
            return None
        codes = np.array(given, int)
        # Numbers that the user mapped, with no 0 among them, are the user's own.
        if "0" not in found and found <= set(map(str, self.labels or ())):
            return None
        stated = _stated_order(codes, self.labels)
        evidence = _Evidence(self._starting_lexicon().probabilities(texts), codes)
        best = evidence.best_order(mapped)
        if stated:
            if not evidence.clearly_prefers(best, stated):
                return None
            _log.warning("Going by their texts, reading the labels as %s.", evidence.named(best))
        return evidence.named(best)

    def _starting_lexicon(self) -> Lexicon:
        lexicon = Lexicon.default() if self.lang is None else Lexicon({self.lang: None})
        return lexicon if self.seeds is None else lexicon.with_entries(self.seeds)


class _Evidence:
    """How well each order of sentiments fits the texts that carry each code."""

    def __init__(self, probabilities: Array, codes: Array) -> None:
        """`probabilities` is float, rows by `LABELS`. `codes` has an integer for each row."""
        logs = np.log(probabilities + _SMOOTHING)
        self._logs = {int(code): logs[codes == code] for code in np.unique(codes)}
        self._means = {code: rows.mean(axis=0) for code, rows in self._logs.items()}
        self._length = int(codes.max()) + 1

    def named(self, order: Order) -> dict[int, str | None]:
        return {code: order[code] for code in self._logs if code < len(order)}

    def best_order(self, mapped: list[str | None]) -> Order:
        """Of those that keep the most sentiments apart, and poles before neutral, the likeliest."""

        def merit(order: Order) -> tuple[int, bool, float]:
            used = set(self.named(order).values()) - {None}
            return len(used), "neutral" not in used, self._fit(order)

        orders = self._selections(mapped) or list(permutations(LABELS, self._length))
        return max(orders, key=merit)

    def clearly_prefers(self, order: Order, other: Order) -> bool:
        gains = [
            rows[:, _column(order[code])] - rows[:, _column(other[code])]
            for code, rows in self._logs.items()
        ]
        error = np.sqrt(sum(np.mean(gain**2) / len(gain) for gain in gains))
        return bool(self._fit(order) - self._fit(other) > _STANDARD_ERRORS * error)

    def _fit(self, order: Order) -> float:
        """The log-likelihood, with each code counting alike however many rows it has."""
        return float(sum(self._means[c][_column(name)] for c, name in self.named(order).items()))

    def _selections(self, mapped: list[str | None]) -> list[Order]:
        """The data may lack some mapped labels. For each set of sentiments, the best choice."""
        best: dict[tuple[int, frozenset[str | None]], Order] = {(0, frozenset()): ()}
        for meaning in mapped:
            for order in [(*shorter, meaning) for shorter in best.values()]:
                key = len(order), frozenset(self.named(order).values())
                best[key] = max(best.get(key, order), order, key=self._fit)
        return [order for order in best.values() if len(order) == self._length]


def _column(sentiment: str | None) -> int:
    return LABELS.index(sentiment or "neutral")


def _sorted_meanings(mapping: Mapping[Any, str]) -> list[str | None]:
    """The sentiments of the mapped labels, in the order in which scikit-learn would code them."""
    labels = sorted(mapping, key=lambda label: (isinstance(label, str), label))
    return sentiment_labels(labels, mapping).to_list()


def _stated_order(codes: Array, mapping: Mapping[Any, str] | None) -> Order | None:
    """What these numbers mean as they stand, if a lexicon can be built from that."""
    found = np.unique(codes).tolist()
    try:
        stated = dict(zip(found, _meanings(found, mapping), strict=True))
    except SentailError:
        return None
    usable = len(set(stated.values()) - {None}) > 1
    return tuple(map(stated.get, range(found[-1] + 1))) if usable else None


def _one_column(values: Any, kind: str) -> Any:
    """A table's only column, which is how `ColumnTransformer` passes one on."""
    shape: tuple[int, ...] = getattr(values, "shape", ())
    if len(shape) < 2:
        return values
    if shape[1:] != (1,):
        raise SentailError(f"Expected one column of {kind}, but got {shape[1]}. Select one.")
    return np.asarray(values)[:, 0]


def _meanings(given: list[Any], mapping: Mapping[Any, Any] | None) -> list[str | None]:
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
