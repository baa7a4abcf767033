import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from sentail import Lexicon, SentailError
from sentail.cli import main
from sentail.evaluation import estimate_shares
from sentail.evaluation.shares import corrected_shares
from sentail.report.wording import percent
from sentail.tables.answers import is_answer, is_unanswered

LABELS = pl.Series(["negative", "neutral", "positive"])


def simulated(skill, shares, labelled, size=5000, draws=400):
    """How often each label's interval holds its share, and the mean width."""
    random = np.random.default_rng(0)
    truth = random.choice(3, size, p=shares)
    logits = skill * np.eye(3)[truth] + random.normal(size=(size, 3)) + [0, 0, 1]  # too cheerful
    chances = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    true, covered, widths = np.bincount(truth) / size, [], []
    for _ in range(draws):
        rows = random.choice(size, labelled, replace=False)
        found = corrected_shares(LABELS[truth[rows]], chances[rows], chances.sum(axis=0), size)
        covered.append((found["low"].to_numpy() <= true) & (true <= found["high"].to_numpy()))
        widths.append((found["high"] - found["low"]).mean())
    return np.mean(covered, axis=0), np.mean(widths)


@pytest.mark.parametrize("skill", [-2, 0, 2, 6])
@pytest.mark.parametrize(("shares", "labelled"), [([0.3, 0.4, 0.3], 100), ([0.04, 0.16, 0.8], 30)])
def test_the_intervals_cover_however_good_the_lexicon_is(skill, shares, labelled):
    covered, _ = simulated(skill, shares, labelled)
    assert covered.min() >= 0.92


def test_a_good_lexicon_narrows_the_intervals():
    good, useless = (simulated(skill, [0.3, 0.4, 0.3], 100, draws=50)[1] for skill in (2, 0))
    assert good < 0.8 * useless


def test_with_no_help_it_is_wilsons_interval():
    found = corrected_shares(LABELS[[0] * 30 + [2] * 70], np.zeros((100, 3)), np.zeros(3), 10**9)
    wilson = binomtest(30, 100).proportion_ci(method="wilson")
    assert found.row(0)[1:] == pytest.approx((0.3, wilson.low, wilson.high), abs=1e-6)


def test_labelling_every_answer_leaves_no_doubt():
    found = estimate_shares(
        Lexicon.default(), ["Good", "Bad", "Bad", "n/a", None], [1, 1, 0, 0, None]
    )
    assert found.columns == ["label", "share", "low", "high"]
    for end in ("share", "low", "high"):
        assert found[end].to_list() == pytest.approx([1 / 3, 0, 2 / 3])


@given(st.lists(st.tuples(st.integers(0, 2), st.floats(0, 1)), min_size=1), st.integers(0, 500))
def test_shares_add_up_and_lie_within_their_intervals(rows, others):
    rows *= 3
    chances = np.array([[p, 0, 1 - p] for _, p in rows])
    totals = chances.sum(axis=0) + np.array([others, 0, 0])
    found = corrected_shares(LABELS[[k for k, _ in rows]], chances, totals, len(rows) + others)
    assert found["share"].sum() == pytest.approx(1)
    assert all(0 <= low <= s + 1e-12 <= high + 1e-9 < 1.001 for _, s, low, high in found.rows())


@pytest.mark.parametrize(("labels", "cause"), [([None, None], "No row"), (["positive"], "length")])
def test_unusable_labels_are_named(labels, cause):
    with pytest.raises(SentailError, match=cause):
        estimate_shares(Lexicon.default(), ["Good", "Bad"], labels)


@given(st.lists(st.sampled_from([*" \n-_./?()!\u200f…", "n", "A", "None", "لا", "يوجد", "x"])))
def test_one_cell_is_an_answer_where_it_is_in_a_column(parts):
    text = "".join(parts)
    assert is_answer(text) != is_unanswered(pl.Series([text])).item()


def test_a_report_gives_them_only_when_told_of_a_random_sample(tmp_path, capsys):
    rows = pl.read_csv(Path(__file__).parents[1] / "examples" / "reviews.csv")
    rows = pl.concat([rows, rows.head(6).with_columns(text=pl.lit("N/A"))])
    rows = rows.select("text", label=pl.when(pl.int_range(pl.len()) % 3 == 0).then("label"))
    rows.write_csv(path := tmp_path / "rows.csv")
    command = ["report", str(path), "-o", str(page := tmp_path / "report.html")]

    assert main(command) == 0
    assert 'id="true-shares"' not in page.read_text()
    assert main([*command, "--random-sample"]) == 0
    shown = re.sub("<.*?>", "", page.read_text())
    assert "a random sample of 27 rows" in shown
    for _, share, low, high in estimate_shares(Lexicon.default(), *rows).rows():
        assert re.search(rf"{percent(share)}\s+{percent(low)} to {percent(high)}", shown)

    rows.drop("label").write_csv(path)
    assert main([*command, "--random-sample"]) == 1
    assert "no label column" in capsys.readouterr().err
