"""Ties a list of words with polarities to a vocabulary."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sentail.text.kernels import Array
from sentail.text.keys import rows_of, take
from sentail.text.roles import PLAIN
from sentail.text.scanner import PUNCTUATION
from sentail.text.scope import LONGEST_PHRASE
from sentail.text.tokens import single_keys, tokenise
from sentail.text.vocabulary import Vocabulary

_SAME_MEANING = 0.2


class Seeds(NamedTuple):
    vocabulary: Vocabulary  # one that knows every seed word and phrase
    keys: Array  # int64, sorted
    polarity: Array  # float64
    terms: list[str]


def plant(
    vocabulary: Vocabulary, words: Mapping[str, float], *, keep_lemmas: bool = False
) -> Seeds:
    """Give each listed word or phrase a key.

    A word stands for all its inflections. But where the list rates an inflection apart from its
    lemma ("moving", and not "move"), that inflection becomes a word of its own, unless
    `keep_lemmas` is set.
    """
    terms = usable_terms(sorted(words), vocabulary.lang)
    polarity = np.array([words[term] for term in terms], np.float64)
    if not keep_lemmas:
        vocabulary = _with_own_words(vocabulary, terms, polarity)
    vocabulary = vocabulary.with_phrases(dict.fromkeys(terms, PLAIN))
    keys = np.array([chain[-1] for chain in vocabulary.key_chains(terms)], np.int64)
    own_keys = single_keys(terms, vocabulary.lang)
    # Of several spellings of one entry, the lemma names it, or else the shortest in plain letters.
    is_plain = [term.replace(" ", "").isalpha() for term in terms]
    usual_first = np.lexsort(([-len(term) for term in terms], is_plain, keys == own_keys))[::-1]
    distinct, firsts, groups = np.unique(keys[usual_first], return_index=True, return_inverse=True)
    means = np.bincount(groups, polarity[usual_first]) / np.bincount(groups)
    return Seeds(vocabulary, distinct, means, [terms[row] for row in usual_first[firsts]])


def usable_terms(terms: list[str], lang: str) -> list[str]:
    """Leave out what no text could match as one term, such as a face drawn in punctuation."""
    tokens = tokenise(terms, lang)
    is_word = (tokens.kind != PUNCTUATION).tolist()
    return [
        term
        for term, (a, b) in zip(terms, pairwise(tokens.bounds.tolist()), strict=True)
        if 0 < b - a <= LONGEST_PHRASE and 2 * sum(is_word[a:b]) >= b - a
    ]


def _with_own_words(vocabulary: Vocabulary, terms: list[str], polarity: Array) -> Vocabulary:
    tokens = tokenise(terms, vocabulary.lang)
    lemmas = vocabulary.lemmas_of(tokens)
    single = np.flatnonzero(np.diff(tokens.bounds) == 1)
    form = tokens.form[tokens.bounds[single]]
    form_keys, lemma_keys = tokens.key[tokens.bounds[single]], lemmas.key[form]
    listed = dict(zip(form_keys.tolist(), polarity[single].tolist(), strict=True))
    of_lemma = np.array([listed.get(key, np.nan) for key in lemma_keys.tolist()])
    agrees = (np.abs(of_lemma - polarity[single]) <= _SAME_MEANING) & (
        np.sign(of_lemma) == np.sign(polarity[single])
    )
    known = rows_of(vocabulary.forms.lookup, form_keys)
    has_role = take(vocabulary.form_roles, known) != PLAIN
    pinned = ~has_role & (~agrees | (lemmas.word[form] < 0) | (lemmas.traits[form] != 0))
    spellings = [terms[row] for row in single[pinned]]
    return vocabulary.with_forms(form_keys[pinned], form_keys[pinned], spellings)
