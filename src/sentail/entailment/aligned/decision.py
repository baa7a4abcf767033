"""From the model's probabilities and the guards' findings to one verdict a pair."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.comparison import Comparison
from sentail.entailment.aligned.guards import findings as found
from sentail.entailment.aligned.matching import relations
from sentail.entailment.aligned.matching.passages import spread
from sentail.entailment.aligned.model import Model
from sentail.entailment.aligned.reading import shapes
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, NEUTRAL
from sentail.text.kernels import Array
from sentail.text.keys import take

NO_GUARD = -1
_VERBATIM = 0.97  # the least probability of a claim that the text makes word for word
_CEILINGS = {NEUTRAL: 0.3, CONTRADICTION: 0.05}  # the most that a guard leaves
_LEAST_SUPPORT = 0.2
_MOST_UNEXPLAINED = 0.2  # of a claim that is to count as contradicted


class Decisions(NamedTuple):
    """One row a pair."""

    verdict: Array
    probability: Array
    unguarded: Array  # the model's probability, for the claim that it doubts most
    guard: Array  # the place in GUARDS of the one that explains the verdict, or NO_GUARD
    plain_conflict: Array  # a contradiction by negation or number
    claim: Array  # the one that decided, or -1 for a hypothesis with no words
    doubt: Array  # where no guard fired, the one whose doubt explains a neutral, or NO_GUARD


def decide(comparison: Comparison, model: Model) -> Decisions:
    level, measures = comparison.findings.level, comparison.measures
    fired, conflicts = level >= found.BAR, level == found.CONFLICT
    unguarded = model.probability(measures)
    # Whatever was fitted, a copy is entailed and a claim about something else is not.
    verbatim = (measures["overlap.same"] == 1) & (measures["order.adjacent"] == 1)
    verbatim &= level.max(axis=1) != found.DOUBT
    unguarded = np.where(verbatim, np.maximum(unguarded, _VERBATIM), unguarded)
    unrelated = measures["overlap.anywhere"] < _LEAST_SUPPORT
    unguarded = np.where(unrelated, _CEILINGS[NEUTRAL] * unguarded, unguarded)

    contradicted = conflicts.any(axis=1) & _is_about_the_same(comparison, fired, conflicts)
    guard = np.where(contradicted, conflicts.argmax(axis=1), _neutral_guard(fired, conflicts))
    ceiling = np.select(
        [contradicted, guard >= 0], [_CEILINGS[CONTRADICTION], _CEILINGS[NEUTRAL]], 1
    )
    probability = ceiling * unguarded
    verdict = np.select([contradicted, probability < 0.5], [CONTRADICTION, NEUTRAL], ENTAILMENT)

    doubt = np.where(level.max(axis=1) > found.NOTHING, level.argmax(axis=1), NO_GUARD)

    pair, count = comparison.plan.claims.pair, len(comparison.texts)
    claim = first_by(pair, count, probability - contradicted)
    guard = take(guard, claim, NO_GUARD)
    verdict = take(verdict, claim, NEUTRAL)
    return Decisions(
        verdict,
        take(probability, claim),
        take(unguarded, first_by(pair, count, unguarded)),
        guard,
        (verdict == CONTRADICTION) & np.isin(guard, (found.NEGATION, found.NUMBER)),
        claim,
        np.where((verdict == NEUTRAL) & (guard < 0), take(doubt, claim, NO_GUARD), NO_GUARD),
    )


def first_by(pair: Array, count: int, rank: Array) -> Array:
    """For each of `count` pairs, its claim of the lowest rank, or -1."""
    order = np.lexsort((rank, pair))
    firsts = order[np.diff(pair[order], prepend=-1) != 0]
    chosen = np.full(count, -1)
    chosen[pair[firsts]] = firsts
    return chosen


def _neutral_guard(fired: Array, conflicts: Array) -> Array:
    """A conflict that fell short of a contradiction is the last choice for an explanation."""
    return np.where(fired.any(axis=1), (2 * fired.astype(int) - conflicts).argmax(axis=1), NO_GUARD)


def _is_about_the_same(comparison: Comparison, fired: Array, conflicts: Array) -> Array:
    """Whether the text supports the rest of a claim, apart from the words in conflict."""
    words, links, spans = comparison.words, comparison.links, comparison.spans
    explained = (links.relation <= relations.OTHER_NUMBER) | links.elsewhere
    explained |= words.traits & shapes.LIGHT > 0
    explained[comparison.findings.word[conflicts]] = True
    claim, place = spread(spans.stop - spans.first)
    h = spans.first[claim] + place
    total, rest = (
        np.bincount(claim, weight, len(fired))
        for weight in (words.weight[h], (words.weight * ~explained * (1 - links.similarity))[h])
    )
    negated_too = conflicts[:, found.NEGATION] & fired[:, [found.NUMBER, found.OPPOSITE]].any(
        axis=1
    )
    return (rest <= _MOST_UNEXPLAINED * total) & ~_is_otherwise_changed(comparison) & ~negated_too


def _is_otherwise_changed(comparison: Comparison) -> Array:
    """Whether a claim also swaps or replaces a word that is not the one in conflict."""
    word, _, level = comparison.findings
    replaced = word[:, found.REPLACED]
    in_conflict = ((word == replaced[:, None]) & (level == found.CONFLICT)).any(axis=1)
    moved = comparison.links.relation[replaced] <= relations.DENIED_OPPOSITE
    return np.asarray(((replaced >= 0) & ~in_conflict & ~moved) | (word[:, found.ROLES] >= 0))
