from pathlib import Path

import pytest

from sentail import Lexicon


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def lexicon():
    """The shipped lexicon, with the tests' opinion words pinned."""
    good = dict.fromkeys(["great", "lovely", "good", "ممتاز", "رائع"], 0.9)
    bad = dict.fromkeys(["awful", "rude", "سيئ", "وقح"], -0.9)
    return Lexicon.default().with_entries(good | bad)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report from a file. The test fails on any console message, dialog or request."""
    context, trouble = browser.new_context(), []

    def opened(report, width=1100, scheme="light"):
        path = tmp_path / "report.html"
        report.save(path)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, trouble.append)
        page.on("request", lambda sent: sent.url == path.as_uri() or trouble.append(sent))
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert trouble == []
