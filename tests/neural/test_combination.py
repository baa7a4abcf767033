"""The weights and their fitting, which need no model."""

import json

import numpy as np
import pytest

from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT, Options
from sentail.entailment.neural.clues import Clues, named_clues
from sentail.entailment.neural.combination import Combination
from sentail.entailment.neural.fitting import Examples, fit_combination
from sentail.entailment.neural.models import MULTILINGUAL, DefaultModel
from sentail.entailment.neural.vetoes import vetoes
from sentail.entailment.pairs import as_pairs
from sentail.languages import language

SURE = np.full((3, 3), 0.001) + 0.997 * np.eye(3)


def clues(probabilities, overlap, states=None, sentences=1):
    probabilities, no = np.array(probabilities), np.zeros(len(overlap), bool)
    named = named_clues(probabilities, np.array(overlap), no + sentences, no, no)
    return Clues(named, probabilities, np.empty((len(no), 0)) if states is None else states, no, no)


def two_way(entailment):
    return np.column_stack([entailment, 1 - entailment, 0 * entailment])


def verdicts(combination, found, threshold=0.5):
    return combination.decide(found, threshold)[0].tolist()


def fitted(found, labels):
    return fit_combination(Combination(), Examples(found, labels, np.ones(len(labels))))


def shipped(lang):
    return Combination.shipped(lang, DefaultModel.of(language(lang)).fingerprint)


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_shipped_weights_follow_a_sure_model_even_where_few_words_are_shared(lang):
    for overlap in (0.04, 0.8):
        found = clues(SURE, [overlap] * 3)
        assert verdicts(shipped(lang), found) == [ENTAILMENT, NEUTRAL, CONTRADICTION]
    torn = clues([[0.5, 0.49, 0.01]] * 2, [0.05, 0.85])
    assert verdicts(shipped(lang), torn) == [NEUTRAL, ENTAILMENT]


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_a_sure_model_still_decides_in_a_long_source(lang):
    found = clues(SURE, [0.4] * 3, sentences=100)
    assert verdicts(shipped(lang), found) == [ENTAILMENT, NEUTRAL, CONTRADICTION]


@pytest.mark.parametrize(("lang", "model"), [("en", MULTILINGUAL.fingerprint), ("fr", "any")])
def test_another_model_or_language_takes_the_model_at_its_word(lang, model):
    found = clues([[0.6, 0.3, 0.1], [0.4, 0.6, 0]], [0.05, 0.8])
    verdict, probability = Combination.shipped(lang, model).decide(found, 0.5)
    assert verdict.tolist() == [ENTAILMENT, NEUTRAL]
    assert probability == pytest.approx([0.6, 0.4])


def test_only_the_models_own_verdict_overrules_an_objection_and_nothing_a_veto():
    found = clues(two_way(np.array([0.4, 0.4, 0.9, 0.9])), [0.5] * 4)
    objected, vetoed = np.array([[0, 1, 1, 1], [0, 0, 0, 1]], bool)
    found = found._replace(objected=objected, vetoed=vetoed)
    assert verdicts(Combination(), found, 0) == [ENTAILMENT, NEUTRAL, ENTAILMENT, NEUTRAL]


@pytest.mark.parametrize(
    ("text", "hypothesis", "is_vetoed"),
    [
        ("Sales grew by 5%.", "Sales grew to 5%.", True),
        ("The dog chased the cat.", "The cat chased the dog.", True),
        ("Users should sign in.", "Users must sign in.", True),
        ("The firm sells tools to farmers.", "The firm sells tools and seed to farmers.", True),
        ("The firm sells tools to farmers.", "The firm sells tools to smallholders.", False),
    ],
)
def test_a_new_word_is_left_to_the_model_and_other_edits_are_not(text, hypothesis, is_vetoed):
    aligned = Aligned.default("en", Options())
    examination = aligned.examine(as_pairs([text], [hypothesis]), 0.5, check_all=True)
    assert examination.decisions.findings[0].verdict != ENTAILMENT
    assert vetoes(examination, np.array([0])).tolist() == [is_vetoed]


def test_a_two_label_model_leaves_contradiction_to_alignment():
    found = clues([[0.1, 0.9, 0]] * 2, [0.3, 0.3])
    found.named["aligned.contradiction"][1] = 1
    assert verdicts(Combination(), found) == [NEUTRAL, CONTRADICTION]


@pytest.mark.parametrize("informed", ["model", "aligned", "state"])
def test_fitting_finds_the_part_that_knows(informed):
    random = np.random.default_rng(0)
    entailed = random.random(1200) < 0.5
    signal = {
        part: random.normal(size=1200) + (part == informed) * 4 * (entailed - 0.5)
        for part in ("model", "aligned", "state")
    }
    model, aligned = (1 / (1 + np.exp(-signal[part])) for part in ("model", "aligned"))
    found = clues(two_way(model), aligned, 50 + signal["state"][:, None] * np.ones(8))
    labels = np.where(entailed, ENTAILMENT, NOT_ENTAILMENT)
    combination = fitted(found.rows(np.arange(600)), labels[:600])
    verdict, _ = combination.decide(found.rows(np.arange(600, 1200)), 0.5)
    assert np.mean((verdict == ENTAILMENT) == entailed[600:]) > 0.94
    assert combination.contradiction == Combination().contradiction
    assert Combination.restored(json.loads(json.dumps(combination.stored()))) == combination


def test_three_labels_move_the_line_between_contradiction_and_neutral():
    found = clues([[0.9, 0.05, 0.05], [0.05, 0.2, 0.75], [0.001, 0.001, 0.998]] * 50, [0.5] * 150)
    labels = np.array([ENTAILMENT, NEUTRAL, CONTRADICTION] * 50)
    assert verdicts(Combination(), found)[1] == CONTRADICTION
    assert verdicts(fitted(found, labels), found) == labels.tolist()


def test_a_few_odd_pairs_do_not_turn_a_clue_around():
    found = clues(two_way(np.array([0.01, 0.99] * 4)), [0.01, 0.99] * 4)
    weights = fitted(found, np.array([ENTAILMENT, NEUTRAL] * 4)).entailment.weights
    assert min(weights.values()) >= 0 < weights["model.entailment"]


def test_weights_of_format_1_give_the_odds_that_they_gave():
    old = {
        "weights": {"model.entailment": 0.5, "aligned.entailment": 0.25},
        "bias": -1,
        "state": [],
    }
    stored = Combination().stored() | {"entailment": old, "discount": 4.0, "gate": {}}
    named = named_clues(SURE[:1], np.array([0.5]), np.array([50]), np.array([True]), np.zeros(1))
    found = clues(SURE[:1], [0.5])._replace(named=named)
    expected = 0.5 * (np.log(0.998 / 0.002) - 4) - 1
    assert Combination.restored(stored).entailment.log_odds(found) == pytest.approx([expected])


def test_a_language_without_a_model_of_its_own_gets_the_multilingual_one():
    own = {lang: DefaultModel.of(language(lang)) for lang in ("en", "ar", "fr", "sw")}
    assert [lang for lang, model in own.items() if model != MULTILINGUAL] == ["en"]
