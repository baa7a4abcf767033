"""Reads sources and claims, and finds all that needs no fitted weight."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.alignment import Alignment, align
from sentail.entailment.aligned.edits.check import Finding, Reach, check_edits
from sentail.entailment.aligned.edits.match import Match
from sentail.entailment.aligned.features import Features, measure
from sentail.entailment.evidence import Evidence, SourceIndex
from sentail.entailment.judge import Pairs, Source
from sentail.entailment.reading.terms import Terms
from sentail.entailment.reading.words import Glossary
from sentail.entailment.runs import ranges
from sentail.text.documents import Document, read_answer, read_document
from sentail.text.kernels import Array


class Sources:
    """Some sources, read once for any number of claims."""

    def __init__(self, sources: Sequence[Source], glossary: Glossary) -> None:
        self.given = sources
        read = {passage: read_document(passage) for passage in set().union(*sources)}
        self.documents = [read[passage] for source in sources for passage in source]
        sizes = np.array([len(source) for source in sources])
        # By passage: its source, and its place there.
        source, self.place = ranges(np.zeros_like(sizes), sizes)
        self.terms = Terms([_prose(found) for found in self.documents], glossary, of_source=True)
        self.index = SourceIndex(self.terms, source, len(sources))


class Comparisons(NamedTuple):
    """Some claims, each beside its evidence and perhaps beside a second sentence too."""

    sources: Sources
    answers: list[Document]  # by row of the pairs
    claims: Terms  # each sentence is a claim
    evidence: Evidence
    alignment: Alignment
    features: Features
    is_copy: Array  # Boolean, by comparison: the evidence has the claim word for word
    glossary: Glossary

    def may_conflict(self) -> Array:
        """By comparison, whether some word is at odds with the evidence."""
        found, claim, evidence = self.alignment, self.alignment.claim, self.alignment.evidence
        negated = evidence.terms.negator[evidence.term[found.partner]] >= 0
        at_odds = np.isin(
            found.relation, [*relations.OPPOSED, relations.OTHER_FIGURE, relations.RIVAL]
        )
        at_odds |= found.supported & (negated != (claim.terms.negator[claim.term] >= 0))
        count = len(self.is_copy)
        refuted = np.bincount(evidence.comparison, evidence.terms.tags["refuting"][evidence.term])
        return np.asarray(
            (np.bincount(claim.comparison, at_odds, count) + refuted > 0)
            | (self.features["cues.opinions_agree"] < 0)
        )

    def check(self, chosen: Array, reach: Reach) -> list[Finding]:
        """Run the check of edits on some comparisons, given by their places."""
        found = self.alignment
        (place, rows), (_, others) = (
            ranges(side.bounds[chosen], side.bounds[chosen + 1]) for side in found[:2]
        )
        claim = self.claims.objects(found.claim.term[rows])
        evidence = self.sources.terms.objects(found.evidence.term[others])
        partner = np.maximum(
            found.partner[rows] - found.evidence.bounds[chosen][place], -1
        ).tolist()
        relation, in_source, likeness = (
            column[rows].tolist() for column in (found.relation, found.in_source, found.likeness)
        )
        head_first = self.glossary.language.settings["head_first"]
        relate = partial(relations.relate, vectors=self.glossary.knowledge.table.vectors)
        findings, a, c = [], 0, 0
        for b, d in zip(
            *(np.diff(side.bounds)[chosen].cumsum().tolist() for side in found[:2]), strict=True
        ):
            own = partner[a:b], relation[a:b], in_source[a:b], likeness[a:b]
            findings.append(
                check_edits(Match(claim[a:b], evidence[c:d], *own, head_first, relate), reach)
            )
            a, c = b, d
        return findings


def compare(sources: Sources, pairs: Pairs, glossary: Glossary) -> Comparisons:
    """`sources` must be those of `pairs`."""
    answers = list(map(read_answer, pairs.hypotheses, pairs.questions))
    claims = Terms([_prose(answer) for answer in answers], glossary, of_source=False)
    source, vectors = pairs.source[claims.text], glossary.knowledge.table.vectors
    evidence = sources.index.evidence(claims, source)
    alignment = align(claims, sources.terms, evidence, vectors)
    features = measure(alignment, np.diff(sources.index.bounds)[source[evidence.claim]], vectors)
    is_copy = claims.wording[evidence.claim] == sources.terms.wording[evidence.sentences[:, 0]]
    is_copy &= features["overlap.supported"] > 1 - 1e-9  # or a pronoun stands for something else
    return Comparisons(sources, answers, claims, evidence, alignment, features, is_copy, glossary)


def _prose(document: Document) -> str:
    return document.text if any(map(str.isalnum, document.text)) else document.original
