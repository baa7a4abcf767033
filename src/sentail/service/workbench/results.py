"""A file's texts and their results under some corrections, kept in memory while they are in use."""

import json
import threading
from functools import cached_property, lru_cache

import polars as pl

from sentail import Lexicon
from sentail.languages.spelling import fold
from sentail.lexicon.aspects.batch import Batch
from sentail.lexicon.aspects.catalogue import Theme
from sentail.lexicon.aspects.mentions import find_mentions
from sentail.lexicon.aspects.themes import ThemeCounts
from sentail.lexicon.routing import joined_tables
from sentail.scored import score_cells
from sentail.service.models import Models
from sentail.service.workbench.corrections import corrected_lexicon, corrected_themes, latest
from sentail.service.workbench.project import Analysis, Correction, Project
from sentail.service.workbench.uploads import rows_of
from sentail.tables.answers import answers_only
from sentail.tables.cells import as_text
from sentail.text import routing
from sentail.text.kernels import Array

UNANSWERED, UNREAD = "unanswered", "unread"  # outcomes that are no sentiment
_MOST_GROUPS, _MOST_GROUPINGS, _LONGEST_GROUP = 40, 3, 60


class Dataset:
    """What no correction changes."""

    def __init__(self, project: Project, analysis: Analysis, start: Lexicon) -> None:
        self.analysis, self.start = analysis, start
        self.rows = rows_of(project, analysis.file)[1]
        self.cells = answers_only(as_text(self.rows[analysis.text_column]))
        self.texts: list[str] = self.cells.to_list()
        self.searchable = pl.Series(map(fold, self.texts), dtype=pl.String)
        self.themes = [
            Theme(name, tuple(terms), frozenset(without), is_given)
            for name, terms, without, is_given in json.loads(analysis.themes)
        ]

    @cached_property
    def groupings(self) -> list[tuple[pl.Series, list[str]]]:
        """Columns such as a branch or a product, which have few values, and those values."""
        found = []
        for column in self.rows.drop(self.analysis.text_column):
            most = min(_MOST_GROUPS, len(column) // 2)
            if not column.dtype.is_nested() and 1 < column.n_unique() <= most:
                values = as_text(column.drop_nulls().unique().sort()).to_list()
                if all(len(value or "") <= _LONGEST_GROUP for value in values):
                    found.append((as_text(column), list(filter(None, values))))
        return found[:_MOST_GROUPINGS]

    @cached_property
    def chances(self) -> Array:
        """`Lexicon.probabilities` by the lexicon that the server started with: (rows, 3)."""
        return self.start.probabilities(self.texts)


class Results:
    """`table` has each row's `outcome`, `confidence` and `is_corrected`.

    `mentions` has `row`, `theme` and `sentiment` for each theme of each text.
    """

    def __init__(self, dataset: Dataset, corrections: tuple[Correction, ...]) -> None:
        self.dataset, self.corrections = dataset, corrections
        self.lexicon = corrected_lexicon(dataset.start, corrections)
        self.themes = corrected_themes(dataset.themes, corrections)
        scores = score_cells(self.lexicon, dataset.cells)
        given = dataset.cells.replace_strict(
            latest(corrections, "row"), default=None, return_dtype=pl.String
        )
        is_unread = scores["language"] == routing.UNREAD
        blank = pl.when(dataset.cells == "").then(pl.lit(UNANSWERED))
        outcome = pl.coalesce(blank, given, pl.when(is_unread).then(pl.lit(UNREAD)), "sentiment")
        self.table = scores.select(
            "confidence", outcome=outcome, is_corrected=given.is_not_null()
        ).with_row_index("row")

        rows, parts = self.lexicon.map_batches(dataset.texts, self._themes_in)
        mentions = joined_tables(rows, [mentions for mentions, _ in parts])
        self.mentions = mentions.cast({"row": self.table["row"].dtype})
        counts = ThemeCounts()
        for _, part in parts:
            counts.add(part)
        self.theme_table = counts.table(self.themes)

    def _themes_in(self, batch: Batch) -> tuple[pl.DataFrame, ThemeCounts]:
        mentions = find_mentions(batch, self.themes)
        return mentions.by_text(), ThemeCounts.in_batch(mentions)


class Workbench:
    """The project is the only state. What is kept here follows from it, and so is never stale."""

    def __init__(self, project: Project, models: Models) -> None:
        self.project, self.models = project, models
        self._lock = threading.Lock()  # so that two tabs don't both do the same long work
        self._dataset = lru_cache(2)(lambda analysis: Dataset(project, analysis, models.lexicon))
        self._results = lru_cache(4)(Results)

    def lexicon(self) -> Lexicon:
        with self._lock:
            return corrected_lexicon(self.models.lexicon, self.project.corrections())

    def dataset(self, analysis: int) -> Dataset:
        with self._lock:
            return self._dataset(self.project.analysis(analysis))

    def results(self, analysis: int, without: int | None = None) -> Results:
        """Under the project's corrections, or all of them but one."""
        dataset = self.dataset(analysis)
        corrections = tuple(one for one in self.project.corrections() if one.id != without)
        with self._lock:
            return self._results(dataset, corrections)

    def forget(self) -> None:
        """Let go of the texts in memory."""
        self._dataset.cache_clear()
        self._results.cache_clear()
