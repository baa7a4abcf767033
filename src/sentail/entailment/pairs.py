"""Callers' texts, hypotheses and questions, checked and cut into batches that share sources."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from sentail.entailment.judge import Pairs, Source
from sentail.errors import SentailError
from sentail.tables.passages import listed_passages
from sentail.text.batches import as_text, as_texts, refuse_overlong
from sentail.text.kernels import Array

_BATCH_SIZE = 800_000  # characters of sources
_CLAIM_COST = 3  # a character of a hypothesis takes this much more memory than one of a source


def as_source(text: object) -> Source:
    """The passages of one text, which is a string, a list of strings, or missing.

    >>> as_source("It rains."), as_source(["It rains.", None])
    (('It rains.',), ('It rains.', ''))
    """
    if isinstance(text, str):
        listed = listed_passages(text)  # as a CSV file holds a list
        return (text,) if listed is None else tuple(listed) or ("",)
    if isinstance(text, bytes | Mapping) or not isinstance(text, Iterable):
        return (as_text(text),)
    passages = list(text)
    for place, passage in enumerate(passages):
        is_number = isinstance(passage, int | float | np.number) and passage == passage
        if is_number or (isinstance(passage, Iterable) and not isinstance(passage, str)):
            raise SentailError(
                f"A list of passages holds {type(passage).__name__} at place {place}, not text. "
                "Pass each passage as a string."
            )
    return tuple(map(as_text, passages)) or ("",)


def as_pairs(
    texts: Iterable[object] | None,
    hypotheses: Iterable[object] | None,
    questions: Iterable[object] | None = None,
) -> Pairs:
    """Any collections of one length. Equal texts become one source."""
    given = _listed(texts)
    claimed = as_texts(hypotheses)
    asked = [""] * len(claimed) if questions is None else as_texts(questions)
    for name, one, count in (
        ("hypotheses", "hypothesis", len(claimed)),
        ("questions", "question", len(asked)),
    ):
        if count != len(given):
            raise SentailError(
                f"Texts and {name} differ in length: {len(given):,} and {count:,}. "
                f"Pass one {one} for each text."
            )
    places: dict[Source, int] = {}
    by_identity: dict[int, int] = {}  # so that one long list in every row is gone through once
    for text in given:
        if id(text) not in by_identity:
            by_identity[id(text)] = places.setdefault(as_source(text), len(places))
    sizes = [sum(map(len, source)) for source in places]
    refuse_overlong(max([*sizes, *map(len, claimed)], default=0))
    source = np.array([by_identity[id(text)] for text in given], np.int64)
    return Pairs(list(places), source, claimed, asked)


def _listed(texts: Iterable[object] | None) -> list[object]:
    is_table = isinstance(texts, Mapping) or hasattr(texts, "columns")
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        return [texts]
    if is_table or hasattr(texts, "map_partitions"):
        return list(as_texts(texts))  # which says what is wrong
    column: Any = texts
    return list(column.to_list() if hasattr(column, "to_list") else column)


def picked(pairs: Pairs, rows: Array) -> Pairs:
    """Some rows, with only the sources that they have."""
    used, source = np.unique(pairs.source[rows], return_inverse=True)
    places = rows.tolist()
    return Pairs(
        [pairs.sources[place] for place in used.tolist()],
        source,
        [pairs.hypotheses[row] for row in places],
        [pairs.questions[row] for row in places],
    )


def batch_rows(pairs: Pairs) -> Iterator[Array]:
    """The rows of each batch. Those of one source come together, so that it is read once."""
    order = np.argsort(pairs.source, kind="stable")
    source = pairs.source[order]
    cost = _CLAIM_COST * (np.fromiter(map(len, pairs.hypotheses), np.int64, len(order))[order] + 1)
    sizes = np.array([sum(map(len, passages)) for passages in pairs.sources], np.int64)
    claimed = np.bincount(source, cost, len(sizes)).astype(np.int64)
    # A source with too many rows for one batch has batches of its own.
    alone = claimed > _BATCH_SIZE
    group = (sizes + claimed).cumsum() // _BATCH_SIZE + 2 * alone.cumsum() - alone
    part = cost.cumsum() // _BATCH_SIZE * alone[source]
    cuts = np.flatnonzero(np.diff(group[source]) | np.diff(part)) + 1
    yield from np.split(order, cuts) if len(order) else ()
