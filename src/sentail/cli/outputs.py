"""Where results go: a file, a pipe or a table on the terminal."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import chain, islice, pairwise, starmap
from pathlib import Path
from typing import TYPE_CHECKING

from sentail.errors import SentailError
from sentail.tables.atomic import atomic_write, refuse_overwriting

if TYPE_CHECKING:
    from polars import DataFrame

    from sentail.cli.display import Painter
    from sentail.tables.writing import Reshape

_Work = Callable[["DataFrame"], "DataFrame"]
_Worked = Iterator[tuple["DataFrame", "DataFrame"]]
TERMINAL_ROWS = 100
_PEEKED_ROWS = 1000
_SMALL_INPUT = 20_000  # bytes that take about as long uncompiled as numba takes to load
_MOST_COLUMNS_SHOWN = 4
_log = logging.getLogger("sentail")


class _ProbeOverError(Exception):
    """Abandons a write that was only a trial."""


def check_output(output: Path, inputs: Iterable[str | None]) -> None:
    """Refuse a path that is an input or cannot be written, before any long work."""
    if str(output) == "-":
        raise SentailError("This output cannot go to standard output. Give -o a file's name.")
    refuse_overwriting(output, inputs)
    with suppress(_ProbeOverError):
        if not output.is_fifo():  # its reader would take the trial for the whole output
            with atomic_write(output):
                raise _ProbeOverError


def table_output(output: Path | None, inputs: Iterable[str | None]) -> Path | None:
    """The checked path of a table, or None for standard output."""
    from sentail.tables.writing import check_output_format

    if output is None or str(output) == "-":
        refuse_overwriting(Path("/dev/stdout"), inputs)  # `>> input` would never end
        return None
    check_output(output, inputs)
    check_output_format(output)
    return output


def is_small_table(rows: "DataFrame") -> bool:
    return rows.estimated_size() < _SMALL_INPUT


def uncompiled_if(is_quicker: bool) -> AbstractContextManager[None]:
    """A small job is over before its loops would be loaded, let alone compiled."""
    from sentail.text.kernels import interpreted

    return interpreted() if is_quicker else nullcontext()


def peek(batches: Iterator["DataFrame"]) -> tuple["DataFrame", bool, Iterator["DataFrame"]]:
    """The first rows, whether the whole input is small, and all the batches again."""
    first = next(batches)
    seen = [first, *islice(batches, is_small_table(first))]
    is_small = len(seen) == 1 and is_small_table(first)
    # iter() lets go of the list once it is spent, so that memory stays flat.
    return first.head(_PEEKED_ROWS), is_small, chain(iter(seen), batches)


def write_results(
    batches: Iterator["DataFrame"],
    results_of: _Work,
    output: Path | None,
    *,
    doing: str,
    shown: Sequence[str],
    painter: "Painter | None" = None,
    overlap: bool = False,
    reshape: "Reshape | None" = None,
) -> None:
    """Write each batch with its results beside it. A terminal gets only the first rows.

    `shown` names the input's columns to show where a terminal has no room for them all,
    or with `reshape` all the columns to show there.
    With `overlap`, files are read and written while a batch is worked on. Ctrl-C waits for it.
    """
    from sentail.tables.columns import append_columns
    from sentail.tables.writing import reshaped, table_writer

    if output is None and sys.stdout.isatty():
        from sentail.cli.display import print_rows

        with progress(doing):
            rows = first_rows(batches)
            results = results_of(rows)
            if rows.width > _MOST_COLUMNS_SHOWN and not reshape:
                _log.info(f"Showing {len(shown)} of {rows.width} input columns. -o keeps them all.")
                rows = rows.select(list(dict.fromkeys(shown)))
            rows = reshape(results, 0).select(shown) if reshape else append_columns(rows, results)
        print_rows(rows, painter)
        return
    # A bar would garble whatever the other end of a pipe prints.
    with (
        progress(doing, hidden=output is None and _is_piped()) as advance,
        table_writer(output) as writer,
    ):
        worked = (_overlapped if overlap else _in_turn)(batches, results_of)
        for batch in reshaped(starmap(append_columns, worked), reshape):
            writer.write(batch)
            advance(batch.height)


def _in_turn(batches: Iterator["DataFrame"], work: _Work) -> _Worked:
    return ((batch, work(batch)) for batch in batches)


def _overlapped(batches: Iterator["DataFrame"], work: _Work) -> _Worked:
    """Only the work leaves the main thread, where a signal can end a wait for a pipe."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as worker:
        started = ((batch, worker.submit(work, batch)) for batch in batches)
        for (batch, results), _ in pairwise(chain(started, [None])):  # type: ignore[misc]
            yield batch, results.result()


def first_rows(batches: Iterable["DataFrame"]) -> "DataFrame":
    """As many rows as a terminal shows, with a note if there are more."""
    import polars as pl

    taken = []
    for batch in batches:
        taken.append(batch)
        if sum(map(len, taken)) > TERMINAL_ROWS:
            _log.info(f"Showing the first {TERMINAL_ROWS} rows. Give -o or a pipe to get them all.")
            break
    return pl.concat(taken).head(TERMINAL_ROWS)


@contextmanager
def progress(
    doing: str, unit: str = "rows", total: int | None = None, hidden: bool = False
) -> Iterator[Callable[[int], None]]:
    """Yield a function that counts work done. On a terminal, a bar appears if the work is long."""
    if hidden or not sys.stderr.isatty():
        yield lambda _: None
        return
    from sentail.cli.display import progress_bar

    with progress_bar(doing, unit, total) as advance:
        yield advance


def _is_piped() -> bool:
    return Path("/dev/stdout").is_fifo()
