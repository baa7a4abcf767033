"""What a spelling holds besides its lemma, packed into one byte. Saved lexicons hold these bits."""

import numpy as np

from sentail.text.kernels import Array, inlined

# Flags.
JOINED = 1  # it starts with an attached "and"
SELF_NEGATED = 2  # it holds its own negator
VERB = 4  # only in `tagged_vocabulary`

# Two fields, for trends. A word may have both: "growth".
WANTED, UNWANTED, PRICE = 8, 16, 24  # a price is unwanted, unless it is that of something wanted
RISE, FALL, HIGH, LOW, MEND, HARM, BOUNDARY = range(32, 256, 32)  # no trend crosses a BOUNDARY
MEASURES = {"wanted": WANTED, "unwanted": UNWANTED, "price": PRICE}
MOVEMENTS = {"rise": RISE, "fall": FALL, "high": HIGH, "low": LOW, "mend": MEND, "harm": HARM}
_MEASURE, _MOVEMENT = 24, 224


@inlined
def measure_of(traits: int) -> int:
    """One of MEASURES, or 0."""
    return traits & _MEASURE


@inlined
def movement_of(traits: int) -> int:
    """One of MOVEMENTS, BOUNDARY, or 0."""
    return traits & _MOVEMENT


@inlined
def moves(traits: int) -> bool:
    return RISE <= traits < BOUNDARY


def with_trend(traits: Array, kind: int) -> Array:
    """uint8 traits with a measure or a movement, where they have none of that sort yet."""
    field = _MEASURE if kind & _MEASURE else _MOVEMENT
    return np.where(traits & field, traits, traits | kind)


def as_boundary(traits: Array) -> Array:
    """uint8 traits of forms that no trend may take in."""
    return traits & (JOINED | SELF_NEGATED | VERB) | BOUNDARY
