"""Runs a lexicon or a checker on labelled rows, as it is or made anew in each fold."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from sentail.entailment import Checker
from sentail.entailment.pairs import as_pairs
from sentail.errors import SentailError
from sentail.evaluation.metrics import Evaluation, check_lengths, reads_sign, summarise
from sentail.evaluation.separation import separation, with_reach
from sentail.folds import stratified_folds
from sentail.lexicon import Lexicon
from sentail.lexicon.explanation import text_column
from sentail.tables.answers import is_unanswered
from sentail.tables.labels import (
    entailment_labels,
    sentiment_labels,
)
from sentail.text.batches import as_texts

Values = Iterable[object]


def evaluate_scores(texts: Values, labels: Values, scores: pl.DataFrame) -> Evaluation:
    """Evaluate what `Lexicon.score` gave for labelled texts."""
    check_lengths(labels := sentiment_labels(labels), scores)
    truth, predicted = read_sentiments(labels, scores)
    return summarise(
        scores.with_columns(truth=truth, predicted=predicted, count=1, blank=_unanswered(texts))
    )


def _evaluate_verdicts(
    sides: list[list[Any]], labels: Values, verdicts: pl.DataFrame
) -> Evaluation:
    check_lengths(labels := entailment_labels(labels), verdicts)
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
    if reads_sign(truth):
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
    lexicon: Lexicon,
    texts: Values,
    labels: Values,
    *,
    rule: str | None = None,
    targets: Iterable[Any] | None = None,
) -> Evaluation:
    """Score labelled texts, or a target in each, with a lexicon as it is."""
    texts = as_texts(texts)
    return evaluate_scores(texts, labels, _scores(lexicon, rule, texts, targets))


def _scores(
    lexicon: Lexicon, rule: str | None, texts: list[str], targets: Iterable[Any] | None = None
) -> pl.DataFrame:
    scores = lexicon.score(texts, rule=rule, language=True)
    return scores if targets is None else scores.with_columns(lexicon.score_targets(texts, targets))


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
    build: Callable[..., Lexicon],
    texts: Values,
    labels: Values,
    folds: int = 10,
    *,
    seed: int = 0,
    rule: str | None = None,
    targets: Iterable[Any] | None = None,
) -> Evaluation:
    """Score each fold with `build(texts, labels)` of the others, such as `Lexicon.build`.

    With `targets`, `build` gets those too, by that keyword.
    """
    truth = sentiment_labels(labels)

    def predict(train: list[Any], test: list[Any]) -> pl.DataFrame:
        own = {} if targets is None else {"targets": train[1]}
        return _scores(build(train[0], train[-1], **own), rule, *test)

    columns = [as_texts(texts), *([] if targets is None else [list(targets)])]
    (held, *_), truth, scores = _held_out(predict, columns, truth, folds, seed)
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
        check_lengths(labels, column)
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
