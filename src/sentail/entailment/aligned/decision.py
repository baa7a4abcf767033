"""From the model's probability and the check of edits to one verdict a claim."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.comparison import Comparisons
from sentail.entailment.aligned.edits.check import DOUBTS, EDITS, FITTED, NEAR, Finding
from sentail.entailment.aligned.features import Features
from sentail.entailment.aligned.model import Model, sigmoid
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, NEUTRAL, USUAL_THRESHOLD
from sentail.text.kernels import Array

_COPY = 0.97  # the least probability of a claim that the text makes word for word
_HARMLESS = 0.75  # and of one that it supports wholly, through harmless edits alone
_LEAST_SUPPORT, _SLIGHT = 0.2, 0.2
# The share of the threshold that a claim keeps at most, by the best verdict that its edits allow.
_CEILINGS = {NEUTRAL: 0.6, CONTRADICTION: 0.1}


class Decisions(NamedTuple):
    """One row a claim."""

    verdict: Array
    probability: Array
    overlap: Array  # the model's probability, before any edit is looked at
    comparison: Array  # the one that decided
    findings: list[Finding]  # of that one; NO_FINDING where the check was not needed
    disputed_by: Array  # a comparison with another passage that says the opposite, or -1


def decide(found: Comparisons, model: Model, threshold: float, *, check_all: bool) -> Decisions:
    """The check of edits runs only where it can change a verdict, unless `check_all` is set."""
    log_odds, support = model.log_odds(found.features), found.features["overlap.anywhere"]
    overlap, far = sigmoid(log_odds), found.distance
    is_whole = (found.features["overlap.new_weight"] < _SLIGHT) | (far.may_narrow & (support > 0.5))
    wanted = (overlap >= min(threshold, USUAL_THRESHOLD)) | is_whole | check_all
    wanted |= far.may_conflict & (support >= _LEAST_SUPPORT)
    findings = found.check(wanted, model.reach or FITTED)
    allowed = np.array([finding.verdict for finding in findings], np.int64)
    is_clean = np.array([not finding.edits for finding in findings], np.bool_)
    is_clean &= found.is_copy | (wanted & (far.structure <= NEAR))

    probability = sigmoid(log_odds + model.log_odds(doubts(findings)) - model.bias)
    if model.reach:
        probability = np.where(is_clean & is_whole, np.maximum(probability, _HARMLESS), probability)
    # Whatever was fitted, a copy is entailed and a claim about something else is not.
    probability = np.where(found.is_copy, np.maximum(probability, _COPY), probability)
    allowed[(support < _LEAST_SUPPORT) & (allowed == ENTAILMENT)] = NEUTRAL
    for best, ceiling in _CEILINGS.items():
        probability[allowed == best] *= ceiling * min(threshold, USUAL_THRESHOLD)
    verdict = np.where((allowed == ENTAILMENT) & (probability < threshold), NEUTRAL, allowed)

    chosen, disputed_by = _choose(found, verdict, is_clean)
    verdict, probability = verdict[chosen], probability[chosen]
    verdict[disputed_by >= 0] = NEUTRAL
    probability[disputed_by >= 0] *= _CEILINGS[NEUTRAL] * min(threshold, USUAL_THRESHOLD)
    own = [findings[place] for place in chosen.tolist()]
    return Decisions(verdict, probability, overlap[chosen], chosen, own, disputed_by)


def _choose(found: Comparisons, verdict: Array, is_clean: Array) -> tuple[Array, Array]:
    """For each claim: the comparison that decides, and one that disputes it or -1."""
    count = len(found.claims.text)
    chosen, disputed_by = np.arange(count), np.full(count, -1)
    second = np.arange(count, len(verdict))
    claim = found.evidence.claim[second]
    better = (verdict[second] == ENTAILMENT) & is_clean[second] & (verdict[claim] != ENTAILMENT)
    chosen[claim[better]] = second[better]
    other = np.where(better, claim, second)
    passage = found.sources.terms.text[found.evidence.sentences[:, 0]]
    disputed = (verdict[chosen[claim]] == ENTAILMENT) & (verdict[other] == CONTRADICTION)
    disputed &= passage[claim] != passage[second]
    disputed_by[claim[disputed]] = other[disputed]
    return chosen, disputed_by


def doubts(findings: list[Finding]) -> Features:
    """A feature for each kind of edit that is not known to be harmless."""
    found = {doubt: np.zeros(len(findings), np.bool_) for doubt in DOUBTS}
    for place, finding in enumerate(findings):
        for edit in finding.edits:
            found[EDITS[edit.name].doubt][place] = True
    return {f"doubts.{doubt}": column for doubt, column in found.items()}
