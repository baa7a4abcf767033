import io
from typing import NamedTuple

import polars as pl
import pytest

from sentail.cli import main

REVIEWS = """id,text,label
007,Wonderful food and lovely staff,positive
008,"Awful, dirty room",negative
009,I loved the great view,positive
010,Terrible and rude service,negative
"""
PAIRS = """premise\tclaim\tlabel
Old grey cats often chase small mice\tCats chase mice\tYES
Old grey cats often chase small mice\tDogs bark\tNO
The red train left the busy station early\tThe train left\tYES
The red train left the busy station early\tThe ship sank\tNO
"""


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def table(self):
        assert self.status == 0, self.err
        return pl.read_csv(io.StringIO(self.out), separator="\t", infer_schema=False)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A working folder with reviews.csv, pairs.tsv and words.csv."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "reviews.csv").write_text(REVIEWS)
    (tmp_path / "pairs.tsv").write_text(PAIRS)
    (tmp_path / "words.csv").write_text("term,polarity\nwonderful,-1\nlovely,-1\n")
    return tmp_path


@pytest.fixture
def sentail(capsys):
    """Run the command in this process. The first argument is split at its spaces."""

    def run(line, *more):
        return Outcome(main([*line.split(), *more]), *capsys.readouterr())

    return run
