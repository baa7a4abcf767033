"""What each character is, and the letters it folds to when words are compared.

The table is built by scripts/build_characters.py and shipped, so that results do not change with
the Unicode version of the Python that runs them.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentail.languages import COMMON
from sentail.text.kernels import Array, inlined

TABLE = COMMON.folder / "characters.npz"
TABLE_SIZE = 0x20000
LONGEST_FOLD = 4

# The classes up to SILENT can stand inside a word. UNCASED letters share no word with others.
LOWER, UPPER, UNCASED, DIGIT, MARK, SILENT, SPACE, NEWLINE, PICTURE, SYMBOL = range(10)


class Characters(NamedTuple):
    classes: Array  # uint8, by code point
    folds: (
        Array  # int32: a code point, or minus the place in `expansions` of several that end with 0
    )
    expansions: Array


@cache
def characters() -> Characters:
    with np.load(TABLE) as stored:
        folds = stored["shifts"] + np.arange(TABLE_SIZE, dtype=np.int32)
        return Characters(stored["classes"], folds, stored["expansions"])


def with_uncased(table: Characters, ranges: list[list[str]]) -> Characters:
    """The table with just the letters of these ranges as UNCASED."""
    classes = np.where(table.classes == UNCASED, np.uint8(LOWER), table.classes)
    for low, high in ranges:
        part = classes[ord(low) : ord(high) + 1]
        part[part == LOWER] = UNCASED
    return table._replace(classes=classes)


@inlined
def class_of(table: Characters, code: int) -> int:
    if code < TABLE_SIZE:
        return int(table.classes[code])
    return LOWER if code < 0x40000 else SILENT  # rare ideographs; then tags and private use


@inlined
def fold_of(table: Characters, code: int) -> int:
    return int(table.folds[code]) if code < TABLE_SIZE else int(code)


@inlined
def fold_at(codes: Array, i: int, stop: int, table: Characters) -> int:
    return fold_of(table, codes[i]) if i < stop else 0


@inlined
def class_at(codes: Array, i: int, stop: int, table: Characters) -> int:
    return class_of(table, codes[i]) if i < stop else SPACE


def read_lines(path: Path) -> list[list[str]]:
    """The rows of one of our own data files, split at tabs. A missing file has none."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [line.split("\t") for line in lines if line and not line.startswith("# ")]
