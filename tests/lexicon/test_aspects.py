from itertools import permutations

import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentail import Lexicon, SentailError
from sentail.languages import language, shipped_languages
from sentail.lexicon.aspects import choosing
from sentail.lexicon.aspects.catalogue import catalogue

LEXICON = Lexicon.default()


def mentions(text, themes=None):
    return LEXICON.aspects(text, themes).select("theme", "term", "sentiment").rows()


@pytest.mark.parametrize(
    ("text", "praised", "blamed"),
    [
        ("Great food and rude waiters", "food", "waiters"),
        ("The screen is gorgeous but the battery is awful", "screen", "battery"),
        ("Although the bed was terrible, the view was lovely.", "view", "bed"),
        ("The pasta was not good. The wine was not bad at all.", "wine", "pasta"),
        ("الغرفة نظيفة لكن الموظفين وقحين", "الغرفة", "الموظفين"),
        ("الأكل لذيذ والخدمة سيئة", "الأكل", "الخدمة"),
    ],
)
def test_each_target_takes_its_own_opinion(text, praised, blamed):
    found = LEXICON.score_targets([text, text], [praised, blamed])
    assert found["sentiment"].to_list() == ["positive", "negative"]
    assert found.columns == LEXICON.score(text).columns


def test_offsets_tell_two_uses_of_a_word_apart_and_evidence_names_the_opinion():
    text = "The first room was filthy, but the second room was lovely"
    found = LEXICON.score_targets([text] * 3, [(10, 14), (42, 46), None], explain=True)
    assert found["sentiment"].to_list() == ["negative", "positive", "neutral"]
    assert [cell.split()[:1] for cell in found["evidence"]] == [['"filthy"'], ['"lovely"'], []]
    assert found["confidence"][2] == 0


@pytest.mark.parametrize(
    ("targets", "message"),
    [
        (["soup"], "'soup' is not in its text"),
        ([(3, 99)], "no stretch"),
        ([], "one target for each"),
    ],
)
def test_a_bad_target_is_named(targets, message):
    with pytest.raises(SentailError, match=message):
        LEXICON.score_targets(["Good tea"], targets)


@pytest.mark.parametrize(
    ("text", "theme", "term"),
    [
        ("It took us ages", "waiting", "took us ages"),
        ("We waited over an hour", "waiting", "waited"),
        ("I was charged twice", "billing", "charged twice"),
        ("Still can't log in", "logging in", "log in"),
        ("The app doesn't even open", "app problems", "doesn't even open"),
        ("Massively over-priced", "price", "over-priced"),
        ("وخدمة العملاء سيئة", "customer support", "وخدمة العملاء"),
        ("الاكل غالي مرة", "price", "غالي"),
        ("والمنيو ممتاز", "food", "والمنيو"),
    ],
)
def test_terms_match_in_any_inflection_and_across_small_words(text, theme, term):
    assert term in LEXICON.aspects(text, [theme])["term"].to_list()


@pytest.mark.parametrize(
    ("text", "theme"),
    [
        ("I can't wait to come back", "waiting"),
        ("Awful customer service", "staff"),
        ("The coffee was fine", "billing"),
        ("We walked in the park", "parking"),
        ("خرجت من البيت", "food"),
    ],
)
def test_a_word_in_another_sense_is_no_mention(text, theme):
    assert mentions(text, [theme]) == []


def test_a_complaint_about_one_theme_does_not_spread_to_another():
    found = mentions("We had the pizza. The waiter was rude.")
    assert found == [("food", "pizza", "neutral"), ("staff", "waiter", "negative")]


def test_a_name_is_enough_in_any_language_or_inflection():
    texts = ["Far too expensive", "الأسعار غالية جدا", "Horrible cigarette smell"]
    for name in ("price", "Prices", "السعر"):
        assert LEXICON.aspects(texts, [name])["row"].unique().to_list() == [0, 1]
    assert LEXICON.aspects(texts, "smoking")["term"].to_list() == ["cigarette"]


def test_listed_terms_are_the_only_ones_and_tables_serve_as_mappings():
    texts = ["The zips broke", "Too expensive", "A fee for the zip code"]
    own = {"zips": ["zip", "-zip code"], "price": ["fee"]}
    rows = {"theme": list(own), "terms": [", ".join(terms) for terms in own.values()]}
    for themes in (own, pl.DataFrame(rows), pd.DataFrame(rows)):
        assert LEXICON.aspects(texts, themes).select("row", "term").rows() == [
            (0, "zips"),
            (2, "fee"),
        ]


@pytest.mark.parametrize("themes", [5, [], ["?"], {"price": [1]}, "missing.csv"])
def test_themes_that_cannot_be_used_are_refused(themes):
    with pytest.raises(SentailError):
        LEXICON.aspects("Rude staff", themes)


def test_a_theme_that_matches_nothing_is_named(caplog):
    assert LEXICON.themes(["Rude staff"], ["staff", "zebras"])["texts"].to_list() == [1, 0]
    assert "No text mentions the theme 'zebras'" in caplog.text


def test_subjects_are_added_with_their_misspellings_but_not_the_product_or_the_firm():
    texts = [
        *["The kayak is great, thanks Paddlo"] * 30,
        *["I hate the Paddlo kayak"] * 5,
        *["The rudder is terrible", "My rudders were awful", "The rudderr is bad"] * 3,
        *["Way too expensive"] * 4,
    ]
    assert LEXICON.themes(texts).select("theme", "negative").rows() == [("rudder", 9), ("price", 4)]


def test_an_ambiguous_word_goes_to_the_theme_that_fits_the_file():
    for others, theme in (("The battery died", "battery"), ("A hidden fee", "billing")):
        found = LEXICON.aspects(["A poor charge", others, others])
        assert found.filter(row=0)["theme"].to_list() == [theme]


def test_a_sample_does_not_depend_on_the_batches(monkeypatch):
    monkeypatch.setattr(choosing, "SAMPLE_ROWS", 50)
    texts = pl.Series(map(str, range(1000)))
    rows = choosing.sampled_rows(1000)
    assert choosing.sample_of([texts[:7], texts[7:600], texts[600:]]).equals(texts[rows])
    assert len(rows) == 50 and rows[0] < 100 and rows[-1] > 900


@pytest.mark.parametrize("lang", shipped_languages())
def test_every_catalogue_uses_the_same_names(lang):
    assert {*catalogue(lang), *language(lang).lists("theme-names")} <= set(catalogue("en"))


WORDS = [
    *["staff", "rude", "not", "but", "food", "great", "took", "ages", ".", "😀", "السعر", "غالي"],
    "\0",
    "\ud800",
]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), max_size=5))
def test_a_text_gets_the_same_mentions_in_any_batch_and_they_lie_at_their_offsets(texts):
    themes = ["staff", "food", "waiting", "price"]
    together = LEXICON.aspects(texts, themes)
    for row, text in enumerate(texts):
        own = together.filter(row=row).drop("row")
        assert own.equals(LEXICON.aspects(text, themes).drop("row"))
        assert [text[a:b][:2] for a, b in own["start", "end"].rows()] == [
            t[:2] for t in own["term"]
        ]
    assert LEXICON.themes(texts).columns == ["theme", "terms", "texts", "negative", "positive"]


def test_labelled_targets_teach_the_lexicon_and_survive_saving_and_correcting(tmp_path):
    things = ["soup", "desk", "coat", "lamp", "sofa", "bike"]
    feelings = {"zorpy": "positive", "blicky": "negative"}
    rows = [
        (f"The {a} is {x} and the {b} is {y}", thing, feelings[word])
        for a, b in permutations(things, 2)
        for x, y in permutations(feelings)
        for thing, word in ((a, x), (b, y))
    ]
    texts, targets, labels = zip(*rows, strict=True)
    built = Lexicon.build(texts, labels, targets=targets)
    built.save(tmp_path / "fitted.lexicon")
    text = "The pizza is blicky and the bed is zorpy"
    for lexicon in (built, Lexicon.load(tmp_path / "fitted.lexicon").with_entries({"qux": 1})):
        found = lexicon.score_targets([text] * 2, ["pizza", "bed"], explain=True)
        assert found["sentiment"].to_list() == ["negative", "positive"]
        assert found["evidence"][0].startswith('"blicky" -')
        assert lexicon.aspects(text)["sentiment"].to_list() == ["negative", "positive"]
        assert lexicon.aspects(["", "Hello"]).is_empty()
    assert built.score(texts).equals(LEXICON.score(texts))
