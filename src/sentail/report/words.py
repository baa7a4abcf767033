"""The words that drive each side, and those that the lexicon lacks."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.report.tally import Tally
from sentail.report.terms import OPINION, Terms

MOST_DRIVERS, MOST_UNKNOWN = 12, 30
_DECIDING_SHARE = 0.5  # of the weight of a text's strongest term
_SIGNS = {"positive": 1, "negative": -1}
_SPELLING = pl.col("form").alias("spelling")
_PUNCTUATION = r"^(?:\p{P}|[.,!?؟…-]+)$"
_WORTH_LISTING = r"^[^\d\s]\S{2,}$"  # not "17th", "8pm" or "in spite of"


class Word(NamedTuple):
    spelling: str
    texts: int


class Words:
    def __init__(self) -> None:
        self._drivers = Tally("sign", "term", "negated", "spelling")
        self._unknown = Tally("term", "spelling")

    def add(self, terms: Terms, sentiments: pl.Series) -> None:
        self._add_drivers(terms, sentiments)
        is_unknown = pl.col("is_word") & ~pl.col("known") & ~pl.col("stop")
        is_listed = is_unknown & pl.col("form").str.contains(_WORTH_LISTING)
        unknown = terms.uses.select("id", "row").filter(terms.each(is_listed))
        # An unknown word has no lemma, so it goes by its letters.
        unknown = terms.once_in_each(unknown, pl.col("row"), pl.col("bare")).select("id")
        self._unknown.add(
            terms.spelled_out(unknown, pl.col("bare").alias("term"), _SPELLING),
        )

    def _add_drivers(self, terms: Terms, sentiments: pl.Series) -> None:
        rows = terms.uses["row"].to_numpy()
        signs = sentiments.replace_strict(_SIGNS, default=0, return_dtype=pl.Int8).to_numpy()[rows]
        toward, strongest = terms.uses["weight"].to_numpy() * signs, np.zeros(len(sentiments))
        np.maximum.at(strongest, rows, toward)
        decides = (toward > 0) & (toward >= _DECIDING_SHARE * strongest[rows])
        is_worth_naming = pl.all_horizontal(
            ~pl.col("stop"),
            pl.col("alone").abs() >= OPINION / 2,
            ~pl.col("form").str.contains(_PUNCTUATION),
        )
        uses = terms.uses.select(
            "id", "row", "negated", sign=signs, strength=toward, negator=_negator(terms)
        ).filter(pl.lit(decides) & terms.each(is_worth_naming))
        # A phrase has no lemma either: it is spelled as its batch first met it.
        term = pl.when(pl.col("form").str.contains(" ")).then("bare").otherwise("term")
        uses = terms.once_in_each(uses, 2 * pl.col("row") + pl.col("negated"), term).drop("row")
        # "isn't" and "wasn't" are two terms each, and the second reads as "not".
        negators = terms.forms.select(pl.when(term="not").then("term").otherwise("form"))
        negator = pl.lit(negators.to_series()).gather(pl.col("negator"))
        drivers = terms.spelled_out(uses, term.alias("term"), _SPELLING).with_columns(
            spelling=pl.concat_str(negator, "spelling", separator=" ", ignore_nulls=True)
        )
        self._drivers.add(drivers.drop("negator"))

    def drivers(self, side: str) -> list[Word]:
        """The terms that were among the strongest in the most texts of this sentiment."""
        table = self._drivers.table.filter(sign=_SIGNS[side])
        return _commonest(table, ["term", "negated"], pl.col("strength").sum())[:MOST_DRIVERS]

    def unknown(self) -> list[Word]:
        return [
            word for word in _commonest(self._unknown.table, ["term"], pl.len()) if word.texts > 1
        ]


def _negator(terms: Terms) -> pl.Expr:
    """For a negated term, the id of the word that negates it, unless that is the term itself."""
    negated, own = pl.col("negated"), terms.each(pl.col("self_negated"))
    could_negate = own | (~negated & terms.each(pl.col("is_word")))
    return pl.when(negated & ~own).then(pl.when(could_negate).then("id").forward_fill())


def _commonest(table: pl.DataFrame, keys: list[str], tiebreak: pl.Expr) -> list[Word]:
    """Each term under its most usual spelling."""
    ranked = table.sort(-pl.col("count"), pl.col("spelling").str.len_chars(), "spelling")
    words = ranked.group_by(keys).agg(
        pl.col("spelling").first(), pl.col("count").sum(), tiebreak=tiebreak.round(6)
    )
    words = words.sort("count", "tiebreak", "spelling", descending=[True, True, False])
    return [Word(*row) for row in words.head(MOST_UNKNOWN)["spelling", "count"].iter_rows()]
