"""How well a lexicon or a checker agrees with labelled rows, and what the true shares are."""

from sentail.evaluation.metrics import Evaluation, LabelFigures, compare
from sentail.evaluation.running import (
    cross_validate_checker,
    cross_validate_lexicon,
    evaluate_checker,
    evaluate_lexicon,
    evaluate_scores,
    read_sentiments,
    read_verdicts,
)
from sentail.evaluation.shares import estimate_shares
from sentail.folds import stratified_folds

__all__ = [
    "Evaluation",
    "LabelFigures",
    "compare",
    "cross_validate_checker",
    "cross_validate_lexicon",
    "estimate_shares",
    "evaluate_checker",
    "evaluate_lexicon",
    "evaluate_scores",
    "read_sentiments",
    "read_verdicts",
    "stratified_folds",
]
