"""How much is read at a time, and the most that is read at all."""

from sentail.errors import SentailError

BLOCK_BYTES = 2 << 20
BATCH_ROWS = 25_000
BATCH_BYTES = 4 << 20

MAX_TEXT_CHARACTERS = 10_000_000
# Room for one text of the longest kind in any script, even as JSON escapes.
MAX_ROW_BYTES = 128_000_000
MAX_COLUMNS = 16_384
MAX_NESTING = 40  # polars overflows its stack at a few hundred
MAX_SPARSE_CELLS = 20_000_000
# These formats cannot be read a part at a time.
MAX_DOCUMENT_BYTES = 250_000_000
MAX_EXCEL_BYTES = 500_000_000
MAX_EXCEL_CELLS = 30_000_000


def text_too_long(place: str) -> SentailError:
    """The error for a text or row past its limit; `place` names the file and line."""
    return SentailError(
        f"{place} is too long: the limit is {MAX_TEXT_CHARACTERS:,} characters for a text and "
        f"{MAX_ROW_BYTES // 10**6} MB for a row. Split it into shorter texts."
    )


def too_deep(place: str) -> SentailError:
    """The error for lists and records that lie too deep within each other."""
    return SentailError(
        f"{place} is nested too deeply: the limit is {MAX_NESTING} levels. "
        "Flatten it, or leave that field out."
    )


def too_large(name: str, limit: str) -> SentailError:
    """The error for a file that must be read whole and is past `limit`."""
    return SentailError(
        f"{name} is too large: the limit for its format is {limit}. "
        "Split it, or save it as CSV, JSON Lines or Parquet, which have no limit."
    )


def check_sparseness(name: str, rows: int, keys: int, size: int) -> None:
    """Refuse `size` bytes of JSON records that would make a huge and nearly empty table."""
    if keys > MAX_COLUMNS or rows * keys > max(MAX_SPARSE_CELLS, 5 * size):
        raise SentailError(
            f"{name} has too many different keys ({keys:,}) to be read as a table, whose limit is "
            f"{MAX_COLUMNS:,} columns if they are well filled. Give the records the same keys."
        )


def check_width(name: str, columns: int) -> None:
    """Refuse a table of more columns than a spreadsheet can hold."""
    if columns > MAX_COLUMNS:
        raise SentailError(
            f"{name} has more columns than the limit of {MAX_COLUMNS:,}. "
            "Keep the columns that you need, or check --format and --delimiter."
        )
