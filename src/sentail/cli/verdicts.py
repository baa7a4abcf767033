"""What `entail` adds to its rows, and the share of them that `--fail-under` looks at."""

import logging
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from sentail.cli.outputs import write_results
from sentail.cli.pairing import Pairing
from sentail.cli.scheduling import Cluster
from sentail.tables.cells import as_text
from sentail.tables.columns import Role, append_columns
from sentail.tables.writing import Reshape

if TYPE_CHECKING:
    from sentail import Checker

_ENTAILED = pl.col("verdict") == "entailment"
_SHOWN_CLAIMS = ["row", "claim", "verdict", "reason", "passage"]
_log = logging.getLogger("sentail")


class Share:
    """Counts the rows that are entailed."""

    def __init__(self) -> None:
        self._entailed = self._rows = 0

    def add(self, entailed: int, rows: int) -> None:
        self._entailed += entailed
        self._rows += rows

    def reaches(self, least: float) -> bool:
        """Whether the share is `least` or more, with a note either way. No rows are none."""
        share = self._entailed / max(self._rows, 1)
        _log.warning(
            f"{self._entailed:,} of {self._rows:,} row(s) are entailed ({share:.1%}), which "
            f"{'meets' if share >= least else 'is below'} --fail-under {least:g}."
        )
        return share >= least


@dataclass(frozen=True)
class Verdicts:
    """Checks batches of a table, here or on a worker. `columns` names the column of each role."""

    checker: "Checker"
    pairing: Pairing
    columns: dict[Role, str]
    by_claim: bool
    bulky: str | None  # the column that would be too long to repeat for each claim

    def write(self, batches: Iterator[pl.DataFrame], output: Path | None, count_all: bool) -> Share:
        """Check and write the rows. With `count_all`, also those that a terminal doesn't show."""
        share = Share()

        def counted(batch: pl.DataFrame) -> pl.DataFrame:
            results = self.of(batch)
            share.add(*self.entailed(batch, results))
            return results

        shown = _SHOWN_CLAIMS if self.by_claim else list(self.columns.values())
        write = partial(write_results, doing="Checking", shown=shown, reshape=self._reshape)
        if count_all and output is None and sys.stdout.isatty():
            batches, every_batch = tee(batches)
            write(batches, self.of, None)
            del batches  # or it would keep every batch
            for batch in every_batch:
                counted(batch)
        else:
            write(batches, counted, output)
        return share

    def write_on(self, cluster: Cluster, first: pl.DataFrame) -> Share:
        share = Share()
        work = first, self.of, self.entailed
        for part in cluster.write_results(*work, reshape=self._reshape, doing="Checking"):
            share.add(*part)
        return share

    @property
    def _reshape(self) -> Reshape | None:
        return partial(_spread, self.bulky) if self.by_claim else None

    def of(self, batch: pl.DataFrame) -> pl.DataFrame:
        """A row of results for each row. By claim, its one column holds a list of claims."""
        rows = pl.DataFrame({role: as_text(batch[name]) for role, name in self.columns.items()})
        sides = self.pairing.sides(rows)
        if not self.by_claim:
            return self.checker.check_many(*sides, support=True)
        claims = self.checker.claims(*sides)
        if self.pairing.source:
            names = pl.Series(list(self.pairing.documents), dtype=pl.String)
            claims = claims.with_columns(document=names.gather(claims["source"]))
        listed = claims.group_by("row", maintain_order=True).agg(
            claims=pl.struct(pl.exclude("row"))
        )
        return listed.drop("row")

    def entailed(self, batch: pl.DataFrame, results: pl.DataFrame) -> tuple[int, int]:
        """How many of a batch's rows are entailed, and how many it has."""
        if not self.by_claim:
            return results.filter(_ENTAILED).height, batch.height
        each = pl.element().struct.field("verdict") == "entailment"
        return int(results["claims"].list.eval(each).list.all().sum()), batch.height


def _spread(left_out: str | None, rows: pl.DataFrame, first_row: int) -> pl.DataFrame:
    """Rows that end in a list of claims, as a row for each."""
    *own, listed = rows.columns
    claims = rows.select(claims=listed).with_row_index("row").explode("claims").unnest("claims")
    kept = [rows[name].gather(claims["row"]) for name in own if name != left_out]
    numbered = claims.with_columns(pl.col("row").cast(pl.Int64) + first_row)
    return append_columns(pl.DataFrame(kept), numbered)
