"""One batch's results as the columns that callers get."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from sentail.lexicon import scoring
from sentail.lexicon.explanation import evidence
from sentail.lexicon.model import LABELS
from sentail.lexicon.opinions import Opinions
from sentail.lexicon.scoring import Scored
from sentail.text.analysis import Analysis
from sentail.text.scanner import EMOJI
from sentail.text.tokens import owners


def score_table(texts: Sequence[str], scored: Scored, *, explain: bool) -> pl.DataFrame:
    results = scored.results
    table = pl.DataFrame(
        {
            "sentiment": pl.Series(LABELS)[results[:, scoring.LABEL].astype(np.uint32)],
            "polarity": results[:, scoring.POLARITY],
            "confidence": results[:, scoring.CONFIDENCE],
            "coverage": results[:, scoring.COVERAGE],
        }
    )
    return table.with_columns(evidence(texts, scored)) if explain else table


def cnsa_table(
    texts: Sequence[str], analysis: Analysis, opinions: Opinions, *, explain: bool
) -> pl.DataFrame:
    """The rule has no probabilities, and a text with no opinion is neutral."""
    tokens, width, count = analysis.tokens, analysis.context.width, len(texts)
    polarity, row = opinions.token_polarity(analysis), owners(tokens.bounds)
    listed = np.flatnonzero(polarity)
    words = np.bincount(row, tokens.kind <= EMOJI, count)
    coverage = np.bincount(row[listed], width[listed], count) / np.maximum(words, 1)
    empty = pl.repeat(None, count, dtype=pl.Float64, eager=True)
    sentiment = pl.Series([*LABELS, "neutral"]).gather(opinions.cnsa(analysis))
    table = pl.DataFrame(
        {
            "sentiment": sentiment,
            "polarity": empty,
            "confidence": empty,
            "coverage": coverage.clip(max=1),
        }
    )
    if not explain:
        return table
    quotes: list[list[str]] = [[] for _ in texts]
    for t in listed.tolist():
        quoted = texts[row[t]][tokens.start[t] : tokens.end[t + int(width[t]) - 1]]
        quotes[row[t]].append(f'"{quoted}" {np.sign(polarity[t]):+.0f}')
    return table.with_columns(evidence=pl.Series(map(", ".join, quotes), dtype=pl.String))
