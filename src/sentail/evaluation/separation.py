"""How well a checker's probabilities part the entailed pairs from the others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.entailment import Checker
from sentail.entailment.judge import USUAL_THRESHOLD

# Finer steps would only fit the noise of a few hundred rows.
_THRESHOLDS = np.arange(1, 20) / 20


class Separation(NamedTuple):
    """Entailment against all other labels as one."""

    roc_auc: float  # the chance that an entailed pair is ranked above another
    suggested_threshold: float
    balanced_accuracy: float  # at that threshold, on the rows that chose it


def with_reach(checker: Checker, *sides: Sequence[object]) -> pl.DataFrame:
    """What `check_many` gives, with `reach`: the highest threshold that would pass each pair.

    That is its probability, unless the check of edits refuses it whatever the threshold.
    """
    verdicts = checker.check_many(*sides)
    reach = verdicts["probability"].clone()
    refused = (verdicts["verdict"] != "entailment").arg_true()
    if len(refused) and not reach.has_nulls():
        again = checker.with_threshold(0).check_many(
            *([side[row] for row in refused] for side in sides)
        )
        passed = pl.when(pl.col("verdict") == "entailment").then("probability").otherwise(-1)
        reach.scatter(refused, again.select(passed).to_series())
    return verdicts.with_columns(reach=reach)


def separation(entailed: pl.Series, probability: pl.Series, reach: pl.Series) -> Separation | None:
    """Measure how well probabilities rank pairs, and find the best threshold.

    Args:
        entailed: Boolean, each pair's label.
        probability: Float, the checker's.
        reach: Float, the highest threshold at which the checker passes the pair.

    Returns:
        The figures, or None without probabilities or with only one label.

    >>> scores = pl.Series([0.9, 0.7, 0.6])
    >>> separation(pl.Series([True, True, False]), scores, scores)
    Separation(roc_auc=1.0, suggested_threshold=0.65, balanced_accuracy=1.0)
    """
    truth = entailed.to_numpy()
    ones, others = int(truth.sum()), int((~truth).sum())
    if probability.has_nulls() or not ones or not others:
        return None
    ranks = probability.rank("average").to_numpy()
    roc_auc = (ranks[truth].sum() - ones * (ones + 1) / 2) / (ones * others)
    passes = reach.to_numpy()[:, None] >= _THRESHOLDS
    accuracy = (passes[truth].mean(0) + (~passes[~truth]).mean(0)) / 2
    # Of thresholds that do equally well, the nearest to the usual one is the safest.
    best = np.lexsort((np.abs(_THRESHOLDS - USUAL_THRESHOLD), -accuracy.round(12)))[0]
    return Separation(float(roc_auc), float(_THRESHOLDS[best]), float(accuracy[best]))
