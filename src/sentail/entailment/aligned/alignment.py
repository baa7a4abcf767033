"""Gives each term of a claim its partner in the evidence."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned import relations
from sentail.entailment.evidence import MOST_SENTENCES, SCATTER, Evidence
from sentail.entailment.reading.terms import Terms
from sentail.entailment.runs import best_of, changes, ranges, shifted
from sentail.text.kernels import Array
from sentail.text.vectors import VECTOR_LENGTH

_WORTH = np.zeros(relations.UNRELATED + 1)  # when partners are chosen: any support beats any other
_WORTH[list(relations.SUPPORTING)] = 2.85
_WORTH[[relations.SAME, relations.DENIED_OPPOSITE, *relations.OPPOSED]] = 3, 2.6, 0.6, 0.6
_WORTH[[relations.OTHER_FIGURE, relations.RIVAL]] = 0.3
_MOST_REPEATS = 24  # of a link in a claim's evidence
_PAIRS_AT_ONCE = 1 << 14


class Side(NamedTuple):
    """The terms of all comparisons on one side, in a row."""

    terms: Terms
    term: Array  # its place in `terms`
    comparison: Array
    bounds: Array  # by comparison


class Alignment(NamedTuple):
    """From `partner` on, one row a term of `claim`."""

    claim: Side
    evidence: Side
    in_main: Array  # Boolean, by term of `evidence`: it stands in the main sentence
    partner: Array  # the row of `evidence` that supports it, or else bears on it most; or -1
    relation: Array
    supported: Array  # Boolean
    in_source: Array  # Boolean: it is supported, or stands anywhere in the source
    paired: Array  # Boolean: somewhere in the source it follows the same term as in the claim
    similarity: Array  # float: of an unsupported term's vector to the nearest of the evidence
    likeness: Array  # float: the same in spelling, to the nearest spare term


def align(claims: Terms, sources: Terms, found: Evidence, vectors: Array) -> Alignment:
    """Of the terms that could support one, the partner is the one whose neighbours agree most."""
    count = len(found.claim)
    comparison, term = ranges(claims.bounds[found.claim], claims.bounds[found.claim + 1])
    claim = Side(claims, term, comparison, comparison.searchsorted(np.arange(count + 1)))
    sentences = np.sort(found.sentences).ravel()
    first = sources.bounds[sentences]
    place, term = ranges(first, np.where(sentences < 0, first, sources.bounds[sentences + 1]))
    comparison = place // MOST_SENTENCES
    evidence = Side(sources, term, comparison, comparison.searchsorted(np.arange(count + 1)))
    in_main = sources.sentence[term] == found.sentences[comparison, 0]

    h, t, relation = _related(claim, evidence, vectors)
    supports = np.isin(relation, list(relations.SUPPORTING))
    score = _WORTH[relation] + _fit(claim, evidence, h, t, supports) + 0.15 * in_main[t]
    chosen = best_of(h, score)
    size = len(claim.term)
    partner, related = np.full(size, -1), np.full(size, relations.UNRELATED)
    supported = np.zeros(size, np.bool_)
    rows = h[chosen]
    partner[rows], related[rows], supported[rows] = t[chosen], relation[chosen], supports[chosen]
    nearest = _nearest(claim, evidence, partner, supported, vectors)
    in_source = supported | found.in_source[0, claim.term]
    follows = supported & shifted(supported, False) & (partner == shifted(partner, -1) + 1)
    paired = (follows & ~changes(claim.comparison)) | found.in_source[1, claim.term]
    links = partner, related, supported, in_source, paired
    return Alignment(claim, evidence, in_main, *links, *nearest)


def _related(claim: Side, evidence: Side, vectors: Array) -> tuple[Array, Array, Array]:
    """Every related pair of terms in a comparison, sorted, with its relation in context."""
    t, keys, _ = evidence.terms.links(evidence.term)
    keys += SCATTER * evidence.comparison[t]
    order = np.argsort(keys, kind="stable")
    t, keys = t[order], keys[order]
    h, wanted, _ = claim.terms.links(claim.term)
    wanted += SCATTER * claim.comparison[h]
    low, high = keys.searchsorted(wanted), keys.searchsorted(wanted, "right")
    query, posting = ranges(low, np.minimum(high, low + _MOST_REPEATS))
    h, t = np.divmod(_distinct(h[query] * len(evidence.term) + t[posting]), len(evidence.term))

    ours, theirs = claim.term[h], evidence.term[t]
    relation = np.full(len(h), relations.SAME)
    differ = claim.terms.lemma[ours] != evidence.terms.lemma[theirs]
    width = len(evidence.terms.words)
    cells = claim.terms.word[ours[differ]] * width + evidence.terms.word[theirs[differ]]
    pairs = _distinct(cells)
    words = zip(claim.terms.words[pairs // width], evidence.terms.words[pairs % width], strict=True)
    known = np.array([relations.relate(a, b, vectors) for a, b in words], np.int64)
    relation[differ] = known[pairs.searchsorted(cells)]

    denies, denied = claim.terms.negator[ours] >= 0, evidence.terms.negator[theirs] >= 0
    is_opposite, is_complement = relation == relations.OPPOSITE, relation == relations.COMPLEMENT
    changed = {
        relations.DENIED_OPPOSITE: (is_complement | (is_opposite & denies)) & (denies != denied),
        relations.RIVAL: is_opposite & denied & ~denies,  # what did not rise need not have fallen
        relations.BROADER: (relation == relations.NARROWER) & denies & denied,  # no animal, no dog
        relations.NARROWER: (relation == relations.BROADER) & denies & denied,
    }
    # "The critics" are no support for "criticised" as well.
    repeated = np.zeros(len(evidence.term), np.bool_)
    repeated[t[~differ]] = True
    changed[relations.ROOT] = (relation == relations.DERIVED) & repeated[t]
    changed[relations.BROADER] &= ~claim.terms.tags["figure"][ours]
    relation = np.select(list(changed.values()), list(changed), relation)
    kept = relation != relations.UNRELATED
    return h[kept], t[kept], relation[kept]


def _fit(claim: Side, evidence: Side, h: Array, t: Array, supports: Array) -> Array:
    """How well the surroundings of each pair agree."""
    width = len(evidence.term) + 4
    cells = np.append((h * width + t)[supports], np.iinfo(np.int64).max)
    fit = np.zeros(len(h))
    for step in (-1, 1):
        best = np.zeros(len(h))
        for near, far, worth in ((1, 1, 1.0), (1, 2, 0.5), (2, 2, 0.4), (1, -1, 0.3)):
            wanted = (h + step * near) * width + t + step * far
            inside = claim.comparison[np.clip(h + step * near, 0, len(claim.term) - 1)]
            found = (cells[cells.searchsorted(wanted)] == wanted) & (inside == claim.comparison[h])
            best = np.maximum(best, worth * found) + 0.15 * found * (near == far)
        fit += 0.15 * best
    ours, theirs = claim.term[h], evidence.term[t]
    segment = (
        changes(evidence.terms.segment[evidence.term]) | changes(evidence.comparison)
    ).cumsum()
    own = (changes(claim.terms.segment[claim.term]) | changes(claim.comparison)).cumsum()
    # The share of its own segment's terms that the other's segment supports.
    _, cell = np.unique(own[h] * len(segment) + segment[t], return_inverse=True)
    counts = supports & (changes(h) | changes(segment[t]) | changes(supports.astype(int)))
    company = np.bincount(cell, counts, len(h))[cell] / np.bincount(own)[own[h]]
    agrees = (claim.terms.negator[ours] < 0) == (evidence.terms.negator[theirs] < 0)
    marked = (claim.terms.marker[ours] < 0) == (evidence.terms.marker[theirs] < 0)
    return np.asarray(fit + 0.4 * company + 0.04 * agrees + 0.02 * marked)


def _nearest(
    claim: Side, evidence: Side, partner: Array, supported: Array, vectors: Array
) -> tuple[Array, Array]:
    similarity, likeness = np.zeros((2, len(claim.term)))
    spare = np.ones(len(evidence.term), np.bool_)
    spare[partner[supported]] = False
    new = np.flatnonzero(~supported)
    first, stop = (evidence.bounds[claim.comparison[new] + step] for step in (0, 1))
    cuts = np.flatnonzero(changes((stop - first).cumsum() // _PAIRS_AT_ONCE))
    for part in np.split(np.arange(len(new)), cuts)[1:]:
        place, t = ranges(first[part], stop[part])
        ours, theirs = claim.term[new[part]][place], evidence.term[t]
        starts = np.flatnonzero(changes(place))
        a, b = claim.terms.row[ours], evidence.terms.row[theirs]
        product = np.einsum("ij,ij->i", vectors[a], vectors[b], dtype=np.int32)
        cosine = product * ((a >= 0) & (b >= 0)) / VECTOR_LENGTH**2
        similarity[new[part]] = np.maximum(np.maximum.reduceat(cosine, starts), 0)
        a, b = claim.terms.spelling[ours], evidence.terms.spelling[theirs]
        dice = (
            2 * np.bitwise_count(a & b) / np.maximum(np.bitwise_count(a) + np.bitwise_count(b), 1)
        )
        likeness[new[part]] = np.maximum.reduceat(dice * spare[t], starts)
    return similarity, likeness


def _distinct(values: Array) -> Array:
    """Sorted. For whole numbers this is quicker than `np.unique`."""
    values = np.sort(values)
    return np.asarray(values[changes(values)])
