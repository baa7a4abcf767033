import numpy as np
import pandas as pd
import polars as pl
import pytest

from sentail import SentailError
from sentail.tables.columns import append_columns, find_column, has_column
from sentail.tables.labels import entailment_labels, parse_label_map, sentiment_labels

POS, NEG, NEU = "positive", "negative", "neutral"


def table(*names):
    return pl.DataFrame({name: ["x"] for name in names})


SCORES = table("sentiment", "polarity", "confidence", "coverage")


@pytest.mark.parametrize(
    ("names", "role", "given", "found"),
    [
        (["id", "TWEET"], "text", None, "TWEET"),
        (["review", "text"], "text", None, "text"),
        (["review_id", "reviewText"], "text", None, "reviewText"),
        (["رقم", "نص التغريدة"], "text", None, "نص التغريدة"),
        (["النص", "الإدعاء"], "hypothesis", None, "الإدعاء"),
        (["anything"], "text", None, "anything"),
        (["text", "sentiment", "confidence"], "label", None, "sentiment"),
        (["a", "Body Copy"], "text", "body copy", "Body Copy"),
        (["a", "b"], "label", "2", "b"),
        (["2", "b"], "label", "2", "2"),
    ],
)
def test_columns_are_found(names, role, given, found):
    assert find_column(table(*names), role, given) == found


@pytest.mark.parametrize("given", [None, "0", "3", "body"])
def test_an_unclear_column_lists_them_all(given):
    with pytest.raises(SentailError, match=r"--text-column.*'tweet', 'review'"):
        find_column(table("tweet", "review"), "text", given)


def test_our_output_is_never_taken_for_labels():
    scored = append_columns(table("text"), SCORES)
    assert not has_column(scored, "label")
    assert not has_column(append_columns(scored, SCORES), "label")
    assert not has_column(table("text", "verdict", "probability", "reason"), "label")
    assert find_column(scored, "label", "sentiment") == "sentiment"


@pytest.mark.parametrize("name", ["sentiment", "Sentiment", "polarity"])
def test_the_users_labels_are_found_beside_our_output(name):
    twice = append_columns(append_columns(table("text", name), SCORES), SCORES)
    assert twice.width == 10
    assert find_column(twice, "label") == name


def test_a_taken_name_gets_the_suffix():
    assert append_columns(table("a"), table("a", "b")).columns == ["a", "a_sentail", "b"]


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([" POS ", "Negative", "objective-OR-neutral", ""], [POS, NEG, NEU, None]),
        (["ايجابي", "سلبيّ", "محايد"], [POS, NEG, NEU]),
        (["+1", "0", "−1", "1,0"], [POS, NEU, NEG, POS]),
        (np.array([1.0, 0.0, np.nan]), [POS, NEG, None]),
        (pd.Series([True, False, pd.NA], dtype="boolean"), [POS, NEG, None]),
        (pl.Series([1.0, 0.0, float("nan"), None]), [POS, NEG, None, None]),
        (pl.Series(["pos"], dtype=pl.Categorical), [POS]),
        ([None], [None]),
        ([], []),
    ],
)
def test_usual_sentiment_labels(values, labels):
    assert sentiment_labels(values).to_list() == labels


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        (["YES", "NO", "UNKNOWN"], ["entailment", "contradiction", NEU]),
        ([True, False], ["entailment", "not_entailment"]),
        ([1, 0], ["entailment", "not_entailment"]),
        (["REFUTES", "NOT ENOUGH INFO", "-"], ["contradiction", NEU, None]),
    ],
)
def test_usual_entailment_labels(values, labels):
    assert entailment_labels(values).to_list() == labels


@pytest.mark.parametrize("translate", [sentiment_labels, entailment_labels])
@pytest.mark.parametrize("values", [[0, 1, 2], [1, 5], ["happy"], range(20_000)])
def test_other_labels_are_never_guessed(translate, values):
    with pytest.raises(SentailError, match="--labels"):
        translate(values)


def test_numbered_pair_labels_in_a_file_need_a_mapping():
    with pytest.raises(SentailError, match="--labels"):
        entailment_labels([0, 1], in_file=True)
    mapping = {"0": "entailment", "1": "not_entailment"}
    assert entailment_labels([0, 1], mapping, in_file=True).to_list() == list(mapping.values())


def test_a_mapping_settles_them():
    mapping = parse_label_map("1=negative, 3=, 5=pos, Happy=positive, -=neg")
    values = [1.0, "3", 5, "HAPPY", "neutral", "-", ""]
    assert sentiment_labels(values, mapping).to_list() == [NEG, None, POS, POS, NEU, NEG, None]
    with pytest.raises(SentailError, match="Unknown label '1'"):
        sentiment_labels([1, 5], {"5": POS})


@pytest.mark.parametrize("text", ["1", "=pos", "1=pos,1=neg", "1=great"])
def test_a_bad_mapping_is_refused(text):
    with pytest.raises(SentailError, match="--labels"):
        sentiment_labels([1], parse_label_map(text))


def test_a_label_may_end_with_a_full_stop():
    assert sentiment_labels(["Positive.", "neg"]).to_list() == ["positive", "negative"]
