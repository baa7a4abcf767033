"""Lists a claim's edits, and says what they come to."""

from typing import NamedTuple

from sentail.entailment.aligned.edits.additions import additions
from sentail.entailment.aligned.edits.deletions import deletions
from sentail.entailment.aligned.edits.embedding import refutations
from sentail.entailment.aligned.edits.inflections import inflection_edits
from sentail.entailment.aligned.edits.joins import join_edits
from sentail.entailment.aligned.edits.markers import marker_edits
from sentail.entailment.aligned.edits.match import Edit, Match
from sentail.entailment.aligned.edits.negation import negation_edits
from sentail.entailment.aligned.edits.swaps import swap_edits
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, NEUTRAL

# What is known of an edit.
REVERSAL, UNSUPPORTED, HARMFUL, NEW_WORD, UNKNOWN = range(5)
# For each of those, how far from a copy a claim can be for such an edit to refuse it. Further off,
# the edit is only a feature of the fitted model.
Reach = tuple[float, ...]
FITTED: Reach = (3, 1e9, 1, 0, 0.1)  # the user's labels say what the rest are worth
NEAR = 2.2  # a claim that is further off is searched only for new words, negation and refutations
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
    "roles": EditKind(HARMFUL, "roles", "The text gives {0} another role."),
    "link": EditKind(HARMFUL, "marker", _HAS),
    "rival": EditKind(HARMFUL, "replaced", _HAS),
    "supposed": EditKind(UNKNOWN, "hedge", _SAYS + "only asks it, or makes it depend on {2}."),
    "replaced": EditKind(NEW_WORD, "replaced", _HAS),
    "added": EditKind(NEW_WORD, "added", "The text does not support {0}."),
    "negator": EditKind(UNKNOWN, "negation", _HAS),
    "embedded": EditKind(UNKNOWN, "dropped", _SAYS + "has it only after {2}."),
    "qualified": EditKind(UNKNOWN, "dropped", "The hypothesis has {0}, but the text has {3}."),
    "headless": EditKind(UNKNOWN, "dropped", "The hypothesis has {0}, but the text has {3}."),
    "option": EditKind(UNKNOWN, "dropped", "The hypothesis has {0}, but the text has {3}."),
    "limit": EditKind(UNKNOWN, "dropped", "The hypothesis leaves out a limit: {1}."),
    "restricted": EditKind(UNKNOWN, "dropped", "Without {2}, the hypothesis claims more."),
    "joined": EditKind(UNKNOWN, "moved", "The text has {2} and {1}, but not of the same thing."),
    "moved": EditKind(UNKNOWN, "moved", "The text has {2} and {1} in other places."),
    "marker": EditKind(UNKNOWN, "marker", _HAS),
    "tense": EditKind(UNKNOWN, "marker", "The hypothesis puts {0} at another time than the text."),
}
DOUBTS = tuple(dict.fromkeys(kind.doubt for kind in EDITS.values()))
_OF_WORDING = additions, negation_edits, marker_edits, inflection_edits
_SEARCHES = *_OF_WORDING, deletions, join_edits, swap_edits
_RANKS = {name: rank for rank, name in enumerate(EDITS)}


class Finding(NamedTuple):
    """What a claim's edits come to."""

    verdict: int  # the best that they allow: ENTAILMENT leaves the claim to the fitted model
    edits: tuple[Edit, ...] = ()  # those not known to be harmless, the gravest first


NO_FINDING = Finding(ENTAILMENT)


def check_edits(match: Match, reach: Reach, words: float, structure: float) -> Finding:
    """`words` and `structure` are the claim's distances from a copy: see distance.py."""
    searches = _SEARCHES if structure <= NEAR else (additions, negation_edits, refutations)
    edits = [edit for search in searches for edit in search(match)]
    edits.sort(key=lambda edit: _RANKS[edit.name])
    harms = [EDITS[edit.name].harm for edit in edits]
    refusing = [
        edit
        for edit, harm in zip(edits, harms, strict=True)
        if (structure if harm in (HARMFUL, UNKNOWN) else words) <= reach[harm]
    ]
    if not refusing:
        return Finding(ENTAILMENT, tuple(edits)) if structure <= NEAR else NO_FINDING
    reversals = [edit for edit in refusing if EDITS[edit.name].harm == REVERSAL]
    if reversals and _is_otherwise_the_same(match, reversals, edits):
        return Finding(CONTRADICTION, tuple(edits))
    # A reversal that falls short of a contradiction is the last choice for an explanation.
    first = next((edit for edit in refusing if edit not in reversals), refusing[0])
    return Finding(NEUTRAL, (first, *(edit for edit in edits if edit is not first)))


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
