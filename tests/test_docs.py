"""Runs the examples in the README and the guides, and follows the links between pages."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))]
RUNNABLE = [ROOT / "README.md", *sorted(ROOT.glob("docs/guides/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@each(RUNNABLE)
def test_the_examples_run(page, tmp_path):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    shell, python = ("".join(code for k, code in blocks if k == kind) for kind in ("sh", "python"))
    assert shell or python
    if re.search("dask|--scheduler", shell + python) and not find_spec("distributed"):
        pytest.skip("needs the dask extra")
    if "duckdb" in python and not find_spec("duckdb"):
        pytest.skip("needs DuckDB")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "page.py").write_text(python, encoding="utf-8")
    run(["bash", "-e", "-c", shell], tmp_path)
    run([sys.executable, "page.py"], tmp_path)


@each(PAGES)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []
