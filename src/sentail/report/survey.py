"""What the reports on texts and on pairs both count: totals, groups, agreement and examples."""

import sys
from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

from sentail.report.agreement import Agreement, Comparer, Task
from sentail.report.breakdown import APART, UNANSWERED, UNREAD, Breakdown, Group, Grouper, group_of
from sentail.report.examples import ALL_THEMES, Examples
from sentail.report.rows import Rows
from sentail.report.tally import Tally

QUESTION = "question"  # the breakdown by text column, if there are several


class Counts(NamedTuple):
    """All that was counted. A breakdown's name is its column in `crosstab` and `examples`."""

    outcomes: tuple[str, ...]
    whole: Group
    breakdowns: dict[str, Breakdown]
    crosstab: pl.DataFrame  # the `count` of each `theme`, `outcome`, `mixed` and groups' numbers
    agreement: Agreement | None
    examples: pl.DataFrame  # rows in order of need, with the number of each group as `NAME_number`
    example_themes: pl.DataFrame  # `id`, `theme` and `outcome`


class Survey:
    """Takes batches whose rows have an `outcome`, and the results that the task's `read` needs.

    A batch may also say which of its rows are `mixed`, and which are `unread`.
    """

    def __init__(
        self,
        rows: Rows,
        task: Task,
        labels: Mapping[str, str] | None,
        day_first: bool | None,
        most_examples: int,
    ) -> None:
        self._outcomes, self._most_examples, self._seen = task.outcomes, most_examples, 0
        self._totals = dict.fromkeys([*task.outcomes, *APART], 0)
        columns = {QUESTION: QUESTION} if len(rows.questions) > 1 else {}
        columns |= {f"by{place}": column for place, column in enumerate(rows.by)}
        self._groupers = {name: Grouper(c, task.outcomes, day_first) for name, c in columns.items()}
        self._keys = [f"{name}_key" for name in columns]
        # Its keys are numbers, and none may be forgotten: a filter's count must be true.
        self._crosstab = Tally("theme", "outcome", "mixed", *self._keys, most=sys.maxsize)
        self._examples = Examples(self._keys, most_examples)
        self._comparer = None
        if "label" in rows.names:
            self._comparer = Comparer(task, rows.names["label"], labels, required=rows.wants_labels)

    def add(self, batch: pl.DataFrame, themes: pl.DataFrame | None = None) -> None:
        """`themes` has the `place` in the batch, `theme` and `outcome` of each theme of a row."""
        missing = (pl.lit(False).alias(flag) for flag in ("mixed", "unread") if flag not in batch)
        batch = batch.with_columns(missing).with_row_index("id", self._seen)
        outcome = pl.when("blank").then(pl.lit(UNANSWERED)).when("unread").then(pl.lit(UNREAD))
        outcomes = batch.select(outcome.otherwise("outcome")).to_series()
        for name, count in outcomes.value_counts().iter_rows():
            self._totals[name] += count
        batch = batch.with_columns(
            *(
                g.add(batch[name], outcomes).alias(f"{name}_key")
                for name, g in self._groupers.items()
            ),
            blank=outcomes.is_in(APART),
        )
        kind, own = pl.Enum(self._outcomes), batch.select("id", "blank", "mixed", *self._keys)
        entries = own.with_columns(
            theme=pl.lit(ALL_THEMES, pl.Int32), outcome=batch["outcome"].cast(kind)
        )
        if themes is not None:
            theirs = themes.select(pl.col("theme").cast(pl.Int32), pl.col("outcome").cast(kind))
            entries = pl.concat([entries, own[themes["place"]].hstack(theirs)])
        entries = entries.filter(~pl.col("blank")).drop("blank")
        self._crosstab.add(entries.drop("id"))
        self._examples.add(batch.filter(~pl.col("blank")), entries.drop("mixed"))
        self._seen += batch.height
        if self._comparer:
            self._comparer.add(batch)

    def result(self) -> Counts:
        breakdowns = {
            name: grouper.result(self._totals) for name, grouper in self._groupers.items()
        }

        def numbered(table: pl.DataFrame, suffix: str) -> pl.DataFrame:
            return table.with_columns(
                by.numbers(table[f"{name}_key"]).alias(name + suffix)
                for name, by in breakdowns.items()
            )

        cells = ["theme", "outcome", "mixed", *breakdowns]
        crosstab = numbered(self._crosstab.table, "").group_by(cells).agg(pl.col("count").sum())
        entries = numbered(self._examples.entries, "_key")
        agreement = self._comparer.result() if self._comparer else None
        return Counts(
            self._outcomes,
            group_of("All", self._totals),
            breakdowns,
            crosstab.sort(cells),
            agreement and agreement._replace(mistakes=numbered(agreement.mistakes, "_number")),
            numbered(self._examples.first(entries, self._most_examples), "_number"),
            entries.filter(pl.col("theme") != ALL_THEMES).select("id", "theme", "outcome"),
        )
