"""What comes along when tables are pasted or joined, and is no part of their rows."""

import re
from collections.abc import Iterator
from itertools import chain

import polars as pl

from sentail.errors import SentailError
from sentail.tables.layout import Layout, Row, is_unnamed

# A text may hold a fence too, so only one that names a table's format may have words above it.
_OPENING = re.compile(
    rb'(?:\s*+|(?:\s*+[^"\r\n]++){1,3}?\s*+(?=`+[ct]sv\b))(`{3,}+|~{3,}+) ?\w*+[ \t]*+(?=[\r\n])'
)
_RULE = re.compile(r"\s*:?-+:?\s*")
_PADDING = '\ufeff" '
_COLUMNS_SEARCHED = 24


def unfenced(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Blocks of lines, less a Markdown code fence that opens the file and one that ends it.

    >>> b"".join(unfenced(iter([b"```csv\\ntext\\n", b"good\\n```\\n", b"\\n"])))
    b'\\ntext\\ngood\\n'
    """
    head = next(blocks, b"")
    opening = _OPENING.match(head)
    if opening is None:
        yield head
        yield from blocks
        return
    held = b""
    # The opening line stays as a blank one, so that messages count lines as an editor does.
    for block in chain([head[: opening.start(1)] + head[opening.end() :]], blocks):
        block = held + block
        before = block.rstrip().removesuffix(opening[1])
        closes = len(before) < len(block.rstrip()) and before[-1:] in b"\r\n"
        yield before if closes else block
        held = block[len(before) :] if closes else b""


class JoinedHeaders:
    """Files that were joined end to end each bring their header along."""

    def __init__(self, layout: Layout) -> None:
        self._names = [_bare(name) for name in layout.columns if not is_unnamed(name)]
        # In a lone column, the name may as well be a text.
        headers = [layout.header, *layout.subheaders] if len(self._names) > 1 else []
        self._headers = [_trimmed(row) for row in headers]
        cells = [cell for row in self._headers for cell in row[:_COLUMNS_SEARCHED] if cell]
        choices = "|".join(pl.escape_regex(cell[:40]) + ".*" * (len(cell) > 40) for cell in cells)
        self._pattern = f"(?is)^[{_PADDING}]*(?:{choices})[{_PADDING}]*$"

    def search(self, frame: pl.DataFrame) -> tuple[list[int], Row | None]:
        """The rows that repeat the header, and the first that has its names in other places."""
        repeats: list[int] = []
        if not self._headers or frame.is_empty():
            return repeats, None
        hits = pl.sum_horizontal(pl.all().str.contains(self._pattern)) > 1
        rows = frame[:, :_COLUMNS_SEARCHED].select(hits).to_series().arg_true()
        for place, row in zip(rows, frame[rows].iter_rows(), strict=True):
            cells = _trimmed(row)
            if cells in self._headers:
                repeats.append(place)
                continue
            own = dict(enumerate(self._headers[0]))
            moved = any(cell in self._names and cell != own.get(n) for n, cell in enumerate(cells))
            if moved and 2 * len(set(cells) & set(self._names)) > sum(map(bool, cells)):
                return repeats, row
        return repeats, None


def _bare(cell: str | None) -> str:
    return (cell or "").strip(_PADDING).lower()


def _trimmed(row: Row) -> list[str]:
    cells = list(map(_bare, row))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def without_markdown(name: str, frames: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """A Markdown table, less the rule below its header, its outer bars and its padding."""
    empty = next(frames)
    first = next((frame for frame in frames if frame.height), empty)
    rule = first.row(0, named=True) if first.height else {}
    ruled = [column for column, cell in rule.items() if cell and not cell.isspace()]
    if len(ruled) < 2 or not all(_RULE.fullmatch(rule[column]) for column in ruled):
        yield from chain([first], frames)
        return
    for frame in chain([first[1:]], frames):
        # Outside the bars there is nothing, unless a row has a bar too many.
        if any(frame[column].str.contains(r"\S").any() for column in rule.keys() - ruled):
            raise SentailError(f"A row of {name} has text outside its bars. Mend it, or use CSV.")
        yield frame.select(frame[column].str.strip_chars().replace("", None) for column in ruled)
