"""Search and filters over every row, and the figures and cards of the rows that pass."""

from typing import Any, Literal, NamedTuple

import polars as pl
from pydantic import BaseModel, Field

from sentail.languages.spelling import fold
from sentail.lexicon.model import LABELS
from sentail.report.cards import marked
from sentail.report.highlights import Passage
from sentail.service.workbench.results import UNANSWERED, UNREAD, Results

PAGE_ROWS = 25
_MOST_SEARCHED = 12  # words


class Filters(BaseModel):
    """The query of the page's address."""

    search: str = Field(default="", max_length=1000)
    sentiment: str = ""
    theme: str = ""
    group: list[str] = []  # a value, or "" for any, for each of the dataset's groupings
    order: Literal["file", "unsure", "sure"] = "file"
    changed: int | None = None  # only the rows that this correction changed
    page: int = Field(default=0, ge=0, le=10**6)


class RowCard(NamedTuple):
    row: int
    passage: Passage
    outcome: str
    confidence: float
    is_corrected: bool
    themes: list[tuple[str, str]]  # each with its sentiment
    groups: list[str]
    was: str | None  # its outcome without the correction in question, if that differs


def changed_rows(before: Results, after: Results) -> pl.Series:
    """The rows whose sentiment differs, or whose themes or feelings about them do."""
    rows = (before.table["outcome"] != after.table["outcome"]).arg_true()
    if before.themes == after.themes:
        return rows
    mentions = pl.concat([before.mentions, after.mentions])
    return pl.concat([rows, mentions.filter(mentions.is_unique())["row"]]).unique()


def explore(results: Results, filters: Filters, before: Results | None) -> dict[str, Any]:
    """For the template. Each panel follows every filter but its own, so that it shows choices."""
    rows = results.table.filter(_passes(results, filters))
    if before is not None:
        rows = rows.filter(pl.col("row").is_in(changed_rows(before, results).implode()))
    mentions = results.mentions.filter(pl.col("row").is_in(rows["row"].implode()))
    feeling = pl.col("outcome")
    if filters.theme:  # what counts is then how each text feels about that theme
        about = mentions.filter(theme=filters.theme)
        rows, feeling = rows.join(about, "row", maintain_order="left"), pl.col("sentiment")
    counts = dict.fromkeys([*LABELS, UNANSWERED, UNREAD], 0)
    counts |= dict(rows.group_by(feeling).len().iter_rows())
    rows = rows.filter(feeling == filters.sentiment if filters.sentiment else feeling.is_in(LABELS))
    if filters.order != "file":
        rows = rows.sort("confidence", descending=filters.order == "sure", maintain_order=True)
    first = min(filters.page, max(rows.height - 1, 0) // PAGE_ROWS) * PAGE_ROWS
    return {
        "counts": counts,
        "total": sum(counts[label] for label in LABELS),
        "themes": _themes(results, mentions, filters.theme),
        "cards": _cards(results, rows.slice(first, PAGE_ROWS), before),
        "found": rows.height,
        "first": first,
        "page": first // PAGE_ROWS,
    }


def _passes(results: Results, filters: Filters) -> pl.Series:
    dataset = results.dataset
    passes = pl.repeat(True, len(dataset.texts), eager=True)
    for word in fold(filters.search).split()[:_MOST_SEARCHED]:
        passes &= dataset.searchable.str.contains(word, literal=True)
    for (column, _), value in zip(dataset.groupings, filters.group, strict=False):
        passes &= column.eq_missing(value) if value else True
    return passes


def _themes(results: Results, mentions: pl.DataFrame, chosen: str) -> list[dict[str, Any]]:
    sums = (pl.col("sentiment").eq(label).sum().alias(label) for label in LABELS)
    counts = mentions.group_by("theme").agg(*sums, texts=pl.len())
    table = results.theme_table.select("theme", "terms", is_unused=pl.col("texts") == 0)
    table = table.join(counts, "theme", how="left").fill_null(0)
    # A theme that no row of the file mentions stays in view, or it could not be mended.
    table = table.filter((pl.col("texts") > 0) | pl.col("is_unused") | (pl.col("theme") == chosen))
    return table.sort("negative", "texts", "theme", descending=[True, True, False]).to_dicts()


def _cards(results: Results, rows: pl.DataFrame, before: Results | None) -> list[RowCard]:
    dataset, cards = results.dataset, []
    mentions = results.mentions.filter(pl.col("row").is_in(rows["row"].implode())).rows()
    for row, outcome, confidence, is_corrected in rows[
        "row", "outcome", "confidence", "is_corrected"
    ].iter_rows():
        themes = [(theme, sentiment) for own, theme, sentiment in mentions if own == row]
        groups = [column[row] for column, _ in dataset.groupings if column[row]]
        was = before.table["outcome"][row] if before else outcome
        shown = marked(results.lexicon, dataset.texts[row])
        was = None if was == outcome else was
        cards.append(RowCard(row, shown, outcome, confidence, is_corrected, themes, groups, was))
    return cards
