"""Makes a correction reach every inflection of its words, and the phrases that would hide it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sentail.errors import SentailError
from sentail.lexicon import model as m
from sentail.lexicon.model import Model
from sentail.lexicon.seeds import Seeds, plant, usable_terms
from sentail.text import roles
from sentail.text.dictionary import vocabulary_of
from sentail.text.kernels import Array
from sentail.text.keys import rows_of, take
from sentail.text.scope import UNFINISHED, trends
from sentail.text.stopwords import stop_keys
from sentail.text.tokens import single_keys, tokenise
from sentail.text.vocabulary import Vocabulary

_SHORTEST_IDIOM = 4
_SHORTEST_STEM = 4


def with_inflections(model: Model, words: Mapping[str, float]) -> Seeds:
    """Send every form of each word's lemma to that word, even one that had an entry of its own.

    But a form with a meaning of its own ("best", "moving") speaks for itself alone.
    """
    vocabulary, lang = model.vocabulary, model.vocabulary.lang
    terms = sorted(words, key=lambda term: (len(term), term))
    unusable = set(terms) - set(usable_terms(terms, lang))
    if unusable:
        raise SentailError(
            f"Cannot set {min(unusable)!r}. Give a word, an emoji or a short phrase."
        )
    own_keys = single_keys(terms, lang).tolist()
    singles = [(term, key) for term, key in zip(terms, own_keys, strict=True) if key >= 0]
    lemma_keys = _lemmas(model, [term for term, _ in singles]).tolist()
    # Of several listed forms of one lemma, the shortest takes the unlisted forms.
    heirs = {lemma: term for (term, _), lemma in reversed([*zip(singles, lemma_keys, strict=True)])}
    moves = [
        (key, lemma if heirs[lemma] == term else key, term)
        for (term, key), lemma in zip(singles, lemma_keys, strict=True)
    ]
    form_keys, families = _families(vocabulary)
    if lang == "ar":
        for feminine, lemma in _feminines(model, heirs):
            families[families == feminine] = lemma
    inflected = np.isin(families, list(heirs))
    moves += [
        (key, lemma, heirs[lemma])
        for key, lemma in zip(
            form_keys[inflected].tolist(), families[inflected].tolist(), strict=True
        )
    ]
    if lang == "en":
        moves += _guessed_forms(vocabulary, heirs)
    forms, targets = (np.array([move[side] for move in moves], np.int64) for side in (0, 1))
    vocabulary = vocabulary.with_forms(forms, targets, [term for _, _, term in moves])
    return plant(vocabulary, _variants(vocabulary, words) | dict(words), keep_lemmas=True)


def unmasked(model: Model, seeds: Seeds) -> tuple[Model, Vocabulary]:
    """Break up the set phrases and trends that would hide a correction: "highly recommend".

    Idioms stay: long phrases, and those that owe their meaning to a particle ("sick of").
    """
    vocabulary, terms = seeds.vocabulary, model.terms
    phrase_row = rows_of(vocabulary.phrases.lookup, terms.keys)
    rows = np.flatnonzero(
        (phrase_row >= 0)
        & (take(vocabulary.phrase_roles, phrase_row) == roles.PLAIN)
        & (terms.values[:, m.CORRECTED] == 0)
        & ~np.isin(terms.keys, [*seeds.keys, *vocabulary_of(vocabulary.lang).phrase_keys])
    )
    masks = rows[_hides(model, seeds, rows)]
    phrase_roles, traits = vocabulary.phrase_roles.copy(), vocabulary.form_traits.copy()
    phrase_roles[phrase_row[masks]] = UNFINISHED
    forms = np.isin(vocabulary.word_keys, seeds.keys)[vocabulary.form_words]
    traits[forms] = traits[forms] & ~np.uint8(trends.MEASURE) | trends.WALL
    kept = np.setdiff1d(np.arange(len(terms.keys)), masks)
    ranks = model.ranks[kept] if len(model.ranks) else model.ranks
    return (
        replace(model, terms=terms.at(kept), ranks=ranks),
        replace(vocabulary, phrase_roles=phrase_roles, form_traits=traits),
    )


def _hides(model: Model, seeds: Seeds, rows: Array) -> Array:
    """Which of the phrases at `rows` hold a corrected word or phrase, and are no idiom."""
    vocabulary, phrases = seeds.vocabulary, model.terms.at(rows)
    corrections = {tuple(words) for words in _words(vocabulary, seeds.terms)}
    openings = {words[0] for words in corrections if len(words) > 1}
    tokens = tokenise(phrases.spellings, vocabulary.lang)
    lemmas = vocabulary.lemmas_of(tokens)
    keys = lemmas.key[tokens.form].tolist()
    is_object = (lemmas.role[tokens.form] == roles.OBJECT).tolist()
    is_stop = np.isin(tokens.key, stop_keys(vocabulary.lang))
    is_particle = is_stop & (vocabulary.lang != "ar")  # there it carries an object: أنصح به
    before = _polarity(model, model.vocabulary.lemmas_of(tokens).key[tokens.form])
    hides = np.zeros(len(rows), np.bool_)
    for row, (start, stop) in enumerate(pairwise(tokens.bounds.tolist())):
        bare = tuple(keys[t] for t in range(start, stop) if not is_object[t])
        held = any(
            tuple(keys[a:b]) in corrections for a in range(start, stop) for b in range(a, stop + 1)
        )
        held |= keys[stop - 1] in openings and not is_stop[stop - 1]  # "didn't miss" the mark
        if held and stop - start < _SHORTEST_IDIOM:
            agreement = before[start:stop] * np.sign(phrases.values[row, m.SEED])
            hides[row] = not is_particle[stop - 1] or agreement.max() >= m.CLEAR_OPINION
        hides[row] |= len(bare) > 1 and bare in corrections  # "ripped me off"
    return hides


def _lemmas(model: Model, words: list[str]) -> Array:
    """The key that each word's family goes by."""
    vocabulary, dictionary = model.vocabulary, vocabulary_of(model.vocabulary.lang)
    lemma, known = (
        np.array([keys[0] for keys in _words(v, words)], np.int64) for v in (dictionary, vocabulary)
    )
    apart = np.isin(known, vocabulary.word_keys)
    if vocabulary.lang == "ar":  # its lists rate many forms apart that mean much the same
        agreement = _polarity(model, known) * _polarity(model, lemma)
        is_guess = rows_of(dictionary.forms.lookup, single_keys(words, "ar")) < 0
        apart &= (agreement < 0) | (is_guess & (agreement == 0))
    return np.where(apart, known, lemma)


def _families(vocabulary: Vocabulary) -> tuple[Array, Array]:
    """The keys of forms and of their dictionary lemmas, with the words that a lexicon added."""
    dictionary = vocabulary_of(vocabulary.lang)
    plain = dictionary.form_roles == roles.PLAIN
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


def _feminines(model: Model, heirs: dict[int, str]) -> list[tuple[int, int]]:
    """Arabic feminines that the dictionary lists apart. A like rating shows that they are kin."""
    lemmas = np.array(list(heirs), np.int64)
    feminines = _lemmas(model, [word + "ة" * word.isalpha() for word in heirs.values()])
    kin = (_polarity(model, lemmas) * _polarity(model, feminines) > 0) & ~np.isin(feminines, lemmas)
    return list(zip(feminines[kin].tolist(), lemmas[kin].tolist(), strict=True))


def _guessed_forms(vocabulary: Vocabulary, heirs: dict[int, str]) -> list[tuple[int, int, str]]:
    """The regular English inflections that no dictionary lists, as of new slang."""
    guesses = [
        (stem + ending, lemma, word)
        for lemma, word in heirs.items()
        if word.isalpha() and len(word) >= _SHORTEST_STEM
        for stem in (word, word.removesuffix("e"), word + word[-1])
        for ending in ("s", "es", "ed", "ing")
    ]
    keys = single_keys([form for form, _, _ in guesses], "en")
    unknown = (keys >= 0) & (rows_of(vocabulary_of("en").forms.lookup, keys) < 0)
    unknown &= rows_of(vocabulary.forms.lookup, keys) < 0
    return [(int(keys[row]), *guesses[row][1:]) for row in np.flatnonzero(unknown)]


def _variants(vocabulary: Vocabulary, words: Mapping[str, float]) -> dict[str, float]:
    """Each phrase, with a word changed for an inflection that the lexicon rates apart from it."""
    phrases = [term for term in words if " " in term]
    if not phrases:
        return {}
    dictionary = vocabulary_of(vocabulary.lang)
    form_keys, families = _families(vocabulary)
    family_of = dict(zip(form_keys.tolist(), families.tolist(), strict=True))
    members: dict[int, list[str]] = {}
    for key, spelling in zip(vocabulary.word_keys.tolist(), vocabulary.spellings, strict=True):
        members.setdefault(family_of.get(key, key), []).append(spelling)
    variants = {}
    for phrase in phrases:
        parts = phrase.split()
        for place, keys in enumerate(_words(dictionary, parts)):
            for other in members.get(keys[0], []) if len(keys) == 1 else []:
                variants[" ".join([*parts[:place], other, *parts[place + 1 :]])] = words[phrase]
    listed = {tuple(keys) for keys in _words(vocabulary, phrases)}
    return {
        term: variants[term]
        for term, keys in zip(variants, _words(vocabulary, list(variants)), strict=True)
        if tuple(keys) not in listed
    }


def _words(vocabulary: Vocabulary, terms: Sequence[str]) -> list[list[int]]:
    """The keys of each term's words."""
    tokens = tokenise(terms, vocabulary.lang)
    keys = vocabulary.lemmas_of(tokens).key[tokens.form].tolist()
    return [keys[start:stop] for start, stop in pairwise(tokens.bounds.tolist())]


def _polarity(model: Model, keys: Array) -> Array:
    return take(model.terms.values[:, m.SEED], rows_of(model.terms.weights.lookup, keys))
