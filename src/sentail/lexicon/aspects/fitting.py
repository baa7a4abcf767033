"""Fits the sentiment toward targets to labels, as a change from what they get with none."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from scipy import optimize, sparse, special

from sentail.errors import SentailError
from sentail.lexicon.aspects.batch import Batch
from sentail.lexicon.aspects.features import Features, features_of
from sentail.lexicon.aspects.nearness import nearby_opinions
from sentail.lexicon.aspects.targets import Target, offsets_of, tokens_of, totals_of
from sentail.lexicon.model import LABELS, TO_LOGITS, Entries, Model
from sentail.tables.labels import sentiment_labels
from sentail.text.batches import as_texts
from sentail.text.kernels import Array

if TYPE_CHECKING:
    from sentail.lexicon import Lexicon

PENALTY = 1.0  # on the squares of the weights, chosen on folds of the benchmark's training files
_MOST_STEPS = 300


def fit_targets(
    start: "Lexicon", texts: Iterable[object], labels: Iterable[object], targets: Iterable[Target]
) -> dict[str, Model]:
    """The model of each language that has labelled targets, with weights fitted to them."""
    listed, named = as_texts(texts), sentiment_labels(labels)
    if len(listed) != len(named):
        raise SentailError(f"Got {len(listed):,} texts and {len(named):,} labels. Give one each.")
    offsets = offsets_of(listed, targets)
    codes = named.replace_strict(LABELS, range(len(LABELS)), default=-1).to_numpy()
    offsets[codes < 0] = -1

    def work(batch: Batch) -> tuple[Model, Features, Array, Array]:
        rows, own = tokens_of(batch, offsets[batch.places])
        prior = nearby_opinions(batch, own)
        return (
            batch.model,
            features_of(batch, own, prior),
            totals_of(prior),
            codes[batch.places[rows]],
        )

    parts = [part for part in start.map_batches(listed, work)[1] if len(part[-1])]
    if not parts:
        raise SentailError("No row has both a target and a label. Give some that do.")
    models = {}
    for lang in {model.vocabulary.lang for model, *_ in parts}:
        own = [part for part in parts if part[0].vocabulary.lang == lang]
        (model, *_), features, priors, truths = zip(*own, strict=True)
        entries = _fitted(features, np.concatenate(priors), truths)
        models[lang] = replace(model, targets=entries)
    return models


def _fitted(features: tuple[Features, ...], prior: Array, truths: tuple[Array, ...]) -> Entries:
    """Multinomial logistic regression, with `prior`'s score and pull as each target's offset."""
    firsts = np.cumsum([0, *map(len, truths)])
    rows = np.concatenate(
        [own.target + first for own, first in zip(features, firsts, strict=False)]
    )
    keys, columns = np.unique(np.concatenate([own.key for own in features]), return_inverse=True)
    amounts = np.concatenate([own.amount for own in features])
    design = sparse.csr_array((amounts, (rows, columns)), (len(prior), len(keys)))
    truth = np.eye(len(LABELS))[np.concatenate(truths)]
    # Scaled so that the penalty treats the three labels alike.
    scale = np.array([2**0.5, 1.5**0.5])

    def loss(flat: Array) -> tuple[float, Array]:
        logits = (prior + design @ flat.reshape(-1, 2) * scale) @ TO_LOGITS.T
        chances = special.log_softmax(logits, axis=1)
        slope = design.T @ ((np.exp(chances) - truth) @ TO_LOGITS * scale)
        penalty = PENALTY * np.square(flat).sum() / 2
        return penalty - (chances * truth).sum(), slope.ravel() + PENALTY * flat

    options = {"maxiter": _MOST_STEPS, "ftol": 1e-6, "maxcor": 5}
    best = optimize.minimize(
        loss, np.zeros(2 * len(keys)), jac=True, method="L-BFGS-B", options=options
    )
    values = (best.x.reshape(-1, 2) * scale).astype(np.float32)
    return Entries(keys, values, np.bincount(design.indices, minlength=len(keys)).astype(np.int32))
