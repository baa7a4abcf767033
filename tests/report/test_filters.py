"""Filters, search, printing and dark mode, in Chromium."""

import re

import polars as pl
import pytest

from sentail import Lexicon
from sentail.report import counting, lexicon_report, pair_report, text_report


@pytest.fixture(scope="module")
def reviews(examples):
    return pl.read_csv(examples / "reviews.csv")


@pytest.fixture(scope="module")
def report(reviews, lexicon):
    return text_report(reviews, lexicon, by=["branch", "date"])


def shown(page):
    return page.locator("[data-list] .passage").all_text_contents()


def status(page):
    return page.get_by_role("status").text_content()


def test_filters_survive_leaving_and_reloading_and_can_be_cleared(show, report):
    page = show(report)
    page.get_by_label("Theme").select_option(label="delivery")
    page.get_by_label("Group by branch").select_option(label="Riverside")
    page.get_by_label("Search").fill("delivery")
    before = shown(page), status(page)
    assert 0 < len(before[0]) < 12
    page.goto("about:blank")
    page.go_back()
    assert (shown(page), status(page)) == before
    page.get_by_text("Clear filters").click()
    assert (status(page), page.get_by_label("Search").input_value()) == ("80 texts", "")
    page.go_back()
    page.wait_for_function("() => document.querySelector('[name=search]').value")
    assert (shown(page), status(page)) == before


def test_a_theme_opens_its_complaints_with_its_words_marked(show, report, reviews, lexicon):
    page = show(report)
    page.locator(".themes").get_by_role("link", name="waiting").press("Enter")
    complaints = lexicon.aspects(reviews["text"]).filter(theme="waiting", sentiment="negative")
    assert shown(page) == reviews["text"][complaints["row"].unique().sort()].to_list()
    marked = page.locator("[data-list] mark.theme").all_text_contents()
    assert all(any(term in words for words in marked) for term in complaints["term"])
    assert page.evaluate("document.activeElement.closest('section').id") == "examples"


def test_a_bar_of_a_group_or_period_filters(show, report, reviews, lexicon):
    page, scored = show(report), reviews.hstack(lexicon.score(reviews["text"]))
    page.locator(".groups li", has_text="Airport").locator(".split .negative").click()
    assert shown(page) == scored.filter(branch="Airport", sentiment="negative")["text"].to_list()
    page.locator(".timeline .size").nth(1).click()
    assert shown(page) == reviews.filter(pl.col("date").str.contains("-02-"))["text"].to_list()


def test_a_sampled_page_has_every_kind_and_gives_true_counts(show, lexicon, monkeypatch):
    monkeypatch.setattr(counting, "MOST_EXAMPLES", 100)
    rows = [("The staff are rude", shop) for shop in "ab" * 1500] + [("Awful parking", "a")] * 900
    rows[2000:2000] = [("Awful parking", "b")] * 10
    table = pl.DataFrame(rows, ["text", "shop"], orient="row")
    page = show(text_report(table.iter_slices(500), lexicon, by="shop"))
    page.get_by_label("Theme").select_option(label="parking")
    assert status(page).startswith("910 of 3,910 texts. This page holds")
    page.get_by_label("Group").select_option(label="b")
    assert status(page).startswith("10 of 3,910 texts") and shown(page)
    page.get_by_label("Search").fill("awful")
    assert re.match(r"\d+ of the 100 on this page, out of 3,910 texts", status(page))


SEARCHED = [
    "Good coffee",
    "Hidden fees",
    "It was delayed",
    "A café",
    "الطعام سيء",
    "والجو سيئ",
    "الأكل لذيذ",
]


def test_search_goes_by_the_lexicons_reading(show, lexicon):
    page = show(text_report(SEARCHED, lexicon, page_lang="en"))
    queries = {"fee": [1], "DELAYS": [2], "cof*": [0], "cof": [], "CAFÉ": [3], "واللذيذة": [6]}
    for query, rows in (queries | dict.fromkeys(["سيء", "سيئ", "سئ"], (4, 5))).items():
        page.get_by_label("Search").fill(query)
        assert shown(page) == [SEARCHED[row] for row in rows], query


@pytest.mark.parametrize(("term", "query"), [("delay", "delayed"), ("لذيذ", "لذيذة")])
def test_a_lexicons_search_finds_what_it_scores(show, term, query):
    page = show(lexicon_report(Lexicon.from_words({term: 0.5})))
    page.get_by_role("searchbox").fill(query)
    assert page.locator("[data-list] th").all_text_contents() == [term]


def test_printing_keeps_the_filter_and_the_numbers_and_says_where_it_stops(show, lexicon):
    rows = pl.DataFrame({"text": ["awful"] * 600 + ["great"] * 30, "shop": "a"})
    page = show(text_report(rows, lexicon, by="shop"))
    page.locator(".choices").get_by_text("Negative").click()
    page.emulate_media(media="print")
    page.get_by_text("Only the first 500 are printed.").first.wait_for()
    assert len(shown(page)) == 500 and status(page).startswith("600 of 630 texts Negative")
    assert page.locator("details table").is_visible()
    page.emulate_media(media="screen")
    page.locator("details table").wait_for(state="hidden")
    assert len(shown(page)) == 12


LEAST_CONTRAST = """() => {
    const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const behind = (node) => {
        const [r, g, b, a = 1] = channels(getComputedStyle(node).backgroundColor);
        if (a == 1) return [r, g, b];
        return behind(node.parentElement).map((c, i) => c + a * ([r, g, b][i] - c));
    };
    const light = (rgb) => 0.05 + [0.2126, 0.7152, 0.0722].reduce(
        (sum, weight, i) => sum + weight * ((rgb[i] / 255 + 0.055) / 1.055) ** 2.4, 0);
    const written = [...document.querySelectorAll("main *")].filter(
        (node) => node.offsetWidth && [...node.childNodes].some((own) => own.data?.trim()));
    return [light(behind(document.body)), Math.min(...written.map((node) => {
        const ratio = light(channels(getComputedStyle(node).color)) / light(behind(node));
        return Math.max(ratio, 1 / ratio);
    }))];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_word_can_be_read_in_either_scheme(show, report, reviews, scheme):
    for one in (report, lexicon_report(Lexicon.build(reviews["text"], reviews["label"]))):
        paper, contrast = show(one, scheme=scheme).evaluate(LEAST_CONTRAST)
        assert (paper < 0.1) == (scheme == "dark")
        assert contrast >= 4.5


def test_an_arabic_report_has_no_english_heading(show, examples):
    rows = pl.read_csv(examples / "reviews-ar.csv").rename({"date": "التاريخ", "branch": "الفرع"})
    pairs = pl.DataFrame({"text": ["ارتفعت المبيعات"], "hypothesis": ["انخفضت المبيعات"]})
    words = Lexicon.build(rows["text"], rows["label"])
    for one in (
        text_report(rows, by=["التاريخ", "الفرع"]),
        pair_report(pairs),
        lexicon_report(words),
    ):
        page = show(one)
        assert page.locator("html").get_attribute("dir") == "rtl"
        headings = page.locator("h1, h2, h3, dt, thead, caption, summary, option, label, .findings")
        assert re.findall("[A-Za-z]{2,}", " ".join(headings.all_text_contents())) == []


def test_cards_show_characters_and_not_their_html_names(show, lexicon):
    page = show(text_report(["Fish &amp; chips &lt;b&gt; were awful"], lexicon))
    assert shown(page) == ["Fish & chips <b> were awful"]
