"""All that a checker knows of a language's words before it is fitted, and saves with itself."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from sentail.entailment.judge import Options
from sentail.entailment.wordnet import Wordnet
from sentail.languages import language
from sentail.tables.archive import Arrays, nested, under
from sentail.text.analysis import analyse
from sentail.text.batches import batch_slices
from sentail.text.dictionary import tagged_vocabulary
from sentail.text.kernels import Array
from sentail.text.tokens import tokenise
from sentail.text.vocabulary import Vocabulary

RAREST = 255


class WordTable(NamedTuple):
    """One row a folded spelling. scripts/build_word_tables.py makes the shipped ones."""

    keys: Array  # int64, sorted
    rarity: Array  # uint8, from 0 to RAREST
    root: Array  # int32: a number that words of one root share, from 1; 0 for none
    vectors: Array  # int8, (rows, dimensions)


class Opinions(NamedTuple):
    keys: Array  # int64, sorted: of lemmas
    polarity: Array  # float, from -1 to 1


class Synonyms(NamedTuple):
    """Those of a user's wordnet. One row a sense."""

    keys: Array  # int64, sorted: of lemmas
    group: Array  # int32


@dataclass(frozen=True, eq=False, repr=False)
class Knowledge:
    vocabulary: Vocabulary
    table: WordTable
    opinions: Opinions
    synonyms: Synonyms

    @classmethod
    def gathered(cls, lang: str, options: Options, corpus: list[str]) -> "Knowledge":
        """What ships, with the options' words. Rarity is counted in `corpus` if none ships."""
        shipped = (language(lang).folder / "checker" / "words.npz").exists()
        known = _shipped(lang) if shipped else _counted(lang, corpus)
        if options.wordnet:
            known = replace(known, synonyms=_synonyms(known.vocabulary, options.wordnet))
        if options.lexicon:
            words = options.lexicon.opinion_words(lang)
            known = replace(known, opinions=opinions_of(known.vocabulary, words))
        return known

    def arrays(self) -> Arrays:
        parts: dict[str, NamedTuple] = {
            "table": self.table,
            "opinions": self.opinions,
            "synonyms": self.synonyms,
        }
        arrays = nested("vocabulary", self.vocabulary.arrays())
        for name, part in parts.items():
            arrays |= nested(name, part._asdict())
        return arrays

    @classmethod
    def from_arrays(cls, lang: str, arrays: Arrays) -> Self:
        """The inverse of `arrays`, for either format of file."""
        if "entries/keys" in arrays:
            arrays = _from_format_1(arrays)
        table = WordTable(**under("table", arrays))
        opinions = Opinions(**under("opinions", arrays))
        synonyms = Synonyms(**under("synonyms", arrays))
        if any(len(set(map(len, part))) > 1 for part in (table, opinions, synonyms)):
            raise ValueError("The checker's arrays do not fit together.")
        vocabulary = Vocabulary.restored(lang, under("vocabulary", arrays))
        return cls(vocabulary, table, opinions, synonyms)


def rarity_of(shares: Array) -> Array:
    """0 for a word that makes up a hundredth of all text, and RAREST for one in ten million."""
    return np.asarray(np.round(RAREST * np.clip((-np.log10(shares) - 2) / 5, 0, 1)), np.uint8)


def opinions_of(vocabulary: Vocabulary, words: Mapping[str, float]) -> Opinions:
    """The single words of a word list, by lemma. A lemma's own entry outweighs its forms'."""
    tokens = tokenise(list(words), vocabulary.lang)
    single = np.diff(tokens.bounds) == 1
    token = tokens.bounds[:-1][single]
    keys = vocabulary.lemmas_of(tokens).key[tokens.form[token]]
    order = np.argsort(keys != tokens.key[token], kind="stable")
    keys, first = np.unique(keys[order], return_index=True)
    return Opinions(keys, np.array(list(words.values()), np.float32)[single][order][first])


_NO_KEYS = np.empty(0, np.int64)
_NO_SYNONYMS = Synonyms(_NO_KEYS, np.empty(0, np.int32))


@cache
def _shipped(lang: str) -> Knowledge:
    folder = language(lang).folder / "checker"
    with np.load(folder / "words.npz") as table, np.load(folder / "opinions.npz") as opinions:
        parts = WordTable(**table), Opinions(**opinions)
    return Knowledge(tagged_vocabulary(lang), *parts, _NO_SYNONYMS)


def _counted(lang: str, corpus: list[str]) -> Knowledge:
    """With no roots, vectors or opinions."""
    vocabulary = tagged_vocabulary(lang)
    analyses = (analyse(corpus[rows], vocabulary) for rows in batch_slices(corpus))
    lemmas = np.concatenate([found.lemmas.key[found.tokens.form] for found in analyses])
    keys, counts = np.unique(lemmas, return_counts=True)
    rarity = rarity_of(counts / max(len(lemmas), 1000))
    zeros = np.zeros(len(keys), np.int32), np.zeros((len(keys), 1), np.int8)
    opinions = Opinions(_NO_KEYS, np.empty(0, np.float32))
    return Knowledge(vocabulary, WordTable(keys, rarity, *zeros), opinions, _NO_SYNONYMS)


def _synonyms(vocabulary: Vocabulary, wordnet: Wordnet) -> Synonyms:
    words = zip(vocabulary.word_keys.tolist(), vocabulary.spellings, strict=True)
    senses = sorted((key, synset) for key, lemma in words for synset in wordnet.synsets(lemma))
    keys, group = np.array(senses, np.int64).reshape(-1, 2).T
    return Synonyms(keys.copy(), group.astype(np.int32))


def _from_format_1(arrays: Arrays) -> Arrays:
    """Format 1 held every word list. What a user may have added is its synonyms and opinions."""
    keys = np.repeat(arrays["entries/keys"], np.diff(arrays["entries/bounds"]))
    is_synonym = arrays["entries/kind"] == 0
    kept = {name: a for name, a in arrays.items() if name.startswith(("vocabulary/", "table/"))}
    return kept | {
        "opinions/keys": arrays["opinions/keys"],
        "opinions/polarity": arrays["opinions/value"],
        "synonyms/keys": keys[is_synonym],
        "synonyms/group": arrays["entries/group"][is_synonym],
    }
