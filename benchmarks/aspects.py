"""Sentiment toward a given term, finding a theme by its name, and the speed of `aspects`."""

import json
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from benchmarks.corpora import whole
from scripts.public_data import data_parser, print_table
from sentail import Lexicon

TERM_SETS = {
    "semeval14-restaurants": "en",
    "semeval14-laptops": "en",
    "mams": "en",
    "ar-hotels": "ar",
}
# For each name that is asked for, what its set calls the category.
THEME_SETS = {
    "cebab": {name: name for name in ("food", "service", "ambiance", "noise")},
    "acos-restaurants": {
        "food": "FOOD",
        "service": "SERVICE",
        "ambience": "AMBIENCE",
        "price": "PRICE",
    },
    "ar-hotels": {
        "service": "SERVICE",
        "location": "LOCATION",
        "food": "FOOD",
        "cleanliness": "CLEANLINESS",
        "price": "PRICE",
    },
}


def records(data: Path, name: str, split: str) -> list[dict[str, Any]]:
    lines = (data / "aspects" / name / f"{split}.jsonl").read_text(encoding="utf-8").splitlines()
    return [*map(json.loads, lines)]


def targets(data: Path, name: str, split: str) -> pl.DataFrame:
    """A row for each term. It is `mixed` if it is praised or blamed in a text that has both."""
    rows = []
    for record in records(data, name, split):
        has_both = {"positive", "negative"} <= {one["polarity"] for one in record["aspects"]}
        rows += [
            (record["text"], [one["start"], one["end"]], one["polarity"], has_both)
            for one in record["aspects"]
            if one.get("term") and one.get("start") is not None
        ]
    table = pl.DataFrame(rows, ["text", "target", "label", "mixed"], orient="row")
    return table.with_columns(pl.col("mixed") & (pl.col("label") != "neutral"))


def term_accuracy(data: Path, split: str) -> Iterator[list[object]]:
    for name, lang in TERM_SETS.items():
        rows, shipped = targets(data, name, split), Lexicon.default(lang)
        results = [shipped.score(rows["text"]), shipped.score_targets(rows["text"], rows["target"])]
        if split == "test":
            train = targets(data, name, "train")
            fitted = Lexicon.build(train["text"], train["label"], lang, targets=train["target"])
            results.append(fitted.score_targets(rows["text"], rows["target"]))
        right = [result["sentiment"] == rows["label"] for result in results]
        shares = [one.mean() for one in right] + [one.filter(rows["mixed"]).mean() for one in right]
        yield [name, f"{len(rows):,}", *(100 * share for share in shares)]


def theme_f1(data: Path, split: str) -> Iterator[list[object]]:
    for name, categories in THEME_SETS.items():
        listed = records(data, name, split)
        found = Lexicon.default().aspects([record["text"] for record in listed], list(categories))
        scores = {}
        for theme, category in categories.items():
            said = set(found.filter(theme=theme)["row"])
            true = {
                row
                for row, record in enumerate(listed)
                if any(category in one["category"] for one in record["aspects"])
            }
            scores[theme] = 200 * len(said & true) / (len(said) + len(true))
        each = ", ".join(f"{theme} {f1:.0f}" for theme, f1 in scores.items())
        yield [name, sum(scores.values()) / len(scores), each]


def cpu_seconds(work: Callable[[], object]) -> float:
    """The least of three runs."""
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def speed(data: Path) -> Iterator[list[object]]:
    lexicon = Lexicon.default()
    for name in ("yelp", "marsa"):
        texts = whole(data, name)["text"].to_list()
        jobs = [
            partial(lexicon.score, texts),
            partial(lexicon.score, texts, explain=True),
            partial(lexicon.aspects, texts, ["price", "staff", "waiting"]),
            partial(lexicon.aspects, texts),
        ]
        yield [name, *(f"{len(texts) / cpu_seconds(job):,.0f}" for job in jobs)]


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--split", default="test", choices=["train", "test"])
    parser.add_argument("--no-speed", action="store_true")
    arguments = parser.parse_args()
    kinds = ["whole text", "no labels", "fitted"][: 2 + (arguments.split == "test")]
    header = ["Set", "Terms", *map(str.capitalize, kinds), *(f"Mixed: {kind}" for kind in kinds)]
    print_table(header, term_accuracy(arguments.data, arguments.split))
    print_table(["Set", "Mean F1", "By name"], theme_f1(arguments.data, arguments.split))
    if not arguments.no_speed:
        jobs = ["`score`", "with `explain`", "`aspects`, three themes", "`aspects`, all that fit"]
        print_table(["Texts a CPU second", *jobs], speed(arguments.data))
