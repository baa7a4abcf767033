"""What the reports on texts and on pairs both gather: totals, groups, agreement and examples."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import polars as pl

from sentail.report import charts
from sentail.report.agreement import Comparer, Task
from sentail.report.breakdown import UNANSWERED, Breakdown, Grouper, group_of
from sentail.report.highlights import Card
from sentail.report.page import rendered_cards
from sentail.report.rows import Rows
from sentail.report.tally import Shortlist
from sentail.report.wording import shortened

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
        self._counts = {q: dict.fromkeys([*task.outcomes, UNANSWERED], 0) for q in rows.questions}
        self._sample = Shortlist("outcome", each=MOST_EXAMPLES)
        self._random = np.random.default_rng(0)
        self._grouper = Grouper(names["by"], task.outcomes, day_first) if "by" in names else None
        self._comparer = None
        if "label" in names:
            self._comparer = Comparer(task, names["label"], labels, required=rows.wants_labels)

    def add(self, batch: pl.DataFrame) -> None:
        counted = batch.with_columns(
            outcome=pl.when("blank").then(pl.lit(UNANSWERED)).otherwise("outcome")
        )
        for question, outcome, count in counted.group_by("question", "outcome").len().iter_rows():
            self._counts[question][outcome] += count
        shuffled = batch.with_columns(rank=self._random.random(batch.height))
        self._sample.add(shuffled.filter(~pl.col("blank")))
        if self._grouper:
            self._grouper.add(counted)
        if self._comparer:
            self._comparer.add(batch)

    def sample(self) -> pl.DataFrame:
        """Every row of a small file. Of a large one, a random few, with each outcome as common."""
        return self._sample.in_turns().head(MOST_EXAMPLES)

    def context(self, cards_of: Callable[[pl.DataFrame], list[Card]]) -> dict[str, Any]:
        """For the templates. `cards_of` highlights some rows."""
        totals = {
            outcome: sum(counts[outcome] for counts in self._counts.values())
            for outcome in (*self._outcomes, UNANSWERED)
        }
        sample, whole = self.sample(), group_of("All", totals)
        by = self._grouper.result(totals) if self._grouper else None
        questions = [group_of(shortened(name), counts) for name, counts in self._counts.items()]
        by_question = Breakdown("question", questions, {}) if len(questions) > 1 else None
        unit = "answer" if by_question or whole.unanswered else "row"
        agreement = self._comparer.result() if self._comparer else None

        def described(rows: pl.DataFrame) -> list[Card]:
            cards = cards_of(rows) if rows.height else []
            if by and cards:
                for card, place in zip(cards, by.locate(rows["by"]), strict=True):
                    card.group, card.group_name = place
            if by_question:
                for card, question in zip(cards, rows["question"], strict=True):
                    card.question = question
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
            "by_question": by_question,
            "question_chart": by_question and charts.breakdown(by_question, self._outcomes, unit),
            "by": by,
            "by_chart": by and charts.breakdown(by, self._outcomes, unit),
            "evaluation": agreement and agreement.evaluation,
            "mistakes": mistakes,
            "examples": examples,
            "is_sample": len(examples) < whole.total,
        }
