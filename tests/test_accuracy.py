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
    ("sst2", "en", "shipped", 0, 79.9),
    ("senti4sd", "en", "shipped", 0, 78.6),
    ("imdb", "en", "shipped", 0, 82.8),
    ("sanders", "en", "shipped", 0, 61.1),
    ("marsa", "ar", "shipped", 0, 67.8),
    ("restaurants-ar", "ar", "shipped", 0, 81.0),
    ("saudi-banks", "ar", "shipped", 0, 57.9),
    ("semeval2013", "en", "learned", 300, 70.9),
    ("sst2", "en", "learned", 300, 79.9),
    ("senti4sd", "en", "learned", 300, 83.4),
    ("marsa", "ar", "learned", 300, 70.8),
    ("restaurants-ar", "ar", "learned", 300, 80.4),
    ("semeval2013", "en", "learned", None, 73.3),
    ("sst2", "en", "learned", None, 85.0),
    ("imdb", "en", "learned", None, 88.0),
    ("marsa", "ar", "learned", None, 79.3),
    ("restaurants-ar", "ar", "learned", None, 83.7),
    ("spanish", "es", "learned", None, 62.7),
    ("german", "de", "learned", None, 68.2),
    ("semeval2013", "en", "ra-sr", None, 50.5),
    ("semeval2013", "en", "ra-sr-complement", None, 51.5),
]

# The other languages, with none named: the floor with no labels, and from 300 rows.
LANGUAGE_FLOORS = [
    ("sentiment/spanish", 61.2, 57.8),
    ("sentiment/german", 62.6, 67.0),
    ("languages/fr", 52.5, 56.9),
    ("languages/it", 50.9, 58.7),
    ("languages/nl", 53.9, 66.8),
    ("languages/ru", 56.7, 66.9),
    ("languages/hi", 55.0, 51.2),
    ("languages/tr", 79.7, 81.3),
    ("languages/id", 88.3, 92.2),
    ("languages/he", 74.8, 80.5),
    ("languages/zh", 74.6, 77.6),
    ("languages/ja", 83.0, 84.8),
    ("languages/ko", 79.0, 80.9),
    ("languages/vi", 80.0, 82.0),
    ("languages/sw", 51.4, 49.6),
    ("languages/arabizi", 53.2, 55.8),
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


@pytest.mark.parametrize(("name", "shipped_floor", "built_floor"), LANGUAGE_FLOORS)
def test_another_language_keeps_its_macro_f1(data, name, shipped_floor, built_floor):
    train, test = read(data / name / "train.tsv")[:300], read(data / name / "test.tsv")
    built = Lexicon.build(train["text"], train["label"])
    for lexicon, floor in ((Lexicon.default(), shipped_floor), (built, built_floor)):
        assert 100 * evaluate_lexicon(lexicon, test["text"], test["label"]).macro_f1 >= floor
