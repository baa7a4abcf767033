"""The guards on words at odds: an opposite, or the other polarity."""

from sentail.entailment.aligned.guards.findings import (
    OPPOSITE,
    POLARITY,
    Findings,
    Spans,
    anchors,
    both_asserted,
    graded,
    new_words,
    note,
    support_of,
)
from sentail.entailment.aligned.matching import relations
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import supports
from sentail.entailment.aligned.reading import shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import inlined, kernel

_CLEAR_OPINION = 0.3


@kernel
def guard_opposites(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        for h in range(first, stop):
            t = links.partner[h]
            if t < 0 or supports(links.relation[h]):
                continue
            beside = anchors(links, h, t, first, stop) > 0 or stop - first == 1
            if links.relation[h] == relations.OPPOSITE:
                if beside or _shares_segment(words, links, t, first, stop):
                    plain = both_asserted(words, h, t) and not _is_converse(links, h, first, stop)
                    new, alike = (
                        new_words(words, links, first, stop),
                        words.marker[h] == words.marker[t],
                    )
                    certain = new == 1 or (alike and (beside or new == 2))
                    note(out, claim, OPPOSITE, h, t, graded(certain, plain))
            elif beside and _opinion(words, h) * _opinion(words, t) < 0:
                stated = words.hedge[h] < 0 and words.hedge[t] < 0
                note(out, claim, POLARITY, h, t, graded(True, stated and words.negator[t] < 0))


@inlined
def _shares_segment(words: Words, links: Links, t: int, first: int, stop: int) -> bool:
    for h in range(first, stop):
        if supports(links.relation[h]) and words.segment[links.partner[h]] == words.segment[t]:
            return True
    return False


@inlined
def _is_converse(links: Links, h: int, first: int, stop: int) -> bool:
    """Whether the parties changed sides too: "A is taller than B", "B is shorter than A"."""
    before, after = support_of(links, h - 1, first, stop), support_of(links, h + 1, first, stop)
    return bool(0 <= after < links.partner[h] < before)


@inlined
def _opinion(words: Words, word: int) -> float:
    clear = abs(words.polarity[word]) >= _CLEAR_OPINION and not words.traits[word] & shapes.LIGHT
    polarity = words.polarity[word] if clear else 0.0
    return -polarity if words.negator[word] >= 0 else polarity
