"""`sentail entail`."""

from typing import TYPE_CHECKING, Annotated

from sentail.cli.inputs import Files, HypothesisColumn, Reading, input_paths, typed_rows
from sentail.cli.options import Checking, TableOutput, option
from sentail.cli.outputs import peek, table_output, uncompiled_if, write_results
from sentail.cli.scheduling import Scheduler, cluster_for
from sentail.errors import SentailError

if TYPE_CHECKING:
    from polars import DataFrame

_NEURAL_BATCH_ROWS = 256  # a model reads a few pairs a second, and the bar should move


def entail(
    *,
    files: Files = None,
    text: Annotated[list[str] | None, option("text", "A text to check against.")] = None,
    hypothesis: Annotated[
        list[str] | None, option("text", "A claim about --text. May be repeated.")
    ] = None,
    output: TableOutput = None,
    hypothesis_column: HypothesisColumn = None,
    scheduler: Scheduler = None,
    checking: Checking,
    reading: Reading,
) -> None:
    """Tell whether each text supports its hypothesis.

    Adds the columns verdict, probability and reason.

    Examples:
      sentail entail --text "Sales rose by 5%" --hypothesis "Sales fell"
      sentail entail pairs.csv --method sanate --lexicon words.csv -o verdicts.csv
    """
    from sentail.tables.cells import as_text
    from sentail.tables.columns import find_column
    from sentail.tables.source import display_name

    texts, hypotheses = text or [], hypothesis or []
    if len(texts) == 1 and hypotheses:
        texts = texts * len(hypotheses)
    typed = typed_rows(files, text=texts, hypothesis=hypotheses)
    paths = [] if texts else input_paths(files, ", or give --text and --hypothesis")
    output = table_output(output, [*paths, *checking.files])
    cluster = cluster_for(scheduler, paths, reading, output, checking.files)
    columns, is_small, batches = peek(iter([typed]) if texts else reading.batches(paths))
    if columns.columns == ["text"] and not hypothesis_column and next(batches).is_empty():
        raise SentailError(f"{display_name(paths[0])} has no rows. Give a file with pairs.")
    names = [
        find_column(columns, "text", reading.text_column),
        find_column(columns, "hypothesis", hypothesis_column),
    ]
    checker = checking.load()
    if checker.method == "neural":
        batches = (
            part
            for batch in batches
            for part in [*batch.iter_slices(_NEURAL_BATCH_ROWS)] or [batch]
        )

    def verdicts_of(batch: "DataFrame") -> "DataFrame":
        return checker.check_many(*(as_text(batch[name]) for name in names))

    if cluster:
        cluster.write_results(columns, verdicts_of, doing="Checking")
        return
    with uncompiled_if(is_small and checking.is_ready_made(checker)):
        write_results(batches, verdicts_of, output, doing="Checking", shown=names)
