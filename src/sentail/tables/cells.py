"""Values as text: for formats that have no types, and for spreadsheets that would run them."""

import json
from collections.abc import Callable

import polars as pl

from sentail.errors import SentailError
from sentail.tables.terminal import quoted

# Apostrophes already there count too, so that taking one off again is exact.
_FORMULA = r"^'*(?:[\t\r]|\s*[=+\-@])"
_SIGNED_NUMBER = r"^[+-](?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?$"


def as_text(values: pl.Series) -> pl.Series:
    """Any column as strings: lists and records as JSON, bytes as hexadecimal."""
    values = unextended(values)
    if values.dtype.is_nested():
        texts = [
            None if value is None else json.dumps(value, ensure_ascii=False, default=str)
            for value in values.to_list()
        ]
        return pl.Series(values.name, texts, pl.String)
    if values.dtype == pl.Binary:
        return values.bin.encode("hex")
    if values.dtype == pl.Duration:
        return values.dt.to_string("iso")
    return values.cast(pl.String)


def unextended(values: pl.Series) -> pl.Series:
    """A column of one of Arrow's extension types, such as UUID, as the values that it stores."""
    if not isinstance(values.dtype, pl.BaseExtension):
        return values
    if values.dtype.ext_name() == "pandas.period":  # January 2025 is stored as 660.
        raise SentailError(
            f"The column {quoted(values.name)} holds pandas periods, which only pass through to "
            "Parquet. In pandas, convert it with .astype(str) and save the file again."
        )
    return values.ext.storage()


def guard_formulas(frame: pl.DataFrame) -> pl.DataFrame:
    """Put an apostrophe before each cell or column name that a spreadsheet would run."""
    return _each_text(frame, _guarded)


def unguard_formulas(frame: pl.DataFrame) -> pl.DataFrame:
    """Undo `guard_formulas`."""
    return _each_text(frame, _unguarded)


def _each_text(frame: pl.DataFrame, change: Callable[[pl.Series], pl.Series]) -> pl.DataFrame:
    names = change(pl.Series(frame.columns, dtype=pl.String))
    if names.is_duplicated().any():
        names = pl.Series(frame.columns)
    return pl.DataFrame(
        {
            name: change(column) if column.dtype == pl.String else column
            for name, column in zip(names, frame, strict=True)
        }
    )


def _would_run(texts: pl.Series) -> pl.Series:
    risky = texts.str.contains(_FORMULA)
    return risky & ~texts.str.contains(_SIGNED_NUMBER) if risky.any() else risky


def _guarded(texts: pl.Series) -> pl.Series:
    rows = _would_run(texts).arg_true()
    return _with_cells(texts, rows, "'" + texts.gather(rows))


def _unguarded(texts: pl.Series) -> pl.Series:
    rows = texts.str.starts_with("'").arg_true()
    if rows.is_empty():
        return texts
    bare = texts.gather(rows).str.slice(1)
    risky = _would_run(bare)
    return _with_cells(texts, rows.filter(risky), bare.filter(risky))


def _with_cells(texts: pl.Series, rows: pl.Series, cells: pl.Series) -> pl.Series:
    return texts.clone().scatter(rows, cells) if len(rows) else texts
