"""A language's vocabulary: its dictionary's lemmas, with its affixes and grammar."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, reduce
from itertools import compress

import numpy as np

from sentail.languages import COMMON, Language, language
from sentail.languages.word_forms import Inflections
from sentail.text import roles
from sentail.text.kernels import Array
from sentail.text.keys import EMPTY, mix
from sentail.text.tokens import single_keys, tokenise
from sentail.text.traits import JOINED, SELF_NEGATED, VERB
from sentail.text.vocabulary import Vocabulary

STORED_LEMMAS = "dictionary.npz"


@cache
def vocabulary_of(lang: str) -> Vocabulary:
    """The words of a language that lexicons know, with its grammar."""
    own = language(lang)
    return _stored(own) if own.settings["own_dictionary"] else full_vocabulary(lang)


@cache
def full_vocabulary(lang: str) -> Vocabulary:
    """Every word of a language. Where that is more than a lexicon knows, it loads slowly."""
    tagged = tagged_vocabulary(lang)
    return replace(tagged, form_traits=tagged.form_traits & ~np.uint8(VERB))


@cache
def tagged_vocabulary(lang: str) -> Vocabulary:
    """The same, with the VERB trait where the language marks its verb forms."""
    own = language(lang)
    if own.settings["own_dictionary"] and own.settings["dictionary"]:
        # Its affixes were written for the small dictionary, and would cut up names here.
        return _with_grammar(lemmas_from_dictionary(own).without_affixes(), own)
    if (own.folder / STORED_LEMMAS).exists():
        return _stored(own)
    return _with_grammar(lemmas_from_dictionary(own), own)


def with_regular_forms(vocabulary: Vocabulary, words: Iterable[str]) -> Vocabulary:
    """A dictionary built from lists knows the inflections of their words, and few of others."""
    own = language(vocabulary.lang)
    if not own.settings["own_dictionary"]:
        return vocabulary
    heads = list(dict.fromkeys(word.lower() for term in words for word in term.split()))
    guess, listed = own.word_forms.guessed_forms, set(heads)
    pairs = [(form, word) for word in heads for form in guess(word) if form not in listed]
    keys, own_keys = (single_keys([pair[side] for pair in pairs], own.code) for side in (0, 1))
    rows = np.flatnonzero((keys >= 0) & (own_keys >= 0))
    lemmas = [pairs[row][1] for row in rows]
    lemma_keys = np.array([chain[0] for chain in vocabulary.key_chains(lemmas)], np.int64)
    return vocabulary.with_forms(keys[rows], lemma_keys, lemmas)


def _stored(own: Language) -> Vocabulary:
    with np.load(own.folder / STORED_LEMMAS) as stored:
        return _with_grammar(replace(_affixes_alone(own), **stored), own)


def dictionary_credits(lang: str) -> tuple[str, ...]:
    """For a saved file that holds forms from `vocabulary_of`."""
    own = language(lang)
    if own.settings["own_dictionary"]:
        return (f"{own.name} common words from wordfreq, Speer 2022 (CC BY-SA 4.0)",)
    credit = f"{own.name} word forms compiled by simplemma, under their sources' own terms"
    return (credit,) if own.settings["dictionary"] else ()


def lemmas_from_dictionary(own: Language, *, corrections_only: bool = False) -> Vocabulary:
    """simplemma's lemmas under our corrections. It takes seconds, so a folder may store them."""
    dictionary = {}
    if own.settings["dictionary"] and not corrections_only:
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory

        dictionary = dict(DefaultDictionaryFactory(0).get_dictionary(own.code))
    groups = _corrections(own)
    corrected = {lemma for group in groups for _, lemma in group.pairs}
    groups += own.word_forms.inflections(dictionary, corrected)

    forms = [form for group in groups for form, _ in group.pairs]
    lemmas = [lemma for group in groups for _, lemma in group.pairs]
    traits = np.concatenate([np.full(len(pairs), VERB * are_verbs) for pairs, are_verbs in groups])
    distinct = list(set(lemmas))
    key_of = dict(zip(distinct, single_keys(distinct, own.code).tolist(), strict=True))
    keys = single_keys(forms, own.code)
    word_keys = np.fromiter(map(key_of.get, lemmas), np.int64, len(lemmas))
    rows = np.flatnonzero((keys >= 0) & (word_keys >= 0))
    rows = np.sort(rows[np.unique(keys[rows], return_index=True)[1]])  # the first mention wins
    spellings = [lemmas[row] for row in rows.tolist()]
    return _affixes_alone(own).with_forms(
        keys[rows], word_keys[rows], spellings, traits=traits[rows]
    )


def _corrections(own: Language) -> list[Inflections]:
    others, verbs = Inflections([]), Inflections([], are_verbs=True)
    for heading, forms in own.lines("lemmas"):
        lemma, _, note = heading.partition(" ")
        if lemma == "=":
            others.pairs.extend((form, form) for form in forms)
        else:
            (verbs if note else others).pairs.extend((form, lemma) for form in [lemma, *forms])
    return [others, verbs]


def _with_grammar(vocabulary: Vocabulary, own: Language) -> Vocabulary:
    lang, joining = own.code, own.settings["and_prefix"]
    terms = {
        term: roles.ROLES_BY_NAME[name]
        for name, listed in own.lines("grammar") + COMMON.lines("grammar")
        for term in listed
    }
    words = list(compress(terms, single_keys(list(terms), lang) >= 0))
    prefixes = [*filter(None, [joining]), *own.settings["other_prefixes"]]
    joined = [(prefix + word, word) for word in words if word.isalpha() for prefix in prefixes]
    # A conjunction and a small word may spell another word, which lemmas.txt then lists.
    listed = [form for group in _corrections(own) for form, _ in group.pairs if form[0] in prefixes]
    taken = np.isin(single_keys([form for form, _ in joined], lang), single_keys(listed, lang))
    entries = [*((word, word) for word in words), *compress(joined, ~taken)]
    bases = [word for _, word in entries]
    key_of = dict(zip(words, vocabulary.key_chains(words), strict=True))
    vocabulary = vocabulary.with_forms(
        single_keys([form for form, _ in entries], lang),
        np.array([key_of[word][0] for word in bases]),
        bases,
        roles=np.array([terms[word] for word in bases]),
        traits=np.array([word != form == joining + word for form, word in entries]) * JOINED,
    )
    return vocabulary.with_phrases(terms)


def _affixes_alone(own: Language) -> Vocabulary:
    keys, small = np.empty(0, np.int64), np.empty(0, np.uint8)
    affixes = [*_affixes(own, "prefix"), *_affixes(own, "suffix")]
    return Vocabulary(
        own.code, keys, small, keys, np.empty(0, np.int32), small, small, keys, small, *affixes
    )


def _affixes(own: Language, side: str) -> tuple[Array, Array]:
    rows, joining = [], own.settings["and_prefix"]
    for heading, affixes in own.lines("affixes"):
        notes = dict(note.partition("=")[::2] for note in heading.split())
        for affix in affixes if side in notes else ():
            letters = _folded(affix)[:: 1 if side == "prefix" else -1]
            assert len(letters) <= own.settings["longest_affix"], affix
            is_joined = bool(joining) and side == "prefix" and affix.startswith(joining)
            rule = [
                sum(_folded(notes.get("restore", "-"))),
                int(notes["cost"]),
                sum(1 << (ord(name) - ord("a")) for name in notes["classes"]),
                int(notes["stem"]),
                SELF_NEGATED * ("negated" in notes) | JOINED * is_joined,
                "certain" in notes,
            ]
            rows.append([reduce(mix, letters, EMPTY), *rule])
    table = np.array(sorted(rows), np.int64).reshape(-1, 7)
    return table[:, 0].copy(), table[:, 1:].astype(np.int32)


def _folded(affix: str) -> list[int]:
    """An ending may open with a vowel sign, which is a letter only after another."""
    return [] if affix == "-" else tokenise(["q" + affix]).letters[1:].tolist()
