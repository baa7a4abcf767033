"""Multinomial logistic regression on a few dense measures, with next to no penalty."""

import numpy as np

from sentail.lexicon.methods.descent import log_softmax, minimise
from sentail.text.kernels import Array

_PENALTY = 1e-3  # on standardised measures: only enough to keep separable data finite


def fit_regression(measures: Array, labels: Array, classes: int) -> tuple[Array, Array]:
    """Coefficients (measure by class) and intercepts, for labels from 0 to `classes` - 1."""
    mean, spread = measures.mean(axis=0), measures.std(axis=0)
    spread[spread < 1e-12] = 1
    columns = np.vstack([((measures - mean) / spread).T, np.ones(len(labels))])
    truth = np.eye(classes)[labels].T

    def loss(point: Array) -> tuple[float, Array]:
        logits = log_softmax(np.einsum("mc,mn->cn", point.reshape(-1, classes), columns))
        gradient = np.einsum("mn,cn->mc", columns, np.exp(logits) - truth).ravel()
        value = _PENALTY * np.square(point).sum() / 2 - (logits * truth).sum()
        return float(value), gradient + _PENALTY * point

    fitted = minimise(loss, np.zeros(len(columns) * classes), 1e-10, 2000).point.reshape(
        -1, classes
    )
    coefficients = fitted[:-1] / spread[:, None]
    return coefficients, fitted[-1] - mean @ coefficients
