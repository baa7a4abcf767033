"""Cuts a sentence into the parts that each tell one fact, and sorts its words into kinds.

The parts are its clauses and conjuncts, cut again at "after", at "compared with" and at a second
figure of one kind.
"""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.guards.figures import is_year, measure_alike
from sentail.entailment.aligned.guards.findings import is_predicate
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import Array, inlined

SLIGHT, THING, VERB, TIME, YEAR, FIGURE = range(6)


class Parts(NamedTuple):
    """One row a word, filled in only for the sentences that `cut_into_parts` has seen."""

    start: Array  # the first word of its part
    kind: Array


def blank_parts(words: Words) -> Parts:
    return Parts(*np.zeros((2, len(words.token)), np.int64))


@inlined
def cut_into_parts(words: Words, first: int, stop: int, out: Parts) -> None:
    start = first
    for word in range(first, stop):
        kind = out.kind[word] = _kind_of(words, word, first, stop, out)
        opens = word > first and _opens_clause(words, word)
        for earlier in range(start, word if kind >= YEAR else start):
            opens |= out.kind[earlier] == kind and measure_alike(words, earlier, word, first, stop)
        start = out.start[word] = word if opens else start


@inlined
def _opens_clause(words: Words, word: int) -> bool:
    return bool(words.segment[word] != words.segment[word - 1] or words.cues[word] & cues.APART)


@inlined
def _kind_of(words: Words, word: int, first: int, stop: int, parts: Parts) -> int:
    traits, cue = words.traits[word], words.cues[word]
    if traits & shapes.NUMBER:
        return YEAR if is_year(words, word) else THING if traits & shapes.LOOSE else FIGURE
    if cue & cues.TIME:
        return TIME
    adverb = not traits & (shapes.ARABIC | shapes.NAME) and words.skeleton[word] != words.stem[word]
    if adverb or traits & shapes.LIGHT or cue & (cues.UNIT | cues.APART | cues.PRONOUN):
        return SLIGHT
    if traits & shapes.NOMINAL:
        return THING
    goes_on = word + 1 < stop and words.segment[word + 1] == words.segment[word]
    if is_predicate(words, word) or (goes_on and _stands_as_verb(words, word, first, parts)):
        return VERB
    return THING


@inlined
def _stands_as_verb(words: Words, word: int, first: int, parts: Parts) -> bool:
    """Spelling doesn't tell "works" or ولد from a noun, so their places must."""
    if words.traits[word] & shapes.ARABIC:
        leads = word == first or _opens_clause(words, word)
        subject = shapes.NUMBER | (shapes.NAME if word == first else 0)
        return bool(leads and words.traits[word + 1] & subject)
    if word == first or not words.traits[word] & shapes.PRESENT:
        return False
    before = parts.kind[word - 1]
    if _opens_clause(words, word):  # but for the end of a list: "pears and plums at the market"
        listed = before == THING and not words.marker[word - 1]
        return bool(not listed or words.marker[word + 1] == words.marker[word])
    return bool(before == SLIGHT or (before == THING and not words.marker[word]))
