"""Reads a batch of texts into *terms*: the words that get aligned, each with its context.

Small words (articles, prepositions, auxiliaries, negators) are no terms. They become the tags,
the marker and the negator of the term after them.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from sentail.entailment.reading.phrases import join_phrases
from sentail.entailment.reading.pronouns import antecedents
from sentail.entailment.reading.tagging import Tagger
from sentail.entailment.reading.words import NAME_WEIGHT, Glossary, Word
from sentail.entailment.runs import ranges
from sentail.text.analysis import analyse
from sentail.text.kernels import Array

LONGEST_SENTENCE = 100  # in terms; a longer one is cut, which keeps time linear
_LIGHT_SHARE = 0.3


class Term(NamedTuple):
    """One term, as the check of edits reads it."""

    word: Word
    tags: frozenset[str]  # from its context: see tagging.py
    marker: Word | None  # the preposition or conjunction of its phrase
    owner: Word | None  # "his", "their"
    negator: Word | None
    phrase: int  # numbers that neighbours share
    segment: int  # a clause or a conjunct
    sentence: int


class Terms:
    """The terms of some texts, as columns. Each is an integer array unless it says otherwise.

    Attributes:
        word, marker, owner, negator: By term, a place in `words`; or -1, where `words` has None.
        start, end, negator_start, negator_end: By term, offsets in its text.
        phrase, segment, sentence: By term.
        tags: For each tag, a Boolean array by term.
        weight, polarity: Floats by term.
        row, spelling: By term, those of its `Word`.
        form, lemma: By term, hashes.
        bounds: Sentence i holds the terms from `bounds[i]` to `bounds[i + 1]`.
        text, sentence_start, sentence_end: By sentence.
        wording: By sentence, a hash of all its words.
    """

    def __init__(self, texts: Sequence[str], glossary: Glossary, *, of_source: bool) -> None:
        analysis = analyse(texts, glossary.knowledge.vocabulary)
        joined = join_phrases(texts, analysis, glossary)
        tagger = Tagger(analysis, joined, glossary.language, LONGEST_SENTENCE)
        self.texts, self.words = texts, np.array([*tagger.words, None])
        self.text, self.sentence_start, self.sentence_end, self.wording = tagger.sentences()
        # A sentence that starts with a pronoun gets a copy of the terms that it stands for.
        before, borrowed = antecedents(tagger, self.text, of_source=of_source)
        order = np.insert(np.arange(len(tagger.at)), before, borrowed)
        host = np.insert(np.arange(len(tagger.at)), before, before)
        own = order == host
        self.tags = {name: column[order] for name, column in tagger.tags.items()}
        for name in ("and", "or", "pause", "relative", "that", "condition", "marked", "asked"):
            self.tags[name] &= own
        self.tags["borrowed"] = ~own
        self.word, self.phrase = joined.word[tagger.at][order], tagger.phrase[order]
        owned = ~own & (tagger.owner[host] >= 0)  # "her brother" becomes "Lena's brother"
        self.phrase[owned] = tagger.phrase[host[owned]]
        self.start, self.end = tagger.start[tagger.at][order], joined.end[tagger.at][order]
        self.segment, self.sentence = tagger.segment[host], tagger.sentence[host]
        self.marker, self.owner = np.where(own, tagger.marker[order], -1), tagger.owner[order]
        negator = np.where(own, tagger.negator[order], -1)
        self.negator = np.where(negator >= 0, joined.word[negator], -1)
        self.negator_start, self.negator_end = tagger.start[negator], joined.end[negator]
        self.bounds = self.sentence.searchsorted(np.arange(len(self.text) + 1))

        numbers = np.fromiter(chain.from_iterable([word.numbers for word in tagger.words]), float)
        weight, polarity, row, self._link_counts = numbers.reshape(-1, 4).T
        self.polarity, self.row = polarity[self.word], row.astype(np.int64)[self.word]
        weight = np.where(self.tags["name"], NAME_WEIGHT, weight[self.word])
        self.weight = np.where(self.tags["light"], _LIGHT_SHARE * weight, weight)
        self.spelling = np.array([word.spelling for word in tagger.words], np.int64)[self.word]
        self.form = np.array([hash(word.form) for word in tagger.words], np.int64)[self.word]
        self.lemma = np.array([hash(word.lemma) for word in tagger.words], np.int64)[self.word]

    def sentence_text(self, sentence: int) -> str:
        start, end = self.sentence_start[sentence], self.sentence_end[sentence]
        return str(self.texts[self.text[sentence]][start:end])

    def links(self, terms: Array) -> tuple[Array, Array, Array]:
        """Every link of some terms: its term's place in `terms`, its int64 key and its worth."""
        bounds, keys, worth = self._links
        word = self.word[terms]
        place, rows = ranges(bounds[word], bounds[word + 1])
        return place, keys[rows], worth[rows]

    def objects(self, terms: Array) -> list[Term]:
        """Some terms, each as a `Term`."""
        names, tags = list(self.tags), np.zeros(len(terms), np.int64)
        for bit, column in enumerate(self.tags.values()):
            tags |= column[terms].astype(np.int64) << bit
        distinct, inverse = np.unique(tags, return_inverse=True)
        sets = [
            frozenset(name for bit, name in enumerate(names) if packed >> bit & 1)
            for packed in distinct.tolist()
        ]
        word, *others = (
            self.words[column[terms]].tolist()
            for column in (self.word, self.marker, self.owner, self.negator)
        )
        places = (column[terms].tolist() for column in (self.phrase, self.segment, self.sentence))
        rows = zip(word, map(sets.__getitem__, inverse.tolist()), *others, *places, strict=True)
        return [tuple.__new__(Term, row) for row in rows]  # three times as quick as Term(*row)

    @cached_property
    def _links(self) -> tuple[Array, Array, Array]:
        links = [word.links for word in self.words[:-1]]
        return (
            np.append(0, self._link_counts.cumsum()).astype(np.int64),
            np.fromiter(chain.from_iterable(links), np.int64),
            np.fromiter(chain.from_iterable(map(dict.values, links)), float),
        )
