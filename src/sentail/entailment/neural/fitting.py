"""Fits a combination to labelled pairs: two logistic regressions."""

import logging
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import (
    CONTRADICTION,
    ENTAILMENT,
    NEUTRAL,
    USUAL_THRESHOLD,
    Options,
    Pairs,
)
from sentail.entailment.neural.clues import Clues, read_claims
from sentail.entailment.neural.combination import Combination, Regression
from sentail.entailment.neural.premises import excerpts_of
from sentail.entailment.neural.transformer import Transformer
from sentail.entailment.pairs import picked
from sentail.entailment.runs import best_of
from sentail.errors import SentailError
from sentail.folds import stratified_folds
from sentail.text.kernels import Array

_log = logging.getLogger("sentail")

_FOLDS = 5
# How hard each weight is held to where it starts, so that a few pairs change little.
_CLUE_PENALTY, _STATE_PENALTY = 2.0, 100.0
# No clue may count against what it says, and the model is never ignored.
_LEAST_WEIGHTS = {"model.entailment": 0.1, "source.length": -np.inf}


class Examples(NamedTuple):
    """One row a pair, which stands or falls with the claim that the model supports least."""

    clues: Clues
    labels: Array  # int64
    weights: Array  # float: how much each pair counts

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        clues, labels, weights = zip(*parts, strict=True)
        return cls(Clues.joined(clues), np.concatenate(labels), np.concatenate(weights))


def read_examples(
    aligned: Aligned, transformer: Transformer, pairs: Pairs, labels: Array
) -> Examples:
    """Those pairs of one batch that the model can read."""
    examination = aligned.examine(pairs, USUAL_THRESHOLD, check_all=True)
    row, excerpts = examination.verdicts.row, excerpts_of(examination, pairs)
    claims, clues = read_claims(examination, excerpts, np.arange(len(row)), transformer)
    weakest = best_of(row[claims], clues.refused - clues.probabilities[:, ENTAILMENT])
    return Examples(clues.rows(weakest), labels[row[claims][weakest]], np.ones(len(weakest)))


def held_out_examples(
    transformer: Transformer, batches: Sequence[tuple[Pairs, Array]], lang: str, options: Options
) -> Examples:
    """Each pair as read by an `aligned` that never saw it, or it would seem better than it is."""
    bounds = np.cumsum([len(labels) for _, labels in batches])[:-1]

    def chosen(mask: Array) -> list[tuple[Pairs, Array]]:
        rows = map(np.flatnonzero, np.split(mask, bounds))
        own = zip(batches, rows, strict=True)
        return [(picked(pairs, at), labels[at]) for (pairs, labels), at in own if len(at)]

    labels = np.concatenate([labels for _, labels in batches])
    fold, parts = stratified_folds(labels, min(_FOLDS, len(labels))), []
    for number in np.unique(fold):
        aligned = Aligned.fit(chosen(fold != number), lang, options)
        parts += [read_examples(aligned, transformer, *batch) for batch in chosen(fold == number)]
    examples = Examples.joined(parts)
    if not len(examples.labels):
        raise SentailError("No pair has a sentence short enough for the model. Split them up.")
    return examples


def fit_combination(start: Combination, examples: Examples) -> Combination:
    """Move `start` towards the labels. Two labels can't teach it contradiction from neutral."""
    clues, labels, weights = examples
    counted = weights * ~clues.refused
    entailment = _fit_regression(start.entailment, clues, labels == ENTAILMENT, counted)
    if not ((labels == NEUTRAL).any() and (labels == CONTRADICTION).any()):
        return start._replace(entailment=entailment)
    counted = weights * ~clues.vetoed * np.isin(labels, (NEUTRAL, CONTRADICTION))
    contradiction = _fit_regression(start.contradiction, clues, labels == CONTRADICTION, counted)
    return Combination(entailment, contradiction)


def _fit_regression(start: Regression, clues: Clues, truth: Array, weights: Array) -> Regression:
    """Penalised logistic regression."""
    states = clues.states
    named, width = len(start.weights), states.shape[1]
    centre = states.mean(axis=0)
    spread = max(float((states - centre).std()), 1e-6) if width else 1.0
    columns = [clues.named[name] for name in start.weights]
    design = np.column_stack([*columns, np.ones(len(truth)), (states - centre) / spread])
    origin = np.array([*start.weights.values(), start.bias, *np.zeros(width)])
    # Steps are in units of each weight's freedom, which makes the penalty their squared length.
    freedom = np.repeat([_CLUE_PENALTY, _STATE_PENALTY], [named + 1, width]) ** -0.5

    def loss(step: Array) -> tuple[float, Array]:
        score = design @ (origin + freedom * step)
        value = weights @ (np.logaddexp(0, score) - truth * score) + step @ step / 2
        return value, freedom * ((weights * (expit(score) - truth)) @ design) + step

    least = [_LEAST_WEIGHTS.get(name, 0) for name in start.weights] + [-np.inf] * (1 + width)
    bounds = [(low, np.inf) for low in (least - origin) / freedom]
    found = minimize(loss, np.zeros(len(origin)), jac=True, method="L-BFGS-B", bounds=bounds)
    if not found.success:
        _log.warning("The fit did not settle. Its verdicts may be less exact.")
    point = origin + freedom * found.x
    state = (point[named + 1 :] / spread).round(6)
    return Regression(
        dict(zip(start.weights, point[:named].round(4).tolist(), strict=True)),
        round(float(point[named] - centre @ state), 4),
        tuple(state.tolist()),
    )
