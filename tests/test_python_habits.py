"""What a notebook user takes for granted: any collection, good reprs, threads and processes."""

import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

from sentail import Checker, Lexicon, SentailError

EXAMPLES = Path(__file__).parents[1] / "examples"
TEXTS = ["The room was lovely", None, "الخدمة سيئة", "", "It was not good"]
CLAIMS = ["The room was lovely", "It rained", "الخدمة ليست سيئة", None, "It was good"]
HOSTILE = '<script>alert("x")</script> & <img src=x onerror=y> is awful'


def with_missing(values, missing):
    return [missing if value is None else value for value in values]


COLLECTIONS = {
    "tuple": tuple,
    "generator": lambda values: (value for value in values),
    "dict values": lambda values: dict(enumerate(values)).values(),
    "list with NaN": lambda values: with_missing(values, float("nan")),
    "NumPy objects": lambda values: np.array(with_missing(values, np.nan), object),
    "NumPy unicode": lambda values: np.array(with_missing(values, "")),
    "NumPy strings": lambda values: np.array(values, np.dtypes.StringDType(na_object=None)),
    "pandas": lambda values: pd.Series(values, index=[9, 9, 3, 0, 1]),
    "pandas objects": lambda values: pd.Series(with_missing(values, np.nan), dtype=object),
    "pandas with NA": lambda values: pd.Series(values, dtype="string"),
    "pandas categories": lambda values: pd.Series(values, dtype="category"),
    "pandas index": pd.Index,
    "polars": pl.Series,
    "polars categories": lambda values: pl.Series(values, dtype=pl.Categorical),
}


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.default()


@pytest.fixture(scope="module")
def checker():
    return Checker.default()


@pytest.fixture(scope="module")
def built():
    rows = pl.read_csv(EXAMPLES / "reviews.csv")
    return Lexicon.build(rows["text"], rows["label"]).with_entries({"sick": 0.8})


@pytest.mark.parametrize("collect", COLLECTIONS.values(), ids=COLLECTIONS)
def test_any_collection_gives_the_same(lexicon, checker, collect):
    scores, verdicts = (
        lexicon.score(collect(TEXTS)),
        checker.check_many(*map(collect, (TEXTS, CLAIMS))),
    )
    assert scores.equals(lexicon.score(TEXTS))
    assert scores["sentiment"].to_list() == [
        "positive",
        "neutral",
        "negative",
        "neutral",
        "negative",
    ]
    assert scores.row(1) == ("neutral", 0, 0, 0)
    assert verdicts.equals(checker.check_many(TEXTS, CLAIMS))
    assert verdicts["verdict"][:2].to_list() == ["entailment", "neutral"]
    assert "missing" in verdicts["reason"][1]


@pytest.mark.parametrize("collect", [list, iter, np.array, pd.Series, pl.Series])
@pytest.mark.parametrize("values", [[], [None], [np.nan, np.nan]])
def test_nothing_but_missing_values(lexicon, checker, collect, values):
    scores = lexicon.score(collect(values))
    assert scores.schema == lexicon.score(TEXTS).schema
    assert scores.rows() == [("neutral", 0, 0, 0)] * len(values)
    verdicts = checker.check_many(collect(values), collect(values))
    assert verdicts.schema == checker.check_many(TEXTS, CLAIMS).schema
    assert verdicts["verdict"].to_list() == ["neutral"] * len(values)


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, dict])
def test_a_whole_table_is_not_taken_for_its_column_names(lexicon, table):
    with pytest.raises(SentailError, match="one column"):
        lexicon.score(table({"text": ["good"]}))


@pytest.mark.parametrize(
    "index",
    [[4, 3, 2, 1, 0], list("aabba"), pd.MultiIndex.from_arrays([[1, 1, 1, 2, 2], list("ababa")])],
)
def test_the_guides_line_joins_results_on_any_index(lexicon, index):
    line = 'df = df.assign(**lexicon.score(df["text"]).to_dict())'
    assert line in (EXAMPLES.parent / "docs/guides/python.md").read_text(encoding="utf-8")
    names = {"df": pd.DataFrame({"text": TEXTS}, index), "lexicon": lexicon}
    exec(line, names)
    assert list(names["df"].index) == list(index)
    assert list(names["df"].iloc[:, 1:].itertuples(False, None)) == lexicon.score(TEXTS).rows()


def test_reprs_tell_what_matters(lexicon, built, checker):
    for shown, parts in [
        (lexicon, ["Lexicon", " en", " ar"]),
        (built, ["learned", " en", "positive"]),
        (lexicon.score_one("lovely"), ["sentiment='positive'", "polarity="]),
        (lexicon.explain("It was not good. " * 500), ["negative", "not good"]),
        (checker, ["Checker", "aligned"]),
        (checker.check(TEXTS[4] + ". Go on." * 500, CLAIMS[4]), ["contradiction", "not good"]),
    ]:
        assert all(part in repr(shown) for part in parts), repr(shown)
        assert len(repr(shown)) < 300


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text, self.highlighted = set(), set(), "", ""
        self._lit = False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(dict(attrs))
        self._lit = "background" in dict(attrs).get("style", "")

    def handle_endtag(self, tag):
        self._lit = False

    def handle_data(self, data):
        self.text += data
        self.highlighted += data * self._lit


def test_notebook_html_highlights_and_escapes(lexicon, checker):
    for shown, text in [
        (lexicon.explain(HOSTILE), HOSTILE),
        (Lexicon.from_words({"so <img bad": -1, "awful": -1, "good": 1}), "so <img bad"),
        (checker.check(HOSTILE, HOSTILE.replace(" is ", " is not ")), HOSTILE),
    ]:
        page = Page(shown._repr_html_())
        assert not page.tags & {"script", "img"}
        assert page.attributes <= {"style", "title", "dir"}
        assert text in page.text
        assert "awful" in page.highlighted


def test_notebook_html_lets_arabic_run_right_to_left(lexicon, checker):
    for shown in (lexicon.explain(TEXTS[2]), checker.check(TEXTS[2], CLAIMS[2])):
        assert 'dir="auto"' in shown._repr_html_()
        assert "سيئة" in Page(shown._repr_html_()).highlighted


UNTOUCHED = """
import gc, locale, logging, os, random, signal, sys, warnings
import numba, numpy as np, polars as pl, scipy.sparse  # what these do is not up to us

def settings():
    root = logging.getLogger()
    return (
        dict(os.environ), sys.path[:], sys.getrecursionlimit(), sys.excepthook, sys.stdout.errors,
        warnings.filters[:], root.level, root.handlers[:], logging.getLogger("sentail").level,
        [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)],
        locale.setlocale(locale.LC_ALL), gc.isenabled(), gc.get_threshold(), random.getstate(),
        np.random.get_state()[1].tolist(), np.geterr(), np.get_printoptions(), pl.Config.state(),
        numba.config.CACHE_DIR, numba.config.THREADING_LAYER,
    )

before = settings()
from sentail import Checker, Lexicon
import sentail.cli, sentail.evaluation
Lexicon.default().score(["good", "سيئة"], explain=True)
Checker.default().check("It rose", "It fell")
for old, new in zip(before, settings()):
    assert old == new, (old, new)
"""


def test_importing_and_using_print_nothing_and_change_no_setting():
    run = subprocess.run([sys.executable, "-c", UNTOUCHED], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


def test_everything_pickles(lexicon, built, checker):
    def again(value):
        return pickle.loads(pickle.dumps(value))

    for one in (lexicon, built):
        assert again(one).score(TEXTS, explain=True).equals(one.score(TEXTS, explain=True))
    assert again(checker).check_many(TEXTS, CLAIMS).equals(checker.check_many(TEXTS, CLAIMS))
    for result in (built.score_one("sick"), built.explain("sick"), checker.check("It is", "It is")):
        assert again(result) == result


def test_threads_share_a_lexicon_and_a_checker(built):
    rows, checker = pl.read_csv(EXAMPLES / "claims.csv"), Checker.default()

    def work(start):
        texts, hypotheses = rows["text"][start:], rows["hypothesis"][start:]
        return built.score(texts, explain=True).rows(), checker.check_many(texts, hypotheses).rows()

    with ThreadPoolExecutor(8) as pool:  # first, so that they race to set the checker up
        together = list(pool.map(work, range(16)))
    assert together == [work(start) for start in range(16)]


@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods()[:2])
def test_processes_work_after_the_parent_has_used_polars(start, lexicon, built, checker, tmp_path):
    (tmp_path / "words.csv").write_text("term,polarity\nlovely,-1\ngood,1\n")
    many = TEXTS * 20_000  # several batches
    calls = [
        (lexicon.score, many),
        (lexicon.score, pl.concat([pl.Series(TEXTS)] * 2, rechunk=False)),
        (built.score, TEXTS, True),
        (built.score, pd.Series(TEXTS), False, "cnsa"),
        (lexicon.spans, TEXTS),
        (built.export,),
        (checker.check_many, many[:25_000], CLAIMS * 5_000),
    ]
    makers = [
        (Lexicon.build, TEXTS, [1, 0, 0, None, 0]),
        (Lexicon.load, tmp_path / "words.csv"),
        (built.with_entries, tmp_path / "words.csv"),
    ]
    tables, lexicons = ([work(*rest) for work, *rest in tasks] for tasks in (calls, makers))
    with multiprocessing.get_context(start).Pool(1) as pool:

        def elsewhere(work, *arguments):
            return pool.apply_async(work, arguments).get(timeout=120)

        with pytest.raises(SentailError, match="Unknown rule"):
            elsewhere(lexicon.score, TEXTS, False, "other")
        for call, table in zip(calls, tables, strict=True):
            assert elsewhere(*call).equals(table)
        for call, made in zip(makers, lexicons, strict=True):
            assert elsewhere(*call).score(TEXTS).equals(made.score(TEXTS))
        assert np.array_equal(elsewhere(built.probabilities, TEXTS), built.probabilities(TEXTS))
        assert elsewhere(lexicon.explain, TEXTS[0]) == lexicon.explain(TEXTS[0])
        assert elsewhere(checker.check, TEXTS[4], CLAIMS[4]).verdict == "contradiction"


FORKED = """
import multiprocessing, polars as pl, sentail

def work(text):
    pairs = [text, text], [text, "It rained"]
    fitted = sentail.Checker.fit(*pairs, iter([1, 0]), method="ate")
    return (
        sentail.Lexicon.default().score(each for each in [text])["sentiment"][0],
        sentail.Checker.default("en").check(text, text).verdict,
        fitted.check_many(*pairs)["verdict"][1],
    )

pl.concat([pl.DataFrame({"a": [2, 1]})] * 2).sort("a")
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(*pool.apply_async(work, ["The room was lovely"]).get(timeout=120))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_fork_may_be_the_first_to_use_sentail():
    # The pipes close only once every process that was started has ended.
    run = subprocess.run(
        [sys.executable, "-c", FORKED], capture_output=True, text=True, timeout=180
    )
    assert (run.stdout, run.stderr) == ("positive entailment neutral\n", "")
