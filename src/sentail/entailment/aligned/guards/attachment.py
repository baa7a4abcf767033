"""The guards on a claim whose words are all in the text, but belong to other things there."""

from sentail.entailment.aligned.guards import findings
from sentail.entailment.aligned.guards.findings import (
    DOUBT,
    NUMBER,
    REPLACED,
    ROLES,
    Findings,
    Spans,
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
    OTHER_NUMBER,
    RIVAL,
    relate,
    supports,
)
from sentail.entailment.aligned.reading import shapes
from sentail.entailment.aligned.reading.entries import Entries
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import Array, inlined, kernel

_INFLECTED = shapes.VERB | shapes.PAST | shapes.PRESENT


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
                if not low <= rival < high or words.segment[rival] != words.segment[anchor]:
                    continue
                relation = relate(words, entries, vectors, h, rival)
                taken = supports(relation) or supported_by(links, rival, first, stop) >= 0
                if not taken and not words.traits[h] & shapes.LIGHT:
                    _weigh_move(words, links, spans, claim, h, step, relation, out)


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
    parallel = engaged and _is_parallel(words, links, own, anchor, first, stop, low, high)
    subject = spare and step == 1 and _is_subject(words, rival, low) and not words.marker[h]
    if relation == OPPOSITE and (spare or (enclosed and engaged)):
        note(out, claim, findings.OPPOSITE, h, rival, graded(True, words.negator[h] < 0))
    elif relation == OTHER_NUMBER and (other_owner or parallel):
        note(out, claim, NUMBER, h, rival, findings.CONFLICT)
    elif parallel or subject or (enclosed and is_party(words, rival)):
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


@kernel
def guard_verbs(words: Words, links: Links, spans: Spans, out: Findings) -> None:
    """Whether the claim's verb has another subject or object in the text."""
    for claim in range(len(spans.first)):
        first, stop = spans.first[claim], spans.stop[claim]
        low, high = spans.text_first[claim], spans.text_stop[claim]
        verbless = True
        for h in range(first, stop):
            verbless &= not words.traits[h] & _INFLECTED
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
            elif is_predicate(words, h - 1) and x + 2 < y and _has_other_verb(words, x, y, h):
                if (
                    max(
                        supported_by(links, x + 1, first, stop),
                        supported_by(links, y - 1, first, stop),
                    )
                    < 0
                ):
                    note(out, claim, REPLACED, h, x + 1, DOUBT)
            elif verbless and words.marker[h] and y < x and _in_two_clauses(words, x, y, low, high):
                note(out, claim, ROLES, h - 1, h, DOUBT)


@inlined
def _true_subject(words: Words, word: int, verb: int, low: int) -> int:
    """The verb's subject, if `word` only qualifies it, or -1. It goes by English word order."""
    traits = words.traits[word]
    if traits & shapes.ARABIC or words.segment[word] != words.segment[verb]:
        return -1
    if verb == word + 2:  # "the company's lawyer", but not "John Smith" or "the firm quickly"
        head, close = word + 1, words.token[word + 1] - words.token[word] == 2
        noun = not words.traits[head] & (
            shapes.PAST | shapes.LIGHT | shapes.DEFINITE | shapes.NUMBER
        )
        return head if close and noun and not words.marker[head] else -1
    if verb > word + 1 or word == low or not traits & (shapes.DEFINITE | shapes.NAME):
        return -1
    if words.traits[word - 1] & shapes.OPENS_RELATIVE and word - 2 >= low:  # "who treated the man"
        return (
            word - 2
            if words.token[verb] == words.token[word] + 1 and words.traits[word - 1] & _INFLECTED
            else -1
        )
    reduced = words.traits[verb] & shapes.PASSIVE  # "the wife of a man killed by"
    return word - 1 if words.marker[word] and is_party(words, word - 1) and not reduced else -1


@inlined
def _has_other_verb(words: Words, verb: int, word: int, h: int) -> bool:
    """ "Shot the gunman after he attacked a guard" gives each verb an object of its own."""
    alike = words.marker[verb + 1] == words.marker[word] == words.marker[h]
    objects = words.traits[verb + 1] & words.traits[word] & (shapes.DEFINITE | shapes.NAME)
    return bool(
        alike
        and objects
        and is_predicate(words, word - 1)
        and not words.traits[word] & shapes.ARABIC
    )


@inlined
def _in_two_clauses(words: Words, x: int, y: int, low: int, high: int) -> bool:
    ours = theirs = False
    for t in range(low, high):
        verb = words.traits[t] & _INFLECTED and not words.marker[t]
        ours |= bool(verb) and words.segment[t] == words.segment[x]
        theirs |= bool(verb) and words.segment[t] == words.segment[y]
    return bool(
        ours
        and theirs
        and words.segment[x] != words.segment[y]
        and not words.traits[x] & shapes.ARABIC
    )
