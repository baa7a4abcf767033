"""`sentail themes`."""

import logging
import sys
from typing import TYPE_CHECKING

from sentail.cli.groups import refuse_options
from sentail.cli.inputs import Files, Reading, input_paths
from sentail.cli.options import Scoring, TableOutput
from sentail.cli.outputs import peek, progress, table_output, uncompiled_if
from sentail.cli.theming import Theming, answers_in, fitting_themes

if TYPE_CHECKING:
    from polars import DataFrame

_SHOWN_THEMES, _SHOWN_TERMS = 20, 5
_log = logging.getLogger("sentail")


def themes(
    *,
    files: Files = None,
    output: TableOutput = None,
    theming: Theming,
    scoring: Scoring,
    reading: Reading,
) -> None:
    """Tell what the texts are about, with the most complaints first.

    Writes a row for each theme: its terms, how many texts mention it, and how many of those
    complain of it or praise it. Edit the file, and give it to other commands as --themes.

    Examples:
      sentail themes tickets.csv
      sentail themes reviews.xlsx -o themes.csv
    """
    from sentail.lexicon.aspects.themes import ThemeCounts, note_unmatched
    from sentail.tables.columns import find_text_columns
    from sentail.tables.writing import write_table

    refuse_options("has no use for themes. Leave it out.", rule=scoring.rule)
    paths = input_paths(files)
    output = table_output(output, [*paths, *scoring.files, *theming.files])
    settled = theming.given()
    columns, is_small, batches = peek(reading.batches(paths))
    names, counts = find_text_columns(columns, reading.text_columns), ThemeCounts()
    with progress("Reading") as advance, uncompiled_if(is_small and scoring.is_ready_made):
        lexicon = scoring.load()
        if settled is None:
            settled, batches = fitting_themes(lexicon, batches, names, paths, reading)
        for batch in batches:
            counts.add(ThemeCounts.of(lexicon, answers_in(batch, names).to_list(), settled))
            advance(batch.height)
    note_unmatched(settled, counts.table()["theme"])
    table = counts.table(settled)
    if table.is_empty():
        _log.warning("Found no theme in these texts. To look for your own, give --theme.")
    if output is None and sys.stdout.isatty():
        _show(table)
    else:
        write_table(table, output)


def _show(table: "DataFrame") -> None:
    import polars as pl

    from sentail.cli.display import print_rows

    _log.info("Showing the first themes and their commonest terms. -o writes them all.")
    terms = pl.col("terms").str.split(", ").list.head(_SHOWN_TERMS).list.join(", ")
    print_rows(table.head(_SHOWN_THEMES).with_columns(terms))
