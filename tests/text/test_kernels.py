"""When kernels are compiled, and what happens to their cache."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from sentail import Lexicon
from sentail.text.kernels import interpreted

EXAMPLES = Path(__file__).parents[2] / "examples"
LARGE_JOB = """
import numpy as np
from sentail.text import kernels, keys
kernels.expect(10**7)
print(keys.number_distinct(np.array([7, 5, 7]))[0].tolist())
"""
SMALL_JOBS = f"""
import sys, polars as pl
from sentail import Checker, Lexicon
for name in ("reviews.csv", "reviews-ar.csv"):
    rows = pl.read_csv({str(EXAMPLES)!r} + "/" + name)
    built = Lexicon.build(rows["text"], rows["label"]).with_entries({{"janky": -0.5}})
    built.score(rows["text"], explain=True), Lexicon.default().score_one(rows["text"][0])
Checker.default().check("Sales rose.", "Sales fell.")
print("numba" in sys.modules)
"""


def run(code, cache):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip(), "Compiling" in done.stderr


def test_small_jobs_wait_for_no_compiler(tmp_path):
    unhurried = "from sentail.text import kernels; kernels._Allowance.seconds *= 3\n"
    assert run(unhurried + SMALL_JOBS, tmp_path) == ("False", False)


def test_a_compile_says_so_and_is_kept_until_its_cache_is_damaged(tmp_path):
    assert run(LARGE_JOB, tmp_path) == ("[0, 1, 0]", True)
    written = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    assert run(LARGE_JOB, tmp_path) == ("[0, 1, 0]", False)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == written

    (code,) = tmp_path.rglob("*.nbc")
    code.write_bytes(b"")
    assert run(LARGE_JOB, tmp_path) == ("[0, 1, 0]", True)
    assert run(LARGE_JOB, tmp_path) == ("[0, 1, 0]", False)


def test_a_cache_that_cannot_be_written_is_a_miss(tmp_path):
    (tmp_path / "file").touch()
    assert run(LARGE_JOB, tmp_path / "file" / "cache") == ("[0, 1, 0]", True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_is_a_miss(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
    assert run(limit + LARGE_JOB, tmp_path) == ("[0, 1, 0]", True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_uncompiled_kernels_give_the_same_results():
    path = Path(__file__).parents[1] / "cases" / "feedback.tsv"
    texts = [line.split("\t")[2] for line in path.read_text(encoding="utf-8").splitlines()]
    with interpreted():
        uncompiled = Lexicon.default().score(texts, explain=True)
    assert uncompiled.equals(Lexicon.default().score(texts, explain=True))
