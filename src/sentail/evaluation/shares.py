"""The true share of each sentiment, from a lexicon's scores and a labelled random sample."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from sentail.errors import SentailError
from sentail.lexicon import Lexicon
from sentail.lexicon.explanation import text_column
from sentail.lexicon.model import LABELS
from sentail.tables.answers import is_unanswered
from sentail.tables.labels import sentiment_labels
from sentail.text.batches import as_texts
from sentail.text.kernels import Array
from sentail.text.routing import UNREAD

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations
_FEWEST_FOR_SLOPE = 20


def estimate_shares(
    lexicon: Lexicon, texts: Iterable[object], labels: Iterable[object]
) -> pl.DataFrame:
    """Estimate the shares that a person would find by labelling every text.

    This is prediction-powered inference (Angelopoulos et al. 2023), with a tuned weight: see
    `corrected_shares`. Blank texts, non-answers and texts in an unread language are left out.

    Args:
        lexicon: One that was not built from the labelled rows.
        texts: All the texts.
        labels: One for each text, and None where it has none. The labelled rows must be a random
            sample, and not rows that someone picked.

    Returns:
        A row for each `label`, with its `share`, and the `low` and `high` end of a 95% interval.

    >>> texts = ["Awful", "Lovely", "Lovely", "Awful"] * 50
    >>> labels = ["negative", "positive"] * 20 + [None] * 160
    >>> estimate_shares(Lexicon.default(), texts, labels)["share"].round(2).to_list()
    [0.5, 0.0, 0.5]
    """
    texts, truth = as_texts(texts), sentiment_labels(labels)
    if len(texts) != len(truth):
        raise SentailError(
            f"Texts and labels differ in length: {len(texts):,} and {len(truth):,}. "
            "Pass one label for each text, and None where it has none."
        )
    is_read = pl.Series(lexicon.languages(texts), dtype=pl.String) != UNREAD
    is_answer = ~is_unanswered(text_column(texts)) & is_read
    chances, truth = lexicon.probabilities(texts)[is_answer.to_numpy()], truth.filter(is_answer)
    sample = chances[truth.is_not_null().to_numpy()]
    return corrected_shares(truth.drop_nulls(), sample, chances.sum(axis=0), len(chances))


def corrected_shares(labels: pl.Series, chances: Array, totals: Array, size: int) -> pl.DataFrame:
    """What `estimate_shares` gives, from the scores of a sample and their sums over all the rows.

    For each label, let y be 1 in the rows that have it, and f be the lexicon's probability of it:

        share = mean of y in the sample + slope * (mean of f in all rows - mean of f in the sample)

    The slope is that of y on f, so a lexicon that knows nothing costs next to nothing. The interval
    is Wilson's, for the size of a plain sample that would be as precise.

    Args:
        labels: Those of the sample, spelled as in `LABELS`.
        chances: `Lexicon.probabilities` of the sample: float, (labelled rows, 3).
        totals: Their sums over all the rows, with the sample: float, (3,).
        size: The number of all the rows.

    >>> corrected_shares(pl.Series(["negative"]), np.eye(3)[:1], np.eye(3)[0], 1).row(0)
    ('negative', 1.0, 1.0, 1.0)
    """
    count = len(labels)
    if not count:
        raise SentailError("No row with a text has a label. Label a random sample of about 100.")
    truth = (labels.to_numpy()[:, None] == np.array(LABELS)).astype(float)
    plain, shift = truth.mean(axis=0), totals / size - chances.mean(axis=0)
    slope, variance_left = _regression(truth - plain, chances - chances.mean(axis=0), shift)

    # Whatever the other rows hold, the labelled ones are known.
    least, unseen = truth.sum(axis=0) / size, 1 - count / size
    rest = np.maximum(plain + slope * shift - least, 0)
    share = least + unseen * rest / (rest.sum() or 1)
    low, high = wilson_interval(share, variance_left * unseen / count)
    low, high = np.clip(low, least, share), np.clip(high, share, least + unseen)
    return pl.DataFrame({"label": LABELS, "share": share, "low": low, "high": high})


def _regression(truth: Array, chances: Array, shift: Array) -> tuple[Array, Array]:
    """For each centred column, the slope, and the part of the variance that it leaves."""
    count = len(truth)
    if count < _FEWEST_FOR_SLOPE:
        return np.zeros(len(LABELS)), np.ones(len(LABELS))
    spread = np.square(chances).sum(axis=0) + 1e-9
    slope = np.clip((truth * chances).sum(axis=0) / spread, 0, 2)
    # One more miss is counted: a few rows that the lexicon all gets right don't make it perfect.
    misses = np.square(truth - slope * chances).sum(axis=0) + 1
    left = misses / (np.square(truth).sum(axis=0) + 1)
    cost_of_slope = (1 + count * np.square(shift) / spread) * (count - 1) / (count - 2)
    return slope, np.where(slope > 0, left * cost_of_slope, 1)


def wilson_interval(share: Array, inverse_size: Array) -> tuple[Array, Array]:
    """Wilson's 95% interval around each share, given one over the size of its sample.

    >>> [round(float(end), 2) for end in wilson_interval(np.array(0.5), np.array(1 / 100))]
    [0.4, 0.6]
    """
    pull = _Z**2 * inverse_size
    reach = np.sqrt(pull * np.maximum(share * (1 - share), 0) + pull**2 / 4)
    return (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)
