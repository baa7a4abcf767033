"""All that is found about a batch of pairs before any fitted weight is used."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.features import Measures, measure
from sentail.entailment.aligned.guards import (
    attachment,
    conflicts,
    copies,
    figures,
    hedges,
    joins,
    negation,
    omissions,
    parties,
)
from sentail.entailment.aligned.guards.findings import GUARDS, NOTHING, Findings, Spans
from sentail.entailment.aligned.matching.alignment import Links, align
from sentail.entailment.aligned.matching.passages import Plan, plan_comparisons
from sentail.entailment.aligned.reading.knowledge import Knowledge
from sentail.entailment.aligned.reading.words import Layout, Words, read_words
from sentail.text.keys import take


class Comparison(NamedTuple):
    texts: list[str]
    hypotheses: list[str]
    words: Words
    layout: Layout
    plan: Plan
    links: Links
    spans: Spans
    findings: Findings
    measures: Measures


def compare(texts: list[str], hypotheses: list[str], knowledge: Knowledge) -> Comparison:
    words, layout = read_words(texts + hypotheses, knowledge)
    plan = plan_comparisons(words, layout, len(texts))
    entries, vectors = knowledge.entries, knowledge.table.vectors
    links = align(words, plan, entries, vectors)
    spans = Spans(
        plan.claims.first,
        plan.claims.stop,
        take(plan.passages.first, links.passage),
        take(plan.passages.stop, links.passage),
    )
    shape = len(spans.first), len(GUARDS)
    findings = Findings(np.full(shape, -1), np.full(shape, -1), np.full(shape, NOTHING))
    for guard in (
        negation.guard_negation,
        hedges.guard_hedges,
        figures.guard_numbers,
        conflicts.guard_opposites,
        parties.guard_roles,
        copies.guard_new_words,
        joins.guard_joins,
        attachment.guard_verbs,
        omissions.guard_omissions,
    ):
        guard(words, links, spans, findings)
    attachment.guard_moved_words(words, links, spans, entries, vectors, findings)
    measures = measure(words, links, spans, findings, vectors)
    return Comparison(texts, hypotheses, words, layout, plan, links, spans, findings, measures)
