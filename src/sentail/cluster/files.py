"""Workers add results to users' files, through a scratch folder that they share with the command.

A file cannot be read from its middle, as its encoding and quotes depend on all that came before.
So workers that share a large file each read all of it, which is quick, and each takes its own
stripe of every batch. A result goes to the scratch folder under a name that tells its place, so
a task that runs twice does no harm, and no output appears before all the work is done.
"""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
from distributed import Client, Future

from sentail.cluster import tasks
from sentail.cluster.tasks import Parcel
from sentail.errors import SentailError
from sentail.tables.atomic import atomic_write
from sentail.tables.columns import append_columns
from sentail.tables.reading import ReadOptions, read_batches
from sentail.tables.several import conformed
from sentail.tables.writing import Reshape, note_guarded, reshaped, table_writer


class Job(NamedTuple):
    paths: Sequence[str]
    options: ReadOptions
    columns: pl.DataFrame  # the first file's, with no rows
    results_of: Callable[[pl.DataFrame], pl.DataFrame]
    measure: Callable[[pl.DataFrame, pl.DataFrame], Any]  # of a batch and its results
    reshape: Reshape | None = None


class _Stripe(NamedTuple):
    """What a worker reports of its stripe of one file."""

    heights: list[int]  # of the whole batches
    measures: list[Any]
    notes: list[str]


def write_results(
    client: Client,
    job: Job,
    output: Path | list[Path] | None,
    scratch_parent: Path,
    advance: Callable[[int], None],
) -> list[Any]:
    """Write one file, a file for each input, or standard output. Returns the job's measures."""
    measures: list[Any] = []
    with tasks.cluster_failures(), _scratch(scratch_parent) as scratch:
        files = _submit(client, job, scratch)

        def finished() -> Iterator[tuple[int, list[_Stripe]]]:
            for place, futures in enumerate(files):
                stripes = [tasks.result(client, future) for future in futures]
                if any(stripe.heights != stripes[0].heights for stripe in stripes):
                    raise tasks.changed(job.paths[place])
                tasks.say(stripes[0].notes)
                measures.extend(measure for stripe in stripes for measure in stripe.measures)
                advance(sum(stripes[0].heights))
                yield place, stripes

        if isinstance(output, list):
            drafts = [scratch / f"{place}{path.suffix}" for place, path in enumerate(output)]
            writing = [
                tasks.submit(
                    client, _write, drafts[place], place, len(s[0].heights), len(s), job.reshape
                )
                for place, s in finished()
            ]
            guarded = sum(tasks.result(client, future) for future in writing)
            for draft, path in zip(drafts, output, strict=True):
                _publish(draft, path)
            note_guarded(guarded)
        else:
            each = (_joined(scratch, place, len(s[0].heights), len(s)) for place, s in finished())
            with table_writer(output) as writer:
                for batch in reshaped(chain.from_iterable(each), job.reshape):
                    writer.write(batch)
    return measures


def _submit(client: Client, job: Job, scratch: Path) -> list[list[Future]]:
    """For each file, a task for each of its stripes: as many as it has workers' shares of bytes."""
    paths = [str(Path(path).absolute()) for path in job.paths]  # workers have other folders
    sizes = [Path(path).stat().st_size + 1 for path in paths]
    loads = dict.fromkeys(tasks.slots(client), 0.0)
    share = sum(sizes) / len(loads)
    parcel = tasks.share(client, job)
    files: list[list[Future]] = [[] for _ in paths]
    for place, (path, size) in enumerate(zip(paths, sizes, strict=True)):
        count = max(1, round(size / share))
        for stripe in range(count):
            # Left to itself, Dask queues every task on the worker that got the parcel first.
            worker = min(loads, key=loads.__getitem__)
            loads[worker] += size / count
            call = _work_on_stripe, parcel, path, scratch, place, stripe, count
            placing = tasks.preferring([worker])
            files[place].append(tasks.submit(client, *call, priority=-place, **placing))
    return files


def _work_on_stripe(
    parcel: Parcel, path: str, scratch: Path, place: int, stripe: int, stripes: int
) -> _Stripe:
    job: Job = parcel.value
    tasks.check_visible(path)
    tasks.check_visible(scratch)
    heights, measures = [], []
    with tasks.collected_notes() as notes:
        for number, whole in enumerate(read_batches(path, job.options)):
            whole = conformed(job.columns, job.paths[0], whole, job.paths[place])
            batch = whole[whole.height * stripe // stripes : whole.height * (stripe + 1) // stripes]
            results = job.results_of(batch)
            with atomic_write(_piece(scratch, place, number, stripe)) as file:
                append_columns(batch, results).write_ipc(file, compression="lz4")
            heights.append(whole.height)
            measures.append(job.measure(batch, results))
    # Under the name that the user gave, so that the command's own notes are not said again.
    return _Stripe(heights, measures, [note.replace(path, job.paths[place]) for note in notes])


def _piece(scratch: Path, place: int, batch: int, stripe: int) -> Path:
    return scratch / f"{place}-{batch}-{stripe}.arrow"


def _joined(scratch: Path, place: int, batches: int, stripes: int) -> Iterator[pl.DataFrame]:
    """One file's batches with their results, just as one machine would have them."""
    for batch in range(batches):
        pieces = (_piece(scratch, place, batch, stripe) for stripe in range(stripes))
        yield pl.concat(pl.read_ipc(piece.read_bytes()) for piece in pieces)


def _write(draft: Path, place: int, batches: int, stripes: int, reshape: Reshape | None) -> int:
    """Returns the number of cells that were guarded against running as formulas."""
    guarded: list[int] = []
    with table_writer(draft, guarded.append) as writer:
        for batch in reshaped(_joined(draft.parent, place, batches, stripes), reshape):
            writer.write(batch)
    return sum(guarded)


def _publish(draft: Path, path: Path) -> None:
    """A new file is only renamed. An old one keeps its mode and links, as on one machine."""
    if not os.path.lexists(path):
        draft.rename(path)
        return
    with draft.open("rb") as source, atomic_write(path) as file:
        shutil.copyfileobj(source, file)


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    try:
        folder = Path(tempfile.mkdtemp(prefix=".sentail-", dir=parent)).absolute()
    except OSError as error:
        raise SentailError(
            f"Cannot make a scratch folder in {parent.absolute()}: {error.strerror}. "
            "Give -o a file in a writable folder that the workers share."
        ) from error
    try:
        yield folder
    finally:
        # After a failure workers may still be writing. Renamed, the folder is out of their reach.
        with suppress(OSError):
            folder = folder.rename(folder.with_name(f"{folder.name}.done"))
        shutil.rmtree(folder, ignore_errors=True)
