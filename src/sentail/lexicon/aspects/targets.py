"""Sentiment toward stretches of a text, as the columns that callers get."""

from collections.abc import Iterable
from numbers import Integral

import numpy as np
import polars as pl

from sentail.errors import SentailError
from sentail.lexicon import scoring
from sentail.lexicon.aspects.batch import Batch
from sentail.lexicon.aspects.features import fitted_shares
from sentail.lexicon.aspects.nearness import Shares, Targets, nearby_opinions
from sentail.lexicon.explanation import Spans, quoted_spans
from sentail.lexicon.model import LABELS, NEUTRAL, TO_LOGITS
from sentail.lexicon.results import score_table
from sentail.tables.terminal import quoted
from sentail.text.batches import as_text
from sentail.text.kernels import Array

Target = str | tuple[int, int] | None


def offsets_of(texts: list[str], targets: Iterable[Target] | str) -> Array:
    """The start and end of each text's target, as (texts, 2). A missing one starts at -1.

    >>> offsets_of(["Teatime: weak Tea", "Hot"], ["tea", (0, 3)]).tolist()
    [[14, 17], [0, 3]]
    """
    listed: list[object] = [*([targets] * len(texts) if isinstance(targets, str) else targets)]
    if len(texts) == 1 and _is_pair(listed):
        listed = [tuple(listed)]
    if len(listed) != len(texts):
        raise SentailError(
            f"Got {len(texts):,} texts and {len(listed):,} targets. Give one target for each text."
        )
    return np.array(list(map(_offsets, texts, listed)), np.int64).reshape(-1, 2)


def _is_pair(values: list[object]) -> bool:
    return len(values) == 2 and all(isinstance(value, Integral) for value in values)


def _offsets(text: str, target: object) -> tuple[int, int]:
    if isinstance(target, Iterable) and not isinstance(target, str | bytes):
        pair = list(target)
        if _is_pair(pair) and 0 <= pair[0] < pair[1] <= len(text):
            return pair[0], pair[1]
        raise SentailError(
            f"The target {quoted(target)} is no stretch of its text, {quoted(text)}. "
            f"Give (start, end) with 0 <= start < end <= {len(text):,}."
        )
    if not (words := as_text(target).strip()) or not text:
        return -1, -1
    lowered = text.lower()
    within, sought = (lowered, words.lower()) if len(lowered) == len(text) else (text, words)
    start = first = within.find(sought)
    if first < 0:
        raise SentailError(
            f"The target {quoted(words)} is not in its text, {quoted(text, 60)}. "
            "Give words of the text, or ask for a theme, which needs only a name."
        )
    while start >= 0:  # a whole word is better than a part of one
        end = start + len(sought)
        if not (within[start - 1 : start].isalnum() or within[end : end + 1].isalnum()):
            return start, end
        start = within.find(sought, start + 1)
    return first, first + len(sought)


def tokens_of(batch: Batch, offsets: Array) -> tuple[Array, Targets]:
    """The rows whose target covers a token, and those tokens."""
    rows = np.flatnonzero((offsets[:, 0] >= 0) & (np.diff(batch.tokens.bounds) > 0))
    opening = batch.tokens.bounds[rows]
    first = np.maximum(batch.token_at(rows, offsets[rows, 0]), opening)
    first += batch.tokens.end[first] <= offsets[rows, 0]
    last = batch.token_at(rows, offsets[rows, 1] - 1)
    covers = first <= last
    return rows[covers], Targets(first[covers], last[covers])


def target_table(batch: Batch, offsets: Array, explain: bool) -> pl.DataFrame:
    """A row for each text. One with no target scores as an empty text does."""
    rows, targets = tokens_of(batch, offsets)
    shares = shares_of(batch, targets)
    results = np.zeros((scoring.RESULT_FIELDS, len(offsets)))
    results[scoring.LABEL] = NEUTRAL
    results[:, rows] = read_out(batch, targets, shares, batch.model.labels)
    table = score_table(results)
    if not explain:
        return table
    evidence = pl.repeat("", len(offsets), eager=True).scatter(rows, evidence_of(batch, shares))
    return table.with_columns(evidence=evidence)


def shares_of(batch: Batch, targets: Targets, themes: Array | None = None) -> Shares:
    prior = nearby_opinions(batch, targets, themes)
    return fitted_shares(batch, targets, prior) if len(batch.model.targets.keys) else prior


def totals_of(shares: Shares) -> Array:
    """Each target's score and pull, as (targets, 2)."""
    sums = [np.bincount(shares.target, part, len(shares.bias)) for part in shares[3:5]]
    return np.asarray(np.stack(sums, axis=1) + shares.bias)


def read_out(batch: Batch, targets: Targets, shares: Shares, labels: tuple[str, ...]) -> Array:
    """The results of `scoring.score`, with a column for each target."""
    logits = TO_LOGITS @ totals_of(shares).T
    logits[[label not in labels for label in LABELS]] = -np.inf
    chances = np.exp(logits - logits.max(axis=0))
    chances /= chances.sum(axis=0)
    results = batch.scored.results[:, batch.row[targets.first]]
    chances *= results[scoring.CONFIDENCE] > 0  # nothing in the text is known
    negative, neutral, positive = results[: len(LABELS)] = chances
    top = results[scoring.CONFIDENCE] = chances.max(axis=0)
    is_neutral = (neutral == top) | (negative == positive)
    results[scoring.LABEL] = np.where(is_neutral, NEUTRAL, chances.argmax(axis=0))
    results[scoring.POLARITY] = positive - negative
    return results


def evidence_of(batch: Batch, shares: Shares) -> pl.Series:
    start, end = batch.tokens.start[shares.first], batch.tokens.end[shares.last]
    spans = Spans(shares.target.astype(np.int32), start, end, shares.weight, shares.pull)
    row = batch.row[shares.first]
    return quoted_spans(spans, shares.bias[:, 0], lambda kept, *ends: batch.cut(row[kept], *ends))
