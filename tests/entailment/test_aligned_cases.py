"""The shipped `aligned` checkers on model-written pairs of every kind, and their reasons."""

import re
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from sentail import Checker
from sentail.text.kernels import interpreted

HERE = Path(__file__).parent
CASES = pl.concat(
    pl.read_csv(path, separator="\t", quote_char=None)
    for path in (HERE.parent / "cases" / "entailment.tsv", HERE / "aligned_pairs.tsv")
)
GUARDED_KINDS = ["negation-mismatch", "numbers", "sentiment-polarity", "opposite"]
NEAR_COPIES = [
    ("en", "The bank bought the insurer.", "The insurer bought the bank."),
    ("en", "The talks were held in Paris.", "The talks were held in London."),
    ("en", "The chef added garlic to the sauce.", "The chef added ginger to the sauce."),
    ("en", "The company may close the factory.", "The company closed the factory."),
    ("en", "The ministry denied that it had raised the fees.", "The ministry raised the fees."),
    ("en", "Omar was born in Tunis and lives in Lyon.", "Omar lives in Tunis."),
    ("en", "The fine was 500 dollars.", "The fine was 500 euros."),
    ("en", "He gave up the medal.", "He gave the medal."),
    ("ar", "سعر التذكرة 30 ريالا للكبار و10 ريالات للأطفال", "سعر التذكرة 10 ريالات للكبار"),
    ("ar", "طارد الكلب القطة", "طاردت القطة الكلب"),
    ("ar", "عقد الاجتماع في القاهرة", "عقد الاجتماع في الرياض"),
    ("ar", "نفت الوزارة أنها رفعت الرسوم", "رفعت الوزارة الرسوم"),
]


@pytest.fixture(scope="module")
def checker():
    return Checker.default()


@pytest.fixture(scope="module")
def found(checker):
    return checker.check_many(CASES["text"], CASES["hypothesis"])


@pytest.mark.parametrize(
    "row", range(len(CASES)), ids=(CASES["kind"] + "-" + CASES["lang"]).to_list()
)
def test_case(found, row):
    _, _, text, hypothesis, expected = CASES.row(row)
    verdict, probability, reason = found.row(row)
    allowed = ("neutral", "contradiction") if expected == "not-entailment" else (expected,)
    assert verdict in allowed, f"{text} / {hypothesis}: {reason}"
    assert (probability >= 0.5) == (verdict == "entailment")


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
            'The text and the hypothesis give "Spain" and "Brazil" different roles.',
        ),
        (
            "We met in Paris.",
            "We met in London.",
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
            'The hypothesis gives "euros", but the text gives "dollars".',
        ),
        (
            "Lena is a former judge.",
            "Lena is a judge.",
            'The hypothesis has "judge", but the text has "former judge".',
        ),
        (
            "Omar was born in Tunis and lives in Lyon.",
            "Omar lives in Tunis.",
            'The hypothesis has "Tunis" where the text has "Lyon".',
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
def test_guards_hold_after_fitting_to_the_very_pairs_called_entailment(lang):
    cases = CASES.filter(lang=lang)
    conflicts = cases.filter(pl.col("kind").is_in(GUARDED_KINDS), expect="contradiction")
    false = [
        *conflicts.select("text", "hypothesis").rows(),
        *(p[1:] for p in NEAR_COPIES if p[0] == lang),
    ]
    others = cases.filter(kind="merely-unsupported").select("text", "hypothesis").rows()
    texts, hypotheses = zip(*false * 20, *others, strict=True)
    labels = ["entailment"] * 20 * len(false) + ["not_entailment"] * len(others)

    fitted = Checker.fit(texts, hypotheses, labels, lang=lang)

    found = fitted.check_many(*zip(*false, strict=True))
    assert found["verdict"][: len(conflicts)].unique().to_list() == ["contradiction"]
    assert (
        0.25 < found["probability"].max() < 0.5
    )  # the model was won over, and the guards were not
