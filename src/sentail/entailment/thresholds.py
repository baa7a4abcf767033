"""ATE's arithmetic, which sees counts and never words.

With m distinct words in the text, n in the hypothesis, and c of those n common to both:

    cosT = √(c/m)      cosH = √(c/n)      cosHT = √(4c² / ((n+c)(m+c)))

The text entails the hypothesis if m ≥ n ≥ c, cosH ≥ cosHT ≥ cosT, cosHT − cosT ≤ τ1,
cosH − cosHT ≤ τ2 and max(cosT, cosH, cosHT) ≥ τ3. From AL-Khawaldeh (2015), section III.
"""

from typing import NamedTuple

import numpy as np

from sentail.text.kernels import Array

# What each pair fails first, in the order in which a reason is most telling.
PASSES, NO_WORDS, BELOW_TAU3, TEXT_SHORTER, ABOVE_TAU2, ABOVE_TAU1, OUT_OF_ORDER = range(7)
_TOLERANCE = 1e-9
_TAU1S, _TAU2S, _TAU3S = np.arange(201) / 200, np.arange(101) / 100, np.arange(100, 0, -1) / 100


class Thresholds(NamedTuple):
    """The defaults are the printed ones."""

    tau1: float = 0.095
    tau2: float = 0.2
    tau3: float = 0.5


def cosines(m: Array, n: Array, c: Array) -> tuple[Array, Array, Array]:
    """cosT, cosH and cosHT, which are 0 where a side is empty.

    >>> [round(float(cosine[0]), 3) for cosine in cosines(*np.array([[8], [4], [2]]))]
    [0.5, 0.707, 0.516]
    """
    m, n = np.maximum(m, 1), np.maximum(n, 1)
    return np.sqrt(c / m), np.sqrt(c / n), 2 * c / np.sqrt((n + c) * (m + c))


def first_failure(counts: Array, thresholds: Thresholds) -> Array:
    """For rows of m, n and c: PASSES, or the condition that fails."""
    m, n, c = counts.T
    cos_t, cos_h, cos_ht = cosines(m, n, c)
    failures = {
        NO_WORDS: (m == 0) | (n == 0),
        BELOW_TAU3: np.max([cos_t, cos_h, cos_ht], axis=0) < thresholds.tau3 - _TOLERANCE,
        TEXT_SHORTER: m < n,  # n ≥ c always holds, as c counts words of the hypothesis
        ABOVE_TAU2: cos_h - cos_ht > thresholds.tau2 + _TOLERANCE,
        ABOVE_TAU1: cos_ht - cos_t > thresholds.tau1 + _TOLERANCE,
        OUT_OF_ORDER: (cos_h < cos_ht - _TOLERANCE) | (cos_ht < cos_t - _TOLERANCE),
    }
    return np.select(list(failures.values()), list(failures), PASSES)


def fit_thresholds(counts: Array, entails: Array) -> Thresholds:
    """The most accurate thresholds on a grid. Of equals, those nearest to the printed ones."""
    decided_by_thresholds = first_failure(counts, Thresholds(1, 1, 0)) == PASSES
    cos_t, cos_h, cos_ht = cosines(*counts[decided_by_thresholds].T)
    # Each grid runs from strict to loose, so a pair passes from its own cell onwards.
    cells = (
        np.searchsorted(_TAU1S, cos_ht - cos_t - _TOLERANCE),
        np.searchsorted(_TAU2S, cos_h - cos_ht - _TOLERANCE),
        np.searchsorted(-_TAU3S, -cos_h - _TOLERANCE),
    )
    gain = np.zeros((len(_TAU1S), len(_TAU2S), len(_TAU3S) + 1), np.int32)
    np.add.at(gain, cells, np.where(entails[decided_by_thresholds], 1, -1))
    for axis in range(3):
        gain.cumsum(axis, out=gain)
    i, j, k = np.nonzero(gain[..., :-1] == gain[..., :-1].max())
    best = np.column_stack([_TAU1S[i], _TAU2S[j], _TAU3S[k]])
    return Thresholds(*best[np.abs(best - Thresholds()).sum(axis=1).argmin()].tolist())
