"""Sends each text to its language's model, in batches on every core."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from sentail.lexicon.model import Model
from sentail.text.batches import even_slices, in_parallel
from sentail.text.kernels import Array
from sentail.text.tokens import Tokens, tokenise

if TYPE_CHECKING:
    import polars as pl

# Gives a row for each text, or any rows with their text's number in a column named `row`.
Work = Callable[[list[str], Tokens, Model], "pl.DataFrame"]


def in_batches(
    texts: list[str], work: Work, lang: str | None, model_of: Callable[[str], Model]
) -> "pl.DataFrame":
    """`work`'s tables as one. With no `lang`, each text is Arabic or English by its letters."""
    import polars as pl

    def one_batch(rows: slice) -> pl.DataFrame:
        batch = texts[rows]
        tokens = tokenise(batch, lang)
        mostly_arabic = 2 * int(tokens.arabic.sum()) > len(batch)
        usual, other = ("ar", "en") if mostly_arabic else ("en", "ar")
        table = work(batch, tokens, model_of(lang or usual))
        is_stray = tokens.arabic != mostly_arabic
        if not lang and is_stray.any():
            strays = [batch[row] for row in np.flatnonzero(is_stray).tolist()]
            table = _replace_rows(table, is_stray, work(strays, tokenise(strays), model_of(other)))
        return table.with_columns(pl.col("row") + rows.start) if "row" in table else table

    tables = in_parallel(one_batch, even_slices(texts))
    return pl.concat(tables) if len(tables) > 1 else tables[0]


def _replace_rows(table: "pl.DataFrame", chosen: Array, redone: "pl.DataFrame") -> "pl.DataFrame":
    """Put `redone` in place of the chosen texts."""
    import polars as pl

    def texts_of(part: pl.DataFrame) -> Array:
        return part["row"].to_numpy() if "row" in part else np.arange(len(part))

    kept = ~chosen[texts_of(table)]
    rows = np.concatenate([texts_of(table)[kept], np.flatnonzero(chosen)[texts_of(redone)]])
    order = rows.argsort(kind="stable")
    merged = pl.concat([table.filter(kept), redone])[order]
    return merged.with_columns(row=rows[order]) if "row" in merged else merged
