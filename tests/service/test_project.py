import hashlib
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from sentail import SentailError

SAVED = Path(__file__).with_name("format-1.sqlite")
SCHEMAS = {
    1: "9a40dfff89369bd2"
}  # by format. Never change an entry: add a format, and a migration.


@pytest.fixture
def store():
    from sentail.service.workbench import project

    return project


def schema_hash(path):
    with closing(sqlite3.connect(path)) as db:
        statements = db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name")
        words = re.sub(r"--.*", "", "\n".join(sql for (sql,) in statements)).split()
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]


def test_the_schema_changes_only_with_the_format(store, tmp_path):
    project = store.Project(tmp_path / "new")
    assert project.files() == []
    assert not project.path.parent.exists()
    project.remove_correction(1)
    assert schema_hash(project.path) == SCHEMAS[store.FORMAT]
    assert project.path.stat().st_mode & 0o077 == 0


def test_a_project_saved_in_format_1_opens_whole(store, tmp_path):
    from sentail import Checker, Lexicon
    from sentail.service.models import Models
    from sentail.service.workbench.results import Workbench

    shutil.copy(SAVED, tmp_path / "project.sqlite")
    project = store.Project(tmp_path)
    assert [(one.kind, one.subject, one.value) for one in project.corrections()] == [
        ("word", "zorply", -0.9),
        ("row", "We came on Monday", "positive"),
        ("theme", "zip", ["zips", ["zip", "zipper"]]),
    ]
    assert project.sample(1) == [(2, "negative"), (0, "skipped"), (1, None)]
    results = Workbench(project, Models(Lexicon.default(), Checker.default())).results(1)
    assert results.dataset.texts == ["A zorply zipper", "We came on Monday", "الخدمة سيئة", ""]
    assert results.table["outcome"].to_list() == ["negative", "positive", "negative", "unanswered"]
    assert [theme.name for theme in results.themes] == ["staff", "zips"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("user_version = 2", "Upgrade sentail"),
        ("application_id = 7", "another program"),
        (None, "not a database"),
    ],
)
def test_a_file_that_it_cannot_use_is_refused_and_left_alone(store, tmp_path, change, cause):
    path = Path(shutil.copy(SAVED, tmp_path / "project.sqlite"))
    if change:
        with closing(sqlite3.connect(path)) as db:
            db.execute(f"PRAGMA {change}")
    else:
        path.write_text("Notes on the project. " * 50)
    before = path.read_bytes()
    with pytest.raises(SentailError, match=cause):
        store.Project(tmp_path)
    assert path.read_bytes() == before


def test_writers_at_the_same_time_lose_nothing(store, tmp_path):
    def add(number):
        store.Project(tmp_path).add_correction(store.Correction(0, "word", str(number), "0"))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(24)))
    assert len({one.subject for one in store.Project(tmp_path).corrections()}) == 24


def test_a_removed_file_leaves_no_text_behind(store, tmp_path):
    project = store.Project(tmp_path)
    file = project.add_file("digest", "a.csv", 1, [], b"a private remark" * 2000)
    analysis = project.add_analysis(file, "text", [], [0])
    project.remove_file(file)
    assert project.sample(analysis) == project.analyses() == []
    assert b"private" not in project.path.read_bytes()
