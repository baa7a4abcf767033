"""The loss that `learned` lowers: logistic loss on the corpus, and a Gaussian prior on the weights.

A feature's weight is `trust` times its weight in the starting model, plus a change. The prior lets
a change be larger for a rarer feature, for a seed word, and for a feature whose counts lean to one
label (the log-count ratio of Wang and Manning, 2012).
"""

import math
from typing import NamedTuple

import numpy as np

from sentail.lexicon.methods.corpus import Shards, balanced_weights
from sentail.lexicon.methods.descent import minimise
from sentail.lexicon.methods.design import Design, add_row, collect, spread, sum_row
from sentail.lexicon.model import NEGATIVE, NEUTRAL, POSITIVE
from sentail.lexicon.scoring import probabilities
from sentail.text.kernels import Array, kernel

NO_FOLD = -1
_BALANCE = 0.85
_USUAL_TRUST, _TRUST_PRECISION, _BIAS_PRECISION = 0.7, 4.0, 0.3
_PULL_SPREAD, _SMOOTHING = 0.8, 2.0
_MOST_STEPS = 200
_CURVATURE = 0.03  # of the loss of one row, roughly


class Fit(NamedTuple):
    changes: Array  # by feature: score and pull
    trust: Array
    bias: Array


class Summary(NamedTuple):
    """What the prior needs to know of the training rows."""

    counts: Array  # feature by label
    rows: Array  # by label
    prior_moments: Array  # sums of the starting model's outputs, and of their squares
    squared_scales: float


class Objective:
    """The loss on all rows but those of one fold."""

    def __init__(self, designs: Shards[Design], freedom: Array, held_out: int = NO_FOLD) -> None:
        self._designs, self._held_out = designs, held_out
        self._features = designs.gather(_features)
        parts = designs.gather(_summarise, held_out)
        counts = self._pool([part.counts for part in parts], len(freedom))
        rows = np.sum([part.rows for part in parts], axis=0)
        total, self.labels = max(rows.sum(), 1), rows > 0
        self.label_weights = balanced_weights(rows, _BALANCE)
        self._spread = _spread(counts, total) * freedom[:, None]
        self._uses = counts.sum(axis=0) * sum(part.squared_scales for part in parts) / total
        # The four dense weights are centred and scaled, which halves the number of steps.
        self._mean, squares = np.sum([part.prior_moments for part in parts], axis=0) / total
        self._bias_step = 4 / math.sqrt(total + 16)
        self._trust_step = self._bias_step / np.sqrt(np.maximum(squares - self._mean**2, 0.1))

    def fit(self, strength: float, tolerance: float, start: Fit | None = None) -> Fit:
        """A greater `strength` lets the corpus move the weights further from the starting model."""
        spread = self._spread * math.sqrt(strength)
        # Frequent features take shorter steps, so that all converge at much the same pace.
        damping = 1 / (1 + _CURVATURE * self._uses[:, None] * spread**2)
        spread = (spread * np.sqrt(damping)).astype(np.float32)
        precision = damping.astype(np.float32).ravel()

        def unpack(point: Array) -> Fit:
            trust = _USUAL_TRUST + point[:2] * self._trust_step
            bias = point[2:4] * self._bias_step - trust * self._mean
            return Fit(point[4:].reshape(-1, 2) * spread, trust, bias)

        def loss(point: Array) -> tuple[float, Array]:
            fit = unpack(point)
            parts = self._designs.gather(
                _gradient, fit, self.label_weights, self.labels, self._held_out
            )
            value, by_trust, by_bias = (sum(part[i] for part in parts) for i in range(3))
            doubt = fit.trust - _USUAL_TRUST
            by_bias = by_bias + _BIAS_PRECISION * fit.bias
            by_trust = by_trust + _TRUST_PRECISION * doubt - by_bias * self._mean
            gradient = point.copy()
            gradient[4:] *= precision
            penalty = float(np.einsum("i,i", point[4:], gradient[4:]))
            gradient[:4] = [*by_trust * self._trust_step, *by_bias * self._bias_step]
            for features, part in zip(self._features, parts, strict=True):
                _add_scaled(part[3], features, spread, gradient[4:].reshape(-1, 2))
            dense = _TRUST_PRECISION * doubt @ doubt + _BIAS_PRECISION * fit.bias @ fit.bias
            return float(value + (penalty + dense) / 2), gradient

        point = np.zeros(4 + spread.size, np.float32)
        if start:
            point[:2] = (start.trust - _USUAL_TRUST) / self._trust_step
            point[2:4] = (start.bias + start.trust * self._mean) / self._bias_step
            point[4:] = (start.changes / np.maximum(spread, 1e-9)).ravel()
        return unpack(minimise(loss, point, tolerance, _MOST_STEPS).point)

    def held_out_outputs(self, fit: Fit) -> Array:
        """The score, pull and true label of each row that was held out."""
        return np.concatenate(self._designs.gather(_outputs, fit, self._held_out))

    def _pool(self, parts: list[Array], size: int) -> Array:
        pooled = np.zeros((len(parts[0]), size))
        for features, part in zip(self._features, parts, strict=True):
            for total, counts in zip(pooled, part, strict=True):
                total[features] += counts
        return pooled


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
    return np.column_stack([(1 + for_score) * scale, _PULL_SPREAD * (1 + for_pull) * scale])


def _features(design: Design) -> Array:
    return design.features


def _cue_room(design: Design) -> Array:
    return np.zeros((len(design.features) + len(design.forms.bounds) - 1, 2), np.float32)


def _cue_weights(design: Design, fit: Fit) -> Array:
    weights = _cue_room(design)
    fit.changes.take(design.features, axis=0, out=weights[: len(design.features)], mode="clip")
    spread(design.forms, weights, len(design.features))
    return weights


def _summarise(design: Design, held_out: int) -> Summary:
    training, counts = design.folds != held_out, []
    for label in (NEGATIVE, NEUTRAL, POSITIVE):
        sums = _cue_room(design)
        _count(design, np.flatnonzero(training & (design.labels == label)), sums)
        collect(design.forms, sums, len(design.features))
        counts.append(sums[: len(design.features), 1])
    prior = design.prior[training]
    moments = np.array([prior.sum(axis=0), np.square(prior).sum(axis=0)])
    rows = np.bincount(design.labels[training], minlength=3)
    return Summary(np.array(counts), rows, moments, np.square(design.scales[training]).sum())


def _gradient(
    design: Design, fit: Fit, label_weights: Array, labels: Array, held_out: int
) -> tuple[float, Array, Array, Array]:
    """The loss, and its gradient by trust, by bias and by this shard's features."""
    gradient, dense = _cue_room(design), np.zeros((2, 2))
    at = fit._replace(changes=_cue_weights(design, fit))
    value = _pass_over_texts(design, at, label_weights, labels, held_out, gradient, dense)
    collect(design.forms, gradient, len(design.features))
    return value, dense[0], dense[1], gradient[: len(design.features)]


def _outputs(design: Design, fit: Fit, fold: int) -> Array:
    rows = np.flatnonzero(design.folds == fold)
    sums = np.empty((len(rows), 2))
    _sum_rows(design, rows, _cue_weights(design, fit), sums)
    return np.column_stack([sums + design.prior[rows] * fit.trust + fit.bias, design.labels[rows]])


@kernel
def _pass_over_texts(
    design: Design,
    fit: Fit,
    label_weights: Array,
    labels: Array,
    held_out: int,
    gradient: Array,
    dense: Array,
) -> float:
    loss = 0.0
    for row in range(len(design.labels)):
        if design.folds[row] == held_out:
            continue
        score, pull = sum_row(design.texts, row, fit.changes)
        score += fit.trust[0] * design.prior[row, 0] + fit.bias[0]
        pull += fit.trust[1] * design.prior[row, 1] + fit.bias[1]
        chances, label = probabilities(score, pull, labels), design.labels[row]
        weight = label_weights[label]
        loss -= weight * math.log(max(chances[label], 1e-300))
        by_score = weight * (chances[POSITIVE] - chances[NEGATIVE] - (label - NEUTRAL)) / 2
        by_pull = weight * ((label == NEUTRAL) - chances[NEUTRAL])
        add_row(design.texts, row, by_score, by_pull, gradient)
        dense[0, 0] += by_score * design.prior[row, 0]
        dense[0, 1] += by_pull * design.prior[row, 1]
        dense[1, 0] += by_score
        dense[1, 1] += by_pull
    return loss


@kernel
def _count(design: Design, rows: Array, sums: Array) -> None:
    for row in rows:
        add_row(design.texts, row, 0.0, 1.0 / design.scales[row], sums)


@kernel
def _sum_rows(design: Design, rows: Array, weights: Array, out: Array) -> None:
    for i in range(len(rows)):
        out[i, 0], out[i, 1] = sum_row(design.texts, rows[i], weights)


@kernel
def _add_scaled(part: Array, features: Array, scale: Array, out: Array) -> None:
    for i in range(len(features)):
        out[features[i], 0] += part[i, 0] * scale[features[i], 0]
        out[features[i], 1] += part[i, 1] * scale[features[i], 1]
