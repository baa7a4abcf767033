"""Strings as the code points that kernels read."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from sentail.text.kernels import Array, expect


class Encoded(NamedTuple):
    codes: Array  # int32
    starts: Array  # int64, by text: where it lies among the codes
    stops: Array

    def at(self, rows: Array) -> "Encoded":
        return Encoded(self.codes, self.starts[rows], self.stops[rows])


def encode(texts: Sequence[str]) -> Encoded:
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.int32)
    expect(len(codes))
    bounds = np.fromiter(accumulate(map(len, texts), initial=0), np.int64, len(texts) + 1)
    return Encoded(codes, bounds[:-1], bounds[1:])
