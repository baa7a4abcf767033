"""Fits a combination to labelled pairs: two logistic regressions."""

from collections.abc import Sequence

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
from sentail.entailment.neural.combination import Combination, Head
from sentail.entailment.neural.evidence import Evidence, gather
from sentail.entailment.neural.transformer import Transformer
from sentail.entailment.pairs import picked
from sentail.entailment.runs import best_of
from sentail.errors import SentailError
from sentail.folds import stratified_folds
from sentail.text.kernels import Array

_FOLDS = 5
# How hard each weight is held to where it starts, so that a few pairs change little.
_CLUE_PENALTY, _STATE_PENALTY = 2.0, 100.0


def read_pairs(aligned: Aligned, transformer: Transformer, pairs: Pairs) -> tuple[Array, Evidence]:
    """The pairs that the model can read, and the evidence on the weakest claim of each."""
    examination = aligned.examine(pairs, USUAL_THRESHOLD, check_all=True)
    claims, evidence = gather(examination, transformer)
    row = examination.verdicts.row[claims]
    weakest = best_of(row, -evidence.probabilities[:, ENTAILMENT])
    return row[weakest], evidence.rows(weakest)


def held_out_evidence(
    transformer: Transformer, batches: Sequence[tuple[Pairs, Array]], lang: str, options: Options
) -> tuple[Evidence, Array]:
    """Evidence and labels. `aligned` never saw the pair, or it would seem better than it is."""
    bounds = np.cumsum([len(labels) for _, labels in batches])[:-1]
    found, parts = [], []

    def chosen(mask: Array) -> list[tuple[Pairs, Array]]:
        rows = map(np.flatnonzero, np.split(mask, bounds))
        own = zip(batches, rows, strict=True)
        return [(picked(pairs, at), labels[at]) for (pairs, labels), at in own if len(at)]

    for test in _folds(np.concatenate([labels for _, labels in batches])):
        aligned = Aligned.fit(chosen(~test), lang, options)
        for pairs, labels in chosen(test):
            read, evidence = read_pairs(aligned, transformer, pairs)
            found.append(labels[read])
            parts.append(evidence)
    if not sum(map(len, found)):
        raise SentailError("No pair has a sentence short enough for the model. Split them up.")
    return Evidence.joined(parts), np.concatenate(found)


def _folds(labels: Array) -> list[Array]:
    """A mask for each fold."""
    fold = stratified_folds(labels, min(_FOLDS, len(labels)))
    return [fold == number for number in np.unique(fold)]


def fit_combination(
    start: Combination, evidence: Evidence, labels: Array, weights: Array
) -> Combination:
    """Move `start` towards the labels. `weights` says how much each pair counts."""
    clues, states = start.clues(evidence), evidence.states
    weights = weights * ~evidence.alignment.vetoed
    entailment = _fit_head(start.entailment, clues, states, labels == ENTAILMENT, weights)
    if not ((labels == NEUTRAL).any() and (labels == CONTRADICTION).any()):
        return start._replace(entailment=entailment)
    weights = weights * np.isin(labels, (NEUTRAL, CONTRADICTION))
    contradiction = _fit_head(start.contradiction, clues, states, labels == CONTRADICTION, weights)
    return start._replace(entailment=entailment, contradiction=contradiction)


def _fit_head(
    start: Head, clues: dict[str, Array], states: Array, truth: Array, weights: Array
) -> Head:
    """Penalised logistic regression. No clue may count against what it says."""
    named, width = len(start.weights), states.shape[1]
    centre = states.mean(axis=0)
    spread = max(float((states - centre).std()), 1e-6) if width else 1.0
    columns = [clues[name] for name in start.weights]
    design = np.column_stack([*columns, np.ones(len(truth)), (states - centre) / spread])
    origin = np.array([*start.weights.values(), start.bias, *np.zeros(width)])
    # Steps are in units of each weight's freedom, which makes the penalty their squared length.
    freedom = np.repeat([_CLUE_PENALTY, _STATE_PENALTY], [named + 1, width]) ** -0.5

    def loss(step: Array) -> tuple[float, Array]:
        score = design @ (origin + freedom * step)
        value = weights @ (np.logaddexp(0, score) - truth * score) + step @ step / 2
        return value, freedom * ((weights * (expit(score) - truth)) @ design) + step

    lowest = np.append(-(origin / freedom)[:named], np.full(1 + width, -np.inf))
    bounds = [(low, np.inf) for low in lowest]
    step = minimize(loss, np.zeros(len(origin)), jac=True, method="L-BFGS-B", bounds=bounds).x
    point = origin + freedom * step
    state = (point[named + 1 :] / spread).round(6)
    return Head(
        dict(zip(start.weights, point[:named].round(4).tolist(), strict=True)),
        round(float(point[named] - centre @ state), 4),
        tuple(state.tolist()),
    )
