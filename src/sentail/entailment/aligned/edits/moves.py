"""Words that both sides have, in other places.

It is harmless to move an adjunct to either end of its clause, to swap conjuncts, to change voice,
and to share a subject, a verb or an adjunct between conjuncts. It is not to give a word a new host.
"""

from collections.abc import Iterator
from itertools import pairwise

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.edits.match import Edit, Match, is_predicate
from sentail.entailment.reading.terms import Term

_FREE = frozenset({"verb", "adverb", "time", "borrowed"})  # whose place says nothing of their role
_COORDINATED = frozenset({"and", "or", "resumes"})


def moves(match: Match) -> Iterator[Edit]:
    claim, evidence = match.claim, match.evidence
    pairs = [(h, t) for h, t in match.pairs if "filler" not in claim[h].tags]
    in_order = True
    for (g, s), (h, t) in pairwise(pairs):
        in_order &= s < t
        if claim[g].segment != claim[h].segment:
            is_sound = _keeps_subject(match, h, t)
        elif evidence[s].segment != evidence[t].segment:
            is_sound = _may_join(match, g, s, h, t)
        else:
            is_sound = t <= s + 1 or h > g + 1 or _may_bridge(match, s, h, t)
        if not is_sound:
            yield _conflict(match, g, s, h, t) or Edit("joined", h, t, s)
    if not match.head_first:
        yield from _changes_of_voice(match, pairs)
    if not in_order:
        yield from _swaps(match, pairs)


def _host(match: Match, t: int) -> int:
    """The nearest term before one in its segment that is not its own modifier, or -1."""
    evidence = match.evidence
    for i in reversed(match.before(t)):
        is_own = evidence[i].phrase == evidence[t].phrase and not match.head_first
        if not is_own and evidence[i].tags.isdisjoint(("light", "adverb")):
            return i
    return -1


def _may_join(match: Match, g: int, s: int, h: int, t: int) -> bool:
    """Whether the claim may join two terms that stand in different segments of the evidence."""
    claim, evidence, kept = match.claim, match.evidence, match.kept
    left, right, host = evidence[s], evidence[t], _host(match, t)
    start = match.before(t).start
    opening, is_near = evidence[start], left.sentence == right.sentence
    follows = is_near and start == s + 1 and "colon" not in opening.tags
    if "adverb" in claim[g].tags and not g:
        return True
    if follows and opening.tags.isdisjoint(_COORDINATED):  # an apposition, or a relative clause
        if host < 0 or (
            opening.tags & {"article", "definite"} and not match.has_verb(match.before(t))
        ):
            return True
    if claim[g].phrase == claim[h].phrase and ("figure" in left.tags or not match.head_first):
        # "Red cars and bikes" may share their colour, but "red cars and blue bikes" do not.
        shares = start == t and s < t and is_near and "article" not in right.tags
        return shares or "borrowed" in opening.tags or (not match.after(s) and s > t)
    if host >= 0 and "borrowed" in evidence[host].tags:
        # A pronoun may stand for another word of the sentence before, but for none further off.
        is_next = right.sentence - left.sentence == 1 and "borrowed" not in left.tags
        guessed = "borrowed" in claim[g].tags and "name" not in evidence[host].tags
        return is_next or guessed or host in kept
    if kept.get(host, h) < h and not (is_predicate(left) and s > t):
        return True
    if is_predicate(left) and left.tags & _COORDINATED and s > t:
        # The verb of a later conjunct takes the subject or object of the first, if it has none.
        own = [
            i
            for i in match.after(s)[:1]
            if not evidence[i].marker and "adverb" not in evidence[i].tags
        ]
        return all(i in kept for i in own) and (match.head_first or not own) and not right.marker
    if host >= 0:
        # "Kenya and Uganda on Sunday", "designs and builds bridges"
        is_conjunct = evidence[host].phrase == opening.phrase and "figure" not in opening.tags
        is_conjunct &= is_predicate(opening) == is_predicate(left) and not opening.marker
        is_last = not match.after(s) and not match.has_verb(range(s + 1, start))
        return is_near and s < t and is_conjunct and is_last and "colon" not in opening.tags
    if not is_near:
        return match.head_first
    if is_predicate(right):
        return is_predicate(left) or _may_be_subject(match, s, t)
    if right.marker or "adverb" in right.tags or match.head_first:
        return True
    if s > t:
        return not is_predicate(left) or "pause" in evidence[match.before(s).start].tags
    # It opens its segment as a conjunct, unless it is the subject of a clause of its own.
    verbs = [i for i in match.after(t)[:2] if is_predicate(evidence[i])]
    return all(i in kept or "gerund" in evidence[i].word.kinds for i in verbs)


def _may_be_subject(match: Match, s: int, t: int) -> bool:
    """Whether a term can be the subject of a verb that opens another segment."""
    evidence, start = match.evidence, match.before(t).start
    if evidence[start].tags.isdisjoint(_COORDINATED):
        if (
            s < t
            and evidence[s].segment == evidence[start - 1].segment
            and not match.has_verb(range(s + 1, start))
        ):
            return True  # the clause describes the noun before it
        if "relative" in evidence[start].tags and "pause" not in evidence[start].tags:
            return False
    verbs = [i for i in match.before(s) if is_predicate(evidence[i])]
    return not verbs or verbs[-1] in match.kept or "factive" in evidence[verbs[-1]].word.kinds


def _keeps_subject(match: Match, h: int, t: int) -> bool:
    """A verb that shares the claim's subject may not have another of its own in the evidence."""
    term = match.claim[h]
    if "and" not in term.tags or not is_predicate(term) or _host(match, t) < 0 or match.head_first:
        return True
    return any(i in match.kept or "borrowed" in match.evidence[i].tags for i in match.before(t))


def _may_bridge(match: Match, s: int, h: int, t: int) -> bool:
    """The claim closes a gap inside a segment. It may not lose the verb, or a second figure."""
    left = match.evidence[s]
    for term in (match.evidence[i] for i in range(s + 1, t) if i not in match.kept):
        if "verb" in term.tags and "light" not in term.tags and "factive" not in term.word.kinds:
            if not is_predicate(match.claim[h]):
                return False
        elif "figure" in term.tags & left.tags and "time" not in term.tags ^ left.tags:
            if term.word.value and left.word.value and term.word.value.kind == left.word.value.kind:
                return False
    return True


def _conflict(match: Match, g: int, s: int, h: int, t: int) -> Edit | None:
    """What the evidence does say of each of two terms, if that is at odds with the other."""
    for claimed, own in ((h, s), (g, t)):
        for other in (*match.after(own)[:2], *reversed(match.before(own)[-2:])):
            if other not in match.kept and not (
                match.claim[claimed].negator or match.evidence[other].negator
            ):
                relation = match.relate(match.claim[claimed].word, match.evidence[other].word)
                if relation == relations.OTHER_FIGURE or relation in relations.OPPOSED:
                    return Edit(
                        "figure" if "figure" in match.claim[claimed].tags else "opposite",
                        claimed,
                        other,
                    )
    return None


def _changes_of_voice(match: Match, pairs: list[tuple[int, int]]) -> Iterator[Edit]:
    """Where a verb is passive on one side only, the claim's subject must have been its object."""
    claim, evidence = match.claim, match.evidence
    for h, t in pairs:
        if (
            "passive" not in claim[h].tags ^ evidence[t].tags
            or "verb" not in claim[h].tags & evidence[t].tags
        ):
            continue
        objects = [
            i
            for i in match.after(t)[:1]
            if not evidence[i].marker and "adverb" not in evidence[i].tags
        ]
        if "passive" in claim[h].tags and not objects:
            continue  # "the school, founded in 1921"
        for g, s in pairs:
            is_subject = g < h and claim[g].segment == claim[h].segment and not claim[g].marker
            if is_subject and s in match.before(t) and claim[g].tags.isdisjoint(_FREE):
                if not any(map(is_predicate, claim[g:h])):
                    yield Edit("roles", h, t, s)
                    return


def _swaps(match: Match, pairs: list[tuple[int, int]]) -> Iterator[Edit]:
    """Two terms of one clause change places."""
    claim, evidence = match.claim, match.evidence
    nouns = [(h, t) for h, t in pairs if _FREE.isdisjoint(claim[h].tags | evidence[t].tags)]
    nouns = [
        (h, t) for h, t in nouns if "light" not in claim[h].tags or "person" in claim[h].word.kinds
    ]
    for place, (h, t) in enumerate(nouns):
        for g, s in nouns[:place]:
            if (
                s <= t
                or claim[g].segment != claim[h].segment
                or evidence[s].segment != evidence[t].segment
            ):
                continue
            ours, theirs = claim[g : h + 1], evidence[t : s + 1]
            if (
                _is_passive(ours) != _is_passive(theirs)
                or _is_symmetric(ours)
                or _is_symmetric(theirs)
            ):
                continue
            ends = ours[0], ours[-1], theirs[0], theirs[-1]
            if match.head_first:  # where a bare word may be a verb, and an adjective follows
                is_verbal = (
                    any(end.tags.isdisjoint(("definite", "name", "unknown")) for end in ends[:2])
                    and not g * t
                )
                verb = claim[g - 1] if g else ours[0]
                if (
                    not is_verbal
                    and not any("marked" in end.tags for end in ends)
                    and not _is_symmetric([verb, verb])
                ):
                    is_exact = h - g == s - t and len(claim) == len(pairs)
                    yield Edit("roles" if is_exact else "moved", h, t, s)
                    return
            elif not any(end.marker for end in ends):
                is_apart = (
                    ours[0].phrase != ours[-1].phrase and theirs[0].phrase != theirs[-1].phrase
                )
                yield Edit("roles" if is_apart else "moved", h, t, s)
                return
            # An adjunct of the subject has become one of the object, or the other way round.
            elif all(any("verb" in term.tags for term in side) for side in (ours, theirs)):
                if not ((not g and ours[0].marker) or (not match.before(t) and theirs[0].marker)):
                    yield Edit("moved", h, t, s)
                    return


def _is_passive(terms: list[Term]) -> bool:
    return any(
        "passive" in term.tags or (term.marker and "agent" in term.marker.kinds) for term in terms
    )


def _is_symmetric(terms: list[Term]) -> bool:
    """Whether the two ends of a stretch can change places: "A met B", "A is the B"."""
    words = [term.word for term in terms] + [term.marker for term in terms[1:] if term.marker]
    equates = "copula" in terms[-1].tags or (
        len(terms) > 2 and "copula" in terms[-2].tags and terms[-2].phrase == terms[-1].phrase
    )
    return equates or any("symmetric" in word.kinds for word in words)
