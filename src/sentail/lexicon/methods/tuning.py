"""Chooses `learned`'s regularisation and calibrates its confidence, on held-out rows."""

from typing import NamedTuple

import numpy as np

from sentail.lexicon.methods.corpus import FOLDS, Shards
from sentail.lexicon.methods.design import Design
from sentail.lexicon.methods.objective import Fit, Objective
from sentail.text.kernels import Array

USUAL_STRENGTH = 0.25
_STEP, _MOST_MOVES = 3.0, 3
_ENOUGH_HELD_OUT = 600
_ROUGH, _FINE = 1e-2, 3e-3
_CLEAR_GAIN = 2.0  # in log-likelihood: a smaller gain on held-out rows may be chance
_SHARPNESS = np.geomspace(0.25, 4, 41)
_SHARPNESS_PRECISION = 10.0


class _Trial(NamedTuple):
    strength: float
    fits: list[Fit]
    loss: float
    sharpness: float


def fit_tuned(designs: Shards[Design], freedom: Array, rows: int) -> Fit:
    """Try stronger or weaker fits while they help, then fit every row and scale the result."""
    folds = min(FOLDS, -(-_ENOUGH_HELD_OUT * FOLDS // rows))
    objectives = [Objective(designs, freedom, fold) for fold in range(folds)]
    whole = Objective(designs, freedom)

    def attempt(strength: float, before: _Trial | None) -> _Trial:
        starts = before.fits if before else [None] * folds
        fits = [o.fit(strength, _ROUGH, start) for o, start in zip(objectives, starts, strict=True)]
        outputs = np.concatenate(
            [o.held_out_outputs(fit) for o, fit in zip(objectives, fits, strict=True)]
        )
        return _Trial(strength, fits, *_calibrate(outputs, whole.labels))

    best = attempt(USUAL_STRENGTH, None)
    # A fit that is too timid asks to be sharpened, and one that is too bold to be softened.
    step = _STEP if best.sharpness >= 1 else 1 / _STEP
    for _ in range(_MOST_MOVES):
        trial = attempt(best.strength * step, best)
        if trial.loss > best.loss - _CLEAR_GAIN:
            break
        best = trial
    fit = whole.fit(best.strength, _FINE, best.fits[0])
    return Fit(*(part * best.sharpness for part in fit))


def _calibrate(outputs: Array, labels: Array) -> tuple[float, float]:
    """The factor on the logits that best predicts held-out rows, after the loss that it reaches."""
    score, pull, truth = outputs.T
    logits = np.array([-score / 2, -pull, score / 2], np.float32)
    true_logits = logits[truth.astype(int), np.arange(len(truth))]
    gaps = np.minimum(logits[labels] - true_logits, 20)
    losses = [np.log(np.exp(factor * gaps).sum(axis=0)).sum() for factor in _SHARPNESS.tolist()]
    penalised = losses + _SHARPNESS_PRECISION * np.log(_SHARPNESS) ** 2 / 2
    return float(penalised.min()), float(_SHARPNESS[penalised.argmin()])
