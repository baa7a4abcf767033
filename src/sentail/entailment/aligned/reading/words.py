"""Reads a batch of texts into the content words that get aligned."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.knowledge import Knowledge
from sentail.entailment.aligned.reading.lookup import Listed, look_up
from sentail.entailment.aligned.reading.quantities import Quantities, read_quantities
from sentail.entailment.aligned.reading.scopes import Reading, Scopes, read_scopes
from sentail.entailment.aligned.reading.shapes import Shapes
from sentail.entailment.aligned.reading.table import RAREST
from sentail.text import roles
from sentail.text.analysis import Analysis, analyse, analyse_tokens
from sentail.text.dictionary import VERB
from sentail.text.kernels import Array
from sentail.text.keys import rows_of, take
from sentail.text.scanner import CAPITALISED, PUNCTUATION, WORD
from sentail.text.tokens import owners

_LEAST_WEIGHT, _NAME_WEIGHT, _LIGHT_SHARE = 0.15, 0.85, 0.3


class Words(NamedTuple):
    """One row a content word."""

    form: Array  # keys
    lemma: Array
    stem: Array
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
    shaped = _shapes(analysis, knowledge, rows)
    listed = _listed(analysis, lemma, knowledge)
    numbers = _quantities(analysis, listed)
    reading = _reading(analysis, knowledge, sentences, shaped, listed, numbers)
    scopes = Scopes(*np.full((2, len(lemma)), -1), *np.zeros((3, len(lemma)), np.int64))
    read_scopes(sentences, context, reading, scopes)

    token, two = _with_duals(reading)
    form, traits = tokens.form[token], reading.traits[token]
    traits[two] = shapes.NUMBER | shapes.LOOSE | shapes.LIGHT
    opinions = knowledge.opinions
    words = Words(
        tokens.key[token],
        lemma[token],
        shaped.stem[form],
        shaped.negates[form],
        take(knowledge.table.root, rows)[form],
        rows[form],
        listed.entry[token],
        listed.phrase[token],
        reading.cues[token],
        traits,
        _weights(take(knowledge.table.rarity, rows, RAREST)[form], traits),
        opinions.token_polarity(analyse_tokens(tokens, opinions.vocabulary))[token],
        np.where(two, 2.0, numbers.value[token]),
        numbers.bound[token],
        token,
        *(column[token] for column in scopes),
    )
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


def _shapes(analysis: Analysis, knowledge: Knowledge, rows: Array) -> Shapes:
    tokens, lemmas, _ = analysis
    shaped = Shapes(lemmas.key.copy(), np.full(len(rows), -1), np.zeros(len(rows), np.int64))
    traits = shaped.traits
    if knowledge.vocabulary.lang == "ar":
        shapes.read_arabic(tokens, lemmas.key, knowledge.lemma_initials[lemmas.word], shaped)
        verb = (lemmas.traits & VERB > 0) & (traits & (shapes.DEFINITE | shapes.AFTER_IN) == 0)
        traits |= verb * np.where(traits & shapes.PRESENT, shapes.VERB, shapes.VERB | shapes.PAST)
        traits &= ~np.where(verb, shapes.DUAL, 0)
    elif knowledge.vocabulary.lang == "en":
        shapes.read_english(tokens, lemmas.key, shaped)
    traits |= (lemmas.word < 0) * shapes.UNKNOWN
    return shaped


def _listed(analysis: Analysis, lemma: Array, knowledge: Knowledge) -> Listed:
    tokens, count = analysis.tokens, len(lemma)
    entry, phrase = np.full((2, count), -1, np.int32)
    listed = Listed(entry, phrase, np.zeros(count, int), np.ones(count, int), np.zeros(count))
    look_up(tokens.bounds, tokens.key, lemma, knowledge.entry_index, knowledge.entries, listed)
    return listed


def _quantities(analysis: Analysis, listed: Listed) -> Quantities:
    count = len(listed.entry)
    first, last = np.arange(count), np.arange(count)
    found = Quantities(
        np.full(count, np.nan), np.zeros(count, int), first, last, np.zeros(count, np.bool_)
    )
    read_quantities(analysis.tokens, analysis.context.role, listed, found)
    return found


def _reading(
    analysis: Analysis,
    knowledge: Knowledge,
    sentences: Array,
    shaped: Shapes,
    listed: Listed,
    numbers: Quantities,
) -> Reading:
    tokens, lemmas, context = analysis
    cue, traits, number = listed.cues.copy(), shaped.traits[tokens.form], ~np.isnan(numbers.value)
    before = np.roll(cue, 1)
    before[sentences[:-1]] = 0
    capital = tokens.style & CAPITALISED > 0
    capital[sentences[:-1]] &= traits[sentences[:-1]] & shapes.UNKNOWN > 0
    # "In May" and "the US" are no stop words, but "Firm May Close" holds a hedge.
    named = capital & (cue & (cues.TIME | cues.NAME) > 0)
    dated = (before & cues.MARKERS > 0) | np.roll(number, 1) | np.roll(number, -1)
    named &= (cue & cues.HEDGES == 0) | dated | (np.roll(tokens.kind, -1) != WORD)
    cue[named] &= ~cues.HEDGES

    stop = (rows_of(knowledge.stop_index, tokens.key) >= 0) & ~named & (cue & cues.KEPT == 0)
    term = np.maximum.accumulate(np.where(context.width > 0, np.arange(len(cue)), 0))
    role = context.role[term]
    grammatical = (role >= roles.NEGATOR) & (role <= roles.THAT)
    idiom = (context.width[term] > 1) & (role == roles.PLAIN)  # "without a doubt"
    cue[idiom | (grammatical & (context.width == 0))] &= ~cues.HEDGES
    wordlike = (tokens.kind != PUNCTUATION) | (cue & cues.UNIT > 0)
    content = number | (wordlike & ~(stop | grammatical | idiom | numbers.absorbed))
    # A sentence of nothing but stop words is compared by those.
    bare = np.add.reduceat(content, sentences[:-1]) == 0
    content |= bare[owners(sentences)] & wordlike & ~grammatical

    degree = (role >= roles.INTENSIFIER) & (role <= roles.DOWNTONER_AFTER)
    loose = (cue & cues.ORDINAL > 0) | ((numbers.value == 1) & (cue & cues.COUNT > 0))
    traits |= (degree | (cue & cues.LIGHT > 0)) * shapes.LIGHT
    traits |= (capital | (cue & cues.NAME > 0)) * shapes.NAME
    traits |= (before & cues.DETERMINER > 0) * shapes.DEFINITE
    traits[number] = (shapes.NUMBER | loose * shapes.LOOSE | traits & shapes.LIGHT)[number]
    joined = lemmas.traits[tokens.form] & roles.JOINED > 0
    asks = tokens.letters[tokens.letter_bounds[:-1]] == ord("?")
    return Reading(content, numbers.absorbed, joined, asks, cue, listed.width, traits)


def _with_duals(reading: Reading) -> tuple[Array, Array]:
    """The token of each word, and which words are the "two" that an Arabic dual stands for."""
    dual = reading.content & (reading.traits & shapes.DUAL > 0)
    dual[1:] &= ~dual[:-1]  # its adjective is dual too
    token = np.repeat(np.arange(len(dual)), reading.content.astype(int) + dual)
    return token, np.diff(token, append=-1) == 0


def _weights(rarity: Array, traits: Array) -> Array:
    weight = _LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * rarity / RAREST
    weight = np.where(traits & (shapes.NAME | shapes.NUMBER), _NAME_WEIGHT, weight)
    return np.where(traits & shapes.LIGHT, _LIGHT_SHARE * weight, weight)
