"""The report on how texts feel."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from sentail.evaluation import read_sentiments
from sentail.lexicon import Lexicon
from sentail.report import charts
from sentail.report.agreement import Task
from sentail.report.highlights import Card, Highlight, deciding, passage
from sentail.report.page import Report, render
from sentail.report.rows import Data, Rows
from sentail.report.survey import Survey
from sentail.report.terms import Terms, mixed_rows, read_terms, single_words
from sentail.report.topics import Topic, Topics, mentions_of, most_praised, typical_complaints
from sentail.report.wording import percent
from sentail.report.words import Words
from sentail.tables.labels import sentiment_labels
from sentail.text.routing import right_to_left

_SENTIMENT = Task(
    outcomes=("negative", "neutral", "positive"),
    translate=sentiment_labels,
    read=read_sentiments,
    reads=[pl.col("sentiment"), pl.col("polarity").sign()],
    sureness=pl.col("confidence"),
    sure_of_mistake=pl.col("predicted") == pl.col("outcome"),
)
_log = logging.getLogger("sentail")


def text_report(
    data: Data,
    lexicon: Lexicon | None = None,
    *,
    by: str | None = None,
    day_first: bool | None = None,
    text_column: str | Sequence[str] | None = None,
    label_column: str | None = None,
    labels: Mapping[str, str] | None = None,
    rule: str | None = None,
    title: str | None = None,
) -> Report:
    """Score a file, a data frame or a list of texts, and show what they say.

    `by` names a column of groups or dates. `day_first` settles dates such as 03/04/2025, and
    `labels` says what unusual labels mean. `text_column` may be a list, whose answers each count
    as a text. Blank cells and non-answers are counted apart.

    >>> text_report(["Lovely bread", "The delivery was awful"], title="Shop")
    <Report on 2 texts: Shop>
    """
    lexicon = lexicon or Lexicon.default()
    rows = Rows(data, text_column, {"label": label_column}, by, maps_labels=bool(labels))
    survey = Survey(rows, _SENTIMENT, labels, day_first)
    topics, words, mixed, coverage = Topics(lexicon.lang), Words(), 0, 0.0
    for batch in rows:
        scores = lexicon.score(batch["text"], rule=rule)
        terms = read_terms(lexicon, batch["text"], scores["sentiment"], rule)
        is_mixed = pl.int_range(batch.height, eager=True).is_in(mixed_rows(terms).implode())
        survey.add(batch.hstack(scores).with_columns(outcome="sentiment", mixed=is_mixed))
        topics.add(single_words(lexicon, terms))
        words.add(terms, scores["sentiment"])
        mixed += int(is_mixed.sum())
        # A rule's own coverage counts only opinion words.
        coverage += float((lexicon.score(batch["text"]) if rule else scores)["coverage"].sum())

    found = topics.result()
    context = survey.context(lambda chosen: _cards(chosen, lexicon, rule, found))
    coverage /= context["whole"].total
    if coverage_note := lexicon.coverage_note(coverage):
        _log.warning(coverage_note)
    drivers = {side: words.drivers(side) for side in ("negative", "positive")}
    return render(
        "texts",
        title or rows.file_name,
        context["whole"].total,
        **context,
        lexicon=lexicon,
        rule=rule,
        mixed=mixed,
        topics=[topic.clauses for topic in found],
        praised=most_praised(found),
        complaints=typical_complaints(
            found, _words_in(survey.sample(), lexicon, rule), lexicon.lang
        ),
        drivers=drivers,
        driver_charts=charts.drivers(drivers),
        unknown=words.unknown(),
        coverage=coverage,
        coverage_note=coverage_note,
    )


def _words_in(rows: pl.DataFrame, lexicon: Lexicon, rule: str | None) -> Terms:
    return single_words(lexicon, read_terms(lexicon, rows["text"], rows["sentiment"], rule))


def _cards(
    rows: pl.DataFrame, lexicon: Lexicon, rule: str | None, topics: list[Topic]
) -> list[Card]:
    mentions = mentions_of(topics, _words_in(rows, lexicon, rule), lexicon.lang)
    numbers = mentions.group_by("row").agg(pl.col("topic").unique().sort())
    topics_of, arabic = dict(numbers.iter_rows()), right_to_left(rows["text"].to_list())

    def highlights(row: dict[str, Any]) -> list[Highlight]:
        return deciding(lexicon.explain(row["text"]), row["mixed"])

    return [
        Card(
            row["row"],
            row["outcome"],
            [passage(row["text"], highlights(row), arabic[number])],
            f"{percent(row['confidence'])} sure" if row["confidence"] else "",
            is_mixed=row["mixed"],
            topics=topics_of.get(number, []),
        )
        for number, row in enumerate(rows.iter_rows(named=True))
    ]
