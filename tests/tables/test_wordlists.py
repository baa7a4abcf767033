import polars as pl
import pytest

from sentail import SentailError
from sentail.tables.wordlists import read_word_list
from sentail.tables.writing import write_table, write_vader

MPQA = "type={}subj len=1 word1={} pos1=adj stemmed1=n priorpolarity={}\n"


@pytest.mark.parametrize(
    ("name", "content", "good", "bad"),
    [
        ("a.csv", "term,polarity,count\ngood,0.5,9\nbad,-0.25,3\n", 0.5, -0.25),
        ("a.csv", "Word;Score\ngood;0,5\nbad;−0,25\n", 0.5, -0.25),
        ("a.csv", "good;0,5\nbad;-0,25\n", 0.5, -0.25),
        ("a.csv", "polarity,term\n100,good\n-50,bad\n", 1, -0.5),
        ("a.csv", "الكلمة,القطبية\ngood,إيجابي\nbad,سلبي\n", 1, -1),
        ("a.csv", "term,polarity\ngood,5\nbad,2\n", 1, -0.5),
        ("a.csv", "term,polarity\ngood,8\nbad,1\n", 0.75, -1),
        ("a.csv", "term,polarity\ngood,75\nbad,0\n", 0.5, -1),
        ("a.csv", "term,polarity\ngood,0.5\nbad,0\n", 0.5, 0),
        ("a.csv", "positive,negative\ngood,bad\n", 1, -1),
        ("a.csv", "English (en),Positive,Negative,Joy\ngood,1,0,1\nbad,0,1,0\nof,0,0,0\n", 1, -1),
        ("vader.txt", "good\t1.0\t0.5\t[1, 1]\r\nbad\t-0.5\t0.5\t[0, -1]", 0.25, -0.125),
        ("afinn.txt", "good\t5\nbad\t-3\n", 1, -0.6),
        ("a.txt", "# mine\ngood 0.5\nbad -1\n", 0.5, -1),
        ("a.txt", "good,0.5\nbad,-1\n", 0.5, -1),
        (
            "nrc.txt",
            "good\tjoy\t1\ngood\tpositive\t1\ngood\tnegative\t0\nbad\tnegative\t1\n",
            1,
            -1,
        ),
        (
            "a.tff",
            MPQA.format("weak", "good", "positive") + MPQA.format("strong", "bad", "negative"),
            0.5,
            -1,
        ),
        ("a.json", '{"good": 2, "bad": -1}', 1, -0.5),
        ("a.json", '{"positive": ["good"], "negative": ["bad"]}', 1, -1),
        ("a.json", '[["good", 0.5], ["bad", -1]]', 0.5, -1),
        ("a.json", '{"good": {"polarity": 0.5}, "bad": {"polarity": -1}}', 0.5, -1),
        ("a.jsonl", '{"term": "good", "polarity": 1}\n{"term": "bad", "polarity": -1}', 1, -1),
        ("negative.tsv", "good\t1\nbad\t4\n", -0.25, -1),
    ],
)
def test_published_forms(saved, name, content, good, bad):
    assert read_word_list(saved(name, content)).rows() == [("good", good), ("bad", bad)]


@pytest.mark.parametrize(
    ("name", "sign"), [("positive-words.txt", 1), ("NEG.txt", -1), ("كلمات_سلبية.txt", -1)]
)
def test_a_plain_list_takes_its_sign_from_its_name(saved, name, sign):
    words = read_word_list(saved(name, ";;;\n; A note, here\n\nwell done\n;)\n#win\ntop 10\n"))
    assert words.rows() == [(term, sign) for term in ("well done", ";)", "#win", "top 10")]


def test_opposite_signs_are_reported_and_left_out(saved, caplog):
    words = read_word_list(saved("a.csv", "term,polarity\nsick,1\nSick,-1\nok,0.25\nok,0.75\n"))
    assert words.rows() == [("ok", 0.5)]
    assert "'sick'" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("good\nbad\n", "no clear polarity"),
        ("term,polarity\ngood,2\ngreat,3\n", "unclear which is neutral"),
        ("term,polarity\ngood,1\nbad,awful\n", "'bad' the polarity 'awful'"),
        ("term,polarity\n", "no term"),
    ],
)
def test_an_unclear_list_is_refused(saved, content, message):
    with pytest.raises(SentailError, match=message):
        read_word_list(saved("a.csv", content))


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet", "xlsx", "txt"])
def test_an_export_reads_back(tmp_path, suffix):
    terms = ["text", "=)", '"', "not good", "null", "#win", ";)", "10", "جيد", "zero"]
    words = pl.DataFrame({"term": terms, "polarity": [0.125, -0.2, 0.1] * 3 + [0.0]})
    path = tmp_path / f"words.{suffix}"
    (write_vader if suffix == "txt" else write_table)(words.with_columns(count=7), path)
    assert read_word_list(path).equals(words)


def test_vader_loads_our_export(tmp_path):
    vader = pytest.importorskip("vaderSentiment.vaderSentiment")
    path = tmp_path / "words.txt"
    write_vader(pl.DataFrame({"term": ["جيد", "a\tb", " "], "polarity": [0.5, -1.0, 1.0]}), path)
    assert vader.SentimentIntensityAnalyzer(str(path)).lexicon == {"جيد": 2, "a b": -4}


@pytest.mark.parametrize(
    ("name", "terms"),
    [("hu-liu/negative-words.txt", 4783), ("ALL_lex.csv", 1897), ("wnaffect.tsv", 1356)],
)
def test_published_lists(data, name, terms):
    assert read_word_list(data / "lexicons" / name).height == terms


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("a.csv", "term,polarity\ngood,1\nfine,0.5\nTotal,1.5\n", "sums the others"),
        ("a.csv", "term;polarity\ngood;1\nfine;0,5\nالمجموع:;1,5\n", "sums the others"),
        ("a.json", '{"odd": null, "good": 1, "fine": 0.5, "other": "n/a"}', "'odd', 'other'"),
        ("a.txt", "odd\tNaN\ngood\t1\nfine\t0.5\n", "'odd'"),
    ],
)
def test_rows_that_rate_no_term_are_left_out_with_a_note(saved, caplog, name, content, note):
    assert read_word_list(saved(name, content)).rows() == [("good", 1), ("fine", 0.5)]
    assert note in caplog.text


def test_corrections_are_never_read_as_ratings(saved):
    with pytest.raises(SentailError, match="ambiguous"):
        read_word_list(saved("a.csv", "term,polarity\nsick,1\nfire,5\n"), corrects=True)


def test_total_may_be_a_term(saved):
    listed = read_word_list(saved("a.csv", "term,polarity\ngood,1\nbad,-0.5\ntotal,0.1\n"))
    assert listed.row(-1) == ("total", 0.1)
