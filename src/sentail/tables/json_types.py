"""The type of each column of JSON records: one that holds all its values exactly."""

from typing import Any

import polars as pl

_LONG_INTEGER = r"^-?[0-9]{16,}$"  # a float is exact up to 15 digits
_BARE_LONG_INTEGER = r"[:,\[]\s*-?[0-9]{16,}\s*[,}\]]"


def common_type(first: pl.DataType, second: pl.DataType) -> pl.DataType:
    """The type that holds the values of both."""
    if first == second or second == pl.Null:
        return first
    if first == pl.Null:
        return second
    if isinstance(first, pl.List) and isinstance(second, pl.List):
        return pl.List(common_type(first.inner, second.inner))  # type: ignore[arg-type]
    if isinstance(first, pl.Struct) and isinstance(second, pl.Struct):
        fields: dict[str, Any] = dict(first)
        for key, kind in second:
            fields[key] = common_type(fields.get(key, kind), kind)  # type: ignore[arg-type]
        return pl.Struct(fields)
    if first.is_numeric() and second.is_numeric():
        return pl.Int128() if first.is_integer() and second.is_integer() else pl.Float64()
    return pl.String()


def count_fields(kind: Any) -> int:
    """The columns that a type takes in memory, those of its inner records included."""
    if isinstance(kind, pl.List):
        return count_fields(kind.inner)
    return sum(count_fields(inner) for _, inner in kind) if isinstance(kind, pl.Struct) else 1


def exact_types(schema: dict[str, pl.DataType], block: bytes) -> dict[str, pl.DataType]:
    """`schema`, with text in place of each float that would round an integer of `block`."""
    spelled = {key: text for key, kind in schema.items() if (text := _spelled(kind)) != kind}
    if not spelled or not pl.Series([block]).cast(pl.String).str.contains(_BARE_LONG_INTEGER)[0]:
        return schema
    values = pl.read_ndjson(block, schema=spelled)
    return schema | {key: _exact(schema[key], values[key]) for key in spelled}


def _spelled(kind: Any) -> Any:
    if isinstance(kind, pl.List):
        return pl.List(_spelled(kind.inner))
    if isinstance(kind, pl.Struct):
        return pl.Struct({key: _spelled(inner) for key, inner in kind})
    return pl.String() if kind == pl.Float64 else kind


def _exact(kind: Any, values: pl.Series) -> Any:
    if isinstance(kind, pl.List):
        return pl.List(_exact(kind.inner, values.explode()))
    if isinstance(kind, pl.Struct):
        fields = zip(kind, values.struct.unnest(), strict=True)
        return pl.Struct({key: _exact(inner, field) for (key, inner), field in fields})
    return pl.String() if kind == pl.Float64 and values.str.contains(_LONG_INTEGER).any() else kind
