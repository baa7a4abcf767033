"""Which rows a page shows: all that fit, and otherwise some of every theme, outcome and group."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from sentail.report.tally import own_copy

ALL_THEMES = -1  # the `theme` of a row's entry for the text as a whole
_MOST_BYTES = 16_000_000
_LONGEST_COUNTED = 100_000  # so that one huge text does not crowd out the rest


class Examples:
    """Keeps, in flat memory, the rows that come first in some stratum of a random order.

    A row has an *entry* for itself and one for each of its themes, with `id`, `theme`, `outcome`
    and a column for each breakdown. A stratum is a theme and an outcome, alone or in one group.
    """

    def __init__(self, breakdowns: Sequence[str], most: int) -> None:
        self._breakdowns, self._most = breakdowns, most
        self._random = np.random.default_rng(0)
        self.rows, self.entries = pl.DataFrame(), pl.DataFrame()

    def add(self, rows: pl.DataFrame, entries: pl.DataFrame) -> None:
        rows = rows.with_columns(draw=self._random.random(rows.height))
        entries = entries.join(rows["id", "draw"], "id")
        self.rows, self.entries = pl.concat([self.rows, rows]), pl.concat([self.entries, entries])
        if self.rows.height > 3 * self._most or self.rows.estimated_size() > 3 * _MOST_BYTES:
            # Spare ones, since the groups are known only at the end.
            self.rows = own_copy(self.first(self.entries, self._most * 3 // 2))
            self.entries = self.entries.join(self.rows.select("id"), "id", how="semi")

    def first(self, entries: pl.DataFrame, count: int) -> pl.DataFrame:
        """The rows in order of need: the first of every stratum, then the second, and so on."""
        strata = [pl.struct("theme", "outcome", *by).hash() for by in [(), *zip(self._breakdowns)]]
        entries = entries.sort("draw").select(
            "id", *(s.alias(str(n)) for n, s in enumerate(strata))
        )
        # Each breakdown gets an equal part of the page, however many groups it has.
        turns = (
            (pl.int_range(pl.len()).over(name) + 0.5) * pl.col(name).n_unique()
            for name in entries.columns[1:]
        )
        need = entries.select("id", turn=pl.min_horizontal(turns)).group_by("id").min()
        size = pl.sum_horizontal(pl.col(pl.String).str.len_bytes().cast(pl.Int64))
        size = size.clip(upper_bound=_LONGEST_COUNTED)
        rows = self.rows.join(need, "id").sort("turn", "draw").head(count)
        return rows.filter(size.cum_sum() - size < _MOST_BYTES).drop("turn")
