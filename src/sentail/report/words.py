"""The words that drive each side, and those that the lexicon lacks."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.report.tally import Tally
from sentail.report.terms import OPINION

MOST_DRIVERS, MOST_UNKNOWN = 12, 30
_DECIDING_SHARE = 0.5  # of the weight of a text's strongest term
_PUNCTUATION = r"^(?:\p{P}|[.,!?؟…-]+)$"
_WORTH_LISTING = r"^[^\d\s]\S{2,}$"  # not "17th", "8pm" or "in spite of"


class Word(NamedTuple):
    spelling: str
    texts: int


class Words:
    def __init__(self) -> None:
        self._drivers = Tally("side", "term", "negated", "spelling")
        self._unknown = Tally("term", "spelling")

    def add(self, terms: pl.DataFrame, sentiments: pl.Series) -> None:
        side = sentiments.gather(terms["row"])
        toward = terms["weight"] * side.replace_strict({"positive": 1, "negative": -1}, default=0)
        strongest = np.zeros(len(sentiments))
        np.maximum.at(strongest, terms["row"].to_numpy(), toward.to_numpy())
        decides = (toward > 0) & (toward >= _DECIDING_SHARE * strongest[terms["row"].to_numpy()])
        # A phrase has no lemma: it is spelled as its batch first met it.
        term = pl.when(pl.col("form").str.contains(" ")).then("bare").otherwise("term")
        drivers = (
            terms.with_columns(side=side, negator=_negator(), strength=toward, term=term)
            .filter(decides, ~pl.col("stop"), pl.col("alone").abs() >= OPINION / 2)
            .filter(~pl.col("form").str.contains(_PUNCTUATION))
            .unique(["row", "term", "negated"], keep="first")
        )
        spelling = pl.concat_str("negator", "form", separator=" ", ignore_nulls=True)
        self._drivers.add(drivers.select("side", "term", "negated", "strength", spelling=spelling))

        unknown = terms.filter("is_word", ~pl.col("known"), ~pl.col("stop"))
        # An unknown word has no lemma either, so it goes by its letters.
        unknown = unknown.filter(pl.col("form").str.contains(_WORTH_LISTING))
        self._unknown.add(
            unknown.unique(["row", "bare"], keep="first").select(term="bare", spelling="form")
        )

    def drivers(self, side: str) -> list[Word]:
        """The terms that were among the strongest in the most texts of this sentiment."""
        table = self._drivers.table.filter(side=side)
        return _commonest(table, ["term", "negated"], pl.col("strength").sum())[:MOST_DRIVERS]

    def unknown(self) -> list[Word]:
        return [
            word for word in _commonest(self._unknown.table, ["term"], pl.len()) if word.texts > 1
        ]


def _negator() -> pl.Expr:
    """For a negated term, the word that negates it, unless that is the term itself."""
    negated, own = pl.col("negated"), pl.col("self_negated")
    # "isn't" and "wasn't" are two terms each, and the second reads as "not".
    spelled = pl.when(pl.col("term") == "not").then("term").otherwise("form")
    could_negate = own | (~negated & pl.col("is_word"))
    return pl.when(negated & ~own).then(pl.when(could_negate).then(spelled).forward_fill())


def _commonest(table: pl.DataFrame, keys: list[str], tiebreak: pl.Expr) -> list[Word]:
    """Each term under its most usual spelling."""
    ranked = table.sort(-pl.col("count"), pl.col("spelling").str.len_chars(), "spelling")
    words = ranked.group_by(keys).agg(
        pl.col("spelling").first(), pl.col("count").sum(), tiebreak=tiebreak.round(6)
    )
    words = words.sort("count", "tiebreak", "spelling", descending=[True, True, False])
    return [Word(*row) for row in words.head(MOST_UNKNOWN)["spelling", "count"].iter_rows()]
