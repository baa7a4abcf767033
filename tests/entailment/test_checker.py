"""Options, fitting's input, scripts, files and the notebook view."""

from pathlib import Path

import pytest

from sentail import Checker, Lexicon, SentailError
from sentail.entailment.pairs import as_pairs
from sentail.entailment.screening import screen
from sentail.tables.archive import save_archive

TEXTS, HYPOTHESES = ["Cats chase mice", "Cats chase mice"], ["Cats chase mice", "Dogs bark"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "Choose one of: aligned, ate, sanate, neural"),
        ({"lang": "xx"}, "Unknown language"),
        ({"method": "ate", "lexicon": "words.csv"}, "ate method uses no lexicon"),
        ({"method": "sanate", "model": "some/model"}, "uses no model.*choose neural"),
        ({"method": "sanate", "lang": "es"}, "Choose the ate method"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(SentailError, match=message):
        Checker.default(**options)


def test_the_language_is_the_lexicons():
    assert Checker.default(method="sanate", lexicon=Lexicon.default("ar")).lang == "ar"
    with pytest.raises(SentailError, match="lexicon is for 'ar', not 'en'"):
        Checker.default("en", "sanate", lexicon=Lexicon.default("ar"))


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["yes"], "differ in length: 2 and 1"),
        (["yes", "yes"], "only labelled entailment"),
        (["neutral", "contradiction"], "only labelled neutral and contradiction"),
        ([None, None], "no labelled pairs"),
        (["yes", "perhaps so"], "Unknown label 'perhaps so'"),
    ],
)
def test_bad_labels(labels, message):
    with pytest.raises(SentailError, match=message):
        Checker.fit(TEXTS, HYPOTHESES, labels, method="ate")


def test_fit_counts_what_it_leaves_out(caplog):
    Checker.fit([*TEXTS, "a", ""], [*HYPOTHESES, "a", "b"], [1, 0, None, 1], method="ate")
    assert "1 of 4 pairs: no label" in caplog.text
    assert "1 of 4 pairs: an empty side" in caplog.text


@pytest.mark.parametrize(
    ("text", "hypothesis", "arabic"),
    [
        ("أطلقت الشركة اليوم هاتف iPhone Pro", "أطلقت iPhone Pro Max", True),
        ("The report came out late on Monday evening. ارتفعت الأسعار", "ارتفعت الأسعار", True),
        ("ارتفعت الأسعار في 2024", "2024", True),
        ("Prices rose in the café", "Élan https://مثال.com", False),
    ],
)
def test_a_few_words_of_another_script_are_no_obstacle(text, hypothesis, arabic):
    found = screen(as_pairs([text], [hypothesis]), ["en", "ar"])
    assert (found.obstacles, found.language.tolist()) == ({}, [arabic])


def test_any_two_scripts_differ():
    assert "(Cyrillic and Latin)" in Checker.default().check("Цены выросли", "Prices rose").reason


def test_rows_keep_their_order_across_batches():
    found = Checker.default(method="ate").check_many(TEXTS * 9000, HYPOTHESES * 9000)
    assert found["verdict"].to_list() == ["entailment", "neutral"] * 9000


def test_a_saved_checker_needs_none_of_its_sources(tmp_path):
    words, wordnet, saved = tmp_path / "words.csv", tmp_path / "wn.tab", tmp_path / "my.checker"
    words.write_text("term,polarity\nzorp,1\nblick,-1\n")
    wordnet.write_text("1-n\teng:lemma\tsofa\n1-n\teng:lemma\tcouch\n")
    Checker.default("en", "sanate", lexicon=words, wordnet=wordnet).save(saved)
    words.unlink()
    wordnet.unlink()
    found = Checker.load(saved).check_many(
        ["a sofa", "big red wool chair, zorp zorp"], ["a couch", "red wool chair, blick blick"]
    )
    assert found["verdict"].to_list() == ["entailment", "contradiction"]


def test_a_file_that_lacks_a_part_is_damaged(tmp_path):
    save_archive(tmp_path / "my.checker", "checker", {"method": "ate", "lang": "en"}, {})
    with pytest.raises(SentailError, match=r"damaged.*sentail fit"):
        Checker.load(tmp_path / "my.checker")


def test_html_is_escaped_and_highlighted():
    text = "<script>cats</script> chase mice & <img src=x>"
    page = Checker.default("en", "sanate").check(text, text.replace("chase", "never chase"))
    html = page._repr_html_()
    assert "<script" not in html
    assert "<img" not in html
    assert html.count('title="negation"') == 1
    assert html.count('title="conflict"') == 2


def test_html_lets_arabic_run_right_to_left():
    html = Checker.default("ar", "sanate").check("لم يصل القطار", "وصل القطار")._repr_html_()
    assert html.count('<p dir="auto"') == 2
    assert '"<bdi>لم يصل</bdi>"' in html


def test_a_file_of_format_1_gives_the_results_that_it_always_gave():
    checker = Checker.load(Path(__file__).with_name("format-1.checker"))
    found = checker.check_many(
        ["Old grey cats often chase small mice", "Cats chase mice", "Sofas", "Cat: good, good"],
        ["A mouse chases", "Cats never chased mice", "A couch", "A cat"],
    )
    assert found["verdict"].to_list() == ["entailment", "contradiction", "entailment", "entailment"]
    assert found["reason"][1] == 'The hypothesis says "never chased", but the text says "chase".'
