"""The report on whether texts support their hypotheses."""

from collections.abc import Mapping, Sequence
from functools import partial

import polars as pl

from sentail.entailment import Checker
from sentail.errors import SentailError
from sentail.evaluation import Evaluation, read_verdicts
from sentail.report import charts
from sentail.report.agreement import Task
from sentail.report.claims import pair_card
from sentail.report.exploring import explorer
from sentail.report.page import Report, render
from sentail.report.rows import Data, Rows
from sentail.report.survey import Survey
from sentail.report.tally import Tally
from sentail.report.wording import wording_for
from sentail.tables.labels import entailment_labels
from sentail.tables.pairs import pair_columns
from sentail.text.dictionary import vocabulary_of
from sentail.text.routing import corpus_language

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
_BINS, _MOST_EXAMPLES = 20, 3000  # each example is checked again, for its marks


def pair_report(
    data: Data,
    checker: Checker | None = None,
    *,
    by: str | Sequence[str] | None = None,
    day_first: bool | None = None,
    text_column: str | None = None,
    hypothesis_column: str | None = None,
    question_column: str | None = None,
    sources: Mapping[str, str] | None = None,
    label_column: str | None = None,
    labels: Mapping[str, str] | None = None,
    title: str | None = None,
    page_lang: str | None = None,
) -> Report:
    """Check the pairs of a file or a data frame, and show why each got its verdict.

    `sources` maps names to documents that every row is checked against, in place of a text column.
    The other arguments are those of `text_report`.
    """
    checker = checker or Checker.default()
    documents = dict(sources or {})
    if documents and text_column:
        raise SentailError(
            "--source gives the text, so there is no text column. Give one of the two."
        )
    find_pair = partial(
        pair_columns,
        text=text_column,
        hypothesis=hypothesis_column,
        question=question_column,
        has_texts=not documents,
    )
    rows = Rows(
        data, None, {"label": label_column}, by, maps_labels=bool(labels), find_pair=find_pair
    )
    survey = Survey(rows, _ENTAILMENT, labels, day_first, _MOST_EXAMPLES)
    spread = Tally("start", "outcome")
    for batch in rows:
        texts = [list(documents.values())] * batch.height if documents else batch["text"]
        asked = batch.get_column("asked", default=None)
        verdicts = checker.check_many(texts, batch["hypothesis"], asked)
        checked = batch.hstack(verdicts).with_columns(outcome="verdict")
        survey.add(checked)
        start = (pl.col("probability") * _BINS).floor().clip(0, _BINS - 1) / _BINS
        spread.add(checked.filter(~pl.col("blank")).select("outcome", start=start).drop_nulls())

    counts = survey.result()
    hypotheses = counts.examples["hypothesis"].to_list()
    wording = wording_for(hypotheses, page_lang)
    context = explorer(
        counts,
        lambda chosen: (
            pair_card(row, checker, documents, wording) for row in chosen.iter_rows(named=True)
        ),
        [vocabulary_of(corpus_language(hypotheses))],
        wording,
    )
    return render(
        "pairs",
        title or rows.file_name,
        counts.whole.total,
        wording,
        **context,
        checker=checker,
        spread=spread.table.height and charts.histogram(spread.table, 1 / _BINS, (0, 1)),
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
