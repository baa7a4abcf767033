"""RA-SR, its classifier RSR, and the paper's baseline that counts seed words."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sentail.errors import SentailError
from sentail.lexicon import model as m
from sentail.lexicon.methods import pagerank
from sentail.lexicon.methods.corpus import FOLDS, Rows, Shards, folds_of, term_spellings
from sentail.lexicon.methods.regression import fit_regression
from sentail.lexicon.model import Entries, Model, Weighting
from sentail.text.analysis import analyse
from sentail.text.batches import in_parallel
from sentail.text.dictionary import dictionary_credits, vocabulary_of
from sentail.text.kernels import Array
from sentail.text.keys import number_distinct
from sentail.text.packing import pack_strings
from sentail.text.scanner import EMOJI
from sentail.text.tokens import owners, single_keys
from sentail.text.vocabulary import Vocabulary

# The mean over a text's words, known or not. Only a corrected word is ever negated.
WEIGHTING = Weighting(floor=0.0, power=1.0, plain_mass=1.0, flip=0.0, window=5, in_context=False)
LONGEST_SENTENCE = 100
ALL_FOLDS = -1


class Lemmatised(NamedTuple):
    labels: Array  # by text
    folds: Array
    text: Array  # by word
    sentence: Array
    lemma: Array
    terms: Entries  # by lemma, in order of appearance


class Resource:
    """The lemmas of a corpus, and their measures: Pos, Neg and Obj, or their seed lists."""

    def __init__(self, corpus: Shards[Rows], lang: str, seeds: Mapping[str, float]) -> None:
        self.vocabulary = vocabulary_of(lang).without_phrases()
        self.shards = corpus.transform(_lemmatise, self.vocabulary)
        self.seeds = _seed_lemmas(self.vocabulary, seeds)
        parts = self.shards.gather(_terms)
        terms = reduce(Entries.over, [*parts, self.seeds], Entries.none())
        counts = np.zeros(len(terms.keys), np.int32)
        for part in parts:
            counts[np.searchsorted(terms.keys, part.keys)] += part.counts
        is_seed = np.zeros((len(counts), 2), np.float32)
        is_seed[np.searchsorted(terms.keys, self.seeds.keys)] = self.seeds.values
        self.terms = replace(terms, counts=counts, values=is_seed)
        self.shards = self.shards.transform(_renumber, terms.keys)

    def ranks(self, *, complement: bool, without_fold: int = ALL_FOLDS) -> Array:
        """Pos, Neg and Obj of each lemma. One that is in neither graph has three zeros."""
        size, is_seed = len(self.terms.keys), self.terms.values > 0
        graphs = [
            reduce(add, self.shards.gather(_link, label, without_fold, size))
            for label in (m.POSITIVE, m.NEGATIVE)
        ]
        sides = in_parallel(
            lambda side: pagerank.rank(graphs[side], is_seed[:, side], complement=complement),
            (0, 1),
        )
        return pagerank.contrast(*sides) * (sides[0] + sides[1] > 0)[:, None]

    def measures(self, by_lemma: Array) -> Array:
        """Each text's mean of `by_lemma` over its words."""
        return np.concatenate(self.shards.gather(_measure, by_lemma))

    def labels_and_folds(self) -> tuple[Array, Array]:
        labels, folds = np.concatenate(self.shards.gather(_labels_and_folds), axis=1)
        return labels, folds


def build_rasr(corpus: Shards[Rows], lang: str, seeds: Mapping[str, float], method: str) -> Model:
    resource = Resource(corpus, lang, seeds)
    labels, folds = resource.labels_and_folds()
    if not np.isin([m.POSITIVE, m.NEGATIVE], labels).all():
        raise SentailError(f"{method} needs positive and negative rows. Add some, or use learned.")
    complement = method == "ra-sr-complement"
    measures = np.zeros((len(labels), 3))
    for fold in range(FOLDS):  # the texts that built the graphs would measure far too cleanly
        ranks = resource.ranks(complement=complement, without_fold=fold)
        measures[folds == fold] = resource.measures(ranks)[folds == fold]
    return _model(method, resource, resource.ranks(complement=complement), measures, labels)


def build_seed_count(
    corpus: Shards[Rows], lang: str, seeds: Mapping[str, float], method: str
) -> Model:
    resource = Resource(corpus, lang, seeds)
    if not len(resource.seeds.keys):
        raise SentailError(
            f"{method} counts seed words, and there are none. Give some with --seeds."
        )
    is_seed = resource.terms.values
    return _model(
        method, resource, is_seed, resource.measures(is_seed), resource.labels_and_folds()[0]
    )


def _model(
    method: str, resource: Resource, by_lemma: Array, measures: Array, labels: Array
) -> Model:
    """Fold the regression into the entries, so that the one scorer serves this method too."""
    present, classes = np.unique(labels, return_inverse=True)
    coefficients, intercepts = fit_regression(measures, classes, len(present))
    # Logits to score and pull. Whichever labels there are, their differences are kept.
    to_logits = m.TO_LOGITS[present]
    read_out = np.linalg.pinv(to_logits - to_logits.mean(axis=0)).T
    rows = np.flatnonzero(by_lemma.any(axis=1))
    values = np.zeros((len(rows), m.TERM_COLUMNS), np.float32)
    values[:, [m.SCORE, m.PULL]] = by_lemma[rows] @ coefficients @ read_out
    values[:, [m.NEGATED_SCORE, m.NEGATED_PULL]] = values[:, [m.SCORE, m.PULL]]
    values[:, m.SEED] = by_lemma[rows, 0] - by_lemma[rows, 1]
    terms = replace(resource.terms.at(rows), values=values)
    score_bias, pull_bias = (intercepts @ read_out).tolist()
    return Model(
        method,
        resource.vocabulary.trimmed_to(terms.keys),
        WEIGHTING,
        tuple(m.LABELS[label] for label in present),
        (score_bias, pull_bias),
        unit=max(40.0, float(np.abs(values[:, m.SCORE]).max(initial=0))),
        terms=terms,
        sources=dictionary_credits(resource.vocabulary.lang),
        ranks=by_lemma[rows] if by_lemma.shape[1] == 3 else np.empty((0, 3)),
    )


def _seed_lemmas(vocabulary: Vocabulary, seeds: Mapping[str, float]) -> Entries:
    """The lemmas of the one-word seeds, with a column for positive and one for negative."""
    listed = sorted(word for word, polarity in seeds.items() if polarity)
    words = [
        word
        for word, key in zip(listed, single_keys(listed, vocabulary.lang), strict=True)
        if key >= 0
    ]
    polarity = np.array([seeds[word] for word in words])
    read = _lemmatise(Rows(words, polarity), vocabulary)
    values = np.zeros((len(read.terms.keys), 2), np.float32)
    values[read.lemma, (polarity[read.text] < 0).astype(int)] = 1
    return replace(read.terms, values=values)


def _lemmatise(rows: Rows, vocabulary: Vocabulary) -> Lemmatised:
    analysis = analyse(rows.texts, vocabulary)
    words = np.flatnonzero(analysis.tokens.kind <= EMOJI)
    text, keys = owners(analysis.tokens.bounds)[words], analysis.context.term[words]
    lemma, firsts = number_distinct(keys)
    spellings = pack_strings(term_spellings(rows.texts, analysis, vocabulary, words[firsts]))
    terms = Entries(keys[firsts], np.zeros((len(firsts), 2)), np.bincount(lemma), spellings)
    sentence = _sentences(text, analysis.context.sentence[words])
    return Lemmatised(rows.labels, folds_of(analysis.tokens), text, sentence, lemma, terms)


def _sentences(text: Array, sentence: Array) -> Array:
    """A row is one sentence, but a long one is split at its sentence ends and then into runs."""
    is_long = np.bincount(text)[text] > LONGEST_SENTENCE
    starts = (np.diff(text, prepend=-1) != 0) | (is_long & (np.diff(sentence, prepend=0) != 0))
    places = np.arange(len(text))
    into_sentence = places - np.maximum.accumulate(places * starts)
    return np.cumsum(into_sentence % LONGEST_SENTENCE == 0, dtype=np.int32) - 1


def _terms(shard: Lemmatised) -> Entries:
    return shard.terms


def _labels_and_folds(shard: Lemmatised) -> Array:
    return np.array([shard.labels, shard.folds])


def _renumber(shard: Lemmatised, keys: Array) -> Lemmatised:
    return shard._replace(
        lemma=np.searchsorted(keys, shard.terms.keys).astype(np.int32)[shard.lemma]
    )


def _link(shard: Lemmatised, label: int, without_fold: int, size: int) -> sparse.csr_array:
    chosen = ((shard.labels == label) & (shard.folds != without_fold))[shard.text]
    return pagerank.link(shard.sentence[chosen], shard.lemma[chosen], size)


def _measure(shard: Lemmatised, by_lemma: Array) -> Array:
    count = len(shard.labels)
    sums = [np.bincount(shard.text, column[shard.lemma], count) for column in by_lemma.T]
    return np.column_stack(sums) / np.maximum(np.bincount(shard.text, minlength=count), 1)[:, None]
