"""What a file's first bytes say about it, whatever its name."""

import re

from sentail.errors import SentailError

_FORMATS = {b"PK\x03\x04": "excel", b"\xd0\xcf\x11\xe0": "excel", b"PAR1\x15": "parquet"}
_UNPACK = "Unpack it first: only gzip is read as it is"
_EXPORT = "Export its rows as CSV or Parquet"
_RESAVE = "If Excel shows a table in it, save that as .xlsx or CSV. For lines, give --format text"
# Each would otherwise be scored line by line, or be blamed on its encoding.
_FOREIGN = [
    (rb"BZh[1-9]1AY&SY|\xfd7zXZ\0|\x28\xb5\x2f\xfd", "compressed", _UNPACK),
    (rb"7z\xbc\xaf|Rar!\x1a|[\s\S]{257}ustar(?:\0|  \0)", "an archive", _UNPACK),
    (rb"%PDF-\d|\{\\rtf1", "a document", "Save its texts as plain text, one a line"),
    (rb"ARROW1\0|SQLite format 3\0|\$FL[23]@|<stata_dta>", "another program's data", _EXPORT),
    # Many sites export these two under the name .xls.
    (rb"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|table|meta)\b", "a web page", _RESAVE),
    (rb"\s*(?:<\?xml[^>]*>\s*)?<(?:\?mso-|Workbook\b)", "in an old XML format of Excel", _RESAVE),
]


def signed_format(head: bytes) -> str | None:
    """The format that starts with these bytes, if it is one that we read."""
    return next((kind for start, kind in _FORMATS.items() if head.startswith(start)), None)


def refuse_foreign(name: str, head: bytes) -> None:
    """Raise if a file starts as one of a kind that we do not read."""
    for pattern, kind, fix in _FOREIGN:
        if re.match(pattern, head):
            raise SentailError(f"{name} is {kind}, not a table that sentail reads. {fix}.")
