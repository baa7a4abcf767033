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
from sentail.text.kernels import Array
from sentail.text.scanner import EMOJI
from sentail.text.tokens import owners

_FIELDS = {
    "polarity": scoring.POLARITY,
    "confidence": scoring.CONFIDENCE,
    "coverage": scoring.COVERAGE,
}
_FEW_ROWS = 300  # up to here a list is quicker than polars' gathering


def score_table(results: Array) -> pl.DataFrame:
    """From the results of `scoring.score`."""
    labels = results[scoring.LABEL].astype(np.uint32)
    if len(labels) <= _FEW_ROWS:
        sentiment = pl.Series("sentiment", [LABELS[label] for label in labels.tolist()], pl.String)
    else:
        sentiment = pl.Series("sentiment", LABELS)[labels]
    columns = [pl.Series(name, results[field]) for name, field in _FIELDS.items()]
    return sentiment.to_frame().hstack(columns, in_place=True)


def with_language(table: pl.DataFrame, rows: list[Array], codes: list[str]) -> pl.DataFrame:
    """Add `language` after the scores, from the rows and the code of each part."""
    part = np.zeros(table.height, np.uint32)
    for place, own in enumerate(rows[1:], 1):
        part[own] = place
    return table.insert_column(1 + len(_FIELDS), pl.Series("language", codes)[part])


def explained_table(texts: Sequence[str], scored: Scored) -> pl.DataFrame:
    return score_table(scored.results).with_columns(evidence(texts, scored))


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
