"""How well a lexicon or a checker agrees with labelled rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from sentail.entailment import Checker
from sentail.entailment.pairs import as_pairs
from sentail.errors import SentailError
from sentail.folds import stratified_folds
from sentail.lexicon import Lexicon
from sentail.lexicon.explanation import text_column
from sentail.separation import Separation, separation, with_reach
from sentail.shares import estimate_shares as estimate_shares
from sentail.tables.answers import is_unanswered
from sentail.tables.labels import (
    ENTAILMENT_LABELS,
    SENTIMENT_LABELS,
    entailment_labels,
    sentiment_labels,
)
from sentail.text.batches import as_texts

Values = Iterable[object]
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
    because they are blank or a non-answer.

    >>> found = compare(["positive", "positive", "negative"], ["positive", "neutral", "negative"])
    >>> round(found.accuracy, 2), round(found.macro_f1, 2), found.confusion["positive"]
    (0.67, 0.83, {'positive': 1, 'negative': 0, 'neutral': 1})
    """

    confusion: Mapping[str, Mapping[str, int]]
    of_sentiment: "Evaluation | None" = None
    unanswered: int = 0
    separation: Separation | None = None  # for pairs, if the checker gives probabilities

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
    _check_lengths(truth, predicted)
    columns = [pl.Series("truth", truth, pl.String), pl.Series("predicted", predicted, pl.String)]
    return summarise(pl.DataFrame(columns).with_columns(count=1, blank=False))


def summarise(rows: pl.DataFrame) -> Evaluation:
    """The evaluation of rows with `truth`, `predicted`, a `count` and whether they are `blank`.

    Those with a `polarity` and a `sentiment` are taken to come from `read_sentiments`.
    """
    rows = rows.drop_nulls("truth")
    answered = rows.filter(~pl.col("blank"))
    if answered.is_empty():
        raise SentailError("There are no labelled rows with a text to evaluate. Give some a label.")
    found = Evaluation(_confusion(answered, "predicted"))
    if "polarity" in rows and _reads_sign(rows["truth"]) and not rows["polarity"].is_null().all():
        found = replace(found, of_sentiment=Evaluation(_confusion(answered, "sentiment")))
    return replace(found, unanswered=int(rows["count"].filter(rows["blank"]).sum()))


def _confusion(rows: pl.DataFrame, predicted: str) -> dict[str, dict[str, int]]:
    sums = rows.group_by("truth", predicted).agg(pl.col("count").sum())
    counts = {(true, said): count for true, said, count in sums.iter_rows()}
    labels = _in_order({true for true, _ in counts})
    columns = labels + _in_order({said for _, said in counts} - set(labels))
    return {true: {said: counts.get((true, said), 0) for said in columns} for true in labels}


def _reads_sign(truth: pl.Series) -> bool:
    return set(truth.drop_nulls().unique()) == {"positive", "negative"}


def evaluate_scores(texts: Values, labels: Values, scores: pl.DataFrame) -> Evaluation:
    """Evaluate what `Lexicon.score` gave for labelled texts."""
    _check_lengths(labels := sentiment_labels(labels), scores)
    truth, predicted = read_sentiments(labels, scores)
    return summarise(
        scores.with_columns(truth=truth, predicted=predicted, count=1, blank=_unanswered(texts))
    )


def _evaluate_verdicts(
    sides: list[list[Any]], labels: Values, verdicts: pl.DataFrame
) -> Evaluation:
    _check_lengths(labels := entailment_labels(labels), verdicts)
    truth, predicted = read_verdicts(labels, verdicts)
    sources, hypotheses, _ = sides
    starts = [" ".join(passage[:100] for passage in source[:100]) for source in sources]
    blank = _unanswered(starts) | _unanswered(hypotheses)
    rows = verdicts.with_columns(truth=truth, predicted=predicted, count=1, blank=blank)
    ranked = rows.drop_nulls("truth").filter(~pl.col("blank"))
    entailed = ranked["truth"] == "entailment"
    figures = separation(entailed, ranked["probability"], ranked["reach"])
    return replace(summarise(rows), separation=figures)


def _sides(texts: Values, hypotheses: Values, questions: Values | None) -> list[list[Any]]:
    """Each row's passages, hypothesis and question."""
    pairs = as_pairs(texts, hypotheses, questions)
    return [[pairs.sources[place] for place in pairs.source], pairs.hypotheses, pairs.questions]


def _unanswered(texts: Values) -> pl.Series:
    return is_unanswered(text_column(as_texts(texts)))


def read_sentiments(labels: Values, scores: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
    """The true and predicted labels to `compare`, from the result of `Lexicon.score`.

    Where the only labels are positive and negative, the sign of the polarity decides.
    """
    truth, predicted = sentiment_labels(labels), pl.col("sentiment").cast(pl.String)
    if _reads_sign(truth):
        signs = {1.0: "positive", -1.0: "negative", 0.0: "neutral"}
        by_sign = pl.col("polarity").cast(pl.Float64).sign().replace_strict(signs, default=None)
        predicted = by_sign.fill_null(predicted)
    return truth, scores.select(predicted).to_series()


def read_verdicts(labels: Values, verdicts: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
    """The true and predicted labels to `compare`, from the result of `Checker.check_many`.

    Where there are two labels, not_entailment covers contradiction and neutral.
    """
    truth, predicted = entailment_labels(labels), verdicts["verdict"]
    present = set(truth.drop_nulls().unique())
    if "not_entailment" in present or (len(present) == 2 and "entailment" in present):
        covered = dict.fromkeys(["contradiction", "neutral"], "not_entailment")
        return truth.replace(covered), predicted.replace(covered)
    return truth, predicted


def evaluate_lexicon(
    lexicon: Lexicon, texts: Values, labels: Values, *, rule: str | None = None
) -> Evaluation:
    """Score labelled texts with a lexicon as it is."""
    texts = as_texts(texts)
    return evaluate_scores(texts, labels, lexicon.score(texts, rule=rule))


def evaluate_checker(
    checker: Checker,
    texts: Values,
    hypotheses: Values,
    labels: Values,
    *,
    questions: Values | None = None,
) -> Evaluation:
    """Check labelled pairs, as `Checker.check_many` takes them, with a checker as it is."""
    sides = _sides(texts, hypotheses, questions)
    return _evaluate_verdicts(sides, labels, with_reach(checker, *sides))


def cross_validate_lexicon(
    build: Callable[[list[str], list[str]], Lexicon],
    texts: Values,
    labels: Values,
    folds: int = 10,
    *,
    seed: int = 0,
    rule: str | None = None,
) -> Evaluation:
    """Score each fold with `build(texts, labels)` of the others, such as `Lexicon.build`."""
    truth = sentiment_labels(labels)

    def predict(train: list[Any], test: list[Any]) -> pl.DataFrame:
        return build(*train).score(test[0], rule=rule)

    (held,), truth, scores = _held_out(predict, [as_texts(texts)], truth, folds, seed)
    return evaluate_scores(held, truth, scores)


def cross_validate_checker(
    fit: Callable[..., Checker],
    texts: Values,
    hypotheses: Values,
    labels: Values,
    folds: int = 10,
    *,
    seed: int = 0,
    questions: Values | None = None,
) -> Evaluation:
    """Check each fold with `fit(texts, hypotheses, labels)` of the others: see `Checker.fit`.

    If there are `questions`, `fit` gets its own by that name.
    """
    truth, sides = entailment_labels(labels), _sides(texts, hypotheses, questions)

    def predict(train: list[Any], test: list[Any]) -> pl.DataFrame:
        sources, claimed, asked, own_labels = train
        given = [source[0] if len(source) == 1 else source for source in sources]
        more = {} if questions is None else {"questions": asked}
        return with_reach(fit(given, claimed, own_labels, **more), *test)

    return _evaluate_verdicts(*_held_out(predict, sides, truth, folds, seed))


def _held_out(
    predict: Callable[[list[Any], list[Any]], pl.DataFrame],
    values: list[list[Any]],
    labels: pl.Series,
    folds: int,
    seed: int,
) -> tuple[list[list[Any]], pl.Series, pl.DataFrame]:
    """The values and labels, and beside each the prediction of a model that never saw its row."""
    columns = [np.fromiter(column, object, len(column)) for column in values]
    for column in columns:
        _check_lengths(labels, column)
    columns = [column[labels.is_not_null().to_numpy()] for column in columns]
    labels = labels.drop_nulls()
    fold = stratified_folds(labels, folds, seed)
    if (labels.unique_counts() >= 2).sum() < 2:
        raise SentailError("Folds need two labels that each have two rows or more. Add rows.")
    predictions = []
    for test in (fold == number for number in range(folds)):
        train = [column[~test].tolist() for column in (*columns, labels.to_numpy())]
        predictions.append(predict(train, [column[test].tolist() for column in columns]))
    order = np.argsort(fold, kind="stable")
    held = [column[order].tolist() for column in columns]
    return held, labels[order], pl.concat(predictions, how="vertical_relaxed")


def _check_lengths(labels: Sized, rows: Sized) -> None:
    if len(labels) != len(rows):
        raise SentailError(
            f"Rows and labels differ in length: {len(rows):,} and {len(labels):,}. "
            "Pass one label for each row."
        )


def _in_order(labels: set[str]) -> list[str]:
    return [label for label in _USUAL_ORDER if label in labels] + sorted(labels - set(_USUAL_ORDER))
