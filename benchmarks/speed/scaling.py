"""How time and memory grow with ten times the input."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.corpora import distinct_pairs, spliced, whole
from benchmarks.process import cost_of
from benchmarks.timing import best_time
from scripts.public_data import print_table
from sentail import Checker, Lexicon

ROWS = 1_000_000


def _distinct_words(count: int) -> str:
    letters = np.random.default_rng(0).choice(list("abcdefghijklmnopqrstuvwxyz"), (count, 8))
    return " ".join(map("".join, letters))


SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "100,000 emoji": (lambda count: "😀😡🎉👍" * (count // 4), 100_000),
    "A word of 1 MB": (lambda count: "abcde" * (count // 5), 1_000_000),
    "20,000 distinct words": (_distinct_words, 20_000),
    "20,000 negators": (lambda count: "not " * count + "good", 20_000),
}


def odd_shapes(*_: Path) -> None:
    lexicon, checker = Lexicon.default("en"), Checker.default("en")
    jobs: dict[str, Callable[[str], object]] = {
        "`score`": lexicon.score,
        "`explain`": lexicon.explain,
        "`check`": lambda text: checker.check(text, text),
    }

    def cell(job: Callable[[str], object], make: Callable[[int], str], size: int) -> str:
        tenth, full = (best_time(partial(job, make(count))) for count in (size // 10, size))
        return f"{1000 * full:,.0f} ms, {full / tenth:.1f}×"

    # Otherwise a pass of the collector would be timed over the peers' objects too.
    gc.collect()
    gc.freeze()
    print_table(
        ["One text, and its growth from a tenth of it", *jobs],
        ([name, *(cell(job, *shape) for job in jobs.values())] for name, shape in SHAPES.items()),
    )


def many_rows(data: Path, folder: Path) -> None:
    header = ["A million rows", "Seconds", "Growth from a tenth", "Peak MB", "Growth from a tenth"]
    print_table(header, _growth_rows(data, folder))


def _growth_rows(data: Path, folder: Path) -> Iterator[list[object]]:
    tweets, reviews = (spliced(whole(data, name), ROWS) for name in ("marsa", "yelp"))
    pairs = distinct_pairs(data, ROWS)
    source = folder / "rows.csv"
    for title, command, rows, output in (
        ("`score`, yelp", "score", reviews, "out.csv"),
        ("`score`, marsa", "score", tweets, "out.csv"),
        ("`entail`, ArbTEDS", "entail", pairs, "out.csv"),
        ("`build`, yelp", "build", reviews, "out.lexicon"),
        ("`build`, marsa", "build", tweets, "out.lexicon"),
        ("`report`, marsa", "report", tweets, "out.html"),
    ):
        costs = []
        for count in (ROWS // 10, ROWS):
            rows[:count].write_csv(source)
            costs.append(cost_of(command, source, "-o", folder / output))
        tenth, full = costs
        yield [
            title,
            full.seconds,
            f"{full.seconds / tenth.seconds:.1f}×",
            f"{full.megabytes:,.0f}",
            f"{full.megabytes / tenth.megabytes:.2f}×",
        ]
