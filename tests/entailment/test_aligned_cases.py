"""The shipped `aligned` checkers on model-written pairs of every kind, and their reasons."""

import re
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from sentail import Checker
from sentail.text.kernels import interpreted

HERE = Path(__file__).parent


def read(*paths):
    rows = pl.concat(pl.read_csv(path, separator="\t", quote_char=None) for path in paths)
    return rows.with_columns(pl.col("text", "hypothesis").str.replace_all("⏎", "\n"))


REQUIRED = read(HERE.parent / "cases" / "entailment.tsv", HERE.parent / "cases" / "answers.tsv")
CASES = read(HERE.parent / "cases" / "entailment.tsv", HERE / "aligned_pairs.tsv")


@pytest.fixture(scope="module")
def checker():
    return Checker.default()


@pytest.fixture(scope="module")
def found(checker):
    return checker.check_many(CASES["text"], CASES["hypothesis"])


def is_right(verdict, expected):
    return verdict != expected[4:] if expected.startswith("not-") else verdict == expected


@pytest.mark.parametrize("row", range(len(REQUIRED)), ids=REQUIRED["kind"].to_list())
def test_case(checker, row):
    _, _, text, hypothesis, expected = REQUIRED.row(row)
    found = checker.check(text, hypothesis)
    assert is_right(found.verdict, expected), f"{text} / {hypothesis}: {found.reason}"
    assert (found.probability >= 0.5) == (found.verdict == "entailment")


@pytest.mark.parametrize(
    ("expected", "floor"),
    [("entailment", 0.88), ("contradiction", 0.97), ("neutral", 0.92), ("not-entailment", 0.92)],
)
def test_most_pairs_of_each_verdict_get_it(found, expected, floor):
    verdicts = found["verdict"].filter(CASES["expect"] == expected)
    assert sum(is_right(verdict, expected) for verdict in verdicts) >= floor * len(verdicts)


def test_near_copies_pass_only_through_harmless_edits(checker):
    pairs = read(HERE / "near_copies.tsv")
    passed = checker.check_many(pairs["text"], pairs["hypothesis"])["verdict"] == "entailment"
    wrong = pairs.filter(passed != (pairs["expect"] == "entailment"))
    assert len(wrong) <= 0.04 * len(pairs), wrong.rows()


def test_every_reason_is_short_and_quotes_the_pair(found):
    for text, hypothesis, reason in zip(
        CASES["text"], CASES["hypothesis"], found["reason"], strict=True
    ):
        quoted = [part.strip() for q in re.findall('"(.*?)"', reason) for part in q.split("…")]
        assert quoted, reason
        assert all(part in text or part in hypothesis for part in quoted), reason
        assert len(reason) < 300


@pytest.mark.parametrize(
    ("text", "hypothesis", "reason"),
    [
        (
            "The firm didn't pay.",
            "The firm paid.",
            'The hypothesis says "paid", but the text says "didn\'t pay".',
        ),
        (
            "It cost $1.5 billion.",
            "It cost $2 billion.",
            'The hypothesis gives "$2 billion", but the text gives "$1.5 billion".',
        ),
        (
            "Prices rose.",
            "Prices fell.",
            'The hypothesis says "fell", but the text says the opposite, "rose".',
        ),
        (
            "The firm may close.",
            "The firm closed.",
            'The hypothesis says "closed", but the text only calls it possible: "may close".',
        ),
        (
            "Brazil beat Spain.",
            "Spain beat Brazil.",
            'The text gives "Brazil" another role.',
        ),
        (
            "The talks were held in Paris.",
            "The talks were held in London.",
            'The hypothesis has "London" where the text has "Paris".',
        ),
        (
            "Mina works at a bank.",
            "Mina works at a bank in Oslo.",
            'The text does not support "Oslo".',
        ),
        (
            "It cost 5 dollars.",
            "It cost 5 euros.",
            'The hypothesis gives "5 euros", but the text gives "5 dollars".',
        ),
        (
            "Lena is a former judge.",
            "Lena is a judge.",
            'The hypothesis has "judge", but the text has "former judge".',
        ),
        (
            "Omar was born in Tunis and lives in Lyon.",
            "Omar lives in Tunis.",
            'The text has "lives" and "Tunis", but not of the same thing.',
        ),
        (
            "She turned on the heater.",
            "She turned off the heater.",
            'The hypothesis says "turned off", but the text says the opposite, "turned on".',
        ),
        (
            "رغب الطالب عن الدراسة",
            "رغب الطالب في الدراسة",
            'The hypothesis says "رغب", but the text says the opposite, "رغب الطالب عن".',
        ),
        ("لم يصل القطار", "وصل القطار", 'The hypothesis says "وصل", but the text says "لم يصل".'),
    ],
)
def test_the_reason_names_the_deciding_words(checker, text, hypothesis, reason):
    assert checker.check(text, hypothesis).reason == reason


def test_a_pair_does_not_depend_on_its_batch(checker, found):
    backwards = CASES.reverse()
    assert_frame_equal(
        checker.check_many(backwards["text"], backwards["hypothesis"]).reverse(),
        found,
        check_exact=True,
    )
    for row in range(0, len(CASES), 7):
        alone = checker.check(CASES["text"][row], CASES["hypothesis"][row])
        assert (alone.verdict, alone.probability, alone.reason) == found.row(row)


def test_uncompiled_kernels_agree(checker, found):
    with interpreted():
        assert_frame_equal(
            checker.check_many(CASES["text"], CASES["hypothesis"]), found, check_exact=True
        )


def test_saving_keeps_every_result(checker, found, tmp_path):
    checker.save(tmp_path / "my.checker")
    loaded = Checker.load(tmp_path / "my.checker")
    assert_frame_equal(
        loaded.check_many(CASES["text"], CASES["hypothesis"]), found, check_exact=True
    )


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_reversals_hold_after_fitting_to_the_very_pairs_called_entailment(lang):
    cases = REQUIRED.filter(lang=lang)
    false = cases.filter(expect="contradiction").select("text", "hypothesis").rows()
    others = cases.filter(kind="merely-unsupported").select("text", "hypothesis").rows()
    texts, hypotheses = zip(*false * 20, *others, strict=True)
    labels = ["entailment"] * 20 * len(false) + ["not_entailment"] * len(others)

    found = Checker.fit(texts, hypotheses, labels, lang=lang).check_many(*zip(*false, strict=True))

    assert found["verdict"].unique().to_list() == ["contradiction"]
