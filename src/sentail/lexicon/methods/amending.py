"""Changes a model as little as will make it get some rows right.

Only a row that is wrong, or barely right, pushes on the weights: the loss is a squared hinge. The
push falls on the row's rare words and pairs of words, which ordinary text seldom holds.
"""

from dataclasses import replace

import numpy as np

from sentail.lexicon import model as m
from sentail.lexicon.methods.corpus import LocalShards, Rows, Shards
from sentail.lexicon.methods.descent import minimise
from sentail.lexicon.methods.design import KINDS, NEGATED, PAIR, PIECE, TERM, Design
from sentail.lexicon.methods.objective import Fit, features_of, label_totals, pooled, predict
from sentail.lexicon.methods.training import Training
from sentail.lexicon.model import Model
from sentail.lexicon.shipped import usual_shares
from sentail.text.kernels import Array
from sentail.text.packing import pick_strings, unpack_strings

_MARGIN = 0.4  # by which a row's own label should lead, in logits
_STRENGTH = 6.0
_COMMON = 2e-5  # a word with this share of ordinary text is half as free as a new one
_PAIRING = 10.0  # how much more often two words stand together than chance would have it
_OPINION_FREEDOM = 0.3
_TELLING, _PURE = 9.0, 0.95  # minus the log of the chance, and the share of one label
_TELLING_FREEDOM, _TELLING_MARGIN, _SMALL_WORD = 2.0, 1.5, 1e-3
_LOPSIDED, _FEW_USES, _SUBJECT = 0.1, 4, 0.01


def amended(corpus: Shards[Rows], start: Model) -> Model:
    """`start`, with the same labels and bias, and the least change that gets these rows right."""
    training = Training(corpus, start, rarest_pair=1)
    if (words := _telling_words(training)).texts:
        alone = Training(LocalShards([words]), start)
        start = _fitted(alone, _TELLING_FREEDOM * alone.freedom(), _TELLING_MARGIN, start)
        training = Training(corpus, start, rarest_pair=1)
    # A word that gets an entry loses its pieces' weights, so a second pass makes up for them.
    again = Training(corpus, _fitted(training, _freedom(training), _MARGIN, start), rarest_pair=1)
    return _fitted(again, _freedom(again), _MARGIN, start)


def _telling_words(training: Training) -> Rows:
    """Words that keep to one label far beyond chance, each as a row of its own, twice."""
    counts = label_totals(training.designs, training.starts[-1])[:, : training.starts[NEGATED]]
    label, uses = counts.argmax(axis=0), training.kept[TERM].counts
    surprise = -uses * np.log(training.label_counts[label] / training.label_counts.sum() + 1e-12)
    is_telling = (surprise >= _TELLING) & (counts.max(axis=0) >= _PURE * counts.sum(axis=0))
    is_telling &= usual_shares(training.prior, training.kept[TERM].keys) < _SMALL_WORD
    rows = np.flatnonzero(is_telling).repeat(2)
    return Rows(unpack_strings(pick_strings(training.spellings[TERM], rows)), label[rows])


def _fitted(training: Training, freedom: Array, margin: float, start: Model) -> Model:
    spread = np.sqrt(_STRENGTH * freedom).astype(np.float32)
    features, labels = training.designs.gather(features_of), np.isin(m.LABELS, start.labels)

    def fit_at(point: Array) -> Fit:
        return Fit(point.reshape(2, -1) * spread, np.ones(2), np.array(start.bias))

    def loss(point: Array) -> tuple[float, Array]:
        parts = training.designs.gather(_hinge, fit_at(point), labels, margin)
        gradient = pooled(features, [part[1] for part in parts], len(spread)) * spread
        penalty = float(np.einsum("i,i", point, point))
        return sum(part[0] for part in parts) + penalty / 2, gradient.ravel() + point

    point = minimise(loss, np.zeros(2 * len(spread), np.float32), 1e-3, 500).point
    model = training.model(fit_at(point))
    moved = np.flatnonzero(model.pairs.values.any(axis=1))
    return replace(model, labels=start.labels, familiar=start.familiar, pairs=model.pairs.at(moved))


def _freedom(training: Training) -> Array:
    """By feature: less for one that ordinary text often holds, and for a rated word."""
    first, second = (usual_shares(training.prior, keys) for keys in training.pair_terms)
    shares = {
        kind: usual_shares(training.prior, training.kept[kind].keys) for kind in (TERM, NEGATED)
    }
    shares[NEGATED] /= 10
    shares[PAIR] = np.minimum(_PAIRING * first * second, np.minimum(first, second))
    shares[PIECE] = np.full(len(training.kept[PIECE].keys), np.inf)
    share = np.concatenate([shares[kind] for kind in KINDS])
    rows = training.label_counts[np.isin(m.LABELS, training.prior.labels)]
    if rows.min() < _LOPSIDED * rows.max():
        # Among complaints alone, a word that keeps coming up may be just what the texts are about.
        uses = np.concatenate([tally.counts for tally in training.kept])
        is_subject = uses >= max(_FEW_USES, _SUBJECT * rows.sum())
        share = np.maximum(share, is_subject * uses / training.kept[TERM].counts.sum())
    freedom = 1 / (1 + share / _COMMON)
    freedom *= np.where(training.seed_polarity() != 0, _OPINION_FREEDOM, 1)
    return np.asarray(freedom * ~training.is_corrected())


def _hinge(design: Design, fit: Fit, labels: Array, margin: float) -> tuple[float, Array]:
    logits = np.einsum("lc,cr->lr", m.TO_LOGITS, predict(design, fit))
    is_true = np.arange(len(labels))[:, None] == design.labels
    shortfall = np.maximum(logits - (logits * is_true).sum(axis=0) + margin, 0)
    shortfall *= labels[:, None] & ~is_true
    by_logit = shortfall - is_true * shortfall.sum(axis=0)
    by_text = np.einsum("lc,lr->cr", m.TO_LOGITS, by_logit)
    return float(np.square(shortfall).sum() / 2), design.gradient(by_text)
