"""Turns labelled pairs into the examples that the model is fitted on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.comparison import Comparison, compare
from sentail.entailment.aligned.decision import first_by
from sentail.entailment.aligned.features import Measures
from sentail.entailment.aligned.guards.findings import BAR
from sentail.entailment.aligned.model import Model, fit_model
from sentail.entailment.aligned.reading.knowledge import Knowledge
from sentail.errors import SentailError
from sentail.text.batches import batch_slices, in_parallel
from sentail.text.kernels import Array

_GUARDED = 0.3  # the weight of a pair that a guard decides anyway


class Examples(NamedTuple):
    measures: Measures
    entailed: Array
    weight: Array


def examples_from(
    texts: list[str], hypotheses: list[str], entailed: Array, knowledge: Knowledge
) -> Examples:
    def batch(rows: slice) -> Examples:
        return examples_of(compare(texts[rows], hypotheses[rows], knowledge), entailed[rows])

    return _joined(in_parallel(batch, batch_slices(texts, hypotheses)))


def examples_of(comparison: Comparison, entailed: Array) -> Examples:
    """One for each pair: the claim with the least support, which is the likeliest to fail."""
    guarded = comparison.findings.level.max(axis=1) >= BAR
    rank = comparison.measures["overlap.anywhere"] - guarded
    claims = first_by(comparison.plan.claims.pair, len(entailed), rank)
    claims, entailed = claims[claims >= 0], entailed[claims >= 0]
    measures = {name: values[claims] for name, values in comparison.measures.items()}
    return Examples(measures, entailed, np.where(guarded[claims], _GUARDED, 1.0))


def fit_examples(pool: Sequence[Examples]) -> Model:
    examples = _joined(pool)
    if not len(examples.entailed):
        raise SentailError("No hypothesis has a word to check. Fit on pairs of sentences.")
    return fit_model(*examples)


def _joined(parts: Sequence[Examples]) -> Examples:
    return Examples(
        {name: np.concatenate([p.measures[name] for p in parts]) for name in parts[0].measures},
        np.concatenate([p.entailed for p in parts]),
        np.concatenate([p.weight for p in parts]),
    )
