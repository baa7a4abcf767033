"""Cuts code points into tokens and folds their letters."""

from sentail.text.scanner.loop import scan
from sentail.text.scanner.output import (
    CAPITALISED,
    EMOJI,
    IN_CAPITALS,
    LONGEST_RUN,
    MENTION,
    NUMBER,
    PUNCTUATION,
    STARTS_LINE,
    STRETCHED,
    UNSPACED,
    URL,
    WORD,
    Scanned,
    Scanner,
)

__all__ = [
    "CAPITALISED",
    "EMOJI",
    "IN_CAPITALS",
    "LONGEST_RUN",
    "MENTION",
    "NUMBER",
    "PUNCTUATION",
    "STARTS_LINE",
    "STRETCHED",
    "UNSPACED",
    "URL",
    "WORD",
    "Scanned",
    "Scanner",
    "scan",
]
