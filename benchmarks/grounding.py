"""`aligned` on real answers and summaries, beside a count of shared words.

Figures are the balanced accuracy and ROC AUC of entailment against the rest, on the test files.
"""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import balanced_accuracy_score, roc_auc_score, roc_curve

from benchmarks.timing import best_time
from scripts.build_checkers import SETS, read_pairs, shipped_model
from scripts.public_data import data_parser, print_table
from sentail import Checker
from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import Options

ENGLISH, OTHER = ("begin", "summedits", "wice", "expertqa"), "arabic-stance"
Scores = tuple[np.ndarray, np.ndarray]  # whether each pair passes, and how surely


def pairs(data: Path, name: str, split: str = "test") -> pl.DataFrame:
    return read_pairs(data / "grounding" / name / f"{split}.jsonl")


def checked(checker: Checker, rows: pl.DataFrame) -> Scores:
    found = checker.check_many(rows["text"], rows["hypothesis"], rows["question"])
    return (found["verdict"] == "entailment").to_numpy(), found["probability"].to_numpy()


def overlap(rows: pl.DataFrame) -> np.ndarray:
    """The share of each hypothesis's words that its text has."""

    def words(text: str | list[str]) -> list[str]:
        return re.findall(r"\w+", (text if isinstance(text, str) else " ".join(text)).lower())

    sides = ((set(words(text)), words(claim)) for text, claim in rows[:, :2].iter_rows())
    return np.array([sum(w in text for w in claim) / max(len(claim), 1) for text, claim in sides])


def best_cut(data: Path, names: tuple[str, ...]) -> float:
    """The one threshold on overlap that does best on the training files of some sets."""
    sets = [pairs(data, name, "train") for name in names]
    labels = [(rows["label"] == "entailment").to_numpy() for rows in sets]
    weights = np.concatenate([1 / np.bincount(own)[own.astype(int)] for own in labels])
    shares = np.concatenate([overlap(rows) for rows in sets])
    false, true, cuts = roc_curve(np.concatenate(labels), shares, sample_weight=weights)
    return cuts[(true - false).argmax()]


def accuracy(data: Path) -> None:
    def by_overlap(name: str) -> Scores:
        shares = overlap(pairs(data, name))
        return shares >= best_cut(data, ENGLISH if name in ENGLISH else (name,)), shares

    def left_out(name: str) -> Scores:
        lang = SETS[name].lang
        judge = Aligned(Aligned.default(lang, Options()).knowledge, shipped_model(data, lang, name))
        return checked(Checker("aligned", lang, {lang: judge}), pairs(data, name))

    def shipped(name: str) -> Scores:
        return checked(Checker.default(), pairs(data, name))

    def rows() -> Iterator[list[object]]:
        for title, scores in (
            ("Word overlap", by_overlap),
            ("`aligned`, as shipped", shipped),
            ("`aligned`, without the set's training file", left_out),
        ):
            figures = []
            for name in (*ENGLISH, OTHER):
                truth, (passed, sureness) = pairs(data, name)["label"] == "entailment", scores(name)
                figures.append(
                    [balanced_accuracy_score(truth, passed), roc_auc_score(truth, sureness)]
                )
            figures.insert(len(ENGLISH), np.mean(figures[: len(ENGLISH)], axis=0))
            yield [title, *(f"{100 * a:.1f} / {100 * b:.0f}" for a, b in figures)]

    print_table(["Balanced accuracy / AUC", *ENGLISH, "Mean of the four", OTHER], rows())


def unseen(data: Path) -> None:
    def rows() -> Iterator[list[object]]:
        for name in ("conjnli/test", "breaking-nli/test", "xnli-ar/dev"):
            found = read_pairs(data / "entailment" / f"{name}.tsv")
            truth = (found["label"] == "entailment").to_numpy()
            by_overlap = overlap(found) >= best_cut(data, ENGLISH)
            for title, passed in (
                ("Word overlap", by_overlap),
                ("`aligned`", checked(Checker.default(), found)[0]),
            ):
                yield [
                    name.partition("/")[0],
                    title,
                    100 * passed[truth].mean(),
                    100 * passed[~truth].mean(),
                ]

    print_table(["Set", "Checker", "True claims passed", "False claims passed"], rows())


def speed(data: Path) -> None:
    checker, shared = Checker.default(), pairs(data, "summedits")
    own = shared[:1000].with_columns(pl.format("{} Ref {}.", "text", pl.int_range(pl.len())))
    checked(checker, own)
    batches = {"summedits, whose rows share documents": shared, "A document for each row": own}
    print_table(
        ["Summaries", "A second"],
        (
            [title, f"{len(rows) / best_time(partial(checked, checker, rows), runs=1):,.0f}"]
            for title, rows in batches.items()
        ),
    )


if __name__ == "__main__":
    parts = {"accuracy": accuracy, "unseen": unseen, "speed": speed}
    parser = data_parser(__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default, all")
    arguments = parser.parse_args()
    for part in arguments.parts or parts:
        parts[part](arguments.data)
