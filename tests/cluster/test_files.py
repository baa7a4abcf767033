import gzip
from pathlib import Path

import polars as pl
import pytest

from sentail.tables.reading import read_table
from sentail.tables.writing import write_table

pytest.importorskip("distributed")


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def in_parts(table, count=3):
    for place, part in enumerate(table.iter_slices(-(-table.height // count))):
        write_table(part, Path(f"part{place}.csv"))


def assert_same_as_one_machine(sentail, line, suffix="csv"):
    alone, together = sentail(f"{line} -o a.{suffix}"), sentail(f"{line} -o b.{suffix} CLUSTER")
    assert read_table(f"b.{suffix}").equals(read_table(f"a.{suffix}"))
    if suffix not in ("xlsx", "parquet"):
        assert Path(f"b.{suffix}").read_bytes() == Path(f"a.{suffix}").read_bytes()
    assert sorted(together.err.splitlines()) == sorted(alone.err.splitlines())
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
def test_one_file_of_any_format_is_shared_by_the_workers(sentail, client, reviews, suffix):
    from distributed import get_task_stream

    odd = pl.DataFrame({"text": ['Two\nlines, "good"\t', None, "=1+1", "الخدمة سيئة"]})
    write_table(pl.concat([reviews, odd], how="diagonal"), Path(f"in.{suffix}"))
    with get_task_stream(client) as stream:
        assert_same_as_one_machine(sentail, f"score in.{suffix} --explain", suffix)
    assert len({task["worker"] for task in stream.data if "stripe" in task["key"]}) == 2


def test_a_pattern_of_files_keeps_its_order(sentail, reviews):
    in_parts(reviews, 7)
    Path("part3a.csv").write_text("label,text,id\n,Superb,007\n")
    Path("part3b.csv").write_text("id,text,label\n")
    assert_same_as_one_machine(sentail, "score part*.csv")
    assert sentail("score part*.csv CLUSTER").out == sentail("score part*.csv").out


@pytest.mark.parametrize("options", ["--override words.csv", "--lexicon words.csv --rule cnsa"])
def test_the_lexicon_and_its_options_reach_the_workers(sentail, reviews, options):
    in_parts(reviews)
    Path("words.csv").write_text("term,polarity\nfresh,-1\nlate,1\n")
    assert_same_as_one_machine(sentail, f"score part*.csv {options}")


def test_several_answers_and_one_note_on_the_guarded_cells(sentail):
    for name in ("in1.csv", "in2.csv"):
        Path(name).write_text("liked,disliked\n" + "Lovely view,none\n=1+1,Rude staff\n" * 10)
    line = "score in?.csv --text-column liked --text-column disliked"
    assert_same_as_one_machine(sentail, line)
    assert sentail(f"{line} -o out-*.tsv CLUSTER").err.count("before 20 cell(s)") == 1


def test_reading_options_and_notes(sentail):
    rows = "1;الخدمة ممتازة\n2\n3;الطعام سيئ جدا\n" * 20
    Path("in.gz").write_bytes(gzip.compress(rows.encode("cp1256")))
    options = "--format csv --encoding cp1256 --delimiter ; --no-header --text-column 2"
    assert_same_as_one_machine(sentail, f"score in.gz {options}")
    assert "too few cells" in sentail(f"score in.gz {options} CLUSTER").err


def test_the_note_on_coverage_is_of_all_rows(sentail):
    Path("in.txt").write_text("Tämä ruoka oli aivan kamalaa eikä palvelukaan toiminut\n" * 9)
    assert "9 text(s) are in a language" in sentail("score in.txt CLUSTER").err
    assert "another language" in sentail("score in.txt --lang en CLUSTER").err


@pytest.mark.parametrize("rows", ["", "Superb\n"])
def test_fewer_rows_than_workers(sentail, rows):
    Path("in.csv").write_text(f"text\n{rows}")
    assert_same_as_one_machine(sentail, "score in.csv --explain", "parquet")


@pytest.mark.parametrize("method", ["aligned", "sanate --lang en"])
def test_entail(sentail, claims, method):
    in_parts(claims)
    assert_same_as_one_machine(sentail, f"entail part*.csv --method {method}")


def test_a_file_for_each_input(sentail, reviews):
    in_parts(reviews)
    Path("out").mkdir()
    Path("out/part1-scored.tsv").touch(0o600)
    sentail("score part*.csv -o out/*-scored.tsv CLUSTER")
    assert names_in("out") == [f"part{place}-scored.tsv" for place in range(3)]
    assert Path("out/part1-scored.tsv").stat().st_mode & 0o777 == 0o600
    for place in range(3):
        alone = sentail(f"score part{place}.csv").out
        assert Path(f"out/part{place}-scored.tsv").read_text() == alone


@pytest.mark.parametrize("output", ["old.tsv", "*.tsv"])
@pytest.mark.parametrize("bad", ['id,text,label\n1,"never closed\n', "other,text\n1,Fine\n"])
def test_a_failure_leaves_everything_as_it_was(sentail, reviews, output, bad):
    in_parts(reviews)
    Path("part1a.csv").write_text(bad)
    for old in ("old.tsv", "part0.tsv"):
        Path(old).write_text("old")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    error = sentail(f"score part*.csv -o {output} CLUSTER", status=1).err
    assert "part1a.csv" in error
    assert error.count("\n") == 1
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("score --text=good CLUSTER", "for files"),
        ("score - CLUSTER", "standard input is not"),
        ("build - -o x.lexicon CLUSTER", "standard input is not"),
        ("score a.csv absent.csv CLUSTER", "absent.csv does not exist"),
        ("score a.csv -o *.csv CLUSTER", "also an input"),
        ("score a.csv a.tsv -o *.jsonl CLUSTER", "both be written"),
        ("score a.csv -o *.tsv", "needs --scheduler"),
        ("score a.csv --rule other CLUSTER", "Unknown rule"),
    ],
)
def test_what_is_refused(sentail, line, message):
    for name in ("a.csv", "a.tsv"):
        Path(name).write_text("text\nGood\n")
    assert message in sentail(line, status=1).err
    assert names_in(".") == ["a.csv", "a.tsv"]


def test_a_worker_is_killed_halfway(sentail, reviews, kill_a_worker):
    pl.concat([reviews.with_columns(pl.col("text").str.head(20))] * 120).write_parquet("in.parquet")
    kill_a_worker("sentail.cluster.files", "append_columns", nth=2)  # of three batches
    assert_same_as_one_machine(sentail, "score in.parquet")


def test_claims_documents_and_the_gate(sentail):
    Path("notes.md").write_text("Not included:\n- dinner\n\nParking is free.")
    rows = (
        "question,answer\n" + "Is parking free?,Yes.\n,Parking is free. Dinner is included.\n" * 3
    )
    for name in ("in1.csv", "in2.csv"):
        Path(name).write_text(rows)
    line = "entail in?.csv --source notes.md --claims"
    assert_same_as_one_machine(sentail, line)
    assert read_table("b.csv")["row"][-1] == "11"
    assert "6 of 12" in sentail(f"{line} --fail-under 0.6 -o out-*.csv CLUSTER", status=3).err
    assert read_table("out-in2.csv").height == 9


@pytest.mark.parametrize("line", ["aspects", "score --theme price --theme zebra"])
def test_themes_are_the_same_as_on_one_machine(sentail, reviews, line):
    in_parts(reviews)
    assert_same_as_one_machine(sentail, f"{line} part*.csv")
