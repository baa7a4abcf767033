"""The Markdown code fence that comes along when a table is copied from a chat or a web page."""

import re
from collections.abc import Iterator
from itertools import chain

# A text may hold a fence too, so only one that names a table's format may have words above it.
_OPENING = re.compile(
    rb'(?:\s*+|(?:\s*+[^"\r\n]++){1,3}?\s*+(?=`+[ct]sv\b))(`{3,}+|~{3,}+) ?\w*+[ \t]*+(?=[\r\n])'
)


def unfenced(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Blocks of lines, less a fence that opens the file and the one that ends it.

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
