"""Many short strings as one array of bytes, which loads and reorders far quicker than a list."""

from collections.abc import Sequence

import numpy as np

from sentail.text.kernels import Array


def pack_strings(strings: Sequence[str]) -> Array:
    """A line break inside a string becomes a space."""
    joined = "\n".join([*strings, ""])
    if joined.count("\n") > len(strings):
        return pack_strings([string.replace("\n", " ") for string in strings])
    return np.frombuffer(joined.encode(errors="replace"), np.uint8)


def unpack_strings(packed: Array) -> list[str]:
    return packed.tobytes().decode(errors="replace").split("\n")[:-1]


def pick_strings(packed: Array, rows: Array) -> Array:
    """The strings at `rows`, still packed. With no strings to pick from, there are none."""
    if not len(packed):
        return packed
    bounds = np.concatenate([[0], np.flatnonzero(packed == ord("\n")) + 1])
    starts, sizes = bounds[rows], np.diff(bounds)[rows]
    places: Array = np.repeat(starts - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
    return packed[places]
