"""`--scheduler`: the same commands, with the work done by a Dask cluster."""

import logging
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from sentail.cli.inputs import Labelling, Reading
from sentail.cli.options import option
from sentail.cli.outputs import check_output, progress
from sentail.errors import SentailError

if TYPE_CHECKING:
    from polars import DataFrame

    from sentail import Lexicon
    from sentail.tables.writing import Reshape

Scheduler = Annotated[
    str | None,
    option("address", "Work on a Dask cluster: tcp://HOST:8786, or local to start one here."),
]


@dataclass(frozen=True)
class Cluster:
    """Where `score` or `entail` runs, what it reads and what it writes."""

    scheduler: str
    paths: Sequence[str]
    reading: Reading
    output: Path | list[Path] | None
    scratch_parent: Path

    def write_results(
        self,
        columns: "DataFrame",
        results_of: Callable[["DataFrame"], "DataFrame"],
        measure: Callable[["DataFrame", "DataFrame"], Any] = lambda batch, results: None,
        *,
        doing: str,
        reshape: "Reshape | None" = None,
    ) -> list[Any]:
        """Returns what `measure` made of each batch and its results, on the workers."""
        from sentail.cluster.connection import connected
        from sentail.cluster.files import Job, write_results

        columns = columns.clear()
        results_of(columns)  # a bad option shows before any worker is started
        job = Job(self.paths, self.reading.options, columns, results_of, measure, reshape)
        with (
            progress(doing, hidden=self.output is None) as advance,
            connected(self.scheduler) as client,
        ):
            return write_results(client, job, self.output, self.scratch_parent, advance)


def cluster_for(
    scheduler: str | None,
    paths: Sequence[str],
    reading: Reading,
    output: Path | None,
    other_inputs: Sequence[str | None],
) -> Cluster | None:
    """None if the work is for this process. Raises if the workers could not do it."""
    is_pattern = output is not None and "*" in output.name
    if scheduler is None:
        if is_pattern:
            raise SentailError(
                "A file for each input, as -o with a * asks, needs --scheduler. "
                "Add --scheduler local, or name one file."
            )
        return None
    from sentail.cluster.connection import LOCAL

    if not paths:
        raise SentailError("--scheduler is for files. Leave it out with --text.")
    _check_inputs(paths, reading)
    if output is None and sys.stdout.isatty():
        logging.getLogger("sentail").info("A terminal shows few rows, so the cluster is not used.")
        return None
    outputs = _one_for_each(output, paths) if output and is_pattern else None
    for path in outputs or ():
        check_output(path, [*paths, *other_inputs])
    if output and not output.is_relative_to("/dev/fd") and output.parent != Path("/dev"):
        scratch_parent = output.parent
    else:  # A pipe has no folder, and other machines do not see our temporary one.
        scratch_parent = Path(tempfile.gettempdir() if scheduler == LOCAL else ".")
    return Cluster(scheduler, paths, reading, outputs or output, scratch_parent)


def build_on_cluster(
    scheduler: str,
    paths: Sequence[str],
    reading: Reading,
    labelling: Labelling,
    arguments: dict[str, Any],
) -> tuple["Lexicon", int]:
    """The lexicon, and the number of texts that it was built from."""
    from sentail.cluster.building import build_from_files
    from sentail.cluster.connection import connected

    _check_inputs(paths, reading)
    with connected(scheduler) as client:
        return build_from_files(
            client,
            paths,
            reading.options,
            reading.text_columns,
            labelling.label_column,
            labelling.mapping,
            **arguments,
        )


def _check_inputs(paths: Sequence[str], reading: Reading) -> None:
    for path in paths:
        piped = path == "-" or path.startswith(("/dev/stdin", "/dev/fd/"))
        if not piped and not Path(path).is_fifo() and not os.access(path, os.R_OK):
            next(reading.batches([path]))  # says what is wrong, in the usual words
        if piped or not Path(path).is_file():
            raise SentailError(
                f"Workers read only files, and {'standard input' if path == '-' else path} is not "
                "one. Name files, or leave out --scheduler."
            )


def _one_for_each(pattern: Path, paths: Sequence[str]) -> list[Path]:
    """The pattern with each input's name for its `*`, and as many of its folders as tell it apart.

    >>> [path.name for path in _one_for_each(Path("*.tsv"), ["in/1/a.csv", "in/2/a.csv.gz"])]
    ['1-a.tsv', '2-a.tsv']
    """
    inputs = [Path(os.path.abspath(path.removesuffix(".gz"))) for path in paths]  # noqa: PTH100
    top = os.path.commonpath([path.parent for path in inputs])
    outputs: dict[Path, str] = {}
    for name, path in zip(paths, inputs, strict=True):
        stem = "-".join(path.relative_to(top).with_suffix("").parts)
        output = pattern.with_name(pattern.name.replace("*", stem))
        if output in outputs:
            raise SentailError(
                f"{outputs[output]} and {name} would both be written to {output}. "
                "Rename one, or give -o a single file."
            )
        outputs[output] = name
    return list(outputs)
