"""Words that the claim puts side by side, and the evidence keeps apart.

It is harmless to close the gap that a dropped phrase leaves, and to share a subject, a verb or an
adjunct between conjuncts. It is not to give a word a new host.
"""

from collections.abc import Iterator
from itertools import pairwise

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.edits.match import Edit, Match, is_predicate

_COORDINATED = frozenset({"and", "or", "resumes"})


def join_edits(match: Match) -> Iterator[Edit]:
    claim, evidence = match.claim, match.evidence
    pairs = [(h, t) for h, t in match.pairs if "filler" not in claim[h].tags]
    verb = -1  # the evidence's term for the latest verb of the claim's segment
    for (g, s), (h, t) in pairwise(pairs):
        verb = s if "verb" in claim[g].tags else verb
        if claim[g].segment != claim[h].segment:
            verb, is_sound = -1, _keeps_subject(match, h, t)
        elif evidence[s].segment != evidence[t].segment:
            is_sound = _may_join(match, g, s, h, t)
        else:
            is_sound = t <= s + 1 or h > g + 1 or _may_bridge(match, s, h, t)
        if not is_sound:
            yield _conflict(match, g, s, h, t) or Edit("joined", h, t, s)
        elif verb >= 0 and _has_its_own(match, verb, t):
            yield Edit("joined", h, t, verb)


def _has_its_own(match: Match, verb: int, t: int) -> bool:
    """In "founded it in 2010 and sold it in 2019", "sold" has no use for "in 2010"."""
    marker, evidence = match.evidence[t].marker, match.evidence
    if not marker or evidence[verb].segment == evidence[t].segment:
        return False
    return any(evidence[i].marker is marker and i not in match.kept for i in match.after(verb))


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
    left, right, host, start = evidence[s], evidence[t], _host(match, t), match.before(t).start
    opening, is_near = evidence[start], left.sentence == right.sentence
    if not g and "adverb" in left.tags:
        return True
    if start == s + 1 and is_near and not opening.tags & (_COORDINATED | {"colon"}):
        describes = opening.tags & {"article", "definite"} and not match.has_verb(match.before(t))
        if describes or (host < 0 and bool(right.marker) == bool(claim[h].marker)):
            return True  # an apposition, a relative clause or an adjunct
    if claim[g].phrase == claim[h].phrase and ("figure" in left.tags or not match.head_first):
        # "Red cars and bikes" may share their colour, but "red cars and blue bikes" do not.
        shares = start == t and s < t and is_near and "article" not in right.tags
        own = [i for i in match.after(s) if evidence[i].phrase == left.phrase]
        lacks_noun = s > t and all(evidence[i].tags & {"light", "verb"} for i in own)
        return shares or lacks_noun or "borrowed" in opening.tags
    if host >= 0 and "borrowed" in evidence[host].tags and not right.marker:
        # A pronoun may stand for another word of the sentence before, but for none further off.
        is_next = right.sentence - left.sentence == 1 and "borrowed" not in left.tags
        guessed = "borrowed" in claim[g].tags and "name" not in evidence[host].tags
        return is_next or guessed or host in kept
    if s > t and is_near and left.tags & _COORDINATED:
        if is_predicate(left):  # it takes the first conjunct's subject or object, if it has none
            return (
                all(i in kept and match.head_first for i in match.objects(s)) and not right.marker
            )
        if is_predicate(right) and not match.after(s):  # a conjunct, as the subject of a passive
            return left.segment == right.segment + 1
    if host < 0:
        return _may_attach(match, s, h, t) if is_near else match.head_first
    return kept.get(host, h) < h or (is_near and _is_shared(match, s, host))


def _is_shared(match: Match, s: int, host: int) -> bool:
    """Whether what follows a conjunct goes with an earlier one: "Kenya and Uganda on Sunday"."""
    start = match.before(host).start
    left, opening = match.evidence[s], match.evidence[start]
    is_conjunct = match.evidence[host].phrase == opening.phrase and not opening.marker
    is_conjunct &= bool(opening.tags & {"and", "or", "pause"})
    is_conjunct &= not opening.tags & {"figure", "colon", "relative"}
    is_last = s < start and not match.after(s) and not match.has_verb(range(s + 1, start))
    return is_conjunct and is_last and is_predicate(opening) == is_predicate(left)


def _may_attach(match: Match, s: int, h: int, t: int) -> bool:
    """Whether a term that opens its segment can follow one from another segment."""
    evidence, right = match.evidence, match.evidence[t]
    if match.head_first or match.claim[h].marker or "adverb" in right.tags:
        return True
    if is_predicate(right):
        return is_predicate(evidence[s]) or _may_be_subject(match, s, t)
    if s > t:
        return not is_predicate(evidence[s]) or "pause" in evidence[match.before(s).start].tags
    # It is a conjunct, unless it is the subject of a clause of its own.
    verbs = [i for i in match.after(t)[:2] if is_predicate(evidence[i])]
    return all(i in match.kept or "gerund" in evidence[i].word.kinds for i in verbs)


def _may_be_subject(match: Match, s: int, t: int) -> bool:
    evidence, start = match.evidence, match.before(t).start
    tags = evidence[start].tags
    if not tags & _COORDINATED:
        if s in (*match.before(start - 1), start - 1) and not match.has_verb(range(s + 1, start)):
            return True  # the clause describes the noun before it
        if "relative" in tags and "pause" not in tags:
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
    figure = match.evidence[s].word.value
    for term in (match.evidence[i] for i in range(s + 1, t) if i not in match.kept):
        is_verb = "verb" in term.tags and "light" not in term.tags
        if is_verb and "factive" not in term.word.kinds and not is_predicate(match.claim[h]):
            return False
        if figure and term.word.value and figure.kind == term.word.value.kind:
            return False
    return True


def _conflict(match: Match, g: int, s: int, h: int, t: int) -> Edit | None:
    """What the evidence does say of either of two terms, if that is at odds with the other."""
    for claimed, own in ((h, s), (g, t)):
        for other in (*match.after(own)[:2], *reversed(match.before(own)[-2:])):
            ours, theirs = match.claim[claimed], match.evidence[other]
            if other not in match.kept and not ours.negator and not theirs.negator:
                relation = match.relate(ours.word, theirs.word)
                if relation == relations.OTHER_FIGURE or relation in relations.OPPOSED:
                    return Edit("figure" if ours.word.value else "opposite", claimed, other)
    return None
