"""The pages as a reader meets them, in Chromium."""

import polars as pl
import pytest

from sentail import Lexicon
from sentail.report import Report, lexicon_report, pair_report, text_report

HOSTILE = [
    "</script><script>document.title='owned'</script>",
    '"><img src=x onerror=alert(1)>',
    "</template></li></ol><iframe></iframe><!--",
    "</text></svg></title></option><u>{{ 7*7 }}</u> &amp",
    "' onfocus='alert(1)' autofocus='",
]


@pytest.fixture(scope="module")
def reports(examples, lexicon):
    reviews = pl.read_csv(examples / "reviews.csv")
    return {
        "english": text_report(reviews, lexicon, by="date"),
        "arabic": text_report(examples / "reviews-ar.csv", lexicon, by="branch"),
        "pairs": pair_report(examples / "claims.csv"),
        "lexicon": lexicon_report(Lexicon.build(reviews["text"], reviews["label"])),
    }


def shown(page):
    return page.locator("[data-list] .passage").all_text_contents()


def status(page):
    return page.get_by_role("status").text_content()


def assert_no_markup_got_in(page):
    assert page.locator("img, iframe, u, [onerror], [onfocus]").count() == 0
    assert page.locator("script:not([type])").count() == 1
    assert page.locator("footer").is_visible()


@pytest.mark.parametrize("name", ["english", "arabic", "pairs", "lexicon"])
def test_a_page_fits_a_phone_and_shows_its_charts(show, reports, name):
    page = show(reports[name], width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".timeline, .groups, figure").first.bounding_box()["width"] > 300


def test_search_filters_and_more(show, reports, examples):
    texts = pl.read_csv(examples / "reviews.csv")["text"].to_list()
    page = show(reports["english"])
    assert shown(page) == texts[:12]
    page.get_by_text("Show more").click()
    page.get_by_text("Show more").click()
    assert shown(page) == texts
    assert page.locator(".more").is_hidden()

    page.get_by_label("Search").fill("DELIVERY late")
    assert shown(page) == [text for text in texts if "delivery" in text and "late" in text]
    page.get_by_label("Search").fill("staff")
    page.locator(".choices").get_by_text("Mixed").click()
    assert "The staff were friendly, but the delivery was awful." in shown(page)
    assert all("but" in text for text in shown(page))
    page.get_by_label("Search").fill("no such words")
    assert (shown(page), status(page)) == ([], "0 of 80 texts Mixed “no such words”")


def test_arabic_search_ignores_hamza_and_diacritics(show, reports):
    page = show(reports["arabic"])
    page.get_by_role("searchbox").fill("اسوَا")
    assert shown(page) == ["أسوأ توصيل جربته في حياتي 😡"]


def test_arabic_runs_from_the_right_and_stays_joined(show, lexicon):
    page = show(text_report(["@shop الطعام ممتاز", "ممتاز"], lexicon))
    mark = page.locator(".passage mark").first
    assert mark.inner_text() == "ممتاز"
    assert mark.evaluate("mark => getComputedStyle(mark).direction") == "rtl"
    # Padding, a border or another weight would part a marked word from its prefix.
    style = mark.evaluate(
        "mark => (s => [s.padding, s.borderWidth, s.fontWeight])(getComputedStyle(mark))"
    )
    assert style == ["0px", "0px", "400"]


def test_pairs_are_marked_on_both_sides(show, reports):
    page = show(reports["pairs"])
    page.get_by_label("Search").fill("400 drivers")
    assert page.locator("[data-list] mark.conflict").all_text_contents() == ["40", "400"]
    assert page.locator("[data-list] mark.aligned", has_text="company").count() == 2
    page.get_by_label("Search").fill("Sundays")
    assert page.locator("[data-list] mark.negation").all_text_contents() == ["not"]
    page.locator(".choices").get_by_text("Entailment").click()
    assert shown(page) == []


def test_the_lexicon_table_is_searched_filtered_and_ordered(show):
    words = {"laggy": -0.6, "lag": -0.8, "flagship": 0.3, "sick": 0.9}
    page = show(lexicon_report(Lexicon.from_words(words)))
    terms = page.locator("[data-list] th")
    page.get_by_label("Search").fill("lag*")
    page.get_by_label("Order").select_option("positive")
    assert terms.all_text_contents() == ["laggy", "lag"]
    page.get_by_label("Search").fill("")
    page.locator(".choices").get_by_text("Positive").click()
    assert terms.all_text_contents() == ["sick", "flagship"]
    assert page.locator(".shifts.positive tbody th").first.inner_text() == "sick"


def test_hostile_texts_groups_and_names_stay_text(show, lexicon):
    texts = [f"the soup {attack} is awful" for attack in HOSTILE] * 4
    rows = pl.DataFrame({"text": texts, HOSTILE[1]: HOSTILE * 4, "label": ["positive"] * 20})
    page = show(text_report(rows, lexicon, by=HOSTILE[1], title=HOSTILE[3]))
    page.get_by_text("Show more").click()
    assert shown(page) == texts
    assert page.title().endswith(HOSTILE[3])
    assert set(page.locator("[name=by0] option").all_text_contents()[1:]) == set(HOSTILE)
    assert all(attack in page.locator("#by0 .groups").text_content() for attack in HOSTILE)
    assert_no_markup_got_in(page)


def test_hostile_pairs_stay_text(show):
    rows = pl.DataFrame({"text": HOSTILE, "hypothesis": [f"not {attack}" for attack in HOSTILE]})
    page = show(pair_report(rows))
    assert shown(page) == [side for pair in rows.rows() for side in pair]
    assert_no_markup_got_in(page)


def test_hostile_terms_stay_text(show, monkeypatch):
    # No build makes such terms, but a lexicon file from someone else may hold them.
    entries = pl.DataFrame({"term": HOSTILE, "polarity": [0.9, -0.8, 0.7, -0.6, 0.5], "count": 5})
    monkeypatch.setattr(Lexicon, "export", lambda _: entries)
    page = show(lexicon_report(Lexicon.default("en")))
    assert sorted(page.locator("[data-list] th").all_text_contents()) == sorted(HOSTILE)
    assert_no_markup_got_in(page)


def test_the_policy_would_stop_a_script_that_got_in(browser, reports):
    page = browser.new_page()
    page.set_content(reports["english"].html.replace("<footer>", HOSTILE[0] + "<footer>"))
    assert page.title() == "Sentiment report"
    page.close()


def test_it_works_inside_a_notebooks_frame(show, reports):
    notebook = Report('<meta charset="utf-8">' + reports["english"]._repr_html_(), "")
    frame = show(notebook).frame_locator("iframe")
    frame.locator(".themes").get_by_role("link", name="parking").click()
    assert status(frame) == f"{len(shown(frame))} of 80 texts parking Negative"
