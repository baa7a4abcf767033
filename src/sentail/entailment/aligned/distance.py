"""How far each claim is from a copy, and so whether the check of edits has anything to say."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.alignment import Alignment
from sentail.entailment.aligned.edits.check import NEAR
from sentail.entailment.runs import changes, latest, shifted
from sentail.text.kernels import Array

# A new stretch of words counts 1. These are a new light word, a synonym or a step back; another
# inflection or a gap; a word dropped from a clause that is kept; and a further word of a stretch.
_SMALL, _SLIGHT, _DROPPED, _LEAST = 0.4, 0.15, 0.1, 0.06
_MOST_FOR_ORDER, _MOST_FOR_DROPS = 0.8, 1.0
# With no parser, a long sentence's structure is less sure: by so much for each further term.
_PLAIN_LENGTH, _BY_TERM = 12, 0.06
_REFUTED_WITHIN = 3  # terms


class Distance(NamedTuple):
    """One row a comparison."""

    words: Array  # float: how much of the wording has changed
    structure: Array  # float: the same, and more where the evidence is long
    lacks_name: Array  # Boolean: a name or a figure has no support in the evidence
    may_conflict: Array  # Boolean: some word is at odds with the evidence
    may_narrow: Array  # Boolean: after some word of the claim, additions may be harmless


def distance(found: Alignment) -> Distance:
    claim, evidence, count = found.claim, found.evidence, len(found.claim.bounds) - 1
    ours, theirs, supported = claim.term, evidence.term[found.partner], found.supported

    def total(values: Array) -> Array:
        return np.bincount(claim.comparison, values, count)

    def tagged(tag: str) -> Array:
        return np.asarray(claim.terms.tags[tag][ours])

    new, kept = ~supported & ~tagged("borrowed"), supported & ~tagged("borrowed")
    goes_on = shifted(new, False) & ~changes(claim.comparison)
    wording = new * np.select([goes_on, tagged("light")], [_LEAST, _SMALL], 1)
    wording += kept * _SMALL * (found.relation != relations.SAME)
    wording += kept * _SLIGHT * (claim.terms.form[ours] != evidence.terms.form[theirs])
    before = shifted(latest(kept), -1)
    step = np.where(
        kept & (before >= claim.bounds[claim.comparison]), found.partner - found.partner[before], 1
    )
    order = np.minimum(total(np.select([step < 0, step != 1], [_SMALL, _SLIGHT])), _MOST_FOR_ORDER)

    def touched(column: Array) -> tuple[Array, Array]:
        """How many segments or sentences of the evidence have a kept term, and their terms."""
        opens = changes(column[evidence.term]) | changes(evidence.comparison)
        group = opens.cumsum() - 1
        has_kept = np.bincount(group[found.partner[supported]], minlength=opens.sum())[group] > 0
        owner = evidence.comparison
        return np.bincount(owner, has_kept & opens, count), np.bincount(owner, has_kept, count)

    dropped = touched(evidence.terms.segment)[1] - np.diff(claim.bounds)
    words = total(wording) + order + np.clip(_DROPPED * dropped, 0, _MOST_FOR_DROPS)
    sentences, terms = touched(evidence.terms.sentence)
    length = terms / np.maximum(sentences, 1)

    is_negated = claim.terms.negator[ours] >= 0
    at_odds = supported & (is_negated != (evidence.terms.negator[theirs] >= 0))
    at_odds |= np.isin(found.relation, [*relations.OPPOSED, relations.OTHER_FIGURE])
    refuting = evidence.terms.tags["refuting"][evidence.term]
    refuting[found.partner[supported]] = False
    is_near = found.partner - latest(refuting)[found.partner] <= _REFUTED_WITHIN
    at_odds |= (
        supported & is_near & (latest(refuting)[found.partner] >= evidence.bounds[claim.comparison])
    )
    is_loaded = (found.relation == relations.RIVAL) | (claim.terms.polarity[ours] != 0)
    at_odds |= new & is_loaded & (words[claim.comparison] <= NEAR)
    return Distance(
        words.round(6),
        (words + _BY_TERM * np.maximum(length - _PLAIN_LENGTH, 0)).round(6),
        total(~supported & (tagged("figure") | (tagged("name") & ~found.in_source))) > 0,
        total(at_odds) > 0,
        total(is_negated | tagged("universal")) > 0,
    )
