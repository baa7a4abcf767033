"""`sentail evaluate`."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Option

from sentail.cli.groups import refuse_options
from sentail.cli.inputs import (
    Files,
    Labelling,
    Reading,
    input_paths,
    labelled_rows,
)
from sentail.cli.options import (
    CHECKER_METHODS,
    LEXICON_METHODS,
    Building,
    Checking,
    Scoring,
    option,
    refuse_for_other_task,
)
from sentail.cli.outputs import is_small_table, progress, uncompiled_if
from sentail.cli.pairing import Pairing
from sentail.cli.score import Coverage
from sentail.cli.theming import TargetColumn

if TYPE_CHECKING:
    from polars import DataFrame

    from sentail.evaluation import Evaluation

T = TypeVar("T")
_UNUSED_BY_FOLDS = "is used as it is, but --folds makes a new one in each fold. Give one of them."


def evaluate(
    *,
    files: Files = None,
    folds: Annotated[
        int | None, option("number", "Cross-validate: build or fit --method inside each fold.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
    method: Annotated[
        str | None,
        option(
            "name", f"For pairs: {CHECKER_METHODS}. For texts, with --folds: {LEXICON_METHODS}."
        ),
    ] = None,
    target_column: TargetColumn = None,
    pairing: Pairing,
    scoring: Scoring,
    building: Building,
    checking: Checking,
    labelling: Labelling,
    reading: Reading,
) -> None:
    """Measure a lexicon or a checker against labelled rows.

    A file with a hypothesis column is taken for pairs. Without --folds nothing is fitted.

    Examples:
      sentail evaluate test.csv --lexicon tweets.lexicon
      sentail evaluate pairs.csv --method aligned --folds 10 --json
    """
    from sentail.entailment import METHODS

    pairs = True if method in METHODS or checking.checker else None
    rows = labelled_rows(input_paths(files), reading, labelling, pairs, pairing, target_column)
    pairs = "hypothesis" in rows.columns
    refuse_for_other_task(
        pairs,
        scoring,
        checking,
        seeds=building.seeds,
        no_seeds=building.no_seeds,
        target_column=target_column,
        **{"from": building.start},
    )
    if pairs:
        found = _of_pairs(rows, pairing, checking, folds)
    else:
        found = _of_texts(rows, scoring, building, folds)
    if as_json:
        print(json.dumps(found.to_dict()))
    else:
        _print_figures(found)


def _of_texts(
    rows: "DataFrame", scoring: Scoring, building: Building, folds: int | None
) -> "Evaluation":
    from sentail import Lexicon
    from sentail.evaluation import cross_validate_lexicon, evaluate_scores

    texts, labels, arguments = rows["text"], rows["label"], building.arguments()
    if (targets := rows.get_column("target", default=None)) is not None:
        refuse_options("is not for targets. Leave it out.", rule=scoring.rule)
    if folds is not None:
        refuse_options(_UNUSED_BY_FOLDS, lexicon=scoring.lexicon)
        with _each_fold(
            lambda own, named, **more: scoring.corrected(
                Lexicon.build(own, named, **more | arguments)
            ),
            folds,
        ) as build:
            return cross_validate_lexicon(
                build, texts, labels, folds, rule=scoring.rule, targets=targets
            )
    refuse_options(
        "is for building a lexicon. Add --folds, or give a built one with --lexicon.",
        method=building.method,
        seeds=building.seeds,
        no_seeds=building.no_seeds,
        **{"from": building.start},
    )
    with progress("Scoring"), uncompiled_if(is_small_table(rows) and scoring.is_ready_made):
        lexicon, coverage = scoring.load(), Coverage()
        scores = lexicon.score(texts, rule=scoring.rule, language=True)
        if targets is not None:
            scores = scores.with_columns(lexicon.score_targets(texts, targets))
        coverage.count(lexicon, texts, scores)
    coverage.note(lexicon)
    return evaluate_scores(texts, labels, scores)


def _of_pairs(
    rows: "DataFrame", pairing: Pairing, checking: Checking, folds: int | None
) -> "Evaluation":
    from sentail import Checker
    from sentail.evaluation import cross_validate_checker, evaluate_checker

    texts, hypotheses, questions = pairing.sides(rows)
    columns = texts, hypotheses, rows["label"]
    if folds is None:
        with progress("Checking"):
            checker = checking.load()
            is_small = is_small_table(rows) and pairing.is_small
            with uncompiled_if(is_small and checking.is_ready_made(checker)):
                return evaluate_checker(checker, *columns, questions=questions)
    refuse_options(_UNUSED_BY_FOLDS, checker=checking.checker)
    fit_to = partial(Checker.fit, **checking.arguments())

    def fitted(*train: Any, **asked: Any) -> Checker:
        return checking.adjusted(fit_to(*train, **asked))

    with _each_fold(fitted, folds) as fit:
        return cross_validate_checker(fit, *columns, folds, questions=questions)


@contextmanager
def _each_fold(make: Callable[..., T], folds: int) -> Iterator[Callable[..., T]]:
    """`make`, moving a progress bar each time that it is called."""
    with progress("Cross-validating", "folds", folds) as advance:

        def counted(*train: Any, **more: Any) -> T:
            made = make(*train, **more)
            advance(1)
            return made

        yield counted


def _print_figures(found: "Evaluation") -> None:
    from sentail.cli.display import print_table

    print(f"accuracy {found.accuracy:.3f}, macro-F1 {found.macro_f1:.3f}, {found.rows:,} rows")
    if found.of_pairs:
        ranked = found.separation and f", ROC AUC {found.separation.roc_auc:.3f}"
        print(f"balanced accuracy {found.balanced_accuracy:.3f}{ranked or ''}")
    if found.separation:
        _, threshold, accuracy = found.separation
        print(
            f"Suggested: --threshold {threshold:g}, for a balanced accuracy of {accuracy:.3f} here."
        )
    if found.of_sentiment:
        print(
            "With two labels, these figures read the sign of polarity.\n"
            f"The sentiment column is neutral in {found.neutral_share:.1%} of rows, "
            f"and agrees with the labels in {found.of_sentiment.accuracy:.1%}."
        )
    if found.unanswered:
        print(f"{found.unanswered:,} more row(s) gave no answer, and are in no figure.")
    if found.unread:
        print(f"{found.unread:,} more row(s) are in a language that is not read, and in no figure.")
    print()
    figures = [
        [label, *(f"{share:.3f}" for share in shares), f"{support:,}"]
        for label, (*shares, support) in found.per_label.items()
    ]
    print_table(["label", "precision", "recall", "F1", "rows"], figures, [False, *[True] * 4])
    print()
    predicted = list(next(iter(found.confusion.values())))
    counts = [[label, *(f"{n:,}" for n in row.values())] for label, row in found.confusion.items()]
    print_table(["true \\ predicted", *predicted], counts, [False, *[True] * len(predicted)])
