"""The true shares, where a label column is a random sample of the rows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.evaluation.shares import corrected_shares
from sentail.lexicon import Lexicon
from sentail.lexicon.model import LABELS
from sentail.tables.labels import sentiment_labels
from sentail.text.kernels import Array


class TrueShares(NamedTuple):
    table: pl.DataFrame  # as `estimate_shares` gives it
    labelled: int


class Sampler:
    """Gives what `estimate_shares` would, while keeping only the rows that have a label."""

    def __init__(self, lexicon: Lexicon, mapping: Mapping[str, str] | None) -> None:
        self._lexicon, self._mapping = lexicon, mapping
        self._labelled: list[pl.DataFrame] = []
        self._chances: list[Array] = []
        self._totals, self._size = np.zeros(len(LABELS)), 0

    def add(self, batch: pl.DataFrame) -> None:
        chances = self._lexicon.probabilities(batch["text"])
        is_labelled = batch["label"].is_not_null()
        # A string is a view of its batch, and would keep all of that alive.
        self._labelled.append(batch.filter(is_labelled).select(pl.col("label") + "", "blank"))
        self._chances.append(chances[is_labelled.to_numpy()])
        self._totals += chances[~batch["blank"].to_numpy()].sum(axis=0)
        self._size += int((~batch["blank"]).sum())

    def result(self) -> TrueShares:
        rows = pl.concat(self._labelled)
        labels = sentiment_labels(rows["label"], self._mapping)
        kept = labels.is_not_null() & ~rows["blank"]
        chances = np.concatenate(self._chances)[kept.to_numpy()]
        table = corrected_shares(labels.filter(kept), chances, self._totals, self._size)
        return TrueShares(table, len(chances))
