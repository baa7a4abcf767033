"""`sentail export`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from sentail.cli.options import Lang, Overrides, Scoring, file_output, option
from sentail.cli.outputs import check_output, first_rows, table_output
from sentail.errors import SentailError, unknown_choice

_FORMATS = ("table", "vader")


def export(
    *,
    lexicon: Annotated[
        str | None,
        Argument(
            metavar="LEXICON",
            show_default=False,
            help="A built lexicon or a word list. By default, the shipped lexicon of --lang.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        file_output("A .csv, .tsv, .jsonl, .parquet or .xlsx table, or .txt for VADER's format."),
    ] = None,
    format: Annotated[str | None, option("name", "table or vader, if not by the suffix.")] = None,
    lang: Lang = None,
    override: Overrides = None,
) -> None:
    """List a lexicon's words and phrases, strongest first.

    Examples:
      sentail export tweets.lexicon -o words.xlsx
      sentail export --lang en --format vader -o vader_lexicon.txt
    """
    from sentail.tables.writing import write_table, write_vader

    if format not in (None, *_FORMATS):
        raise unknown_choice("--format", format, _FORMATS)
    if lexicon is None and lang is None:
        raise SentailError("Name a LEXICON, or choose a shipped one with --lang en or --lang ar.")
    scoring = Scoring(lang, lexicon, override)
    if format == "vader" or (format is None and output and output.suffix.lower() == ".txt"):
        if output is None:
            raise SentailError("VADER's format needs a file. Name one with -o.")
        check_output(output, scoring.files)
        write_vader(scoring.load().export(), output)
    elif (output := table_output(output, scoring.files)) or not sys.stdout.isatty():
        write_table(scoring.load().export(), output)
    else:
        from sentail.cli.display import print_rows

        print_rows(first_rows([scoring.load().export()]))
