"""The guards on words at odds: another number, an opposite, or the other polarity."""

from sentail.entailment.aligned.guards.findings import (
    BAR,
    DOUBT,
    NUMBER,
    OPPOSITE,
    POLARITY,
    Findings,
    Spans,
    anchors,
    graded,
    new_words,
    note,
    support_of,
)
from sentail.entailment.aligned.matching import relations
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import OTHER_NUMBER, relate_numbers, supports
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import inlined, kernel

_CLEAR_OPINION = 0.3


@kernel
def guard_numbers(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        for h in range(first, stop):
            if not words.traits[h] & shapes.NUMBER:
                continue
            t, backed = links.partner[h], supports(links.relation[h])
            unit = _unit_of(words, h, first, stop)
            counted = support_of(links, unit, first, stop)
            count = _count_of(words, counted, spans.text_first[claim], spans.text_stop[claim])
            if count >= 0 and not (backed and _counts_alike(words, t, counted, spans, claim)):
                relation = relate_numbers(words, h, count)
                alike = _is_ordinal(words, h) == _is_ordinal(words, count)
                if relation == OTHER_NUMBER and alike:
                    note(
                        out, claim, NUMBER, h, count, graded(True, _both_asserted(words, h, count))
                    )
                    continue
                backed |= supports(relation)
            if backed or (links.elsewhere[h] and (counted < 0 or count < 0) and t < 0):
                continue
            in_place = (
                links.relation[h] == OTHER_NUMBER
                and _is_ordinal(words, h) == _is_ordinal(words, t)
                and (
                    anchors(links, h, t, first, stop) > 0 or _is_year(words, h) & _is_year(words, t)
                )
            )
            if in_place and not (words.traits[h] | words.traits[t]) & shapes.LIGHT:
                note(out, claim, NUMBER, h, t, graded(True, _both_asserted(words, h, t)))
            elif not words.traits[h] & shapes.LOOSE and not links.elsewhere[h]:
                note(out, claim, NUMBER, h, -1, DOUBT if words.bound[h] & cues.SCALES else BAR)


@inlined
def _unit_of(words: Words, number: int, first: int, stop: int) -> int:
    """The word that a number counts, or -1."""
    if number > first and words.cues[number - 1] & cues.UNIT and _touch(words, number - 1):
        return number - 1
    return number + 1 if number + 1 < stop and _touch(words, number) else -1


@inlined
def _counts_alike(words: Words, number: int, word: int, spans: Spans, claim: int) -> bool:
    unit = _unit_of(words, number, spans.text_first[claim], spans.text_stop[claim])
    return bool(unit >= 0 and words.lemma[unit] == words.lemma[word])


@inlined
def _count_of(words: Words, word: int, first: int, stop: int) -> int:
    """The number that counts a word, or -1."""
    for number in (word - 1, word + 1):
        is_number = word >= 0 and first <= number < stop and words.traits[number] & shapes.NUMBER
        if is_number and _unit_of(words, number, first, stop) == word:
            return number
    return -1


@inlined
def _touch(words: Words, word: int) -> bool:
    """Whether a word and the next are of one phrase."""
    same_segment = words.segment[word] == words.segment[word + 1]
    return bool(same_segment and words.marker[word] == words.marker[word + 1])


@inlined
def _is_ordinal(words: Words, word: int) -> bool:
    return bool(words.cues[word] & cues.ORDINAL)


@inlined
def _is_year(words: Words, word: int) -> bool:
    return bool(1000 < words.value[word] < 2100 and not words.bound[word])


@inlined
def _both_asserted(words: Words, h: int, t: int) -> bool:
    """ "Not three" and "not five" can both be true, and so can "may rise" and "may fall"."""
    unsure = (words.hedge_kind[h] | words.hedge_kind[t]) & ~cues.FUTURE
    return bool(words.negator[h] < 0 and words.negator[t] < 0 and not unsure)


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
                    plain = _both_asserted(words, h, t) and not _is_converse(links, h, first, stop)
                    alike = words.marker[h] == words.marker[t]
                    certain = alike and (beside or new_words(words, links, first, stop) <= 2)
                    certain |= (
                        new_words(words, links, first, stop) == 1
                        and anchors(links, h, t, first, stop) == 2
                    )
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
    polarity = words.polarity[word] if abs(words.polarity[word]) >= _CLEAR_OPINION else 0.0
    return -polarity if words.negator[word] >= 0 else polarity
