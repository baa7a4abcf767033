"""The grammar of delimited text: records, quotes, and which delimiter a file uses."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from sentail.tables.layout import SAMPLE_ROWS, Row, find_layout, is_empty, usual_width
from sentail.tables.limits import MAX_COLUMNS
from sentail.tables.vocabulary import is_usual

NO_DELIMITER = ""  # That of a file with one column.
SAMPLE_BYTES = 1 << 18
_QUOTED = r'"((?:[^"]++|"")*+)"'
_OPEN_QUOTE = re.compile(r'"(?:[^"]++|"")*+\Z')
_TSV_QUOTE = re.compile(r'"(?:(?<![^\t\r\n]")((?:[^"]++|"")*+)"(?=[\t\r\n]))?')
_BARE_NAME = re.compile(r"(?:\w[\w.-]*)?")
_LINE_END = re.compile(r"\r\n?|\n")


class Record(NamedTuple):
    """A row and its place in the text. `unclosed`: a quote in it has no end in the text."""

    cells: list[str | None]
    start: int
    end: int
    unclosed: bool


def records(text: str, delimiter: str, quoted: bool) -> Iterator[Record]:
    """Split whole lines into records. A quote that does not wrap a whole cell is part of it."""
    ends = re.escape(delimiter) + r"\r\n"
    padding = "" if delimiter in " \t" else " *+"
    wrapped = f"{padding}{_QUOTED}{padding}" if quoted else "(?!)()"
    cells: list[str | None] = []
    start, unclosed = 0, False
    for cell in re.finditer(rf"(?:{wrapped}|([^{ends}]*+))(\r\n|[{ends}])", text):
        inside, bare, end = cell.groups()
        if inside is not None:
            cells.append(inside.replace('""', '"'))
        else:
            cells.append(bare or None)
            if quoted and bare.startswith('"'):
                closing = _OPEN_QUOTE.match(text, cell.start())
                unclosed = unclosed or closing is not None
        if end != delimiter or len(cells) > MAX_COLUMNS:  # Too wide: the reader will refuse it.
            yield Record(cells, start, cell.end(), unclosed)
            cells, start, unclosed = [], cell.end(), False


def has_only_wrapping_quotes(block: bytes, delimiter: str) -> bool:
    r"""Whether quotes only wrap cells or are doubled in them, and lines end with a line feed.

    >>> [has_only_wrapping_quotes(b, ",") for b in (b'"a""\r",b\r\n', b'a"b"\n', b'"a"\rb\n')]
    [True, False, False]
    """
    codes = np.frombuffer(block, np.uint8)
    quotes = np.flatnonzero(codes == ord('"'))
    if len(quotes) % 2 or not block.endswith(b"\n"):
        return False
    # A doubled quote closes and opens again. Before the first byte comes the last, a line feed.
    edges = list(f'"\n{delimiter}'.encode())
    opened = np.isin(codes[quotes[::2] - 1], edges).all()
    closed = np.isin(codes[quotes[1::2] + 1], [*edges, ord("\r")]).all()
    returns = np.flatnonzero(codes == ord("\r")) if b"\r" in block else quotes[:0]
    lone = returns[codes[returns + 1] != ord("\n")]
    return bool(opened and closed and (np.searchsorted(quotes, lone) % 2).all())


def first_records(text: str, delimiter: str, quoted: bool) -> list[Record]:
    """The first records that hold something."""
    found = (record for record in records(text, delimiter, quoted) if not is_empty(record.cells))
    return list(islice(found, SAMPLE_ROWS))


def sample_of(block: bytes) -> str:
    """Enough of a file's start to judge its form by."""
    return block[:SAMPLE_BYTES].decode(errors="ignore") + "\n"


def find_delimiter(sample: str, expected: str | None) -> str | None:
    """The delimiter that makes a table of `sample`, or None if it is one text a line.

    `expected` is the one that the file's suffix promises. Without a promise, a comma in every
    line proves nothing, as prose has them too: it takes column names, or tabs.
    """
    best, best_score = None, (False, 0.0)
    for delimiter in "\t;,|":
        rows: list[Row] = [record.cells for record in first_records(sample, delimiter, True)]
        if not rows:
            continue
        layout = find_layout(rows, None)
        width, body = len(layout.columns), rows[layout.titles :]
        if width == 1:
            named = not layout.titles and is_usual(layout.columns[0], "text", "term")
            if (
                layout.recognised
                and (expected or named)
                and delimiter == (expected or ",")
                and best is None
            ):
                best, best_score = NO_DELIMITER, (False, 2.0)
            continue
        share = sum(len(row) == width for row in body) / len(body)
        if layout.recognised:
            plausible = expected is not None or share > 0.6
        elif delimiter == expected:
            plausible = layout.has_header or usual_width(rows) > 1
        else:
            promised = delimiter == "\t" or expected is not None
            named = layout.has_header and all(_BARE_NAME.fullmatch(cell or "") for cell in body[0])
            plausible = share >= 0.9 and (promised or (named and len(body) > 1))
        if plausible and (layout.recognised, share) > best_score:
            best, best_score = delimiter, (layout.recognised, share)
    return best


class QuoteEvidence(NamedTuple):
    """What the quotes in a piece of TSV say about the program that wrote it."""

    quoted: bool | None
    # Where a cell starts that may as well be several rows, or that ends beyond this piece.
    ambiguous_at: int | None
    open_at: int | None


def weigh_tsv_quotes(text: str, width: int) -> QuoteEvidence:
    """Tell TSV as Excel or pandas quotes it from TSV in which a quote is just a character.

    A quoting program doubles the quotes in a cell, and wraps only cells that need it. So a lone
    quote speaks against it, and a doubled quote or a wrapped line break speaks for it, unless
    the lines inside are whole rows by themselves.
    """
    proofs = strays = commas = needless = 0
    ambiguous_at = open_at = None
    for quote in islice(_TSV_QUOTE.finditer(text), 1000):
        inside, start = quote[1], quote.start()
        if inside is None:
            if text[start - 1 : start] in "\t\r\n" and _OPEN_QUOTE.match(text, start):
                open_at = start
                break
            strays += 1
        elif not re.search(r"[\t\r\n]", inside):
            proofs += '"' in inside
            commas += not inside or "," in inside or ";" in inside
            needless += bool(inside) and not re.search('[",;]', inside)
        elif not _spans_whole_rows(text, start, quote.end(), width):
            proofs += 1
        elif ambiguous_at is None and _LINE_END.search(inside):
            ambiguous_at = start
    if proofs or strays:
        return QuoteEvidence(proofs > strays, None, None)
    if commas and not needless and ambiguous_at is None:
        return QuoteEvidence(True, None, None)  # Excel also wraps a cell that holds a comma.
    return QuoteEvidence(None, ambiguous_at, open_at)


def _spans_whole_rows(text: str, start: int, end: int, width: int) -> bool:
    after = _LINE_END.search(text, end)
    begin = text.rfind("\n", 0, start) + 1
    lines = _LINE_END.split(text[begin : after.start() if after else None])
    first = len(_LINE_END.findall(text, begin, start))
    return lines[first].count("\t") == lines[-1].count("\t") == width - 1
