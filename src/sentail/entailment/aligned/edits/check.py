"""Lists a claim's edits, and says what they come to."""

import math
from typing import NamedTuple

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.edits.additions import additions
from sentail.entailment.aligned.edits.deletions import deletions
from sentail.entailment.aligned.edits.match import Edit, Match
from sentail.entailment.aligned.edits.moves import moves
from sentail.entailment.aligned.edits.small_words import small_edits
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, NEUTRAL

# How sure it is that an edit does harm. The surer, the more freely reworded a claim it refuses.
REVERSAL, UNSUPPORTED, HARMFUL, UNKNOWN = range(4)
# By harm, the most changes that a claim can have for such an edit to refuse it.
Reach = tuple[float, float, float, float]
STRICT: Reach = (5, math.inf, 2.5, 1.5)
FITTED: Reach = (5, math.inf, 1.5, 0.3)  # the user's labels say what the rest are worth
_SMALL, _SLIGHT = 0.4, 0.15
_MOST_UNEXPLAINED = 0.2  # of a claim that is to count as contradicted


class EditKind(NamedTuple):
    harm: int
    doubt: str  # the feature by which the fitted model hears of it
    reason: str  # with the claim's words, the evidence's, and those of the edit's cue


_SAYS = "The hypothesis says {0}, but the text "
_HAS = "The hypothesis has {0} where the text has {1}."
EDITS = {
    "negation": EditKind(REVERSAL, "negation", _SAYS + "says {1}."),
    "figure": EditKind(REVERSAL, "number", "The hypothesis gives {0}, but the text gives {1}."),
    "opposite": EditKind(REVERSAL, "opposite", _SAYS + "says the opposite, {1}."),
    "opposite-marker": EditKind(REVERSAL, "opposite", _SAYS + "says the opposite, {1}."),
    "polarity": EditKind(REVERSAL, "polarity", _SAYS + "takes the other view, {1}."),
    "refuted": EditKind(REVERSAL, "hedge", _SAYS + "says that it did not happen: {3}."),
    "ended": EditKind(REVERSAL, "hedge", _SAYS + "says that it has ended: {3}."),
    "new-figure": EditKind(UNSUPPORTED, "number", "The text does not give {0}."),
    "new-name": EditKind(UNSUPPORTED, "replaced", "The text does not support {0}."),
    "denied": EditKind(HARMFUL, "hedge", _SAYS + "denies or doubts it: {3}."),
    "possible": EditKind(HARMFUL, "hedge", _SAYS + "only calls it possible: {3}."),
    "alleged": EditKind(HARMFUL, "hedge", _SAYS + "only reports it as a claim: {3}."),
    "planned": EditKind(HARMFUL, "hedge", _SAYS + "only plans or expects it: {3}."),
    "future": EditKind(HARMFUL, "hedge", _SAYS + "only says that it will happen."),
    "scope": EditKind(HARMFUL, "negation", _SAYS + "says {1}."),
    "roles": EditKind(
        HARMFUL, "roles", "The text and the hypothesis give {2} and {1} different roles."
    ),
    "rival": EditKind(HARMFUL, "replaced", _HAS),
    "supposed": EditKind(UNKNOWN, "hedge", _SAYS + "only asks it, or makes it depend on {2}."),
    "replaced": EditKind(UNKNOWN, "replaced", _HAS),
    "added": EditKind(UNKNOWN, "added", "The text does not support {0}."),
    "negator": EditKind(UNKNOWN, "negation", _HAS),
    "embedded": EditKind(UNKNOWN, "dropped", _SAYS + "has it only after {2}."),
    "qualified": EditKind(UNKNOWN, "dropped", "The hypothesis has {0}, but the text has {3}."),
    "headless": EditKind(UNKNOWN, "dropped", "The hypothesis has {0}, but the text has {3}."),
    "option": EditKind(UNKNOWN, "dropped", "The hypothesis has {0}, but the text has {3}."),
    "limit": EditKind(UNKNOWN, "dropped", "The hypothesis leaves out a limit: {1}."),
    "restricted": EditKind(
        UNKNOWN, "dropped", "The hypothesis leaves out {2}, and so claims more."
    ),
    "joined": EditKind(UNKNOWN, "moved", "The text has {2} and {1}, but not of the same thing."),
    "moved": EditKind(UNKNOWN, "moved", "The text has {2} and {1} in other places."),
    "marker": EditKind(UNKNOWN, "marker", _HAS),
    "tense": EditKind(UNKNOWN, "marker", "The hypothesis puts {0} at another time than the text."),
}
DOUBTS = tuple(dict.fromkeys(kind.doubt for kind in EDITS.values()))
_RANKS = {name: rank for rank, name in enumerate(EDITS)}


class Finding(NamedTuple):
    """What a claim's edits come to."""

    verdict: int  # the best that they allow: ENTAILMENT leaves the claim to the fitted model
    edits: tuple[Edit, ...] = ()  # those not known to be harmless, the gravest first
    changes: float = 0.0  # how far the claim is from a copy


def check_edits(match: Match, reach: Reach) -> Finding:
    edits = [*additions(match), *small_edits(match), *deletions(match), *moves(match)]
    if not edits:
        return Finding(ENTAILMENT)
    edits.sort(key=lambda edit: _RANKS[edit.name])
    changes = _changes(match)
    refusing = [edit for edit in edits if changes <= reach[EDITS[edit.name].harm]]
    if not refusing:
        return Finding(ENTAILMENT, tuple(edits), changes)
    reversals = [edit for edit in refusing if EDITS[edit.name].harm == REVERSAL]
    if reversals and _is_otherwise_the_same(match, reversals, edits):
        return Finding(CONTRADICTION, tuple(edits), changes)
    # A reversal that falls short of a contradiction is the last choice for an explanation.
    first = next((edit for edit in refusing if edit not in reversals), refusing[0])
    return Finding(NEUTRAL, (first, *(edit for edit in edits if edit is not first)), changes)


def _changes(match: Match) -> float:
    """How far a claim is from a copy: 1 for each new stretch, and less for each smaller change."""
    changes, last, was_new, evidence = 0.0, -1, False, match.evidence
    for term, t, relation in zip(match.claim, match.partner, match.relation, strict=True):
        if "borrowed" in term.tags:
            continue
        is_new = relation not in relations.SUPPORTING
        if is_new:
            changes += _SLIGHT if was_new else _SMALL if "light" in term.tags else 1
        else:
            changes += _SMALL * (relation != relations.SAME)
            changes += _SLIGHT * (term.word.form != evidence[t].word.form)
            changes += 2 * _SLIGHT * (last >= 0 and t != last + 1 and not was_new)
            last = t
        was_new = is_new
    # A digest of a long clause is no copy, though what is dropped whole does not count.
    segments = {evidence[t].segment for t in match.kept}
    dropped = sum(term.segment in segments for term in evidence) - len(match.claim)
    return changes + _SLIGHT * max(dropped, 0)


def _is_otherwise_the_same(match: Match, reversals: list[Edit], edits: list[Edit]) -> bool:
    """ "The boy does not play tennis" does not contradict "The boy plays the piano"."""
    names, reversed_terms = {edit.name for edit in edits}, {edit.claimed for edit in reversals}
    if "negation" in names and names & {"figure", "opposite", "polarity"}:
        return False
    others = {edit.name for edit in edits if edit.claimed not in reversed_terms}
    if others & {"replaced", "rival", "roles", "new-name", "supposed"}:
        return False
    if names & {"possible", "alleged", "planned", "denied"}:
        return False
    new = {edit.claimed for edit in edits if edit.name in ("added", "new-figure")} - reversed_terms
    weights = [term.word.weight for term in match.claim]
    return sum(weights[h] for h in new) <= _MOST_UNEXPLAINED * sum(weights)
