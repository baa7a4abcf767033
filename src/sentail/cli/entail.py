"""`sentail entail`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from sentail.cli.groups import refuse_options
from sentail.cli.inputs import Files, Reading, input_paths, typed_rows
from sentail.cli.options import Checking, TableOutput, option
from sentail.cli.outputs import peek, table_output, uncompiled_if
from sentail.cli.pairing import Pairing
from sentail.cli.scheduling import Scheduler, cluster_for
from sentail.errors import SentailError

if TYPE_CHECKING:
    from polars import DataFrame

BELOW_SHARE = 3  # the exit status
_NEURAL_BATCH_ROWS = 256  # a model reads a few pairs a second, and the bar should move


def entail(
    *,
    files: Files = None,
    text: Annotated[list[str] | None, option("text", "A text to check against.")] = None,
    hypothesis: Annotated[
        list[str] | None, option("text", "A claim about --text or --source. May be repeated.")
    ] = None,
    claims: Annotated[
        bool, Option("--claims", help="Write a row for each claim, with its evidence.")
    ] = False,
    fail_under: Annotated[
        float | None,
        option("share", "Exit with status 3 if a smaller share of rows, 0 to 1, is entailed."),
    ] = None,
    output: TableOutput = None,
    scheduler: Scheduler = None,
    pairing: Pairing,
    checking: Checking,
    reading: Reading,
) -> None:
    """Tell whether each text supports its hypothesis: a claim, a summary or an answer.

    Adds the columns verdict, probability, reason and support.

    Examples:
      sentail entail --text "Sales rose by 5%" --hypothesis "Sales fell"
      sentail entail answers.jsonl --claims -o claims.csv
      sentail entail answers.csv --source handbook.md --fail-under 0.9 -o verdicts.csv
    """
    from sentail.cli.verdicts import Verdicts

    if fail_under is not None and not 0 <= fail_under <= 1:
        raise SentailError(
            f"--fail-under takes a share from 0 to 1, such as 0.9, not {fail_under:g}."
        )
    typed = _typed(files, text or [], hypothesis or [], pairing)
    paths = input_paths(files, ", or give --text and --hypothesis") if typed is None else []
    others = [*checking.files, *pairing.files]
    output = table_output(output, [*paths, *others])
    cluster = cluster_for(scheduler, paths, reading, output, others)
    is_whole = pairing.source and paths and not reading.format and all(map(_is_prose, paths))
    if is_whole:
        refuse_options("is for tables. Leave it out with Markdown files.", scheduler=scheduler)
        typed = _whole_answers(paths, reading)
    first, is_small, batches = peek(reading.batches(paths) if typed is None else iter([typed]))
    if first.columns == ["text"] and first.is_empty() and not pairing.is_given:
        raise _no_rows(paths[0])
    columns = pairing.columns(first, reading.text_column)
    bulky = columns.get("hypothesis" if is_whole else "text")
    verdicts = Verdicts(checking.load(), pairing, columns, claims, bulky)
    if verdicts.checker.method == "neural":
        batches = (
            part
            for batch in batches
            for part in [*batch.iter_slices(_NEURAL_BATCH_ROWS)] or [batch]
        )
    is_quick = (
        pairing.is_small and is_small and not cluster and checking.is_ready_made(verdicts.checker)
    )
    try:
        with uncompiled_if(is_quick):
            if cluster:
                share = verdicts.write_on(cluster, first)
            else:
                share = verdicts.write(batches, output, count_all=fail_under is not None)
    except BrokenPipeError:
        if fail_under is None:
            raise
        raise SentailError(
            "The output was closed before --fail-under had seen every row. Give -o a file."
        ) from None
    if fail_under is not None and not share.reaches(fail_under):
        raise Exit(BELOW_SHARE)


def _typed(
    files: list[str] | None, texts: list[str], hypotheses: list[str], pairing: Pairing
) -> "DataFrame | None":
    """The rows that --text and --hypothesis spell out, if they are given."""
    if pairing.source:
        refuse_options("cannot go with --source. For a claim, give --hypothesis.", text=texts)
        return typed_rows(files, hypothesis=hypotheses) if hypotheses else None
    if len(texts) == 1 and hypotheses:
        texts = texts * len(hypotheses)
    rows = typed_rows(files, text=texts, hypothesis=hypotheses)
    return rows if texts else None


def _is_prose(path: str) -> bool:
    return Path(path).suffix.lower() in (".md", ".markdown")


def _whole_answers(paths: list[str], reading: Reading) -> "DataFrame":
    """A row for each Markdown file. Line by line, a list would lose its heading."""
    import polars as pl

    from sentail.tables.prose import read_prose

    answers = [read_prose(path, reading.encoding) for path in paths]
    return pl.DataFrame({"file": paths, "hypothesis": answers})


def _no_rows(path: str) -> SentailError:
    from sentail.tables.source import display_name

    return SentailError(f"{display_name(path)} has no rows. Give a file with pairs.")
