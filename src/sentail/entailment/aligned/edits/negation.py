"""Negators that one side has and the other lacks, words otherwise, or puts elsewhere."""

from collections.abc import Iterator

from sentail.entailment.aligned.edits.match import Edit, Match, is_predicate
from sentail.entailment.aligned.relations import DENIED_OPPOSITE
from sentail.entailment.reading.terms import Term

_SCOPE_BEARERS = frozenset({"universal", "qualifier", "modal"})


def negation_edits(match: Match) -> Iterator[Edit]:
    """Each negator must reach some term that is negated on the other side too."""
    claim, evidence = match.claim, match.evidence
    pairs = [(h, t) for h, t in match.pairs if claim[h].negator or evidence[t].negator]
    agreed = [
        (h, t)
        for h, t in pairs
        if (claim[h].negator and evidence[t].negator) or match.relation[h] == DENIED_OPPOSITE
    ]
    # A scope goes by its first term.
    our_scopes = {_first(claim, h) for h, _ in agreed}
    their_scopes = {_first(evidence, t) for _, t in agreed}
    for h, t in pairs:
        ours, theirs = claim[h].negator, evidence[t].negator
        if ours and theirs:
            says_less = "plain-negator" in ours.kinds and "weak-negator" not in theirs.kinds
            name = "" if says_less or ours.lemma == theirs.lemma else "negator"
        elif ours and _first(claim, h) not in our_scopes:
            is_refuted = any("refuted" in evidence[i].word.kinds for i in match.before(t))
            name = "" if is_refuted else _one_sided(claim, h, evidence)
        elif theirs and _first(evidence, t) not in their_scopes:
            name = _one_sided(evidence, t, claim)
        else:  # "Not all guests left" does not give "All guests did not".
            has_moved = (h, t) not in agreed and claim[h].word.kinds & _SCOPE_BEARERS
            name = "scope" if has_moved else ""
        if name:
            yield Edit(name, h, t)
            return


def _first(terms: list[Term], i: int) -> int:
    while i and terms[i].negator and terms[i - 1].negator is terms[i].negator:
        if (
            not terms[i].tags.isdisjoint(("and", "pause"))
            or terms[i - 1].sentence != terms[i].sentence
        ):
            break
        i -= 1
    return i


def _one_sided(terms: list[Term], i: int, others: list[Term]) -> str:
    """The edit, where a term is negated on one side only."""
    scope, negator = terms[_first(terms, i) : i + 1], terms[i].negator
    if scope[0].marker and not is_predicate(scope[0]) and any(map(is_predicate, scope)):
        return ""  # in "the hotel with no lift charges more", it stops at the verb
    # It reverses the claim if the other side has the very word that is negated.
    words = [term for term in scope[:-1] if term.tags.isdisjoint(("light", "definite"))]
    is_direct = not words or any(other.word.lemma == words[0].word.lemma for other in others)
    return "negation" if is_direct and negator and "weak-negator" not in negator.kinds else "scope"
