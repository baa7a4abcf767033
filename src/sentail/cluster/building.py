"""Builds a lexicon from a corpus that only the workers read.

A first pass measures each source and lists its labels. Then each worker loads one run of shards.
They are the very shards that one machine would cut, since the fitted weights depend on the cuts.
"""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from distributed import Client

from sentail.cluster import tasks
from sentail.cluster.shards import ClusterShards, Part
from sentail.cluster.tasks import Parcel
from sentail.lexicon import Lexicon
from sentail.lexicon.building import Words, build_models, labelled_rows
from sentail.lexicon.lexicon import models_of
from sentail.lexicon.methods.corpus import Rows, shard_size
from sentail.tables.labels import sentiment_meanings, translated
from sentail.tables.reading import ReadOptions, read_batches
from sentail.tables.several import Labels, by_role, naming, role_columns, settle_labels

_log = logging.getLogger("sentail")


class Batch(NamedTuple):
    header: frozenset[str]  # the columns of the table that it was taken from
    rows: pl.DataFrame  # `text` and `label`, as strings


# Reads a source on a worker. The source is a file's name, or a partition that the worker holds.
Reader = Callable[[Any], Iterator[Batch]]


class _Survey(NamedTuple):
    labels: Labels
    rows: int
    unlabelled: int
    size: int  # of the labelled texts, as `_sizes` counts
    notes: list[str]


class _Source(NamedTuple):
    name: str
    start: int  # its place in the corpus, in characters
    stop: int
    meanings: dict[str, str | None]


class _Plan(NamedTuple):
    """What one worker loads. A row belongs to the shard in which it ends."""

    shards: range
    shard_size: int
    sources: dict[int, _Source]  # by their place among all


@dataclass(frozen=True)
class FileReader:
    options: ReadOptions
    text_columns: Sequence[str] | None
    label_column: str | None
    one_of_several: bool

    def __call__(self, path: str) -> Iterator[Batch]:
        tasks.check_visible(path)
        columns = None
        for batch in read_batches(path, self.options):
            with naming(path if self.one_of_several else None):
                columns = columns or role_columns(
                    batch, self.text_columns, {"label": self.label_column}
                )
            yield Batch(frozenset(batch.columns), by_role(batch, columns))


def build_from_files(
    client: Client,
    paths: Sequence[str],
    options: ReadOptions,
    text_columns: Sequence[str] | None,
    label_column: str | None,
    labels: Mapping[str, str] | None,
    **arguments: Any,
) -> tuple[Lexicon, int]:
    sources = [(path, str(Path(path).absolute())) for path in paths]
    read = FileReader(options, text_columns, label_column, len(paths) > 1)
    return build_from(client, sources, read, labels, **arguments)


def build_from(
    client: Client,
    sources: Sequence[tuple[str, Any]],
    read: Reader,
    labels: Mapping[str, str] | None,
    lang: str | None,
    method: str,
    seeds: Words | None,
    start: Lexicon | None,
) -> tuple[Lexicon, int]:
    """The lexicon of these named sources, and the number of texts that it was built from."""
    with tasks.cluster_failures():
        reader, several = Parcel.of((read, labels)), len(sources) > 1
        asked = [tasks.submit(client, _survey, reader, *source, several) for source in sources]
        surveys: list[_Survey] = [tasks.result(client, task) for task in asked]
        tasks.say(note for survey in surveys for note in survey.notes)
        rows, unlabelled = np.sum([(s.rows, s.unlabelled) for s in surveys], axis=0).tolist()
        if unlabelled:
            _log.warning(f"Left out {unlabelled:,} unlabelled row(s) of {rows:,}.")
        workers, parts = tasks.slots(client), []
        for worker, plan in zip(workers, _deal(surveys, labels, len(workers)), strict=False):
            held, placing = [sources[i][1] for i in plan.sources], tasks.preferring([worker])
            parts.append(tasks.submit(client, _load, reader, Parcel.of(plan), *held, **placing))
        corpus = ClusterShards[Rows](client, parts)
        models = build_models(corpus, lang, method, seeds, models_of(start))
    return Lexicon(models), rows - unlabelled


def _survey(reader: Parcel, name: str, source: Any, several: bool) -> _Survey:
    read, mapping = reader.value
    parts = []
    with tasks.collected_notes() as notes:
        for batch in read(source):
            parts.append(batch.rows.select("label", size=_sizes()))
    column, sizes = pl.concat(parts).get_columns()
    with naming(name if several else None):
        labels = Labels(name, batch.header, sentiment_meanings(column, mapping))
    labelled = translated(column, labels.meanings).is_not_null()
    size = int(sizes.filter(labelled).sum())
    return _Survey(labels, len(column), int((~labelled).sum()), size, notes)


def _sizes() -> pl.Expr:
    return pl.col("text").str.len_chars().fill_null(0).cast(pl.Int64) + 1


def _deal(surveys: list[_Survey], mapping: Mapping[str, str] | None, workers: int) -> list[_Plan]:
    """Share out the corpus's shards, in order. Workers beyond their number get none."""
    meanings = settle_labels([survey.labels for survey in surveys], mapping)
    bounds = [0, *accumulate(survey.size for survey in surveys)]
    sources = [
        _Source(survey.labels.name, start, stop, meaning)
        for survey, (start, stop), meaning in zip(surveys, pairwise(bounds), meanings, strict=True)
    ]
    size = shard_size(bounds[-1])
    count = bounds[-1] // size + 1
    cuts = sorted({count * worker // workers for worker in range(workers + 1)})
    return [
        _Plan(
            range(first, last),
            size,
            {
                i: s
                for i, s in enumerate(sources)
                if s.start < last * size and s.stop >= first * size
            },
        )
        for first, last in pairwise(cuts)
    ]


def _load(reader: Parcel, parcel: Parcel, *held: Any) -> Part[Rows]:
    (read, _), plan = reader.value, parcel.value
    with tasks.collected_notes():  # the survey has given them
        rows = pl.concat(
            rows
            for source, content in zip(plan.sources.values(), held, strict=True)
            for rows in _rows_of(read(content), source, plan)
        )
    shards = rows.partition_by("shard", maintain_order=True)
    return Part([labelled_rows(shard["text"], shard["label"]) for shard in shards])


def _rows_of(batches: Iterator[Batch], source: _Source, plan: _Plan) -> Iterator[pl.DataFrame]:
    """The labelled rows of one source that lie in the plan's shards, with their shard's number."""
    reached = source.start
    for _, rows in batches:
        rows = rows.with_columns(translated(rows["label"], source.meanings)).drop_nulls("label")
        rows = rows.with_columns(shard=(_sizes().cum_sum() + reached) // plan.shard_size)
        yield rows.filter(pl.col("shard").is_between(plan.shards[0], plan.shards[-1]))
        reached += rows.select(_sizes().sum()).item()
        if reached >= plan.shards.stop * plan.shard_size:
            return
    if reached != source.stop:
        raise tasks.changed(source.name)
