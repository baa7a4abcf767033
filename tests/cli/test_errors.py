"""Bad input gets one line, and costs the user nothing."""

import errno
import io
import os
from pathlib import Path

import pytest

from sentail.tables import limits


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("scor", "No such command"),
        ("score --colour", "sentail score --help"),
        ("build reviews.csv", "--output"),
        ("score reviews.csv --lang en --lang ar", "--lang: it takes one value"),
        ("score reviews.csv -o old.csv -o new.csv", "--output: it takes one value"),
        ("score reviews.csv --header --no-header", "--header: it takes one value"),
        ("evaluate reviews.csv --folds 2 --folds 3", "--folds: it takes one value"),
        ("score gone.csv", "gone.csv does not exist"),
        ("score gone/*.csv", "No file matches"),
        ("score reviews.csv --text hi", "--text-column"),
        ("score --text caf\udce9", "not valid UTF-8"),
        ("score reviews.csv --text-column nope", "'id', 'text', 'label'"),
        ("score reviews.csv pairs.tsv -o old.csv", "each file by itself"),
        ("score reviews.csv --lang xx -o old.csv", "Unknown language"),
        ("score reviews.csv --rule magic -o old.csv", "cnsa"),
        ("score reviews.csv -o out.pdf", ".xlsx"),
        ("score \x1b[31m.csv\n", "\\x1b[31m"),
        ("build reviews.csv --method magic -o old.csv", "ra-sr-complement"),
        ("build reviews.csv --seeds words.csv --no-seeds -o old.csv", "--no-seeds"),
        ("build reviews.csv --label-column id -o old.csv", "--labels"),
        ("build reviews.csv words.csv -o old.csv", "words.csv: "),
        ("build reviews.csv -o -", "a file's name"),
        (f"evaluate {os.devnull}", "has no rows"),
        (f"entail {os.devnull}", "has no rows"),
        ("export", "--lang en"),
        ("export words.csv --format vader", "-o"),
        ("entail --text hi", "--hypothesis"),
        ("entail pairs.tsv --hypothesis hi", "--hypothesis-column"),
        ("entail reviews.csv", "no hypothesis column"),
        ("entail pairs.tsv --method ate --lexicon words.csv", "uses no lexicon"),
        ("entail pairs.tsv --checker words.csv", "not a checker"),
        ("entail pairs.tsv --checker x --wordnet y", "holds its own"),
        ("evaluate reviews.csv --method ra-sr", "Add --folds"),
        ("evaluate reviews.csv --method ate", "no hypothesis column"),
        ("evaluate reviews.csv --wordnet x.tab", "is for pairs"),
        ("evaluate reviews.csv --folds 2 --lexicon words.csv", "in each fold"),
        ("evaluate reviews.csv --folds 0", "at least 2 folds"),
        ("evaluate pairs.tsv --rule cnsa", "is for sentiment"),
        # The output is judged before the missing input is even opened.
        ("build gone.csv -o nowhere/my.lexicon", "Cannot write"),
        ("fit gone.csv -o .", "Cannot write"),
        ("score gone.csv -o nowhere/out.csv", "Cannot write"),
        ("score reviews.csv -o ./reviews.csv", "also an input"),
        ("score *.csv -o old.csv", "also an input"),
        ("score --text hi --lexicon words.csv -o words.csv", "also an input"),
        ("score reviews.csv --override words.csv -o words.csv", "also an input"),
        ("build reviews.csv --seeds words.csv -o words.csv", "also an input"),
        ("export words.csv -o words.csv", "also an input"),
        ("export words.csv --format vader -o words.csv", "also an input"),
        ("entail pairs.tsv --checker old.csv -o old.csv", "also an input"),
        ("fit pairs.tsv --wordnet old.csv -o old.csv", "also an input"),
    ],
)
def test_one_line_and_no_file_touched(sentail, folder, line, message):
    Path("old.csv").write_text("kept")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, out, err = sentail(line)
    assert (status > 0, out, err.count("\n")) == (True, "", 1)
    assert message in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("line", ["score reviews.csv", "evaluate reviews.csv", "--version"])
def test_a_closed_pipe_on_windows_gets_one_line(sentail, monkeypatch, line):
    class Closed(io.StringIO):
        def flush(self):
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patched:
        patched.setattr("sys.stdout", Closed())
        err = sentail(line).err
    assert err == "Error: Cannot write to standard output: its reader has closed it.\n"


def test_a_bad_row_after_many_good_ones_keeps_the_old_output(sentail, monkeypatch):
    monkeypatch.setattr(limits, "BLOCK_BYTES", 1 << 12)
    Path("late.jsonl").write_text('{"text": "good"}\n' * 3000 + "{broken\n")
    Path("old.csv").write_text("kept")
    assert "3001" in sentail("score late.jsonl -o old.csv").err.replace(",", "")
    assert Path("old.csv").read_text() == "kept"


def test_a_lexicon_and_a_table_in_each_other_s_place(sentail):
    assert "`sentail export` lists" in sentail("build reviews.csv -o built.csv").err
    assert "Give it as --lexicon" in sentail("score built.csv").err
    Path("corpus.csv").write_text("text,label\nThe soup was far too cold,negative\n")
    assert "use `sentail build`" in sentail("score --text cold --lexicon corpus.csv").err
    assert "use `sentail build`" not in sentail("score --text cold --lexicon words.csv").err


def test_a_sentence_in_place_of_a_file_points_to_the_option(sentail):
    assert "or give --text." in sentail("score", "Do I love it?").err
    assert "--text and --hypothesis" in sentail("entail", "A dog runs.", "It moves.").err
    assert "my reviews.csv does not exist" in sentail("score", "my reviews.csv").err
