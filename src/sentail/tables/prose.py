"""A file of prose, read whole: a source document, or an answer to be checked against one."""

from pathlib import Path

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.signatures import signed_format
from sentail.tables.source import open_source


def read_prose(path: str | Path, encoding: str | None = None) -> str:
    """The text of a file in any of the usual encodings. Offsets count from after its BOM."""
    parts, size = [], 0
    with open_source(path) as source:
        if signed_format(source.head) or source.head.startswith((b"%PDF-", b"{\\rtf")):
            raise SentailError(
                f"{source.name} is not plain text. Save the document as text, Markdown, HTML or "
                "JSON, as pdftotext and pandoc do."
            )
        for block in source.blocks(encoding):
            parts.append(block.decode())
            size += len(parts[-1])
            if size > limits.MAX_TEXT_CHARACTERS + 1:  # a last line break may have been added
                raise limits.text_too_long(source.name)
    text = "".join(parts).removesuffix("\n")
    if not text.strip() or "\0" in text:
        kind = "does not look like text" if text.strip() else "is empty"
        raise SentailError(f"{source.name} {kind}. Give a document in plain text or Markdown.")
    return text
