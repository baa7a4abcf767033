"""Keys: the 62-bit fingerprints that stand for words, phrases and word pieces.

Saved lexicons hold keys, so `mix` and `EMPTY` are part of the file format.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from sentail.text.kernels import Array, inlined, kernel
from sentail.text.overflow import wrapping_product

_BITS = 62
_MASK = (1 << _BITS) - 1
_MULTIPLIER = 0x1E3779B97F4A7C15
EMPTY = 0x2545F4914F6CDD1D


@inlined
def mix(key: int, value: int) -> int:
    """Extend `key` by one code point, or by another key."""
    key = wrapping_product(key ^ value, _MULTIPLIER) & _MASK
    return key ^ (key >> 29)


def key_of(letters: str) -> int:
    """The key of a word that is folded already."""
    return reduce(mix, map(ord, letters), EMPTY)


@inlined
def join(first: int, second: int) -> int:
    """The key of two words in this order."""
    return mix(mix(first, 32), second)


class Index(NamedTuple):
    """Sorted keys and one greater than any, with the row at which each range of keys starts."""

    keys: Array  # int64
    starts: Array  # int32
    shift: int


def index_of(sorted_keys: Array) -> Index:
    bits = len(sorted_keys).bit_length()
    starts = np.zeros((1 << bits) + 1, np.int32)
    starts[1:] = np.bincount(sorted_keys >> (_BITS - bits), minlength=1 << bits).cumsum()
    return Index(np.append(sorted_keys, _MASK + 1), starts, _BITS - bits)


@inlined
def find(index: Index, key: int) -> int:
    """The first row that holds `key`, or -1."""
    row = index.starts[(key & _MASK) >> index.shift]
    row += index.keys[row] < key  # the usual step, taken with no branch for the CPU to guess
    while index.keys[row] < key:
        row += 1
    return int(row) if index.keys[row] == key else -1


def rows_of(index: Index, keys: Array) -> Array:
    """The int32 row of each key, or -1."""
    rows = np.searchsorted(index.keys, keys).astype(np.int32)
    return np.where(index.keys[rows] == keys, rows, -1)


def take(values: Array, rows: Array, default: float = 0) -> Array:
    """`values[rows]`, with `default` where a row is -1."""
    taken = np.full((len(rows), *values.shape[1:]), default, values.dtype)
    found = rows >= 0
    taken[found] = values[rows[found]]
    return taken


@inlined
def number_distinct(keys: Array) -> tuple[Array, Array]:
    """Number keys in order of appearance: each key's number, and where each number first stands."""
    numbers, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    slots = np.empty(4 * len(keys) + 64, np.int32)
    return numbers, firsts[: _number(keys, numbers, firsts, slots)]


@kernel
def _number(keys: Array, numbers: Array, firsts: Array, slots: Array) -> int:
    count = size = 0
    for i in range(len(keys)):
        if 2 * count >= size:  # the table grows with the distinct keys, to stay in the CPU's cache
            size = max(64, 2 * size)
            while size * 16 < len(keys):
                size *= 2
            for slot in range(size):
                slots[slot] = -1
            for number in range(count):
                slots[_slot(keys, firsts, slots, size, keys[firsts[number]])] = number
        slot = _slot(keys, firsts, slots, size, keys[i])
        if slots[slot] < 0:
            slots[slot], firsts[count] = count, i
            count += 1
        numbers[i] = slots[slot]
    return count


@inlined
def _slot(keys: Array, firsts: Array, slots: Array, size: int, key: int) -> int:
    slot = (key >> 20) & (size - 1)
    while slots[slot] >= 0 and keys[firsts[slots[slot]]] != key:
        slot = (slot + 1) & (size - 1)
    return slot
