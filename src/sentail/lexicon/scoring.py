"""The one scorer: analysed texts and a model in, a weight for every token and text out."""

import math
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from sentail.lexicon import model as m
from sentail.lexicon.features import Pieces, features_of, pieces_of
from sentail.lexicon.model import Features, Model, ModelTables, Scorer, Weights, is_corrected
from sentail.text import roles
from sentail.text.analysis import Analysis, read
from sentail.text.encoding import Encoded
from sentail.text.kernels import Array, inlined, kernel, pipeline
from sentail.text.keys import find
from sentail.text.scanner import CAPITALISED, EMOJI, IN_CAPITALS, NUMBER
from sentail.text.tokens import Tokens

# Fields of a text's results. The first three are the probabilities of model.LABELS.
LABEL, POLARITY, CONFIDENCE, COVERAGE, SCORE, PULL, BIAS = range(3, 10)
RESULT_FIELDS = 10
_LEAST_TRUST = 0.1
_FOREIGN_WEIGHT = 2  # how many more unknown words a small word of another language stands for


class Scored(NamedTuple):
    analysis: Analysis
    features: Features
    weights: Array  # float64, (tokens, 2): score and pull
    results: Array  # float64, (RESULT_FIELDS, texts)


def score(texts: Encoded, model: Model, *, doubt_foreign: bool = True) -> Scored:
    """Read and score a batch. Doubt shrinks the weights in a text of mostly unknown words."""
    tables = model.tables if doubt_foreign else replace(model, familiar=0.0).tables
    return cast(Scored, read_and_score(tables, texts, True)[1])


def results_of(texts: Encoded, model: Model) -> Array:
    """`score`'s results alone. For a few texts, handing back the rest would double the time."""
    return read_and_score(model.tables, texts, False)[0]


@pipeline
def read_and_score(
    tables: ModelTables, texts: Encoded, in_full: bool
) -> tuple[Array, Scored | None]:
    analysis, scorer = read(texts, tables.reader), tables.scorer
    features = features_of(analysis, scorer)
    pieces = pieces_of(analysis.tokens, features, scorer.weighting.pieces_of_known)
    count = len(features.row)
    weights, results = np.empty((count, 2)), np.zeros((RESULT_FIELDS, len(features.scale)))
    scored = Scored(analysis, features, weights, results)
    rows = np.empty(max(count, len(pieces.keys)), np.int32)
    _weigh(scorer, pieces, rows, np.empty((len(features.form_row), 3)), scored)
    return results, scored if in_full else None


@kernel
def _weigh(scorer: Scorer, pieces: Pieces, rows: Array, by_form: Array, out: Scored) -> None:
    _find_all(scorer.pieces, pieces.keys, rows)
    _sum_pieces(rows, pieces.bounds, scorer.pieces.values, by_form)
    _weigh_terms(scorer, by_form, out)
    if len(scorer.pairs.values):
        _find_all(scorer.pairs, out.features.pair, rows)
        _add_pairs(rows, scorer.pairs.values, out)
    for text in range(len(out.features.scale)):
        _read_out(scorer, by_form, text, out)


@inlined
def _find_all(entries: Weights, keys: Array, rows: Array) -> None:
    """In a loop of their own, the CPU fetches several entries at once."""
    for i in range(len(keys)):
        rows[i] = find(entries.lookup, keys[i])


@inlined
def _sum_pieces(rows: Array, bounds: Array, values: Array, by_form: Array) -> None:
    """Each form's score and pull from its pieces, and how many of them are known."""
    for form in range(len(by_form)):
        score, pull, known = 0.0, 0.0, 0
        for i in range(bounds[form], bounds[form + 1] if len(values) else 0):
            found, row = 1.0 * (rows[i] >= 0), max(rows[i], 0)  # with no branch on a miss
            score += found * values[row, m.SCORE]
            pull += found * values[row, m.PULL]
            known += rows[i] >= 0
        share = 1 / math.sqrt(max(bounds[form + 1] - bounds[form], 1))  # or long words are louder
        by_form[form, 0], by_form[form, 1], by_form[form, 2] = share * score, share * pull, known


@inlined
def _weigh_terms(scorer: Scorer, by_form: Array, out: Scored) -> None:
    (tokens, _, context), features, values = out.analysis, out.features, scorer.terms.values
    for t in range(len(features.row)):
        row, amount, form = features.row[t], features.amount[t], tokens.form[t]
        score = pull = 0.0
        # Pieces that were learned from words alone say nothing of a name.
        is_name = (
            tokens.style[t] & (CAPITALISED | IN_CAPITALS) == CAPITALISED and tokens.start[t] > 0
        )
        has_pieces = scorer.weighting.pieces_of_known or not is_name
        if context.width[t] == 1 and has_pieces and not is_corrected(scorer.terms, row):
            score, pull = by_form[form, 0], by_form[form, 1]
        if features.negated[t]:
            score, pull = -scorer.weighting.flip * score, scorer.weighting.flip * pull
        if row >= 0:
            score += values[row, m.NEGATED_SCORE if features.negated[t] else m.SCORE]
            pull += values[row, m.NEGATED_PULL if features.negated[t] else m.PULL]
        out.weights[t, 0], out.weights[t, 1] = amount * score, amount * pull


@inlined
def _add_pairs(rows: Array, values: Array, out: Scored) -> None:
    """A pair's two terms share its weights."""
    previous = 0
    for t in range(len(out.weights)):
        half, row = (rows[t] >= 0) * out.features.pair_amount[t] / 2, max(rows[t], 0)
        previous = previous if out.features.amount[t] > 0 or half == 0 else t
        for column in range(2):
            share = half * values[row, column]
            out.weights[previous, column] += share
            out.weights[t, column] += share
        previous = t if out.analysis.context.width[t] > 0 else previous


@inlined
def _read_out(scorer: Scorer, by_form: Array, text: int, out: Scored) -> None:
    analysis, features, weights, results = out
    start, stop = analysis.tokens.bounds[text], analysis.tokens.bounds[text + 1]
    coverage, familiarity, knows_any = _coverage(analysis, features, by_form, start, stop)
    trust = 1.0 if knows_any else 0.0
    if knows_any and familiarity < scorer.familiar:
        trust = max(_LEAST_TRUST, (familiarity / scorer.familiar) ** 3.0)
    score, pull = trust * scorer.score_bias, trust * scorer.pull_bias
    results[BIAS, text], results[LABEL, text] = score, m.NEUTRAL
    for t in range(start, stop):
        weights[t, 0] *= trust
        weights[t, 1] *= trust
        score += weights[t, 0]
        pull += weights[t, 1]
    if knows_any:
        negative, neutral, positive = chances = _probabilities(score, pull, scorer.labels)
        top = max(negative, neutral, positive)
        if neutral < top:
            results[LABEL, text] = m.POSITIVE if positive == top else m.NEGATIVE
        for label in range(len(chances)):
            results[label, text] = chances[label]
        results[POLARITY, text], results[CONFIDENCE, text] = positive - negative, top
        results[COVERAGE, text], results[SCORE, text], results[PULL, text] = coverage, score, pull


@inlined
def _probabilities(score: float, pull: float, labels: tuple[bool, ...]) -> tuple[float, ...]:
    """Of negative, neutral and positive. A label that the lexicon lacks gets 0."""
    low = -score / 2 if labels[m.NEGATIVE] else -math.inf
    middle = -pull if labels[m.NEUTRAL] else -math.inf
    high = score / 2 if labels[m.POSITIVE] else -math.inf
    top = max(low, middle, high)
    low, middle, high = math.exp(low - top), math.exp(middle - top), math.exp(high - top)
    total = low + middle + high
    return low / total, middle / total, high / total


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
