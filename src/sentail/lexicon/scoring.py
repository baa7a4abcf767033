"""The one scorer: analysed texts and a model in, a weight for every token and text out."""

import math
from typing import NamedTuple

import numpy as np

from sentail.lexicon import model as m
from sentail.lexicon.features import Features, features_of, piece_share, pieces_of
from sentail.lexicon.model import Model
from sentail.text import roles
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import rows_of
from sentail.text.scanner import CAPITALISED, EMOJI, NUMBER
from sentail.text.tokens import Tokens

# Columns of a text's results. The first three are the probabilities of model.LABELS.
LABEL, POLARITY, CONFIDENCE, COVERAGE, SCORE, PULL, BIAS = range(3, 10)
RESULT_COLUMNS = 10
_LEAST_TRUST = 0.1
_FOREIGN_WEIGHT = 2  # how many more unknown words a small word of another language stands for


class Scored(NamedTuple):
    analysis: Analysis
    features: Features
    weights: Array  # by token: score and pull
    results: Array  # by text


class _Readout(NamedTuple):
    score_bias: float
    pull_bias: float
    familiar: float
    labels: Array


def score(analysis: Analysis, model: Model, *, doubt_foreign: bool = True) -> Scored:
    features = features_of(analysis, model)
    by_form = np.zeros((len(analysis.tokens.first_token), 3))
    if len(model.pieces.keys):
        keys, bounds = pieces_of(analysis.tokens, features, model.reading)
        _sum_pieces(
            rows_of(model.pieces.weights.lookup, keys), bounds, model.pieces.values, by_form
        )
    weights = np.empty((len(features.row), 2))
    results = np.zeros((len(features.scale), RESULT_COLUMNS))
    _weigh_terms(analysis, features, model.terms.values, by_form, model.reading.flip, weights)
    if len(model.pairs.keys):
        pairs = rows_of(model.pairs.weights.lookup, features.pair)
        _add_pairs(analysis.context.width, features.amount, pairs, model.pairs.values, weights)
    readout = _Readout(*model.bias, model.familiar * doubt_foreign, model.label_mask)
    _read_out(analysis, features, by_form, readout, weights, results)
    return Scored(analysis, features, weights, results)


@inlined
def probabilities(score: float, pull: float, labels: Array) -> tuple[float, float, float]:
    """Of negative, neutral and positive. A label that the lexicon lacks gets 0."""
    negative = -score / 2 if labels[m.NEGATIVE] else -math.inf
    neutral = -pull if labels[m.NEUTRAL] else -math.inf
    positive = score / 2 if labels[m.POSITIVE] else -math.inf
    top = max(negative, neutral, positive)
    negative, neutral, positive = (
        math.exp(negative - top),
        math.exp(neutral - top),
        math.exp(positive - top),
    )
    total = negative + neutral + positive
    return negative / total, neutral / total, positive / total


@kernel
def _sum_pieces(rows: Array, bounds: Array, values: Array, by_form: Array) -> None:
    """Each form's score and pull from its pieces, and how many of them are known."""
    for form in range(len(by_form)):
        share = piece_share(bounds[form + 1] - bounds[form])
        score, pull, known = 0.0, 0.0, 0
        for i in range(bounds[form], bounds[form + 1]):
            # With no branch on a miss, the CPU fetches several pieces at once.
            found, row = rows[i] >= 0, max(rows[i], 0)
            score += found * share * values[row, m.SCORE]
            pull += found * share * values[row, m.PULL]
            known += found
        by_form[form, 0], by_form[form, 1], by_form[form, 2] = score, pull, known


@kernel
def _weigh_terms(
    analysis: Analysis, features: Features, values: Array, by_form: Array, flip: float, out: Array
) -> None:
    for t in range(len(out)):
        row, amount, form = features.row[t], features.amount[t], analysis.tokens.form[t]
        score = pull = 0.0
        if analysis.context.width[t] == 1 and (row < 0 or values[row, m.CORRECTED] == 0):
            score, pull = by_form[form, 0], by_form[form, 1]
        if features.negated[t]:
            score, pull = -flip * score, flip * pull
        if row >= 0:
            column = m.NEGATED_SCORE if features.negated[t] else m.SCORE
            score += values[row, column]
            pull += values[row, column + 1]
        out[t, 0], out[t, 1] = amount * score, amount * pull


@kernel
def _add_pairs(width: Array, amount: Array, rows: Array, values: Array, out: Array) -> None:
    """A pair's two terms share its weights."""
    previous = 0
    for t in range(len(out)):
        half, row = (rows[t] >= 0) * amount[t] / 2, max(rows[t], 0)
        for column in range(2):
            share = half * values[row, column]
            out[previous, column] += share
            out[t, column] += share
        previous = t if width[t] > 0 else previous


@kernel
def _read_out(
    analysis: Analysis,
    features: Features,
    by_form: Array,
    readout: _Readout,
    weights: Array,
    out: Array,
) -> None:
    tokens = analysis.tokens
    for text in range(len(out)):
        start, stop = tokens.bounds[text], tokens.bounds[text + 1]
        coverage, familiarity, knows_any = _coverage(analysis, features, by_form, start, stop)
        trust = 1.0 if knows_any else 0.0
        if knows_any and familiarity < readout.familiar:
            trust = max(_LEAST_TRUST, (familiarity / readout.familiar) ** 3)
        score, pull = trust * readout.score_bias, trust * readout.pull_bias
        out[text, BIAS] = score
        for t in range(start, stop):
            weights[t, 0] *= trust
            weights[t, 1] *= trust
            score += weights[t, 0]
            pull += weights[t, 1]
        out[text, LABEL] = m.NEUTRAL
        if knows_any:
            negative, neutral, positive = probabilities(score, pull, readout.labels)
            top = max(negative, neutral, positive)
            if neutral < top:
                out[text, LABEL] = m.POSITIVE if positive == top else m.NEGATIVE
            out[text, m.NEGATIVE], out[text, m.NEUTRAL], out[text, m.POSITIVE] = (
                negative,
                neutral,
                positive,
            )
            out[text, POLARITY], out[text, CONFIDENCE] = positive - negative, top
            out[text, COVERAGE], out[text, SCORE], out[text, PULL] = coverage, score, pull


@inlined
def _coverage(
    analysis: Analysis, features: Features, by_form: Array, start: int, stop: int
) -> tuple[float, float, bool]:
    """The share of words known whole, that share once foreign words count for more, and whether
    anything is known, even by its pieces."""
    words = known = pieces = foreign = 0
    for t in range(start, stop):
        kind, width, has_entry = (
            analysis.tokens.kind[t],
            analysis.context.width[t],
            features.row[t] >= 0,
        )
        if kind <= EMOJI and (has_entry or kind != NUMBER):  # no lexicon could know every number
            words += width
            known += width if has_entry else 0
            pieces += by_form[analysis.tokens.form[t], 2] > 0
            if analysis.context.role[t] == roles.FOREIGN and not has_entry:
                foreign += _FOREIGN_WEIGHT * (not _is_in_name(analysis.tokens, t, start, stop))
    return known / max(words, 1), known / max(words + foreign, 1), known + pieces > 0


@inlined
def _is_in_name(tokens: Tokens, t: int, start: int, stop: int) -> bool:
    """As in "Los Angeles" and "Cirque du Soleil"."""
    before_capital = t + 1 < stop and tokens.style[t + 1] & CAPITALISED
    in_capitals = (tokens.style[t] | tokens.style[max(t - 1, start)]) & CAPITALISED
    return bool(before_capital and in_capitals)
