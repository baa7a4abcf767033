"""The options that describe users' files, and the rows that commands get from them."""

import logging
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sentail.cli.options import option
from sentail.cli.pairing import Pairing
from sentail.cli.paths import expanded
from sentail.errors import SentailError
from sentail.tables.options import FORMATS, ReadOptions
from sentail.tables.terminal import quoted

if TYPE_CHECKING:
    from polars import DataFrame

Files = Annotated[
    list[str] | None,
    Argument(
        metavar="FILE",
        show_default=False,
        help="Tables or text files, a pattern such as 'data/*.csv', or - for standard input.",
    ),
]
_SENTENCE = re.compile(r"[^/*]* [^/*.]*\.*")  # words with no folder, pattern or suffix
_log = logging.getLogger("sentail")


@dataclass(frozen=True)
class Reading:
    text_columns: Annotated[
        list[str] | None,
        Option(
            "--text-column",
            metavar="<name>",
            show_default=False,
            help="The column of texts, by name or by number from 1. "
            "For sentiment, it may be repeated.",
        ),
    ] = None
    format: Annotated[
        str | None, option("name", f"How to read FILE, if not by its suffix: {', '.join(FORMATS)}.")
    ] = None
    encoding: Annotated[str | None, option("name", "Such as utf-8 or windows-1256.")] = None
    sheet: Annotated[
        str | None, option("name", "The workbook's sheet, or JSON's list, to read.")
    ] = None
    delimiter: Annotated[str | None, option("char", "What parts the cells: ',', ';', tab...")] = (
        None
    )
    quoting: Annotated[
        str | None, option("kind", 'quoted if a " encloses a cell, or none if it is plain text.')
    ] = None
    header: Annotated[
        bool | None,
        Option("--header/--no-header", show_default=False, help="Whether a row names the columns."),
    ] = None

    @property
    def text_column(self) -> str | None:
        """The one column of texts, for pairs."""
        if len(set(self.text_columns or ())) > 1:
            raise SentailError("Pairs take one --text-column. Run the command once for each.")
        return self.text_columns[0] if self.text_columns else None

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(**{k: v for k, v in asdict(self).items() if k != "text_columns"})

    def batches(self, paths: Sequence[str]) -> Iterator["DataFrame"]:
        """The rows of all the files as one table, a batch at a time."""
        from sentail.tables.archive import is_archive
        from sentail.tables.reading import read_batches
        from sentail.tables.several import conformed

        first = None
        for path in paths:
            # Looking into a pipe would take its first bytes away.
            if Path(path).is_file() and is_archive(path):
                raise SentailError(
                    f"{path} is a saved lexicon or checker, and FILE is for rows. "
                    "Give it as --lexicon or --checker."
                )
            for batch in read_batches(path, self.options):
                if batch.height:  # An empty file's columns needn't match the others'.
                    first = first or (batch.clear(), path)
                    yield conformed(*first, batch, path)
        if first is None:
            yield batch


@dataclass(frozen=True)
class Labelling:
    label_column: Annotated[
        str | None, option("name", "The column of labels, by name or by number from 1.")
    ] = None
    labels: Annotated[
        list[str] | None,
        option("map", "What unusual labels mean: 1=negative,5=positive. May be repeated."),
    ] = None

    @property
    def mapping(self) -> dict[str, str] | None:
        from sentail.tables.labels import parse_label_map

        return parse_label_map(",".join(self.labels)) if self.labels else None


def input_paths(files: Sequence[str] | None, or_else: str = "") -> list[str]:
    """The files that were named, with patterns expanded, or else standard input if it is piped."""
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        raise SentailError(f"There is nothing to read. Name a FILE{or_else}.")
    for name in files or ():
        if or_else and _SENTENCE.fullmatch(name) and not os.path.lexists(name):
            raise SentailError(f"There is no file {quoted(name)}. Name a FILE{or_else}.")
    return expanded(files or ["-"])


def typed_rows(files: Sequence[str] | None, **columns: list[str]) -> "DataFrame":
    """The table that --text and --hypothesis spell out."""
    import polars as pl

    for name, values in columns.items():
        if files and values:
            raise SentailError(
                f"--{name} takes the {name} itself, so it cannot go with FILE. "
                f"To name a column of FILE, use --{name}-column."
            )
    if len(set(map(len, columns.values()))) > 1:
        raise SentailError("Give a --hypothesis for each --text, or one --text for them all.")
    try:
        return pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
    except UnicodeError as error:
        raise SentailError(
            "An argument is not valid UTF-8. Set the terminal to UTF-8, or put the text in a file."
        ) from error


def labelled_rows(
    paths: Sequence[str],
    reading: Reading,
    labelling: Labelling,
    pairs: bool | None,
    pairing: Pairing | None = None,
    target_column: str | None = None,
) -> "DataFrame":
    """The rows that have a label, as `text`, `label`, and any `target` or other role of a pair.

    Each file may name its columns and labels in its own way. If `pairs` is None, the first decides.
    """
    import polars as pl

    from sentail.tables.columns import Role, find_column
    from sentail.tables.labels import entailment_labels, sentiment_meanings, translated
    from sentail.tables.pairs import holds_pairs
    from sentail.tables.several import Labels, by_role, naming, role_columns, settle_labels
    from sentail.tables.source import display_name

    pairing = pairing or Pairing()
    tables, found, mapping = [], [], labelling.mapping
    for path in paths:
        batches = reading.batches([path])
        first = next(batches)
        if first.is_empty():
            continue
        if pairs is None:
            pairs = pairing.is_given or holds_pairs(first)
        with naming(path if len(paths) > 1 else None):
            if pairs:
                named = pairing.columns(first, reading.text_column)
                named["label"] = find_column(first, "label", labelling.label_column)
                columns = {role: [name] for role, name in named.items()}
            else:
                others: dict[Role, str | None] = {"label": labelling.label_column}
                others |= {"target": target_column} if target_column else {}
                columns = role_columns(first, reading.text_columns, others)
        table = pl.concat(by_role(batch, columns) for batch in chain([first], batches))
        with naming(path if len(paths) > 1 else None):
            if pairs:
                table = table.with_columns(entailment_labels(table["label"], mapping, in_file=True))
            else:  # What 0 means may depend on the other files.
                meanings = sentiment_meanings(table["label"], mapping)
                found.append(Labels(path, frozenset(first.columns), meanings))
        tables.append(table)
    if not tables:
        raise SentailError(f"{display_name(paths[0])} has no rows. Give a file with labelled rows.")
    if not pairs:
        settled = zip(tables, settle_labels(found, mapping), strict=True)
        tables = [table.with_columns(translated(table["label"], own)) for table, own in settled]
    rows = pl.concat(tables, how="diagonal")  # only some files may have questions
    if unlabelled := rows["label"].null_count():
        _log.warning(f"Left out {unlabelled:,} unlabelled row(s) of {rows.height:,}.")
    return rows.drop_nulls("label")
