"""The guard on a fact that the text only hedges, plans or denies."""

from sentail.entailment.aligned.guards.findings import (
    FEW_SPARE_WORDS,
    HEDGE,
    MUCH_OF_CLAIM,
    Findings,
    Spans,
    graded,
    head_of,
    is_predicate,
    new_words,
    note,
    share_under,
    spare_words,
    support_of,
    supported_by,
)
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import SAME, supports
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import inlined, kernel

_MUCH_OF_SCOPE = 0.5
_NEAR = 4  # in words from the start of a scope


@kernel
def guard_hedges(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        low, high = spans.text_first[claim], spans.text_stop[claim]
        claimed, stated = _own_hedges(words, links, first, stop), _hedges_in(words, low, high)
        for h in range(first, stop):
            t = support_of(links, h, first, stop)
            if (
                t >= 0
                and words.hedge[t] >= 0
                and not _is_kept(words, links, h, claimed, first, stop)
            ):
                head = head_of(words, words.hedge, t, low, t)
                is_head = t == head
                share = share_under(words, links, words.hedge, words.hedge[t], first, stop)
                if is_head or share >= MUCH_OF_CLAIM:
                    asserted = _is_asserted(words, links, spans, claim, h, head)
                    certain = asserted and not _may_be_hedged(words, links, h, first, stop)
                    prevented = words.hedge_kind[t] == cues.PREVENTED and words.negator[t] < 0
                    note(out, claim, HEDGE, h, t, graded(certain, prevented and is_head))
            elif (
                t >= 0 and words.hedge[t] < 0 and _takes_back(words, links, h, stated, first, stop)
            ):
                is_head = h == head_of(words, words.hedge, h, first, h)
                certain = is_head and new_words(words, links, first, stop) <= 2
                # A long sentence may name a thing, and tell in other words that it is not to be.
                near_copy = spare_words(words, links, spans, claim) <= FEW_SPARE_WORDS
                certain &= near_copy or (
                    is_predicate(words, t) and not words.traits[t] & shapes.ARABIC
                )
                note(
                    out, claim, HEDGE, h, t, graded(certain, words.hedge_kind[h] == cues.PREVENTED)
                )


@inlined
def _hedges_in(words: Words, first: int, stop: int) -> int:
    kinds = 0
    for word in range(first, stop):
        kinds |= words.hedge_kind[word] | words.cues[word] & cues.HEDGES
    return kinds


@inlined
def _own_hedges(words: Words, links: Links, first: int, stop: int) -> int:
    """The claim's hedges, but for those that only repeat a word of the text, like "risk of"."""
    kinds, repeated = cues.PLANNED | cues.FUTURE if _is_headline(words, first, stop) else 0, -1
    for h in range(first, stop):
        if words.hedge[h] != repeated or repeated < 0:
            kinds |= words.hedge_kind[h]
        if words.cues[h] & cues.HEDGES and links.relation[h] == SAME:
            repeated = words.token[h]
        else:
            kinds |= words.cues[h] & cues.HEDGES
    return kinds


@inlined
def _is_headline(words: Words, first: int, stop: int) -> bool:
    """Whether a claim starts like "Retailer to close", with no verb before the "to"."""
    for h in range(first + 1, min(stop, first + _NEAR)):
        if words.traits[h - 1] & (shapes.PAST | shapes.ARABIC | shapes.DEFINITE):
            break
        if words.marker[h] == cues.TO:
            subject = h == first + 1 or words.traits[h - 1] & shapes.NAME
            return bool(subject and not words.traits[h] & shapes.NOMINAL)
    return False


@inlined
def _is_asserted(words: Words, links: Links, spans: Spans, claim: int, h: int, head: int) -> bool:
    """Whether the claim states what a hedge governs, and does not just name something from it."""
    t = links.partner[h]
    named = words.traits[h] & shapes.ARABIC and words.traits[h] & shapes.NOMINAL
    if t == head and not named:
        after_subject = support_of(links, h - 1, spans.first[claim], h) == t - 1 >= 0
        if (
            after_subject
            or words.traits[h] & shapes.PASSIVE
            or _covers_scope(words, links, spans, claim, t)
        ):
            return True
    whole_clause = words.hedge_kind[t] & (cues.DENIED | cues.ALLEGED | cues.CONDITION)
    copy = new_words(words, links, spans.first[claim], spans.stop[claim]) == 0
    verb = is_predicate(words, h) or (
        copy and h > spans.first[claim] and words.traits[h] & shapes.PRESENT
    )
    return bool(verb and (whole_clause or t - head <= _NEAR))


@inlined
def _is_kept(words: Words, links: Links, h: int, claimed: int, first: int, stop: int) -> bool:
    """Whether the claim goes no further than the text's hedge allows."""
    t = links.partner[h]
    kind, claimed = words.hedge_kind[t], claimed | words.hedge_kind[h]
    if kind & cues.PREVENTED and words.negator[h] >= 0 and words.negator[t] < 0:
        return True
    if kind & cues.ENDED and words.traits[h] & shapes.PAST:
        return True
    if kind & cues.UNDONE:
        kept = claimed & kind & cues.UNDONE != 0
    elif kind == cues.FUTURE:  # headlines tell the future in the present tense
        kept = claimed & ~cues.UNDONE != 0 or not _is_past(words, h, t, first, stop)
    else:
        kept = claimed & (kind | cues.POSSIBLE | cues.ALLEGED) != 0
    return kept or _cue_is_linked(words, links, words.hedge[t], first, stop)


@inlined
def _is_past(words: Words, h: int, t: int, first: int, stop: int) -> bool:
    # "The city cut taxes" shows its tense only by the lack of an ending.
    past = (
        (t == 0 or words.hedge[t - 1] != words.hedge[t])
        and words.token[t] > words.hedge[t]
        and not words.traits[h] & (shapes.PRESENT | shapes.ARABIC)
    )
    for word in range(first, stop):
        past |= words.traits[word] & shapes.PAST != 0
    return bool(past)


@inlined
def _covers_scope(words: Words, links: Links, spans: Spans, claim: int, t: int) -> bool:
    """Whether the claim repeats much of what a hedge governs, and not just a name or two."""
    under = repeated = 0
    for other in range(spans.text_first[claim], spans.text_stop[claim]):
        if words.hedge[other] == words.hedge[t]:
            under += 1
            repeated += supported_by(links, other, spans.first[claim], spans.stop[claim]) >= 0
    return repeated >= _MUCH_OF_SCOPE * under


@inlined
def _may_be_hedged(words: Words, links: Links, h: int, first: int, stop: int) -> bool:
    """Whether the claim has a hedge of another kind, or a new word that may be an unlisted one."""
    t = links.partner[h]
    if words.hedge_kind[h] & ~cues.FUTURE and not words.hedge_kind[t] & cues.UNDONE:
        return True
    for before in range(first, h):
        known = supports(links.relation[before]) or links.elsewhere[before]
        if not known and not words.traits[before] & (shapes.NAME | shapes.LIGHT):
            return True
    return False


@inlined
def _takes_back(words: Words, links: Links, h: int, stated: int, first: int, stop: int) -> bool:
    """Whether the claim denies, or only foresees, what the text says has happened."""
    t, kind = links.partner[h], words.hedge_kind[h]
    if not 0 <= words.hedge[h] <= words.token[h] or words.negator[t] >= 0:
        return False
    undone = kind & cues.UNDONE and not stated & cues.UNDONE
    not_yet = kind & (cues.FUTURE | cues.PLANNED) and words.traits[t] & shapes.PAST
    done = not_yet and not stated and not words.traits[h] & shapes.PASSIVE
    return bool((undone or done) and not _cue_is_linked(words, links, words.hedge[h], first, stop))


@inlined
def _cue_is_linked(words: Words, links: Links, cue: int, first: int, stop: int) -> bool:
    for h in range(first, stop):
        t = support_of(links, h, first, stop)
        if t >= 0 and cue in (words.token[h], words.token[t]) and words.hedge[t] != cue:
            return True
    return False
