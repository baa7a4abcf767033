"""The workbench's routes, as its page calls them."""

import gzip
import http.client
import io
import re
from pathlib import Path
from string import Formatter

import polars as pl
import pytest

from sentail import Lexicon
from sentail.cli import main
from sentail.evaluation import estimate_shares
from sentail.languages import language, shipped_languages
from sentail.report.wording import percent

REVIEWS = Path(__file__).parents[2] / "examples" / "reviews.csv"


def post(server, url, **body):
    reply = server.client.post(url, json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def opened(server, content=None, name="reviews.csv"):
    """The address of the file's analysis."""
    sent = server.client.post(
        "/files", params={"name": name}, content=content or REVIEWS.read_bytes()
    )
    added = sent.raise_for_status().json()
    found = post(server, f"/files/{added['file']}/analyses", column=added["column"])
    return f"/analyses/{found['analysis']}"


def scored(server, base):
    return pl.read_csv(io.BytesIO(server.client.get(f"{base}/downloads/scored.csv").content))


def shown_rows(server, base, **filters):
    page = server.client.get(f"{base}/explore", params=filters).raise_for_status().text
    return [int(row) for row in re.findall(r'name="row" value="(\d+)"', page)]


def test_filters_reach_every_row(bench):
    rows = scored(bench, base := opened(bench)).with_row_index("place")
    pages = [shown_rows(bench, base, page=page) for page in range(4)]
    assert [row for page in pages for row in page] == list(range(80))
    has_word = pl.col("text").str.contains("(?i)delivery")
    for filters, passes in [
        (
            {"search": "DELIVERY", "sentiment": "negative"},
            has_word & pl.col("sentiment").eq("negative"),
        ),
        ({"search": "delivery", "group": "Airport"}, has_word & pl.col("branch").eq("Airport")),
        ({"theme": "staff", "sentiment": "positive"}, pl.col("staff") == "positive"),
    ]:
        assert shown_rows(bench, base, **filters) == rows.filter(passes)["place"].to_list() != []
    assert shown_rows(bench, base, order="unsure")[0] == rows["confidence"].arg_min()


def test_non_answers_and_unread_languages_are_counted_apart(bench):
    base = opened(bench, "text\nRude staff\nN/A\nBardzo dobry hotel\n")
    assert shown_rows(bench, base) == [0]
    assert shown_rows(bench, base, sentiment="unread") == [2]
    page = bench.client.get(f"{base}/explore").text
    assert all(words in page for words in ("no answer: 1", "does not read: 1", "100%"))


def test_corrections_change_what_they_say_and_undo_in_any_order(bench):
    before = scored(bench, base := opened(bench))
    word = post(bench, f"{base}/corrections/word", word="Friendly", polarity=-0.9)
    changed = (scored(bench, base)["sentiment"] != before["sentiment"]).arg_true().to_list()
    assert shown_rows(bench, base, changed=word["correction"]) == changed
    assert word["changed"] == len(changed) > 0

    row = post(bench, f"{base}/corrections/row", row=2, label="negative")
    theme = post(
        bench, f"{base}/corrections/theme", theme="staff", name="days", terms="Saturday; Monday"
    )
    after = scored(bench, base)
    assert after.select("sentiment", "corrected").row(2) == ("negative", True)
    assert after["days"][2] is not None
    assert "staff" not in after
    for one in (word, theme, row):
        post(bench, f"/corrections/{one['correction']}/undo")
    assert scored(bench, base).equals(before)


def test_the_downloads_serve_next_months_file(bench, tmp_path):
    base = opened(bench)
    post(bench, f"{base}/corrections/word", word="zorply", polarity=-0.9)
    post(bench, f"{base}/corrections/row", row=2, label="negative")
    post(bench, f"{base}/corrections/theme", name="days", terms="Saturday")
    for name in ("improved.lexicon", "themes.csv", "report.html", "scored.xlsx"):
        (tmp_path / name).write_bytes(bench.client.get(f"{base}/downloads/{name}").content)
    assert "Fresh bread" in re.sub("<.*?>", "", (tmp_path / "report.html").read_text())
    assert (tmp_path / "scored.xlsx").read_bytes().startswith(b"PK")

    next_month = "text\nA zorply loaf\nI collected my order on Saturday morning.\n"
    (tmp_path / "next.csv").write_text(next_month)
    files = [str(tmp_path / n) for n in ("next.csv", "improved.lexicon", "themes.csv", "out.csv")]
    assert (
        main(["score", files[0], "--lexicon", files[1], "--themes", files[2], "-o", files[3]]) == 0
    )
    for found in (pl.read_csv(files[3]), scored(bench, opened(bench, next_month))):
        assert found["sentiment"].to_list() == ["negative", "negative"]
        assert found["days"].is_not_null().to_list() == [False, True]


def test_the_true_shares_and_the_accuracy_owe_nothing_to_corrected_rows(bench):
    base = opened(bench)
    for place in range(30):
        post(bench, f"{base}/labels", place=place, label=["negative", "neutral"][place % 2])
    rows = scored(bench, base).with_row_index("place")
    for row in rows.filter(pl.col("sample_label") != pl.col("sentiment")).head(3).to_dicts():
        post(bench, f"{base}/corrections/row", row=row["place"], label=row["sample_label"])

    figures = re.findall(r"<b><bdi>(.*?)</bdi>", bench.client.get(f"{base}/label").text)
    shares = estimate_shares(Lexicon.default(), rows["text"], rows["sample_label"])["share"]
    accuracy = (rows["sample_label"] == rows["sentiment"]).mean()
    assert figures == [percent(f).replace("<", "&lt;") for f in (*shares, accuracy, accuracy)]
    report = bench.client.get(f"{base}/report.html").text
    assert re.findall(r"<td><b><bdi>(.*?)</bdi>", report) == figures[:3]


def test_work_survives_a_kill_and_a_second_drop_of_the_file(start, tmp_path):

    with start(tmp_path) as server:
        base = opened(server)
        post(server, f"{base}/labels", place=0, label="neutral")
        post(server, f"{base}/corrections/row", row=0, label="negative")
        before = scored(server, base)
        server.process.kill()
    with start(tmp_path) as server:
        assert opened(server, name="copy.csv") == base
        assert scored(server, base).equals(before)
    assert (before["sample_label"].count(), before["corrected"].sum()) == (1, 1)


@pytest.mark.parametrize(
    ("name", "content", "status", "cause"),
    [
        ("empty.csv", b"text\n", 422, "empty.csv has no rows"),
        ("../../book.xlsx", b"not a workbook", 422, "../../book.xlsx"),
        ("many.txt.gz", gzip.compress(b"fine\n" * 1_000_001), 413, "1,000,000 rows"),
    ],
    ids=["empty", "broken", "long"],
)
def test_a_file_that_cannot_be_used_is_named_and_not_kept(bench, name, content, status, cause):
    reply = bench.client.post("/files", params={"name": name}, content=content)
    assert (reply.status_code, cause in reply.json()["error"]) == (status, True)
    assert "upload" not in reply.text
    assert "/removal" not in bench.client.get("/").text


def test_a_large_upload_is_refused_before_it_is_sent(bench):
    connection = http.client.HTTPConnection(bench.url.removeprefix("http://"), timeout=30)
    connection.request("POST", "/files?name=a.csv", headers={"Content-Length": "100000001"})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_correction_that_cannot_be_made_is_not_kept(bench):
    base = opened(bench)
    for kind, body in [
        ("word", {"word": " ", "polarity": 1}),
        ("row", {"row": 80, "label": "neutral"}),
        ("theme", {"name": "?!"}),
        ("theme", {"name": "staff"}),
    ]:
        assert bench.client.post(f"{base}/corrections/{kind}", json=body).status_code == 422
    assert "/undo" not in bench.client.get(f"{base}/corrections").text


def test_a_file_with_no_themes_or_with_pairs_has_its_pages(bench):
    base = opened(bench, "text\nGood\n")
    for name in ("explore", "label", "report.html", "downloads/themes.csv", "downloads/scored.csv"):
        assert bench.client.get(f"{base}/{name}").status_code == 200, name
    pairs = REVIEWS.with_name("claims.csv").read_bytes()
    added = bench.client.post("/files?name=claims.csv", content=pairs).json()
    assert added["column"] is None
    assert "contradiction" in bench.client.get(f"/files/{added['file']}/claims").text


def test_only_its_own_files_are_served_and_no_text_is_logged(bench):
    base = opened(bench, "Export of May\nid;comment\n1;Rude staff\n2;Nice tea\n")
    for url in (
        "/static/..%2Fschema.sql",
        "/static/schema.sql",
        f"{base}/downloads/project.sqlite",
    ):
        assert bench.client.get(url).status_code == 404
    assert shown_rows(bench, base, search="rude") == [0]
    assert "title row" in bench.client.get(f"{base}/explore").text
    assert not re.search("(?i)rude|title row|comment", bench.log.read_text())


def test_every_language_has_every_phrase_with_the_same_blanks():
    def blanks(code):
        lines = language(code).lines("workbench")
        return [
            (name, {part[1] for part in Formatter().parse(", ".join(text))} - {None})
            for name, text in lines
        ]

    first, *others = filter(None, map(blanks, shipped_languages()))
    assert len(dict(first)) == len(first)
    assert others == [first] * len(others) != []
