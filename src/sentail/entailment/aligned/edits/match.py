"""One claim beside its evidence, and the edits that can lead from the one to the other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sentail.entailment.aligned.relations import SUPPORTING
from sentail.entailment.reading.terms import Term
from sentail.entailment.reading.words import Word

# What may be done to a phrase where it stands, with no harm.
UPWARD = "upward"  # widen it: "he bought a red car", so "he bought a car"
DOWNWARD = "downward"  # narrow it: "he bought no car", so "he bought no red car"
FIXED = "fixed"  # neither: "the tallest tower in Paris"
_FIXED_PHRASES = 2


class Edit(NamedTuple):
    """An edit that is not known to be harmless. `name` is one of `check.EDITS`."""

    name: str
    claimed: int  # the claim's term that it bears on
    stated: int = -1  # the evidence's term that shows it
    cue: int = -1  # another of the evidence's, such as a hedge


@dataclass(eq=False)
class Match:
    """The lists from `partner` on go by term of the claim, and are those of `Alignment`."""

    claim: list[Term]
    evidence: list[Term]
    partner: list[int]
    relation: list[int]
    in_source: list[bool]
    likeness: list[float]
    head_first: bool  # whether the language puts a noun before its modifiers
    relate: Callable[[Word, Word], int]  # the relation of any two words
    pairs: list[tuple[int, int]] = field(init=False)  # each supported term, with its partner
    kept: dict[int, int] = field(init=False)  # the same, from the evidence's side

    def __post_init__(self) -> None:
        self.pairs = [(h, t) for h, t in enumerate(self.partner) if self.relation[h] in SUPPORTING]
        self.kept = {t: h for h, t in self.pairs}

    @cached_property
    def contexts(self) -> list[str]:
        """By term of the evidence."""
        return contexts_of(self.evidence)

    def before(self, t: int) -> range:
        """The evidence's terms that stand before one in its segment."""
        first, segment = t, self.evidence[t].segment
        while first and self.evidence[first - 1].segment == segment:
            first -= 1
        return range(first, t)

    def after(self, t: int) -> range:
        """And those that stand after it."""
        stop, segment = t + 1, self.evidence[t].segment
        while stop < len(self.evidence) and self.evidence[stop].segment == segment:
            stop += 1
        return range(t + 1, stop)

    def objects(self, verb: int) -> list[int]:
        """The term after one of the evidence's verbs, if it has no marker and is no adverb."""
        terms = ((t, self.evidence[t]) for t in self.after(verb)[:1])
        return [t for t, term in terms if not term.marker and "adverb" not in term.tags]

    def has_verb(self, places: range) -> bool:
        return any(is_predicate(self.evidence[t]) for t in places)


def is_predicate(term: Term) -> bool:
    return "verb" in term.tags or "copula" in term.tags


def phrase_start(terms: list[Term], i: int) -> int:
    while i and terms[i - 1].phrase == terms[i].phrase:
        i -= 1
    return i


def contexts_of(terms: list[Term]) -> list[str]:
    """Each term's monotonicity: UPWARD, DOWNWARD or FIXED.

    A negator or a condition turns it down. So does "every", or a plural that opens a general
    statement, as far as the verb; a superlative fixes it, and so does "is free".
    """
    contexts, opened, condition, relative = [], UPWARD, -1, False
    phrases = 0
    for i, term in enumerate(terms):
        tags, kinds = term.tags, term.word.kinds
        if i and term.segment != terms[i - 1].segment:
            relative = "relative" in tags and "pause" not in tags
            opened = opened if relative else UPWARD
        if "that" in tags and opened != UPWARD:
            relative = True
        if "verb" in tags or "copula" in tags:
            is_participle = "past" in tags and "passive" not in tags and opened == FIXED
            opened, relative = (opened if relative or is_participle else UPWARD), False
        elif (not i or term.sentence != terms[i - 1].sentence) and _is_generic(terms, i):
            opened = DOWNWARD
        if opened == FIXED and "marked" in tags:  # two phrases on, it speaks of something else
            opened, phrases = (UPWARD if phrases >= _FIXED_PHRASES else opened), phrases + 1
        condition = term.segment if "condition" in tags else condition
        if term.negator or term.segment == condition:
            contexts.append(DOWNWARD if opened == UPWARD else FIXED)
        else:
            contexts.append(opened)
        if "superlative" in kinds or ("relative-term" in kinds and "present-tense" in tags):
            is_adverb = i + 1 < len(terms) and "verb" in terms[i + 1].tags and "figure" in tags
            opened, phrases = opened if is_adverb else FIXED, 0
        elif "universal" in kinds and not term.negator:
            opened = DOWNWARD
    return contexts


def _is_generic(terms: list[Term], first: int) -> bool:
    """Whether a sentence opens with a bare plural, and is not about the past."""
    last, sentence = first, terms[first].sentence
    while last + 1 < len(terms) and terms[last + 1].phrase == terms[first].phrase:
        last += 1
    if terms[first].marker or not terms[first].tags.isdisjoint(("article", "figure", "name")):
        return False
    if terms[last].word.kinds.isdisjoint(("plural", "plural-or-verb")):
        return False
    if "qualifier" in terms[first].word.kinds:  # "some", "many"
        return False
    verb = next((t for t in terms[last:] if t.sentence == sentence and is_predicate(t)), None)
    is_event = verb and ("past-tense" in verb.tags or "gerund" in verb.word.kinds)
    return not is_event and not (verb and "past" in verb.tags and "passive" not in verb.tags)
