"""`sentail score`."""

import logging
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sentail.cli.inputs import Files, Reading, input_paths, typed_rows
from sentail.cli.options import Scoring, TableOutput, option
from sentail.cli.outputs import peek, table_output, uncompiled_if, write_results
from sentail.cli.scheduling import Scheduler, cluster_for

if TYPE_CHECKING:
    from polars import DataFrame, Series

    from sentail import Lexicon

_log = logging.getLogger("sentail")


def score(
    *,
    files: Files = None,
    text: Annotated[list[str] | None, option("text", "A text to score. May be repeated.")] = None,
    explain: Annotated[bool, Option("--explain", help="Show the words that decided.")] = False,
    output: TableOutput = None,
    scheduler: Scheduler = None,
    scoring: Scoring,
    reading: Reading,
) -> None:
    """Tell how each text feels.

    Adds the columns sentiment, polarity, confidence and coverage, and evidence with --explain.
    With several --text-column, each gets its own: Q1_sentiment, Q2_sentiment and so on.

    Examples:
      sentail score --text "The food was not bad at all" --explain
      sentail score reviews.xlsx --text-column comment -o scored.xlsx
    """
    import polars as pl

    from sentail.scored import score_cells
    from sentail.tables.cells import as_text
    from sentail.tables.columns import find_text_columns

    paths = [] if text else input_paths(files, ", or give --text")
    output = table_output(output, [*paths, *scoring.files])
    cluster = cluster_for(scheduler, paths, reading, output, scoring.files)
    columns, is_small, batches = peek(
        iter([typed_rows(files, text=text)]) if text else reading.batches(paths)
    )
    names = find_text_columns(columns, reading.text_columns)
    prefixes = {name: f"{name}_" if len(names) > 1 else "" for name in names}

    def scores_of(batch: "DataFrame") -> "DataFrame":
        tables = (
            score_cells(lexicon, as_text(batch[name]), explain, scoring.rule).select(
                pl.all().name.prefix(prefix)
            )
            for name, prefix in prefixes.items()
        )
        return pl.DataFrame([column for table in tables for column in table])

    def coverage_of(batch: "DataFrame", scores: "DataFrame") -> tuple[float, int, int]:
        texts = pl.concat(as_text(batch[name]) for name in names)
        return Coverage.of(texts, pl.concat(scores[f"{p}coverage"] for p in prefixes.values()))

    def counted(batch: "DataFrame") -> "DataFrame":
        scores = scores_of(batch)
        coverage.add(*coverage_of(batch, scores))
        return scores

    def weights_in(cell: str) -> list[tuple[int, int, float]]:
        return [(span.start, span.end, span.weight) for span in lexicon.explain(cell).spans]

    with uncompiled_if(is_small and scoring.is_ready_made):
        lexicon, coverage = scoring.load(), Coverage()
        painter = dict.fromkeys(names, weights_in) if explain and not scoring.rule else None
        if cluster:
            for part in cluster.write_results(columns, scores_of, coverage_of, doing="Scoring"):
                coverage.add(*part)
        else:
            write_results(
                batches,
                counted,
                output,
                doing="Scoring",
                shown=names,
                painter=painter,
                overlap=not is_small,
            )
        coverage.note(lexicon)


class Coverage:
    """The mean coverage of the texts that give an answer, for one note at the end."""

    def __init__(self) -> None:
        self._sum, self._count, self._rows = 0.0, 0, 0

    @staticmethod
    def of(texts: "Series", coverage: "Series") -> tuple[float, int, int]:
        from sentail.tables.answers import is_unanswered

        coverage = coverage.filter(~is_unanswered(texts)).drop_nulls()
        return float(coverage.sum()), len(coverage), len(texts)

    def add(self, total: float, count: int, rows: int) -> None:
        self._sum += total
        self._count += count
        self._rows += rows

    def counting(self, texts: "Series", scores: "DataFrame") -> "DataFrame":
        self.add(*self.of(texts, scores["coverage"]))
        return scores

    def note(self, lexicon: "Lexicon") -> None:
        if self._count and (note := lexicon.coverage_note(self._sum / self._count)):
            _log.warning(note)
        if self._rows > 1 and not self._count:
            _log.warning(
                "Every text is empty or a non-answer. To read another column, give --text-column."
            )
