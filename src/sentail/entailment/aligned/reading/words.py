"""Reads a batch of texts into the content words that get aligned."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.entries import Entries
from sentail.entailment.aligned.reading.knowledge import Knowledge
from sentail.entailment.aligned.reading.lookup import Listed, look_up
from sentail.entailment.aligned.reading.particles import bind_particles
from sentail.entailment.aligned.reading.quantities import Quantities, read_quantities
from sentail.entailment.aligned.reading.scopes import Scopes, read_scopes
from sentail.entailment.aligned.reading.shapes import Shapes
from sentail.entailment.aligned.reading.table import RAREST
from sentail.entailment.aligned.reading.tagging import Reading, tag
from sentail.text import roles
from sentail.text.analysis import Analysis, analyse
from sentail.text.kernels import Array
from sentail.text.keys import Index, rows_of, take
from sentail.text.tokens import owners

_LEAST_WEIGHT, _NAME_WEIGHT, _LIGHT_SHARE = 0.15, 0.85, 0.3
_COORDINATORS = (roles.AND, roles.CONTRAST, roles.CONCESSION)


class Words(NamedTuple):
    """One row a content word."""

    form: Array  # keys
    lemma: Array
    stem: Array
    skeleton: Array
    bigrams: Array
    negates: Array
    root: Array
    row: Array  # in the word table, or -1
    entry: Array
    phrase: Array
    cues: Array
    traits: Array
    weight: Array
    polarity: Array
    value: Array
    bound: Array
    token: Array
    after_and: Array  # its segment starts with "and", "but" or "while"
    negator: Array
    hedge: Array
    hedge_kind: Array
    marker: Array
    segment: Array


class Layout(NamedTuple):
    """Where words, tokens and sentences stand in their texts."""

    word_start: Array
    word_end: Array
    token_start: Array
    token_end: Array  # of the phrase that the token starts
    sentence_words: Array  # bounds
    sentence_start: Array
    sentence_end: Array
    sentence_text: Array


def read_words(texts: list[str], knowledge: Knowledge) -> tuple[Words, Layout]:
    analysis = analyse(texts, knowledge.vocabulary)
    tokens, lemmas, context = analysis
    lemma, owner = lemmas.key[tokens.form], owners(tokens.bounds)
    opens = (np.diff(context.sentence, prepend=-1) != 0) | (np.diff(owner, prepend=-1) != 0)
    sentences = np.append(np.flatnonzero(opens), len(opens))
    rows = rows_of(knowledge.table_index, tokens.key[tokens.first_token])
    rows = np.where(rows >= 0, rows, rows_of(knowledge.table_index, lemmas.key))
    shaped = _shapes(analysis, knowledge)
    listed = _listed(analysis, lemma, knowledge.entry_index, knowledge.entries)
    numbers = _quantities(analysis, listed)
    stop = rows_of(knowledge.stop_index, tokens.key) >= 0
    traits, entries = shaped.traits[tokens.form], (knowledge.entry_index, knowledge.entries)
    bind_particles(sentences, lemma, context.role, traits, *entries, listed, numbers)
    reading = tag(texts, analysis, sentences, stop, traits, listed, numbers)
    scopes = Scopes(*np.full((2, len(lemma)), -1), *np.zeros((3, len(lemma)), np.int64))
    read_scopes(sentences, context, reading, scopes)

    token, two, unit = _with_implied_words(reading, numbers)
    form, traits = tokens.form[token], reading.traits[token]
    traits[two] = shapes.NUMBER | shapes.LOOSE | shapes.LIGHT
    value = numbers.value[token]
    value[two] = 2
    words = Words(
        tokens.key[token],
        lemma[token],
        shaped.stem[form],
        shaped.skeleton[form],
        shaped.bigrams[form],
        shaped.negates[form],
        take(knowledge.table.root, rows)[form],
        rows[form],
        listed.entry[token],
        listed.phrase[token],
        reading.cues[token],
        traits,
        _weights(take(knowledge.table.rarity, rows, RAREST)[form], traits),
        _listed(analysis, lemma, knowledge.opinion_index, knowledge.opinions).value[token],
        value,
        numbers.bound[token],
        token,
        (np.isin(context.role, _COORDINATORS) | reading.joined)[scopes.segment[token]],
        *(column[token] for column in scopes),
    )
    _fill_in_units(words, unit, numbers.unit[token[unit]], knowledge)
    phrase_ends = np.arange(len(lemma)) + np.maximum(listed.width, context.width) - 1
    return words, Layout(
        tokens.start[numbers.first[token]],
        tokens.end[numbers.last[token]],
        tokens.start,
        tokens.end[phrase_ends],
        np.searchsorted(token, sentences),
        tokens.start[sentences[:-1]],
        tokens.end[sentences[1:] - 1],
        owner[sentences[:-1]],
    )


def _shapes(analysis: Analysis, knowledge: Knowledge) -> Shapes:
    tokens, lemmas, _ = analysis
    zeros = np.zeros(len(lemmas.key), np.int64)
    shaped = Shapes(lemmas.key.copy(), lemmas.key.copy(), zeros, zeros - 1, zeros.copy())
    traits = shaped.traits
    if knowledge.vocabulary.lang == "ar":
        shapes.read_arabic(tokens, lemmas, knowledge.lemma_initials[lemmas.word], shaped)
    elif knowledge.vocabulary.lang == "en":
        shapes.read_english(tokens, lemmas.key, shaped)
    traits |= (lemmas.word < 0) * shapes.UNKNOWN
    return shaped


def _listed(analysis: Analysis, lemma: Array, index: Index, entries: Entries) -> Listed:
    tokens, count = analysis.tokens, len(lemma)
    entry, phrase = np.full((2, count), -1, np.int32)
    listed = Listed(entry, phrase, np.zeros(count, int), np.ones(count, int), np.zeros(count))
    look_up(tokens.bounds, tokens.key, lemma, index, entries, listed)
    return listed


def _quantities(analysis: Analysis, listed: Listed) -> Quantities:
    count = len(listed.entry)
    first, last = np.arange(count), np.arange(count)
    absorbed, unit = np.zeros(count, np.bool_), np.full(count, -1)
    found = Quantities(np.full(count, np.nan), np.zeros(count, int), first, last, absorbed, unit)
    read_quantities(analysis.tokens, analysis.context.role, listed, found)
    return found


def _with_implied_words(reading: Reading, numbers: Quantities) -> tuple[Array, Array, Array]:
    """The token of each word, the words that are the "two" of a dual, and the "kg" of a 10kg."""
    dual = reading.content & (reading.traits & shapes.DUAL > 0)
    dual[1:] &= ~dual[:-1]  # its adjective is dual too
    token = np.repeat(
        np.arange(len(dual)), reading.content.astype(int) + (dual | (numbers.unit >= 0))
    )
    firsts = np.flatnonzero(np.diff(token) == 0)
    return token, firsts[dual[token[firsts]]], firsts[~dual[token[firsts]]] + 1


def _fill_in_units(words: Words, rows: Array, keys: Array, knowledge: Knowledge) -> None:
    for column in (words.form, words.lemma, words.stem, words.skeleton):
        column[rows] = keys
    words.entry[rows] = rows_of(knowledge.entry_index, keys)
    words.traits[rows], words.cues[rows] = 0, cues.UNIT


def _weights(rarity: Array, traits: Array) -> Array:
    weight = _LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * rarity / RAREST
    weight = np.where(traits & (shapes.NAME | shapes.NUMBER), _NAME_WEIGHT, weight)
    return np.where(traits & shapes.LIGHT, _LIGHT_SHARE * weight, weight)
