"""The guards on near copies: a word that is replaced, added, or moved from another clause."""

from sentail.entailment.aligned.guards import findings
from sentail.entailment.aligned.guards.findings import (
    ADDED,
    BAR,
    DOUBT,
    REPLACED,
    Findings,
    Spans,
    anchors,
    graded,
    is_party,
    new_words,
    note,
    support_of,
    supported_by,
)
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import (
    NARROWER,
    OPPOSITE,
    OTHER_NUMBER,
    RIVAL,
    relate,
    supports,
)
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.entries import Entries
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import Array, inlined, kernel

_MOST_NEW_WORDS = 2
_MOST_SPARE_WORDS = 2


@kernel
def guard_new_words(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        new, kept, breaks = _measure_copy(words, links, first, stop)
        spare = _spare_words(words, links, spans, claim)
        in_order, same_words = breaks == 0, spare <= min(new, _MOST_SPARE_WORDS) and new == 1
        near_copy = new <= min(kept, _MOST_NEW_WORDS) and (in_order or same_words)
        for h in range(first, stop):
            t, traits = links.partner[h], words.traits[h]
            if links.relation[h] <= OPPOSITE or traits & shapes.NUMBER:
                continue
            if (
                links.elsewhere[h]
                and words.traits[spans.text_first[claim]] & shapes.REFERS_BACK
                and h - first < 3
            ):
                continue
            in_place = t >= 0 and anchors(links, h, t, first, stop) > 0
            if t >= 0 and _are_rivals(words, links.relation[h], h, t):
                if in_place or near_copy:
                    certain = (
                        (in_place and new <= _MOST_NEW_WORDS)
                        or same_words
                        or links.relation[h] == RIVAL
                    )
                    note(out, claim, REPLACED, h, t, graded(certain, False))
            elif words.cues[h] & cues.UNIVERSAL and near_copy | (new == 0):
                note(out, claim, ADDED, h, -1, BAR if in_order else DOUBT)
            elif near_copy and not traits & shapes.LIGHT:
                if t >= 0 and (_fills_gap(words, links, h, t, first, stop) or not in_order):
                    certain = (
                        new == 1 and in_order and _takes_place(words, links, h, t, first, stop)
                    )
                    note(out, claim, REPLACED, h, t, graded(certain, False))
                elif not links.elsewhere[h]:
                    note(out, claim, ADDED, h, -1, DOUBT)
            elif traits & shapes.NAME and not traits & shapes.LIGHT and not links.elsewhere[h]:
                note(out, claim, ADDED, h, -1, DOUBT)


@inlined
def _measure_copy(words: Words, links: Links, first: int, stop: int) -> tuple[int, int, int]:
    """How many words of a claim are new, how many kept, and how often it jumps about the text."""
    new = kept = breaks = skipped = 0
    previous = -1
    for h in range(first, stop):
        t, movable = links.partner[h], words.cues[h] & cues.TIME
        if not supports(links.relation[h]):
            new += not words.traits[h] & shapes.LIGHT
            skipped += 1
        else:
            kept += 1
            breaks += previous >= 0 and not movable and not -1 <= t - previous <= skipped + 2
            previous, skipped = t, 0
    return new, kept, breaks


@inlined
def _spare_words(words: Words, links: Links, spans: Spans, claim: int) -> int:
    """How many words of the passage support nothing."""
    spare = 0
    for t in range(spans.text_first[claim], spans.text_stop[claim]):
        used = supported_by(links, t, spans.first[claim], spans.stop[claim]) >= 0
        spare += not used and not words.traits[t] & shapes.LIGHT
    return spare


@inlined
def _are_rivals(words: Words, relation: int, h: int, t: int) -> bool:
    names = words.traits[h] & words.traits[t] & shapes.NAME and relation >= NARROWER
    return relation == RIVAL or bool(names and words.marker[h] == words.marker[t])


@inlined
def _fills_gap(words: Words, links: Links, h: int, t: int, first: int, stop: int) -> bool:
    """Whether `t` stands just where `h` would."""
    before, after = support_of(links, h - 1, first, stop), support_of(links, h + 1, first, stop)
    beside = before == t - 1 or after == t + 1
    return bool(beside and words.segment[t] == words.segment[before if before == t - 1 else after])


@inlined
def _takes_place(words: Words, links: Links, h: int, t: int, first: int, stop: int) -> bool:
    """Whether the same words stand on both sides of `h` and of `t`, or the claim ends there."""
    before, after = support_of(links, h - 1, first, stop), support_of(links, h + 1, first, stop)
    return (h == first or before == t - 1) and (h == stop - 1 or after == t + 1)


@kernel
def guard_moved_words(
    words: Words, links: Links, spans: Spans, entries: Entries, vectors: Array, out: Findings
) -> None:
    """ "Sales rose and costs fell" has both words of "sales fell", but apart."""
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        low, high = spans.text_first[claim], spans.text_stop[claim]
        copy = new_words(words, links, first, stop) == 0
        for h in range(first, stop):
            for step in (-1, 1):
                own, anchor = (
                    support_of(links, h, first, stop),
                    support_of(links, h + step, first, stop),
                )
                if min(own, anchor) < 0 or words.segment[h] != words.segment[h + step]:
                    continue
                # The word in the place that the claim gives `h`, and the one beside its own source.
                rival, neighbour = anchor - step, own + step
                if words.segment[own] == words.segment[anchor] or not low <= rival < high:
                    continue
                if words.segment[rival] != words.segment[anchor] or words.traits[h] & shapes.LIGHT:
                    continue
                relation = relate(words, entries, vectors, h, rival)
                if supports(relation) or supported_by(links, rival, first, stop) >= 0:
                    continue
                beyond = support_of(links, h - step, first, stop)
                enclosed = beyond == rival - step and beyond >= 0
                engaged = low <= neighbour < high and words.segment[neighbour] == words.segment[own]
                spare = engaged and supported_by(links, neighbour, first, stop) < 0
                if relation == OPPOSITE and (spare or (enclosed and engaged)):
                    note(
                        out, claim, findings.OPPOSITE, h, rival, graded(True, words.negator[h] < 0)
                    )
                elif (spare and relation == OTHER_NUMBER) or (
                    engaged and _is_parallel(words, links, own, anchor, first, stop, low, high)
                ):
                    guard = findings.NUMBER if relation == OTHER_NUMBER else REPLACED
                    note(
                        out,
                        claim,
                        guard,
                        h,
                        rival,
                        graded(copy or relation == OTHER_NUMBER, relation == OTHER_NUMBER),
                    )
                elif (enclosed and is_party(words, rival)) or (
                    spare and step == 1 and _is_subject(words, rival, low) and not words.marker[h]
                ):
                    note(out, claim, REPLACED, h, rival, graded(copy, False))


@inlined
def _is_subject(words: Words, word: int, low: int) -> bool:
    opens = word == low or words.segment[word - 1] != words.segment[word]
    compound = words.token[word + 1] == words.token[word] + 1 and not words.traits[word + 1] & (
        shapes.ARABIC | shapes.PAST | shapes.PRESENT
    )
    return bool(opens and not compound and is_party(words, word))


@inlined
def _is_parallel(
    words: Words, links: Links, own: int, anchor: int, first: int, stop: int, low: int, high: int
) -> bool:
    """Whether two clauses share the claim's word at `anchor`, and each has something else too."""
    repeated = spare = False
    for t in range(low, high):
        if words.segment[t] == words.segment[own] and not words.traits[t] & shapes.LIGHT:
            twin = words.lemma[t] == words.lemma[anchor]
            repeated |= twin
            spare |= not twin and supported_by(links, t, first, stop) < 0
    return repeated and spare
