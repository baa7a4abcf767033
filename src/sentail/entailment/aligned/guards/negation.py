"""The guard on a matched word that is negated on one side only."""

from sentail.entailment.aligned.guards.findings import (
    BAR,
    DOUBT,
    MUCH_OF_CLAIM,
    NEGATION,
    Findings,
    Spans,
    graded,
    head_of,
    is_predicate,
    new_words,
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

_NEAR = 3  # in words from the start of a scope


@kernel
def guard_negation(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        for h in range(first, stop):
            t = support_of(links, h, first, stop)
            if t >= 0 and words.negator[t] >= 0:
                _check_text_negator(words, links, spans, claim, h, out)
            elif (
                t >= 0
                and words.negator[h] >= 0
                and not _is_matched(words, links, words.negator[h], first, stop)
            ):
                head = head_of(words, words.negator, h, first, h)
                plain = (head == h or is_predicate(words, h)) and not words.hedge_kind[
                    t
                ] & ~cues.FUTURE
                # "Did not agree" for "ended without a deal"
                reworded = not supports(links.relation[head]) and _is_negative(words, spans, claim)
                note(out, claim, NEGATION, h, t, graded(not reworded, plain))


@inlined
def _check_text_negator(
    words: Words, links: Links, spans: Spans, claim: int, h: int, out: Findings
) -> None:
    first, stop, t = spans.first[claim], spans.stop[claim], links.partner[h]
    head = head_of(words, words.negator, t, spans.text_first[claim], t)
    twin = _twin(words, links, head, first, stop)
    if words.negator[h] >= 0:
        # "Not all passed" and "did not say he passed" do not give "did not pass".
        if twin < 0 and h == head_of(words, words.negator, h, first, h):
            reworded = new_words(words, links, first, stop) > 0 and not words.cues[head] & cues.KEPT
            note(out, claim, NEGATION, h, head, DOUBT if reworded else BAR)
    elif _is_matched(words, links, words.negator[t], first, stop):
        return
    elif twin >= 0:
        if not _is_shared_subject(words, links, twin, t, head, first, stop):
            unsure = words.hedge_kind[twin] & ~(cues.FUTURE | words.hedge_kind[head] & cues.PLANNED)
            note(out, claim, NEGATION, twin, head, graded(True, not unsure))
    elif share_under(words, links, words.negator, words.negator[t], first, stop) >= MUCH_OF_CLAIM:
        certain = is_predicate(words, t) or (
            t - head <= _NEAR and new_words(words, links, first, stop) == 0
        )
        note(out, claim, NEGATION, h, t, graded(certain, is_predicate(words, t)))


@inlined
def _is_shared_subject(
    words: Words, links: Links, twin: int, t: int, head: int, first: int, stop: int
) -> bool:
    """In لا يبيع المحل الحليب بل يبيع العصير, the subject serves the second verb too."""
    if t > head + 1 or not words.traits[head] & shapes.VERB:
        return False
    last = support_of(links, stop - 1, first, stop)
    return bool(
        last > head + 2 and words.negator[last] < 0 and words.lemma[last - 1] == words.lemma[twin]
    )


@inlined
def _is_negative(words: Words, spans: Spans, claim: int) -> bool:
    negative = False
    for t in range(spans.text_first[claim], spans.text_stop[claim]):
        negative |= words.negator[t] >= 0
    return negative


@inlined
def _twin(words: Words, links: Links, t: int, first: int, stop: int) -> int:
    """The claim's word for `t`, even if the text says it twice and it is linked to the other."""
    for h in range(first, stop):
        if links.relation[h] == SAME and words.lemma[h] == words.lemma[t]:
            return h
    return supported_by(links, t, first, stop)


@inlined
def _is_matched(words: Words, links: Links, negator: int, first: int, stop: int) -> bool:
    """Whether the other side answers a negator with its own, with "refused" or an opposite."""
    for h in range(first, stop):
        t = links.partner[h]
        if not supports(links.relation[h]) or negator not in (words.negator[h], words.negator[t]):
            continue
        ours = words.negator[h] >= 0 or words.hedge_kind[h] & cues.UNDONE
        theirs = words.negator[t] >= 0 or words.hedge_kind[t] & cues.UNDONE
        if links.relation[h] == DENIED_OPPOSITE or (ours and theirs):
            return True
    return False
