"""Building and checking, through Python. A ratio is the peer's time divided by ours."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.corpora import CORPORA, whole
from benchmarks.peers import FastText, tfidf_regression
from benchmarks.timing import best_time
from scripts.public_data import print_table
from sentail import Lexicon


def building(data: Path, _: Path) -> None:
    header = ["`build`", "Rows", "Seconds", "× scikit-learn", "× fastText"]
    print_table(header, _build_rows(data))


def _build_rows(data: Path) -> Iterator[list[object]]:
    for name, lang in CORPORA.items():
        rows = whole(data, name)
        for part in (rows, rows[:300]):
            texts, labels = part["text"].to_list(), part["label"].to_list()
            ours = best_time(partial(Lexicon.build, texts, labels, lang))
            yield [
                name,
                f"{len(texts):,}",
                f"{ours:.2f}",
                best_time(partial(tfidf_regression().fit, texts, labels), 1) / ours,
                best_time(partial(FastText, texts, labels), 1) / ours,
            ]


def entailing(data: Path, _: Path) -> None:
    from benchmarks.entailment import speed

    speed(data)
