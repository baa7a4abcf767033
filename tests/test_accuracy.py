"""Floors on accuracy over the public sets, through the public API alone.

Each floor is a point below a measured figure. Raise it when the figure rises.
"""

from functools import partial

import polars as pl
import pytest

from sentail import Checker, Lexicon
from sentail.evaluation import cross_validate_checker, evaluate_checker, evaluate_lexicon

# Macro-F1 on test.tsv. `rows` are the first rows of train.tsv, and None is all of them.
LEXICON_FLOORS = [
    # set, language, method, rows, floor
    ("semeval2013", "en", "shipped", 0, 70.5),
    ("sst2", "en", "shipped", 0, 79.1),
    ("senti4sd", "en", "shipped", 0, 79.8),
    ("imdb", "en", "shipped", 0, 82.8),
    ("sanders", "en", "shipped", 0, 60.0),
    ("marsa", "ar", "shipped", 0, 67.8),
    ("restaurants-ar", "ar", "shipped", 0, 81.0),
    ("saudi-banks", "ar", "shipped", 0, 57.9),
    ("semeval2013", "en", "learned", 300, 70.9),
    ("sst2", "en", "learned", 300, 79.9),
    ("senti4sd", "en", "learned", 300, 84.5),
    ("marsa", "ar", "learned", 300, 69.8),
    ("restaurants-ar", "ar", "learned", 300, 80.4),
    ("spanish", "es", "learned", 300, 56.3),
    ("german", "de", "learned", 300, 65.5),
    ("semeval2013", "en", "learned", None, 73.3),
    ("sst2", "en", "learned", None, 85.0),
    ("imdb", "en", "learned", None, 88.0),
    ("marsa", "ar", "learned", None, 79.3),
    ("restaurants-ar", "ar", "learned", None, 83.7),
    ("spanish", "es", "learned", None, 61.3),
    ("german", "de", "learned", None, 67.1),
    ("semeval2013", "en", "ra-sr", None, 50.5),
    ("semeval2013", "en", "ra-sr-complement", None, 51.5),
]

# Accuracy of `aligned` on entailment against the rest. ArbTEDS has one file, so a fitted checker
# is cross-validated there, and the shipped one has met its pairs.
CHECKER_FLOORS = [
    # set, language, checker, floor
    ("ans", "ar", "shipped", 78.7),
    ("arbteds", "ar", "shipped", 81.3),
    ("rte3", "en", "shipped", 67.5),
    ("sick", "en", "shipped", 85.1),
    ("ans", "ar", "fitted", 80.3),
    ("arbteds", "ar", "fitted", 82.7),
    ("rte3", "en", "fitted", 71.1),
    ("sick", "en", "fitted", 89.3),
]

# Balanced accuracy of the shipped checker on test.jsonl.
GROUNDING_FLOORS = {
    "begin": 77.7,
    "summedits": 62.4,
    "wice": 70.0,
    "expertqa": 52.6,
    "arabic-stance": 76.1,
}


def read(path):
    return pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False).fill_null("")


def read_pairs(path):
    rows = read(path)
    labels = rows["label"].replace({"neutral": "not_entailment", "contradiction": "not_entailment"})
    return rows["text"], rows["hypothesis"], labels


@pytest.mark.parametrize(("name", "lang", "method", "rows", "floor"), LEXICON_FLOORS)
def test_a_lexicon_keeps_its_macro_f1(data, name, lang, method, rows, floor):
    folder = data / "sentiment" / name
    if method == "shipped":
        lexicon = Lexicon.default()
    else:
        train = read(folder / "train.tsv")[:rows]
        lexicon = Lexicon.build(train["text"], train["label"], lang, method)
    test = read(folder / "test.tsv")
    assert 100 * evaluate_lexicon(lexicon, test["text"], test["label"]).macro_f1 >= floor


@pytest.mark.parametrize(("name", "lang", "kind", "floor"), CHECKER_FLOORS)
def test_a_checker_keeps_its_accuracy(data, name, lang, kind, floor):
    folder = data / "entailment" / name
    test = read_pairs(folder / ("all.tsv" if name == "arbteds" else "test.tsv"))
    fit = partial(Checker.fit, lang=lang)
    if kind == "shipped":
        result = evaluate_checker(Checker.default(), *test)
    elif name == "arbteds":
        result = cross_validate_checker(fit, *test, 10)
    else:
        result = evaluate_checker(fit(*read_pairs(folder / "train.tsv")), *test)
    assert 100 * result.accuracy >= floor


@pytest.mark.parametrize(("name", "floor"), GROUNDING_FLOORS.items())
def test_the_shipped_checker_keeps_its_balanced_accuracy(data, name, floor):
    rows = pl.read_ndjson(data / "grounding" / name / "test.jsonl")
    questions = rows.get_column("question", default=None)
    found = Checker.default().check_many(rows["text"], rows["hypothesis"], questions)
    passed, true = found["verdict"] == "entailment", rows["label"] == "entailment"
    assert 50 * (passed.filter(true).mean() + 1 - passed.filter(~true).mean()) >= floor
