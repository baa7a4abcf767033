import os
import subprocess
import sys
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import polars as pl
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from sentail import SentailError
from sentail.tables import limits
from sentail.tables.atomic import atomic_write, refuse_overwriting
from sentail.tables.reading import read_table
from sentail.tables.terminal import printable
from sentail.tables.writing import table_writer, write_table

SUFFIXES = ["csv", "tsv", "jsonl", "parquet", "xlsx"]
AWKWARD = [
    *"\"'\t\r\n,;=+-@ \\\0\ufeff",
    "\r\n",
    "NA",
    "007",
    "text",
    "_x0041_",
    "<r>",
    "</r>",
    "جيد",
]
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8"), max_size=6).map("".join)
reusing_fixtures = settings(
    max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def round_trip(frame, path):
    with table_writer(path) as writer:
        for batch in frame.iter_slices(3):
            writer.write(batch)
    return read_table(path)


@pytest.mark.parametrize("suffix", SUFFIXES)
@reusing_fixtures
@given(rows=st.lists(st.tuples(TEXTS, TEXTS | st.none()), min_size=1, max_size=12))
@example(rows=[("<r>&<t>x</t></r>", "'=1")])
def test_any_text_reads_back(tmp_path, monkeypatch, suffix, rows):
    monkeypatch.setattr(limits, "BLOCK_BYTES", 64)
    frame = pl.DataFrame(rows, {"text": pl.String, "note": pl.String}, orient="row")
    frame = frame.with_columns(label=pl.lit("pos"))
    back = round_trip(frame, tmp_path / f"a.{suffix}")
    if suffix == "xlsx":  # A cell cannot be empty in two ways.
        frame, back = frame.fill_null(""), back.fill_null("")
    assert back.rows() == frame.rows()


@pytest.mark.parametrize("suffix", SUFFIXES)
@reusing_fixtures
@given(texts=st.lists(TEXTS.map("a{}".format), min_size=1, max_size=3))
def test_a_lone_column_reads_back(tmp_path, suffix, texts):
    frame = pl.DataFrame({"text": texts})
    assert round_trip(frame, tmp_path / f"a.{suffix}").rows() == frame.rows()


@pytest.mark.parametrize("suffix", ["parquet", "xlsx"])
@reusing_fixtures
@given(
    row=st.tuples(
        st.integers(-(10**14), 10**14),
        st.integers(-(10**6), 10**6).map(lambda n: n + 0.25),
        st.booleans(),
        st.dates(date(1900, 3, 1)),
    )
)
def test_numbers_and_dates_keep_their_type(tmp_path, suffix, row):
    frame = pl.DataFrame([("a", *row)], ["text", "n", "x", "ok", "day"], orient="row")
    back = round_trip(frame, tmp_path / f"a.{suffix}")
    assert (back.schema, back.rows()) == (frame.schema, frame.rows())


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_type_can_be_written(tmp_path, suffix):
    moment = datetime(2024, 1, 2, tzinfo=UTC)
    row = {
        "text": "a",
        "id": 1234567890123456789,
        "tags": ["x"],
        "user": {"geo": {}},
        "raw": b"\xff",
    }
    row |= {"at": moment, "took": moment - moment, "price": Decimal("1.50"), "none": None}
    frame = pl.DataFrame([row]).with_columns(big=pl.lit(2**70, pl.Int128), x=float("inf"))
    back = round_trip(frame, tmp_path / f"a.{suffix}")
    assert back.columns == frame.columns
    assert (int(back["id"][0]), int(back["big"][0])) == (row["id"], 2**70)


def test_csv_opens_in_excel_and_runs_nothing(tmp_path):
    path = tmp_path / "a.csv"
    write_table(pl.DataFrame({"=a": ["=1+1", "@me", "-5", "-5+cmd", "جيد"]}), path)
    assert path.read_bytes().decode() == "\ufeff'=a\n'=1+1\n'@me\n-5\n'-5+cmd\nجيد\n"


def test_text_in_excel_is_never_a_formula_or_link(tmp_path):
    texts = ["=1+1", "{=1}", "https://example.com", "007"]
    write_table(pl.DataFrame({"text": texts}), tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"][1:]
    assert [(c.value, c.data_type, c.hyperlink) for c in cells] == [(t, "s", None) for t in texts]


@pytest.mark.parametrize(
    ("text", "rows"),
    [("a" * 32_768, 1), ("😀" * 16_384, 1), ("a", 1_048_576)],
    ids=["letters", "emoji", "rows"],
)
def test_what_excel_cannot_hold_is_an_error(tmp_path, text, rows):
    with pytest.raises(SentailError, match="does not fit in Excel"):
        write_table(pl.DataFrame({"text": [text] * rows}), tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


def test_an_unknown_suffix_fails_before_any_work(tmp_path):
    with pytest.raises(SentailError, match=r"'\.doc'.*\.csv"), table_writer(tmp_path / "a.doc"):
        pytest.fail("the work began")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_interrupt_leaves_the_old_file(saved, suffix):
    path = saved(f"a.{suffix}", "old")
    with pytest.raises(KeyboardInterrupt), table_writer(path) as writer:
        writer.write(pl.DataFrame({"text": ["a"]}))
        raise KeyboardInterrupt
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_full_disk_leaves_the_old_file(saved, suffix):
    path = saved(f"a.{suffix}", "old")
    script = """
import pathlib, resource, sys, polars as pl
from sentail import SentailError
from sentail.tables.writing import table_writer
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
try:
    with table_writer(pathlib.Path(sys.argv[1])) as writer:
        for seed in range(20):
            writer.write(pl.select(text=pl.int_range(300).hash(seed).cast(pl.String)))
except SentailError as error:
    print(error)
"""
    env = os.environ | {"TMPDIR": str(path.parent)}
    run = subprocess.run([sys.executable, "-c", script, path], capture_output=True, env=env)
    assert (run.stdout[:12], run.stderr) == (b"Cannot write", b"")
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_a_write_follows_a_link_and_keeps_the_mode(saved, tmp_path):
    target, link = saved("target", "old"), tmp_path / "link"
    target.chmod(0o640)
    link.symlink_to(target)
    with atomic_write(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o640)


def test_an_input_is_not_overwritten_under_another_name(saved, tmp_path):
    source = saved("a.csv", "text")
    (tmp_path / "b.csv").hardlink_to(source)
    refuse_overwriting(saved("c.csv", "text"), [source, "missing.csv", None])
    with pytest.raises(SentailError, match="also an input"):
        refuse_overwriting(tmp_path / "b.csv", [source])


def test_a_pipe_is_utf8_in_any_locale(tmp_path):
    script = (
        "from sentail.tables import reading, writing;"
        "writing.write_table(reading.read_table('-'), None)"
    )
    env = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "HOME": str(tmp_path / "none"),
    }
    content = "text\tlabel\n@جيد\tpos\n".encode()
    run = subprocess.run(
        [sys.executable, "-c", script], input=content, capture_output=True, env=os.environ | env
    )
    assert (run.stdout, run.stderr) == (content, b"")


def test_control_characters_never_reach_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    write_table(pl.DataFrame({"a\x07": ["\x1b[2J\u202e\x9b"]}), None)
    assert capsys.readouterr().out == "a\\x07\n\\x1b[2J\\u202e\\x9b\n"
    assert printable("👩\u200d💻 جيد") == "👩\u200d💻 جيد"
