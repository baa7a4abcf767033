"""RA-SR against the paper's steps, written out again with dense matrices."""

from itertools import permutations

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from sentail import Lexicon
from sentail.lexicon.methods.regression import fit_regression

WORDS = [f"q{a}{b}z" for a in "bcdfg" for b in "aeiou"]
SEEDS = {WORDS[0]: 1, WORDS[1]: 1, WORDS[2]: -1, WORDS[3]: -1}


def dense_ranks(sentences, seeds, complement):
    vertices = sorted({word for sentence in sentences for word in sentence})
    linked = np.zeros((len(vertices), len(vertices)))
    for sentence in sentences:
        for a, b in permutations(set(sentence), 2):
            linked[vertices.index(a), vertices.index(b)] = 1
    m = np.zeros_like(linked)
    for j, i in zip(*linked.nonzero(), strict=True):
        m[j, i] = 1 - 1 / linked[i].sum() if complement else 1 / linked[i].sum()
    pr = v = np.array([1 if word in seeds else 1 / len(vertices) for word in vertices])
    for _ in range(30):
        pr = 0.85 * m @ pr + 0.15 * v
    ranks = dict(zip(vertices, pr / pr.max(), strict=True))
    return np.array([ranks.get(word, 0) for word in WORDS])


def expected_table(positive, negative, complement):
    pos = dense_ranks(positive, WORDS[:2], complement)
    neg = dense_ranks(negative, WORDS[2:4], complement)
    present = pos + neg > 0
    pos, neg = np.maximum(pos - neg, 0), np.maximum(neg - pos, 0)
    pos, neg = pos / pos.max(), neg / neg.max()
    rows = zip(WORDS, pos, neg, 1 - abs(pos - neg), present, strict=True)
    return {word: pytest.approx(values, abs=1e-9) for word, *values, found in rows if found}


def built_table(texts, labels, method):
    table = Lexicon.build(texts, labels, "en", method, SEEDS).export()
    columns = table.select("term", "positive", "negative", "objective")
    return {term: values for term, *values in columns.iter_rows()}


@pytest.mark.parametrize("method", ["ra-sr", "ra-sr-complement"])
@pytest.mark.parametrize("seed", range(4))
def test_ranks_match_a_dense_computation(method, seed):
    random = np.random.default_rng(seed)
    sentences = [random.choice(WORDS, random.integers(1, 7)).tolist() for _ in range(36)]
    labels = ["positive"] * 12 + ["negative"] * 12 + ["neutral"] * 12
    found = built_table([", ".join(words) + "!" for words in sentences], labels, method)
    assert found == expected_table(sentences[:12], sentences[12:24], method != "ra-sr")


def test_a_long_row_is_split_at_sentence_ends_and_then_into_runs():
    first, second, negative = WORDS[:5] * 20 + WORDS[5:9], WORDS[8:12], WORDS[2:15]
    texts = [f"{' '.join(first)}. {' '.join(second)}", ". ".join(negative)]
    expected = expected_table([first[:100], first[100:], second], [negative], complement=False)
    assert built_table(texts, ["positive", "negative"], "ra-sr") == expected


def test_the_regression_matches_scikit_learns():
    random = np.random.default_rng(0)
    labels = random.integers(3, size=300)
    measures = (random.normal(size=(300, 3)) + np.eye(3)[labels]) * 1e-3
    coefficients, intercepts = fit_regression(measures, labels, 3)
    odds = np.exp(measures @ coefficients + intercepts)
    peer = LogisticRegression(C=1e6, tol=1e-9).fit(1e3 * measures, labels)
    expected = peer.predict_proba(1e3 * measures)
    assert odds / odds.sum(axis=1, keepdims=True) == pytest.approx(expected, abs=1e-3)
