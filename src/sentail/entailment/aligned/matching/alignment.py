"""The loop that finds each claim's passage, and each of its words' partner there."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.matching.passages import LONGEST_CLAIM, LONGEST_PASSAGE, Plan
from sentail.entailment.aligned.matching.relations import (
    BROADER,
    DERIVED,
    OPPOSITE,
    RIVAL,
    ROOT,
    SAME,
    UNRELATED,
    count_bits,
    likeness,
    relate,
    similarity,
    supports,
)
from sentail.entailment.aligned.reading import shapes
from sentail.entailment.aligned.reading.entries import Entries
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import Array, inlined, kernel

RUNNERS_UP = 3
LONGEST_SUBJECT = 3
# What each relation is worth when partners and passages are chosen.
_WORTH = (1.0, 0.9, 0.85, 0.85, 0.8, 0.6, 0.3, 0.3, 0.3, 0.3, 0.0)


class Links(NamedTuple):
    passage: Array  # by claim: the passage that bears on it most, or -1
    runners_up: Array  # by claim: the next best, or -1
    partner: Array  # by word of a claim: the word that supports it, else the nearest to it, or -1
    relation: Array
    similarity: Array  # to the nearest word of the passage
    likeness: Array  # in spelling, to the nearest spare word
    elsewhere: Array  # another passage supports it


class _Scratch(NamedTuple):
    relations: Array  # of each word of the claim to each of the passage
    taken: Array  # by word of the passage
    company: (
        Array  # by word of the passage: a bit for each word of the claim that its segment supports
    )
    scores: Array  # by candidate
    supported: Array


def align(words: Words, plan: Plan, entries: Entries, vectors: Array) -> Links:
    claims, count, most = len(plan.low), len(words.token), (plan.high - plan.low).max(initial=0)
    links = Links(
        np.full(claims, -1),
        np.full((claims, RUNNERS_UP), -1),
        np.full(count, -1),
        np.full(count, UNRELATED),
        np.zeros(count),
        np.zeros(count),
        np.zeros(count, np.bool_),
    )
    scratch = _Scratch(
        np.empty((LONGEST_CLAIM, LONGEST_PASSAGE), np.int8),
        np.empty(LONGEST_PASSAGE, np.bool_),
        np.empty(LONGEST_PASSAGE, np.int64),
        np.empty(most),
        np.empty(most, np.int64),
    )
    _align(words, plan, entries, vectors, scratch, links)
    return links


@kernel
def _align(
    words: Words, plan: Plan, entries: Entries, vectors: Array, scratch: _Scratch, out: Links
) -> None:
    for claim in range(len(plan.low)):
        h0, low, count = (
            plan.claims.first[claim],
            plan.low[claim],
            plan.high[claim] - plan.low[claim],
        )
        n, best, m, t0 = plan.claims.stop[claim] - h0, 0, 0, 0
        # The last round repeats the best passage, unless its links are the ones still in place.
        for trial in range(count + 1 if count else 0):
            if trial == count and best == count - 1:
                break
            passage = plan.candidates[low + (trial if trial < count else best)]
            t0 = plan.passages.first[passage]
            m = plan.passages.stop[passage] - t0
            _relate_all(words, entries, vectors, h0, n, t0, m, scratch)
            score, supported = _link_support(words, h0, n, t0, m, scratch, out)
            if trial < count:
                if score and words.traits[t0] & shapes.REFERS_BACK:
                    score += _inherited(words, plan, claim, trial, scratch, out)
                scratch.scores[trial], scratch.supported[trial] = score, supported
                best = trial if score > scratch.scores[best] else best
        if count:
            out.passage[claim] = plan.candidates[low + best]
            _link_rest(words, vectors, h0, n, t0, m, scratch, out)
            _use_other_passages(
                plan, claim, best, words.traits[t0] & shapes.REFERS_BACK, scratch, out
            )


@inlined
def _relate_all(
    words: Words, entries: Entries, vectors: Array, h0: int, n: int, t0: int, m: int, s: _Scratch
) -> None:
    for i in range(n):
        for j in range(m):
            s.relations[i, j] = relate(words, entries, vectors, h0 + i, t0 + j)
    for j in range(m):
        s.taken[j], s.company[j], repeated = False, 0, False
        for i in range(n):
            repeated |= s.relations[i, j] == SAME
        for i in range(n):
            if (
                repeated and s.relations[i, j] == DERIVED
            ):  # "critics" is no support for "criticised" too
                s.relations[i, j] = ROOT
            if s.relations[i, j] == BROADER and words.traits[h0 + i] & shapes.NUMBER:
                # "Over 100 people" is not borne out by the year 2010.
                beside = _neighbours(s.relations, i, n, j, m) >= 1
                counted = i + 1 == n or (j + 1 < m and supports(s.relations[i + 1, j + 1]))
                s.relations[i, j] = BROADER if beside and counted else UNRELATED
            s.company[j] |= int(supports(s.relations[i, j])) << i
        if j and words.segment[t0 + j] == words.segment[t0 + j - 1]:
            s.company[j] |= s.company[j - 1]
    for j in range(m - 2, -1, -1):
        if words.segment[t0 + j] == words.segment[t0 + j + 1]:
            s.company[j] = s.company[j + 1]


@inlined
def _neighbours(relations: Array, i: int, n: int, j: int, m: int) -> float:
    """How well the words around two words match: 1 for each next one, and less further off."""
    score = 0.0
    for step in (-1, 1):
        best = 0.0
        for ours, theirs, worth in ((1, 1, 1.0), (1, 2, 0.5), (2, 2, 0.4), (1, -1, 0.4)):
            a, b = i + step * ours, j + step * theirs
            if 0 <= a < n and 0 <= b < m and supports(relations[a, b]):
                best = max(best, worth)
        score += best
    return score


@inlined
def _link_support(
    words: Words, h0: int, n: int, t0: int, m: int, s: _Scratch, out: Links
) -> tuple[float, int]:
    """Link each word to its best support. Returns the passage's score, and the words it asserts."""
    total, supported, copy = 0.0, 0, n == m
    for i in range(n if copy else 0):
        copy &= words.form[h0 + i] == words.form[t0 + i]
    for i in range(n):
        h, best, best_score, worth = h0 + i, -1, 0.0, 0.0
        for j in range(m):
            relation, t = s.relations[i, j], t0 + j
            if relation == UNRELATED or (copy and i != j):
                continue
            agrees = (words.negator[h] < 0) == (words.negator[t] < 0)
            agrees &= words.hedge_kind[h] == words.hedge_kind[t]
            fit = 0.1 * _neighbours(s.relations, i, n, j, m) + 0.04 * agrees
            fit += 0.01 * (words.marker[h] == words.marker[t])
            worth = max(worth, _WORTH[relation] * (1 + fit))
            score = _WORTH[relation] + fit + 0.6 * count_bits(s.company[j]) / n - 0.02 * s.taken[j]
            # Among equals, as in a word said over and over, go on from the last partner.
            score += 0.005 * (t == (out.partner[h - 1] + 1 if i else t0))
            if supports(relation) and score > best_score:
                best, best_score = j, score
        out.partner[h], out.relation[h] = -1, UNRELATED
        total += words.weight[h] * worth
        if best >= 0:
            out.partner[h], out.relation[h], s.taken[best] = t0 + best, s.relations[i, best], True
            t = t0 + best
            plain = words.hedge[t] < 0 and (words.negator[h] < 0) == (words.negator[t] < 0)
            supported |= int(plain) << i
    # A passage that says just what the claim says, or denies just that, outweighs a longer one.
    exact = True
    for j in range(m):
        exact &= s.taken[j] or words.traits[t0 + j] & shapes.LIGHT != 0
    for h in range(h0, h0 + n):
        exact &= out.partner[h] >= 0
    total *= 1.1 if exact else 1.0
    return total - 1e-6 * m if total else 0.0, supported


@inlined
def _inherited(words: Words, plan: Plan, claim: int, trial: int, s: _Scratch, out: Links) -> float:
    """What "It has a garden" gains from the sentences before it, which say what "it" is."""
    h0, low, earlier, gain = plan.claims.first[claim], plan.low[claim], 0, 0.0
    for other in range(max(0, trial - RUNNERS_UP), trial):
        if plan.candidates[low + trial] - plan.candidates[low + other] <= RUNNERS_UP:
            earlier |= s.supported[other]
    for h in range(h0, min(plan.claims.stop[claim], h0 + LONGEST_SUBJECT)):
        if (earlier >> (h - h0)) & 1 and not supports(out.relation[h]):
            gain += _WORTH[DERIVED] * words.weight[h]
    return gain


@inlined
def _link_rest(
    words: Words, vectors: Array, h0: int, n: int, t0: int, m: int, s: _Scratch, out: Links
) -> None:
    """Give each unsupported word the spare word that is most like it, or most at odds with it."""
    for i in range(n):
        h, best_score = h0 + i, 0.0
        if supports(out.relation[h]):
            continue
        for j in range(m):
            relation, cosine = s.relations[i, j], similarity(words, vectors, h, t0 + j)
            if (words.traits[h] | words.traits[t0 + j]) & shapes.NUMBER:
                cosine = 0.0
            out.similarity[h] = max(out.similarity[h], cosine)
            if s.taken[j]:
                continue
            out.likeness[h] = max(out.likeness[h], likeness(words, h, t0 + j))
            score = cosine + (0.6 if relation == OPPOSITE else 0.3 if relation <= RIVAL else 0.0)
            score += 0.4 * _neighbours(s.relations, i, n, j, m)
            score += 1.0 if words.traits[h] & words.traits[t0 + j] & shapes.NUMBER else 0.0
            if score > best_score:
                best_score, out.partner[h], out.relation[h] = score, t0 + j, relation


@inlined
def _use_other_passages(
    plan: Plan, claim: int, best: int, refers_back: int, s: _Scratch, out: Links
) -> None:
    """A passage adds support if it has two of the claim's words, or comes shortly before."""
    h0, low = plan.claims.first[claim], plan.low[claim]
    count, elsewhere = plan.high[claim] - low, 0
    for trial in range(count):
        before = 0 < out.passage[claim] - plan.candidates[low + trial] <= RUNNERS_UP
        # What "it" stands for comes before it.
        may_lend = trial < best or not refers_back
        if before or (may_lend and count_bits(s.supported[trial]) > 1):
            elsewhere |= s.supported[trial]
    for h in range(h0, plan.claims.stop[claim]):
        out.elsewhere[h] = (elsewhere >> (h - h0)) & 1 == 1 and not supports(out.relation[h])
    for place in range(RUNNERS_UP):
        s.scores[best] = 0.0
        for trial in range(count):
            best = trial if s.scores[trial] > s.scores[best] else best
        if s.scores[best] > 0:
            out.runners_up[claim, place] = plan.candidates[low + best]
