"""Builds a lexicon from a corpus that only the workers read.

A first pass measures each source and lists its labels. Then each worker loads one run of rows.
"""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from distributed import Client

from sentail.cluster import tasks
from sentail.cluster.shards import ClusterShards, Part
from sentail.cluster.tasks import Parcel
from sentail.lexicon import Lexicon
from sentail.lexicon.building import Words, build_model, labelled_rows
from sentail.lexicon.methods.corpus import Rows, split_rows
from sentail.tables.columns import Role
from sentail.tables.labels import sentiment_labels
from sentail.tables.reading import ReadOptions, read_batches
from sentail.tables.several import Labels, by_role, naming, settle_labels, translated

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
    size: int
    notes: list[str]


class _Run(NamedTuple):
    """Some rows of one source, and what its labels mean."""

    name: str
    start: int
    stop: int
    meanings: dict[str, str | None]


@dataclass(frozen=True)
class FileReader:
    options: ReadOptions
    columns: Mapping[Role, str | None]
    one_of_several: bool

    def __call__(self, path: str) -> Iterator[Batch]:
        tasks.check_visible(path)
        for batch in read_batches(path, self.options):
            with naming(path if self.one_of_several else None):
                rows = by_role(batch, self.columns)
            yield Batch(frozenset(batch.columns), rows)


def build_from_files(
    client: Client,
    paths: Sequence[str],
    options: ReadOptions,
    columns: Mapping[Role, str | None],
    labels: Mapping[str, str] | None,
    **arguments: Any,
) -> tuple[Lexicon, int]:
    sources = [(path, str(Path(path).absolute())) for path in paths]
    read = FileReader(options, columns, len(paths) > 1)
    return build_from(client, sources, read, labels, **arguments)


def build_from(
    client: Client,
    sources: Sequence[tuple[str, Any]],
    read: Reader,
    labels: Mapping[str, str] | None,
    lang: str | None,
    method: str,
    seeds: Words | None,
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
        for worker, runs in zip(workers, _deal(surveys, labels, len(workers)), strict=True):
            plan, held = Parcel.of(list(runs.values())), [sources[place][1] for place in runs]
            placing = tasks.preferring([worker])
            parts.append(tasks.submit(client, _load, reader, plan, *held, **placing))
        model = build_model(ClusterShards[Rows](client, parts), lang, method, seeds)
    return Lexicon({model.vocabulary.lang: model}), rows - unlabelled


def _survey(reader: Parcel, name: str, source: Any, several: bool) -> _Survey:
    read, mapping = reader.value
    columns, size = [], 0
    with tasks.collected_notes() as notes:
        for batch in read(source):
            columns.append(batch.rows["label"])
            size += batch.rows.height + int(batch.rows["text"].str.len_chars().sum())
    column = pl.concat(columns)
    with naming(name if several else None):
        unlabelled = sentiment_labels(column, mapping).null_count()
    labels = Labels.of(name, batch.header, column)
    return _Survey(labels, len(column), unlabelled, size, notes)


def _deal(
    surveys: list[_Survey], mapping: Mapping[str, str] | None, count: int
) -> list[dict[int, _Run]]:
    """Cut the corpus, in order, into `count` parts of about one size: runs by source's place."""
    meanings = settle_labels([survey.labels for survey in surveys], mapping)
    rows, sizes = np.cumsum([(0, 0), *((s.rows, s.size) for s in surveys)], axis=0).T
    cuts = np.interp(np.linspace(0, sizes[-1], count + 1), sizes, rows).round().astype(int)
    parts = []
    for start, stop in pairwise(cuts.tolist()):
        firsts, lasts = (np.clip(cut - rows[:-1], 0, np.diff(rows)) for cut in (start, stop))
        parts.append(
            {
                i: _Run(surveys[i].labels.name, int(firsts[i]), int(lasts[i]), meanings[i])
                for i in np.flatnonzero(firsts < lasts).tolist()
            }
        )
    return parts


def _load(reader: Parcel, runs: Parcel, *sources: Any) -> Part[Rows]:
    read, _ = reader.value
    texts: list[str | None] = []
    labels: list[str] = []
    with tasks.collected_notes():  # the survey has given them
        for run, source in zip(runs.value, sources, strict=True):
            for rows in _rows_of(read(source), run):
                labelled = rows.with_columns(translated(rows["label"], run.meanings))
                labelled = labelled.drop_nulls("label")
                texts += labelled["text"].to_list()
                labels += labelled["label"].to_list()
    return Part(split_rows(*labelled_rows(texts, pl.Series(labels, dtype=pl.String))))


def _rows_of(batches: Iterator[Batch], run: _Run) -> Iterator[pl.DataFrame]:
    seen = 0
    for _, rows in batches:
        yield rows[max(run.start - seen, 0) : run.stop - seen]
        seen += rows.height
        if seen >= run.stop:
            return
    raise tasks.changed(run.name)
