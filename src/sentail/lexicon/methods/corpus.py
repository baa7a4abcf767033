"""A labelled corpus in shards, which may sit in this process or on a cluster's workers."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from sentail.text.analysis import Analysis
from sentail.text.batches import batch_slices, in_parallel
from sentail.text.kernels import Array
from sentail.text.scanner import MENTION, URL
from sentail.text.tokens import Tokens
from sentail.text.vocabulary import Vocabulary

S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)
R = TypeVar("R")
FOLDS = 5
_SHARD_CHARACTERS = 6_000_000


class Rows(NamedTuple):
    texts: list[str]
    labels: Array  # places in model.LABELS


class Shards(Protocol[S_co]):
    """Methods see a corpus only through these two calls, so they never gather it."""

    def gather(self, work: Callable[..., R], *shared: Any, each: Sequence[Any] = ()) -> list[R]:
        """`work(shard, *shared)` for each shard, in order. `each` adds a last argument by shard."""

    def transform(
        self, work: Callable[..., R], *shared: Any, each: Sequence[Any] = ()
    ) -> "Shards[R]":
        """The same, with the results left where the shards are."""


class LocalShards(Generic[S]):
    def __init__(self, shards: Sequence[S]) -> None:
        self._shards = shards

    def gather(self, work: Callable[..., R], *shared: Any, each: Sequence[Any] = ()) -> list[R]:
        places = range(len(self._shards))
        return in_parallel(lambda i: work(self._shards[i], *shared, *each[i : i + 1]), places)

    def transform(
        self, work: Callable[..., R], *shared: Any, each: Sequence[Any] = ()
    ) -> Shards[R]:
        return LocalShards(self.gather(work, *shared, each=each))


def split_rows(texts: list[str], labels: Array) -> list[Rows]:
    slices = batch_slices(texts, size=shard_size(sum(map(len, texts)) + len(texts)))
    return [Rows(texts[rows], labels[rows]) for rows in slices]


def shard_size(characters: int) -> int:
    """By the corpus's size alone, so that the result does not depend on cores or workers."""
    count = 1 if characters < 200_000 else 2 * -(-characters // (2 * _SHARD_CHARACTERS))
    return characters // count + 1


def balanced_weights(label_counts: Array, balance: float) -> Array:
    """The weight of a row of each label, 1 on average. A `balance` of 1 makes the labels equal."""
    weights = np.maximum(label_counts, 1) ** -balance
    return np.asarray(weights * max(label_counts.sum(), 1) / max(weights @ label_counts, 1e-9))


def folds_of(tokens: Tokens) -> Array:
    """Each text's fold, from its words alone: copies of a text are held out together."""
    sums = np.concatenate([[0], (tokens.key >> 31).cumsum()])
    return (np.diff(sums[tokens.bounds]) % FOLDS).astype(np.int8)


def term_spellings(
    texts: Sequence[str], analysis: Analysis, vocabulary: Vocabulary, tokens: Array
) -> list[str]:
    """How the term at each of these tokens reads: its lemma, or failing that the text itself."""
    width = analysis.context.width[tokens].astype(np.int32)
    words = np.where(width == 1, analysis.lemmas.word[analysis.tokens.form[tokens]], -1)
    unlisted = words < 0
    quoted = iter(
        quotations(texts, analysis.tokens, tokens[unlisted], (tokens + width - 1)[unlisted])
    )
    spellings = vocabulary.spellings
    spelled = [spellings[word].lower() if word >= 0 else next(quoted) for word in words.tolist()]
    # All links are one term, as are all mentions, and no one's address should stand for them.
    for place in np.flatnonzero(np.isin(analysis.tokens.kind[tokens], (URL, MENTION))).tolist():
        spelled[place] = ""
    return spelled


def quotations(texts: Sequence[str], tokens: Tokens, first: Array, last: Array) -> list[str]:
    """The text from each first token to each last one, in lower case and on one line."""
    rows = np.searchsorted(tokens.bounds, first, side="right") - 1
    places = zip(
        rows.tolist(), tokens.start[first].tolist(), tokens.end[last].tolist(), strict=True
    )
    return [" ".join(texts[row][start:end].lower().split()) for row, start, end in places]
