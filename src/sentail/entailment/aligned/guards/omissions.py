"""The guard on a word that a claim leaves out, though the rest does not hold without it."""

from sentail.entailment.aligned.guards.findings import (
    DOUBT,
    DROPPED,
    Findings,
    Spans,
    graded,
    new_words,
    note,
    support_of,
    supported_by,
)
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import inlined, kernel

_LONGEST_TITLE = 3
_OVER = shapes.PAST | shapes.AFTER_WAS
_ENDS_TITLE = shapes.NOMINAL | shapes.INFLECTED


@kernel
def guard_omissions(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        for t in range(spans.text_first[claim], spans.text_stop[claim]):
            if words.cues[t] & cues.FORMER:
                _check_former(words, links, spans, claim, t, out)
        for h in range(first, stop):
            t = support_of(links, h, first, stop)
            if t <= spans.text_first[claim] or words.segment[t - 1] != words.segment[t]:
                continue
            before = support_of(links, h - 1, first, stop)
            replaced = h > first and before < 0  # which is for another guard to judge
            if replaced or supported_by(links, t - 1, first, stop) >= 0:
                continue
            other_preposition = (
                words.marker[h]
                and cues.OF not in (words.marker[h], words.marker[t])
                and 0 <= before == t - 2
            )
            # In "a daughter of Ann who won", it may be Ann who won.
            described = False
            for later in range(t + 1, min(t + 4, spans.text_stop[claim])):
                described |= words.traits[later] & shapes.OPENS_RELATIVE != 0
            if (_is_needed(words, t - 1) and not described) or (
                other_preposition and words.cues[t - 1] & cues.RELATION
            ):
                certain = new_words(words, links, first, stop) == 0
                note(out, claim, DROPPED, h, t - 1, graded(certain, False))


@inlined
def _check_former(
    words: Words, links: Links, spans: Spans, claim: int, cue: int, out: Findings
) -> None:
    """ "The former minister Ali" gives "Ali" and "was a minister", but not "the minister"."""
    first, stop = spans.first[claim], spans.stop[claim]
    for h in range(first, stop):
        if words.cues[h] & cues.FORMER:
            return
    step = -1 if words.traits[cue] & shapes.ARABIC else 1
    t = cue + step
    while spans.text_first[claim] <= t < spans.text_stop[claim] and abs(t - cue) <= _LONGEST_TITLE:
        gap = abs(words.token[t] - words.token[t - step])
        if gap > 1 + (t == cue + step) or words.segment[t] != words.segment[cue]:
            return
        if not words.cues[t] & cues.NAME:  # which "the former Kenyan minister" passes over
            h = supported_by(links, t, first, stop)
            if h >= 0 and not words.traits[h] & _OVER and not words.cues[t] & cues.TIME:
                note(out, claim, DROPPED, h, cue, DOUBT)
            ahead = min(max(t + step, spans.text_first[claim]), spans.text_stop[claim] - 1)
            if words.traits[ahead] & _ENDS_TITLE or words.traits[t] & _OVER:
                return
        t += step


@inlined
def _is_needed(words: Words, word: int) -> bool:
    """Of "the vice president", "few voters", "the son of the minister" and شقيق الوزير."""
    cue, traits, next_traits = words.cues[word], words.traits[word], words.traits[word + 1]
    adjacent = words.token[word + 1] == words.token[word] + 1
    if cue & cues.QUALIFIER:
        return bool(adjacent and not (cue & cues.KEPT and traits & shapes.DEFINITE))  # "a few"
    if not cue & cues.ASSOCIATE or not next_traits & shapes.NOMINAL:
        return False
    if traits & shapes.ARABIC:
        return bool(adjacent and not traits & (shapes.DEFINITE | shapes.SUFFIXED))
    return bool(words.marker[word + 1] == cues.OF and not words.marker[word])
