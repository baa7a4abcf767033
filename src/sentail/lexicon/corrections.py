"""Makes a correction reach every inflection of its words, and the phrases that would hide it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import compress, pairwise

import numpy as np

from sentail.errors import SentailError
from sentail.languages import language
from sentail.lexicon import model as m
from sentail.lexicon.families import (
    family_keys,
    first_keys,
    keys_of_words,
    seed_polarity,
    with_families,
)
from sentail.lexicon.model import Model
from sentail.lexicon.seeds import Seeds, plant, usable_terms
from sentail.text import roles
from sentail.text.dictionary import vocabulary_of
from sentail.text.kernels import Array
from sentail.text.keys import rows_of, take
from sentail.text.scope import UNFINISHED
from sentail.text.scope.negation import CLEAR_OPINION
from sentail.text.stopwords import stop_keys
from sentail.text.tokens import single_keys, tokenise
from sentail.text.traits import as_boundary
from sentail.text.vocabulary import Vocabulary

_SHORTEST_IDIOM = 4


def with_inflections(model: Model, words: Mapping[str, float]) -> Seeds:
    """The corrections as seeds, in a vocabulary where all their inflections lead to them."""
    terms = sorted(words, key=lambda term: (len(term), term))
    unusable = set(terms) - set(usable_terms(terms, model.vocabulary.lang))
    if unusable:
        raise SentailError(
            f"Cannot set {min(unusable)!r}. Give a word, an emoji or a short phrase."
        )
    vocabulary = with_families(model, terms)
    variants = _variants(vocabulary, words) | _closed_up(model, words)
    return plant(vocabulary, variants | dict(words), keep_lemmas=True)


def unmasked(model: Model, seeds: Seeds) -> tuple[Model, Vocabulary]:
    """Break up the set phrases and trends that would hide a correction: "highly recommend".

    Idioms stay: long phrases, and those that owe their meaning to a particle ("sick of").
    """
    vocabulary, terms = seeds.vocabulary, model.terms
    phrase_row = rows_of(vocabulary.grammar.phrases, terms.keys)
    rows = np.flatnonzero(
        (phrase_row >= 0)
        & (take(vocabulary.phrase_roles, phrase_row) == roles.PLAIN)
        & (terms.values[:, m.CORRECTED] == 0)
        & ~np.isin(terms.keys, [*seeds.keys, *vocabulary_of(vocabulary.lang).phrase_keys])
    )
    rows = rows[_share_a_word(seeds, terms.at(rows).spellings)]
    masks = rows[_hides(model, seeds, rows)]
    phrase_roles, traits = vocabulary.phrase_roles.copy(), vocabulary.form_traits.copy()
    phrase_roles[phrase_row[masks]] = UNFINISHED
    forms = np.isin(vocabulary.word_keys, seeds.keys)[vocabulary.form_words]
    traits[forms] = as_boundary(traits[forms])
    kept = np.setdiff1d(np.arange(len(terms.keys)), masks)
    ranks = model.ranks[kept] if len(model.ranks) else model.ranks
    return (
        replace(model, terms=terms.at(kept), ranks=ranks),
        replace(vocabulary, phrase_roles=phrase_roles, form_traits=traits),
    )


def _share_a_word(seeds: Seeds, phrases: list[str]) -> Array:
    """Which phrases hold a word of a correction. Each distinct word is read only once."""
    corrected = {key for keys in keys_of_words(seeds.vocabulary, seeds.terms) for key in keys}
    words = list({word for phrase in phrases for word in phrase.split()})
    keys = keys_of_words(seeds.vocabulary, words)
    held = {word for word, own in zip(words, keys, strict=True) if not corrected.isdisjoint(own)}
    return np.array([not held.isdisjoint(phrase.split()) for phrase in phrases], np.bool_)


def _hides(model: Model, seeds: Seeds, rows: Array) -> Array:
    """Which of the phrases at `rows` hold a corrected word or phrase, and are no idiom."""
    vocabulary, phrases = seeds.vocabulary, model.terms.at(rows)
    corrections = {tuple(words) for words in keys_of_words(vocabulary, seeds.terms)}
    openings = {words[0] for words in corrections if len(words) > 1}
    tokens = tokenise(phrases.spellings, vocabulary.lang)
    lemmas = vocabulary.lemmas_of(tokens)
    keys = lemmas.key[tokens.form].tolist()
    is_object = (lemmas.role[tokens.form] == roles.OBJECT).tolist()
    is_filler = roles.mask(lemmas.role[tokens.form], roles.SMALL_WORDS)
    is_negator = roles.mask(lemmas.role[tokens.form], roles.CLAUSE_NEGATORS)
    is_stop = np.isin(tokens.key, stop_keys(vocabulary.lang))
    is_particle = is_stop & language(vocabulary.lang).settings["phrasal_verbs"]
    before = seed_polarity(model, model.vocabulary.lemmas_of(tokens).key[tokens.form])
    hides = np.zeros(len(rows), np.bool_)
    for row, (start, stop) in enumerate(pairwise(tokens.bounds.tolist())):
        held = any(
            tuple(keys[a:b]) in corrections for a in range(start, stop) for b in range(a, stop + 1)
        )
        held |= keys[stop - 1] in openings and not is_stop[stop - 1]  # "didn't miss" the mark
        if held and stop - start < _SHORTEST_IDIOM:
            agreement = before[start:stop] * np.sign(phrases.values[row, m.SEED])
            hides[row] = not is_particle[stop - 1] or agreement.max() >= CLEAR_OPINION
        for skipped in (is_object, is_filler):  # "ripped me off", "waste of my time"
            bare = tuple(keys[t] for t in range(start, stop) if not skipped[t])
            hides[row] |= len(bare) > 1 and bare in corrections
        small = is_stop[start:stop] | is_negator[start:stop]
        if is_negator[start:stop][: small.argmin()].any():  # "will not be disappointed"
            rest = range(start + small.argmin(), stop)
            hides[row] |= tuple(keys[t] for t in rest if not is_object[t]) in corrections
    return hides


def _closed_up(model: Model, words: Mapping[str, float]) -> dict[str, float]:
    """Each phrase as one word, as in "letdown" or #wasteoftime, unless that is another word."""
    lang = model.vocabulary.lang
    phrases = [term for term in words if " " in term and term.replace(" ", "").isalpha()]
    closed = [phrase.replace(" ", "") for phrase in phrases]
    whole = np.array([chain[-1] for chain in model.vocabulary.key_chains(phrases)], np.int64)
    (keys,) = first_keys(closed, model.vocabulary)
    alike = seed_polarity(model, keys) * seed_polarity(model, whole) > 0
    taken = alike & (keys == single_keys(closed, lang))
    if not language(lang).settings["loose_lemmas"]:
        taken |= ~np.isin(keys, vocabulary_of(lang).word_keys)
    return {closed[row]: words[phrases[row]] for row in np.flatnonzero(taken)}


def _variants(vocabulary: Vocabulary, words: Mapping[str, float]) -> dict[str, float]:
    """Each phrase, with a word changed for an inflection that the lexicon rates apart from it."""
    phrases = [term for term in words if " " in term]
    if not phrases:
        return {}
    dictionary = vocabulary_of(vocabulary.lang)
    form_keys, families = family_keys(vocabulary, dictionary)
    family_of = dict(zip(form_keys.tolist(), families.tolist(), strict=True))
    members: dict[int, list[str]] = {}
    for key, spelling in zip(vocabulary.word_keys.tolist(), vocabulary.spellings, strict=True):
        members.setdefault(family_of.get(key, key), []).append(spelling)
    variants, guess = {}, language(dictionary.lang).word_forms.guessed_forms
    for phrase in phrases:
        parts = phrase.split()
        for place, keys in enumerate(keys_of_words(dictionary, parts)):
            others = members.get(keys[0], []) if len(keys) == 1 else []
            for other in others + _known(vocabulary, guess(parts[place])):
                variants[" ".join([*parts[:place], other, *parts[place + 1 :]])] = words[phrase]
    listed = {tuple(keys) for keys in keys_of_words(vocabulary, phrases)}
    return {
        term: variants[term]
        for term, keys in zip(variants, keys_of_words(vocabulary, list(variants)), strict=True)
        if tuple(keys) not in listed
    }


def _known(vocabulary: Vocabulary, forms: list[str]) -> list[str]:
    rows = rows_of(vocabulary.forms.lookup, single_keys(forms, vocabulary.lang))
    return list(compress(forms, rows >= 0))
