"""A Dask DataFrame goes in, and one comes out."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import polars as pl
from dask import delayed
from distributed import Client, get_client

from sentail.cluster.building import Batch, build_from
from sentail.cluster.tasks import Parcel, share
from sentail.errors import SentailError
from sentail.lexicon import Lexicon
from sentail.lexicon.building import Words
from sentail.tables.columns import append_columns
from sentail.tables.labels import sentiment_labels
from sentail.tables.terminal import listed
from sentail.text.batches import as_texts

if TYPE_CHECKING:
    import pandas as pd
    from dask.dataframe import DataFrame, Series

    from sentail.entailment import Checker

_LARGE_GRAPH_BYTES = 9_000_000  # Dask warns from 10 MB


def score(
    lexicon: Lexicon,
    frame: "DataFrame | Series",
    text_column: str = "text",
    *,
    explain: bool = False,
    rule: str | None = None,
) -> "DataFrame":
    """`frame` with the columns of `Lexicon.score` added. Nothing is computed until you ask."""
    if _is_series(frame):
        text_column = text_column if frame.name is None else frame.name
        frame = frame.to_frame(text_column)
    _check(frame, text_column=text_column)
    return _with_results(frame, partial(lexicon.score, explain=explain, rule=rule), text_column)


def entail(
    checker: "Checker",
    frame: "DataFrame",
    text_column: str = "text",
    hypothesis_column: str = "hypothesis",
    question_column: str | None = None,
) -> "DataFrame":
    """`frame` with the columns of `Checker.check_many` added. Nothing is computed until you ask."""
    columns = {"text_column": text_column, "hypothesis_column": hypothesis_column}
    columns |= {"question_column": question_column} if question_column else {}
    _check(frame, **columns)
    return _with_results(frame, checker.check_many, *columns.values())


def build(
    frame: "DataFrame",
    text_column: str = "text",
    label_column: str = "label",
    *,
    lang: str | None = None,
    method: str = "learned",
    seeds: Words | None = None,
    start: Lexicon | None = None,
    labels: Mapping[Any, str] | None = None,
    client: Client | None = None,
) -> Lexicon:
    """`Lexicon.build` on the workers of `client`, or of the current client.

    `labels` says what unusual labels mean, as in `{1: "negative", 5: "positive"}`.
    With no client at all there is only this process, and the frame is computed here.
    """
    _check(frame, text_column=text_column, label_column=label_column)
    frame = frame[list(dict.fromkeys([text_column, label_column]))]
    try:
        client = client or get_client()
    except ValueError:
        rows = frame.compute()
        meanings = sentiment_labels(rows[label_column], labels)
        return Lexicon.build(rows[text_column], meanings, lang, method, seeds, start=start)
    partitions = client.compute(frame.to_delayed())
    sources = [(f"Partition {place}", partition) for place, partition in enumerate(partitions)]
    read = partial(_read_partition, text_column, label_column)
    return build_from(client, sources, read, labels, lang, method, seeds, start)[0]


def _is_series(frame: "DataFrame | Series") -> bool:
    return len(getattr(getattr(frame, "_meta", None), "shape", ())) == 1


def _check(frame: "DataFrame", **columns: str) -> None:
    if not hasattr(frame, "map_partitions") or _is_series(frame):
        raise SentailError(
            f"Expected a Dask DataFrame, but got {type(frame).__name__}. "
            "Make one with dask.dataframe.from_pandas or read_parquet."
        )
    for parameter, name in columns.items():
        if name not in frame.columns:
            raise SentailError(
                f"There is no column {name!r}. "
                f"Give {parameter} one of: {listed(list(map(str, frame.columns)))}."
            )


def _with_results(
    frame: "DataFrame", work: Callable[..., pl.DataFrame], *columns: str
) -> "DataFrame":
    parcel = sent = Parcel.of(work)
    meta = _appended(frame._meta, parcel, columns)
    if sys.getsizeof(parcel) > _LARGE_GRAPH_BYTES:
        with suppress(ValueError):  # there is no client yet
            sent = share(get_client(), parcel)
    # As a node of its own in the graph, the model goes to each worker once, not with each task.
    node = delayed(sent, name=f"sentail-{uuid4().hex}", traverse=False)
    return frame.map_partitions(_appended, node, columns, meta=meta)


def _appended(rows: "pd.DataFrame", work: Parcel, columns: tuple[str, ...]) -> "pd.DataFrame":
    results = work.value(*(rows[name] for name in columns))
    taken = pl.DataFrame(schema=list(dict.fromkeys(map(str, rows.columns))))
    names = append_columns(taken, results.clear()).columns[taken.width :]
    # Bare arrays are not aligned on the index, which may hold a value twice.
    added = (column.to_pandas().array for column in results)
    return rows.assign(**dict(zip(names, added, strict=True)))


def _read_partition(text_column: str, label_column: str, rows: "pd.DataFrame") -> Iterator[Batch]:
    table = {"text": as_texts(rows[text_column]), "label": list(map(str, rows[label_column]))}
    yield Batch(frozenset(), pl.DataFrame(table, schema=dict.fromkeys(table, pl.String)))
