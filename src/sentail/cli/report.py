"""`sentail report`."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from sentail.cli.groups import refuse_options
from sentail.cli.inputs import Files, Labelling, Reading, input_paths
from sentail.cli.options import (
    Checking,
    Scoring,
    file_output,
    option,
    refuse_for_other_task,
)
from sentail.cli.outputs import check_output, peek, progress, uncompiled_if
from sentail.cli.pairing import Pairing
from sentail.cli.theming import Theming, fitting_themes
from sentail.errors import SentailError

if TYPE_CHECKING:
    from polars import DataFrame


def report(
    *,
    files: Files = None,
    output: Annotated[Path, file_output("The HTML file to write.")],
    by: Annotated[
        list[str] | None,
        option(
            "name", "A column of groups or dates to break the results down by. May be repeated."
        ),
    ] = None,
    day_first: Annotated[
        bool | None,
        Option(
            "--day-first/--month-first",
            show_default=False,
            help="How --by reads a date like 03/04/2025, if the others do not settle it.",
        ),
    ] = None,
    random_sample: Annotated[
        bool,
        Option("--random-sample", help="The labelled rows are one, so give the true shares."),
    ] = False,
    title: Annotated[str | None, option("text", "What to call it, if not the file's name.")] = None,
    page_lang: Annotated[
        str | None, option("code", "The language of the page itself, if not that of its texts.")
    ] = None,
    theming: Theming,
    pairing: Pairing,
    scoring: Scoring,
    checking: Checking,
    labelling: Labelling,
    reading: Reading,
) -> None:
    """Write one HTML page about texts, pairs or a lexicon.

    A file with a hypothesis column is taken for pairs. The page works offline, and holds only
    the text, hypothesis, question, label and --by columns.

    Examples:
      sentail report reviews.xlsx --by branch --by date -o report.html
      sentail report claims.csv -o claims.html
      sentail report tweets.lexicon -o lexicon.html
    """
    from sentail.report import lexicon_report, pair_report, text_report
    from sentail.tables.columns import find_text_columns
    from sentail.tables.pairs import holds_pairs

    paths = input_paths(files)
    check_output(output, [*paths, *scoring.files, *checking.files, *pairing.files, *theming.files])
    if output.suffix.lower() not in ("", ".html", ".htm"):
        raise SentailError(f"A report is a web page, and {output} is not. End its name in .html.")
    if not by and day_first is not None:
        raise SentailError(
            "--day-first and --month-first are for dates. Name their column with --by."
        )
    title = title or _name_of(paths)
    columns, is_small, batches = None, False, iter(list["DataFrame"]())
    if not _is_lexicon_file(paths):
        columns, is_small, batches = peek(reading.batches(paths))
    if columns is None or (
        not (reading.text_columns or pairing.is_given) and _is_word_list(paths, columns)
    ):
        unused = (
            vars(checking)
            | vars(labelling)
            | vars(theming)
            | {"lang": None, "rule": scoring.rule, "by": by, "random_sample": random_sample}
        )
        refuse_options("has no use in a report on a lexicon. Leave it out.", **unused)
        lexicon_report(
            replace(scoring, lexicon=paths[0]).load(), title=title, page_lang=page_lang
        ).save(output)
    else:
        pairs = bool(pairing.is_given or checking.checker or holds_pairs(columns))
        refuse_for_other_task(
            pairs, scoring, checking, **vars(theming), random_sample=random_sample
        )
        if not pairs:
            refuse_options(
                "is for pairs. For texts, give a built --lexicon.", method=checking.method
            )
        shared: dict[str, Any] = {
            "by": by,
            "day_first": day_first,
            "text_column": reading.text_column if pairs else reading.text_columns,
            "label_column": labelling.label_column,
            "labels": labelling.mapping,
            "title": title,
            "page_lang": page_lang,
        }
        with progress("Checking" if pairs else "Scoring") as advance:
            if pairs:
                checker = checking.load()
                shared |= {"hypothesis_column": pairing.hypothesis_column}
                shared |= {"question_column": pairing.question_column, "sources": pairing.documents}
                is_small &= pairing.is_small
                with uncompiled_if(is_small and checking.is_ready_made(checker)):
                    made = pair_report(_counted(batches, advance), checker, **shared)
            else:
                with uncompiled_if(is_small and scoring.is_ready_made):
                    lexicon, themes = scoring.load(), theming.given()
                    if themes is None and columns.width:
                        names = find_text_columns(columns, reading.text_columns)
                        themes, batches = fitting_themes(lexicon, batches, names, paths, reading)
                    rows = _counted(batches, advance)
                    shared |= {"rule": scoring.rule, "random_sample": random_sample}
                    made = text_report(rows, lexicon, themes=themes, **shared)
        made.save(output)
    logging.getLogger("sentail").info(f"Wrote {output}.")


def _name_of(paths: Sequence[str]) -> str | None:
    """Never a folder's name, which may tell more than the sender means to."""
    others = f" and {len(paths) - 1:,} more" if len(paths) > 1 else ""
    return None if paths[0] == "-" else Path(paths[0]).name + others


def _is_lexicon_file(paths: Sequence[str]) -> bool:
    from sentail.tables.archive import is_archive

    # Looking into a pipe would take its first bytes away.
    found = any(p.endswith(".lexicon") or (Path(p).is_file() and is_archive(p)) for p in paths)
    if found and len(paths) > 1:
        raise SentailError(
            "A lexicon has a report of its own. To score texts with it, give it as --lexicon."
        )
    return found


def _is_word_list(paths: Sequence[str], columns: "DataFrame") -> bool:
    from sentail.tables.cells import as_text
    from sentail.tables.columns import has_column, usual_columns
    from sentail.tables.layout import is_unnamed
    from sentail.tables.vocabulary import number

    if len(paths) > 1 or not Path(paths[0]).is_file() or has_column(columns, "text"):
        return False
    if columns.width > 1 and all(map(is_unnamed, columns.columns)):  # VADER's, AFINN's or NRC's
        terms, *others = map(as_text, columns)
        is_rated = any(
            all(number(cell or "") is not None for cell in cells) for cells in others[:2]
        )
        has_words = terms.str.contains(r"^[^\d]").any()
        is_short = all(
            cells.str.contains(r"^\S+(?: \S+){0,2}$|^\[").all() for cells in (terms, *others)
        )
        return is_rated and has_words and is_short
    return all(usual_columns(columns.columns, role) for role in ("term", "polarity"))


def _counted(
    batches: Iterator["DataFrame"], advance: Callable[[int], None]
) -> Iterator["DataFrame"]:
    for batch in batches:
        yield batch
        advance(batch.height)
