"""Sends each text to its language's model, once, in batches on every core."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from sentail.text.batches import even_slices, in_parallel
from sentail.text.encoding import Encoded, encode
from sentail.text.kernels import Array
from sentail.text.routing import UNREAD, route_encoded

if TYPE_CHECKING:
    import polars as pl

R = TypeVar("R")


class Part(NamedTuple):
    """The texts of a batch that are in one language."""

    lang: str
    texts: list[str]
    encoded: Encoded
    rows: Array  # their places among all the texts
    is_read: bool = (
        True  # if not, the texts are blanked, and `lang` is only a model to hand them to
    )

    @property
    def code(self) -> str:
        """Their language, as callers are told it."""
        return self.lang if self.is_read else UNREAD


def in_parts(
    texts: list[str], codes: tuple[str, ...], work: Callable[[Part], R]
) -> tuple[list[Array], list[R]]:
    """The rows of each part, and what `work` made of it. Unread texts come as blanks."""

    def one_batch(rows: slice) -> list[tuple[Array, R]]:
        batch, places = texts[rows], np.arange(rows.start, rows.stop)
        encoded = encode(batch)
        found = route_encoded(encoded, codes) if len(codes) > 1 else places[:0]
        present = sorted(set(found.tobytes())) or [0]
        if len(present) == 1 and present[0] < len(codes):
            return [(places, work(Part(codes[present[0]], batch, encoded, places)))]
        parts = []
        for place in present:
            own = np.flatnonzero(found == place)
            if place < len(codes):
                its_texts = [batch[row] for row in own.tolist()]
                part = Part(codes[place], its_texts, encoded.at(own), places[own])
            else:
                blanks, lang = [""] * len(own), codes[present[0] % len(codes)]
                part = Part(lang, blanks, encode(blanks), places[own], is_read=False)
            parts.append((part.rows, work(part)))
        return parts

    done = [part for batch in in_parallel(one_batch, even_slices(texts)) for part in batch]
    return [rows for rows, _ in done], [result for _, result in done]


def joined_arrays(rows: list[Array], parts: list[Array]) -> Array:
    """Arrays with a column for each text of a part, as one in the texts' order."""
    if len(parts) == 1:
        return parts[0]
    joined = np.empty((len(parts[0]), sum(map(len, rows))))
    for own, part in zip(rows, parts, strict=True):
        joined[:, own] = part
    return joined


def joined_tables(rows: list[Array], parts: list["pl.DataFrame"]) -> "pl.DataFrame":
    """Tables with a row for each text, or with a text's number in `row`, as one in order."""
    import polars as pl

    if len(parts) == 1:
        return parts[0]
    if "row" in parts[0]:
        rows = [own[part["row"].to_numpy()] for own, part in zip(rows, parts, strict=True)]
    table, texts = pl.concat(parts), np.concatenate(rows)
    table = table.with_columns(row=texts) if "row" in table else table
    return table[texts.argsort(kind="stable")] if (np.diff(texts) < 0).any() else table
