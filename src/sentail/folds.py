"""Splits labelled rows into folds."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sentail.errors import SentailError


def stratified_folds(
    labels: Sequence[str] | pl.Series | NDArray[np.integer], folds: int, seed: int = 0
) -> NDArray[np.int64]:
    """Each row's fold. Rows are shuffled, then dealt out label by label, so the folds are alike.

    >>> stratified_folds(["a", "a", "b", "b"], 2).tolist()
    [0, 1, 0, 1]
    """
    if not 2 <= folds <= len(labels):
        raise SentailError(
            f"Cannot make {folds:,} fold(s) of {len(labels):,} labelled row(s). "
            "Use at least 2 folds, and no more folds than rows."
        )
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    by_label = np.argsort(pl.Series(labels).rank("dense").to_numpy()[shuffled], kind="stable")
    fold = np.empty(len(labels), np.int64)
    fold[shuffled[by_label]] = np.arange(len(labels)) % folds
    return fold
