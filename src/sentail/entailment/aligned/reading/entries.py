"""Turns the word lists in data/ into arrays that kernels can search.

A listed word stands for all its inflections, and one that starts with = only for that spelling.
Related words share a *group*, in which each has a *side*.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.reading.cues import CUES_BY_NAME
from sentail.entailment.aligned.reading.table import DATA
from sentail.entailment.wordnet import Wordnet
from sentail.lexicon.seeds import usable_terms
from sentail.text.characters import read_lines
from sentail.text.kernels import Array, inlined
from sentail.text.keys import join, mix
from sentail.text.tokens import tokenise
from sentail.text.vocabulary import Vocabulary

# Kinds of group. In a HIERARCHY, side 0 is the broader one.
SYNONYMS, HIERARCHY, OPPOSITES, COMPLEMENTS, UNLIKE, RIVALS = range(6)
_OPPOSITIONS = {"": OPPOSITES, "either": COMPLEMENTS, "unlike": UNLIKE}
_CONJUNCTIONS = {"ar": ("و", "ف")}
_NUMERAL_PREFIXES = {"ar": ("ب", "ل", "ال", "بال", "لل")}
# The patterns of sound verbs: فعل, فاعل, أفعل, تفعل, تفاعل, افتعل, انفعل and استفعل.
_PAST_VERB = re.compile("(?:أ|ت|ان|است)?Cا?CC|اCتCC".replace("C", "[أبت-غف-ه]"))

Groups = Iterator[tuple[int, list[list[str]]]]


class Entries(NamedTuple):
    """One row a listed word or phrase, or the start of a phrase."""

    keys: Array  # sorted
    listed: Array  # false where it only starts a phrase
    cues: Array
    value: Array  # of a number word
    bounds: Array  # an entry's rows of the next three
    group: Array
    side: Array
    kind: Array

    def fit_together(self) -> bool:
        rows = {
            len(self.keys),
            len(self.listed),
            len(self.cues),
            len(self.value),
            len(self.bounds) - 1,
        }
        places = {len(self.group), len(self.side), len(self.kind), int(self.bounds.max())}
        return len(rows) == len(places) == 1 and self.bounds.min() == 0


@dataclass
class _Entry:
    cues: int = 0
    value: float = 0.0
    places: set[tuple[int, int, int]] = field(default_factory=set)  # group, side, kind

    def take(self, other: "_Entry") -> None:
        self.cues |= other.cues
        self.value = self.value or other.value
        self.places |= other.places


@inlined
def as_spelled(key: int) -> int:
    """The key under which a spelling is listed, apart from any lemma with the same letters."""
    return mix(key, 1)


def read_entries(vocabulary: Vocabulary, wordnet: Wordnet | None) -> Entries:
    lang = vocabulary.lang
    terms: defaultdict[str, _Entry] = defaultdict(_Entry)
    groups = [*_listed_groups(lang), *_wordnet_groups(vocabulary, wordnet)]
    for group, (kind, sides) in enumerate(groups):
        for side, words in enumerate(sides):
            for word in words:
                terms[word].places.add((group, side, kind))
    for form, word in _conjugated(list(terms) if lang == "ar" else [], vocabulary):
        terms[f"={form}"].take(terms[word])
    for name, listed in read_lines(DATA / lang / "cues.tsv"):
        for word in listed.split():
            terms[word].cues |= CUES_BY_NAME[name]
            if name == "phrasal":  # so that a particle is looked for
                terms[word.partition("_")[0]].cues |= CUES_BY_NAME[name]
    for name, listed in read_lines(DATA / lang / "rivals.tsv"):
        for word in listed.replace("/", " ").split():
            terms[word].cues |= CUES_BY_NAME.get(name, 0)
    for name, listed in read_lines(DATA / lang / "numbers.tsv"):
        for word, value in (item.split("=") for item in listed.split()):
            for prefix in ("", *_NUMERAL_PREFIXES.get(lang, ())):
                terms[f"={prefix}{word}"].take(_Entry(CUES_BY_NAME[name], float(value)))
    spelled = [word[1:] for word in terms if word.startswith("=")]
    for conjunction in _CONJUNCTIONS.get(lang, ()):
        for word in _joinable(spelled, conjunction, vocabulary):
            terms[f"={conjunction}{word}"].take(terms[f"={word}"])
    return _as_arrays(*_by_key(terms, vocabulary))


def opinion_entries(vocabulary: Vocabulary, words: Mapping[str, float]) -> Entries:
    """A lexicon's words and phrases, with their polarities for values."""
    terms = usable_terms(sorted(words), vocabulary.lang)
    entries = {term: _Entry(value=words[term]) for term in terms if not term.startswith("=")}
    return _as_arrays(*_by_key(entries, vocabulary))


def _conjugated(words: list[str], vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """Forms of listed Arabic verbs that the dictionary takes for other words, such as علقت."""
    plain = [word for word in words if _PAST_VERB.fullmatch(word)]
    forms = [
        (form, word)
        for word in plain
        for form in (f"{word}ت", *(person + word.lstrip("اأ") for person in "يت"))
    ]
    listed = {chain[0] for chain in vocabulary.key_chains(plain)}
    chains = vocabulary.key_chains([form for form, _ in forms])
    return [pair for pair, chain in zip(forms, chains, strict=True) if chain[0] not in listed]


def _joinable(words: list[str], conjunction: str, vocabulary: Vocabulary) -> Iterator[str]:
    """Those that make no other word with it, as سعت does in وسعت."""
    tokens = tokenise([conjunction + word for word in words], vocabulary.lang)
    lemmas = vocabulary.lemmas_of(tokens).word[tokens.form[tokens.bounds[:-1]]].tolist()
    for word, lemma in zip(words, lemmas, strict=True):
        spelling = vocabulary.spellings[lemma] if lemma >= 0 else ""
        if word.startswith(conjunction) or not spelling.startswith(conjunction):
            yield word


def _listed_groups(lang: str) -> Groups:
    synonyms = [line.split() for (line,) in read_lines(DATA / lang / "synonyms.txt")]
    for words in synonyms:
        yield SYNONYMS, [words]
    levels = [(a.split(), b.split()) for a, b in read_lines(DATA / lang / "broader.tsv")]
    below: defaultdict[str, list[str]] = defaultdict(list)
    for broader, narrower in levels:
        below[broader[0]] += narrower
    for broader, narrower in levels:
        found = list(narrower)
        for word in found:  # grows as it goes, down to the narrowest words
            found += [lower for lower in below.get(word, ()) if lower not in found]
        yield HIERARCHY, [broader, found]
    for first, second, *note in read_lines(DATA / lang / "opposites.tsv"):
        yield _OPPOSITIONS["".join(note)], [first.split(), second.split()]
    for _, members in read_lines(DATA / lang / "rivals.tsv"):
        yield RIVALS, [member.split("/") for member in members.split()]


def _wordnet_groups(vocabulary: Vocabulary, wordnet: Wordnet | None) -> Groups:
    synsets = defaultdict(list)
    for lemma in vocabulary.spellings if wordnet else ():
        for synset in wordnet.synsets(lemma) if wordnet else ():
            synsets[synset].append(lemma)
    return ((SYNONYMS, [words]) for _, words in sorted(synsets.items()) if len(words) > 1)


def _by_key(terms: dict[str, _Entry], vocabulary: Vocabulary) -> tuple[dict[int, _Entry], set[int]]:
    """The entries by spelling and by lemma, and the keys that start a phrase."""
    tokens = tokenise([term.removeprefix("=") for term in terms], vocabulary.lang)
    forms, lemmas = tokens.key.tolist(), vocabulary.lemmas_of(tokens).key[tokens.form].tolist()
    entries: defaultdict[int, _Entry] = defaultdict(_Entry)
    starts: set[int] = set()
    spellings, inflected = [], []
    for (term, entry), (a, b) in zip(terms.items(), pairwise(tokens.bounds.tolist()), strict=True):
        *form_starts, form = map(as_spelled, accumulate(forms[a:b], join))
        *lemma_starts, lemma = accumulate(lemmas[a:b], join)
        spellings.append((form, lemma))
        entries[form].take(entry)
        starts.update(form_starts[1:], lemma_starts[1:])
        if term.startswith("="):
            continue
        if b - a == 1 and forms[a] != lemmas[a]:
            inflected.append((lemma, entry))
            entries[forms[a]].take(entry)  # "lower" is a form of "low", but the lemma of "lowered"
        else:
            entries[lemma].take(entry)
    # "Closed" lends its facts to "close" only if that has no entry of its own.
    for lemma, entry in [item for item in inflected if item[0] not in entries]:
        entries[lemma].take(entry)
    for form, lemma in spellings:
        entries[form].take(entries.get(lemma, _Entry()))
    return entries, starts


def _as_arrays(entries: dict[int, _Entry], starts: set[int]) -> Entries:
    keys, blank = sorted(starts.union(entries)), _Entry()
    rows = [entries.get(key, blank) for key in keys]
    places = np.array([place for row in rows for place in sorted(row.places)], np.int32)
    return Entries(
        np.array(keys, np.int64),
        np.array([row is not blank for row in rows], np.bool_),
        np.array([row.cues for row in rows], np.int64),
        np.array([row.value for row in rows], np.float64),
        np.cumsum([0, *(len(row.places) for row in rows)], dtype=np.int32),
        *places.reshape(-1, 3).T.copy(),
    )
