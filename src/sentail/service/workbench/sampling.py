"""What the labels of the random sample say: the true shares, and how often sentail is right."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from sentail.evaluation.shares import corrected_shares, wilson_interval
from sentail.lexicon.model import LABELS
from sentail.service.workbench.corrections import corrected_lexicon
from sentail.service.workbench.project import Correction
from sentail.service.workbench.results import Dataset

GOAL = 100
_FEWEST = 5  # labels, below which an estimate only jumps about


class Sample:
    """The rows that a person labels in random order. Corrected rows are no part of it."""

    def __init__(self, dataset: Dataset, drawn: Sequence[tuple[int, str | None]]) -> None:
        self._dataset, self.size = dataset, len(drawn)
        self.rows = [row for row, label in drawn if label in LABELS]
        self.labels = pl.Series([label for _, label in drawn if label in LABELS], dtype=pl.String)
        self.skipped = sum(label == "skipped" for _, label in drawn)
        self.place = next((n for n, (_, label) in enumerate(drawn) if label is None), self.size)
        self.text = dataset.texts[drawn[self.place][0]] if self.place < self.size else None

    def shares(self) -> pl.DataFrame | None:
        """What `estimate_shares` gives with the lexicon that the server started with.

        The corrected one would tilt them: it knows some rows by heart, and none of the sample's.
        """
        if len(self.rows) < min(_FEWEST, self.size):
            return None
        chances, is_answer = self._dataset.chances, (self._dataset.cells != "").to_numpy()
        totals = chances.sum(axis=0, where=is_answer[:, None])
        return corrected_shares(self.labels, chances[self.rows], totals, int(is_answer.sum()))

    def accuracy(self, corrections: Sequence[Correction] = ()) -> tuple[float, float, float] | None:
        """How often the lexicon agrees, with a 95% interval. It never learns the sample's texts."""
        if len(self.rows) < min(_FEWEST, self.size):
            return None
        texts = [self._dataset.texts[row] for row in self.rows]
        held_out = set(texts)
        fair = tuple(one for one in corrections if one.kind != "row" or one.subject not in held_out)
        lexicon = corrected_lexicon(self._dataset.start, fair)
        share = int((lexicon.score(texts)["sentiment"] == self.labels).sum()) / len(texts)
        low, high = wilson_interval(np.array(share), np.array(1 / len(texts)))
        return share, max(float(low), 0), min(float(high), 1)

    def column(self) -> pl.Series:
        """For each row of the file, its label or null."""
        empty = pl.repeat(None, len(self._dataset.texts), dtype=pl.String, eager=True)
        return (empty.scatter(self.rows, self.labels) if self.rows else empty).alias("sample_label")
