"""The XML of the RTE challenges: <pair entailment="YES"><t>...</t><h>...</h></pair>."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError

import polars as pl

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.source import Source, capped
from sentail.tables.terminal import quoted

# The first challenge calls its label "value".
_COLUMNS = {"t": "text", "h": "hypothesis", "entailment": "label", "value": "label"}
_DECLARATION = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([-\w.:]+)""")


class _Pairs:
    """A parser target that keeps the pairs and builds no tree."""

    def __init__(self) -> None:
        self.rows: list[dict[str, str]] = []
        self._depth = 0  # Within a pair.
        self._parts: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._depth == 1:
            self._parts = []
        if self._depth:
            self._depth += 1
        elif _local(tag) == "pair":
            self._depth = 1
            self.rows.append({_column(key): value for key, value in attributes.items()})

    def data(self, text: str) -> None:
        if self._depth > 1:
            self._parts.append(text)

    def end(self, tag: str) -> None:
        if self._depth == 2:
            row, column, text = self.rows[-1], _column(tag), "".join(self._parts).strip()
            row[column] = f"{row[column]} {text}" if column in row else text
        self._depth = max(self._depth - 1, 0)


def declared_encoding(source: Source) -> str | None:
    """The encoding that an XML file names. A byte-order mark comes first, and so hides it."""
    declared = _DECLARATION.match(source.head)
    if declared is None:
        return None
    encoding = declared[1].decode()
    try:
        # Some programs write UTF-8 and declare UTF-16, in which these bytes could not be read.
        return encoding if "<?xml".encode(encoding) == b"<?xml" else None
    except (LookupError, ValueError):
        raise SentailError(
            f"{source.name} declares the unknown encoding {quoted(encoding)}. "
            "Name the right one with --encoding."
        ) from None


def read_rte(name: str, blocks: Iterator[bytes]) -> Iterator[pl.DataFrame]:
    """A row for each pair: its attributes, `text`, `hypothesis` and `label`."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    pairs = _Pairs()
    parser = XMLParser(target=pairs, encoding="utf-8")
    try:
        # Gathered first, so that a file past the limit is refused before the slow part.
        for block in list(capped(blocks, name, limits.MAX_DOCUMENT_BYTES)):
            parser.feed(block)
        parser.close()
    except DefusedXmlException as error:
        raise SentailError(
            f"{name} declares XML entities, which are not expanded. Write their text in place."
        ) from error
    except ParseError as error:
        raise SentailError(f"{name} is not well-formed XML ({error}). Mend that line.") from error
    columns = dict.fromkeys(column for row in pairs.rows for column in row)
    if not {"text", "hypothesis"} <= columns.keys():
        raise SentailError(
            f"{name} has no <pair> with <t> and <h>. Give XML in the RTE format, or a table."
        )
    limits.check_width(name, len(columns))
    yield pl.from_dicts(pairs.rows, schema=dict.fromkeys(columns, pl.String))


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


def _column(tag: str) -> str:
    return _COLUMNS.get(_local(tag), _local(tag))
