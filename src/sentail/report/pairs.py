"""The report on whether texts support their hypotheses."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from sentail.entailment import Checker
from sentail.evaluation import Evaluation, read_verdicts
from sentail.report import charts
from sentail.report.agreement import Task
from sentail.report.highlights import Card, Highlight, passage
from sentail.report.page import Report, render
from sentail.report.rows import Data, Rows
from sentail.report.survey import Survey
from sentail.report.tally import Tally
from sentail.report.wording import percent
from sentail.tables.labels import entailment_labels
from sentail.text.routing import right_to_left

_IS_ENTAILMENT = pl.col("verdict") == "entailment"
_ENTAILMENT = Task(
    outcomes=("contradiction", "neutral", "entailment"),
    translate=partial(entailment_labels, in_file=True),
    read=read_verdicts,
    reads=[pl.col("verdict")],
    sureness=pl.when(_IS_ENTAILMENT).then("probability").otherwise(1 - pl.col("probability")),
    # The probability is of entailment, and says nothing of contradiction against neutral.
    sure_of_mistake=_IS_ENTAILMENT | (pl.col("truth") == "entailment"),
)
# Where marks overlap, or a text is too long to show whole, the stronger is shown.
_STRENGTHS = {"unmatched": 0, "aligned": 1, "number": 2, "negation": 3, "conflict": 4}
_BINS, _LONGEST_REASON = 20, 400


def pair_report(
    data: Data,
    checker: Checker | None = None,
    *,
    by: str | None = None,
    day_first: bool | None = None,
    text_column: str | None = None,
    hypothesis_column: str | None = None,
    label_column: str | None = None,
    labels: Mapping[str, str] | None = None,
    title: str | None = None,
) -> Report:
    """Check the pairs of a file or a data frame, and show why each got its verdict.

    The other arguments are those of `text_report`.
    """
    checker = checker or Checker.default()
    rows = Rows(
        data,
        text_column,
        {"hypothesis": hypothesis_column, "label": label_column},
        by,
        maps_labels=bool(labels),
    )
    survey = Survey(rows, _ENTAILMENT, labels, day_first)
    spread = Tally("start", "outcome")
    for batch in rows:
        verdicts = checker.check_many(batch["text"], batch["hypothesis"])
        checked = batch.hstack(verdicts).with_columns(outcome="verdict")
        survey.add(checked)
        start = (pl.col("probability") * _BINS).floor().clip(0, _BINS - 1) / _BINS
        spread.add(checked.filter(~pl.col("blank")).select("outcome", start=start).drop_nulls())

    context = survey.context(lambda chosen: _cards(chosen, checker))
    chart = None
    if spread.table.height:
        chart = charts.histogram(
            spread.table, 1 / _BINS, (0, 1), "Probability of entailment", "Pairs"
        )
    return render(
        "pairs",
        title or rows.file_name,
        context["whole"].total,
        **context,
        checker=checker,
        spread_chart=chart,
        two_way_accuracy=context["evaluation"] and _two_way_accuracy(context["evaluation"]),
    )


def _two_way_accuracy(evaluation: Evaluation) -> float:
    """With contradiction and neutral as one label."""
    right = sum(
        count
        for truth, row in evaluation.confusion.items()
        for said, count in row.items()
        if (truth == "entailment") == (said == "entailment")
    )
    return right / evaluation.rows


def _cards(rows: pl.DataFrame, checker: Checker) -> list[Card]:
    arabic = np.stack([right_to_left(rows[side].to_list()) for side in ("text", "hypothesis")], 1)
    return [_card(row, checker, *arabic[n]) for n, row in enumerate(rows.iter_rows(named=True))]


def _card(row: dict[str, Any], checker: Checker, *arabic: bool) -> Card:
    marks = checker.marks(row["text"], row["hypothesis"])
    passages = [
        passage(
            row[side],
            [
                Highlight(m.start, m.end, m.kind, m.kind, _STRENGTHS[m.kind])
                for m in marks
                if m.side == side
            ],
            is_arabic,
            side,
        )
        for side, is_arabic in zip(("text", "hypothesis"), arabic, strict=True)
    ]
    figure = "" if row["probability"] is None else f"{percent(row['probability'])} likely to follow"
    reason = row["reason"][:_LONGEST_REASON] + "…" * (len(row["reason"]) > _LONGEST_REASON)
    return Card(row["row"], row["outcome"], passages, figure, reason)
