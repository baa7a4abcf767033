"""The figures that follow from counting true labels against predicted ones."""

from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, NamedTuple

import polars as pl

from sentail.errors import SentailError
from sentail.evaluation.separation import Separation
from sentail.tables.labels import (
    ENTAILMENT_LABELS,
    SENTIMENT_LABELS,
)
from sentail.text.routing import UNREAD

_USUAL_ORDER = dict.fromkeys([*SENTIMENT_LABELS[:2], *ENTAILMENT_LABELS])


class LabelFigures(NamedTuple):
    """From 0 to 1. A label that is never predicted has precision 0."""

    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True)
class Evaluation:
    """`confusion[true][predicted]` counts rows, and every figure follows from it.

    Where the sign of `polarity` decided, `of_sentiment` is the evaluation of the `sentiment` column
    itself, in which neutral is wrong. `unanswered` counts the labelled rows that were left out
    because they are blank or a non-answer, and `unread` those in a language that was not read.

    >>> found = compare(["positive", "positive", "negative"], ["positive", "neutral", "negative"])
    >>> round(found.accuracy, 2), round(found.macro_f1, 2), found.confusion["positive"]
    (0.67, 0.83, {'positive': 1, 'negative': 0, 'neutral': 1})
    """

    confusion: Mapping[str, Mapping[str, int]]
    of_sentiment: "Evaluation | None" = None
    unanswered: int = 0
    separation: Separation | None = None  # for pairs, if the checker gives probabilities
    unread: int = 0

    @property
    def of_pairs(self) -> bool:
        return "entailment" in self.confusion or "not_entailment" in self.confusion

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the true labels."""
        return fmean(figures.recall for figures in self.per_label.values())

    @property
    def neutral_share(self) -> float:
        """The share of rows whose `sentiment` came out neutral, whatever decided the figures."""
        rows = (self.of_sentiment or self).confusion.values()
        return sum(row.get("neutral", 0) for row in rows) / self.rows

    @property
    def rows(self) -> int:
        return sum(sum(row.values()) for row in self.confusion.values())

    @property
    def accuracy(self) -> float:
        return sum(row[label] for label, row in self.confusion.items()) / self.rows

    @property
    def macro_f1(self) -> float:
        """The mean F1 of the true labels. Predicting any other label is only ever a miss."""
        return fmean(figures.f1 for figures in self.per_label.values())

    @property
    def per_label(self) -> dict[str, LabelFigures]:
        figures = {}
        for label, row in self.confusion.items():
            right, support = row[label], sum(row.values())
            predicted = sum(other[label] for other in self.confusion.values())
            f1 = 2 * right / (predicted + support)
            figures[label] = LabelFigures(right / max(predicted, 1), right / support, f1, support)
        return figures

    def to_dict(self) -> dict[str, Any]:
        """What `sentail evaluate --json` prints."""
        by_sign = self.of_sentiment and {
            "decided_by": "sign of polarity",
            "neutral_share": self.neutral_share,
            "sentiment_accuracy": self.of_sentiment.accuracy,
        }
        ranked = self.separation and {
            "roc_auc": self.separation.roc_auc,
            "suggested_threshold": self.separation.suggested_threshold,
            "balanced_accuracy_at_suggested": self.separation.balanced_accuracy,
        }
        return {
            "rows": self.rows,
            "unanswered": self.unanswered,
            **({"unread": self.unread} if self.unread else {}),
            "accuracy": self.accuracy,
            "macro_f1": self.macro_f1,
            **(by_sign or {}),
            **({"balanced_accuracy": self.balanced_accuracy} if self.of_pairs else {}),
            **(ranked or {}),
            "per_label": {label: figures._asdict() for label, figures in self.per_label.items()},
            "confusion": {label: dict(row) for label, row in self.confusion.items()},
        }


def compare(
    truth: Sequence[str | None] | pl.Series, predicted: Sequence[str] | pl.Series
) -> Evaluation:
    """Count agreement between two columns of labels. Rows with no true label are left out."""
    check_lengths(truth, predicted)
    columns = [pl.Series("truth", truth, pl.String), pl.Series("predicted", predicted, pl.String)]
    return summarise(pl.DataFrame(columns).with_columns(count=1, blank=False))


def summarise(rows: pl.DataFrame) -> Evaluation:
    """The evaluation of rows with `truth`, `predicted`, a `count` and whether they are `blank`.

    Those with a `polarity` and a `sentiment` are taken to come from `read_sentiments`.
    """
    rows = rows.drop_nulls("truth")
    is_unread = (pl.col("language") == UNREAD) if "language" in rows else pl.lit(False)
    answered = rows.filter(~pl.col("blank") & ~is_unread)
    unread = int(rows.filter(~pl.col("blank") & is_unread)["count"].sum())
    if answered.is_empty() and unread:
        raise SentailError(
            "Every text is in a language that the lexicon does not read. "
            "Name one with --lang, or build a lexicon for it."
        )
    if answered.is_empty():
        raise SentailError("There are no labelled rows with a text to evaluate. Give some a label.")
    found = Evaluation(_confusion(answered, "predicted"))
    if "polarity" in rows and reads_sign(rows["truth"]) and not rows["polarity"].is_null().all():
        found = replace(found, of_sentiment=Evaluation(_confusion(answered, "sentiment")))
    return replace(found, unanswered=int(rows["count"].filter(rows["blank"]).sum()), unread=unread)


def _confusion(rows: pl.DataFrame, predicted: str) -> dict[str, dict[str, int]]:
    sums = rows.group_by("truth", predicted).agg(pl.col("count").sum())
    counts = {(true, said): count for true, said, count in sums.iter_rows()}
    labels = _in_order({true for true, _ in counts})
    columns = labels + _in_order({said for _, said in counts} - set(labels))
    return {true: {said: counts.get((true, said), 0) for said in columns} for true in labels}


def reads_sign(truth: pl.Series) -> bool:
    return set(truth.drop_nulls().unique()) == {"positive", "negative"}


def check_lengths(labels: Sized, rows: Sized) -> None:
    if len(labels) != len(rows):
        raise SentailError(
            f"Rows and labels differ in length: {len(rows):,} and {len(labels):,}. "
            "Pass one label for each row."
        )


def _in_order(labels: set[str]) -> list[str]:
    return [label for label in _USUAL_ORDER if label in labels] + sorted(labels - set(_USUAL_ORDER))
