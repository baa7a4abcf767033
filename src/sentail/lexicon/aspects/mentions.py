"""The mentions of themes in a batch, each with its sentiment."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.lexicon import scoring
from sentail.lexicon.aspects.batch import Batch
from sentail.lexicon.aspects.catalogue import AMBIGUOUS, Theme
from sentail.lexicon.aspects.matching import Matcher, Matches, matcher_for
from sentail.lexicon.aspects.nearness import Shares, Targets
from sentail.lexicon.aspects.targets import evidence_of, read_out, shares_of
from sentail.lexicon.model import LABELS, NEGATIVE, NEUTRAL, POSITIVE
from sentail.text import roles
from sentail.text.kernels import Array
from sentail.text.scanner import WORD

_BLAME_COUNTS = 2  # a text complains of a theme unless it praises it more than twice as often


class Mentions(NamedTuple):
    """One row a mention, in the order of the texts."""

    batch: Batch
    themes: tuple[Theme, ...]
    matches: Matches
    shares: Shares
    label: Array  # a place in LABELS
    polarity: Array
    found: Array  # every use of a term, as its place in `matcher.terms`
    matcher: Matcher

    def table(self) -> pl.DataFrame:
        """`row`, `theme`, `term`, `start`, `end`, `sentiment` and `polarity`."""
        tokens, matches = self.batch.tokens, self.matches
        row = self.batch.row[matches.first].astype(np.int64)
        before, exists = self.batch.beside(matches.first, -1)
        is_ending = roles.mask(self.batch.lemmas.role[tokens.form[matches.first]], roles.NEGATORS)
        is_ending &= exists & (tokens.end[before] == tokens.start[matches.first])  # does|n't
        start = tokens.start[matches.first - (is_ending & (tokens.kind[before] == WORD))]
        end = tokens.end[matches.last]
        columns = {
            "row": row,
            "theme": self._names().gather(matches.theme),
            "term": self.batch.cut(row, start, end),
            "start": start.astype(np.int64),
            "end": end.astype(np.int64),
            "sentiment": pl.Series(LABELS).gather(self.label),
            "polarity": self.polarity,
        }
        return pl.DataFrame(columns)

    def explained_table(self) -> pl.DataFrame:
        return self.table().with_columns(evidence=evidence_of(self.batch, self.shares))

    def by_text(self) -> pl.DataFrame:
        """`row`, `theme` and `sentiment` for each theme of each text."""
        row, theme, label = once_a_text(
            self.batch.row[self.matches.first], self.matches.theme, self.label
        )
        sentiment = pl.Series(LABELS).gather(label)
        return pl.DataFrame({"row": row, "theme": self._names()[theme], "sentiment": sentiment})

    def term_counts(self) -> pl.DataFrame:
        """`theme`, `term` as it is listed, and `count`."""
        counts = np.bincount(self.found, minlength=len(self.matcher.terms))
        used = np.flatnonzero(counts)
        terms = [self.matcher.terms[term].removesuffix(AMBIGUOUS) for term in used.tolist()]
        theme = self._names().gather(self.matcher.theme_of[used])
        return pl.DataFrame(
            {"theme": theme, "term": pl.Series(terms, dtype=pl.String), "count": counts[used]}
        )

    def _names(self) -> pl.Series:
        return pl.Series([theme.name for theme in self.themes], dtype=pl.String)


def find_mentions(batch: Batch, themes: tuple[Theme, ...]) -> Mentions:
    matcher = matcher_for(themes, batch.model.vocabulary)
    matches, hidden = matcher.find(batch)
    found = np.concatenate([matches.term, hidden.term])
    matches = matches.at(~_only_describes(batch, matches))
    targets = Targets(matches.first, matches.last)
    shares = shares_of(batch, targets, matches.theme)
    results = read_out(batch, targets, shares, LABELS)
    label, polarity = results[scoring.LABEL].astype(np.int64), results[scoring.POLARITY]
    return Mentions(batch, themes, matches, shares, label, polarity, found, matcher)


def once_a_text(row: Array, theme: Array, label: Array) -> tuple[Array, Array, Array]:
    """From those of each mention, the row, theme and label of each theme of each text."""
    size = np.int64(theme.max(initial=0)) + 1
    pairs, pair = np.unique(row * size + theme, return_inverse=True)
    blame, praise = (np.bincount(pair, label == side) for side in (NEGATIVE, POSITIVE))
    is_complaint = (blame > 0) & (_BLAME_COUNTS * blame >= praise)
    label = np.select([is_complaint, praise > 0], [NEGATIVE, POSITIVE], NEUTRAL)
    return pairs // size, pairs % size, label


def _only_describes(batch: Batch, matches: Matches) -> Array:
    """Whether each is an opinion of another match of its theme. "Rude staff" is one mention."""
    is_opinion = batch.opinion[matches.first] != 0
    place = matches.theme * np.int64(len(batch.row) + 1) + batch.clause[matches.first]
    return np.asarray(is_opinion & np.isin(place, place[~is_opinion]))
