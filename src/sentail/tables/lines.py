"""Plain text with one text a line, and fastText's labelled lines."""

from collections.abc import Iterator

import polars as pl

_LABEL = r"(?:^|\s)__label__\S+"


def read_lines(blocks: Iterator[bytes]) -> Iterator[pl.DataFrame]:
    """A `text` for each line that is not blank."""
    yield pl.DataFrame(schema={"text": pl.String})
    for block in blocks:
        lines = pl.Series("text", [block]).cast(pl.String).str.extract_all(r"[^\r\n]+")[0]
        yield lines.filter(lines.str.contains(r"\S")).to_frame("text")


def read_fasttext(blocks: Iterator[bytes]) -> Iterator[pl.DataFrame]:
    """A `text` and `label` for each line. Several labels on a line are joined by spaces."""
    line = pl.col("text")
    labels = line.str.extract_all(_LABEL).list.join("").str.replace_all("__label__", "")
    for frame in read_lines(blocks):
        yield frame.select(
            text=line.str.replace_all(_LABEL, "").str.strip_chars(),
            label=labels.str.strip_chars().replace("", None),
        )
