import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

from sentail import Checker, Lexicon
from sentail.cli import main

TEXTS = [
    "Not bad at all",
    "الخدمة سيئة",
    "",
    None,
    "N/A",
    " none. ",
    "😡",
    "Très bon",
    "a\0b",
    "_\n",
]
PAIRS = [
    {"text": "Sales rose by 5%.", "hypothesis": "Sales rose. Costs fell."},
    {
        "text": ["We open at 9.", "Parking is free."],
        "hypothesis": "Yes.",
        "question": "Is parking free?",
    },
    {"text": None, "hypothesis": "Anything."},
    {"text": "ارتفعت المبيعات", "hypothesis": "انخفضت المبيعات"},
]


def results(server, route, **body):
    reply = server.client.post(f"/v1/{route}", json=body, headers=getattr(server, "key", None))
    assert reply.status_code == 200, reply.text
    return reply.json()["results"]


@pytest.mark.parametrize("explain", [False, True])
def test_scores_are_the_commands_in_a_batch_and_one_by_one(server, tmp_path, explain):
    pl.DataFrame({"text": TEXTS}).write_parquet(tmp_path / "in.parquet")
    files = [str(tmp_path / "in.parquet"), "-o", str(tmp_path / "out.parquet")]
    assert main(["score", *files, *["--explain"] * explain]) == 0
    expected = pl.read_parquet(tmp_path / "out.parquet").drop("text").to_dicts()
    alone = [results(server, "score", texts=[text], explain=explain)[0] for text in TEXTS]
    for found in (results(server, "score", texts=TEXTS, explain=explain), alone):
        assert found == [pytest.approx(row) for row in expected]
        assert list(found[0]) == list(expected[0])


def test_verdicts_and_claims_are_pythons(server):
    sides = [[pair.get(side) for pair in PAIRS] for side in ("text", "hypothesis", "question")]
    found = results(server, "entail", pairs=PAIRS)
    claims = [{"row": row, **c} for row, pair in enumerate(found) for c in pair.pop("claims")]
    assert claims == Checker.default().claims(*sides).to_dicts()
    assert found == Checker.default().check_many(*sides, support=True).to_dicts()


@pytest.mark.parametrize("themes", [None, ["staff", "price"], {"soups": ["soup"], "staff": []}])
def test_mentions_are_pythons(server, themes):
    texts = ["Tasty soup, but rude staff", None, "الأسعار مرتفعة جدا", "Far too pricey"]
    expected = Lexicon.default().aspects(texts, themes).to_dicts()
    assert len(expected) > 1
    assert results(server, "aspects", texts=texts, themes=themes) == expected


def test_a_theme_is_never_taken_for_a_file(server, tmp_path):
    (path := tmp_path / "themes.csv").write_text("theme,terms\nsecret,soup\n")
    reply = server.client.post("/v1/aspects", json={"texts": ["Soup"], "themes": str(path)})
    assert (reply.status_code, reply.json()["field"]) == (422, "themes")
    assert results(server, "aspects", texts=["Soup"], themes=[str(path)]) == []


def test_nothing_in_gives_nothing_out(server):
    assert results(server, "score", texts=[], explain=True) == []
    assert results(server, "aspects", texts=[]) == results(server, "entail", pairs=[]) == []


def test_workers_use_the_lexicon_and_checker_of_the_options(server, guarded):
    pairs = [{"text": "It rains.", "hypothesis": "It rains."}]
    assert results(server, "entail", pairs=pairs)[0]["verdict"] == "entailment"
    assert results(guarded, "entail", pairs=pairs)[0]["verdict"] == "neutral"
    assert results(guarded, "score", texts=["Zorply app"])[0]["sentiment"] == "negative"


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("score", {"texts": ["the flumbering snorkwaddle grimpled blorfingly"] * 30}, "knows"),
        ("score", {"texts": ["Bardzo dobry hotel"]}, "1 text(s) are in a language"),
        ("score", {"texts": ["Bardzo dobry hotel"] * 9}, "9 text(s) are in a language"),
        ("aspects", {"texts": ["Fine"], "themes": ["zorply"]}, "zorply"),
    ],
)
def test_a_note_comes_with_the_results_and_not_in_the_log(server, route, body, words):
    assert words in server.client.post(f"/v1/{route}", json=body).json()["notes"][0]
    assert words not in server.log.read_text()


@pytest.mark.parametrize(
    ("route", "body", "status", "field"),
    [
        ("score", {}, 422, "texts"),
        ("score", {"texts": "one"}, 422, "texts"),
        ("score", {"texts": ["fine", 7]}, 422, "texts[1]"),
        ("score", {"texts": [], "lexicon": "my.lexicon"}, 422, "lexicon"),
        ("score", {"texts": ["\ud800"]}, 422, None),
        ("score", {"texts": [""] * 10_001}, 413, "texts"),
        ("aspects", {"texts": [], "themes": ["?!"]}, 422, "themes"),
        ("aspects", {"texts": [], "themes": {"a": ["b", 1]}}, 422, "themes.a[1]"),
        ("aspects", {"texts": [], "themes": {str(n): [] for n in range(201)}}, 413, "themes"),
        ("entail", {"pairs": [{"text": "a"}]}, 422, "pairs[0].hypothesis"),
        ("entail", {"pairs": [{"text": ["a", 1], "hypothesis": "b"}]}, 422, "pairs[0].text[1]"),
        ("entail", {"pairs": [], "model": "any"}, 422, "model"),
        ("entail", {"pairs": PAIRS[:1] * 1001}, 413, "pairs"),
    ],
)
def test_an_error_names_its_field(server, route, body, status, field):
    reply = server.client.post(f"/v1/{route}", content=json.dumps(body))
    assert (reply.status_code, reply.json()["field"]) == (status, field)
    assert (field or "JSON") in reply.json()["error"]


def test_a_long_request_stalls_no_other_and_outlives_sigterm(start, tmp_path):
    source = " ".join(f"Branch {n} sold {n + 3} chairs to a school in May." for n in range(60))
    pairs = [{"text": f"{source} {n}", "hypothesis": source[:900]} for n in range(150)]
    with start(tmp_path) as server, ThreadPoolExecutor() as pool:
        long = pool.submit(results, server, "entail", pairs=pairs)
        for _ in range(15):
            assert results(server, "score", texts=["Lovely"] * 20)[0]["sentiment"] == "positive"
        assert not long.done()
        server.process.terminate()
        assert len(long.result()) == len(pairs)
        server.process.wait(60)
    assert "Traceback" not in server.log.read_text()
    assert not (tmp_path / "project").exists()


def test_schemathesis_finds_no_fault(server, tmp_path):
    pytest.importorskip("schemathesis")
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += ["--checks", checks, "--max-examples", "40", "--seed", "1"]
    command += ["--phases", "examples,fuzzing", "--suppress-health-check", "all"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in server.log.read_text()
