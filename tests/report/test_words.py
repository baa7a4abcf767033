"""Topics, mixed texts, drivers and highlights."""

import re
from html import escape, unescape

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentail import Lexicon
from sentail.report.forms import Cutter
from sentail.report.highlights import LONGEST_EXCERPT, deciding, passage
from sentail.report.terms import mixed_rows, read_terms, single_words
from sentail.report.topics import Topics, typical_complaints
from sentail.report.wording import isolated
from sentail.report.words import Words


def terms_of(lexicon, texts):
    return read_terms(lexicon, pl.Series(texts), lexicon.score(texts)["sentiment"], None)


def topics_of(lexicon, texts):
    topics = Topics(lexicon.lang)
    for text in texts:
        topics.add(single_words(lexicon, terms_of(lexicon, [text])))
    return topics.result()


def words_of(lexicon, texts):
    words = Words()
    words.add(terms_of(lexicon, texts), lexicon.score(texts)["sentiment"])
    return words


@pytest.mark.parametrize(
    ("text", "blamed", "praised"),
    [
        ("The bread was great, but the delivery was awful", "delivery", "bread"),
        ("The bread was great and the delivery was awful", "delivery", "bread"),
        ("The delivery wasn't good. Lovely bread!", "delivery", "bread"),
        ("الخبز ممتاز لكن التوصيل سيئ", "التوصيل", "الخبز"),
        ("الخبز ممتاز والتوصيل سيئ", "التوصيل", "الخبز"),
    ],
)
def test_a_topic_takes_the_feeling_of_its_own_clause(lexicon, text, blamed, praised):
    assert [topic.clauses[:2] for topic in topics_of(lexicon, [text] * 2)] == [
        (blamed, {"negative": 2, "neutral": 0, "positive": 0}),
        (praised, {"negative": 0, "neutral": 0, "positive": 2}),
    ]
    assert mixed_rows(terms_of(lexicon, ["Great", text, "Not good, just awful"])).to_list() == [1]


def test_topics_are_nouns_in_any_inflection(lexicon):
    texts = ["The prices are awful", "We came twice and the price was awful", "I came twice"] * 2
    assert [topic.clauses.total for topic in topics_of(lexicon, texts)] == [4]


def test_a_topic_inside_a_set_phrase_counts(lexicon):
    lexicon = lexicon.with_entries({"awful prices": -0.9, "الأسعار مرتفعة": -0.9})
    texts = ["Awful prices", "The price is great", "الأسعار مرتفعة", "الأسعار رائعة"]
    topics = topics_of(lexicon, texts)
    assert [topic.clauses.counts for topic in topics] == [
        {"negative": 1, "neutral": 0, "positive": 1}
    ] * 2


def test_a_mild_adjective_is_no_topic(lexicon):
    texts = [
        "The app is slow",
        "The app was painfully slow",
        "It came awful late",
        "It was late",
    ] * 2
    assert [topic.clauses.name for topic in topics_of(lexicon, texts)] == ["app"]


def test_a_verb_in_a_set_phrase_is_no_topic(lexicon):
    lexicon = lexicon.with_entries({"can't wait": 0.9, "can't": -0.5})
    assert topics_of(lexicon, ["I can’t wait!", "Can't wait", "It is good enough"] * 2) == []


def names_of(lexicon, texts):
    return {topic.clauses.name: topic.clauses.total for topic in topics_of(lexicon, texts * 2)}


@pytest.mark.parametrize(
    ("texts", "topics"),
    [
        (["I flew with Zorbair", "Never with Zorbair", "zorbair waits"], {"Zorbair": 6}),
        (["I met Nadia Quill on Friday", "Nadia Quill sings in May"], {"Nadia Quill": 4}),
        (["Walked home", "WE WALKED ACROSS TOWN SINGING SONGS"], {}),
        (["They sell Mexican hats"], {}),
        (["the game tonight", "our next game"], {"game": 4}),
        (["The guy was rude", "The evening was awful"], {}),
        (["الجيش المصري سيئ", "الشعب المصري رائع"], {"الجيش": 2, "الشعب": 2}),
        (["نعيش في لبنان"], {"لبنان": 2}),
    ],
)
def test_topics_of_tweets(lexicon, texts, topics):
    assert names_of(lexicon, texts) == topics


def test_a_word_keeps_the_mentions_that_are_written_like_a_name(lexicon):
    texts = ["The service was awful", "I like the service", "Rude Customer Service"]
    assert names_of(lexicon, texts)["service"] == 6


def test_a_lead_that_chance_explains_does_not_put_a_topic_first(lexicon):
    texts = ["The food was great"] * 20 + ["The food was awful"] * 10
    texts += ["The waiter was great", "The waiter was rude"] * 2
    assert [topic.clauses.name for topic in topics_of(lexicon, texts)] == ["food", "waiter"]


def test_a_name_has_its_complaint(lexicon):
    texts = ["I think Nadia Quill is awful"] * 2
    complaints = typical_complaints(topics_of(lexicon, texts), terms_of(lexicon, texts), None)
    assert complaints == {0: texts[0]}


def test_one_complaint_in_much_praise_is_not_mixed(lexicon):
    texts = ["The bread was great. " * praises + "The soup was awful." for praises in (1, 3, 4)]
    assert mixed_rows(terms_of(lexicon, texts)).to_list() == [0, 1]


def test_a_mixed_text_shows_its_weaker_side_too(lexicon):
    explanation = lexicon.with_entries({"pricey": -0.2}).explain("Pricey, but great")
    assert [mark.kind for mark in deciding(explanation, True)] == ["negative", "positive strong"]


def test_the_first_topic_is_the_most_blamed_not_the_most_mentioned(lexicon):
    texts = ["The food was great"] * 20 + ["The food was awful"] * 4
    texts += ["I asked twice, and the waiter was rude"] * 3
    topics = topics_of(lexicon, texts)
    assert [topic.clauses.name for topic in topics] == ["waiter", "food"]
    assert typical_complaints(topics, terms_of(lexicon, texts), None)[1] == "The food was awful"


def test_a_two_label_lexicon_takes_no_side_on_a_plain_clause():
    lexicon = Lexicon.build(["great bread", "awful soup"] * 5, ["positive", "negative"] * 5)
    assert set(terms_of(lexicon, ["the table"]).uses["feeling"]) == {"neutral"}


def test_drivers_count_texts_and_keep_their_negation(lexicon):
    texts = ["It isn't good", "Not good", "Awful, awful", "Good", "الطعام ليس رائعا"]
    words = words_of(lexicon, texts)
    assert dict(words.drivers("negative")) == {"not good": 2, "awful": 1, "ليس رائعا": 1}
    assert words.drivers("positive") == [("good", 1)]


def test_unknown_words_are_those_of_several_texts(lexicon):
    texts = ["Zorblax zorblax is good", "the zorblax", "a quibnax", "https://a.example/zz"]
    assert words_of(lexicon, texts).unknown() == [("zorblax", 2)]


def test_an_unknown_word_is_listed_once_whichever_spelling_a_batch_met_first(lexicon):
    words = Words()
    for texts in (["الزربلكس 17th", "الزربلكس 17th"], ["والزربلكس", "الزربلكس"]):
        words.add(terms_of(lexicon, texts), lexicon.score(texts)["sentiment"])
    assert words.unknown() == [("الزربلكس", 4)]


@given(st.lists(st.text(max_size=30), min_size=1, max_size=5), st.integers(0, 9), st.integers(0, 9))
def test_cutting_agrees_with_slicing(texts, skipped, length):
    starts = [min(skipped, len(text)) for text in texts]
    ends = [min(skipped + length, len(text)) for text in texts]
    places = pl.DataFrame({"row": range(len(texts)), "start": starts, "end": ends})
    cut = Cutter(pl.Series(texts)).cut(places)
    assert cut.to_list() == [text[skipped : skipped + length] for text in texts]


@given(st.lists(st.sampled_from(["awful", "not", "good", "ممتاز", "😡"]) | st.text(max_size=9)))
def test_highlighting_changes_no_character(lexicon, words):
    text = " ".join(words)
    shown = passage(text, deciding(lexicon.explain(text)), False)
    assert "".join(part.text for part in shown.parts) == text


def test_a_long_text_is_shown_around_its_strongest_word(lexicon):
    text = "table " * 900 + "awful" + " table" * 900
    parts = passage(text, deciding(lexicon.explain(text)), False).parts
    assert ("awful", "negative strong") in [part[:2] for part in parts]
    assert (parts[0].text, parts[-1].text) == ("… ", " …")
    assert sum(len(part.text) for part in parts) <= LONGEST_EXCERPT + 4


def test_a_reason_is_escaped_inside_and_outside_its_quotations():
    assert isolated('<i> "<b>"') == f"{escape('<i>')} “<bdi>{escape('<b>')}</bdi>”"


def test_quotation_marks_inside_a_quotation_stay_inside():
    reason = 'It has "6"x4", "b". Passage: "He said "no", and left."'
    quoted = re.findall("<bdi>(.*?)</bdi>", isolated(reason))
    assert list(map(unescape, quoted)) == ['6"x4', "b", 'He said "no", and left.']
