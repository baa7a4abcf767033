"""Which themes fit some texts: the shipped ones, less the terms that mean something else there."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import numpy as np
import polars as pl

from sentail.lexicon.aspects.batch import Batch
from sentail.lexicon.aspects.catalogue import AMBIGUOUS, Theme, shipped_themes
from sentail.lexicon.aspects.matching import matcher_for
from sentail.lexicon.aspects.subjects import is_written_as_name

SAMPLE_ROWS = 20_000
_FEW_USES = 4  # too few to show that a term has another meaning
_MOST_PER_CERTAIN = 3  # uses of an ambiguous term for each of its theme's certain ones
_MOST_AS_NAME = 0.6
_SPREAD = np.uint64(0x9E3779B97F4A7C15)  # multiples of the golden ratio fall evenly, with no period


def sample_of(batches: Iterable[pl.Series]) -> pl.Series:
    """Texts from all through the batches, in order. How they are cut up makes no difference."""
    kept, seen = pl.DataFrame(schema={"text": pl.String, "draw": pl.UInt64}), 0
    for texts in batches:
        draw = np.arange(seen, seen + len(texts), dtype=np.uint64) * _SPREAD
        kept = pl.concat([kept, pl.DataFrame({"text": texts, "draw": draw})])
        kept, seen = kept.filter(pl.col("draw").rank() <= SAMPLE_ROWS), seen + len(texts)
    return kept["text"]


def sampled(
    batches: Iterator[pl.DataFrame],
    texts_in: Callable[[pl.DataFrame], pl.Series],
    reopen: Callable[[], Iterator[pl.DataFrame]] | None,
) -> tuple[list[str], Iterator[pl.DataFrame]]:
    """A sample of the texts, and all the batches again.

    A large input is read twice. If it cannot be reopened, its first rows are the sample.
    """
    seen = []
    for batch in batches:
        seen.append(batch)
        if sum(map(len, seen)) > SAMPLE_ROWS:
            if reopen:
                return sample_of(map(texts_in, chain(seen, batches))).to_list(), reopen()
            break
    # iter() lets go of the list once it is spent, so that memory stays flat.
    return sample_of(map(texts_in, seen)).to_list(), chain(iter(seen), batches)


def sampled_rows(count: int) -> list[int]:
    """The rows that `sample_of` would take from so many."""
    draw = np.arange(count, dtype=np.uint64) * _SPREAD
    return sorted(np.argsort(draw)[:SAMPLE_ROWS].tolist())


def shipped_term_uses(batch: Batch) -> list[tuple[str, str, int, int]]:
    """Each theme and term that the batch has, with its uses, and how many look like a name."""
    themes = tuple(map(Theme, shipped_themes([batch.lang])))
    matcher = matcher_for(themes, batch.model.vocabulary)
    matches = matcher.find(batch)[0]
    uses = np.bincount(matches.term)
    as_name = np.bincount(matches.term, is_written_as_name(batch)[matches.first])
    return [
        (themes[matcher.theme_of[term]].name, matcher.terms[term], uses[term], as_name[term])
        for term in np.flatnonzero(uses).tolist()
    ]


def fitting_themes(names: list[str], found: Iterable[tuple[str, str, int, int]]) -> list[Theme]:
    """The themes of these `names`, each without the ambiguous terms that `found` speaks against.

    One that several themes list goes to the theme with the most certain terms in the texts. It is
    left out if it far outnumbers those, as "app" does in reviews of an app, or is mostly a name.
    """
    uses, as_name, certain = Counter[tuple[str, str]](), Counter[tuple[str, str]](), Counter[str]()
    for theme, term, count, named in found:
        if term.endswith(AMBIGUOUS):
            uses[theme, term] += count
            as_name[theme, term] += named
        else:
            certain[theme] += count
    owner: dict[str, str] = {}
    for theme, term in sorted(uses, key=lambda pair: (-certain[pair[0]], names.index(pair[0]))):
        owner.setdefault(term, theme)
    without: dict[str, set[str]] = {name: set() for name in names}
    for (theme, term), count in uses.items():
        is_odd = count > _MOST_PER_CERTAIN * certain[theme]
        is_odd |= as_name[theme, term] > _MOST_AS_NAME * count
        if owner[term] != theme or (is_odd and count > _FEW_USES):
            without[theme].add(term)
    return [Theme(name, without=frozenset(without[name]), is_given=False) for name in names]
