"""The guard on a number that the text does not give, or gives otherwise or in another unit."""

from sentail.entailment.aligned.guards.findings import (
    BAR,
    DOUBT,
    NUMBER,
    Findings,
    Spans,
    anchors,
    are_twins,
    both_asserted,
    graded,
    is_predicate,
    note,
    support_of,
    supported_by,
)
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import (
    OTHER_NUMBER,
    RIVAL,
    relate_numbers,
    supports,
)
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import inlined, kernel

_MEASURES = cues.UNIT | cues.TIME
_OF = cues.OF | cues.FROM


@kernel
def guard_numbers(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    for claim in range(len(spans.first)):
        for h in range(spans.first[claim], spans.stop[claim]):
            if words.traits[h] & shapes.NUMBER:
                _check_value(words, links, spans, claim, h, out)
                if supports(links.relation[h]) and not words.traits[h] & shapes.LOOSE:
                    _check_unit(words, links, spans, claim, h, out)


@inlined
def _check_value(
    words: Words, links: Links, spans: Spans, claim: int, h: int, out: Findings
) -> None:
    first, stop = spans.first[claim], spans.stop[claim]
    t, backed = links.partner[h], supports(links.relation[h])
    unit = _unit_of(words, h, first, stop)
    counted = support_of(links, unit, first, stop)
    count = _count_of(words, counted, spans.text_first[claim], spans.text_stop[claim])
    if count >= 0 and not (backed and _counts_too(words, links, spans, claim, h, counted)):
        relation = relate_numbers(words, h, count)
        if relation == OTHER_NUMBER and _is_ordinal(words, h) == _is_ordinal(words, count):
            note(out, claim, NUMBER, h, count, graded(True, both_asserted(words, h, count)))
            return
        backed |= supports(relation)
    if backed or (links.elsewhere[h] and (counted < 0 or count < 0) and t < 0):
        return
    in_place = (
        links.relation[h] == OTHER_NUMBER
        and _is_ordinal(words, h) == _is_ordinal(words, t)
        and (anchors(links, h, t, first, stop) > 0 or is_year(words, h) & is_year(words, t))
    )
    if in_place and not (words.traits[h] | words.traits[t]) & shapes.LIGHT:
        # 14 days may well be two weeks.
        converted = unit >= 0 and words.cues[unit] & _MEASURES and links.relation[unit] == RIVAL
        note(out, claim, NUMBER, h, t, graded(True, both_asserted(words, h, t) and not converted))
    elif not words.traits[h] & shapes.LOOSE and not links.elsewhere[h]:
        note(out, claim, NUMBER, h, -1, DOUBT if words.bound[h] & cues.SCALES else BAR)
    elif links.relation[h] == OTHER_NUMBER and anchors(links, h, t, first, stop):
        note(out, claim, NUMBER, h, t, DOUBT)  # "a third" for "half"


@inlined
def _check_unit(
    words: Words, links: Links, spans: Spans, claim: int, h: int, out: Findings
) -> None:
    """$5 is not €5, and 40% of patients are not 40 patients."""
    first, stop, t = spans.first[claim], spans.stop[claim], links.partner[h]
    ours = _unit_of(words, h, first, stop)
    theirs = _unit_of(words, t, spans.text_first[claim], spans.text_stop[claim])
    if min(ours, theirs) < 0 or is_year(words, h):
        return
    partner = support_of(links, ours, first, stop)
    if partner >= 0 and (abs(partner - t) == 1 or are_twins(words, partner, theirs)):
        return
    if supported_by(links, theirs, first, stop) >= 0:
        return
    rivals = links.relation[ours] == RIVAL or partner >= 0
    if words.cues[ours] & words.cues[theirs] & (_MEASURES if rivals else cues.UNIT):
        note(out, claim, NUMBER, ours, theirs, graded(True, rivals and both_asserted(words, h, t)))
    elif words.cues[theirs] & cues.UNIT and partner > theirs and words.marker[partner] & _OF:
        note(out, claim, NUMBER, ours, theirs, BAR)


@inlined
def _unit_of(words: Words, number: int, first: int, stop: int) -> int:
    """The word that a number counts, or -1."""
    symbol = number > first and words.cues[number - 1] & cues.UNIT and _touch(words, number - 1)
    if symbol and not words.traits[number - 1] & shapes.ARABIC:
        return number - 1
    if number + 1 == stop or words.segment[number] != words.segment[number + 1]:
        return -1
    if words.traits[number + 1] & (shapes.NUMBER | shapes.LOOSE) == shapes.NUMBER:
        return -1
    percent = words.cues[number + 1] & cues.UNIT and words.traits[number + 1] & shapes.ARABIC
    return number + 1 if percent or _touch(words, number) else -1  # في المئة has a preposition


@inlined
def measure_alike(words: Words, one: int, other: int, first: int, stop: int) -> bool:
    """Whether two numbers of a sentence may count the same thing."""
    bare = _is_bare(words, one, first, stop) or _is_bare(words, other, first, stop)
    ours, theirs = _unit_of(words, one, first, stop), _unit_of(words, other, first, stop)
    return bare or is_year(words, one) or are_twins(words, ours, theirs)


@inlined
def _is_bare(words: Words, number: int, first: int, stop: int) -> bool:
    """Whether a number leaves unsaid what it counts: "and 40 were hurt", "and 40 others"."""
    unit = _unit_of(words, number, first, stop)
    if unit < 0 or (words.traits[unit] & shapes.LIGHT and words.cues[unit] & cues.PRONOUN):
        return True
    return is_predicate(words, unit) and not words.traits[unit] & shapes.ARABIC


@inlined
def _counts_too(words: Words, links: Links, spans: Spans, claim: int, h: int, word: int) -> bool:
    """Whether the partner of `h` counts `word` too, as in "killed 12 people and injured 40"."""
    first, stop, t = spans.first[claim], spans.stop[claim], links.partner[h]
    low, high = spans.text_first[claim], spans.text_stop[claim]
    if not _is_bare(words, t, low, high):
        return are_twins(words, _unit_of(words, t, low, high), word)
    for other in range(first, stop):
        near = support_of(links, other, first, stop)
        if other != h and word < near and words.segment[near] == words.segment[t]:
            return True
    return False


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
def is_year(words: Words, word: int) -> bool:
    return bool(1000 < words.value[word] < 2100 and not words.bound[word])
