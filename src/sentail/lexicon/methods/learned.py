"""`learned`: logistic regression over lemmas, negated lemmas, pairs and pieces, from a start.

A fair sample of a field may move every weight. Rows that were picked, such as a lexicon's
mistakes, say little of ordinary text, so they only amend the start.
"""

import logging
import math
from dataclasses import replace

import numpy as np

from sentail.lexicon import model as m
from sentail.lexicon import scoring
from sentail.lexicon.methods.amending import amended
from sentail.lexicon.methods.corpus import Rows, Shards
from sentail.lexicon.methods.design import TERM
from sentail.lexicon.methods.training import Training
from sentail.lexicon.methods.tuning import fit_tuned
from sentail.lexicon.model import Entries, Model, Weighting
from sentail.text.encoding import encode
from sentail.text.kernels import Array

# A corpus gives plain words weights too, so they need mass.
_WEIGHTING = Weighting(
    0.6, 0.5, plain_mass=0.05, flip=0.6, window=0, in_context=True, pieces_of_known=True
)
_LONG_TEXT = 4  # times the corpus's mean length
_FEWEST_ROWS, _FEWEST_OF_A_LABEL = 150, 15  # in a sample
_LEAST_KAPPA, _KAPPA_ROWS = 0.25, 1000  # with more rows, a start may fit a sample ever less
_LEAST_COVERAGE = 0.5
_SURVEYED_ROWS, _MOST_AMENDED = 5000, 20_000


def build_learned(corpus: Shards[Rows], start: Model, labels: Array, *, continues: bool) -> Model:
    """A model that gives `labels`, a mask over LABELS.

    If it `continues` a user's lexicon, it also gets the rows themselves right where it can.
    """
    names = tuple(label for label, wanted in zip(m.LABELS, labels, strict=True) if wanted)
    start = replace(start, labels=names)
    surveys = corpus.gather(_survey, start)
    counts, confusion, coverage = (np.sum(part, axis=0) for part in zip(*surveys, strict=True))
    knows_texts = coverage >= _LEAST_COVERAGE * confusion.sum()
    is_trained = continues or (start.method == "learned" and knows_texts)
    if np.count_nonzero(counts) < labels.sum() or not start.weighting.in_context:
        return amended(corpus, start)
    if is_trained and not _is_fair_sample(counts, confusion, knows_texts):
        return amended(corpus, start)
    model = _refitted(corpus, start)
    return amended(corpus, model) if continues and counts.sum() <= _MOST_AMENDED else model


def _refitted(corpus: Shards[Rows], start: Model) -> Model:
    is_refitted = start.weighting.pieces_of_known
    if not is_refitted:
        weighting = _WEIGHTING._replace(window=start.weighting.window)
        start = replace(start, weighting=weighting, pieces=Entries.none())
    training = Training(corpus, start)
    fit = fit_tuned(training.designs, training.freedom(), training.label_counts, is_refitted)
    model = training.model(fit)
    if is_refitted:
        return replace(model, familiar=start.familiar)
    mean_length = float(training.kept[TERM].counts.sum() / training.label_counts.sum())
    return replace(model, weighting=start.weighting._replace(usual_length=_LONG_TEXT * mean_length))


def _is_fair_sample(counts: Array, confusion: Array, knows_texts: bool) -> bool:
    """Whether there are enough rows, and the start gets clearly more right than chance would."""
    rows, shares = counts.sum(), confusion / confusion.sum()
    if rows < _FEWEST_ROWS or counts[counts > 0].min() < _FEWEST_OF_A_LABEL:
        return False
    chance = shares.sum(axis=0) @ shares.sum(axis=1)
    kappa = (np.trace(shares) - chance) / max(1 - chance, 1e-9)
    if knows_texts and kappa < _LEAST_KAPPA / math.sqrt(1 + rows / _KAPPA_ROWS):
        logging.getLogger("sentail").info(
            "The starting lexicon gets only %s of these rows right, so they are taken as "
            "corrections to it, and not as a sample of your texts.",
            f"{np.trace(shares):.0%}",
        )
        return False
    return True


def _survey(rows: Rows, start: Model) -> tuple[Array, Array, float]:
    """A shard's rows by label, and for some of them the start's confusion matrix and coverage."""
    step, size = len(rows.texts) // _SURVEYED_ROWS + 1, len(m.LABELS)
    results = scoring.results_of(encode(rows.texts[::step]), start)
    cells = rows.labels[::step] * size + results[scoring.LABEL].astype(int)
    confusion = np.bincount(cells, minlength=size * size).reshape(size, size)
    return np.bincount(rows.labels, minlength=size), confusion, results[scoring.COVERAGE].sum()
