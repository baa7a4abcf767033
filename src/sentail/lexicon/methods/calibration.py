"""Sets a fit's bias and confidence from its outputs on held-out rows.

A fit learns the few rows of a small label by heart, and so leans against that label on new rows.
"""

from typing import NamedTuple

import numpy as np

from sentail.lexicon.methods.corpus import balanced_weights
from sentail.lexicon.methods.descent import log_softmax, minimise
from sentail.lexicon.model import TO_LOGITS
from sentail.text.kernels import Array

_BALANCE = 0.7
_PRECISION = np.array([10.0, 4.0, 4.0])  # on the log of the factor, and on the two shifts


class Calibration(NamedTuple):
    loss: float
    factor: float  # above 1 if the fit would do better with larger weights
    shift: Array  # of score and pull
    sharpness: float  # the factor on them, once shifted


def calibrate(outputs: Array, label_counts: Array) -> Calibration:
    """The shift gives small labels their say. Then the sharpness makes the confidence true."""
    logits, truth = np.einsum("lc,rc->lr", TO_LOGITS, outputs[:, :2]), outputs[:, 2].astype(int)
    weights = balanced_weights(label_counts, _BALANCE)
    loss, factor, shift = _rescale(logits, truth, weights[truth], label_counts > 0, shifts=True)
    shift /= factor
    logits += (TO_LOGITS @ shift)[:, None]
    sharpness = _rescale(logits, truth, np.ones(len(truth)), label_counts > 0, shifts=False)[1]
    return Calibration(loss, factor, shift, sharpness)


def _rescale(
    logits: Array, truth: Array, weights: Array, labels: Array, *, shifts: bool
) -> tuple[float, float, Array]:
    """The least loss of factor * logits + shift, with that factor and shift."""
    to_logits, logits = TO_LOGITS[labels] * shifts, logits[labels]
    is_true = np.flatnonzero(labels)[:, None] == truth

    def loss(point: Array) -> tuple[float, Array]:
        scaled = np.exp(point[0]) * logits
        moved = log_softmax(scaled + (to_logits @ point[1:])[:, None])
        errors = (np.exp(moved) - is_true) * weights
        gradient = np.array([(errors * scaled).sum(), *errors.sum(axis=1) @ to_logits])
        value = _PRECISION @ point**2 / 2 - (moved * is_true * weights).sum()
        return float(value), gradient + _PRECISION * point

    point = minimise(loss, np.zeros(3), 1e-5, 200).point
    return loss(point)[0], float(np.exp(point[0])), point[1:]
