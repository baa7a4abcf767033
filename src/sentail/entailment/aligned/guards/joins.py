"""The guard on a claim that joins two words which the text keeps in different parts.

Parts often share words: "Omar was born in Tunis and lives in Lyon" gives "Omar lives in Lyon". But
in "lives in Tunis", each word has a *stand-in* where the claim puts the other: "Lyon" and "born".
"""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.guards.figures import measure_alike
from sentail.entailment.aligned.guards.findings import (
    DOUBT,
    NUMBER,
    REPLACED,
    ROLES,
    Findings,
    Spans,
    are_twins,
    both_asserted,
    graded,
    is_party,
    new_words,
    note,
    support_of,
)
from sentail.entailment.aligned.guards.parts import (
    FIGURE,
    THING,
    TIME,
    VERB,
    YEAR,
    Parts,
    blank_parts,
    cut_into_parts,
)
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import (
    OTHER_NUMBER,
    count_bits,
    relate_numbers,
)
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import Array, inlined, kernel

_MOST_NEW_WORDS = 2


class _Support(NamedTuple):
    """By word of a passage: bits for the words, in one part of a claim, that it supports."""

    own: Array
    of_part: Array  # held by the part's first word


class _Pair(NamedTuple):
    """One part of a claim, and its passage."""

    first: int
    stop: int
    low: int
    high: int


def guard_joins(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    support = _Support(*np.zeros((2, len(words.token)), np.int64))
    _guard_joins(words, links, spans, blank_parts(words), support, out)


@kernel
def _guard_joins(
    words: Words, links: Links, spans: Spans, parts: Parts, support: _Support, out: Findings
) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        low, high = spans.text_first[claim], spans.text_stop[claim]
        new = new_words(words, links, first, stop)
        if low == high or new > _MOST_NEW_WORDS:
            continue
        cut_into_parts(words, low, high, parts)
        if parts.start[high - 1] == low:
            continue
        cut_into_parts(words, first, stop, parts)
        while stop > first:
            pair = _Pair(parts.start[stop - 1], stop, low, high)
            _find_support(words, links, parts, pair, support)
            for a in range(pair.first, stop):
                for b in range(a + 1, stop):
                    if _are_apart(links, parts, support, pair, a, b):
                        guard, h, t, level = _judge(words, links, parts, support, pair, a, b)
                        if new == 0 or guard == NUMBER:  # a reworded claim may join them rightly
                            note(out, claim, guard, h, t, min(level, DOUBT) if new else level)
            stop = pair.first


@inlined
def _find_support(words: Words, links: Links, parts: Parts, pair: _Pair, out: _Support) -> None:
    for t in range(pair.low, pair.high):
        out.own[t] = out.of_part[t] = 0
        for h in range(pair.first, pair.stop):
            partner = support_of(links, h, pair.first, pair.stop)
            twin = partner >= 0 and are_twins(words, partner, t)
            out.own[t] |= int(twin) << (h - pair.first)
        out.of_part[parts.start[t]] |= out.own[t]


@inlined
def _are_apart(links: Links, parts: Parts, support: _Support, pair: _Pair, a: int, b: int) -> bool:
    """Whether two words of weight both have support, but not in one part."""
    x, y = support_of(links, a, a, b), support_of(links, b, a, b + 1)
    if min(x, y) < 0 or not (parts.kind[x] and parts.kind[y]) or parts.start[x] == parts.start[y]:
        return False
    both, t = 1 << (a - pair.first) | 1 << (b - pair.first), pair.high
    while t > pair.low:
        t = parts.start[t - 1]
        if support.of_part[t] & both == both:
            return False
    return True


@inlined
def _judge(
    words: Words, links: Links, parts: Parts, support: _Support, pair: _Pair, a: int, b: int
) -> tuple[int, int, int, int]:
    """The guard, the two words and the level of a finding about `a` and the later `b`."""
    x, y = links.partner[a], links.partner[b]
    for_a = _stand_in(words, links, parts, support, pair, a, b)
    for_b = _stand_in(words, links, parts, support, pair, b, a)
    # "Of 300 applicants, 45 were admitted": a count of its own is enough.
    counted = parts.kind[x] == FIGURE and parts.kind[y] == VERB and 0 <= for_a == y - 1
    if counted or min(for_a, for_b) >= 0:
        h, t = (a, for_a) if parts.kind[x] >= YEAR > parts.kind[y] else (b, for_b)
        if parts.kind[t] >= YEAR and relate_numbers(words, h, t) == OTHER_NUMBER:
            return NUMBER, h, t, graded(True, both_asserted(words, h, t))
        if parts.kind[t] >= TIME or _are_peers(words, parts, x, y):
            return REPLACED, h, t, graded(b == a + 1, False)
    if for_b >= 0 and _has_owner(words, parts, support, pair, x, y):
        return REPLACED, b, for_b, DOUBT
    return ROLES, a, b, DOUBT * _are_two_events(words, parts, support, pair, b, x, y)


@inlined
def _are_peers(words: Words, parts: Parts, x: int, y: int) -> bool:
    """Whether the later part tells a fact of its own. After a bare comma it may only add detail."""
    start = parts.start[max(x, y)]
    inner = words.segment[start] == words.segment[start - 1]
    return bool(words.after_and[start] or words.cues[start] & cues.APART or inner)


@inlined
def _stand_in(
    words: Words, links: Links, parts: Parts, support: _Support, pair: _Pair, h: int, other: int
) -> int:
    """The spare word that is to the partner of `other` what `h` is to `other`, or -1.

    A verb, a time or a number is known by its kind, and any other word by its preposition or place.
    """
    own, anchor = links.partner[h], int(links.partner[other])
    kind, step = parts.kind[own], 1 if h > other else -1
    between = (1 << (max(h, other) - pair.first)) - (2 << (min(h, other) - pair.first))
    place = anchor + step * (1 + count_bits(between & support.of_part[parts.start[anchor]]))
    t, next_to = anchor + step, True
    while pair.low <= t < pair.high and parts.start[t] == parts.start[anchor]:
        if parts.kind[t] == kind and not support.own[t]:
            if kind == THING:
                marked = words.marker[t] == words.marker[h] != words.marker[other]
                subjects = (
                    step < 0 and _is_subject(words, parts, h) and _is_subject(words, parts, t)
                )
                placed = next_to and t == place and _placed_alike(words, parts, h, other, t, anchor)
                if (marked and words.marker[h]) or subjects or placed:
                    return t
            elif kind < YEAR or measure_alike(words, own, t, pair.low, pair.high):
                return t
        next_to &= support.own[t] != 0
        t += step
    return -1


@inlined
def _is_subject(words: Words, parts: Parts, word: int) -> bool:
    english = not words.traits[word] & shapes.ARABIC
    return bool(english and parts.kind[word + 1] == VERB and not words.marker[word])


@inlined
def _placed_alike(words: Words, parts: Parts, h: int, other: int, t: int, anchor: int) -> bool:
    if parts.kind[anchor] == THING:  # "a heated pool" is not "a pool that is heated"
        return bool(words.token[h] - words.token[other] == words.token[t] - words.token[anchor])
    ours, theirs = words.marker[h] == words.marker[other], words.marker[t] == words.marker[anchor]
    return bool(ours == theirs)


@inlined
def _has_owner(words: Words, parts: Parts, support: _Support, pair: _Pair, x: int, y: int) -> bool:
    """Whether a spare word takes `y` from `x`: "after Tom", "Greens on 22%", "72% last year"."""
    if y < x:
        return False
    start, after_spare = parts.start[y], parts.kind[x] == VERB and not support.own[y - 1]
    if parts.kind[y] != FIGURE:
        return bool(after_spare and words.cues[y - 1] & cues.APART)
    spare = used = False  # of the part's other words, but for the number and what it counts
    for t in range(start, pair.high):
        if parts.start[t] == start and parts.kind[t]:
            spare |= not support.own[t]
            used |= support.own[t] != 0 and not y <= t <= y + 1
    named = after_spare and start < y and words.traits[y - 1] & shapes.NAME
    return bool(named or (spare and not used))


@inlined
def _are_two_events(
    words: Words, parts: Parts, support: _Support, pair: _Pair, b: int, x: int, y: int
) -> bool:
    """Whether `y` belongs to another event than `x`, though no word stands in its place."""
    ours = theirs = claimed = False  # whether each part has a spare verb, and the claim any verb
    for h in range(pair.first, pair.stop):
        claimed |= parts.kind[h] == VERB
    for t in range(pair.low, pair.high):
        spare = parts.kind[t] == VERB and not support.own[t]
        ours |= spare and parts.start[t] == parts.start[x]
        theirs |= spare and parts.start[t] == parts.start[y] and t < y
    opener, coordinated = parts.start[y], words.after_and[max(x, y)]
    if words.cues[opener] & cues.ASSOCIATE and words.traits[opener] & shapes.OPENS_RELATIVE:
        return bool(x < y and not support.own[opener])  # "Nadia, whose brother is a pilot"
    if not claimed:  # "studied at Leeds and works for a brewery": the brewery is in Leeds
        return bool(ours and theirs and words.marker[b] == cues.PLACE and (y < x or coordinated))
    if parts.kind[y] == VERB:  # "arrested the driver after the cyclist fell": the driver fell
        other_subject = words.cues[opener] & cues.APART and not support.own[y - 1]
        return bool(other_subject and x == opener - 1 and y > opener + 1 and is_party(words, y - 1))
    # "bought a house and sold it in 2010", unlike "designs and builds bridges"
    # Arabic's "and" more often goes on with the same event.
    complete = (
        x < y and parts.start[x + 1] == parts.start[x] and not words.traits[x] & shapes.ARABIC
    )
    return bool(parts.kind[x] == VERB and theirs and complete and coordinated and y > opener)
