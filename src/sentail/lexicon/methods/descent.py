"""Limited-memory BFGS (Nocedal, 1980) for smooth convex losses.

SciPy's L-BFGS-B spends longer on each step than our loss takes, with this many weights.
"""

import logging
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sentail.text.kernels import Array

_MEMORY = 5
_SUFFICIENT_DECREASE = 1e-4
_SHORTEST_STEP = 1e-10


class Minimum(NamedTuple):
    point: Array
    steps: int


def minimise(
    loss: Callable[[Array], tuple[float, Array]], start: Array, tolerance: float, most_steps: int
) -> Minimum:
    """Stop once three steps together lower the loss by less than `tolerance` of its value.

    It warns if `most_steps` come first.

    >>> minimise(lambda x: (float((x[0] - 3) ** 2), 2 * (x - 3)), np.zeros(1), 1e-9, 50).point
    array([3.])
    """
    point = start
    value, gradient = loss(point)
    values = [value]
    history: deque[tuple[Array, Array, float]] = deque(maxlen=_MEMORY)
    for step in range(most_steps):
        direction = _direction(gradient, history)
        slope, length = _dot(gradient, direction), 1.0
        while slope < 0 and length > _SHORTEST_STEP:
            moved = point + direction
            new_value, new_gradient = loss(moved)
            if new_value <= value + _SUFFICIENT_DECREASE * slope * length:
                break
            length /= 4
            direction /= 4
        else:
            return Minimum(point, step)
        change = new_gradient - gradient
        curvature = _dot(direction, change)
        if curvature > 0:
            history.append((direction, change, curvature))
        point, value, gradient = moved, new_value, new_gradient
        values.append(value)
        if len(values) > 3 and values[-4] - value <= tolerance * abs(value):
            return Minimum(point, step + 1)
    logging.getLogger("sentail").warning(
        "The fit had not converged after %s steps, so its weights may be poor. "
        "Check it with `sentail evaluate`.",
        f"{most_steps:,}",
    )
    return Minimum(point, most_steps)


def log_softmax(logits: Array) -> Array:
    """Log-probabilities, from logits of shape (labels, rows)."""
    lowered = logits - logits.max(axis=0)
    return np.asarray(lowered - np.log(np.exp(lowered).sum(axis=0)))


def _direction(gradient: Array, history: deque[tuple[Array, Array, float]]) -> Array:
    direction = -gradient
    if not history:
        return direction / max(1.0, _dot(gradient, gradient) ** 0.5)
    shares = []
    for move, change, curvature in reversed(history):
        shares.append(_dot(move, direction) / curvature)
        direction -= shares[-1] * change
    _, change, curvature = history[-1]
    direction *= curvature / _dot(change, change)
    for (move, change, curvature), share in zip(history, reversed(shares), strict=True):
        direction += (share - _dot(change, direction) / curvature) * move
    return direction


def _dot(first: Array, second: Array) -> float:
    # BLAS sums in an order that depends on its threads, and one input must give one file.
    return float(np.einsum("i,i", first, second))
