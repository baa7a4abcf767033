"""Macro-F1 of the shipped and built lexicons, beside VADER and scikit-learn."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
import polars as pl

from benchmarks.peers import Vader, tfidf_regression
from scripts.public_data import data_parser, print_table, read_set
from sentail import Lexicon
from sentail.evaluation import compare, evaluate_lexicon, stratified_folds
from sentail.lexicon.shipped import starter_seeds

SETS = {
    "semeval2013": "en",
    "sst2": "en",
    "senti4sd": "en",
    "imdb": "en",
    "restaurants-ar": "ar",
    "marsa": "ar",
    "spanish": "es",
    "german": "de",
    "sanders": "en",
    "saudi-banks": "ar",
}
FEW_ROWS = 300
_BINS = 10
_RANK_SHARE = 0.5  # what RA-SR's polarity counts for, beside a seed's


def split(data: Path, name: str, *, on_folds: bool) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Training and test rows. Settings are chosen `on_folds`, where test.tsv is never opened."""
    train = read_set(data / "sentiment" / name / "train.tsv")
    if not on_folds:
        return train, read_set(data / "sentiment" / name / "test.tsv")
    held_out = stratified_folds(train["label"], 4) == 0
    return train.filter(~held_out), train.filter(held_out)


def macro_f1(lexicon: Lexicon, test: pl.DataFrame) -> float:
    return 100 * evaluate_lexicon(lexicon, test["text"], test["label"]).macro_f1


def peer_f1(train: pl.DataFrame, test: pl.DataFrame) -> float:
    peer = tfidf_regression().fit(train["text"].to_list(), train["label"].to_list())
    return 100 * compare(test["label"], peer.predict(test["text"].to_list()).tolist()).macro_f1


def calibration_error(lexicon: Lexicon, test: pl.DataFrame) -> float:
    """The gap between confidence and accuracy, averaged over rows in ten equal bins."""
    scores = lexicon.score(test["text"])
    confidence = scores["confidence"].to_numpy()
    gaps = confidence - (scores["sentiment"] == test["label"]).to_numpy()
    bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, gaps)).sum() / len(gaps))


def shipped_rows(splits: dict[str, tuple[pl.DataFrame, pl.DataFrame]]) -> Iterator[list[object]]:
    shipped = Lexicon.default()
    for name, (train, test) in splits.items():
        if SETS[name] not in ("en", "ar"):
            continue
        has_neutral, vader, gap = test["label"].n_unique() > 2, "", ""
        if SETS[name] == "en":
            said = Vader().predict(test["text"], margin=0.05 * has_neutral)
            vader = f"{100 * compare(test['label'], said).macro_f1:.1f}"
        if has_neutral:
            negative = shipped.score(test["text"])["sentiment"] == "negative"
            gap = f"{100 * (negative.mean() - (test['label'] == 'negative').mean()):+.1f}"
        ours = macro_f1(shipped, test)
        yield [name, vader, ours, gap, *(f"{f1 - ours:+.1f}" for f1 in picked_f1(train, test))]


def picked_f1(train: pl.DataFrame, test: pl.DataFrame) -> Iterator[float]:
    """Built from rows that are no fair sample: mistakes, complaints, and very few."""
    shipped = Lexicon.default()
    mistakes = train.filter(shipped.score(train["text"])["sentiment"] != train["label"])[:100]
    yield macro_f1(Lexicon.build(mistakes["text"], mistakes["label"]), test)
    for rows in (train.filter(label="negative")[:100], train[:10]):
        yield macro_f1(Lexicon.build(rows["text"], rows["label"], start=shipped), test)


def built_rows(
    splits: dict[str, tuple[pl.DataFrame, pl.DataFrame]], rows: int | None
) -> Iterator[list[object]]:
    figures = []
    for name, (whole, test) in splits.items():
        train = whole[:rows]
        lexicon = Lexicon.build(train["text"], train["label"], SETS[name])
        peer, ours = peer_f1(train, test), macro_f1(lexicon, test)
        figures.append((peer, ours))
        yield [name, peer, ours, f"{ours - peer:+.1f}", f"{calibration_error(lexicon, test):.3f}"]
    peer, ours = map(fmean, zip(*figures, strict=True))
    yield ["Mean", peer, ours, f"{ours - peer:+.1f}", ""]


def rank_rows(data: Path) -> Iterator[list[object]]:
    """Does `learned` gain if RA-SR's polarities join its seeds? Measured on training folds."""
    for name, lang in SETS.items():
        whole, test = split(data, name, on_folds=True)
        seeds = starter_seeds(lang)
        row: list[object] = [name]
        for train in (whole[:FEW_ROWS], whole):
            corpus = train["text"], train["label"], lang
            ranks = Lexicon.build(*corpus, "ra-sr", seeds).export()
            ranked = dict(zip(ranks["term"], _RANK_SHARE * ranks["polarity"], strict=True))
            row += [
                macro_f1(Lexicon.build(*corpus, seeds=s), test) for s in (seeds, ranked | seeds)
            ]
        yield row


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--on-folds", action="store_true", help="test on a quarter of train.tsv")
    parser.add_argument("--ranks", action="store_true", help="only the ablation of RA-SR's ranks")
    arguments = parser.parse_args()
    if arguments.ranks:
        header = ["Set", f"Seeds, {FEW_ROWS} rows", "With ranks", "Seeds, all rows", "With ranks"]
        print_table(header, rank_rows(arguments.data))
        return
    splits = {name: split(arguments.data, name, on_folds=arguments.on_folds) for name in SETS}
    picked = ["From 100 mistakes", "From 100 complaints", "From 10 rows"]
    print_table(["Shipped", "VADER", "sentail", "Negative share", *picked], shipped_rows(splits))
    for title, rows in ((f"Built from {FEW_ROWS} rows", FEW_ROWS), ("Built from all rows", None)):
        header = [title, "scikit-learn", "sentail", "Gain", "Calibration error"]
        print_table(header, built_rows(splits, rows))


if __name__ == "__main__":
    main()
