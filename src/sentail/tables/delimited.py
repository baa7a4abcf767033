"""CSV and TSV. Every cell is read as text, so 007 and NA come out as they went in."""

import logging
import re
from collections.abc import Generator, Iterator
from itertools import chain

import polars as pl

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.layout import Layout, Row, find_layout, is_empty
from sentail.tables.options import ReadOptions
from sentail.tables.pasted import JoinedHeaders, without_markdown
from sentail.tables.records import (
    NO_DELIMITER,
    find_delimiter,
    first_records,
    has_only_wrapping_quotes,
    records,
    sample_of,
    weigh_tsv_quotes,
)
from sentail.tables.source import count_lines

_EXCEL_HINT = re.compile(rb'"?sep=([^\w"\r\n])"?(?:\r\n?|\n)')
_WRAPPED = re.compile(r'(?:^|\t)"(?:[^"\t\r\n]|"")*+"[\t\r\n]')
_log = logging.getLogger("sentail")


def read_delimited(
    name: str, blocks: Iterator[bytes], options: ReadOptions, expected: str
) -> Iterator[pl.DataFrame]:
    """Read blocks of a file whose suffix promises the delimiter `expected`."""
    head = next(blocks, b"")
    delimiter, line = options.delimiter, 1
    if hint := _EXCEL_HINT.match(head):
        delimiter, head, line = delimiter or hint[1].decode(), head[hint.end() :], 2
    delimiter = delimiter or find_delimiter(sample_of(head), expected)
    if delimiter is None:
        delimiter = "\t" if expected == "\t" else NO_DELIMITER
    # TSV comes both quoted and unquoted, and stays undecided until its quotes tell.
    usual = None if (delimiter or expected) == "\t" else True
    reader = _Reader(
        name, delimiter, line, options.quoting == "quoted" if options.quoting else usual
    )
    rest = reader.take_header(head, options.header)
    frames = chain([pl.DataFrame(schema=reader.schema)], reader.frames(chain([rest], blocks)))
    yield from without_markdown(name, frames) if delimiter == "|" else frames


class _Reader:
    """Hands regular blocks to polars, and goes record by record through any other."""

    def __init__(self, name: str, delimiter: str, line: int, quoted: bool | None) -> None:
        self.name = name
        self.delimiter = delimiter
        self.line = line
        self.quoted = quoted
        # Polars always splits on something. A block that holds this one is not given to it.
        self.separator = delimiter or "\x1f"
        self.schema: dict[str, type[pl.String]] = {}
        self.joined = JoinedHeaders(Layout([]))
        self.short_rows = self.first_short_line = self.repeated_headers = 0

    def take_header(self, head: bytes, header: bool | None) -> bytes:
        """Name the columns, and return what follows the header."""
        text = head.decode()
        found = first_records(text, self.delimiter, self.quoted is not False)
        layout = find_layout([record.cells for record in found], header)
        limits.check_width(self.name, len(layout.columns))
        layout.announce(self.name)
        self.schema = dict.fromkeys(layout.columns, pl.String)
        self.joined = JoinedHeaders(layout)
        # Some programs quote every text: then so are the names, or a cell of every row.
        telling = found[layout.titles : layout.first_data_row] or found
        if self.quoted is None and all(_WRAPPED.search(text[r.start : r.end]) for r in telling):
            self.quoted = layout.has_header or len(found) > 1 or None
        if not layout.has_header:
            return head
        taken = text[: found[layout.first_data_row - 1].end].encode()
        self.line += count_lines(taken)
        return head[len(taken) :]

    def frames(self, blocks: Iterator[bytes]) -> Iterator[pl.DataFrame]:
        rest = b""
        for block in blocks:
            rest += block
            rest = yield from self._take(rest, last=False)
        yield from self._take(rest, last=True)
        if repeats := self.repeated_headers:
            _log.warning(f"Skipped {repeats:,} row(s) of {self.name} that repeat its header.")
        if self.short_rows:
            _log.warning(
                f"{self.short_rows:,} row(s) of {self.name} have too few cells, first on line "
                f"{self.first_short_line}. The missing cells are left empty."
            )

    def _take(self, block: bytes, last: bool) -> Generator[pl.DataFrame, None, bytes]:
        """Read the records that `block` completes, and return the rest of it."""
        if not block:
            return b""
        if self.quoted is None and b'"' in block and not self._settle_quoting(block, last):
            return block
        end = _even_quotes(block) if self.quoted and not last else len(block)
        frame = self._parse_regular(block[:end])
        if frame is None:
            frame, end = self._parse_irregular(block, last)
        repeats, reordered = self.joined.search(frame)
        if reordered:
            raise self._reordered(block.decode(), reordered)
        self.line += count_lines(block[:end])
        self.repeated_headers += len(repeats)
        yield frame.filter(~pl.int_range(pl.len()).is_in(repeats)) if repeats else frame
        return block[end:]

    def _reordered(self, text: str, header: Row) -> SentailError:
        found, names = records(text, self.delimiter, bool(self.quoted)), list(filter(None, header))
        start = next((r.start for r in found if list(filter(None, r.cells)) == names), 0)
        return SentailError(
            f"Line {self._line_at(text, start)} of {self.name} is a second header, with the "
            "columns in another order. Name the files one by one, and do not join them."
        )

    def _settle_quoting(self, block: bytes, last: bool) -> bool:
        """Weigh the quotes of a TSV block. False if that takes more of the file."""
        text = block.decode()
        self.quoted, ambiguous_at, open_at = weigh_tsv_quotes(text, len(self.schema))
        if open_at is not None and not last and len(text) - open_at <= limits.MAX_TEXT_CHARACTERS:
            return False
        if ambiguous_at is not None:
            self.quoted = False
            _log.warning(
                f"Line {self._line_at(text, ambiguous_at)} of {self.name} opens a quote that a "
                "later line closes. Each line is read as a row; if they are one text, give "
                "--quoting quoted."
            )
        return True

    def _parse_regular(self, block: bytes) -> pl.DataFrame | None:
        """Parse with polars, or give None if it might read the block another way than we do."""
        if not block or not self._is_regular(block):
            return None
        # A header of our own keeps polars from taking the first bytes for a mark or a packing.
        header = self.delimiter.join(f"c{index}" for index in range(len(self.schema))) + "\n"
        try:
            frame = pl.read_csv(
                header.encode() + block,
                separator=self.separator,
                quote_char='"' if self.quoted else None,
                infer_schema=False,
                truncate_ragged_lines=False,
            )
        except pl.exceptions.PolarsError:
            return None
        if frame.width != len(self.schema):
            return None
        if frame.select(
            pl.all_horizontal(~pl.all().str.contains(r"\S").fill_null(False)).any()
        ).item():
            return None  # Some row is empty.
        if frame[:, -1].has_nulls() and not self._is_full(frame, block):
            return None
        frame.columns = list(self.schema)
        return frame

    def _is_regular(self, block: bytes) -> bool:
        if not self.delimiter and self.separator.encode() in block:
            return False
        if self.quoted and b'"' in block:
            return has_only_wrapping_quotes(block, self.separator)
        return b"\r" not in block or block.count(b"\r") == block.count(b"\r\n")

    def _is_full(self, frame: pl.DataFrame, block: bytes) -> bool:
        """Whether every row has all its cells: polars fills a short one without a word."""
        inside = frame.select(pl.all().str.count_matches(self.separator, literal=True).sum())
        between = block.count(self.separator.encode()) - sum(inside.row(0))
        return bool(between == frame.height * (frame.width - 1))

    def _parse_irregular(self, block: bytes, last: bool) -> tuple[pl.DataFrame, int]:
        text, width = block.decode(), len(self.schema)
        rows: list[Row] = []
        end = 0
        for cells, start, stop, unclosed in records(text, self.delimiter, bool(self.quoted)):
            # More of the file may close it, as long as the row could be a pair of longest texts.
            if unclosed and not last and len(text) - start < 2.1 * limits.MAX_TEXT_CHARACTERS:
                break
            if unclosed:
                raise self._unclosed(self._line_at(text, start))
            end = stop
            limits.check_width(self.name, len(cells))
            if is_empty(cells):
                continue
            if len(cells) > width and any(cell and cell.strip() for cell in cells[width:]):
                raise SentailError(
                    f"Line {self._line_at(text, start)} of {self.name} has {len(cells)} cells, "
                    f"and the table has {width} column(s). Put quotes around a text that holds "
                    "the delimiter, or give --delimiter or --quoting."
                )
            if len(cells) < width:
                self.short_rows += 1
                self.first_short_line = self.first_short_line or self._line_at(text, start)
                cells += [None] * (width - len(cells))
            rows.append(cells)
        columns = dict(zip(self.schema, zip(*rows, strict=False), strict=False))
        return pl.DataFrame(columns or None, schema=self.schema), len(text[:end].encode())

    def _line_at(self, text: str, offset: int) -> int:
        return self.line + count_lines(text[:offset].encode())

    def _unclosed(self, line: int) -> SentailError:
        return SentailError(
            f"Line {line} of {self.name} opens a quote that is not closed within "
            f"{limits.MAX_TEXT_CHARACTERS:,} characters. Close it, or give "
            "--quoting none if quotes are part of the texts."
        )


def _even_quotes(block: bytes) -> int:
    """The end of the last line that leaves no quote open, looking a short way back."""
    end, quotes = len(block), block.count(b'"')
    for _ in range(1000):
        if quotes % 2 == 0:
            break
        start = block.rfind(b"\n", 0, end - 1) + 1
        end, quotes = start, quotes - block.count(b'"', start, end)
    return end
