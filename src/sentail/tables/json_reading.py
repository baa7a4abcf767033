"""JSON Lines and JSON. Values keep their types; a column of mixed types becomes text."""

import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import polars as pl

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.json_documents import rows_of
from sentail.tables.json_types import common_type, count_fields, exact_types
from sentail.tables.source import capped, count_lines

Schema = dict[str, pl.DataType]
_SURROGATE_PAIR = r"(?i)\\ud[89ab]..\\ud[c-f].."
_MANY_OPENINGS = rf"(?:[\[{{][^\[{{\n]*){{{limits.MAX_NESTING + 1}}}"
_NO_BRACKETS = r'"(?:[^"\\\n]|\\.)*"|[^"\[\]{}\n]+'
_KEY = r'"[^"]*[^"\\]"\s*:'


def read_json_lines(
    name: str, blocks: Iterable[bytes], unit: str = "Line"
) -> Iterator[pl.DataFrame]:
    """One row a line. A key may first appear on the last line, so the types take a first pass."""
    schema: Schema = {}
    shapes, line = [], 1  # the rows and bytes of each block
    with tempfile.SpooledTemporaryFile(2 * limits.BLOCK_BYTES) as spool:
        for block in blocks:
            rows = count_lines(block)
            if block and not block.isspace():
                if (deep := _first_too_deep(block)) is not None:
                    raise limits.too_deep(f"{unit} {line + deep} of {name}")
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


def read_json(name: str, blocks: Iterable[bytes], chosen: str | None) -> Iterator[pl.DataFrame]:
    """A list of records or texts, bare or under a key, or a table as pandas writes it.

    `chosen` names the list to read, where there are several.
    """
    content = b"".join(capped(blocks, name, limits.MAX_DOCUMENT_BYTES))
    size = len(content)
    rows = rows_of(name, _loads(name, content, 1), size, chosen) if content.strip() else []
    del content
    step = max(1, min(limits.BATCH_ROWS, len(rows) * limits.BATCH_BYTES // max(size, 1)))
    parts = (_dumps(rows[at : at + step]) for at in range(0, len(rows), step))
    return read_json_lines(name, parts, "Record")


def _first_too_deep(block: bytes) -> int | None:
    """The first line, from 0, whose brackets are nested past the limit."""
    text = pl.Series([block]).cast(pl.String)
    if not text.str.contains(_MANY_OPENINGS).item():
        return None
    codes = np.frombuffer(text.str.replace_all(_NO_BRACKETS, "").item().encode(), np.uint8)
    depth = np.cumsum(np.isin(codes, list(b"[{")).astype(np.int8) - np.isin(codes, list(b"]}")))
    ends = codes == ord("\n")
    lines = np.cumsum(ends)
    # A line that is cut short must not deepen the next.
    too_deep = depth - np.append(0, depth[ends])[lines] > limits.MAX_NESTING
    return int(lines[too_deep.argmax()]) if too_deep.any() else None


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
    except RecursionError:
        raise limits.too_deep(f"A value of {name}") from None
    except ValueError:
        cause = "a number is too long"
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
