import numpy as np
import pytest

from sentail.languages import language
from sentail.text.analysis import analyse, lemma_spellings
from sentail.text.dictionary import STORED_LEMMAS, full_vocabulary, vocabulary_of
from sentail.text.tokens import single_keys


def lemmas(text, lang):
    vocabulary = full_vocabulary(lang)
    analysis = analyse([text], vocabulary)
    spellings = lemma_spellings(analysis, vocabulary)
    return [spellings[form] for form in analysis.tokens.form]


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("جرب", "جربت جربنا يجرب سأجرب جربته وجربوا"),
        ("أعجب", "يعجبني أعجبني أعجبتني تعجبني يعجبنا اعجبتهم"),
        ("أحب", "أحب يحب أحبه احببته تحبها سيحبون"),
        ("كره", "أكره يكره كرهت يكرهون كرهته"),
        ("اشترى", "يشتري يشتر اشتريت اشتروا اشترت اشتراه اشتريته"),
        ("زار", "يزور يزر زارت زرت سيزور زاروا"),
        ("أمن", "آمن يؤمن آمنت يؤمنون"),  # folding leaves آمن and أمن one word
        ("استقال", "يستقيل استقالت استقالوا سيستقيل"),
        ("تنفس", "يتنفس يتنفسون"),
        ("جميل", "جميلة جميله الجميلة وجميل جميلا جميلات جمييييل"),
        ("سيء", "سيئ سيئة السيئة سيئاً وسيئه"),
        ("رائع", "رائعة الرائعين ورائع"),
        ("جامعة", "الجامعة بالجامعة جامعات جامعته للجامعات"),
        ("عملية", "العملية عمليات بالعمليات"),
        ("هدف", "أهداف الأهداف أهدافه"),
        ("فائدة", "فوائد فوايد"),  # not ف and the intensifier وايد
        ("فندق", "الفندق فنادق بالفنادق فندقهم"),
        ("تلوث", "التلوث والتلوث"),
        ("حق", "الحق حقوق بالحقوق"),
    ],
)
def test_the_forms_of_an_arabic_word_meet(lemma, forms):
    assert lemmas(forms, "ar") == [lemma] * len(forms.split())


@pytest.mark.parametrize(
    "words",
    [
        "جملة جمل جميل أجمل",
        "الجامعة الجامع",
        "أفضل فضل",
        "أسوأ سيء ساء",
        "لبنان لبن",
        "الكويت كوى",
        "نحس أحس",
        "الغاز لغز",
        "رحمة رحم",
    ],
)
def test_unrelated_arabic_words_stay_apart(words):
    assert len(set(lemmas(words, "ar"))) == len(words.split())


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("rose fell left saw gone playing thinking", "en", "rise fall leave see go play think"),
        ("developed fixed cancelled wives recieved", "en", "develop fix cancel wife receive"),
        ("best better worse worst", "en", "good good bad bad"),
        ("bored boring people data weed", "en", "bored boring people data weed"),
        ("Los niños comieron manzanas", "es", "el niño comer manzana"),
        ("Kinder aßen schöne Äpfel", "de", "Kind essen schön Apfel"),
        ("L'enfant qu'il n'aimait", "fr", "le enfant que il ne aimer"),
        ("читали хорошие книги", "ru", "читать хороший книга"),
        ("लड़कों किताबें", "hi", "लड़का किताब"),
        ("Çocuklar kitapları İnsanlar", "tr", "çocuk kitap insan"),
        ("KİTAPLARI", "tr", "kitap"),
        ("کتاب\u200cها دانشجویان", "fa", "کتاب دانشجو"),
    ],
)
def test_lemmas(text, lang, expected):
    assert lemmas(text, lang) == expected.split()


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_no_correction_is_hidden_by_another(lang):
    vocabulary = vocabulary_of(lang)
    rows = [(head.split()[0], forms) for head, forms in language(lang).lines("lemmas")]
    pairs = [(form, lemma) for lemma, forms in rows if lemma != "=" for form in forms]
    found = vocabulary.key_chains([form for form, _ in pairs])
    wanted = single_keys([lemma for _, lemma in pairs], lang).tolist()
    has_role = set(language(lang).items("grammar"))  # such a word counts only as spelled
    hidden = [pair for pair, a, b in zip(pairs, found, wanted, strict=True) if a != [b]]
    assert [pair for pair in hidden if pair[0] not in has_role] == []


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_the_stored_lemmas_hold_every_correction(lang):
    with np.load(language(lang).folder / STORED_LEMMAS) as stored:
        keys = single_keys(language(lang).items("lemmas"), lang)
        assert np.isin(keys[keys >= 0], stored["form_keys"]).all()
