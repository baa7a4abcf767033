"""The texts that are timed. All are distinct, and no lexicon or peer has met those it scores."""

from pathlib import Path

import numpy as np
import polars as pl

from scripts.public_data import read_set

CORPORA = {"yelp": "en", "marsa": "ar", "imdb": "en", "semeval2013": "en"}


def whole(data: Path, name: str) -> pl.DataFrame:
    files = sorted((data / "sentiment" / name).glob("*.tsv"))
    rows = pl.concat(read_set(file) for file in files if "five" not in file.name)
    return rows.unique("text", keep="first", maintain_order=True)


def halves(data: Path, name: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One half to learn from, and one to score."""
    rows = whole(data, name)
    return rows[::2], rows[1::2]


def spliced(rows: pl.DataFrame, count: int) -> pl.DataFrame:
    """As many rows as wanted, each the first half of one text and the rest of another like it."""
    rows, random = rows.sort("label", maintain_order=True), np.random.default_rng(0)
    words = pl.col("text").str.split(" ").list
    half = words.len() // 2
    heads, tails = rows.select(
        a=words.head(half).list.join(" "), b=words.slice(half).list.join(" ")
    )
    sizes = rows["label"].unique_counts().to_numpy().astype(int)
    first = random.integers(len(rows), size=count)
    label = np.searchsorted(sizes.cumsum(), first, side="right")
    second = sizes.cumsum()[label] - 1 - random.integers(sizes[label])
    texts = heads.gather(first) + " " + tails.gather(second)
    return pl.DataFrame({"text": texts, "label": rows["label"].gather(first)})


def distinct_pairs(data: Path, count: int) -> pl.DataFrame:
    """ArbTEDS over and over, each copy of a pair with a made-up word of its own on both sides."""
    pairs = read_set(data / "entailment" / "arbteds" / "all.tsv").select("text", "hypothesis")
    letters = np.random.default_rng(count).choice(list("بجدرزسشصطعفقكلمن"), (count, 7))
    words = pl.Series(letters.view("U7").ravel())
    return pairs[np.arange(count) % len(pairs)].select(pl.all() + " " + words)
