"""The lexicons whose dictionaries are built from their own lists."""

import os
import subprocess
import sys

import pytest

from sentail import Lexicon
from sentail.languages import language, shipped_languages

# Praise, negated praise, and a complaint about the price.
TEXTS = {
    "es": (
        "Las habitaciones estaban limpias",
        "La habitación no estaba limpia",
        "El precio es muy caro",
    ),
    "fr": ("Le pain est délicieux", "Je n'aime pas cet hôtel", "Le prix est beaucoup trop cher"),
    "de": (
        "Wir hatten ein schönes Zimmer",
        "Das Zimmer gefällt mir nicht",
        "Der Preis ist viel zu teuer",
    ),
    "it": (
        "Le camere erano molto pulite",
        "La camera non era pulita",
        "Il prezzo è davvero esagerato",
    ),
    "pt": (
        "Adorei a comida, estava ótima",
        "O quarto não estava limpo",
        "O preço é muito caro, não dá",
    ),
    "nl": ("We hadden een mooie kamer", "Het eten was niet lekker", "De prijs is veel te duur"),
    "tr": ("Ürünü çok beğendim", "Ürünü hiç beğenmedim", "Fiyatı çok pahalı"),
    "ru": ("Нам очень понравились номера", "Нам не понравился номер", "Цена очень завышенная"),
    "id": ("Makanannya enak sekali", "Kamarnya tidak bersih", "Harganya mahal sekali"),
    "hi": ("खाना बहुत अच्छा था", "खाना अच्छा नहीं था", "कीमत बहुत महंगी है"),
    "he": ("המלון היה ממש נהדר", "החדר לא היה נקי", "המחיר ממש מוגזם"),
    "zh": ("房間很乾淨。", "房间不干净。", "价格太贵了"),
    "ja": ("とても美味しかったです", "あまり美味しくなかった", "値段が高すぎます"),
    "ko": ("음식이 정말 맛있었어요", "직원이 친절하지 않아요", "가격이 너무 비싸요"),
    "vi": ("Phòng rất sạch sẽ", "Phòng không sạch sẽ", "Giá quá đắt"),
    "sw": ("Chakula ni kitamu sana", "Sipendi huduma hii", "Bei ni ghali sana"),
    "ar-Latn": ("had lfilm zwin bzaf", "had lfilm machi zwin", "taman ghali bzaf"),
}


def test_each_language_with_its_own_dictionary_is_tested_and_credited():
    own = [code for code in shipped_languages() if language(code).settings["own_dictionary"]]
    assert sorted(own) == sorted(TEXTS)
    assert all((language(code).folder / "LICENSES.md").exists() for code in own)


@pytest.mark.parametrize("lang", TEXTS)
def test_praise_negation_and_themes_are_read(lang):
    lexicon = Lexicon.default(lang)
    assert lexicon.score(TEXTS[lang])["sentiment"].to_list() == ["positive", "negative", "negative"]
    found = lexicon.aspects(TEXTS[lang][2], ["price"])
    assert set(found["sentiment"]) == {"negative"}


@pytest.mark.parametrize(
    ("lang", "text", "span"),
    [
        ("de", "Das Zimmer gefällt mir nicht", "gefällt mir nicht"),
        ("de", "Gut, aber nicht sauber", "nicht sauber"),
        ("hi", "khana accha nahi tha", "accha nahi"),
        ("ja", "料理は美味しくなかった。", "美味しくなかった"),
        ("ko", "직원이 친절하지 않았거든요", "친절하지 않았거든요"),
        ("tr", "Oda temiz değildi", "temiz değildi"),
        ("zh", "这个房间很糟糕啊", "糟糕"),
    ],
)
def test_a_complaint_is_quoted_with_its_negator(lang, text, span):
    spans = Lexicon.default(lang).explain(text).spans
    assert min(spans, key=lambda one: one.weight).text == span


@pytest.mark.parametrize(
    ("lang", "text", "sentiment"),
    [
        ("fr", "Ce n'est pas mal", "positive"),  # a phrase that holds its own negator
        ("de", "Die Kritik ist nicht unberechtigt, das Personal unhöflich", "negative"),
        ("zh", "不是。好吃", "positive"),  # one character before a full stop is no initial
        ("zh", "好像在北京", "neutral"),  # 好 lies inside another word
        ("ru", "Сервис просто awful", "negative"),
        ("fr", "Je prends du pain", "neutral"),
    ],
)
def test_words_are_read_in_context(lang, text, sentiment):
    assert Lexicon.default(lang).score_one(text).sentiment == sentiment


@pytest.mark.parametrize(
    ("lang", "term", "text"),
    [
        ("es", "cantar", "Ellos cantaron"),
        ("ru", "ждать", "Мы ждали"),
        ("tr", "kutu", "Kutuları"),
        ("ko", "상자", "상자가"),
        ("zh", "地铁", "就在地鐵旁边"),
        ("ja", "工事", "隣で工事をしていた"),
    ],
)
def test_a_correction_and_a_word_list_reach_a_words_other_forms(lang, term, text):
    corrected = Lexicon.default(lang).with_entries({term: -0.9})
    for lexicon in (corrected, Lexicon.from_words({term: -0.9}, lang)):
        assert lexicon.score_one(text).sentiment == "negative"
    assert term in corrected.export()["term"]


def test_building_and_correcting_load_no_other_dictionary():
    program = """
import sys
from sentail import Lexicon
built = Lexicon.build(["Muy buena comida", "Un servicio malo"] * 5, [1, 0] * 5, "es")
print(built.with_entries({"cola": -0.8}).score_one("colas").sentiment, "simplemma" in sys.modules)
"""
    environment = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )
    assert done.stdout.split() == ["negative", "False"], done.stderr
