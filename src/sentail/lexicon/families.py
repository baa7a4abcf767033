"""Gathers the forms of a corrected word, wherever a dictionary or a lexicon has filed them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sentail.languages import language
from sentail.lexicon import model as m
from sentail.lexicon.model import Model
from sentail.text import roles
from sentail.text.dictionary import vocabulary_of
from sentail.text.kernels import Array
from sentail.text.keys import rows_of, take
from sentail.text.tokens import single_keys, tokenise
from sentail.text.vocabulary import Vocabulary

_RATED = 0.2

_Move = tuple[int, int, str]  # the keys of a form and of its new lemma, and that lemma's spelling


def with_families(model: Model, terms: list[str]) -> Vocabulary:
    """Send every form of each word's lemma to that word, even one that had an entry of its own.

    But a form with a meaning of its own ("best", "moving") speaks for itself alone.
    """
    vocabulary, lang = model.vocabulary, model.vocabulary.lang
    own_keys = single_keys(terms, lang).tolist()
    singles = [(term, key) for term, key in zip(terms, own_keys, strict=True) if key >= 0]
    lemma_keys = _lemmas(model, [term for term, _ in singles]).tolist()
    # Of several listed forms of one lemma, the shortest takes the unlisted forms.
    headwords = {
        lemma: term for (term, _), lemma in reversed([*zip(singles, lemma_keys, strict=True)])
    }
    moves = [
        (key, lemma if headwords[lemma] == term else key, term)
        for (term, key), lemma in zip(singles, lemma_keys, strict=True)
    ]
    guessed, relatives = _guesses(model, headwords)
    moves += guessed
    form_keys, families = family_keys(vocabulary, _moved(vocabulary_of(lang), guessed))
    for relative, lemma in relatives.items():
        families[families == relative] = lemma
    inflected = np.isin(families, list(headwords))
    moves += [
        (key, lemma, headwords[lemma])
        for key, lemma in zip(
            form_keys[inflected].tolist(), families[inflected].tolist(), strict=True
        )
    ]
    return _with_clitics(_moved(vocabulary, moves), list(headwords), own_keys)


def _lemmas(model: Model, words: list[str]) -> Array:
    """The key that each word's family goes by."""
    vocabulary, dictionary = model.vocabulary, vocabulary_of(model.vocabulary.lang)
    lemma, known = first_keys(words, dictionary, vocabulary)
    apart = np.isin(known, vocabulary.word_keys)
    if language(vocabulary.lang).settings["loose_lemmas"]:
        agreement = seed_polarity(model, known) * seed_polarity(model, lemma)
        is_guess = rows_of(dictionary.forms.lookup, single_keys(words, vocabulary.lang)) < 0
        apart &= (agreement < 0) | (is_guess & (agreement == 0))
    return np.where(apart, known, lemma)


def _guesses(model: Model, headwords: dict[int, str]) -> tuple[list[_Move], dict[int, int]]:
    """Regular forms that the dictionary lacks, and the lemmas under which it files others.

    A form that it reads as another word is related only if the lexicon rates the two alike.
    """
    lang, dictionary = model.vocabulary.lang, vocabulary_of(model.vocabulary.lang)
    rules = language(lang).word_forms
    guesses = [(form, key) for key, word in headwords.items() for form in rules.guessed_forms(word)]
    forms, lemmas = [form for form, _ in guesses], np.array([key for _, key in guesses], np.int64)
    keys, (filed, rated) = single_keys(forms, lang), first_keys(forms, dictionary, model.vocabulary)
    pairs = [pair for word in headwords.values() for pair in rules.attesting_pairs(word)]
    pair_keys = single_keys([form for pair in pairs for form in pair], lang)
    both_listed = (rows_of(dictionary.forms.lookup, pair_keys) >= 0).reshape(-1, 2).all(axis=1)
    attested = np.isin(keys, pair_keys[::2][both_listed])
    own, theadwords = seed_polarity(model, lemmas), seed_polarity(model, rated)
    alike = (own * theadwords > 0) & (np.minimum(np.abs(own), np.abs(theadwords)) >= _RATED)
    alike &= np.array([not rules.may_be_derived(form) for form in forms], np.bool_)
    unknown = ~np.isin(filed, dictionary.word_keys)
    # Slang gives a rare verb's form a rating of its own.
    borrowed = (rated != filed) & (theadwords != 0) & language(lang).settings["loose_lemmas"]
    taken = ~np.isin(filed, list(headwords)) & (unknown | alike | attested | borrowed)
    is_related = taken & ~unknown & (attested | (own * seed_polarity(model, filed) > 0))
    taken = (taken | (filed == lemmas)) & (keys >= 0)
    return (
        [(int(keys[i]), int(lemmas[i]), headwords[lemmas[i]]) for i in np.flatnonzero(taken)],
        dict(zip(filed[is_related].tolist(), lemmas[is_related].tolist(), strict=True)),
    )


def family_keys(vocabulary: Vocabulary, dictionary: Vocabulary) -> tuple[Array, Array]:
    """The keys of forms and of their dictionary lemmas, with the words that a lexicon added."""
    plain = roles.mask(dictionary.form_roles, roles.ORDINARY)
    added = np.flatnonzero(rows_of(dictionary.forms.lookup, vocabulary.word_keys) < 0)
    tokens = tokenise([vocabulary.spellings[row] for row in added], vocabulary.lang)
    lemmas = dictionary.lemmas_of(tokens)
    single = tokens.bounds[:-1][np.diff(tokens.bounds) == 1]
    return (
        np.concatenate([dictionary.form_keys[plain], tokens.key[single]]),
        np.concatenate(
            [dictionary.word_keys[dictionary.form_words[plain]], lemmas.key[tokens.form[single]]]
        ),
    )


def _moved(vocabulary: Vocabulary, moves: list[_Move]) -> Vocabulary:
    if not moves:
        return vocabulary
    forms, lemmas, spellings = zip(*moves, strict=True)
    return vocabulary.with_forms(np.array(forms), np.array(lemmas), spellings)


def _with_clitics(vocabulary: Vocabulary, lemmas: list[int], listed: list[int]) -> Vocabulary:
    """A form that was rated whole holds a negator again once it is a form of its verb."""
    rows = rows_of(vocabulary.forms.lookup, vocabulary.word_keys)  # each word's own form
    moved = (rows >= 0) & np.isin(vocabulary.word_keys[vocabulary.form_words[rows]], lemmas)
    words = np.flatnonzero(moved & ~np.isin(vocabulary.word_keys, listed))
    tokens = tokenise([vocabulary.spellings[word] for word in words], vocabulary.lang)
    single = np.diff(tokens.bounds) == 1
    clitics = vocabulary_of(vocabulary.lang).lemmas_of(tokens).traits[tokens.form]
    traits = vocabulary.form_traits.copy()
    traits[rows[words[single]]] |= clitics[tokens.bounds[:-1][single]]
    return replace(vocabulary, form_traits=traits)


def first_keys(words: list[str], *vocabularies: Vocabulary) -> list[Array]:
    """The words' keys in each vocabulary."""
    return [np.array([keys[0] for keys in keys_of_words(v, words)], np.int64) for v in vocabularies]


def keys_of_words(vocabulary: Vocabulary, terms: Sequence[str]) -> list[list[int]]:
    """The keys of each term's words."""
    tokens = tokenise(terms, vocabulary.lang)
    keys = vocabulary.lemmas_of(tokens).key[tokens.form].tolist()
    return [keys[start:stop] for start, stop in pairwise(tokens.bounds.tolist())]


def seed_polarity(model: Model, keys: Array) -> Array:
    return take(model.terms.values[:, m.SEED], rows_of(model.terms.weights.lookup, keys))
