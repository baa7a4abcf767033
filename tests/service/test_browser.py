"""The workbench as a person meets it, in Chromium."""

import re
from pathlib import Path

import polars as pl
import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

EXAMPLES = Path(__file__).parents[2] / "examples"
MARKUP = "</textarea></script><u>{{ 7*7 }}</u>\"'><img src=x onerror=alert(1)> awful"


@pytest.fixture
def visit(browser, bench):
    """Opens the front page. The test fails on a script's error, a dialog or a request elsewhere."""
    contexts, trouble = [], []

    def opened(url=bench.url, **options):
        contexts.append(context := browser.new_context(**options))
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("console", lambda said: "status of 4" in said.text or trouble.append(said.text))
        context.on("request", lambda sent: sent.url.startswith(url) or trouble.append(sent.url))
        page = context.new_page()
        page.on("dialog", lambda dialog: trouble.append(dialog.message) or dialog.dismiss())
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert trouble == []


def explore(page, path=EXAMPLES / "reviews.csv"):
    page.set_input_files("[type=file]", path)
    expect(page.locator(".rows li").first).to_be_visible()
    return page


def test_the_deciding_words_show_as_one_types(visit):
    page = visit()
    page.locator("#feeling textarea").fill("")
    page.keyboard.type("A dreadful day")
    expect(page.locator("#feeling .passage")).to_have_text("A dreadful day")
    expect(page.locator("#feeling mark.negative.strong")).to_contain_text("dreadful")
    page.get_by_text("A source and an answer").click()
    page.get_by_label("Answer or summary").fill("You can return an item within 30 days.")
    expect(page.locator("#claims .verdict")).to_have_text("Supported")


def test_drop_a_file_correct_a_word_see_what_changed_and_undo(visit):
    page = visit()
    dropped = page.evaluate_handle(
        "csv => { const d = new DataTransfer(); d.items.add(new File([csv], 'a.csv')); return d }",
        (EXAMPLES / "reviews.csv").read_text(),
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    expect(page.locator(".rows li")).to_have_count(25)
    negative = page.locator(".shares .negative small")
    before = negative.text_content()

    page.locator(".rows mark", has_text=re.compile("^friendly$")).first.click()
    expect(page.get_by_label("Word or phrase")).to_have_value("friendly")
    page.get_by_role("button", name="Very negative").click()
    expect(negative).not_to_have_text(before)
    page.get_by_role("link", name="See what changed").click()
    expect(page.locator(".rows li").first).to_contain_text("Was:")

    page.get_by_role("link", name="Corrections").click()
    page.get_by_role("button", name="Undo").click()
    page.locator(".empty").get_by_role("link").click()
    expect(negative).to_have_text(before)


def test_search_correct_a_row_and_remove_a_theme_by_keyboard(visit):
    page = explore(visit())
    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type("collected saturday")
    expect(page.locator(".rows li")).to_have_count(1)
    page.get_by_label("Order").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".rows li.negative")).to_contain_text("Corrected")
    expect(page.locator("#negative-2")).to_be_focused()
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator(".rows li.neutral")).to_be_visible()

    page.get_by_label("Search every row").fill("")
    page.get_by_role("button", name=re.compile("Edit .staff")).press("Enter")
    page.get_by_role("button", name="Remove").press("Enter")
    expect(page.locator(".themes-list")).not_to_contain_text("staff")


def test_two_tabs_label_one_sample_with_no_guess_in_sight(visit):
    first = explore(visit())
    first.get_by_role("link", name="Label", exact=True).click()
    second = first.context.new_page()
    second.goto(first.url)
    for done, key in enumerate("13132", 1):
        first.keyboard.press(key)
        expect(first.locator("#labelled")).to_have_text(f"{done} of 80")
    expect(first.locator("#share-negative")).to_contain_text("40%")
    assert first.locator("#question mark, #question [aria-pressed]").count() == 0

    second.keyboard.press("3")  # it still shows the first text, and so labels that one
    expect(second.locator("#labelled")).to_have_text("5 of 80")
    expect(second.locator("#share-negative b")).to_have_text("20%")
    expect(second.locator("#text")).to_have_text(first.locator("#text").text_content())
    second.keyboard.press("Backspace")
    expect(second.locator("#labelled")).to_have_text("4 of 80")


def test_users_text_stays_text_on_every_screen(visit, tmp_path):
    path = tmp_path / "<u>'.csv"
    texts = [f"{MARKUP} {n}" for n in range(6)]
    columns = {f"{MARKUP}?": texts, "Why <u>not?": texts, "<u>": [MARKUP[:40], "b"] * 3}
    pl.DataFrame(columns).write_csv(path)
    page = visit()

    def assert_shown_as_text(selector):
        expect(page.locator(selector).first).to_contain_text("<u>{{ 7*7 }}</u>")
        assert page.locator("u, [onerror], body script").count() == 0

    page.locator("#feeling textarea").fill(MARKUP)
    assert_shown_as_text("#feeling .passage")
    page.set_input_files("[type=file]", path)
    assert_shown_as_text(".tile b")
    page.locator(".tile").first.click()
    assert_shown_as_text(".rows .passage")
    page.locator("#add-theme").click()
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_role("button", name="Save").click()
    assert_shown_as_text(".themes-list")
    for tab, selector in (("Label", "#text"), ("Corrections", ".listing")):
        page.locator(".tabs").get_by_text(tab).click()
        assert_shown_as_text(selector)


@pytest.mark.parametrize(("code", "direction", "file"), [("en", "ltr", ""), ("ar", "rtl", "-ar")])
def test_every_screen_fits_a_dark_phone(visit, code, direction, file):
    page = visit(locale=code, color_scheme="dark", viewport={"width": 360, "height": 740})
    screens = [page.url]
    base = explore(page, EXAMPLES / f"reviews{file}.csv").url.removesuffix("explore")
    screens += [base + name for name in ("explore", "label", "corrections", "downloads", "report")]
    for url in screens:
        page.goto(url)
        assert page.evaluate("[document.dir, document.body.scrollWidth]") == [direction, 360], url
        expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 29)")
    expect(page.frame_locator("iframe").locator("h1")).to_be_visible()
    page.locator("[data-language]").click()
    expect(page.locator("html")).not_to_have_attribute("dir", direction)


def test_a_misread_file_can_be_read_again(visit, tmp_path):
    (path := tmp_path / "a.json").write_text('{"a": [{"text": "Good"}], "b": [{"text": "Bad"}]}')
    page = visit()
    page.set_input_files("[type=file]", path)
    expect(page.locator("#upload .error")).to_contain_text("a.json")
    page.get_by_label("Sheet", exact=True).fill("b")
    page.get_by_role("button", name="Read it again").click()
    expect(page.locator(".rows .passage")).to_have_text("Bad")


def test_a_token_signs_a_browser_in(visit, guarded):
    page = visit(guarded.url)
    page.goto(f"{guarded.url}/analyses/1/explore")
    page.get_by_label("Token").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not this server")
    page.get_by_label("Token").fill(guarded.token)
    page.keyboard.press("Enter")
    explore(page)
    assert guarded.token not in f"{page.url} {page.context.cookies()} {guarded.log.read_text()}"
