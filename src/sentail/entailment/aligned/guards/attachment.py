"""The guards on a claim whose words are all in the text, but belong to other things there."""

from sentail.entailment.aligned.guards import findings
from sentail.entailment.aligned.guards.findings import (
    DOUBT,
    REPLACED,
    Findings,
    Spans,
    both_asserted,
    graded,
    is_party,
    is_predicate,
    new_words,
    note,
    support_of,
    supported_by,
)
from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import (
    OPPOSITE,
    RIVAL,
    relate,
    supports,
)
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.entries import Entries
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import Array, inlined, kernel


@kernel
def guard_moved_words(
    words: Words, links: Links, spans: Spans, entries: Entries, vectors: Array, out: Findings
) -> None:
    """ "Sales rose and costs fell" has both words of "sales fell", but apart."""
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        low, high = spans.text_first[claim], spans.text_stop[claim]
        for h in range(first, stop):
            for step in (-1, 1):
                own = support_of(links, h, first, stop)
                anchor = support_of(links, h + step, first, stop)
                rival = anchor - step  # the word in the place that the claim gives `h`
                if min(own, anchor) < 0 or words.segment[h] != words.segment[h + step]:
                    continue
                if words.traits[h] & shapes.ARABIC:
                    _check_direction(words, links, spans, entries, vectors, claim, h, anchor, out)
                if not low <= rival < high or words.segment[rival] != words.segment[anchor]:
                    continue
                relation = relate(words, entries, vectors, h, rival)
                taken = supports(relation) or supported_by(links, rival, first, stop) >= 0
                if not taken and not words.traits[h] & shapes.LIGHT:
                    _weigh_move(words, links, spans, claim, h, step, relation, out)


@inlined
def _check_direction(
    words: Words,
    links: Links,
    spans: Spans,
    entries: Entries,
    vectors: Array,
    claim: int,
    h: int,
    anchor: int,
    out: Findings,
) -> None:
    """الذهب يصعد مع هبوط الدولار puts the opposite of هبوط next to الذهب, on whichever side."""
    first, stop, own = spans.first[claim], spans.stop[claim], links.partner[h]
    for step in (-1, 1):
        near = support_of(links, h + step, first, stop)
        if near >= 0 and abs(near - own) == 1 and words.segment[near] == words.segment[own]:
            return
    for t in (anchor - 1, anchor + 1):
        inside = spans.text_first[claim] <= t < spans.text_stop[claim]
        touches = inside and abs(words.token[t] - words.token[anchor]) == 1
        touches = touches and words.segment[t] == words.segment[anchor] == words.segment[own]
        free = t != own and supported_by(links, t, max(first, h - 1), min(stop, h + 2)) < 0
        if touches and free and relate(words, entries, vectors, h, t) == OPPOSITE:
            note(out, claim, findings.OPPOSITE, h, t, graded(True, both_asserted(words, h, t)))


@inlined
def _weigh_move(
    words: Words,
    links: Links,
    spans: Spans,
    claim: int,
    h: int,
    step: int,
    relation: int,
    out: Findings,
) -> None:
    first, stop = spans.first[claim], spans.stop[claim]
    low, high = spans.text_first[claim], spans.text_stop[claim]
    own, anchor = links.partner[h], links.partner[h + step]
    rival, neighbour = anchor - step, own + step
    engaged = low <= neighbour < high and words.segment[neighbour] == words.segment[own]
    spare = engaged and supported_by(links, neighbour, first, stop) < 0
    other_owner = spare and words.lemma[neighbour] != words.lemma[anchor]
    if (
        relation == RIVAL
        and other_owner
        and not is_predicate(words, neighbour)
        and neighbour != rival
        and words.marker[rival] == words.marker[h]
    ):
        note(out, claim, REPLACED, h, rival, DOUBT)
    if words.segment[own] == words.segment[anchor]:
        return
    enclosed = 0 <= support_of(links, h - step, first, stop) == rival - step
    subject = spare and step == 1 and _is_subject(words, rival, low) and not words.marker[h]
    if relation == OPPOSITE and (spare or (enclosed and engaged)):
        note(out, claim, findings.OPPOSITE, h, rival, graded(True, words.negator[h] < 0))
    elif subject or (enclosed and is_party(words, rival)):
        note(
            out, claim, REPLACED, h, rival, graded(new_words(words, links, first, stop) == 0, False)
        )


@inlined
def _is_subject(words: Words, word: int, low: int) -> bool:
    opens = word == low or words.segment[word - 1] != words.segment[word]
    compound = words.token[word + 1] == words.token[word] + 1 and not words.traits[word + 1] & (
        shapes.ARABIC | shapes.PAST | shapes.PRESENT
    )
    return bool(opens and not compound and is_party(words, word))


@kernel
def guard_verbs(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    """Whether the claim's verb has another subject or object in the text."""
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        low = spans.text_first[claim]
        for h in range(first + 1, stop):
            x, y = support_of(links, h - 1, first, stop), support_of(links, h, first, stop)
            if min(x, y) < 0 or words.segment[h - 1] != words.segment[h]:
                continue
            if (
                is_predicate(words, h)
                and is_predicate(words, y)
                and x < y
                and not words.marker[h - 1]
            ):
                subject = _true_subject(words, x, y, low)
                if subject >= 0 and supported_by(links, subject, first, stop) < 0:
                    note(out, claim, REPLACED, h - 1, subject, DOUBT)
            elif (
                words.cues[x] & cues.RELATION
                and y < x
                and _governs_other(words, links, spans, claim, x)
            ):
                note(out, claim, REPLACED, h, x + 1, DOUBT)
            elif is_predicate(words, h - 1) and x + 2 < y and _has_other_verb(words, x, y, h):
                own_object = supported_by(links, x + 1, first, stop)
                if max(own_object, supported_by(links, y - 1, first, stop)) < 0:
                    note(out, claim, REPLACED, h, x + 1, DOUBT)


@inlined
def _governs_other(words: Words, links: Links, spans: Spans, claim: int, t: int) -> bool:
    """ "With the rebels against the army" is not "against the rebels"."""
    follows = t + 1 < spans.text_stop[claim] and words.segment[t + 1] == words.segment[t]
    return bool(follows and supported_by(links, t + 1, spans.first[claim], spans.stop[claim]) < 0)


@inlined
def _true_subject(words: Words, word: int, verb: int, low: int) -> int:
    """The verb's subject, if `word` only qualifies it, or -1. It goes by English word order."""
    traits = words.traits[word]
    if traits & shapes.ARABIC or words.segment[word] != words.segment[verb]:
        return -1
    if verb == word + 2:  # "the company's lawyer", but not "John Smith" or "the firm quickly"
        head, close = word + 1, words.token[word + 1] - words.token[word] == 2
        noun = not words.traits[head] & (
            shapes.PAST | shapes.PASSIVE | shapes.LIGHT | shapes.DEFINITE | shapes.NUMBER
        )
        return head if close and noun and not words.marker[head] else -1
    if verb > word + 1 or word == low or not traits & shapes.NOMINAL:
        return -1
    if words.traits[word - 1] & shapes.OPENS_RELATIVE and word - 2 >= low:  # "who treated the man"
        adjacent = words.token[verb] == words.token[word] + 1
        return word - 2 if adjacent and words.traits[word - 1] & shapes.INFLECTED else -1
    reduced = words.traits[verb] & shapes.PASSIVE  # "the wife of a man killed by"
    return word - 1 if words.marker[word] and is_party(words, word - 1) and not reduced else -1


@inlined
def _has_other_verb(words: Words, verb: int, word: int, h: int) -> bool:
    """ "Shot the gunman after he attacked a guard" gives each verb an object of its own."""
    alike = words.marker[verb + 1] == words.marker[word] == words.marker[h]
    objects = words.traits[verb + 1] & words.traits[word] & shapes.NOMINAL
    return bool(
        alike
        and objects
        and is_predicate(words, word - 1)
        and not words.traits[word] & shapes.ARABIC
    )
