from pathlib import Path

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from sentail import Checker
from sentail.evaluation import evaluate_checker
from sentail.evaluation.separation import separation, with_reach

CLAIMS = pl.read_csv(Path(__file__).parents[1] / "examples" / "claims.csv")


def test_the_figures_match_scikit_learn():
    draw = np.random.default_rng(0)
    truth = draw.random(300) < 0.3
    scores = (0.4 * truth + 0.6 * draw.random(300)).round(1)  # with ties
    found = separation(pl.Series(truth), pl.Series(scores), pl.Series(scores))
    each = [balanced_accuracy_score(truth, scores >= step / 20) for step in range(1, 20)]
    assert found.roc_auc == pytest.approx(roc_auc_score(truth, scores))
    assert found.balanced_accuracy == pytest.approx(max(each))
    assert each[round(20 * found.suggested_threshold) - 1] == pytest.approx(max(each))


@pytest.mark.parametrize("threshold", [0.05, 0.3, 0.8])
def test_reach_foretells_what_a_threshold_passes(threshold):
    checker, sides = Checker.default(), (CLAIMS["text"], CLAIMS["hypothesis"])
    passed = checker.with_threshold(threshold).check_many(*sides)["verdict"] == "entailment"
    assert (with_reach(checker, *sides)["reach"] >= threshold).to_list() == passed.to_list()


def test_a_method_with_no_probabilities_has_only_balanced_accuracy():
    checker = Checker.default("en", "ate")
    figures = evaluate_checker(checker, *CLAIMS.head(12).select("text", "hypothesis", "label"))
    assert "balanced_accuracy" in figures.to_dict()
    assert figures.separation is None
