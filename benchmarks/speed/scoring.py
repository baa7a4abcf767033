"""Through Python, from raw strings to labels. A ratio is the peer's time divided by ours."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.corpora import CORPORA, halves
from benchmarks.peers import FastText, Vader
from benchmarks.speed.first_sight import Calls, first_sight
from benchmarks.timing import best_time
from scripts.public_data import print_table
from sentail import Lexicon

SMALL_BATCHES = (10, 100)
SHORT_TEXTS = ("yelp", "marsa", "semeval2013")
RUNS = 3
_MOST_IN_SMALL_CALLS = 5_000
_VADER_CHARACTERS = 500_000  # it is timed on a sample, as it takes the same time for each text


class Contest:
    """One corpus. Everything learns from one half and warms up on it, then scores the other."""

    def __init__(self, data: Path, name: str, folder: Path) -> None:
        train, test = halves(data, name)
        self.name = name
        self.met, self.unmet = train["text"].to_list(), test["text"].to_list()
        self.fasttext = FastText(*train)
        Lexicon.build(*train, CORPORA[name]).save(path := folder / f"{name}.lexicon")
        self.lexicons = {f"{name}, shipped": None, f"{name}, built": str(path)}

    def large_rows(self) -> Iterator[list[object]]:
        texts = self.unmet
        raw = best_time(partial(self.fasttext.predict, texts))
        cleaned = best_time(partial(self.fasttext.predict_cleaned, self.fasttext.clean(texts)))
        sample = texts[: _VADER_CHARACTERS * len(texts) // sum(map(len, texts))]
        vader = best_time(partial(Vader().predict, sample), 2) * len(texts) / len(sample)
        for title, lexicon in self.lexicons.items():
            one, two = (first_sight(lexicon, [self.met], [texts], cores, RUNS) for cores in (1, 2))
            rates = (f"{round(len(texts) / seconds, -2):,.0f}" for seconds in (one, two))
            ratios = raw / one, raw / two, cleaned / one, vader / one
            yield [title, f"{len(texts):,}", *rates, *ratios]

    def small_rows(self) -> Iterator[list[object]]:
        for title, lexicon in self.lexicons.items():
            row: list[object] = [title]
            for size in SMALL_BATCHES:
                calls = _batches(self.met, size), _batches(self.unmet, size)
                row.append(_time_of(self.fasttext.predict, calls[1]) / _ours(lexicon, *calls))
            met, unmet = self.met[:_MOST_IN_SMALL_CALLS], self.unmet[:_MOST_IN_SMALL_CALLS]
            alone = _ours(lexicon, met, unmet)
            yield [*row, 1e6 * alone / len(unmet), _time_of(Vader().predict, [unmet]) / alone]


def _batches(texts: list[str], size: int) -> list[list[str]]:
    return [texts[start : start + size] for start in range(0, _MOST_IN_SMALL_CALLS, size)]


def _ours(lexicon: str | None, warm_up: Calls, timed: Calls) -> float:
    return first_sight(lexicon, warm_up, timed, cores=1, runs=RUNS)


def _time_of(predict: Callable[[list[str]], object], batches: list[list[str]]) -> float:
    return best_time(lambda: list(map(predict, batches)))


def scoring(data: Path, folder: Path) -> None:
    large, small = [], []
    for name in CORPORA:
        contest = Contest(data, name, folder)
        large += contest.large_rows()
        small += contest.small_rows() if name in SHORT_TEXTS else []
    rates = ["Texts a second, one core", "Two cores"]
    ratios = ["× fastText, one core", "Two cores", "× its predict alone", "× VADER"]
    print_table(["One large batch", "Texts", *rates, *ratios], large)
    batches = [f"Batches of {size}, × fastText" for size in SMALL_BATCHES]
    print_table(["Small calls", *batches, "`score_one`, microseconds", "× VADER"], small)
