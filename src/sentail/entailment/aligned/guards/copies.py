"""The guards on near copies: a word that is replaced, added, or borrowed from another sentence."""

from sentail.entailment.aligned.guards.findings import (
    ADDED,
    DOUBT,
    FEW_SPARE_WORDS,
    REPLACED,
    Findings,
    Spans,
    anchors,
    graded,
    is_predicate,
    note,
    spare_words,
    support_of,
    supported_by,
)
from sentail.entailment.aligned.matching.alignment import LONGEST_SUBJECT, Links
from sentail.entailment.aligned.matching.relations import (
    NARROWER,
    OPPOSITE,
    RIVAL,
    likeness,
    supports,
)
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import inlined, kernel

_MOST_NEW_WORDS = 2
_MOST_SPARE_WORDS = 2
_MISSPELLED = 0.6
_AKIN = 0.45


@kernel
def guard_new_words(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        new, kept, breaks = _measure_copy(words, links, first, stop)
        spare = spare_words(words, links, spans, claim)
        in_order, same_words = breaks == 0, spare <= min(new, _MOST_SPARE_WORDS) and new == 1
        near_copy = new <= min(kept, _MOST_NEW_WORDS) and (in_order or same_words)
        for h in range(first, stop):
            t, traits, relation = links.partner[h], words.traits[h], links.relation[h]
            if relation <= OPPOSITE or traits & shapes.NUMBER:
                continue
            if links.elsewhere[h] and _check_borrowed(words, links, spans, claim, h, out):
                continue
            in_place = t >= 0 and anchors(links, h, t, first, stop) > 0
            if t >= 0 and _are_rivals(words, relation, h, t) and (in_place or near_copy):
                certain = (in_place and new <= _MOST_NEW_WORDS) or same_words or relation == RIVAL
                note(out, claim, REPLACED, h, t, graded(certain, False))
            elif words.cues[h] & cues.UNIVERSAL and near_copy | (new == 0):
                note(out, claim, ADDED, h, -1, graded(in_order, False))
            elif traits & shapes.LIGHT:
                continue
            elif (
                near_copy
                and t >= 0
                and (_fills_gap(words, links, h, t, first, stop) or not in_order)
            ):
                certain = new == 1 and in_order and _takes_place(words, links, h, t, first, stop)
                # In a digest of a long sentence, the new word is as often an unlisted synonym.
                certain &= spare <= FEW_SPARE_WORDS or traits & shapes.NAME != 0
                certain &= not _is_misspelled(words, h, t)
                note(out, claim, REPLACED, h, t, graded(certain, False))
            elif new == 1 and _is_other_thing(words, links, h, t, first, stop):
                note(out, claim, REPLACED, h, t, DOUBT)
            elif not links.elsewhere[h]:
                stands_out = traits & shapes.NAME or (new == 1 and spare <= FEW_SPARE_WORDS)
                other_event = new == 1 and _is_other_event(words, links, h, first, stop)
                if near_copy or stands_out or other_event:
                    note(out, claim, ADDED, h, -1, DOUBT)


@inlined
def _check_borrowed(
    words: Words, links: Links, spans: Spans, claim: int, h: int, out: Findings
) -> bool:
    """Look at a word that only another passage has. True if that settles it."""
    first, stop, low = spans.first[claim], spans.stop[claim], spans.text_first[claim]
    if is_predicate(words, h):  # "born in Busan" and "moved to Vienna" are not "born in Vienna"
        after = support_of(links, h + 1, first, stop)
        if after >= 0 and words.segment[h] == words.segment[h + 1] and h > first:
            note(out, claim, ADDED, h, -1, DOUBT)
        return False
    if h - first >= LONGEST_SUBJECT or not words.traits[low] & shapes.REFERS_BACK:
        return False
    for t in range(low, min(low + 2, spans.text_stop[claim])):  # "its rival" is not "it"
        owned = words.traits[t] & (shapes.SUFFIXED | shapes.VERB) == shapes.SUFFIXED
        if owned and supported_by(links, t, first, stop) < 0:
            note(out, claim, REPLACED, h, t, DOUBT)
    return True


@inlined
def _is_other_thing(words: Words, links: Links, h: int, t: int, first: int, stop: int) -> bool:
    """Whether a noun stands just where another does, in a claim that is otherwise reordered."""
    if t < 0 or h == first or is_predicate(words, h) or is_predicate(words, t):
        return False
    return words.marker[h] == words.marker[t] and _takes_place(words, links, h, t, first, stop)


@inlined
def _is_other_event(words: Words, links: Links, h: int, first: int, stop: int) -> bool:
    """Whether a verb like none in the text joins two words that are far apart there, or reversed.

    The vectors of Arabic verbs are too rough to tell.
    """
    if not is_predicate(words, h) or words.traits[h] & shapes.ARABIC or links.similarity[h] > _AKIN:
        return False
    before, after = support_of(links, h - 1, first, stop), support_of(links, h + 1, first, stop)
    return bool(min(before, after) >= 0 and not 0 < after - before <= FEW_SPARE_WORDS)


@inlined
def _is_misspelled(words: Words, h: int, t: int) -> bool:
    unknown = (words.traits[h] | words.traits[t]) & (shapes.UNKNOWN | shapes.NAME) == shapes.UNKNOWN
    return bool(unknown and likeness(words, h, t) >= _MISSPELLED)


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
def _are_rivals(words: Words, relation: int, h: int, t: int) -> bool:
    names = words.traits[h] & words.traits[t] & shapes.NAME and relation >= NARROWER
    return relation == RIVAL or bool(names and words.marker[h] == words.marker[t])


@inlined
def _fills_gap(words: Words, links: Links, h: int, t: int, first: int, stop: int) -> bool:
    """Whether `t` stands just where `h` would."""
    before, after = support_of(links, h - 1, first, stop), support_of(links, h + 1, first, stop)
    neighbour = before if 0 <= before == t - 1 else after if after == t + 1 else -1
    return bool(neighbour >= 0 and words.segment[t] == words.segment[neighbour])


@inlined
def _takes_place(words: Words, links: Links, h: int, t: int, first: int, stop: int) -> bool:
    """Whether the same words stand on both sides of `h` and of `t`, or the claim ends there."""
    before, after = support_of(links, h - 1, first, stop), support_of(links, h + 1, first, stop)
    return (h == first or 0 <= before == t - 1) and (h == stop - 1 or after == t + 1)
