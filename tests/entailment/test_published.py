"""ATE and SANATE, rule by rule."""

import itertools
import math

import numpy as np
import pytest

from sentail import Checker, Lexicon
from sentail.entailment import Wordnet
from sentail.entailment.thresholds import PASSES, Thresholds, first_failure, fit_thresholds

ATE, SANATE = Checker.default(method="ate"), Checker.default(method="sanate")


def entails_as_printed(m, n, c, tau1=0.095, tau2=0.2, tau3=0.5):
    if not (m and n):
        return False
    t, h, ht = math.sqrt(c / m), math.sqrt(c / n), math.sqrt(4 * c * c / ((n + c) * (m + c)))
    slack = [m - n, n - c, h - ht, ht - t, tau1 - (ht - t), tau2 - (h - ht), max(t, h, ht) - tau3]
    return min(slack) >= -1e-9


@pytest.mark.parametrize("thresholds", [Thresholds(), Thresholds(0.2, 0.1, 0.8)])
def test_the_conditions_match_the_equations(thresholds):
    counts = [(m, n, c) for m, n in itertools.product(range(30), repeat=2) for c in range(n + 1)]
    found = first_failure(np.array(counts), thresholds) == PASSES
    assert found.tolist() == [entails_as_printed(*row, *thresholds) for row in counts]


def test_fitting_recovers_the_thresholds_that_made_the_labels():
    counts = np.array([(m, n, c) for m in range(1, 25) for n in range(1, 12) for c in range(n + 1)])
    entails = first_failure(counts, Thresholds(0.13, 0.33, 0.85)) == PASSES
    fitted = fit_thresholds(counts, entails)
    assert ((first_failure(counts, fitted) == PASSES) == entails).all()


def test_fitting_keeps_the_printed_thresholds_where_they_do_as_well():
    counts = np.array([[3, 3, 3], [3, 3, 0]])
    assert fit_thresholds(counts, np.array([True, False])) == Thresholds()


@pytest.mark.parametrize(
    ("text", "hypothesis", "verdict", "reason"),
    [
        ("The cats chased a cat", "A cat chases", "entailment", "(2 words) has 2 of"),
        ("الكتاب جديد", "الكاتب جديد", "entailment", '"الكاتب", "جديد"'),
        ("Cats chase mice", "Dogs eat bones", "neutral", 'lacks "Dogs", "eat", "bones"'),
        ("Cats chase mice", "Cats chase grey mice", "neutral", "more words than the text"),
        ("Old grey cats chase mice", "Cats chase", "neutral", "above τ2 = 0.2"),
        ("Grey cats chase mice", "Cats chase", "neutral", "above τ1 = 0.095"),
        ("It is not", "It is", "neutral", "nothing but stop words"),
    ],
)
def test_ate(text, hypothesis, verdict, reason):
    found = ATE.check(text, hypothesis)
    assert (found.verdict, found.probability) == (verdict, None)
    assert reason in found.reason
    assert SANATE.check(text, hypothesis) == found


@pytest.mark.parametrize(
    ("text", "hypothesis", "verdict", "reason"),
    [
        # Section IV of the paper.
        ("انا احب قراءة الكتب.", "انا لا احب قراءة الكتب", "contradiction", 'says "لا احب"'),
        ("انا لم اقرأ الجريدة", "انا اقرأ الجريدة", "contradiction", 'text says "لم اقرأ"'),
        # Rule 1, with each kind of particle.
        ("ولن يسافر الوزير", "يسافر الوزير", "contradiction", '"ولن يسافر"'),
        ("فلم يسافر الوزير", "سافر الوزير", "contradiction", '"فلم يسافر"'),
        ("ما سافر الوزير", "سافر الوزير", "contradiction", '"ما سافر"'),
        ("لسنا نعرف الطريق", "نعرف الطريق", "contradiction", '"لسنا نعرف"'),
        ("لم يكن الباب مفتوحا", "كان الباب مفتوحا", "contradiction", '"لم يكن"'),
        ("She didn't sign the deal", "She signed the deal", "contradiction", '"didn\'t sign"'),
        ("He swims", "He cannot swim", "contradiction", '"cannot swim"'),
        ("He has never been to Rome", "He has been to Rome", "contradiction", "never been to Rome"),
        # Rule 2.
        ("لم يسافر الوزير", "ما سافر الوزير", "entailment", 'Both negate "سافر"'),
        ("She never signed it", "She did not sign it", "entailment", 'Both negate "sign"'),
        # Rule 3.
        ("لم يغادر وزير الخارجية المدينة", "وزير الخارجية في المدينة", "neutral", "No verb is"),
        ("The old mayor did not leave town", "The old mayor is in town", "neutral", '"not leave"'),
        # Rule 4.
        ("لم يأكل الولد ولم يشرب", "لم يأكل الولد وشرب", "contradiction", '"ولم يشرب"'),
        ("Al did not eat and never drank", "Al did not eat and drank", "contradiction", "drank"),
        # A particle that negates no verb, or no common one.
        ("لا مشكلة في الطريق", "مشكلة في الطريق", "entailment", '"مشكلة"'),
        ("فلم جديد", "فلم جديد", "entailment", '"فلم", "جديد"'),
        ("وصل الوزير المدينة ولم يتكلم", "وصل الوزير المدينة", "entailment", '"وصل"'),
        ("No. Cats purr", "Cats purr", "entailment", '"Cats", "purr"'),
    ],
)
def test_negation_rules_on_pairs_that_ate_accepts(text, hypothesis, verdict, reason):
    assert ATE.check(text, hypothesis).verdict == "entailment"
    found = SANATE.check(text, hypothesis)
    assert found.verdict == verdict
    assert reason in found.reason


def test_the_papers_second_example_needs_the_wordnet(data):
    pair = "ليس يعلم الغيب الا الله", "لا يدرك الغيب الا الله"
    wordnet = Wordnet.load(data / "lexicons" / "arabic-wordnet" / "wn-data-arb.tab")
    found = Checker.default("ar", "sanate", wordnet=wordnet).check(*pair)
    assert (found.verdict, SANATE.check(*pair).verdict) == ("entailment", "neutral")
    assert 'Both negate "يدرك"' in found.reason


def test_ate_already_rejects_the_papers_third_example():
    pair = "لم اقرأ الجريدة", "انا لا اشترى الجريدة"
    assert SANATE.check(*pair) == ATE.check(*pair)
    assert ATE.check(*pair).verdict == "neutral"


@pytest.mark.parametrize(
    ("lang", "topic", "good", "bad"),
    [
        ("en", "The hotel near the old station in Rome is", "clean, top notch", "dirty, noisy"),
        ("ar", "فندق المدينة القديمة قرب محطة القطار", "نظيف، رائع", "قذر، مزعج"),
    ],
)
def test_opinion_rule(lang, topic, good, bad):
    praise, blame = (words.replace("،", ",").split(", ") for words in (good, bad))
    lexicon = Lexicon.from_words(dict.fromkeys(praise, 1) | dict.fromkeys(blame, -1), lang)
    checker = Checker.default(lang, "sanate", lexicon=lexicon)
    text = f"2024: {topic} {good}"

    opposed = checker.check(text, f"{topic} {bad}")
    assert opposed.verdict == "contradiction"
    assert f'text is positive ("{praise[0]}", "{praise[1]}")' in opposed.reason
    assert f'hypothesis is negative ("{blame[0]}", "{blame[1]}")' in opposed.reason
    mixed = checker.check(text, f"{topic} {praise[0]} {blame[0]}")
    assert mixed.verdict == "neutral"
    assert "hypothesis is neutral" in mixed.reason
    assert checker.check(text, text).verdict == "entailment"
    assert (
        checker.check(text, f"{topic} {blame[0]}").verdict == "entailment"
    )  # one word: no opinion


def test_sanate_is_fitted_with_its_rules_in_place():
    text = "Old grey cats often chase small mice"
    pairs = [text] * 3, ["Cats chase", "Cats never chase", "Cats do not chase"], [1, 0, 0]
    assert Checker.fit(*pairs, method="ate").check(text, "Cats chase").verdict == "neutral"
    assert Checker.fit(*pairs, method="sanate").check(text, "Cats chase").verdict == "entailment"


def test_ate_serves_other_languages():
    found = Checker.default("nl", "ate").check("Kinderen lezen kranten", "Kind leest krant")
    assert found.verdict == "entailment"
