"""Tables and progress bars on a terminal. Users' text is never markup, nor a control character."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import polars as pl
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sentail.tables.cells import as_text
from sentail.tables.terminal import printable

# For a column's name, a function from one of its cells to the stretches of it that have a weight.
Painter = Mapping[str, Callable[[str], Iterable[tuple[int, int, float]]]]

_LONGEST_CELL = 600
_LONGEST_UNWRAPPED = 14
_SECONDS_BEFORE_BAR = 1.0
_FAINTEST, _STRONG = 0.1, 1.0
# Blue and red stay apart for colour-blind readers, as green and red do not.
_GOOD, _BAD = "bright_blue", "red"
_LABEL_STYLES = {"positive": _GOOD, "entailment": _GOOD, "negative": _BAD, "contradiction": _BAD}


def print_rows(rows: pl.DataFrame, painter: Painter | None = None) -> None:
    columns = [
        [_cell(value, (painter or {}).get(column.name)) for value in _spelled(column)]
        for column in rows
    ]
    numeric = [column.dtype.is_numeric() for column in rows]
    print_table(rows.columns, list(zip(*columns, strict=True)), numeric)


def print_table(
    header: Sequence[str], rows: Sequence[Sequence[Text | str]], numeric: Sequence[bool]
) -> None:
    """Print a table, or one record below another where the terminal is too narrow for it."""
    console, names = Console(), [Text(printable(name)) for name in header]
    widths = [max(map(len, column)) for column in zip(names, *rows, strict=True)]
    needed = sum(min(width, 2 * _LONGEST_UNWRAPPED) + 2 for width in widths)
    if needed > console.width and console.is_terminal and rows:
        table = Table(box=None, show_header=False, pad_edge=False)
        table.add_column(style="dim", overflow="fold", max_width=2 * _LONGEST_UNWRAPPED)
        table.add_column(overflow="fold")
        for number, row in enumerate(rows):
            if number:
                table.add_row()
            for name, cell in zip(names, row, strict=True):
                table.add_row(name, cell)
    else:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for name, width, is_number in zip(names, widths, numeric, strict=True):
            table.add_column(
                name,
                justify="right" if is_number else "left",
                overflow="fold",
                no_wrap=width <= _LONGEST_UNWRAPPED,
            )
        for row in rows:
            table.add_row(*row)
    with console.capture() as captured:  # Rich would make a closed pipe a failure
        console.print(table)
    print(captured.get(), end="")


@contextmanager
def progress_bar(doing: str, unit: str, total: int | None) -> Iterator[Callable[[int], None]]:
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = doing, BarColumn(), "{task.fields[done]}", TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, done = bar.add_task(doing, total=total, done=""), 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        bar.update(task, completed=done, done=f"{done:,}{f' of {total:,}' if total else ''} {unit}")

    delay = threading.Timer(_SECONDS_BEFORE_BAR, bar.start)
    delay.start()
    try:
        yield advance
    finally:
        delay.cancel()
        delay.join()
        if bar.live.is_started:
            bar.stop()


def _spelled(column: pl.Series) -> list[str]:
    if column.dtype.is_float():
        return ["" if value is None else f"{value:.3f}" for value in column]
    return as_text(column).fill_null("").to_list()


def _cell(value: str, paint: Callable[[str], Iterable[tuple[int, int, float]]] | None) -> Text:
    cell, done = Text(style=_LABEL_STYLES.get(value, "")), 0
    for start, end, weight in sorted(paint(value)) if paint else ():
        if abs(weight) >= _FAINTEST and done <= start and end <= _LONGEST_CELL:
            style = f"{'bold ' * (abs(weight) >= _STRONG)}{_GOOD if weight > 0 else _BAD}"
            cell.append(printable(value[done:start])).append(printable(value[start:end]), style)
            done = end
    return cell.append(printable(value[done:_LONGEST_CELL]) + "…" * (len(value) > _LONGEST_CELL))
