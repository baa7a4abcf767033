"""Values as text: for formats that have no types, and for spreadsheets that would run them."""

import json
from collections.abc import Callable
from typing import Any

import polars as pl

from sentail.errors import SentailError
from sentail.tables.terminal import quoted

# From values of a type to others, or to None if they stay as they are.
Conversion = Callable[[pl.Expr, pl.DataType], pl.Expr | None]
# Apostrophes already there count too, so that taking one off again is exact.
_FORMULA = r"^'*(?:[\t\r]|\s*[=+\-@])"
_SIGNED_NUMBER = r"^[+-](?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?$"


def as_text(values: pl.Series) -> pl.Series:
    """Any column as strings: lists and records as JSON, bytes as hexadecimal."""
    values = unextended(values)
    if values.dtype.is_nested():
        texts = [
            None if value is None else json.dumps(value, ensure_ascii=False, default=_json_text)
            for value in spelled_out(values).to_list()
        ]
        return pl.Series(values.name, texts, pl.String)
    return spelled_out(values).cast(pl.String)


def _json_text(value: object) -> str:
    return value.hex() if isinstance(value, bytes) else str(value)


def spelled_out(values: pl.Series) -> pl.Series:
    """A column with text for the bytes, durations and categories in it, however deep they lie."""
    return converted(values, _spelled)


def _spelled(values: pl.Expr, dtype: pl.DataType) -> pl.Expr | None:
    if dtype == pl.Binary:
        return values.bin.encode("hex")
    if dtype == pl.Duration:
        return values.dt.to_string("iso")
    return values.cast(pl.String) if dtype in (pl.Categorical, pl.Enum) else None


def converted(values: pl.Series, convert: Conversion) -> pl.Series:
    """A column with `convert` applied to its values, or to those in its lists and records."""

    def within(inner: pl.Expr, dtype: Any) -> pl.Expr | None:
        if isinstance(dtype, pl.List | pl.Array):
            element = within(pl.element(), dtype.inner)
            return None if element is None else inner.cast(pl.List(dtype.inner)).list.eval(element)
        if isinstance(dtype, pl.Struct):
            fields = {name: within(pl.field(name), kind) for name, kind in dtype}
            changed = [field.alias(name) for name, field in fields.items() if field is not None]
            return inner.struct.with_fields(changed) if changed else None
        return convert(inner, dtype)

    change = within(pl.first(), values.dtype)
    return values if change is None else values.to_frame().select(change).to_series()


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


def guard_formulas(frame: pl.DataFrame) -> tuple[pl.DataFrame, int]:
    """Put an apostrophe before each cell that a spreadsheet would run, and count those cells."""
    columns, count = [], 0
    for column in frame:
        if column.dtype == pl.String:
            rows = _would_run(column).arg_true()
            columns.append(_with_cells(column, rows, "'" + column.gather(rows)))
            count += len(rows)
    return frame.with_columns(columns), count


def unguard_formulas(frame: pl.DataFrame) -> pl.DataFrame:
    """Undo `guard_formulas`, in the cells and in the columns' names."""
    names = _unguarded(pl.Series(frame.columns, dtype=pl.String))
    if names.is_duplicated().any():
        names = pl.Series(frame.columns)
    return pl.DataFrame(dict(zip(names, map(_unguarded, frame), strict=True)))


def _would_run(texts: pl.Series) -> pl.Series:
    risky = texts.str.contains(_FORMULA)
    return risky & ~texts.str.contains(_SIGNED_NUMBER) if risky.any() else risky


def _unguarded(texts: pl.Series) -> pl.Series:
    rows = texts.str.starts_with("'").arg_true()
    if rows.is_empty():
        return texts
    bare = texts.gather(rows).str.slice(1)
    risky = _would_run(bare)
    return _with_cells(texts, rows.filter(risky), bare.filter(risky))


def _with_cells(texts: pl.Series, rows: pl.Series, cells: pl.Series) -> pl.Series:
    return texts.clone().scatter(rows, cells) if len(rows) else texts
