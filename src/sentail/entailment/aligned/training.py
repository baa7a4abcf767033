"""Turns labelled pairs into the examples that the model is fitted on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.comparison import Comparisons
from sentail.entailment.aligned.decision import doubts
from sentail.entailment.aligned.edits.check import Reach
from sentail.entailment.aligned.features import Features
from sentail.entailment.aligned.model import Model, fit_model
from sentail.entailment.judge import ENTAILMENT
from sentail.entailment.runs import best_of
from sentail.errors import SentailError
from sentail.text.kernels import Array

_REFUSED = 0.4  # the weight of a pair that the check of edits decides anyway
_ROUNDS = 3


class Examples(NamedTuple):
    """One row a claim, with its pair's label and weight."""

    features: Features
    pair: Array  # a number that the claims of one pair share
    refused: Array  # Boolean: by the check of edits
    entailed: Array  # Boolean
    weight: Array  # float


def examples_of(found: Comparisons, entailed: Array, reach: Reach) -> Examples:
    """`entailed` goes by row of the pairs."""
    pair = found.claims.text
    findings = found.check(np.arange(len(found.is_copy)) < len(pair), reach)[: len(pair)]
    features = {name: values[: len(pair)] for name, values in found.features.items()}
    refused = np.array([finding.verdict != ENTAILMENT for finding in findings], np.bool_)
    return Examples(features | doubts(findings), pair, refused, entailed[pair], np.ones(len(pair)))


def joined(parts: Iterable[Examples]) -> Examples:
    """As one, with each pair numbered apart."""
    listed = list(parts)
    offsets = np.cumsum([0, *(part.pair.max(initial=-1) + 1 for part in listed)])
    return Examples(
        {name: np.concatenate([p.features[name] for p in listed]) for name in listed[0].features},
        np.concatenate([part.pair + offset for part, offset in zip(listed, offsets, strict=False)]),
        *(np.concatenate(columns) for columns in zip(*(part[2:] for part in listed), strict=True)),
    )


def fit_examples(examples: Examples, names: Sequence[str] | None = None) -> Model:
    """A pair is as good as its weakest claim, so fit on those, and then look for them again."""
    features, pair, refused, entailed, weight = examples
    if not len(pair):
        raise SentailError("No hypothesis has a word to check. Fit on pairs of sentences.")
    weakness = refused - features["overlap.anywhere"]
    for _ in range(_ROUNDS if len(np.unique(pair)) < len(pair) else 1):
        rows = best_of(pair, weakness)
        chosen = {name: features[name][rows] for name in names or features}
        model = fit_model(chosen, entailed[rows], (weight * np.where(refused, _REFUSED, 1))[rows])
        weakness = 10 * refused - model.log_odds(features)
    return model
