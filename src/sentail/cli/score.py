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

    Examples:
      sentail score --text "The food was not bad at all" --explain
      sentail score reviews.xlsx --text-column comment -o scored.xlsx
    """
    from sentail.tables.cells import as_text
    from sentail.tables.columns import find_column

    paths = [] if text else input_paths(files, ", or give --text")
    output = table_output(output, [*paths, *scoring.files])
    cluster = cluster_for(scheduler, paths, reading, output, scoring.files)
    columns, is_small, batches = peek(
        iter([typed_rows(files, text=text)]) if text else reading.batches(paths)
    )
    column = find_column(columns, "text", reading.text_column)

    def scores_of(batch: "DataFrame") -> "DataFrame":
        return lexicon.score(as_text(batch[column]), explain=explain, rule=scoring.rule)

    def counted(batch: "DataFrame") -> "DataFrame":
        return coverage.counting(as_text(batch[column]), scores_of(batch))

    def coverage_of(batch: "DataFrame", scores: "DataFrame") -> tuple[float, int, int]:
        return Coverage.of(as_text(batch[column]), scores)

    def weights_in(cell: str) -> list[tuple[int, int, float]]:
        return [(span.start, span.end, span.weight) for span in lexicon.explain(cell).spans]

    with uncompiled_if(is_small and scoring.is_ready_made):
        lexicon, coverage = scoring.load(), Coverage()
        painter = {column: weights_in} if explain and not scoring.rule else None
        if cluster:
            for part in cluster.write_results(columns, scores_of, coverage_of, doing="Scoring"):
                coverage.add(*part)
        else:
            write_results(
                batches,
                counted,
                output,
                doing="Scoring",
                shown=[column],
                painter=painter,
                overlap=not is_small,
            )
        coverage.note(lexicon)


class Coverage:
    """The mean coverage of the texts that are not empty, for one note at the end."""

    def __init__(self) -> None:
        self._sum, self._count, self._rows = 0.0, 0, 0

    @staticmethod
    def of(texts: "Series", scores: "DataFrame") -> tuple[float, int, int]:
        coverage = scores["coverage"].filter(texts.str.contains(r"\S")).drop_nulls()
        return float(coverage.sum()), len(coverage), len(texts)

    def add(self, total: float, count: int, rows: int) -> None:
        self._sum += total
        self._count += count
        self._rows += rows

    def counting(self, texts: "Series", scores: "DataFrame") -> "DataFrame":
        self.add(*self.of(texts, scores))
        return scores

    def note(self, lexicon: "Lexicon") -> None:
        if self._count and (note := lexicon.coverage_note(self._sum / self._count)):
            _log.warning(note)
        if self._rows > 1 and not self._count:
            _log.warning("Every text is empty. If that is the wrong column, give --text-column.")
