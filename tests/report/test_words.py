"""Mixed texts, drivers and highlights."""

import re
from html import escape, unescape

from hypothesis import given, settings
from hypothesis import strategies as st

from sentail import Lexicon
from sentail.report import count_texts
from sentail.report.cards import LONGEST_TEXT, marks_of, text_cards
from sentail.report.wording import Wording, isolated


def parts_of(lexicon, text):
    counted = count_texts([text], lexicon)
    rows, themes = counted.counts.examples, counted.counts.example_themes
    (card,) = text_cards(rows, marks_of(rows, counted), themes, Wording("en"))
    return card.passages[0].parts


def test_a_text_is_mixed_unless_one_side_far_outnumbers_the_other(lexicon):
    texts = ["The bread was great. " * praises + "The soup was awful." for praises in (1, 3, 4)]
    texts += ["Not good, just awful", "الخبز ممتاز والتوصيل سيئ", "Great food and rude waiters"]
    rows = count_texts(texts, lexicon).counts.examples
    assert sorted(rows.filter("mixed")["row"]) == [0, 1, 4, 5]


def test_a_mixed_text_shows_its_weaker_side_too(lexicon):
    parts = parts_of(lexicon.with_entries({"pricey": -0.3}), "Pricey, but great")
    assert [part.kind for part in parts if part.kind] == ["negative", "positive strong"]


def test_drivers_count_texts_and_keep_their_negation(lexicon):
    texts = ["It isn't good", "Not good", "Awful, awful", "Good", "الطعام ليس رائعا"]
    words = count_texts(texts, lexicon).words
    assert dict(words.drivers("negative")) == {"not good": 2, "awful": 1, "ليس رائعا": 1}
    assert words.drivers("positive") == [("good", 1)]


def test_unknown_words_are_those_of_several_texts_in_any_spelling(lexicon):
    texts = ["Zorblax zorblax is good", "the zorblax", "a quibnax", "https://a.example/zz"]
    texts += ["الزربلكس", "والزربلكس", "الزربلكس"]
    assert count_texts(texts, lexicon).words.unknown() == [("الزربلكس", 3), ("zorblax", 2)]


WORDS = st.sampled_from(["awful", "not", "clean", "staff", "ممتاز", "😡"]) | st.text(max_size=9)


@settings(max_examples=20)
@given(st.lists(WORDS.filter(lambda word: "&" not in word)))
def test_highlighting_changes_no_character(words):
    text = " ".join(["so", *words])
    assert "".join(part.text for part in parts_of(Lexicon.default("en"), text)) == text


def test_a_long_text_is_shown_around_its_strongest_word(lexicon):
    text = "table " * 900 + "awful" + " table" * 900
    parts = parts_of(lexicon, text)
    assert ("awful", "negative strong") in [part[:2] for part in parts]
    assert (parts[0].text, parts[-1].text) == ("… ", " …")
    assert sum(len(part.text) for part in parts) <= LONGEST_TEXT + 4


def test_a_reason_is_escaped_inside_and_outside_its_quotations():
    assert isolated('<i> "<b>"') == f"{escape('<i>')} “<bdi>{escape('<b>')}</bdi>”"


def test_quotation_marks_inside_a_quotation_stay_inside():
    reason = 'It has "6"x4", "b". Passage: "He said "no", and left."'
    quoted = re.findall("<bdi>(.*?)</bdi>", isolated(reason))
    assert list(map(unescape, quoted)) == ['6"x4', "b", 'He said "no", and left.']
