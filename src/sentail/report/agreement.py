"""How the results compare with a column of labels."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from sentail.errors import SentailError
from sentail.evaluation.metrics import Evaluation, summarise
from sentail.report.tally import Shortlist, Tally
from sentail.tables.terminal import quoted

MOST_MISTAKES = 10
_log = logging.getLogger("sentail")


class Task(NamedTuple):
    """What differs between sentiment and entailment."""

    outcomes: tuple[str, ...]  # from worst to best
    translate: Callable[[pl.Series, Mapping[str, str] | None], pl.Series]
    read: Callable[[pl.Series, pl.DataFrame], tuple[pl.Series, pl.Series]]
    reads: Sequence[pl.Expr]  # all that `read` needs of a result, in few distinct values
    sureness: pl.Expr  # how sure a result is of its outcome
    sure_of_mistake: pl.Expr  # whether that measures its disagreement with `truth`


class Agreement(NamedTuple):
    evaluation: Evaluation
    mistakes: pl.DataFrame  # the most confident first, with `truth` and `predicted`
    labels: Mapping[str, str | None]  # ours for each of the file's


class Comparer:
    """Counts labels as the file spells them, since only the whole column tells what they mean."""

    def __init__(
        self, task: Task, column: str, mapping: Mapping[str, str] | None, *, required: bool
    ) -> None:
        self._task, self._column, self._mapping, self._required = task, column, mapping, required
        keys = ["label", "outcome", "blank", *(read.meta.output_name() for read in task.reads)]
        self._tally = Tally(*keys)
        self._surest = Shortlist("label", "reading", each=MOST_MISTAKES)
        self._usable = True

    def add(self, batch: pl.DataFrame) -> None:
        if self._usable and self._understands(batch):
            labelled = batch.drop_nulls("label")
            reads = self._task.reads
            self._tally.add(labelled.select("label", "outcome", "blank", *reads))
            self._surest.add(
                labelled.filter(~pl.col("blank")).with_columns(
                    reading=pl.struct(reads), rank=-self._task.sureness
                )
            )

    def result(self) -> Agreement | None:
        if not self._usable:
            return None
        table = self._tally.table
        labels = self._task.translate(table["label"], self._mapping)
        if labels.filter(~table["blank"]).is_null().all():
            _log.warning(f"The column {quoted(self._column)} holds no labels to compare with.")
            return None
        truth, predicted = self._task.read(labels, table)
        table = table.with_columns(truth=truth, predicted=predicted)
        wrong = table.filter(pl.col("truth") != pl.col("predicted"), ~pl.col("blank"))
        wrong = wrong.select("label", "truth", "predicted", reading=pl.struct(self._task.reads))
        mistakes = self._surest.table.join(wrong, on=["label", "reading"]).sort(
            ~self._task.sure_of_mistake, "rank", "row", nulls_last=True
        )
        ours = dict(zip(table["label"], truth, strict=True))
        return Agreement(summarise(table), mistakes.head(MOST_MISTAKES), ours)

    def _understands(self, batch: pl.DataFrame) -> bool:
        try:
            self._translate(batch)
        except SentailError as error:
            if self._required:
                raise
            # Nobody asked for this column, so it should not stand in the way of the rest.
            _log.warning(f"The report leaves out the column {quoted(self._column)}. {error}")
            self._usable = False
        return self._usable

    def _translate(self, batch: pl.DataFrame) -> None:
        try:
            self._task.translate(batch["label"], self._mapping)
        except SentailError:
            # Again with the rows in their places, so that the error names the row of the file.
            before = pl.repeat(None, batch["row"][0], dtype=pl.String, eager=True)
            self._task.translate(before.append(batch["label"]), self._mapping)
