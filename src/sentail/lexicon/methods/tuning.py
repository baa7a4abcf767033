"""Chooses `learned`'s regularisation and calibrates its confidence, on held-out rows."""

import math
from typing import NamedTuple

import numpy as np

from sentail.lexicon.methods.calibration import Calibration, calibrate
from sentail.lexicon.methods.corpus import FOLDS, Shards
from sentail.lexicon.methods.design import Design
from sentail.lexicon.methods.objective import USUAL_TRUST, Fit, Objective
from sentail.text.kernels import Array

USUAL_STRENGTH = 0.25
_STEP, _MOST_MOVES = 3.0, 3
_ENOUGH_HELD_OUT = 200  # rows of the smallest label
_ROUGH, _FINE = 1e-2, 3e-3
_CLEAR_GAIN = 2.0  # in log-likelihood: a smaller gain on held-out rows may be chance


class _Trial(NamedTuple):
    strength: float
    fits: list[Fit]
    calibration: Calibration


def fit_tuned(
    designs: Shards[Design], freedom: Array, label_counts: Array, is_refitted: bool
) -> Fit:
    """Try stronger or weaker fits while they help, then fit every row and calibrate the result.

    A start that was itself fitted to a corpus is trusted in full, until the rows say otherwise.
    """
    trust = 1.0 if is_refitted else USUAL_TRUST
    smallest = label_counts[label_counts > 0].min()
    folds = min(FOLDS, math.ceil(_ENOUGH_HELD_OUT * FOLDS / smallest))
    objectives = [Objective(designs, freedom, fold, trust) for fold in range(folds)]
    whole = Objective(designs, freedom, usual_trust=trust)

    def attempt(strength: float, before: _Trial | None) -> _Trial:
        starts = before.fits if before else [None] * folds
        fits = [o.fit(strength, _ROUGH, start) for o, start in zip(objectives, starts, strict=True)]
        outputs = [o.held_out_outputs(fit) for o, fit in zip(objectives, fits, strict=True)]
        return _Trial(strength, fits, calibrate(np.concatenate(outputs), label_counts))

    best = attempt(USUAL_STRENGTH, None)
    step = _STEP if best.calibration.factor >= 1 else 1 / _STEP
    for _ in range(_MOST_MOVES):
        trial = attempt(best.strength * step, best)
        if trial.calibration.loss > best.calibration.loss - _CLEAR_GAIN:
            break
        best = trial
    fit = whole.fit(best.strength, _FINE, best.fits[0])
    shifted = fit._replace(bias=fit.bias + best.calibration.shift)
    return Fit(*(part * best.calibration.sharpness for part in shifted))
