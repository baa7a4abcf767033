"""Through Python, from raw strings to labels. A ratio is the peer's time divided by ours."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.corpora import CORPORA, halves, whole
from benchmarks.peers import FastText, Vader, tfidf_regression
from benchmarks.timing import best_time
from scripts.public_data import print_table
from sentail import Lexicon

_FEW = 100
_VADER_CHARACTERS = 500_000  # it is timed on a sample, as it takes the same time for each text


def scoring(data: Path, _: Path) -> None:
    peers = ["× fastText", "× its predict alone", "× VADER"]
    print_table(["`score`", "Texts", "Texts a second", *peers], _score_rows(data))
    train, test = halves(data, "semeval2013")
    texts, vader = test["text"].to_list(), Vader()
    lexicons = {"shipped": Lexicon.default(), "built": Lexicon.build(*train)}
    times = {
        name: (
            best_time(lambda lexicon=lexicon: list(map(lexicon.score_one, texts))),
            best_time(partial(vader.predict, texts)),
        )
        for name, lexicon in lexicons.items()
    }
    print_table(
        ["`score_one` on semeval2013", "Microseconds a text", "Times VADER's time"],
        ([name, 1e6 * ours / len(texts), ours / peer] for name, (ours, peer) in times.items()),
    )


def _score_rows(data: Path) -> Iterator[list[object]]:
    vader = Vader()
    for name, lang in CORPORA.items():
        train, test = halves(data, name)
        built, peer, texts = Lexicon.build(*train, lang), FastText(*train), test["text"].to_list()
        sample = texts[: _VADER_CHARACTERS * len(texts) // sum(map(len, texts))]
        vader_each = best_time(partial(vader.predict, sample), 2) / len(sample)
        for kind, lexicon, batch in (
            ("built", built, texts),
            ("shipped", Lexicon.default(), texts),
            ("built", built, texts[:_FEW]),
        ):
            ours = best_time(partial(lexicon.score, batch), 5)
            yield [
                f"{name}, {kind}",
                f"{len(batch):,}",
                f"{round(len(batch) / ours, -2):,.0f}",
                best_time(partial(peer.predict, batch), 5) / ours,
                best_time(partial(peer.predict_cleaned, peer.clean(batch)), 5) / ours,
                vader_each * len(batch) / ours,
            ]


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
