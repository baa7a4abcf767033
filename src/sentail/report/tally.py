"""What is kept of a stream of batches, in memory that does not grow with it."""

from collections.abc import Sequence

import polars as pl

_MOST_KEYS = 200_000
_MOST_BYTES_A_KIND = 8_000_000


def count_each(column: str, values: Sequence[str]) -> list[pl.Expr]:
    """A column for each value, with 1 in the rows that have it. A `Tally` adds them up."""
    return [(pl.col(column) == value).cast(pl.Int64).alias(value) for value in values]


class Tally:
    """Rows counted by key as `count`, with their other columns summed.

    Past `most` keys the rarer half is forgotten, which leaves the frequent keys' counts whole.
    """

    def __init__(self, *keys: str, most: int = _MOST_KEYS) -> None:
        self._keys, self._most = keys, most
        self._table = pl.DataFrame()
        self._waiting: list[pl.DataFrame] = []

    def add(self, rows: pl.DataFrame) -> None:
        if "count" not in rows:
            rows = rows.with_columns(count=pl.lit(1, pl.Int64))
        self._waiting.append(own_copy(rows.group_by(self._keys).sum()))
        # Merging goes through the whole table, so it waits until there is as much to add.
        if sum(map(len, self._waiting)) > self._table.height:
            self._merge()

    @property
    def table(self) -> pl.DataFrame:
        if self._waiting:
            self._merge()
        return self._table

    def _merge(self) -> None:
        table = pl.concat([self._table, *self._waiting]).group_by(self._keys).sum()
        if table.height > self._most:
            table = table.top_k(self._most // 2, by=["count", *self._keys])
        self._table, self._waiting = own_copy(table), []


class Shortlist:
    """The first rows of each kind, in the order of a column `rank`."""

    def __init__(self, *kinds: str, each: int) -> None:
        self._kinds, self._each = kinds, each
        self.table = pl.DataFrame()

    def add(self, rows: pl.DataFrame) -> None:
        size = pl.sum_horizontal(pl.col(pl.String).str.len_bytes().cast(pl.Int64))
        is_early = pl.int_range(pl.len()).over(self._kinds) < self._each
        fits = (size.cum_sum() - size).over(self._kinds) < _MOST_BYTES_A_KIND
        ranked = pl.concat([self.table, rows]).sort("rank", "row", nulls_last=True)
        self.table = own_copy(ranked.filter(is_early & fits))


def own_copy(table: pl.DataFrame) -> pl.DataFrame:
    """A string is a view of its batch's buffer, and would keep all of that alive."""
    return table.with_columns(pl.col(pl.String) + "").rechunk()
