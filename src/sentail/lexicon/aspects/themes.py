"""Themes in whole collections of texts: choosing them, finding them and counting them."""

import logging
from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

import polars as pl

from sentail.lexicon.aspects import choosing, subjects
from sentail.lexicon.aspects.catalogue import EXCLUDED, Theme, Themes, as_themes, shipped_themes
from sentail.lexicon.aspects.mentions import Mentions, find_mentions
from sentail.lexicon.routing import joined_tables
from sentail.tables.terminal import listed

if TYPE_CHECKING:
    from sentail.lexicon import Lexicon

_COUNTS = ("texts", "negative", "positive")


def settle_themes(lexicon: "Lexicon", texts: list[str], given: Themes | None) -> tuple[Theme, ...]:
    """The themes that are `given`, or else those that fit a sample of the texts.

    Settle them once for a file, and pass them with each of its batches.

    >>> from sentail import Lexicon
    >>> settle_themes(Lexicon.default(), ["The zip is awful", "A terrible zip"], None)[-1].name
    'zip'
    """
    if given is not None:
        return as_themes(given)
    sample = [texts[row] for row in choosing.sampled_rows(len(texts))]
    batches = lexicon.map_batches(sample, lambda batch: batch)[1]
    names = shipped_themes(lexicon.codes)
    uses = chain.from_iterable(map(choosing.shipped_term_uses, batches))
    shipped = tuple(choosing.fitting_themes(names, uses))
    nouns, complaints = zip(*(subjects.noun_uses(batch, shipped) for batch in batches), strict=True)
    found = subjects.frequent_subjects(pl.concat(nouns), sum(complaints), len(sample))
    return *shipped, *(subject for subject in found if subject.name not in names)


def mention_table(lexicon: "Lexicon", texts: list[str], themes: tuple[Theme, ...]) -> pl.DataFrame:
    """What `Lexicon.aspects` gives, with no note on themes that match nothing."""
    find = partial(find_mentions, themes=themes)
    return joined_tables(*lexicon.map_batches(texts, lambda batch: find(batch).explained_table()))


def theme_columns(lexicon: "Lexicon", texts: list[str], themes: tuple[Theme, ...]) -> pl.DataFrame:
    """A column for each theme: how each text feels about it, or null if it does not mention it."""
    by_text = joined_tables(
        *lexicon.map_batches(texts, lambda b: find_mentions(b, themes).by_text())
    )
    columns = []
    for theme in themes:
        own, empty = by_text.filter(theme=theme.name), pl.Series(theme.name, dtype=pl.String)
        columns.append(
            empty.extend_constant(None, len(texts)).scatter(own["row"], own["sentiment"])
        )
    return pl.DataFrame(columns)


class ThemeCounts:
    """Adds up batches in flat memory.

    >>> from sentail import Lexicon
    >>> ThemeCounts.of(Lexicon.default(), ["Too pricey"], as_themes(["price"])).table().row(0)
    ('price', 'pricey', 1, 1, 0)
    """

    def __init__(self) -> None:
        self._texts = pl.DataFrame(schema={"theme": pl.String, **dict.fromkeys(_COUNTS, pl.Int64)})
        self._terms = pl.DataFrame(
            schema={"theme": pl.String, "term": pl.String, "count": pl.Int64}
        )

    @classmethod
    def of(cls, lexicon: "Lexicon", texts: list[str], themes: tuple[Theme, ...]) -> "ThemeCounts":
        counts = cls()
        for part in lexicon.map_batches(texts, lambda b: cls.in_batch(find_mentions(b, themes)))[1]:
            counts.add(part)
        return counts

    @classmethod
    def in_batch(cls, mentions: Mentions) -> "ThemeCounts":
        counts, sentiment = cls(), pl.col("sentiment")
        sides = ((sentiment == side).sum().alias(side) for side in _COUNTS[1:])
        texts = mentions.by_text().group_by("theme").agg(pl.len().alias("texts"), *sides)
        counts._texts, counts._terms = texts.cast(counts._texts.schema), mentions.term_counts()
        return counts

    def add(self, other: "ThemeCounts") -> None:
        self._texts = pl.concat([self._texts, other._texts]).group_by("theme").sum()
        self._terms = pl.concat([self._terms, other._terms]).group_by("theme", "term").sum()

    def table(self, themes: Iterable[Theme] = ()) -> pl.DataFrame:
        """What `Lexicon.themes` gives. A user's own `themes` have a row even with no texts."""
        order = [pl.col("term").str.starts_with(EXCLUDED), -pl.col("count"), "term"]
        terms = self._terms.sort(order).group_by("theme").agg(terms=pl.col("term").str.join(", "))
        table = self._texts.join(terms, "theme").select("theme", "terms", *_COUNTS)
        unseen = [
            (t.name, ", ".join(t.terms), 0, 0, 0)
            for t in themes
            if t.is_given and t.name not in table["theme"]
        ]
        table = pl.concat([table, pl.DataFrame(unseen, table.schema, orient="row")])
        return table.sort("negative", "texts", "theme", descending=[True, True, False])


def note_unmatched(themes: Iterable[Theme], found: Iterable[str]) -> None:
    """Tell which of a user's themes no text mentions."""
    seen = set(found)
    if unmatched := [theme.name for theme in themes if theme.is_given and theme.name not in seen]:
        logging.getLogger("sentail").warning(
            f"No text mentions the theme{'s' * (len(unmatched) > 1)} {listed(unmatched)}. "
            "Check the spelling, or list its terms in a file of themes."
        )
