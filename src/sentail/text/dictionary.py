"""Builds a language's vocabulary from simplemma's dictionary and our own data files."""

from dataclasses import replace
from functools import cache, reduce
from itertools import compress

import numpy as np

from sentail.text import roles
from sentail.text.arabic import Entries, mended
from sentail.text.characters import DATA, read_lines
from sentail.text.kernels import Array
from sentail.text.keys import EMPTY, mix
from sentail.text.languages import checked_language
from sentail.text.lemmas import LONGEST_AFFIX
from sentail.text.tokens import form_spellings, single_keys, tokenise
from sentail.text.vocabulary import Vocabulary

VERB = 4  # a bit of a form's traits, beside those in roles.py

_AND, _THEN = "و", "ف"
_TRAITS = {"joined": roles.JOINED, "negated": roles.SELF_NEGATED}


@cache
def vocabulary_of(lang: str) -> Vocabulary:
    """Every word of a language, with its grammar. Takes a second or two, once in a process."""
    tagged = tagged_vocabulary(lang)
    return replace(tagged, form_traits=tagged.form_traits & ~np.uint8(VERB))


@cache
def tagged_vocabulary(lang: str) -> Vocabulary:
    """The same, with the VERB trait on Arabic verb forms."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    encoded = DefaultDictionaryFactory(0).get_dictionary(checked_language(lang))
    dictionary = {form: encoded[form] for form in encoded}
    verbs, others = _corrections(lang)
    corrections = verbs + others
    if lang == "ar":
        groups = mended(dictionary, {lemma for _, lemma in corrections})
    else:
        groups = [(_ranked(dictionary), False)]
    vocabulary = _with_lemmas(_empty(lang), [(others, False), (verbs, True), *groups])
    return _with_grammar(vocabulary, single_keys([form for form, _ in corrections], lang))


def _corrections(lang: str) -> tuple[Entries, Entries]:
    """Our own entries: those of verbs, and the rest."""
    verbs: Entries = []
    others: Entries = []
    for lemma, forms, *notes in read_lines(DATA / lang / "lemmas.tsv"):
        if lemma == "=":
            others += [(form, form) for form in forms.split()]
        else:
            (verbs if notes else others).extend((form, lemma) for form in [lemma, *forms.split()])
    return verbs, others


def _ranked(dictionary: dict[str, str]) -> Entries:
    """Of entries that fold to the same letters, lower case wins, and then a headword."""
    entries = [
        entry for entry in dictionary.items() if entry[0][:1].isalpha() and entry[1][:1].isalpha()
    ]
    return sorted(entries, key=lambda e: 2 * (e[0] != e[0].lower()) + (e[0] != e[1]))


def _with_lemmas(vocabulary: Vocabulary, groups: list[tuple[Entries, bool]]) -> Vocabulary:
    forms = [form for entries, _ in groups for form, _ in entries]
    lemmas = [lemma for entries, _ in groups for _, lemma in entries]
    traits = np.concatenate([np.full(len(entries), VERB * verbs) for entries, verbs in groups])
    distinct = list(set(lemmas))
    key_of = dict(zip(distinct, single_keys(distinct, vocabulary.lang).tolist(), strict=True))
    keys = single_keys(forms, vocabulary.lang)
    word_keys = np.fromiter(map(key_of.get, lemmas), np.int64, len(lemmas))
    rows = np.flatnonzero((keys >= 0) & (word_keys >= 0))
    rows = np.sort(rows[np.unique(keys[rows], return_index=True)[1]])  # the first mention wins
    spellings = [lemmas[row] for row in rows.tolist()]
    return vocabulary.with_forms(keys[rows], word_keys[rows], spellings, traits=traits[rows])


def _with_grammar(vocabulary: Vocabulary, corrected_keys: Array) -> Vocabulary:
    lang = vocabulary.lang
    terms = {
        term: roles.ROLES_BY_NAME[name]
        for name, listed in read_lines(DATA / lang / "grammar.tsv")
        for term in listed.split(", ")
    }
    for name, listed in read_lines(DATA / "punctuation.tsv"):
        terms |= dict.fromkeys(listed.split(), roles.ROLES_BY_NAME[name])
    words = [
        term for term, key in zip(terms, single_keys(list(terms), lang), strict=True) if key >= 0
    ]
    entries = [(word, word) for word in words]
    if lang == "ar":  # ولم is "and did not", but فلم is a film
        joined = [
            (clitic + word, word) for word in words if word.isalpha() for clitic in (_AND, _THEN)
        ]
        taken = np.isin(single_keys([form for form, _ in joined], lang), corrected_keys)
        entries += compress(joined, ~taken)
    bases = [word for _, word in entries]
    vocabulary = vocabulary.with_forms(
        single_keys([form for form, _ in entries], lang),
        np.array([chain[0] for chain in vocabulary.key_chains(bases)]),
        bases,
        roles=np.array([terms[word] for word in bases]),
        traits=np.array([form == _AND + word for form, word in entries]) * roles.JOINED,
    )
    return vocabulary.with_phrases(terms)


def _empty(lang: str) -> Vocabulary:
    keys, small = np.empty(0, np.int64), np.empty(0, np.uint8)
    affixes = [*_affixes(lang, "prefix"), *_affixes(lang, "suffix")]
    return Vocabulary(
        lang, keys, small, keys, np.empty(0, np.int32), small, small, keys, small, *affixes
    )


def _affixes(lang: str, side: str) -> tuple[Array, Array]:
    rows = []
    for kind, listed, restored, cost, classes, stem, notes in read_lines(
        DATA / lang / "affixes.tsv"
    ):
        for affix in listed.split() if kind == side else ():
            letters = _folded(affix)[:: 1 if side == "prefix" else -1]
            assert len(letters) <= LONGEST_AFFIX, affix
            traits = sum(_TRAITS.get(note, 0) for note in notes.split())
            traits |= roles.JOINED * (side == "prefix" and affix.startswith(_AND))
            class_bits = sum(1 << (ord(name) - ord("a")) for name in classes)
            rule = [
                sum(_folded(restored)),
                int(cost),
                class_bits,
                int(stem),
                traits,
                "certain" in notes,
            ]
            rows.append([reduce(mix, letters, EMPTY), *rule])
    table = np.array(sorted(rows), np.int64).reshape(-1, 7)
    return table[:, 0].copy(), table[:, 1:].astype(np.int32)


def _folded(affix: str) -> list[int]:
    return [] if affix == "-" else [*map(ord, form_spellings(tokenise([affix]))[0])]
