"""The one reader of users' files: any format in, batches of rows out."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import polars as pl

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.cells import unguard_formulas
from sentail.tables.delimited import read_delimited
from sentail.tables.json_reading import read_json, read_json_lines
from sentail.tables.lines import read_fasttext, read_lines
from sentail.tables.options import FIND_OUT, ReadOptions
from sentail.tables.pasted import unfenced
from sentail.tables.records import find_delimiter, sample_of
from sentail.tables.rte import declared_encoding, read_rte
from sentail.tables.signatures import refuse_foreign, signed_format
from sentail.tables.source import Source, open_source
from sentail.tables.terminal import first_line, quoted

__all__ = ["ReadOptions", "read_batches", "read_table"]

_SUFFIXES = {
    # Not .xls: under that name, many sites export TSV.
    **dict.fromkeys([".xlsx", ".xlsm", ".ods"], "excel"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".tsv", ".tab"], "tsv"),
    ".csv": "csv",
    ".json": "json",
    ".xml": "xml",
}


def read_batches(path: str | Path, options: ReadOptions = FIND_OUT) -> Iterator[pl.DataFrame]:
    """The rows of a file, or of standard input for "-", in order and in flat memory.

    Every batch has the same schema. A file with no rows gives one empty batch.
    """
    with open_source(path) as source:
        rows, frame = 0, pl.DataFrame()
        try:
            for frame in _frames(source, Path(path), options):
                _check_lengths(source.name, frame, rows)
                rows += frame.height
                yield from _in_batches(frame)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            raise SentailError(
                f"Cannot read {source.name} ({first_line(error)}). Save it again, or give --format."
            ) from error
        if not rows:
            yield frame


def read_table(path: str | Path, options: ReadOptions = FIND_OUT) -> pl.DataFrame:
    """All the rows of a file at once."""
    return pl.concat(read_batches(path, options))


def _in_batches(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Slices of a bounded number of rows and, however long the texts, of bytes."""
    fitting = frame.height * limits.BATCH_BYTES // max(int(frame.estimated_size()), 1)
    return frame.iter_slices(max(1, min(limits.BATCH_ROWS, fitting)))


def _frames(source: Source, path: Path, options: ReadOptions) -> Iterator[pl.DataFrame]:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    kind = options.format or signed_format(source.head) or _SUFFIXES.get(suffix)
    if options.format is None:
        refuse_foreign(source.name, source.head)
    if kind == "excel":
        from sentail.tables.workbooks.reading import read_excel

        return read_excel(source, options)
    if kind == "parquet":
        from sentail.tables.parquet import read_parquet

        return read_parquet(source)

    rest = unfenced(source.blocks(options.encoding or declared_encoding(source)))
    head = next(rest, b"")
    blocks, sample = chain([head], rest), sample_of(head)
    if options.format is None:
        refuse_foreign(source.name, head)  # again, now that it is decoded
    if options.encoding is None and sample.count("\0") > max(10, len(sample) // 1000):
        raise SentailError(
            f"{source.name} does not look like text. Save it as CSV or .xlsx, or give --encoding."
        )
    if options.format is None and kind in ("json", "jsonl"):
        kind = _json_kind(sample) or kind
    # TSV that came with no name may be our own standard output, which has no guards to undo.
    is_guarded = kind == "tsv"
    kind = kind or _guess_format(sample, options)
    if kind in ("csv", "tsv"):
        frames = read_delimited(source.name, blocks, options, "," if kind == "csv" else "\t")
        return map(unguard_formulas, frames) if is_guarded or kind == "csv" else frames
    if kind == "json":
        return read_json(source.name, blocks, options.sheet)
    if kind in ("text", "fasttext"):
        return read_lines(blocks) if kind == "text" else read_fasttext(blocks)
    return read_rte(source.name, blocks) if kind == "xml" else read_json_lines(source.name, blocks)


def _guess_format(sample: str, options: ReadOptions) -> str:
    """The format of standard input, or of a file whose suffix promises none."""
    if options.delimiter is None:
        if re.match(r"\s*(?:[^\r\n]*\s)?__label__\S", sample.lstrip()):
            return "fasttext"
        if re.match(r"\s*<(\?xml|!DOCTYPE|entailment-corpus)", sample):
            return "xml"
        if re.match(r'\s*(\{\s*"|\[\s*(\{|"[^\n]*"\s*[,\]]))', sample):
            return _json_kind(sample) or "json"
    delimiter = options.delimiter or find_delimiter(sample, "," if options.header else None)
    if delimiter is None and not options.header:
        return "text"
    return "csv" if delimiter and delimiter != "\t" else "tsv"


def _json_kind(sample: str) -> str | None:
    """Either suffix is used for both kinds of JSON. The first line tells, if it is whole."""
    first, *rest = re.split(r"[\r\n]", sample.strip(), maxsplit=1)
    if first.strip() in ("[", "{") or (first.startswith("[") and not rest):
        return "json"
    try:
        json.loads(first)
    except (ValueError, RecursionError):
        return None
    return "jsonl" if rest else None


def _check_lengths(name: str, frame: pl.DataFrame, rows_before: int) -> None:
    most = limits.MAX_TEXT_CHARACTERS
    for column in frame:
        if column.dtype == pl.String and (column.str.len_bytes() > most).any():
            for row in (column.str.len_chars() > most).arg_true():
                place = f"Row {rows_before + row + 1}, column {quoted(column.name)}, of {name}"
                raise limits.text_too_long(place)
