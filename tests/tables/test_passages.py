import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentail import SentailError
from sentail.tables.passages import listed_passages

SPELLINGS = [
    str,
    json.dumps,
    lambda passages: json.dumps(passages, ensure_ascii=False, indent=2),
    lambda passages: str(np.array(passages, object)),
    lambda passages: repr(np.array(passages, object)),
    lambda passages: str([np.str_(passage) for passage in passages]),
]


@pytest.mark.parametrize("spell", SPELLINGS)
@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text("ab '\"\\\n[],ح😀\x07"), max_size=12))
def test_a_list_comes_back_however_it_was_spelled(spell, passages):
    assert listed_passages(spell(passages)) == passages


@pytest.mark.parametrize(
    "text", ["[1]", "[1, 2]", '["Help"] is a song [1]', '[{"open": true}]', "[sic]", "It's [a]"]
)
def test_a_text_in_brackets_is_no_list(text):
    assert listed_passages(text) is None


def test_a_missing_passage_keeps_its_place():
    assert listed_passages("[nan, 'a', None]") == ["", "a", ""]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ('["a", 3]', "holds 3"),
        (str(np.array(["a"] * 1001, object)), "NumPy left passages out"),
        (str(["a" * 40_000])[:32_767], "cut off by a spreadsheet"),
    ],
    ids=["number", "shortened", "cut"],
)
def test_a_damaged_list_is_refused(cell, cause):
    with pytest.raises(SentailError, match=cause):
        listed_passages(cell)
