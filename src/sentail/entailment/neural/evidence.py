"""What alignment and the model each make of some pairs, as columns of numbers."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from sentail.entailment.aligned.decision import decide
from sentail.entailment.aligned.guards.findings import REPLACED, ROLES
from sentail.entailment.aligned.judge import Aligned, Examination
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT
from sentail.entailment.neural.excerpts import Excerpt, excerpts_of
from sentail.entailment.neural.transformer import Transformer
from sentail.text.kernels import Array
from sentail.text.keys import take


class Alignment(NamedTuple):
    """What `aligned` found. One row a pair."""

    verdict: Array
    unguarded: Array  # its probability of entailment, before any guard
    doubted: Array  # a guard fired, or doubts what overlap accepts, or there is nothing to align
    vetoed: Array  # by a plain conflict of negation or number
    look_alike: Array  # a copy with its roles swapped, or a word changed for a rival or its kin

    @classmethod
    def of(cls, aligned: Aligned, examination: Examination) -> Self:
        decisions, comparison = examination.decisions, examination.comparison
        guard = np.where(decisions.guard >= 0, decisions.guard, decisions.doubt)
        claim, measures = decisions.claim, comparison.measures
        swapped = (guard == ROLES) & (take(measures["overlap.same"], claim) == 1)
        akin = take(measures["relations.root"] + measures["relations.rival"], claim) > 0
        by_claim = comparison.findings.level.any(axis=1)
        doubts = np.bincount(comparison.plan.claims.pair, by_claim, len(claim)) > 0
        # The guards' doubts are the model's to resolve, so they are not counted here as well.
        weights = {name: w for name, w in aligned.model.weights.items() if "doubts." not in name}
        overlap = decide(comparison, aligned.model._replace(weights=weights))
        return cls(
            decisions.verdict,
            np.where(claim < 0, 0.5, overlap.unguarded),
            (decisions.guard >= 0) | (doubts & (overlap.unguarded > 0.5)) | (claim < 0),
            decisions.plain_conflict,
            swapped | ((guard == REPLACED) & akin),
        )

    def rows(self, rows: Array | list[int]) -> "Alignment":
        return Alignment(*(column[rows] for column in self))


class Evidence(NamedTuple):
    """Pairs that both parts have read."""

    alignment: Alignment
    probabilities: Array  # the model's, for the claim that it supports least
    states: Array

    def rows(self, rows: Array) -> "Evidence":
        return Evidence(self.alignment.rows(rows), self.probabilities[rows], self.states[rows])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        # A part with no rows does not know how wide a state is.
        filled = [part for part in parts if len(part.states)] or parts
        alignments, probabilities, states = zip(*filled, strict=True)
        alignment = Alignment(*map(np.concatenate, zip(*alignments, strict=True)))
        return cls(alignment, np.concatenate(probabilities), np.concatenate(states))


def gather(
    examination: Examination, alignment: Alignment, wanted: Array, transformer: Transformer
) -> tuple[dict[int, Excerpt], Evidence]:
    """Have the model read the `wanted` pairs. Gives the deciding excerpt of each that it could."""
    by_pair = {pair: excerpts_of(examination, pair, transformer) for pair in wanted.tolist()}
    flat = [excerpt for excerpts in by_pair.values() for excerpt in excerpts]
    probabilities, states = transformer.read([e.premise for e in flat], [e.claim for e in flat])
    support = probabilities[:, ENTAILMENT] - (probabilities.argmax(axis=1) == CONTRADICTION)
    weakest, start = {}, 0
    for pair, excerpts in by_pair.items():
        if excerpts:
            weakest[pair] = start + int(support[start : start + len(excerpts)].argmin())
            start += len(excerpts)
    pairs, rows = list(weakest), list(weakest.values())
    evidence = Evidence(alignment.rows(pairs), probabilities[rows], states[rows])
    return {pair: flat[row] for pair, row in weakest.items()}, evidence
