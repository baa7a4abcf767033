"""JSON Lines and JSON. Values keep their types; a column of mixed types becomes text."""

import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

import polars as pl

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.json_types import common_type, count_fields, exact_types
from sentail.tables.source import capped, count_lines
from sentail.tables.terminal import listed
from sentail.tables.vocabulary import SENTIMENTS, UNLABELLED, fold, is_usual, number

Schema = dict[str, pl.DataType]
_SURROGATE_PAIR = r"(?i)\\ud[89ab]..\\ud[c-f].."
_KEY = r'"[^"]*[^"\\]"\s*:'


def read_json_lines(name: str, blocks: Iterable[bytes]) -> Iterator[pl.DataFrame]:
    """One row a line. A key may first appear on the last line, so the types take a first pass."""
    schema: Schema = {}
    shapes, line = [], 1  # the rows and bytes of each block
    with tempfile.SpooledTemporaryFile(2 * limits.BLOCK_BYTES) as spool:
        for block in blocks:
            rows = count_lines(block)
            if block and not block.isspace():
                # Finding types takes time by rows times keys, so the keys are counted first.
                keys = pl.Series([block]).cast(pl.String).str.extract_all(_KEY)[0].n_unique()
                limits.check_sparseness(name, rows, keys, len(block))
                clean, found = _typed(name, block, line)
                schema |= {
                    key: common_type(schema.get(key, kind), kind) for key, kind in found.items()
                }
                shapes.append((rows, spool.write(clean)))
                limits.check_sparseness(name, 0, count_fields(pl.Struct(schema)), 0)
            line += rows
        spool.seek(0)
        fields = count_fields(pl.Struct(schema))
        for rows, size in shapes:
            limits.check_sparseness(name, rows, fields, size)
            schema = exact_types(schema, spool.read(size))
        schema = schema or {"text": pl.String()}
        yield pl.DataFrame(schema=schema)
        spool.seek(0)
        for _, size in shapes:
            yield pl.read_ndjson(spool.read(size), schema=schema)


def read_json(name: str, blocks: Iterable[bytes]) -> Iterator[pl.DataFrame]:
    """A list of records or texts, bare or under a key, or a table as pandas writes it."""
    content = b"".join(capped(blocks, name, limits.MAX_DOCUMENT_BYTES))
    rows = _rows(name, _loads(name, content, 1), len(content)) if content.strip() else []
    del content
    step = limits.BATCH_ROWS
    return read_json_lines(name, (_dumps(rows[at : at + step]) for at in range(0, len(rows), step)))


def _typed(name: str, block: bytes, line: int) -> tuple[bytes, Schema]:
    """A block that polars reads right, and its types."""
    if re.match(rb"\s*\{", block) and not _has_half_characters(block):
        try:
            return block, dict(pl.read_ndjson(block, infer_schema_length=None).schema)
        except pl.exceptions.PolarsError:
            pass  # Python's parser takes NaN, and names the line of what is really wrong.
    rows = [
        _record(_loads(name, text, at))
        for at, text in enumerate(block.splitlines(), line)
        if text.strip()
    ]
    schema: Schema = {}
    columns = defaultdict(list)
    for row in rows:
        for key, value in row.items():
            columns[key].append(value)
    limits.check_sparseness(name, len(rows), len(columns), len(block))
    for key, values in columns.items():
        column = _dumps({key: value} for value in values)
        try:
            schema |= pl.read_ndjson(column, infer_schema_length=None).schema
        except pl.exceptions.PolarsError:
            schema[key] = pl.String()
    return _dumps(rows), schema


def _has_half_characters(block: bytes) -> bool:
    """Whether an escape is half a surrogate pair, as in a tweet cut short. Polars gives NUL."""
    if b"\\" not in block:
        return False
    text = pl.Series([block]).cast(pl.String)
    halves = text.str.count_matches(r"(?i)\\ud[89a-f]").item()
    return bool(halves and halves != 2 * text.str.count_matches(_SURROGATE_PAIR).item())


def _loads(name: str, content: bytes, line: int) -> Any:
    try:
        return json.loads(content.decode(), parse_constant=lambda _: None, strict=False)
    except json.JSONDecodeError as error:
        cause, line = error.msg, line + error.lineno - 1
    except (RecursionError, ValueError):
        cause = "a value is too deep or too long"
    raise SentailError(
        f"Line {line} of {name} is not valid JSON ({cause}). Mend it, or give --format."
    )


def _dumps(rows: Iterable[Any]) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    text = "".join(f"{encode(_record(row))}\n" for row in rows)
    return re.sub("[\ud800-\udfff]", "\ufffd", text).encode()


def _record(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {f"column_{position}": cell for position, cell in enumerate(value, 1)}
    return value if isinstance(value, dict) else {"text": value}


def _rows(name: str, document: Any, size: int) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if not document:
        return []
    values = list(document.values())
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    if {"columns", "data"} <= lists.keys() and all(isinstance(row, list) for row in lists["data"]):
        names = list(map(str, lists["columns"]))
        if all(len(row) == len(names) for row in lists["data"]):
            return [dict(zip(names, row, strict=True)) for row in lists["data"]]
    tables = [key for key, value in lists.items() if value and isinstance(value[0], dict)]
    if isinstance(document.get("text"), str):
        return [document]
    if len(tables) > 1:
        raise SentailError(
            f"{name} holds several lists of records: {listed(tables)}. Save one as its own file."
        )
    if tables:
        return lists[tables[0]]
    wrappers = list(filter(_wraps_records, values))
    if len(wrappers) == 1:
        return _rows(name, wrappers[0], size)
    if len(lists) == len(values):
        limits.check_sparseness(name, max(map(len, values)), len(values), size)
        return [dict(zip(lists, row, strict=True)) for row in zip_longest(*values)]
    if all(isinstance(value, dict) for value in values):
        if any(map(is_usual, values[0])):  # Records by their ids.
            return [{"key": key} | row for key, row in document.items()]
        index = dict.fromkeys(key for column in values for key in column)
        limits.check_sparseness(name, len(index), len(values), size)
        return [{column: cells.get(key) for column, cells in document.items()} for key in index]
    if document.get("text", 0) is not None and all(
        isinstance(value, int | float | None) or _is_rating(value) for value in values
    ):
        return [{"term": key, "polarity": value} for key, value in document.items()]
    return [document]


def _wraps_records(value: Any, depth: int = 3) -> bool:
    """Whether records lie within, as in a service's answer: {"data": {"items": [...]}}."""
    if not depth or not isinstance(value, dict):
        return False
    if any(isinstance(cell, str) and is_usual(key, "text") for key, cell in value.items()):
        return False  # It is a record itself.
    return any(
        _wraps_records(inner, depth - 1)
        or (isinstance(inner, list) and any(isinstance(first, dict) for first in inner[:1]))
        for inner in value.values()
    )


def _is_rating(value: Any) -> bool:
    if not isinstance(value, str):
        return False
    return fold(value) in SENTIMENTS or fold(value) in UNLABELLED or number(value) is not None
