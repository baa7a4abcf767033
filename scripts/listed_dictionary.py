"""A dictionary from a language's own lists, its inflections.txt and the words that are in use."""

from itertools import combinations, compress

import numpy as np
from opencc import OpenCC

from scripts.common_words import common_words, frequencies, unaccented
from sentail.languages import Language
from sentail.languages.word_forms import ListedInflections
from sentail.text.dictionary import lemmas_from_dictionary
from sentail.text.kernels import Array
from sentail.text.keys import rows_of
from sentail.text.roles import PLAIN
from sentail.text.tokens import single_keys, tokenise
from sentail.text.traits import SELF_NEGATED
from sentail.text.vocabulary import Vocabulary

COMMON_WORDS = 12_000
_MOST_PER_HEADWORD = 60  # a form that is so many times as common is some other word
_FIRST_BAND = 250
_SHORTEST_STEM = 4  # in folded letters, of a word that no list rates


def listed_dictionary(own: Language) -> Vocabulary:
    """Where two words claim a form, the earlier step wins."""
    vocabulary, rules = lemmas_from_dictionary(own, corrections_only=True), own.word_forms
    assert isinstance(rules, ListedInflections)
    rated = _singles(own, [t for rating, ts in own.lines("opinions") if float(rating) for t in ts])
    fixed = map(own.items, ("grammar", "opinion-grammar", "opinions", "stopwords", "lookalikes"))
    expected = own.lists("opinion-grammar").get("expected", [])
    lemmas = {word: word for terms in fixed for word in _singles(own, terms)}
    for word in set(expected) - set(rated):
        lemmas.pop(word, None)
    others = _words_in(own, [*expected, *own.items("themes"), *own.items("opinions")])
    for headwords in (rated, [word for word in others if word not in lemmas]):
        _add_inflections(own, rules, headwords, lemmas, safe_only=False)
    vocabulary = _with_lemmas(vocabulary, lemmas)
    common = _singles(own, common_words(own, COMMON_WORDS))
    # Commoner words go first, so that a rarer one can be read as one of them with affixes.
    size = _FIRST_BAND
    while common:
        band, common, size = common[:size], common[size:], 2 * size
        vocabulary, unknown = _with_affixed(vocabulary, band, single_keys(rated, own.code))
        _add_inflections(own, rules, unknown, lemmas, safe_only=True)
        vocabulary = _with_lemmas(vocabulary, lemmas)
    if own.settings["accents_dropped"]:
        bare = {unaccented(form): lemmas[form] for form in reversed(lemmas)}
        vocabulary = _with_lemmas(vocabulary, bare)
    phrases = set_words(own)
    vocabulary = _with_lemmas(_with_variants(vocabulary, own), {c: c for c in "".join(phrases)})
    return vocabulary.with_phrases(dict.fromkeys(phrases, PLAIN))


def set_words(own: Language) -> list[str]:
    """With no spaces, a neutral word is a phrase: it keeps its letters from being misread.

    A common word is taken for neutral only if no listed term could lie in it.
    """
    if not own.settings["unspaced"]:
        return []
    neutral = [term for term in own.lists("opinions")["0"] if " " not in term]
    names = ("opinions", "grammar", "opinion-grammar")
    listed = {term for name in names for term in own.items(name)} - set(neutral)
    return neutral + [
        word
        for word in common_words(own, COMMON_WORDS)
        if len(word) > 1
        and listed.isdisjoint(word[a:b] for a, b in combinations(range(len(word) + 1), 2))
    ]


def _with_variants(vocabulary: Vocabulary, own: Language) -> Vocabulary:
    """Each letter that OpenCC converts becomes a form of the letter that it turns into."""
    if not own.settings["variants"]:
        return vocabulary
    convert = OpenCC(own.settings["variants"]).convert
    ranges = (range(ord(low), ord(high) + 1) for low, high in own.settings["unspaced"])
    letters = _singles(own, [chr(code) for codes in ranges for code in codes])
    pairs = [(letter, usual) for letter in letters if (usual := convert(letter)) != letter]
    variants, usual = map(list, zip(*pairs, strict=True))
    keys, word_keys = single_keys(variants, own.code), single_keys(usual, own.code)
    return vocabulary.with_forms(keys, word_keys, usual)


def _singles(own: Language, terms: list[str]) -> list[str]:
    return list(compress(terms, single_keys(terms, own.code) >= 0))


def _words_in(own: Language, terms: list[str]) -> list[str]:
    """Where endings come off words, those inside a phrase are left for them to read."""
    if sum(heading.startswith("suffix") for heading in own.lists("affixes")) > 1:
        return _singles(own, terms)
    return _singles(own, [word for term in terms for word in term.replace("'", " ").split()])


def _add_inflections(
    own: Language,
    rules: ListedInflections,
    headwords: list[str],
    lemmas: dict[str, str],
    *,
    safe_only: bool,
) -> None:
    """Give each headword its forms that are in use, unless it is itself a form of another."""
    share = frequencies(own.settings["frequencies"])
    forms = {
        word: [
            form
            for form in rules.guessed_forms(word, safe_only=safe_only)
            if 0
            < share.get(form.casefold(), 0)
            <= _MOST_PER_HEADWORD * share.get(word.casefold(), 1e-7)
        ]
        for word in headwords
    }
    # Of a noun and a verb that share a form, the noun has fewer and so the better claim.
    inflected = {
        form
        for word in forms
        for form in forms[word]
        if form != word and word not in forms.get(form, ())
    }
    for word in sorted(forms, key=lambda word: (word in inflected, len(forms[word]))):
        if lemmas.setdefault(word, word) == word:
            for form in forms[word]:
                lemmas.setdefault(form, word)


def _with_lemmas(vocabulary: Vocabulary, lemmas: dict[str, str]) -> Vocabulary:
    """With those of the forms that it lacks."""
    keys = single_keys(list(lemmas), vocabulary.lang)
    is_new = (keys >= 0) & (rows_of(vocabulary.forms.lookup, keys) < 0)
    words = list(compress(lemmas.values(), is_new))
    return vocabulary.with_forms(keys[is_new], single_keys(words, vocabulary.lang), words)


def _with_affixed(
    vocabulary: Vocabulary, words: list[str], rated: Array
) -> tuple[Vocabulary, list[str]]:
    """Store the words that are known ones with affixes. Also returns the rest."""
    tokens = tokenise(words, vocabulary.lang)
    found = vocabulary.lemmas_of(tokens)
    word, key, traits = (column[tokens.form] for column in (found.word, found.key, found.traits))
    stems = [vocabulary.spellings[row] for row in word]
    is_long = np.diff(tokenise(stems, vocabulary.lang).letter_bounds) >= _SHORTEST_STEM
    is_known = rows_of(vocabulary.forms.lookup, tokens.key) >= 0
    is_form = (word >= 0) & (np.isin(key, rated) | is_long & (traits & SELF_NEGATED == 0))
    new = is_form & ~is_known
    vocabulary = vocabulary.with_forms(
        tokens.key[new],
        key[new],
        list(compress(stems, new)),
        found.role[tokens.form][new],
        traits[new],
    )
    return vocabulary, list(compress(words, ~is_form & ~is_known))
