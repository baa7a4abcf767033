"""Words of one clause that change places.

It is harmless to move an adjunct to either end of its clause, to swap conjuncts or the two sides of
"is" and "met", and to swap subject and object along with the voice.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise

from sentail.entailment.aligned.edits.match import Edit, Match, is_predicate, phrase_start
from sentail.entailment.reading.terms import Term

_FREE = frozenset(
    {"adverb", "time", "borrowed", "filler"}
)  # whose place says nothing of their role
_NOUN_SIGNS = frozenset({"definite", "name", "unknown"})


def swap_edits(match: Match) -> Iterator[Edit]:
    claim, evidence = match.claim, match.evidence
    for h, t in match.pairs:
        if "passive" in claim[h].tags ^ evidence[t].tags and not match.head_first:
            yield from _kept_subject(match, h, t)
        if "limit" in claim[h].word.kinds and match.kept.get(t + 1, h) < h:
            yield Edit("moved", h, t, t + 1)  # "only Tom praised Ann", "Tom praised only Ann"
    if all(s < t for (_, s), (_, t) in pairwise(match.pairs)):
        return
    yield from _reordered_events(match)
    pairs = [
        (h, t)
        for h, t in match.pairs
        if not _FREE & (claim[h].tags | evidence[t].tags)
        and ("light" not in claim[h].tags or "person" in claim[h].word.kinds)
    ]
    for (g, s), (h, t) in combinations(pairs, 2):
        is_one_clause = claim[g].segment == claim[h].segment and s > t
        if is_one_clause and evidence[s].segment == evidence[t].segment:
            if name := _swap(match, g, s, h, t):
                yield Edit(name, h, t, s)
                return


def _reordered_events(match: Match) -> Iterator[Edit]:
    """Conjuncts may change places, but not around a word such as "then"."""
    verbs = [(h, t) for h, t in match.pairs if is_predicate(match.evidence[t])]
    for (g, s), (h, t) in pairwise(verbs):
        between = match.claim[g + 1 : h + 1]
        words = [word for term in between for word in (term.word, term.marker) if word]
        if s > t and any("sequence" in word.kinds for word in words):
            yield Edit("moved", h, t, s)
            return


def _kept_subject(match: Match, h: int, t: int) -> Iterator[Edit]:
    """Where a verb is passive on one side only, its subject must have been its object."""
    claim = match.claim
    if "verb" not in claim[h].tags & match.evidence[t].tags:
        return
    if "passive" in claim[h].tags and not match.objects(t):
        return  # "the school, founded in 1921"
    for g, s in match.pairs:
        is_subject = g < h and claim[g].segment == claim[h].segment and not claim[g].marker
        if is_subject and s in match.before(t) and not claim[g].tags & _FREE:
            if not any(map(is_predicate, claim[g:h])):
                yield Edit("roles", g, s)
                return


def _swap(match: Match, g: int, s: int, h: int, t: int) -> str:
    """The edit, where the claim has `g` before `h` and the evidence has them the other way."""
    ours, theirs = match.claim[g : h + 1], match.evidence[t : s + 1]
    owns = any(term.phrase == ours[-1].phrase for term in match.claim[h + 1 : h + 2])
    owns &= ours[-1].tags >= {"name", "copula"}  # "A is B's father"
    is_symmetric = (_is_symmetric(ours) or _is_symmetric(theirs)) and not owns
    if is_symmetric or _is_passive(ours) != _is_passive(theirs):
        return ""
    ends = ours[0], ours[-1], theirs[0], theirs[-1]
    if any("verb" in end.tags for end in ends):
        # An adjunct of the subject has become one of the object, or the other way round.
        pairs = ((ours[0], theirs[-1], g, s), (ours[-1], theirs[0], h, t))
        for claimed, stated, place, other in pairs:
            is_fronted = not phrase_start(match.claim, place) or not match.before(
                phrase_start(match.evidence, other)
            )
            if claimed.marker and stated.marker and not is_fronted and not match.head_first:
                return "moved" if any("verb" in a.tags & b.tags for a, b, *_ in pairs) else ""
        return ""
    if not match.head_first:
        is_apart = ours[0].phrase != ours[-1].phrase and theirs[0].phrase != theirs[-1].phrase
        return "" if any(end.marker for end in ends) else "roles" if is_apart else "moved"
    # A bare word at the start may be a verb, which is free to follow its subject.
    may_be_verb = not (g and t) and any(not end.tags & _NOUN_SIGNS for end in ends[:2])
    if (
        may_be_verb
        or any("marked" in end.tags for end in ends)
        or _is_symmetric(match.claim[: g + 1])
    ):
        return ""
    is_exact = h - g == s - t and len(match.pairs) == len(match.claim) == len(match.evidence)
    return "roles" if is_exact else "moved"


def _is_passive(terms: list[Term]) -> bool:
    return any("passive" in t.tags or (t.marker and "agent" in t.marker.kinds) for t in terms)


def _is_symmetric(terms: list[Term]) -> bool:
    """Whether the two ends of a stretch can change places: "A met B", "A is the B"."""
    equates = any("copula" in term.tags and term.phrase == terms[-1].phrase for term in terms[1:])
    equates &= not any("indefinite" in t.tags or "plural-or-verb" in t.word.kinds for t in terms)
    return equates or any("symmetric" in term.word.kinds for term in terms)
