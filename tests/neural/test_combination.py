"""The weights and their fitting, which need no model."""

import json

import numpy as np
import pytest

from sentail.entailment.aligned.judge import Aligned
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT, Options
from sentail.entailment.neural.combination import Combination
from sentail.entailment.neural.evidence import Alignment, Evidence
from sentail.entailment.neural.fitting import fit_combination
from sentail.entailment.neural.runner import DEFAULT_FINGERPRINT
from sentail.entailment.pairs import as_pairs


def evidence(probabilities, unguarded, states=None):
    unguarded = np.array(unguarded, float)
    no = np.zeros(len(unguarded), bool)
    alignment = Alignment(np.where(unguarded < 0.5, NEUTRAL, ENTAILMENT), unguarded, no, no)
    states = np.empty((len(no), 0)) if states is None else states
    return Evidence(alignment, np.array(probabilities), states)


def two_way(entailment):
    return np.column_stack([entailment, 1 - entailment, 0 * entailment])


def fitted(found, labels):
    return fit_combination(Combination(), found, labels, np.ones(len(labels)))


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_shipped_weights_follow_a_sure_model_even_where_no_word_is_shared(lang):
    shipped = Combination.shipped(lang, DEFAULT_FINGERPRINT)
    sure = np.full((3, 3), 0.001) + 0.997 * np.eye(3)
    for overlap in (0.04, 0.8):
        found = evidence(sure, [overlap] * 3)
        assert shipped.decide(found)[0].tolist() == [ENTAILMENT, NEUTRAL, CONTRADICTION]
    torn = evidence([[0.6, 0.39, 0.01]] * 2, [0.05, 0.85])
    assert shipped.decide(torn)[0].tolist() == [NEUTRAL, ENTAILMENT]


def test_another_model_is_taken_at_its_word():
    other = Combination.shipped("en", "another")
    verdicts, probability = other.decide(evidence([[0.6, 0.3, 0.1], [0.4, 0.6, 0]], [0.05, 0.8]))
    assert verdicts.tolist() == [ENTAILMENT, NEUTRAL]
    assert probability == pytest.approx([0.6, 0.4])


def test_a_two_label_model_leaves_contradiction_to_alignment():
    found = evidence([[0.1, 0.9, 0]] * 2, [0.3, 0.3])
    found.alignment.verdict[1] = CONTRADICTION
    assert Combination().decide(found)[0].tolist() == [NEUTRAL, CONTRADICTION]


def test_the_default_model_must_be_surer_of_a_look_alike():
    texts = ["طارد الكلب القط", "دخل الولد المكتبة", "دخل الرجل الجامعة", "زار الوزير المدرسة"]
    hypotheses = ["طارد القط الكلب", "دخل الولد المكتب", "دخل الرجل الجامع", "الوزير زار المدرسة"]
    aligned = Aligned.default("ar", Options())
    alignment = Alignment.of(aligned.examine(as_pairs(texts, hypotheses), 0.5, check_all=True))
    shipped = Combination.shipped("ar", DEFAULT_FINGERPRINT)
    for entailment, expected in ((0.98, [False, False, False, True]), (0.9999, [True] * 4)):
        found = Evidence(alignment, two_way(np.full(4, entailment)), np.empty((4, 0)))
        assert (shipped.decide(found)[0] == ENTAILMENT).tolist() == expected


@pytest.mark.parametrize("informed", ["model", "aligned", "state"])
def test_fitting_finds_the_part_that_knows(informed):
    random = np.random.default_rng(0)
    entailed = random.random(1200) < 0.5
    signal = {
        part: random.normal(size=1200) + (part == informed) * 4 * (entailed - 0.5)
        for part in ("model", "aligned", "state")
    }
    model, aligned = (1 / (1 + np.exp(-signal[part])) for part in ("model", "aligned"))
    found = evidence(two_way(model), aligned, 50 + signal["state"][:, None] * np.ones(8))
    labels = np.where(entailed, ENTAILMENT, NOT_ENTAILMENT)
    combination = fitted(found.rows(np.arange(600)), labels[:600])
    verdicts, _ = combination.decide(found.rows(np.arange(600, 1200)))
    assert np.mean((verdicts == ENTAILMENT) == entailed[600:]) > 0.94
    assert combination.contradiction == Combination().contradiction
    assert Combination.restored(json.loads(json.dumps(combination.stored()))) == combination


def test_three_labels_move_the_line_between_contradiction_and_neutral():
    found = evidence(
        [[0.9, 0.05, 0.05], [0.05, 0.2, 0.75], [0.001, 0.001, 0.998]] * 50, [0.5] * 150
    )
    labels = np.array([ENTAILMENT, NEUTRAL, CONTRADICTION] * 50)
    assert Combination().decide(found)[0][1] == CONTRADICTION
    assert fitted(found, labels).decide(found)[0].tolist() == labels.tolist()


def test_a_few_odd_pairs_do_not_turn_a_clue_around():
    found = evidence(two_way(np.array([0.01, 0.99] * 4)), [0.01, 0.99] * 4)
    combination = fitted(found, np.array([ENTAILMENT, NEUTRAL] * 4))
    assert min(combination.entailment.weights.values()) >= 0
