"""What comes along when tables are pasted or joined, and is no part of their rows."""

import logging
import re
from collections.abc import Iterator
from itertools import chain

import polars as pl

from sentail.errors import SentailError
from sentail.tables.layout import is_unnamed

# A text may hold a fence too, so only one that names a table's format may have words above it.
_OPENING = re.compile(
    rb'(?:\s*+|(?:\s*+[^"\r\n]++){1,3}?\s*+(?=`+[ct]sv\b))(`{3,}+|~{3,}+) ?\w*+[ \t]*+(?=[\r\n])'
)
_RULE = re.compile(r"\s*:?-+:?\s*")
_log = logging.getLogger("sentail")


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


def without_repeated_headers(name: str, frames: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Files that were joined end to end each bring their header along."""
    repeats = 0
    for frame in frames:
        named = [column for column in frame if not is_unnamed(column.name)]
        # In a lone column, the name may as well be a text.
        if len(named) > 1 and _repeats_name(named[-1]).any():
            kept = frame.filter(~pl.all_horizontal(map(_repeats_name, named)))
            frame, repeats = kept, repeats + frame.height - kept.height
        yield frame
    if repeats:
        _log.warning(f"Skipped {repeats:,} row(s) of {name} that repeat its header.")


def _repeats_name(column: pl.Series) -> pl.Series:
    return column.str.strip_chars('\ufeff" ').eq_missing(column.name)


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
