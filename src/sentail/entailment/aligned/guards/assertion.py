"""The guards on what is asserted: negation, and what is only hedged, planned or denied."""

from sentail.entailment.aligned.guards.findings import (
    HEDGE,
    NEGATION,
    Findings,
    Spans,
    head_of,
    note,
    share_under,
    support_of,
    supported_by,
)
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import DENIED_OPPOSITE, SAME, supports
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import inlined, kernel

_MUCH_OF_CLAIM = 0.45
_UNDONE = cues.DENIED | cues.PREVENTED


@kernel
def guard_negation(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        for h in range(first, stop):
            t = support_of(links, h, first, stop)
            if t < 0 or (words.negator[h] < 0 and words.negator[t] < 0):
                continue
            if words.negator[t] >= 0:
                head = head_of(words, words.negator, t, spans.text_first[claim], t)
                twin = _twin(words, links, head, first, stop)
                if words.negator[h] >= 0:
                    # "Not all passed" and "did not say he passed" do not give "did not pass".
                    if twin < 0 and h == head_of(words, words.negator, h, first, h):
                        note(out, claim, NEGATION, h, head, False)
                elif _is_matched(words, links, words.negator[t], first, stop):
                    continue
                elif twin >= 0:
                    note(out, claim, NEGATION, twin, head, words.hedge[twin] < 0)
                elif share_under(words, links, words.negator, words.negator[t], first, stop) >= (
                    _MUCH_OF_CLAIM
                ):
                    note(out, claim, NEGATION, h, t, _is_predicate(words, t))
            elif not _is_matched(words, links, words.negator[h], first, stop):
                head = head_of(words, words.negator, h, first, h)
                plain = (head == h or _is_predicate(words, h)) and words.hedge[t] < 0
                note(out, claim, NEGATION, h, t, plain)


@inlined
def _twin(words: Words, links: Links, t: int, first: int, stop: int) -> int:
    """The claim's word for `t`, even if the text says it twice and it is linked to the other."""
    for h in range(first, stop):
        if links.relation[h] == SAME and words.lemma[h] == words.lemma[t]:
            return h
    return supported_by(links, t, first, stop)


@inlined
def _is_predicate(words: Words, word: int) -> bool:
    return bool(words.traits[word] & (shapes.VERB | shapes.PAST))


@inlined
def _is_matched(words: Words, links: Links, negator: int, first: int, stop: int) -> bool:
    """Whether the other side answers a negator with its own, with "refused" or an opposite."""
    for h in range(first, stop):
        t = links.partner[h]
        if not supports(links.relation[h]) or negator not in (words.negator[h], words.negator[t]):
            continue
        ours = words.negator[h] >= 0 or words.hedge_kind[h] & cues.PREVENTED
        theirs = words.negator[t] >= 0 or words.hedge_kind[t] & cues.PREVENTED
        if links.relation[h] == DENIED_OPPOSITE or (ours and theirs):
            return True
    return False


@kernel
def guard_hedges(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        claimed = stated = 0
        for h in range(first, stop):
            claimed |= words.hedge_kind[h] | words.cues[h] & cues.HEDGES
        for t in range(spans.text_first[claim], spans.text_stop[claim]):
            stated |= words.hedge_kind[t] | words.cues[t] & cues.HEDGES
        for h in range(first, stop):
            t = support_of(links, h, first, stop)
            if t < 0:
                continue
            if words.hedge[t] >= 0 and not _is_kept(words, links, h, t, claimed, first, stop):
                is_head = t == head_of(words, words.hedge, t, spans.text_first[claim], t)
                share = share_under(words, links, words.hedge, words.hedge[t], first, stop)
                if is_head or share >= _MUCH_OF_CLAIM:
                    prevented = words.hedge_kind[t] == cues.PREVENTED and words.negator[t] < 0
                    note(out, claim, HEDGE, h, t, prevented and is_head)
            elif words.hedge[t] < 0 and words.negator[t] < 0 and words.hedge[h] >= 0:
                kind = words.hedge_kind[h]
                undone = kind & _UNDONE and not stated & _UNDONE
                not_yet = kind & (cues.FUTURE | cues.PLANNED) and words.traits[t] & shapes.PAST
                done = not_yet and not stated and not words.traits[h] & shapes.PASSIVE
                if (undone or done) and not _cue_is_linked(
                    words, links, words.hedge[h], first, stop
                ):
                    note(out, claim, HEDGE, h, t, kind == cues.PREVENTED)


@inlined
def _is_kept(
    words: Words, links: Links, h: int, t: int, claimed: int, first: int, stop: int
) -> bool:
    """Whether the claim goes no further than the text's hedge allows."""
    kind = words.hedge_kind[t]
    if kind & cues.PREVENTED and words.negator[h] >= 0 and words.negator[t] < 0:
        return True
    if kind & _UNDONE:
        kept = claimed & kind & _UNDONE != 0
    elif kind == cues.FUTURE:  # headlines tell the future in the present tense
        kept = claimed != 0 or not _is_past(words, first, stop)
    else:
        kept = claimed & (kind | cues.POSSIBLE | cues.ALLEGED) != 0
    return kept or _cue_is_linked(words, links, words.hedge[t], first, stop)


@inlined
def _is_past(words: Words, first: int, stop: int) -> bool:
    past = False
    for h in range(first, stop):
        past |= words.traits[h] & shapes.PAST != 0
    return past


@inlined
def _cue_is_linked(words: Words, links: Links, cue: int, first: int, stop: int) -> bool:
    for h in range(first, stop):
        t = support_of(links, h, first, stop)
        if t >= 0 and cue in (words.token[h], words.token[t]) and words.hedge[t] != cue:
            return True
    return False
