import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentail.text import scanner
from sentail.text.analysis import analyse
from sentail.text.dictionary import vocabulary_of
from sentail.text.kernels import interpreted
from sentail.text.routing import corpus_language, right_to_left
from sentail.text.tokens import form_spellings, tokenise

TRICKY = st.lists(
    st.sampled_from(
        [*"an't’:)(/#@_-.,1٤ \n\u200dَـﷲﬃ👍🏽🇸", "http://", "www.", "&amp;", "not ", "ما ", "dont"]
    ),
    max_size=25,
).map("".join)
ANY_TEXT = st.text(st.characters(exclude_categories=())) | TRICKY


def pieces(text, lang=None):
    tokens = tokenise([text], lang)
    return [text[start:end] for start, end in zip(tokens.start, tokens.end, strict=True)]


def forms(text):
    tokens = tokenise([text])
    return [form_spellings(tokens)[form] for form in tokens.form]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "See https://a.org/x_y?z=1, @the_shop!",
            ["See", "https://a.org/x_y?z=1", ",", "@the_shop", "!"],
        ),
        ("#SoHappy #يوم_جميل", ["So", "Happy", "يوم", "جميل"]),
        ("nice👍🏽👨‍👩‍👧🇯🇴", ["nice", "👍🏽", "👨‍👩‍👧", "🇯🇴"]),
        ("ok:-))) <3 :Dog", ["ok", ":-)))", "<3", ":", "Dog"]),
        ("(see below): at 12:30", ["(", "see", "below", ")", ":", "at", "12:30"]),
        ("It's isn’t cannot wont", ["It", "'s", "is", "n’t", "can", "not", "wo", "nt"]),
        ("a rip-off at 1,200.50", ["a", "rip", "off", "at", "1,200.50"]),
        ("one<br />two&nbsp;three", ["one", "two", "three"]),
        ("यह किताब अच्छी है", ["यह", "किताब", "अच्छी", "है"]),
        ("٤٠ريال", ["٤٠", "ريال"]),
    ],
)
def test_tokens_are_slices_of_the_text(text, expected):
    assert pieces(text) == expected


def test_kinds():
    kinds = tokenise(["word 12 :) www.a.org @b ?"]).kind.tolist()
    s = scanner
    assert kinds == [s.WORD, s.NUMBER, s.EMOJI, s.URL, s.MENTION, s.PUNCTUATION]


def test_english_contractions_are_not_read_into_french():
    assert pieces("dont l'amour", "fr") == ["dont", "l", "amour"]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("الطَّعَامُ جميـــل", "الطعام جميل"),
        ("ﻻ ﺃﺣﺐ", "لا أحب"),
        ("الکتاب جمیل", "الكتاب جميل"),
        ("\u200fممتاز\u061c", "ممتاز"),
        (unicodedata.normalize("NFD", "naïve مؤثر"), "naïve مؤثر"),
        ("ＧＯＯＤ 𝐠𝐨𝐨𝐝", "good good"),
        ("soooooo", "sooo"),
        ("❤️ ١٢", "❤ 12"),
    ],
)
def test_spellings_that_differ_only_to_the_eye_fold_alike(text, plain):
    assert forms(text) == forms(plain)


def test_language_is_by_the_majority_of_letters_outside_links():
    texts = ["جميل https://example.org/a/long/path @a_long_name", "fine لا", "123", ""]
    assert right_to_left(texts).tolist() == [True, False, False, False]
    assert corpus_language(["الخدمة ممتازة", "ok", "no"]) == "ar"
    assert corpus_language(["123"]) == "en"


@given(st.lists(ANY_TEXT, max_size=4))
def test_tokens_are_ordered_inside_their_text_whatever_the_batch(texts):
    tokens = tokenise(texts)
    for row, text in enumerate(texts):
        own = slice(tokens.bounds[row], tokens.bounds[row + 1])
        edges = np.column_stack([tokens.start[own], tokens.end[own]]).ravel()
        assert (np.diff([0, *edges, len(text)]) >= 0).all()
        assert (tokens.end[own] > tokens.start[own]).all()
        assert tokens.key[own].tolist() == tokenise([text]).key.tolist()


@given(st.lists(ANY_TEXT, max_size=3), st.sampled_from(["en", "ar"]))
def test_uncompiled_kernels_agree_and_stay_in_bounds(texts, lang):
    vocabulary = vocabulary_of(lang)
    compiled = analyse(texts, vocabulary)
    with interpreted():
        plain = analyse(texts, vocabulary)
    for ours, theirs in zip(compiled, plain, strict=True):
        for first, second in zip(ours, theirs, strict=True):
            np.testing.assert_array_equal(first, second)
