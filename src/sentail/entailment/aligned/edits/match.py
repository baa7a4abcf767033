"""One claim beside its evidence, and the edits that can lead from the one to the other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sentail.entailment.aligned.edits.monotonicity import contexts_of
from sentail.entailment.aligned.relations import SUPPORTING
from sentail.entailment.reading.terms import Term
from sentail.entailment.reading.words import Word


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
