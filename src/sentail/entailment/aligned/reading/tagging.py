"""Which tokens are words to align, and what their neighbours show of them."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.lookup import Listed
from sentail.entailment.aligned.reading.quantities import Quantities
from sentail.text import roles
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array
from sentail.text.keys import EMPTY, mix
from sentail.text.scanner import CAPITALISED, PUNCTUATION, WORD
from sentail.text.tokens import owners
from sentail.text.traits import JOINED

_ALI = mix(mix(mix(EMPTY, ord("ع")), ord("ل")), ord("ي"))


class Reading(NamedTuple):
    """One row a token: what the loops here go by."""

    content: Array  # it is a word to be aligned
    absorbed: Array  # it is part of a number, or a verb's particle
    joined: Array  # it starts with the Arabic "and"
    asks: Array  # it is a question mark
    cues: Array
    width: Array
    traits: Array


class _Neighbours(NamedTuple):
    """Shifts a column by one token, but never across the end of a sentence."""

    sentences: Array

    def before(self, values: Array) -> Array:
        shifted = np.roll(values, 1)
        shifted[self.sentences[:-1]] = 0
        return shifted

    def after(self, values: Array) -> Array:
        shifted = np.roll(values, -1)
        shifted[self.sentences[1:] - 1] = 0
        return shifted


def tag(
    texts: list[str],
    analysis: Analysis,
    sentences: Array,
    stop: Array,
    traits: Array,
    listed: Listed,
    numbers: Quantities,
) -> Reading:
    """`stop` and `traits` are by token, and `sentences` holds the bounds of sentences."""
    tokens, lemmas, context = analysis
    near, opening = _Neighbours(sentences), sentences[:-1]
    cue, number = listed.cues.copy(), ~np.isnan(numbers.value)
    before = near.before(cue)
    traits = traits | (before & cues.DETERMINER > 0) * shapes.DEFINITE
    traits |= (before & cues.BEFORE_VERB > 0) * shapes.VERB
    traits |= ((cue & cues.PAST_FORM > 0) & (traits & shapes.DEFINITE == 0)) * shapes.PAST
    ends = (cue & cues.ENDED > 0) & (near.after(traits & shapes.PRESENT > 0) | (listed.width > 1))
    cue = np.where(ends, cue | cues.PREVENTED, cue & ~cues.ENDED)
    cue[_is_ali(texts, analysis, traits, stop, near)] = cues.NAME
    capital = tokens.style & CAPITALISED > 0
    capital &= (cue & cues.PERSON == 0) | (cue & cues.NAME > 0)
    capital[opening] &= traits[opening] & shapes.UNKNOWN > 0
    # "In May" and "the US" are no stop words, but "Firm May Close" holds a hedge.
    named = (capital & (cue & (cues.TIME | cues.NAME) > 0)) | (cue == cues.NAME)
    dated = (before & cues.MARKERS > 0) | near.before(number) | near.after(number)
    named &= (cue & cues.HEDGES == 0) | dated | ~near.after(tokens.kind == WORD)
    named &= capital | (traits & shapes.ARABIC > 0)
    cue[named | _is_plain_noun(cue, traits, context.role, near)] &= ~cues.HEDGES

    person = (cue & cues.PERSON > 0) & ~(
        (cue & cues.POSSESSIVE > 0) & near.after(~stop & (tokens.kind == WORD))
    )
    person &= ~named
    cue &= ~np.where(person, cues.NAME, cues.PERSON)
    dates = (cue & cues.THIS > 0) & near.after(cue & cues.TIME > 0)
    cue[dates] |= cues.LIGHT
    cue[(before & cues.BE > 0) & (listed.width > 1)] &= ~cues.FORMER  # "is used to"
    stop = stop & ~named & ~person & ~dates & (cue & cues.KEPT == 0)
    stop &= (cue & cues.PARTICLE == 0) | near.after(tokens.kind != PUNCTUATION)
    term = np.maximum.accumulate(np.where(context.width > 0, np.arange(len(cue)), 0))
    role = context.role[term]
    grammatical = (role >= roles.NEGATOR) & (role <= roles.THAT) & ~person
    idiom = (context.width[term] > 1) & (role == roles.PLAIN)  # "without a doubt"
    idiom |= _covered(listed, cue & (cues.FALSE_THAT | cues.BY) > 0) | (cue & cues.ONLY_AFTER > 0)
    cue[idiom | (grammatical & (context.width == 0))] &= ~cues.HEDGES
    number &= ~grammatical  # "no one"
    wordlike = (tokens.kind != PUNCTUATION) | (cue & cues.UNIT > 0)
    content = number | (wordlike & ~(stop | grammatical | idiom | numbers.absorbed))
    # A sentence of nothing but stop words is compared by those.
    bare = np.add.reduceat(content, opening) == 0
    content |= bare[owners(sentences)] & wordlike & ~grammatical

    degree = (role >= roles.INTENSIFIER) & (role <= roles.DOWNTONER_AFTER)
    loose = (cue & cues.ORDINAL > 0) | ((numbers.value == 1) & (cue & cues.COUNT > 0))
    counts = number & near.after(content)  # "one man", unlike "one of them"
    light = (cue & cues.LIGHT > 0) & ~counts
    traits |= (degree | person | light) * shapes.LIGHT
    traits |= (before & cues.POSSESSIVE > 0) * shapes.SUFFIXED
    traits |= (before & cues.RELATIVE > 0) * shapes.OPENS_RELATIVE
    traits[near.before(number)] &= ~shapes.DUAL
    counted = near.before(number & ~loose) & (traits & shapes.ARABIC > 0)
    traits[counted & (traits & shapes.PRESENT == 0)] &= ~(shapes.VERB | shapes.PAST)  # 80 دار
    traits |= (capital | (cue & cues.NAME > 0)) * shapes.NAME
    traits[number] = (shapes.NUMBER | loose * shapes.LOOSE | traits & shapes.LIGHT)[number]
    traits |= _refers_back(cue, traits, content, near)[owners(sentences)] * shapes.REFERS_BACK
    joined = lemmas.traits[tokens.form] & JOINED > 0
    asks = tokens.letters[tokens.letter_bounds[:-1]] == ord("?")
    return Reading(content, numbers.absorbed, joined, asks, cue, listed.width, traits)


def _is_ali(
    texts: list[str], analysis: Analysis, traits: Array, stop: Array, near: _Neighbours
) -> Array:
    """The name علي folds to the preposition على, which many also spell that way."""
    tokens = analysis.tokens
    alike = tokens.key == _ALI
    if not alike.any():
        return np.flatnonzero(alike)
    opens = ~near.before(np.ones(len(alike), np.bool_))
    governs = near.after((traits & shapes.DEFINITE > 0) | (stop & (tokens.end - tokens.start < 3)))
    governs &= ~near.after(tokens.key == mix(mix(EMPTY, ord("ف")), ord("ي")))
    found = np.flatnonzero(alike & (~governs | near.before(opens)))
    places = zip(owners(tokens.bounds)[found].tolist(), tokens.end[found].tolist(), strict=True)
    return found[np.array([texts[text][end - 1] != "ى" for text, end in places], np.bool_)]


def _is_plain_noun(cue: Array, traits: Array, role: Array, near: _Neighbours) -> Array:
    """ "The suspect ran" hedges nothing, unlike "the claim that" and "من المتوقع"."""
    noun = traits & (shapes.DEFINITE | shapes.PAST) == shapes.DEFINITE
    marked = (cue & cues.MARKERS > 0) | (traits & (shapes.AFTER_TO | shapes.AFTER_IN) > 0)
    governs = near.after(marked | (role == roles.THAT)) | (near.before(cue) & cues.FROM > 0)
    before_verb = near.after(
        (cue & (cues.HEDGES | cues.AUXILIARY) > 0) | (traits & shapes.PAST > 0)
    )
    return np.asarray(noun & ~governs & (before_verb | (traits & shapes.ARABIC > 0)))


def _covered(listed: Listed, starts: Array) -> Array:
    """The tokens of the listed phrases that begin at `starts`."""
    places = np.arange(len(starts))
    return np.asarray(places < np.maximum.accumulate(starts * (places + listed.width)))


def _refers_back(cue: Array, traits: Array, content: Array, near: _Neighbours) -> Array:
    """By sentence: it starts "It has", "يعمل فيها" or "ارتفعت أرباحها"."""
    opening = near.sentences[:-1]
    pronoun = (cue & cues.PRONOUN > 0) | (traits & shapes.SUFFIXED > 0)
    no_subject = near.after(~content | (traits & shapes.NUMBER > 0)) & (traits & shapes.VERB > 0)
    early = pronoun | (near.after(pronoun) & (~content | (traits & shapes.VERB > 0)))
    return np.asarray((early | no_subject)[opening])
