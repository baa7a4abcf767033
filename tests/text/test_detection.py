"""Which language a text is found to be in."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentail import Lexicon
from sentail.languages import shipped_languages
from sentail.text.kernels import interpreted
from sentail.text.routing import route, route_by_script

TEXTS = {
    "en": [
        *("", "ok", "123", "😍", "meh", "janky af", "gr8 app", "Die hard", "Bravo", "mediocre"),
        *("¯\\_(ツ)_/¯", "ಠ_ಠ", "sooooo goooood", "We ate at Cirque du Soleil in Los Angeles"),
        *("@muy_bueno_el_hotel good https://example.com/muy/bueno", "The delivery was سيء جدا"),
    ],
    "ar": ["زفت", "وايد زين", "چذاب", "الخدمة كانت في الفرع terrible", "ﺍﻟﺨﺪﻣﺔ ﺳﻴﺌﺔ", "مَمْتَـــاز"],
    "fr": ["Je suis très déçu", "Le pain est délicieux", "tres decu", "TRÈS BIEN"],
    "es": ["Muy bueno", "No funciona", "mala atencion"],
    "de": ["Sehr gut", "Die Lieferung kam viel zu spät"],
    "it": ["Molto buono"],
    "pt": ["Muito bom", "O atendimento foi péssimo"],
    "nl": ["Erg lekker"],
    "tr": ["Çok güzel"],
    "ru": ["Очень плохо", "Мой новый iPhone сломался"],
    "id": ["Bagus sekali"],
    "hi": ["बहुत अच्छा"],
    "hi-Latn": ["Bahut accha", "delivery late thi aur phone bhi kharab hai"],
    "he": ["שירות מצוין"],
    "zh": ["质量很好", "這個產品很好"],
    "ja": ["最悪", "とても良いです"],
    "ko": ["정말 좋아요"],
    "vi": ["Rất tốt", unicodedata.normalize("NFD", "Sản phẩm này rất tốt")],
    "sw": ["Nzuri sana"],
    "ar-Latn": ["zwin bzaf", "el akl 7elw awi"],
    "und": [
        *("خیلی خوب بود", "یہ بہت اچھا ہے", "Дуже погано", "Bardzo dobry hotel", "Πολύ καλό"),
        *("जेवण खूप छान आहे", "Maten var inte särskilt god", "Ang ganda ng lugar", "อร่อยมาก"),
    ],
}


@pytest.mark.parametrize("code", TEXTS)
def test_a_text_gets_its_language_if_that_is_read(code):
    names = (*shipped_languages(), "und")
    found = {text: names[route([text], names[:-1]).item()] for text in TEXTS[code]}
    assert found == dict.fromkeys(
        TEXTS[code], "hi" if code == "hi-Latn" else code if code in names else "und"
    )


def test_the_choice_is_among_the_languages_given():
    texts = ["Le pain est délicieux", "Lovely bread", "Muy bueno el pan", "42"]
    assert route(texts, ["fr", "en"]).tolist() == [0, 1, 2, 0]


def test_an_english_opening_does_not_decide_a_long_text():
    text = (
        "Best hotel ever! " + "Nous avons passé un très bon séjour, et la chambre était calme. " * 3
    )
    assert route([text], ["en", "fr"]).item() == 1


def test_a_language_that_nothing_tells_gets_the_unclaimed_texts():
    assert route(["Πολύ καλό", "Very good"], ["en", "el"]).tolist() == [1, 0]


def test_by_script_every_text_gets_a_language():
    assert route_by_script(["Dobry", "خیلی خوب", "Πολύ", ""], ["en", "ar"]).tolist() == [0, 1, 0, 0]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.text("@_hw.tp:/ é3\u0301\u200dب好"), max_size=5))
def test_any_text_gets_the_same_answer_alone_and_uncompiled(texts):
    codes = shipped_languages()
    with interpreted():
        alone = [route([text], codes).item() for text in texts]
    assert route(texts, codes).tolist() == alone


@pytest.mark.parametrize("word", ["bad", "dog", "no", "fine"])
def test_a_repeated_word_is_no_more_evidence(word):
    assert Lexicon.default().languages(f"{word} " * 30) == ["en"]
