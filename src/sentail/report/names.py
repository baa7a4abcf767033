"""Names, which take no article but are what most tweets are about. Capitals give them away."""

import polars as pl

from sentail.report.terms import Terms, beside

CAPITAL = r"\p{Lu}"
_LONGEST = 3  # words: a longer run of capitals is a headline, or shouting


class Names:
    """Runs of capitalised words, of those for which `is_eligible` holds."""

    def __init__(self, terms: Terms, is_eligible: pl.Expr) -> None:
        self._terms = terms
        is_capital = terms.each(is_eligible & pl.col("written").str.contains(CAPITAL))
        capital = pl.col("capital")
        uses = terms.uses.with_columns(capital=is_capital, place=pl.int_range(pl.len()))
        self._capitals = (
            uses.with_columns(
                run=(capital & ~beside(-1, capital)).cum_sum(),
                follows_word=beside(-1, terms.each(pl.col("is_word"))),
            )
            .filter(capital)
            .with_columns(words=pl.len().over("run"))
        )

    def single(self) -> pl.Series:
        """For each use, whether it is a name of one word. A sentence's first word does not tell."""
        places = self._capitals.filter("follows_word", words=1)["place"]
        return pl.repeat(False, self._terms.uses.height, eager=True).scatter(places, True)

    def several(self) -> pl.DataFrame:
        """Each clause's names of several words, as `form`, `term` and `bare`."""
        words = self._capitals.filter(pl.col("words").is_between(2, _LONGEST))
        return (
            self._terms.spelled_out(words, "written")
            .group_by("run", maintain_order=True)
            .agg(pl.col("row", "clause", "feeling", "place").first(), form="written")
            .with_columns(pl.col("form").list.join(" "))
            .with_columns(**dict.fromkeys(["term", "bare"], pl.col("form").str.to_lowercase()))
            .unique(["clause", "term"], keep="first")
            .drop("run")
        )
