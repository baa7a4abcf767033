"""A model from words with polarities alone, and corrections to any model."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from sentail.languages import language
from sentail.lexicon import model as m
from sentail.lexicon.corrections import unmasked, with_inflections
from sentail.lexicon.model import Entries, Model, Weighting
from sentail.lexicon.seeds import Seeds, plant
from sentail.text.dictionary import dictionary_credits, vocabulary_of, with_regular_forms
from sentail.text.kernels import Array
from sentail.text.keys import rows_of, take
from sentail.text.packing import pack_strings
from sentail.text.vocabulary import Vocabulary

WEIGHTING = Weighting(
    floor=0.6, power=0.65, plain_mass=0.003, flip=0.6, window=8, in_context=True, usual_length=30.0
)
UNIT = 4.0
_SEED_STRENGTH = 0.9  # keeps a listed 1 from outweighing everything else
_STRONGEST = 0.995
_NEGATED_PRAISE, _NEGATED_BLAME = 0.9, 0.5  # "not good" is bad, but "not awful" is hardly good
_PULL_PER_SCORE, _FAINT = 0.75, 0.12  # faint words barely pull, or every long text would be polar
_NEUTRAL_BIAS = -0.9


def listed_model(lang: str, words: Mapping[str, float]) -> Model:
    """The model that a word list stands for, and that `learned` starts from."""
    return planted_model(with_regular_forms(vocabulary_of(lang), words), words)


def planted_model(vocabulary: Vocabulary, words: Mapping[str, float]) -> Model:
    """`listed_model`, in a vocabulary that has the words' inflections already."""
    seeds, lang = plant(vocabulary, words), vocabulary.lang
    terms = _entries(seeds, _SEED_STRENGTH * seeds.polarity, UNIT)
    bias = (0.0, _NEUTRAL_BIAS)
    weighting = WEIGHTING._replace(window=language(lang).settings["negation_window"])
    return Model(
        "word-list",
        seeds.vocabulary,
        weighting,
        m.LABELS,
        bias,
        UNIT,
        terms,
        seed_words=dict(words),
        sources=dictionary_credits(lang),
    )


def corrected(model: Model, words: Mapping[str, float]) -> Model:
    """`model`, with each word or phrase set to a polarity in all its inflections."""
    seeds = with_inflections(model, words)
    model, vocabulary = unmasked(model, seeds)
    entries = _entries(seeds, seeds.polarity, model.unit)
    entries.values[:, m.CORRECTED] = 1
    counts = take(model.terms.counts, rows_of(model.terms.weights.lookup, seeds.keys))
    terms = replace(entries, counts=counts).over(model.terms)
    ranks = model.ranks
    if len(ranks):
        ranks = take(ranks, rows_of(model.terms.weights.lookup, terms.keys))
        sides = np.maximum([seeds.polarity, -seeds.polarity], 0)
        ranks[rows_of(terms.weights.lookup, seeds.keys)] = np.array([*sides, 1 - sides.sum(0)]).T
    seed_words = model.seed_words and model.seed_words | dict(words)
    return replace(model, vocabulary=vocabulary, terms=terms, ranks=ranks, seed_words=seed_words)


def _entries(seeds: Seeds, polarity: Array, unit: float) -> Entries:
    values = np.zeros((len(seeds.keys), m.TERM_COLUMNS), np.float32)
    values[:, m.SCORE] = unit * np.arctanh(polarity.clip(-_STRONGEST, _STRONGEST))
    flip = np.where(polarity > 0, _NEGATED_PRAISE, _NEGATED_BLAME)
    values[:, m.NEGATED_SCORE] = -flip * values[:, m.SCORE]
    strengths = np.abs(values[:, [m.SCORE, m.NEGATED_SCORE]])
    values[:, [m.PULL, m.NEGATED_PULL]] = _PULL_PER_SCORE * np.maximum(strengths - _FAINT * unit, 0)
    values[:, m.SEED] = seeds.polarity
    return Entries(seeds.keys, values, np.zeros(len(values), np.int32), pack_strings(seeds.terms))


def listed_words(model: Model) -> dict[str, float]:
    """The word list that a model stands for, with every form of a corrected word corrected."""
    listed, terms = dict(model.seed_words), model.terms
    rows = np.flatnonzero(terms.values[:, m.CORRECTED])
    if not len(rows):
        return listed
    polarity = terms.values[rows, m.SEED].astype(np.float64).round(6).tolist()
    corrections = dict(zip(terms.keys[rows].tolist(), polarity, strict=True))
    chains = zip(listed, model.vocabulary.key_chains([*listed]), strict=True)
    return {term: corrections.get(chain[-1], listed[term]) for term, chain in chains if chain}
