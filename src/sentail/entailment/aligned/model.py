"""The fitted part: a logistic regression from the features to the chance of entailment."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.features import DIRECTION, Measures
from sentail.text.kernels import Array

_PENALTY = 20.0  # on standardised features
_DIRECTION_SPREAD = 0.35  # four times their own, so that the many of them are held back harder
_STEPS = 25


class Model(NamedTuple):
    weights: dict[str, float]
    bias: float

    def probability(self, measures: Measures) -> Array:
        score = sum(weight * measures[name].astype(float) for name, weight in self.weights.items())
        return np.asarray(0.5 + 0.5 * np.tanh((score + self.bias) / 2))


def fit_model(measures: Measures, entailed: Array, weights: Array) -> Model:
    """By Newton's method, with a penalty on all but the bias."""
    table = np.column_stack(list(measures.values())).astype(float)
    mean, spread = table.mean(axis=0), np.maximum(table.std(axis=0), 0.1)
    spread[[DIRECTION in name for name in measures]] = _DIRECTION_SPREAD
    design = np.column_stack([(table - mean) / spread, np.ones(len(table))])
    penalty = np.append(np.full(len(mean), min(_PENALTY, weights.sum() / 10)), 1e-3)
    point = np.zeros(len(penalty))
    for _ in range(_STEPS):
        p = 0.5 + 0.5 * np.tanh(design @ point / 2)
        gradient = design.T @ (weights * (p - entailed)) + penalty * point
        curvature = (design.T * (weights * np.maximum(p * (1 - p), 0.01))) @ design
        point -= np.linalg.solve(curvature + np.diag(penalty), gradient)
    slopes = point[:-1] / spread
    named = {name: round(float(slope), 6) for name, slope in zip(measures, slopes, strict=True)}
    return Model(named, round(float(point[-1] - mean @ slopes), 6))
