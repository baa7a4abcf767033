"""`sentail aspects`."""

import logging
from typing import TYPE_CHECKING, Annotated

from sentail.cli.groups import refuse_options
from sentail.cli.inputs import Files, Reading, input_paths, typed_rows
from sentail.cli.options import Scoring, TableOutput, option
from sentail.cli.outputs import peek, table_output, uncompiled_if, write_results
from sentail.cli.scheduling import Scheduler, cluster_for
from sentail.cli.theming import Theming, answers_in, fitting_themes

if TYPE_CHECKING:
    from polars import DataFrame

_SHOWN = ["row", "theme", "term", "sentiment", "polarity", "evidence"]


def aspects(
    *,
    files: Files = None,
    text: Annotated[list[str] | None, option("text", "A text to read. May be repeated.")] = None,
    output: TableOutput = None,
    scheduler: Scheduler = None,
    theming: Theming,
    scoring: Scoring,
    reading: Reading,
) -> None:
    """Find each mention of a theme, and tell how its text feels about it.

    Writes a row for each mention: row, theme, term, start, end, sentiment, polarity and evidence,
    and then the input's other columns. With no theme named, those that fit the file are used.

    Examples:
      sentail aspects --text "Lovely food, but it took ages"
      sentail aspects reviews.csv --theme price --theme staff -o mentions.csv
    """
    import polars as pl

    from sentail.lexicon.aspects.themes import mention_table, note_unmatched
    from sentail.tables.columns import append_columns, find_text_columns

    refuse_options("has no use for aspects. Leave it out.", rule=scoring.rule)
    paths, others = (
        [] if text else input_paths(files, ", or give --text"),
        [*scoring.files, *theming.files],
    )
    output, given = table_output(output, [*paths, *others]), theming.given()
    cluster = cluster_for(scheduler, paths, reading, output, others)
    columns, is_small, batches = peek(
        iter([typed_rows(files, text=text)]) if text else reading.batches(paths)
    )
    names, mentioned = find_text_columns(columns, reading.text_columns), set[str]()

    def mentions_of(batch: "DataFrame") -> "DataFrame":
        """One cell for each row, so that a cluster can pass it on as it does any result."""
        found = mention_table(lexicon, answers_in(batch, names).to_list(), themes)
        row, height = pl.col("row"), max(batch.height, 1)
        if len(names) > 1:
            found = found.with_columns(
                row % height, column=pl.lit(pl.Series(names)).gather(row // height)
            )
        cells = found.group_by("row").agg(mentions=pl.struct(pl.exclude("row")))
        rows = pl.DataFrame({"row": pl.int_range(batch.height, eager=True)})
        return rows.join(cells, "row", how="left", maintain_order="left").drop("row")

    def themes_in(_: "DataFrame", results: "DataFrame") -> list[str]:
        return results["mentions"].explode().struct["theme"].drop_nulls().unique().to_list()

    def noted(batch: "DataFrame") -> "DataFrame":
        mentioned.update(themes_in(batch, results := mentions_of(batch)))
        return results

    def a_row_each(batch: "DataFrame", first_row: int) -> "DataFrame":
        rows = pl.int_range(batch.height, eager=True)
        found = pl.DataFrame({"row": rows, "mentions": batch[:, -1]}).drop_nulls("mentions")
        found = found.explode("mentions").unnest("mentions")
        inputs = batch[found["row"], :-1] if batch.width > 1 else pl.DataFrame()
        return append_columns(found.with_columns(pl.col("row") + first_row), inputs)

    with uncompiled_if(is_small and scoring.is_ready_made):
        lexicon = scoring.load()
        themes, batches = (
            (given, batches) if given else fitting_themes(lexicon, batches, names, paths, reading)
        )
        if cluster:
            parts = cluster.write_results(
                columns, mentions_of, themes_in, doing="Reading", reshape=a_row_each
            )
            mentioned.update(*parts)
        else:
            write_results(
                batches,
                noted,
                output,
                doing="Reading",
                shown=_SHOWN,
                overlap=not is_small,
                reshape=a_row_each,
            )
    note_unmatched(given or (), mentioned)
    if not (given or mentioned):
        logging.getLogger("sentail").warning("Found no theme. To look for your own, give --theme.")
