"""The guard on who did what to whom."""

from sentail.entailment.aligned.guards.findings import (
    ROLES,
    Findings,
    Spans,
    graded,
    is_party,
    new_words,
    note,
    support_of,
)
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import DERIVED, supports
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import inlined, kernel

_NEARLY_ALL = 0.8
_NO_PARTY = shapes.VERB | shapes.LIGHT | shapes.FUTURE
_DIRECTED = cues.FROM | cues.TO | cues.THAN


@kernel
def guard_roles(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        kept = 0
        for h in range(first, stop):
            kept += supports(links.relation[h]) or words.traits[h] & shapes.LIGHT != 0
        if kept < _NEARLY_ALL * (stop - first):
            continue
        copy = new_words(words, links, first, stop) == 0
        for a in range(first, stop):
            if _turns_around(words, links, a, first, stop):
                note(out, claim, ROLES, a, a - 1, graded(copy, False))
            for b in range(a + 1, stop):
                if not _are_parties(words, links, a, b):
                    continue
                symmetric = _is_symmetric(words, max(first, a - 2), b)
                if _trade_markers(words, links, a, b, first, symmetric) or (
                    not symmetric and _trade_places(words, links, a, b, first, stop)
                ):
                    note(
                        out,
                        claim,
                        ROLES,
                        a,
                        b,
                        graded(copy and _are_plain(words, links, a, b), False),
                    )


@inlined
def _are_parties(words: Words, links: Links, a: int, b: int) -> bool:
    if not supports(links.relation[a]) or not supports(links.relation[b]):
        return False
    x, y = links.partner[a], links.partner[b]
    together = words.segment[a] == words.segment[b] and words.segment[x] == words.segment[y]
    together |= b == a + 1 and words.traits[a] & words.traits[b] & shapes.NUMBER != 0
    alike = (words.cues[a] ^ words.cues[b]) & (cues.TIME | cues.UNIT) == 0
    traits = words.traits[a] | words.traits[b] | words.traits[x] | words.traits[y]
    if words.cues[a] & words.cues[b] & cues.PERSON:
        traits &= ~shapes.LIGHT
    return bool(together and alike and words.lemma[a] != words.lemma[b] and not traits & _NO_PARTY)


@inlined
def _are_plain(words: Words, links: Links, a: int, b: int) -> bool:
    """Whether no word from `a` to `b` has changed its part of speech, and with it the grammar."""
    plain = True
    for h in range(a, b + 1):
        plain &= links.relation[h] != DERIVED
    return plain


@inlined
def _is_symmetric(words: Words, start: int, stop: int) -> bool:
    found = False
    for h in range(start, stop):
        found |= words.cues[h] & cues.SYMMETRIC != 0
    return found


@inlined
def _trade_markers(words: Words, links: Links, a: int, b: int, first: int, symmetric: bool) -> bool:
    """ "From Paris to Rome" against "from Rome to Paris", and "A's son B" against "B's son A"."""
    x, y = links.partner[a], links.partner[b]
    ours, theirs = words.marker[a], words.marker[b]
    if ours == theirs or ours != words.marker[y] or theirs != words.marker[x]:
        return False
    if ours & _DIRECTED and theirs & _DIRECTED:
        return True
    # Otherwise the two must also have changed places, around something that stayed.
    mirrored = (b - a > 1 or x - y == 1) and b - a == x - y
    after_verb = (
        a > first and 0 <= links.partner[a - 1] == y - 1 and words.marker[a - 1] == 0 and ours == 0
    )
    return bool(
        y < x and not symmetric and (mirrored or (after_verb and b - a <= 2 and x - y <= 2))
    )


@inlined
def _trade_places(words: Words, links: Links, a: int, b: int, first: int, stop: int) -> bool:
    x, y = links.partner[a], links.partner[b]
    if words.traits[a] & words.traits[b] & shapes.NUMBER:  # a score of 3-1
        return bool(b == a + 1 and x == y + 1 and words.marker[a] == words.marker[b])
    if (words.cues[a] | words.cues[b]) & cues.TIME or (
        words.traits[a] | words.traits[b]
    ) & shapes.NUMBER:
        return False
    unmarked = not (words.marker[a] | words.marker[b] | words.marker[x] | words.marker[y])
    for verb in range(first, b):
        pivot = support_of(links, verb, first, stop)
        if pivot < 0 or verb == a or words.segment[verb] != words.segment[a]:
            continue
        if _trade_agent(words, verb, a, b, x, y):
            return True
        if words.traits[verb] & words.traits[pivot] & shapes.VERB or _may_be_verb(
            words, verb, pivot, b, x, y, first
        ):
            # Arabic moves its verb freely, but keeps the subject before the object, unless a
            # pronoun on the verb points back to it.
            fronted = (words.traits[verb] ^ words.traits[pivot]) & shapes.SUFFIXED
            if (
                unmarked
                and not fronted
                and y < x
                and pivot < x
                and _open_phrases(words, a, b, x, y)
            ):
                return True
        elif (
            a < verb
            and _is_verb(words, verb, pivot)
            and _swap_around(words, a, verb, b, x, pivot, y)
        ):
            return True
    return False


@inlined
def _may_be_verb(words: Words, h: int, t: int, b: int, x: int, y: int, first: int) -> bool:
    """Without vowels, شكر is "thanked" or "thanks". It is the verb if it stands where one does."""
    traits = words.traits[h] | words.traits[t]
    bare = traits & shapes.ARABIC and not traits & shapes.NOMINAL
    return bool(bare and (h == first or h == b - 1) and (t == y - 1 or t == x - 1))


@inlined
def _trade_agent(words: Words, verb: int, a: int, b: int, x: int, y: int) -> bool:
    """تم اعتقال A من قبل B against اعتقل A B, either way round."""
    one_agent = (words.marker[b] == cues.BY) != (words.marker[y] == cues.BY)
    others = words.marker[a] | words.marker[x] | (words.marker[b] | words.marker[y]) & ~cues.BY
    adjacent = verb == a - 1 and b == a + 1 and x < y
    return bool(words.traits[a] & shapes.ARABIC and one_agent and not others and adjacent)


@inlined
def _open_phrases(words: Words, a: int, b: int, x: int, y: int) -> bool:
    """Whether both are names or both definite, unlike a noun and a word that only qualifies it."""
    return bool((words.traits[a] ^ words.traits[b]) & shapes.DEFINITE == 0 or b - a == x - y)


@inlined
def _is_verb(words: Words, h: int, t: int) -> bool:
    """In English, any word that is no name or number and follows no article may be the verb."""
    traits = words.traits[h] | words.traits[t]
    nominal = shapes.NAME | shapes.NUMBER | shapes.DEFINITE
    return bool(not traits & nominal and not words.traits[h] & shapes.ARABIC)


@inlined
def _swap_around(words: Words, a: int, verb: int, b: int, x: int, pivot: int, y: int) -> bool:
    """Whether the claim's "a verb b" gives either party the other's part in the text."""
    if words.marker[a] or words.marker[x if x < y else y]:
        return False
    ours, theirs = words.marker[b], words.marker[y if x < y else x]
    if (ours == cues.BY) != (theirs == cues.BY) and not (ours | theirs) & ~cues.BY:
        return bool(x < pivot < y)
    return bool(y < pivot < x and ours == theirs)


@inlined
def _turns_around(words: Words, links: Links, h: int, first: int, stop: int) -> bool:
    """ "Flew to Rome" against "flew from Rome", and "A was bought" against "A bought B"."""
    t, before = support_of(links, h, first, stop), support_of(links, h - 1, first, stop)
    if t < 0 or before < 0:
        return False
    if (
        words.marker[h] | words.marker[t] == cues.FROM | cues.TO
        and words.marker[h]
        and words.marker[t]
    ):
        # Arabic's من and ل do many other jobs.
        plain = not words.traits[h] & shapes.ARABIC or words.cues[h] & cues.TIME or before == t - 1
        return bool(plain and (words.marker[h] != words.marker[h - 1] or h - 1 == first))
    if before != t - 1:
        return False
    if words.traits[h] & shapes.NUMBER:  # rose by 5%, rose to 5%
        return bool(words.marker[h] | words.marker[t] == cues.BY | cues.TO)
    voices = words.traits[h] ^ words.traits[t]
    if not voices & shapes.PASSIVE or not words.traits[h] & words.traits[t] & shapes.PAST:
        return False
    active = t if words.traits[h] & shapes.PASSIVE else h
    follows = active + 1 < len(words.token) and words.segment[active + 1] == words.segment[active]
    return bool(follows and not words.marker[h - 1] and is_party(words, active + 1))
