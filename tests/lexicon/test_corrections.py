import pytest

from sentail import Lexicon, SentailError

LEXICON = Lexicon.default()


def sentiments(lexicon, *texts):
    return lexicon.score(texts)["sentiment"].to_list()


@pytest.mark.parametrize(
    ("term", "forms", "negated"),
    [
        ("kill", ["kill", "They KILLED him", "killing", "kills"], "It did not kill"),
        ("crashes", ["crash", "it crashed"], "It never crashes"),
        ("blow up", ["it blew up", "blowing up"], "It didn't blow up"),
        ("مجنون", ["مجنون", "المجنونة", "ومجنون"], "ليس مجنونا"),
        ("zorp", ["zorps", "zorped", "zorping"], "It does not zorp"),
        ("rip off", ["ripped off", "ripped me off"], "not a rip off"),
        ("miss the mark", ["it missed the mark", "misses the mark"], "didn't miss the mark"),
        ("بارد", ["الباردة", "وباردا", "وصل بارد"], "ليس باردا"),
        ("🐍", ["🐍", "so 🐍🐍"], None),
    ],
)
def test_a_correction_holds_in_every_inflection_and_under_negation(term, forms, negated):
    assert "positive" not in sentiments(LEXICON, *forms)
    corrected = LEXICON.with_entries({term: 0.8})
    assert set(sentiments(corrected, *forms)) == {"positive"}
    assert negated is None or sentiments(corrected, negated) == ["negative"]


@pytest.mark.parametrize(
    ("term", "texts"),
    [
        ("recommend", ["highly recommend", "I would recommend it"]),
        ("love", ["love it", "loved it"]),
        ("profit", ["record profits", "profits rose"]),
        ("widget", ["sales of widgets rose"]),
        ("أنصح", ["أنصح به", "وأنصحكم", "ننصح"]),
    ],
)
def test_no_phrase_or_trend_hides_a_correction(term, texts):
    assert set(sentiments(LEXICON, *texts)) == {"positive"}
    assert set(sentiments(LEXICON.with_entries({term: -0.9}), *texts)) == {"negative"}


@pytest.mark.parametrize(
    ("term", "forms", "negated"),
    [
        ("عجب", ["عجبني", "عجبتني", "يعجبني", "وعجبنا"], ["ماعجبني", "ماعجبنيش", "لم يعجبني"]),
        ("حب", ["يحب", "حبيت", "بحبه"], ["لا أحبه"]),
        ("فرفش", ["يفرفش", "بيفرفش", "فرفشني"], ["مافرفشش"]),
        ("غالي", ["غالية", "غاليين"], ["مش غالية"]),
        ("ضيع وقت", ["يضيع الوقت", "ضيعوا وقتنا"], ["ما ضيع وقتي"]),
        ("break", ["broke", "broken"], ["never broke"]),
        ("cool", ["cooler", "coolest", "cooool"], ["not cooler"]),
        ("janky", ["jankier", "jankiest"], ["not janky"]),
        ("disappoint", ["disappointed", "disappointing"], ["will not be disappointed"]),
        ("let down", ["letdown", "#LetDown"], ["never let me down"]),
        ("waste of time", ["waste of my time", "#wasteoftime"], ["not a waste of time"]),
    ],
)
def test_a_correction_reaches_forms_that_are_filed_elsewhere(term, forms, negated):
    lexicon = Lexicon.default("en" if term.isascii() else "ar")
    praised, blamed = (lexicon.with_entries({term: polarity}) for polarity in (0.8, -0.8))
    assert set(sentiments(praised, *forms)) == {"positive"}
    assert set(sentiments(blamed, *forms)) == {"negative"}
    assert set(sentiments(praised, *negated)) == {"negative"}


@pytest.mark.parametrize(
    ("term", "others"),
    [
        ("corn", ["corner"]),
        ("scar", ["scared"]),
        ("love", ["lover"]),
        ("good", ["goods"]),
        ("a way", ["away"]),
        ("جميل", ["جمل", "جملة"]),
    ],
)
def test_a_correction_spares_words_that_only_look_like_its_forms(term, others):
    assert LEXICON.with_entries({term: -0.8}).score(others).equals(LEXICON.score(others))


def test_an_idiom_and_an_earlier_correction_outlast_a_correction_of_their_word():
    corrected = LEXICON.with_entries({"sick note": -0.8}).with_entries({"sick": 0.8})
    assert sentiments(corrected, "sick of this", "sick note") == ["negative", "negative"]


def test_zero_silences_a_word():
    assert sentiments(LEXICON.with_entries({"terrible": 0}), "a terrible day") == ["neutral"]


def test_a_form_with_a_meaning_of_its_own_speaks_for_itself_alone():
    corrected = LEXICON.with_entries({"best": -0.8})
    assert sentiments(corrected, "best", "good") == ["negative", "positive"]


def test_the_original_is_unchanged_and_a_saved_copy_keeps_the_correction(tmp_path):
    LEXICON.with_entries({"sick": 0.8}).save(tmp_path / "slang.lexicon")
    assert sentiments(Lexicon.load(tmp_path / "slang.lexicon"), "sick") == ["positive"]
    assert sentiments(LEXICON, "sick") != ["positive"]


def test_an_exported_polarity_set_again_changes_little(built):
    polarity = built.export().filter(term="zorply")["polarity"].item()
    again = built.with_entries({"zorply": polarity})
    assert again.explain("zorply").score == pytest.approx(built.explain("zorply").score, rel=0.35)


@pytest.mark.parametrize("words", [{"good": 2}, {"good": float("nan")}, {"": 1}, {"!!!": 1}])
def test_an_impossible_entry_is_refused(words):
    with pytest.raises(SentailError):
        LEXICON.with_entries(words)
