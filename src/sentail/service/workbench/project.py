"""The project folder: one SQLite file, which holds all that the workbench keeps."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from sentail.errors import SentailError
from sentail.service.refusals import RefusalError

FORMAT = 1
_APPLICATION = 0x53454E54  # "SENT"
_SCHEMA = Path(__file__).with_name("schema.sql").read_text("utf-8")
_ANALYSES = """
    SELECT analyses.id, file, name, text_column, size, added, notes, themes
    FROM analyses JOIN files ON file = files.id
"""


class Analysis(NamedTuple):
    """One column of texts in one file."""

    id: int
    file: int
    name: str
    text_column: str
    size: int
    added: str
    notes: str  # JSON, as are the themes: see schema.sql
    themes: str


class Correction(NamedTuple):
    id: int
    kind: str
    subject: str
    json: str

    @property
    def value(self) -> Any:
        return json.loads(self.json)


class Project:
    """Each call is one transaction, so tabs and workers can share it, and a kill loses nothing."""

    def __init__(self, folder: Path) -> None:
        """Refuses a file that it could not use. It makes none until there is something to keep."""
        self.path = folder.resolve() / "project.sqlite"
        if folder.exists() and not folder.is_dir():
            raise SentailError(f"{folder} is a file. Give --project a folder.")
        self.corrections()

    def add_file(self, digest: str, name: str, size: int, notes: list[str], parquet: bytes) -> int:
        """Its id. A file that is here already keeps its own, and so its labels."""
        with self._transaction(writes=True) as db:
            db.execute(
                "INSERT OR IGNORE INTO files (digest, name, size, notes, parquet) "
                "VALUES (?, ?, ?, ?, ?)",
                (digest, name, size, json.dumps(notes), parquet),
            )
            return int(db.execute("SELECT id FROM files WHERE digest = ?", (digest,)).fetchone()[0])

    def file(self, file: int) -> tuple[str, bytes]:
        """Its name, and its rows as Parquet."""
        name, parquet = self._one("SELECT name, parquet FROM files WHERE id = ?", file)
        return name, parquet

    def files(self) -> list[tuple[int, str, int, str]]:
        """The id, name, size and date of each, the newest first."""
        return self._all("SELECT id, name, size, added FROM files ORDER BY id DESC")

    def remove_file(self, file: int) -> None:
        with self._transaction(writes=True) as db:
            db.execute("DELETE FROM files WHERE id = ?", (file,))

    def add_analysis(self, file: int, column: str, themes: object, sample: Sequence[int]) -> int:
        """Its id. One that is here already keeps its themes and its sample."""
        with self._transaction(writes=True) as db:
            query = "SELECT id FROM analyses WHERE file = ? AND text_column = ?"
            if known := db.execute(query, (file, column)).fetchone():
                return int(known[0])
            insert = "INSERT INTO analyses (file, text_column, themes) VALUES (?, ?, ?)"
            new = db.execute(insert, (file, column, json.dumps(themes))).lastrowid or 0
            places = ((new, place, row) for place, row in enumerate(sample))
            db.executemany("INSERT INTO sample VALUES (?, ?, ?, NULL)", places)
            return new

    def analysis(self, analysis: int) -> Analysis:
        return Analysis(*self._one(f"{_ANALYSES} WHERE analyses.id = ?", analysis))

    def analyses(self) -> list[Analysis]:
        return [Analysis(*row) for row in self._all(f"{_ANALYSES} ORDER BY analyses.id")]

    def sample(self, analysis: int) -> list[tuple[int, str | None]]:
        """Rows in their random order, each with its label if it has one."""
        return self._all(
            "SELECT row, label FROM sample WHERE analysis = ? ORDER BY place", analysis
        )

    def set_label(self, analysis: int, place: int, label: str | None) -> None:
        with self._transaction(writes=True) as db:
            update = "UPDATE sample SET label = ? WHERE analysis = ? AND place = ?"
            if not db.execute(update, (label, analysis, place)).rowcount:
                raise _gone()

    def corrections(self) -> tuple[Correction, ...]:
        """The oldest first. They hold for every file of the project."""
        return tuple(Correction(*row) for row in self._all("SELECT * FROM corrections ORDER BY id"))

    def add_correction(self, new: Correction) -> int:
        with self._transaction(writes=True) as db:
            insert = "INSERT INTO corrections (kind, subject, value) VALUES (?, ?, ?)"
            return db.execute(insert, (new.kind, new.subject, new.json)).lastrowid or 0

    def remove_correction(self, correction: int) -> None:
        with self._transaction(writes=True) as db:
            db.execute("DELETE FROM corrections WHERE id = ?", (correction,))

    def _all(self, query: str, *values: object) -> list[Any]:
        if not self.path.exists():
            return []
        with self._transaction(writes=False) as db:
            return db.execute(query, values).fetchall() if self._has_tables(db) else []

    def _one(self, query: str, *values: object) -> Any:
        for row in self._all(query, *values):
            return row
        raise _gone()

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[sqlite3.Connection]:
        try:
            if writes and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(0o600)  # it holds customers' words
            with closing(sqlite3.connect(self.path, timeout=60, isolation_level=None)) as db, db:
                db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
                db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                if writes and not self._has_tables(db):
                    for statement in _SCHEMA.split(";\n"):
                        db.execute(statement)
                    db.execute(f"PRAGMA application_id = {_APPLICATION}")
                    db.execute(f"PRAGMA user_version = {FORMAT}")
                yield db
        except (OSError, sqlite3.DatabaseError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise SentailError(
                f"Cannot use {self.path}: {cause}. Start sentail serve with another --project."
            ) from error

    def _has_tables(self, db: sqlite3.Connection) -> bool:
        """Raises unless the file is a project in our format, or still empty."""
        query = "SELECT *, (SELECT count(*) FROM sqlite_master) "
        query += "FROM pragma_application_id, pragma_user_version"
        application, version, tables = db.execute(query).fetchone()
        if tables and application != _APPLICATION:
            raise SentailError(f"{self.path} is another program's file. Give another --project.")
        if version > FORMAT:
            raise SentailError(
                f"{self.path} is in format {version}, and this release reads up to {FORMAT}. "
                "Upgrade sentail."
            )
        return bool(tables)


def _gone() -> RefusalError:
    return RefusalError(404, "That is not in this project. It may have been removed.")
