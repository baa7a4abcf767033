"""RA-SR beside table 3 of Gutiérrez and others (2013), and its speed beside igraph's."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

import igraph
import numpy as np
import polars as pl

from benchmarks.process import cost_of
from benchmarks.timing import best_time
from scripts.public_data import print_table, read_set
from sentail import Lexicon
from sentail.evaluation import compare, stratified_folds
from sentail.lexicon.building import local_corpus, read_words
from sentail.lexicon.methods import pagerank
from sentail.lexicon.methods.rasr import Resource
from sentail.lexicon.methods.regression import fit_regression
from sentail.lexicon.model import NEGATIVE, POSITIVE

DRAWN = {"positive": 314, "negative": 155, "objective": 98, "neutral": 30}
PAPER = {
    "seed-count": [366, 231, 91.1, 51.6, 0.0, 0.0, 48.2, 61.3],
    "ra-sr": [416, 181, 87.3, 39.4, 80.6, 6.7, 67.8, 69.7],
    "ra-sr-complement": [469, 128, 88.5, 70.3, 81.6, 6.7, 76.8, 78.6],
}
DRAWS, FOLDS, TIMED_TWEETS = 5, 10, 50_000


def report(data: Path) -> None:
    tweets = read_set(data / "sentiment" / "semeval2013" / "train-five-labels.tsv").with_row_index()
    lists = [
        *sorted((data / "lexicons/hu-liu").glob("*-words.txt")),
        data / "lexicons/wnaffect.tsv",
    ]
    seeds = read_words(lists)
    rows = [[f"`{method}`", "paper", *figures] for method, figures in PAPER.items()]
    for protocol, overlap in (("test tweets in the corpus", True), ("test tweets held out", False)):
        draws = [list(_one_draw(tweets, seeds, draw, overlap=overlap)) for draw in range(DRAWS)]
        for method, (right, wrong, *shares) in zip(PAPER, np.mean(draws, axis=0), strict=True):
            rows.append([f"`{method}`", protocol, round(right), round(wrong), *shares])
    recalls = [f"Recall, {label}" for label in DRAWN]
    header = ["Method", "Protocol", "Right", "Wrong", *recalls, "Precision", "Accuracy"]
    print_table(header, sorted(rows, key=lambda row: list(PAPER).index(row[0].strip("`"))))


def _one_draw(
    tweets: pl.DataFrame, seeds: dict[str, float], draw: int, *, overlap: bool
) -> Iterator[list[float]]:
    test = pl.concat(tweets.filter(label=name).sample(n, seed=draw) for name, n in DRAWN.items())
    # A neutral row stays out of the graphs, and is still measured.
    hidden = pl.col("index").is_in(test["index"].implode()) & (not overlap)
    labels = tweets.select(pl.when(hidden).then(pl.lit("neutral")).otherwise("label")).to_series()
    resource = Resource(local_corpus(tweets["text"], labels), "en", seeds)
    for method in PAPER:
        complement = method == "ra-sr-complement"
        is_baseline = method == "seed-count"
        by_lemma = resource.terms.values if is_baseline else resource.ranks(complement=complement)
        yield _table_row(resource.measures(by_lemma)[test["index"].to_numpy()], test["label"])


def _table_row(measures: np.ndarray, labels: pl.Series) -> list[float]:
    names, classes = np.unique(labels.to_list(), return_inverse=True)
    said, folds = np.empty_like(classes), stratified_folds(labels, FOLDS)
    for test in (folds == fold for fold in range(FOLDS)):
        coefficients, intercepts = fit_regression(measures[~test], classes[~test], len(names))
        said[test] = (measures[test] @ coefficients + intercepts).argmax(axis=1)
    found, right = compare(labels, names[said].tolist()), int((said == classes).sum())
    recalls = [100 * found.per_label[label].recall for label in DRAWN]
    precision = sum(label.precision * label.support for label in found.per_label.values())
    return [right, len(said) - right, *recalls, 100 * precision / len(said), 100 * found.accuracy]


def speed(data: Path) -> None:
    """Both sides start from the same numbered lemmas, and link and rank both graphs."""
    files = ["sentiment/marsa/train.tsv", "shippable/ar/arsarcasm-v2.tsv", "shippable/ar/atsad.tsv"]
    tweets = pl.concat(read_set(data / file) for file in files)
    polar = tweets.filter(pl.col("label") != "neutral")[:TIMED_TWEETS]
    seeds = Lexicon.default("ar").opinion_words("ar")
    resource = Resource(local_corpus(polar["text"], polar["label"]), "ar", seeds)
    ours = best_time(partial(resource.ranks, complement=False))
    with tempfile.TemporaryDirectory() as folder:
        corpus, lexicon = Path(folder) / "tweets.csv", Path(folder) / "tweets.lexicon"
        polar.write_csv(corpus)
        megabytes = cost_of("build", corpus, "--method", "ra-sr", "-o", lexicon).megabytes
    peer = _igraph_time(resource)
    print_table(
        ["Tweets", "Seconds", "igraph, seconds", "× igraph", "Peak MB of `sentail build`"],
        [[f"{len(polar):,}", f"{ours:.2f}", f"{peer:.2f}", peer / ours, round(megabytes)]],
    )


def _igraph_time(resource: Resource) -> float:
    sentences: dict[int, list[list[int]]] = {POSITIVE: [], NEGATIVE: []}
    for shard in resource.shards.gather(lambda shard: shard):
        starts = np.flatnonzero(np.diff(shard.sentence, prepend=-1))
        for start, lemmas in zip(starts, np.split(shard.lemma, starts[1:]), strict=True):
            sentences[shard.labels[shard.text[start]]].append(lemmas.tolist())
    started = time.perf_counter()
    for is_seed, rows in zip(resource.terms.values.T, sentences.values(), strict=True):
        edges = [edge for lemmas in rows for edge in combinations(set(lemmas), 2)]
        graph = igraph.Graph(len(is_seed), edges).simplify()
        reset = np.where(is_seed, 1, 1 / len(is_seed)).tolist()
        graph.personalized_pagerank(directed=False, damping=pagerank.DAMPING, reset=reset)
    return time.perf_counter() - started
