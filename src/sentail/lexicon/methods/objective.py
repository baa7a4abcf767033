"""The loss that `learned` lowers: logistic loss on the corpus, and a Gaussian prior on the weights.

A feature's weight is `trust` times its weight in the starting model, plus a change. The prior lets
a change be larger for a rarer feature, for a seed word, and for a feature whose counts lean to one
label (the log-count ratio of Wang and Manning, 2012).
"""

import math
from typing import NamedTuple

import numpy as np

from sentail.lexicon.methods.corpus import Shards, balanced_weights
from sentail.lexicon.methods.descent import log_softmax, minimise
from sentail.lexicon.methods.design import Design
from sentail.lexicon.model import NEGATIVE, NEUTRAL, POSITIVE, TO_LOGITS
from sentail.text.kernels import Array

NO_FOLD = -1
_BALANCE = 0.85
USUAL_TRUST, _TRUST_PRECISION, _BIAS_PRECISION = 0.7, 4.0, 0.3
_PULL_SPREAD, _SMOOTHING = 0.8, 2.0
_MOST_STEPS = 500
_CURVATURE = 0.03  # of the loss of one row, roughly


class Fit(NamedTuple):
    changes: Array  # float32, (2, features): score and pull
    trust: Array
    bias: Array


class Summary(NamedTuple):
    """What the prior needs to know of the training rows."""

    rows: Array  # by label
    prior_moments: Array  # sums of the starting model's outputs, and of their squares
    squared_scales: float


class Objective:
    """The loss on all rows but those of one fold."""

    def __init__(
        self,
        designs: Shards[Design],
        freedom: Array,
        held_out: int = NO_FOLD,
        usual_trust: float = USUAL_TRUST,
    ) -> None:
        self._designs, self._held_out, self._usual_trust = designs, held_out, usual_trust
        self._features = designs.gather(features_of)
        parts = designs.gather(_summarise, held_out)
        counts = label_totals(designs, len(freedom), held_out)
        rows = np.sum([part.rows for part in parts], axis=0)
        total, self.labels = max(rows.sum(), 1), (rows > 0) | (not rows.any())
        self.label_weights = balanced_weights(rows, _BALANCE)
        self._spread = _spread(counts, total) * freedom
        self._uses = counts.sum(axis=0) * sum(part.squared_scales for part in parts) / total
        # The four dense weights are centred and scaled, which halves the number of steps.
        self._mean, squares = np.sum([part.prior_moments for part in parts], axis=0) / total
        self._bias_step = 4 / math.sqrt(total + 16)
        self._trust_step = self._bias_step / np.sqrt(np.maximum(squares - self._mean**2, 0.1))

    def fit(self, strength: float, tolerance: float, start: Fit | None = None) -> Fit:
        """A greater `strength` lets the corpus move the weights further from the starting model."""
        spread = self._spread * math.sqrt(strength)
        # Frequent features take shorter steps, so that all converge at much the same pace.
        damping = 1 / (1 + _CURVATURE * self._uses * spread**2)
        spread = (spread * np.sqrt(damping)).astype(np.float32)
        precision = damping.astype(np.float32).ravel()

        def unpack(point: Array) -> Fit:
            trust = self._usual_trust + point[:2] * self._trust_step
            bias = point[2:4] * self._bias_step - trust * self._mean
            return Fit(point[4:].reshape(2, -1) * spread, trust, bias)

        def loss(point: Array) -> tuple[float, Array]:
            fit = unpack(point)
            parts = self._designs.gather(
                _gradient, fit, self.label_weights, self.labels, self._held_out
            )
            value, by_trust, by_bias = (sum(part[i] for part in parts) for i in range(3))
            doubt = fit.trust - self._usual_trust
            by_bias = by_bias + _BIAS_PRECISION * fit.bias
            by_trust = by_trust + _TRUST_PRECISION * doubt - by_bias * self._mean
            gradient = point.copy()
            gradient[4:] *= precision
            penalty = float(np.einsum("i,i", point[4:], gradient[4:]))
            gradient[:4] = [*by_trust * self._trust_step, *by_bias * self._bias_step]
            gradient[4:] += (
                pooled(self._features, [part[3] for part in parts], len(self._uses)) * spread
            ).ravel()
            dense = _TRUST_PRECISION * doubt @ doubt + _BIAS_PRECISION * fit.bias @ fit.bias
            return float(value + (penalty + dense) / 2), gradient

        point = np.zeros(4 + spread.size, np.float32)
        if start:
            point[:2] = (start.trust - self._usual_trust) / self._trust_step
            point[2:4] = (start.bias + start.trust * self._mean) / self._bias_step
            point[4:] = (start.changes / np.maximum(spread, 1e-9)).ravel()
        return unpack(minimise(loss, point, tolerance, _MOST_STEPS).point)

    def held_out_outputs(self, fit: Fit) -> Array:
        """The score, pull and true label of each row that was held out."""
        return np.concatenate(self._designs.gather(_outputs, fit, self._held_out))


def pooled(features: list[Array], parts: list[Array], size: int) -> Array:
    """The sum of each shard's rows of values by its own features, as float32 (rows, size)."""
    totals = np.zeros((len(parts[0]), size), np.float32)
    for own, part in zip(features, parts, strict=True):
        for total, values in zip(totals, part, strict=True):
            np.add.at(total, own, values)
    return totals


def label_totals(designs: Shards[Design], size: int, held_out: int = NO_FOLD) -> Array:
    """How much each feature counts in the rows of each label, as (labels, size)."""
    return pooled(designs.gather(features_of), designs.gather(_label_totals, held_out), size)


def _label_totals(design: Design, held_out: int) -> Array:
    weights = (design.folds != held_out) / np.maximum(design.scales, 1e-9)
    labels = (NEGATIVE, NEUTRAL, POSITIVE)
    return np.array([design.totals((design.labels == label) * weights) for label in labels])


def _spread(counts: Array, rows: int) -> Array:
    """The prior's standard deviation for each feature's score and pull."""
    totals = counts.sum(axis=0)
    shares = (counts.sum(axis=1, keepdims=True) + 1e-6) / (totals.sum() + 3e-6)
    leaning = np.log(
        (counts / shares + _SMOOTHING * np.count_nonzero(shares > 1e-3)).astype(np.float32)
    )
    for_score = np.abs(leaning[POSITIVE] - leaning[NEGATIVE])
    for_pull = np.abs(np.maximum(leaning[POSITIVE], leaning[NEGATIVE]) - leaning[NEUTRAL])
    rarity = (1 + np.log((1 + rows) / (1 + np.minimum(totals, rows)))) / math.log(rows + 2)
    scale = np.sqrt(rarity) * (totals > 0)
    return np.array([(1 + for_score) * scale, _PULL_SPREAD * (1 + for_pull) * scale])


def features_of(design: Design) -> Array:
    return design.features


def _summarise(design: Design, held_out: int) -> Summary:
    training = design.folds != held_out
    prior = design.prior[:, training]
    moments = np.array([prior.sum(axis=1), np.square(prior).sum(axis=1)])
    rows = np.bincount(design.labels[training], minlength=3)
    return Summary(rows, moments, np.square(design.scales[training]).sum())


def predict(design: Design, fit: Fit) -> Array:
    """Each text's score and pull, as (2, texts)."""
    sums = design.sums(fit.changes.take(design.features, axis=1))
    return np.asarray(sums + design.prior * fit.trust[:, None] + fit.bias[:, None])


def _gradient(
    design: Design, fit: Fit, label_weights: Array, labels: Array, held_out: int
) -> tuple[float, Array, Array, Array]:
    """The loss, and its gradient by trust, by bias and by this shard's features."""
    to_logits, is_true = TO_LOGITS[labels], np.flatnonzero(labels)[:, None] == design.labels
    weights = label_weights[design.labels] * (design.folds != held_out)
    chances = log_softmax(np.einsum("lc,cr->lr", to_logits, predict(design, fit)))
    by_text = np.einsum("lc,lr->cr", to_logits, np.exp(chances) - is_true) * weights
    value = -float(np.einsum("lr,lr,r", chances, is_true, weights))
    by_trust, by_bias = np.einsum("cr,cr->c", by_text, design.prior), by_text.sum(axis=1)
    return value, by_trust, by_bias, design.gradient(by_text)


def _outputs(design: Design, fit: Fit, fold: int) -> Array:
    return np.vstack([predict(design, fit), design.labels]).T.compress(design.folds == fold, axis=0)
