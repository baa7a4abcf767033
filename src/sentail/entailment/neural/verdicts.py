"""Revises alignment's verdicts by what the model read, and says which part decided."""

import numpy as np

from sentail.entailment.aligned.judge import Examination, located
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL, Verdicts
from sentail.entailment.neural.clues import Clues
from sentail.entailment.neural.combination import Combination
from sentail.entailment.neural.premises import Excerpts
from sentail.text.kernels import Array

_UNREAD = "Left to alignment, as a sentence is too long for the model. "
_VETOED = "Vetoed by alignment. "


def unread(examination: Examination) -> Verdicts:
    """A copy of alignment's verdicts, for `revise` to write over."""
    first = examination.verdicts
    return first._replace(
        verdict=first.verdict.copy(),
        probability=first.probability.copy(),
        evidence=first.evidence.copy(),
        reason=[_UNREAD + reason for reason in first.reason],
    )


def revise(
    found: Verdicts,
    examination: Examination,
    claims: Array,
    clues: Clues,
    combination: Combination,
    threshold: float,
) -> None:
    """Write into `found` the verdicts on `claims`, which are the rows of `clues`."""
    first = examination.verdicts
    verdict, probability = combination.decide(clues, threshold)
    aligned = first.verdict[claims]
    verdict[clues.vetoed & (aligned == CONTRADICTION)] = CONTRADICTION
    # Models tend to see a contradiction between sentences that have not a word in common.
    unrelated = (examination.features["overlap.anywhere"][claims] == 0) & (aligned == NEUTRAL)
    verdict[unrelated & (verdict == CONTRADICTION)] = NEUTRAL
    disputed = examination.decisions.disputed_by[claims] >= 0
    verdict[disputed] = NEUTRAL
    # Whatever was fitted, a copy is as sure as alignment finds it.
    is_copy = examination.comparisons.is_copy[examination.decisions.comparison[claims]] & ~disputed
    probability[is_copy] = np.maximum(probability, first.probability[claims])[is_copy]
    verdict[is_copy & (probability >= threshold)] = ENTAILMENT
    # Alignment's probability of a claim that it refuses is below any threshold.
    ceiling = np.where(clues.refused, first.probability[claims], 1)
    found.verdict[claims], found.probability[claims] = verdict, np.minimum(probability, ceiling)
    vetoed = clues.vetoed & (verdict == aligned)
    for row, claim in enumerate(claims.tolist()):
        reason = first.reason[claim]
        if disputed[row]:
            found.reason[claim] = reason
        elif vetoed[row]:
            found.reason[claim] = _VETOED + reason
        else:
            opening = _opening(verdict[row], clues.probabilities[row], aligned[row])
            found.reason[claim] = f"{opening} {reason[0].lower()}{reason[1:]}"


def show_excerpts(found: Verdicts, examination: Examination, excerpts: Excerpts) -> None:
    """Where no word is shared and yet the model found support, its excerpt is the evidence."""
    _, most, _ = found.evidence.shape
    for claim in np.flatnonzero((found.evidence[:, 0, 0] < 0) & (found.verdict == ENTAILMENT)):
        sentences = np.array([(excerpts.sentences[claim] + [-1] * most)[:most]])
        found.evidence[claim] = located(examination.comparisons.sources, sentences)[0]


def _opening(verdict: int, probabilities: Array, aligned: int) -> str:
    own = int(probabilities.argmax())
    leaning = f"{LABELS[own]} {probabilities[own]:.0%}"
    if own == verdict:
        decided = f"Decided by the model ({leaning})."
    else:
        decided = f"Decided by the combined evidence, against the model alone ({leaning})."
    if aligned == verdict:
        return f"{decided} Alignment agrees:"
    return f"{decided} {'Overruled:' if ENTAILMENT in (aligned, verdict) else 'Alignment adds:'}"
