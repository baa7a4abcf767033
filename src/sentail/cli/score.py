"""`sentail score`."""

import logging
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sentail.cli.groups import refuse_options
from sentail.cli.inputs import Files, Reading, input_paths, typed_rows
from sentail.cli.options import Scoring, TableOutput, option
from sentail.cli.outputs import peek, table_output, uncompiled_if, write_results
from sentail.cli.scheduling import Scheduler, cluster_for
from sentail.cli.theming import NOT_BY_RULE, TargetColumn, Theming, answers_in

if TYPE_CHECKING:
    from polars import DataFrame, Series

    from sentail import Lexicon

Counts = tuple[float, int, int, int]  # the sum of coverage; answers, rows and unread rows
_log = logging.getLogger("sentail")


def score(
    *,
    files: Files = None,
    text: Annotated[list[str] | None, option("text", "A text to score. May be repeated.")] = None,
    explain: Annotated[bool, Option("--explain", help="Show the words that decided.")] = False,
    target_column: TargetColumn = None,
    output: TableOutput = None,
    scheduler: Scheduler = None,
    theming: Theming,
    scoring: Scoring,
    reading: Reading,
) -> None:
    """Tell how each text feels.

    Adds the columns sentiment, polarity, confidence, coverage and language, and with --explain
    evidence. A text in a language that is not read is neutral, and its language is und.
    With several --text-column, each gets its own: Q1_sentiment, Q2_sentiment and so on.
    Each --theme adds a column of its name, which is empty where a text does not mention it.

    Examples:
      sentail score --text "The food was not bad at all" --explain
      sentail score reviews.xlsx --text-column comment -o scored.xlsx
      sentail score reviews.csv --theme price --theme staff -o scored.csv
    """
    import polars as pl

    from sentail.lexicon.aspects.themes import note_unmatched, theme_columns
    from sentail.scored import score_cells
    from sentail.tables.cells import as_text
    from sentail.tables.columns import append_columns, find_column, find_text_columns

    paths = [] if text else input_paths(files, ", or give --text")
    others = [*scoring.files, *theming.files]
    output, themes = table_output(output, [*paths, *others]), theming.given() or ()
    if scoring.rule:
        refuse_options(NOT_BY_RULE, **vars(theming), target_column=target_column)
    cluster = cluster_for(scheduler, paths, reading, output, others)
    columns, is_small, batches = peek(
        iter([typed_rows(files, text=text)]) if text else reading.batches(paths)
    )
    names = find_text_columns(columns, reading.text_columns)
    prefixes = {name: f"{name}_" if len(names) > 1 else "" for name in names}

    target = target_column and find_column(columns, "target", target_column)

    def scores_in(batch: "DataFrame", name: str) -> "DataFrame":
        texts = answers_in(batch, [name]).to_list() if target or themes else []
        if target:
            scores = lexicon.score_targets(texts, as_text(batch[target]), explain)
            languages = pl.Series("language", lexicon.languages(texts), pl.String)
            scores.insert_column(scores.get_column_index("coverage") + 1, languages)
        else:
            scores = score_cells(lexicon, as_text(batch[name]), explain, scoring.rule)
        return append_columns(scores, theme_columns(lexicon, texts, themes)) if themes else scores

    def scores_of(batch: "DataFrame") -> "DataFrame":
        tables = (
            scores_in(batch, name).select(pl.all().name.prefix(prefix))
            for name, prefix in prefixes.items()
        )
        return pl.DataFrame([column for table in tables for column in table])

    def measure(batch: "DataFrame", scores: "DataFrame") -> tuple[Counts, set[str]]:
        """The batch's coverage, and the themes that it mentions."""
        texts = pl.concat(as_text(batch[name]) for name in names)
        shares, languages = (
            pl.concat(scores[prefix + column] for prefix in prefixes.values())
            for column in ("coverage", "language")
        )
        known = Coverage.of(lexicon, texts, shares, languages)
        own = scores.width // len(names)  # each text's columns end with the themes
        return known, {
            theme.name
            for end in range(own, scores.width + 1, own)
            for place, theme in enumerate(themes, end - len(themes))
            if scores.to_series(place).count()
        }

    def add(known: Counts, found: set[str]) -> None:
        coverage.add(*known)
        mentioned.update(found)

    def counted(batch: "DataFrame") -> "DataFrame":
        add(*measure(batch, scores := scores_of(batch)))
        return scores

    def weights_in(cell: str) -> list[tuple[int, int, float]]:
        return [(span.start, span.end, span.weight) for span in lexicon.explain(cell).spans]

    with uncompiled_if(is_small and scoring.is_ready_made):
        lexicon, coverage, mentioned = scoring.load(), Coverage(), set[str]()
        is_painted = explain and not (scoring.rule or target)
        painter = dict.fromkeys(names, weights_in) if is_painted else None
        if cluster:
            for part in cluster.write_results(columns, scores_of, measure, doing="Scoring"):
                add(*part)
        else:
            write_results(
                batches,
                counted,
                output,
                doing="Scoring",
                shown=[*names, *filter(None, [target])],
                painter=painter,
                overlap=not is_small,
            )
        coverage.note(lexicon)
        note_unmatched(themes, mentioned)


class Coverage:
    """The mean coverage of the texts that give an answer, and the unread, for notes at the end."""

    def __init__(self) -> None:
        self._sum, self._count, self._rows, self._unread = 0.0, 0, 0, 0

    @staticmethod
    def of(lexicon: "Lexicon", texts: "Series", coverage: "Series", languages: "Series") -> Counts:
        from sentail.scored import doubted_coverage
        from sentail.tables.answers import is_unanswered
        from sentail.text.routing import UNREAD

        coverage = doubted_coverage(lexicon, coverage, languages)
        coverage = coverage.filter(~is_unanswered(texts)).drop_nulls()
        return float(coverage.sum()), len(coverage), len(texts), int((languages == UNREAD).sum())

    def add(self, total: float, count: int, rows: int, unread: int) -> None:
        self._sum += total
        self._count += count
        self._rows += rows
        self._unread += unread

    def count(self, lexicon: "Lexicon", texts: "Series", scores: "DataFrame") -> None:
        total, count, rows, _ = self.of(lexicon, texts, scores["coverage"], scores["language"])
        self.add(total, count, rows, 0)  # an evaluation tells of its own unread rows

    def note(self, lexicon: "Lexicon") -> None:
        from sentail.scored import unread_note

        if self._unread:
            _log.warning(unread_note(self._unread))
        if self._count and (note := lexicon.coverage_note(self._sum / self._count)):
            _log.warning(note)
        if self._rows > 1 and not self._count:
            _log.warning(
                "Every text is empty or a non-answer. To read another column, give --text-column."
            )
