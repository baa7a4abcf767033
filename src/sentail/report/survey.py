"""What the reports on texts and on pairs both gather: totals, groups, agreement and examples."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import polars as pl

from sentail.report import charts
from sentail.report.agreement import Comparer, Task
from sentail.report.breakdown import Group, Grouper
from sentail.report.highlights import Card
from sentail.report.page import rendered_cards
from sentail.report.rows import Rows
from sentail.report.tally import Shortlist

MOST_EXAMPLES = 3000


class Survey:
    """Takes batches whose rows have an `outcome`, and the results that the task's `read` needs."""

    def __init__(
        self,
        rows: Rows,
        task: Task,
        labels: Mapping[str, str] | None,
        day_first: bool | None,
    ) -> None:
        self._outcomes, names = task.outcomes, rows.names
        self._counts, self._blank = dict.fromkeys(task.outcomes, 0), 0
        self._sample = Shortlist("outcome", each=MOST_EXAMPLES)
        self._random = np.random.default_rng(0)
        self._grouper = Grouper(names["by"], task.outcomes, day_first) if "by" in names else None
        self._comparer = None
        if "label" in names:
            self._comparer = Comparer(task, names["label"], labels, required=rows.wants_labels)

    def add(self, batch: pl.DataFrame) -> None:
        for outcome, count in batch["outcome"].value_counts().iter_rows():
            self._counts[outcome] += count
        self._blank += int(batch["blank"].sum())
        shuffled = batch.with_columns(rank=self._random.random(batch.height))
        self._sample.add(shuffled.filter(~pl.col("blank")))
        if self._grouper:
            self._grouper.add(batch)
        if self._comparer:
            self._comparer.add(batch)

    def sample(self) -> pl.DataFrame:
        """Every row of a small file. Of a large one, a random few, with each outcome as common."""
        return self._sample.in_turns().head(MOST_EXAMPLES)

    def context(self, cards_of: Callable[[pl.DataFrame], list[Card]]) -> dict[str, Any]:
        """For the templates. `cards_of` highlights some rows."""
        sample, whole = self.sample(), Group("All", self._counts)
        by = self._grouper.result(self._counts) if self._grouper else None
        agreement = self._comparer.result() if self._comparer else None

        def described(rows: pl.DataFrame) -> list[Card]:
            cards = cards_of(rows) if rows.height else []
            if by and cards:
                for card, place in zip(cards, by.locate(rows["by"]), strict=True):
                    card.group, card.group_name = place
            if agreement:
                for card, label in zip(cards, rows["label"], strict=True):
                    card.label = agreement.labels.get(label)
            return cards

        mistakes = described(agreement.mistakes) if agreement else []
        for card, said in zip(
            mistakes, agreement.mistakes["predicted"] if agreement else (), strict=True
        ):
            card.read_as = said if said != card.outcome else None
        examples = rendered_cards(described(sample))
        return {
            "outcomes": self._outcomes,
            "whole": whole,
            "blank": self._blank,
            "by": by,
            "by_chart": by and charts.breakdown(by, self._outcomes),
            "evaluation": agreement and agreement.evaluation,
            "mistakes": mistakes,
            "examples": examples,
            "is_sample": len(examples) < whole.total - self._blank,
        }
