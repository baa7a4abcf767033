"""What is known ahead about each spelling: its rarity, its root and its vector."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentail.text.kernels import Array

DATA = Path(__file__).parents[1] / "data"
RAREST = 255
VECTOR_LENGTH = 127  # of a vector before its components are rounded


class WordTable(NamedTuple):
    """One row a folded spelling. scripts/build_word_tables.py makes the shipped ones."""

    keys: Array  # sorted
    rarity: Array  # from 0 to RAREST
    root: Array  # a number that words of one root share, from 1; 0 for none
    vectors: Array


@cache
def shipped_table(lang: str) -> WordTable:
    with np.load(DATA / lang / "words.npz") as stored:
        return WordTable(*(stored[name] for name in WordTable._fields))


def rarity_of(shares: Array) -> Array:
    """0 for a word that makes up a hundredth of all text, and RAREST for one in ten million."""
    return np.asarray(np.round(RAREST * np.clip((-np.log10(shares) - 2) / 5, 0, 1)), np.uint8)


def counted_table(keys: Array) -> WordTable:
    """A table with no roots or vectors, from the lemma keys of a corpus."""
    distinct, counts = np.unique(keys, return_counts=True)
    size = len(distinct)
    return WordTable(
        distinct,
        rarity_of(counts / max(len(keys), 1000)),
        np.zeros(size, np.int32),
        np.zeros((size, 1), np.int8),
    )
