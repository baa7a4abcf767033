"""Gives a shipped lexicon the grammar that matters to opinions alone, and its trend words."""

from collections import defaultdict
from dataclasses import replace
from itertools import compress

import numpy as np

from sentail.languages import language
from sentail.lexicon.model import NEGATED_PULL, NEGATED_SCORE, SEED, TERM_COLUMNS, Entries, Model
from sentail.lexicon.scoring import score
from sentail.text import roles
from sentail.text.dictionary import vocabulary_of
from sentail.text.encoding import encode
from sentail.text.kernels import Array
from sentail.text.packing import pack_strings
from sentail.text.tokens import owners, single_keys
from sentail.text.traits import BOUNDARY, JOINED, MEASURES, MOVEMENTS, with_trend
from sentail.text.vocabulary import Vocabulary

_CLEAR_OPINION, _FAINT, _MILD_PRAISE = 0.5, 0.3, 0.25
_MISSED_SCORE, _MISSED_PULL = -1.25, 0.6  # as of a seed of about -0.35


def with_context(model: Model) -> Model:
    lists = _lists(model.vocabulary.lang)
    by_role = {
        term: role for name, role in roles.ROLES_BY_NAME.items() for term in lists.get(name, [])
    }
    opinions = model.terms.keys[np.abs(model.terms.values[:, SEED]) >= _CLEAR_OPINION]
    vocabulary = _with_trends(_with_roles(model.vocabulary, by_role), lists, opinions)
    model = with_entries(replace(model, vocabulary=vocabulary), lists["neutral"])
    return _with_expected(model, lists["expected"])


def with_whole_words(model: Model) -> Model:
    """Keep the dictionary's words that a hashtag would cut into an opinion: #therapist."""
    vocabulary = model.vocabulary
    words = [w for w in vocabulary_of(vocabulary.lang).spellings if w.isalpha() and w.islower()]
    (tokens, _, context), features, *_ = score(encode([f"#{word}" for word in words]), model)
    matters = (features.polarity != 0) | roles.mask(context.role, roles.NEGATORS)
    is_cut = (np.diff(tokens.bounds) > 1) & (
        np.bincount(owners(tokens.bounds), matters, len(words)) > 0
    )
    whole = list(compress(words, is_cut))
    keys = single_keys(whole, vocabulary.lang)
    vocabulary = vocabulary.with_forms(
        keys[keys >= 0], keys[keys >= 0], list(compress(whole, keys >= 0))
    )
    return replace(model, vocabulary=_kept(vocabulary, whole))


def _kept(vocabulary: Vocabulary, words: list[str]) -> Vocabulary:
    """As words of a phrase, they are kept when a vocabulary is trimmed."""
    return vocabulary.with_phrases({f"{word} ": roles.PLAIN for word in words})


def neutral_keys(vocabulary: Vocabulary) -> Array:
    """Of the terms that carry no opinion, whatever a corpus says."""
    chains = vocabulary.key_chains(_lists(vocabulary.lang)["neutral"])
    return np.array([chain[-1] for chain in chains], np.int64)


def is_expected(terms: Entries) -> Array:
    """Which terms are blame when negated, whatever they are otherwise."""
    return np.asarray(terms.values[:, NEGATED_SCORE] <= _MISSED_SCORE)


def foreign_keys(vocabulary: Vocabulary) -> Array:
    """Other languages' small words. Knowing them would make those languages look familiar."""
    lists = _lists(vocabulary.lang)
    return single_keys(lists["foreign"] + lists["foreign-mostly"], vocabulary.lang)


def _lists(lang: str) -> dict[str, list[str]]:
    return defaultdict(list, language(lang).lists("opinion-grammar"))


def _with_roles(vocabulary: Vocabulary, terms: dict[str, int]) -> Vocabulary:
    keys = single_keys(list(terms), vocabulary.lang)
    words = [term for term, key in zip(terms, keys, strict=True) if key >= 0]
    # "And" ends a phrase, so a filler has no joined form. Nor does one that spells another word.
    joining = language(vocabulary.lang).settings["and_prefix"]
    taken = np.isin(
        single_keys([joining + w for w in words], vocabulary.lang), vocabulary.word_keys
    )
    joinable = [
        w for w in compress(words, ~taken) if terms[w] != roles.FILLER and joining and w.isalpha()
    ]
    for prefix, chosen in (("", words), (joining, joinable)):
        vocabulary = vocabulary.with_forms(
            single_keys([prefix + word for word in chosen], vocabulary.lang),
            _lemma_keys(vocabulary, chosen),
            chosen,
            roles=np.array([terms[word] for word in chosen]),
            traits=np.full(len(chosen), JOINED if prefix else 0),
        )
    return vocabulary.with_phrases(terms)


def with_entries(model: Model, words: list[str]) -> Model:
    """Each word or phrase has an entry, blank unless it had one."""
    vocabulary = model.vocabulary.with_forms(*_unknown(model.vocabulary, words))
    vocabulary = vocabulary.with_phrases(dict.fromkeys(words, roles.PLAIN))
    chains = vocabulary.key_chains(words)
    keys, firsts = np.unique(np.array([c[-1] for c in chains], np.int64), return_index=True)
    blank = np.zeros((len(keys), TERM_COLUMNS), np.float32)
    spellings = pack_strings([words[row] for row in firsts])
    terms = model.terms.over(Entries(keys, blank, np.zeros(len(keys), np.int32), spellings))
    return replace(model, vocabulary=vocabulary, terms=terms)


def _with_expected(model: Model, listed: list[str]) -> Model:
    """That a parcel arrived is no news, but that it never arrived is a complaint."""
    words = [term.removeprefix("=") for term in listed]
    model = with_entries(model, words)
    vocabulary, terms = model.vocabulary, model.terms
    keys = [chain[-1] for chain in vocabulary.key_chains(words)]
    forms = _forms(vocabulary, _single(vocabulary, listed))
    rows = np.isin(terms.keys, [*keys, *vocabulary.word_keys[vocabulary.form_words[forms]]])
    rows |= terms.values[:, SEED] >= _MILD_PRAISE  # "acceptable" is the least that one expects
    rows &= (terms.values[:, SEED] > -_FAINT) & ~is_expected(terms)
    terms.values[rows, NEGATED_SCORE] = _MISSED_SCORE
    terms.values[rows, NEGATED_PULL] = _MISSED_PULL
    return model


def _single(vocabulary: Vocabulary, terms: list[str]) -> list[str]:
    keys = single_keys([term.removeprefix("=") for term in terms], vocabulary.lang)
    return list(compress(terms, keys >= 0))


def _unknown(vocabulary: Vocabulary, terms: list[str]) -> tuple[Array, Array, list[str]]:
    """The words among `terms` that have no lemma, as forms of themselves."""
    words = _single(vocabulary, terms)
    keys = _lemma_keys(vocabulary, words)
    rows = np.flatnonzero(~np.isin(keys, vocabulary.word_keys))
    return keys[rows], keys[rows], [words[row] for row in rows]


def _with_trends(
    vocabulary: Vocabulary, lists: dict[str, list[str]], opinions: Array
) -> Vocabulary:
    """An opinion is a boundary, so that no trend takes it in and hides it."""
    kinds = MEASURES | MOVEMENTS
    words = [word.removeprefix("=") for name in kinds for word in lists[name]]
    lemma_keys = _lemma_keys(vocabulary, words)
    vocabulary = vocabulary.with_forms(single_keys(words, vocabulary.lang), lemma_keys, words)
    vocabulary = _kept(vocabulary, words)
    traits = np.zeros_like(vocabulary.form_traits)
    for name, kind in kinds.items():
        forms = _forms(vocabulary, lists[name])
        traits[forms] = with_trend(traits[forms], kind)
    is_opinion = np.isin(vocabulary.word_keys, opinions)[vocabulary.form_words]
    traits[(is_opinion & (traits == 0)) | _forms(vocabulary, lists["boundary"])] = BOUNDARY
    return replace(vocabulary, form_traits=vocabulary.form_traits | traits)


def _forms(vocabulary: Vocabulary, listed: list[str]) -> Array:
    """Which forms belong to the listed words, even if a seed has set them apart."""
    dictionary = vocabulary_of(vocabulary.lang)
    words = [word for word in listed if not word.startswith("=")]
    in_family = np.isin(dictionary.word_keys, _lemma_keys(dictionary, words))
    spelled = single_keys([word.removeprefix("=") for word in listed], vocabulary.lang)
    inflected = dictionary.form_keys[in_family[dictionary.form_words]]
    guess = language(vocabulary.lang).word_forms.guessed_forms
    guesses = [form for word in words for form in guess(word)]
    guessed = single_keys(guesses, vocabulary.lang)
    unlisted = guessed[~np.isin(guessed, dictionary.form_keys)]
    return np.isin(vocabulary.form_keys, np.concatenate([spelled, inflected, unlisted]))


def _lemma_keys(vocabulary: Vocabulary, words: list[str]) -> Array:
    return np.array([key for (key,) in vocabulary.key_chains(words)], np.int64)
