"""The fitted part: a logistic regression from the features to the chance of entailment."""

import logging
from typing import Any, NamedTuple, Self

import numpy as np

from sentail.entailment.aligned.edits.check import Reach
from sentail.entailment.aligned.features import DIRECTION, Features
from sentail.text.kernels import Array

_log = logging.getLogger("sentail")

_PENALTY = 70.0  # on standardised features
# These are many or rare, so they are held back harder: scaled as if they varied this much.
_SPREADS = {DIRECTION: 0.18, "document.": 1.0, "doubts.": 0.7}
_MOST_STEPS, _SETTLED = 50, 1e-5


def sigmoid(log_odds: Array | float) -> Array:
    """Through tanh, which cannot overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


class Model(NamedTuple):
    weights: dict[str, float]
    bias: float
    reach: Reach | None = None  # as shipped: within it, the check of edits alone decides

    def log_odds(self, features: Features) -> Array:
        """From those of its features that are given."""
        total = np.full(len(next(iter(features.values()))), self.bias)
        for name, values in features.items():
            if name in self.weights:
                total += self.weights[name] * values.astype(float)
        return total

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        weights = {name: float(weight) for name, weight in stored["weights"].items()}
        reach = tuple(map(float, stored.get("reach") or ())) or None
        return cls(weights, float(stored["bias"]), reach)


def fit_model(features: Features, entailed: Array, weights: Array) -> Model:
    """By Newton's method, with a penalty on all but the bias."""
    table = np.column_stack(list(features.values())).astype(float)
    mean, spread = table.mean(axis=0), np.maximum(table.std(axis=0), 0.1)
    for prefix, assumed in _SPREADS.items():
        spread[[name.startswith(prefix) for name in features]] = assumed
    design = np.column_stack([(table - mean) / spread, np.ones(len(table))])
    penalty = np.append(np.full(len(mean), min(_PENALTY, weights.sum() / 10)), 1e-3)
    point = np.zeros(len(penalty))
    for _ in range(_MOST_STEPS):
        p = sigmoid(design @ point)
        gradient = design.T @ (weights * (p - entailed)) + penalty * point
        curvature = (design.T * (weights * np.maximum(p * (1 - p), 0.01))) @ design
        step = np.linalg.solve(curvature + np.diag(penalty), gradient)
        point -= step
        if np.abs(step).max() < _SETTLED:
            break
    else:
        _log.warning(
            "The fit had not settled after %d steps. Its verdicts may be less exact.", _MOST_STEPS
        )
    slopes = point[:-1] / spread
    named = {name: round(float(slope), 6) for name, slope in zip(features, slopes, strict=True)}
    return Model(named, round(float(point[-1] - mean @ slopes), 6))
