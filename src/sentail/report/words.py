"""The words that drive each side, those that the lexicon lacks, and the texts that are mixed."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.lexicon import scoring
from sentail.lexicon.aspects.batch import Batch
from sentail.lexicon.model import NEUTRAL
from sentail.report.tally import Tally
from sentail.text.kernels import Array
from sentail.text.scanner import EMOJI, WORD

MOST_DRIVERS, MOST_UNKNOWN = 12, 30
_DECIDING_SHARE = 0.5  # of the weight of a text's strongest span
_SIGNS = {"negative": -1, "positive": 1, "unknown": 0}
_SHORTEST_UNKNOWN, _LONGEST_WORD = 3, 60
_MOST_LOPSIDED = 3  # clauses against one in a mixed text: any long text has some of each side


class Word(NamedTuple):
    spelling: str
    texts: int


class Words:
    """Adds up what `notable_words` finds."""

    def __init__(self) -> None:
        self._tally = Tally("sign", "key", "spelling")

    def add(self, words: pl.DataFrame) -> None:
        self._tally.add(words)

    def drivers(self, side: str) -> list[Word]:
        """The terms that were among the strongest in the most texts of this sentiment."""
        return self._commonest(side)[:MOST_DRIVERS]

    def unknown(self) -> list[Word]:
        return [word for word in self._commonest("unknown") if word.texts > 1]

    def _commonest(self, kind: str) -> list[Word]:
        """Each term under its most usual spelling."""
        if self._tally.table.is_empty():
            return []
        table = self._tally.table.filter(sign=_SIGNS[kind])
        table = table.sort(-pl.col("count"), pl.col("spelling").str.len_chars(), "spelling")
        words = table.group_by("key").agg(pl.col("spelling").first(), pl.col("count").sum())
        words = words.sort("count", "spelling", descending=[True, False]).head(MOST_UNKNOWN)
        return [Word(*row) for row in words["spelling", "count"].iter_rows()]


def notable_words(batch: Batch) -> pl.DataFrame:
    """The `count` of texts for each `sign`, `key` and `spelling`. An unknown word's sign is 0."""
    tokens = batch.tokens
    first, last, sign = map(np.concatenate, zip(_drivers(batch), _unknown(batch), strict=True))
    # "Isn't good" and "not good" are one term.
    term = np.where(batch.context.width[last] > 0, batch.context.term[last], tokens.key[last])
    key = term ^ batch.scored.features.negated[last]
    written = tokens.key[first] ^ (tokens.key[last] >> 1)
    uses = pl.DataFrame(
        {
            "row": batch.row[first],
            "sign": sign,
            "key": key,
            "written": written,
            "first": first,
            "last": last,
        }
    ).filter(tokens.end[last] - tokens.start[first] <= _LONGEST_WORD)
    words = (
        uses.unique(["row", "sign", "key"], keep="first", maintain_order=True)
        .group_by("sign", "key", "written")
        .agg(pl.col("first", "last").first(), count=pl.len().cast(pl.Int64))
    )
    first, last = words["first"].to_numpy(), words["last"].to_numpy()
    spelling = batch.cut(batch.row[first], tokens.start[first], tokens.end[last])
    return words.select("sign", "key", "count", spelling=spelling.str.to_lowercase())


def _drivers(batch: Batch) -> tuple[Array, Array, Array]:
    """The first and last token and the sign of each span that decided its text."""
    spans = batch.spans
    sign = (batch.scored.results[scoring.LABEL] - NEUTRAL).astype(np.int8)[spans.row]
    toward, strongest = spans.weight * sign, np.zeros(len(batch.texts))
    np.maximum.at(strongest, spans.row, toward)
    decides = np.flatnonzero((toward > 0) & (toward >= _DECIDING_SHARE * strongest[spans.row]))
    first = batch.token_at(spans.row[decides], spans.start[decides])
    last = batch.token_at(spans.row[decides], spans.end[decides] - 1)
    opinions = np.append(0, np.cumsum((batch.opinion != 0) & (batch.tokens.kind <= EMOJI)))
    kept = opinions[last + 1] > opinions[first]
    return first[kept], last[kept], sign[decides[kept]]


def _unknown(batch: Batch) -> tuple[Array, Array, Array]:
    tokens = batch.tokens
    is_word = (tokens.kind == WORD) & (tokens.end - tokens.start >= _SHORTEST_UNKNOWN)
    is_unknown = (batch.scored.features.row < 0) & (batch.context.width == 1) & ~batch.is_stop
    found = np.flatnonzero(is_word & is_unknown)
    return found, found, np.zeros(len(found), np.int8)


def is_mixed(batch: Batch) -> Array:
    """Whether each text has positive and negative clauses, each with an opinion of its side."""
    opinions = np.flatnonzero(batch.opinion)
    clause, sign = batch.clause[opinions], batch.opinion[opinions]
    leaning = np.bincount(batch.clause, batch.scored.weights[:, 0])
    counts = []
    for side in (-1, 1):
        own = np.flatnonzero((sign == side) & (side * leaning[clause] > 0))
        own = own[np.diff(clause[own], prepend=-1) != 0]
        counts.append(np.bincount(batch.row[opinions[own]], minlength=len(batch.texts)))
    fewer, more = np.sort(counts, axis=0)
    return np.asarray((fewer > 0) & (more <= _MOST_LOPSIDED * fewer))
