"""Fits a combination to labelled pairs: two logistic regressions, and then the gate."""

from collections.abc import Iterable

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT, Options
from sentail.entailment.neural.combination import Combination, Gate, Head
from sentail.entailment.neural.evidence import Alignment, Evidence, gather
from sentail.entailment.neural.transformer import Transformer
from sentail.errors import SentailError
from sentail.folds import stratified_folds
from sentail.text.batches import batch_slices
from sentail.text.kernels import Array

_FOLDS = 5
# How hard each weight is held to where it starts, so that a few pairs change little.
_CLUE_PENALTY, _STATE_PENALTY = 2.0, 100.0
# The gate's bounds, from the most cautious.
_BELOW, _ABOVE = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2), (0.95, 0.9, 0.85, 0.8)
_FEWEST_SETTLED = 20
_MOST_LOST = 0.001  # of all pairs, at each bound


def read_pairs(
    aligned: Aligned, transformer: Transformer, texts: list[str], hypotheses: list[str]
) -> tuple[Array, Evidence]:
    """The pairs that the model can read, and the evidence on them."""
    rows, parts = [], []
    for batch in batch_slices(texts, hypotheses):
        examination = aligned.examine(texts[batch], hypotheses[batch])
        alignment, every = Alignment.of(aligned, examination), np.arange(batch.stop - batch.start)
        read, evidence = gather(examination, alignment, every, transformer)
        rows += [batch.start + pair for pair in read]
        parts.append(evidence)
    return np.array(rows, np.int64), Evidence.joined(parts)


def held_out_evidence(
    transformer: Transformer,
    texts: list[str],
    hypotheses: list[str],
    labels: Array,
    lang: str,
    options: Options,
) -> tuple[Evidence, Array]:
    """Evidence and labels. `aligned` never saw the pair, or it would seem better than it is."""
    columns, rows, parts = np.array([texts, hypotheses], object), [], []
    for test in _folds(labels):
        train_texts, train_hypotheses = columns[:, ~test].tolist()
        aligned = Aligned.fit(train_texts, train_hypotheses, labels[~test], lang, options)
        read, evidence = read_pairs(aligned, transformer, *columns[:, test].tolist())
        rows.append(np.flatnonzero(test)[read])
        parts.append(evidence)
    if not sum(map(len, rows)):
        raise SentailError("No pair has a sentence short enough for the model. Split them up.")
    return Evidence.joined(parts), labels[np.concatenate(rows)]


def fit_combination(
    start: Combination, evidence: Evidence, labels: Array, weights: Array
) -> Combination:
    """Move `start` towards the labels. `weights` says how much each pair counts."""
    verdicts = np.empty(len(labels), np.int64)
    for test in _folds(labels):
        fitted = _fit_heads(start, evidence, labels, weights * ~test)
        verdicts[test] = fitted.decide(evidence.rows(test))[0]
    gate = _fit_gate(evidence, verdicts, labels, weights)
    return _fit_heads(start, evidence, labels, weights)._replace(gate=gate)


def _folds(labels: Array) -> list[Array]:
    """A mask for each fold."""
    fold = stratified_folds(labels, min(_FOLDS, len(labels)))
    return [fold == number for number in np.unique(fold)]


def _fit_heads(
    start: Combination, evidence: Evidence, labels: Array, weights: Array
) -> Combination:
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


def _fit_gate(evidence: Evidence, verdicts: Array, labels: Array, weights: Array) -> Gate:
    """The widest bounds at which alignment's verdicts are about as good as `verdicts`."""
    alignment = evidence.alignment
    # Pairs that alignment alone gets right are mostly luck, so they don't make up for any.
    lost = weights * (_is_right(verdicts, labels) & ~_is_right(alignment.verdict, labels))

    def widest(gates: Iterable[Gate]) -> Gate:
        chosen = Gate()
        for gate in gates:
            settled = gate.settles(alignment) & ~alignment.vetoed
            if lost[settled].sum() > _MOST_LOST * weights.sum():
                break
            chosen = gate if settled.sum() >= _FEWEST_SETTLED else chosen
        return chosen

    return Gate(
        widest(Gate(below=bound) for bound in _BELOW).below,
        widest(Gate(above=bound) for bound in _ABOVE).above,
    )


def _is_right(verdicts: Array, labels: Array) -> Array:
    right = (verdicts == labels) | ((labels == NOT_ENTAILMENT) & (verdicts != ENTAILMENT))
    return np.asarray(right)
