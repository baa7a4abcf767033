"""Claims beside their evidence, with all that needs no fitted weight."""

from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.alignment import Alignment, align
from sentail.entailment.aligned.distance import Distance, distance
from sentail.entailment.aligned.edits.check import (
    NEAR,
    NEW_WORD,
    NO_FINDING,
    REVERSAL,
    Finding,
    Reach,
    check_edits,
)
from sentail.entailment.aligned.edits.match import Match
from sentail.entailment.aligned.features import Features, measure
from sentail.entailment.evidence import Evidence
from sentail.entailment.judge import Pairs
from sentail.entailment.reading.terms import Terms
from sentail.entailment.reading.words import Glossary
from sentail.entailment.runs import ranges
from sentail.entailment.sources import Sources, read_claims
from sentail.text.documents import Document
from sentail.text.kernels import Array


class Comparisons(NamedTuple):
    """Some claims, each beside its evidence and perhaps beside a second sentence too."""

    sources: Sources
    answers: list[Document]  # by row of the pairs
    claims: Terms  # each sentence is a claim
    evidence: Evidence
    alignment: Alignment
    features: Features
    distance: Distance
    is_copy: Array  # Boolean, by comparison: the evidence has the claim word for word
    glossary: Glossary

    def check(self, wanted: Array, reach: Reach) -> list[Finding]:
        """Check the edits of those comparisons in a mask that an edit could refuse."""
        far, found, findings = self.distance, self.alignment, [NO_FINDING] * len(wanted)
        may_refuse = (far.structure <= NEAR) | (far.words <= reach[NEW_WORD]) | far.lacks_name
        may_refuse |= far.may_conflict & (far.words <= reach[REVERSAL])
        chosen = np.flatnonzero(wanted & may_refuse & ~self.is_copy)
        place, rows = ranges(found.claim.bounds[chosen], found.claim.bounds[chosen + 1])
        _, others = ranges(found.evidence.bounds[chosen], found.evidence.bounds[chosen + 1])
        partner = np.maximum(found.partner[rows] - found.evidence.bounds[chosen][place], -1)
        by_term: list[list[Any]] = [
            self.claims.objects(found.claim.term[rows]),
            partner.tolist(),
            *(own[rows].tolist() for own in (found.relation, found.in_source, found.likeness)),
        ]
        evidence = self.sources.terms.objects(found.evidence.term[others])
        head_first = self.glossary.language.settings["head_first"]
        relate = partial(relations.relate, vectors=self.glossary.knowledge.table.vectors)
        ours, theirs = (
            pairwise([0, *np.diff(side.bounds)[chosen].cumsum().tolist()]) for side in found[:2]
        )
        for row, (a, b), (c, d) in zip(chosen.tolist(), ours, theirs, strict=True):
            claim, *own = (column[a:b] for column in by_term)
            match = Match(claim, evidence[c:d], own[0], own[1], own[2], own[3], head_first, relate)
            findings[row] = check_edits(match, reach, far.words[row], far.structure[row])
        return findings


def compare(sources: Sources, pairs: Pairs, glossary: Glossary) -> Comparisons:
    """`sources` must be those of `pairs`."""
    answers, claims = read_claims(pairs, glossary)
    source, vectors = pairs.source[claims.text], glossary.knowledge.table.vectors
    evidence = sources.index.evidence(claims, source)
    alignment = align(claims, sources.terms, evidence, vectors)
    features = measure(alignment, np.diff(sources.index.bounds)[source[evidence.claim]], vectors)
    is_copy = claims.wording[evidence.claim] == sources.terms.wording[evidence.sentences[:, 0]]
    is_copy &= features["overlap.supported"] > 1 - 1e-9  # or a pronoun stands for something else
    measured = alignment, features, distance(alignment)
    return Comparisons(sources, answers, claims, evidence, *measured, is_copy, glossary)
