"""A model that keeps what it has read in a folder, so that refitting takes seconds."""

import argparse
import sqlite3
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sentail.entailment.neural.runner import VERDICTS
from sentail.entailment.neural.transformer import Readings, Transformer

_KEY = "model, precision, text, hypothesis"
_SAVED_AT_ONCE = 200


def add_cache_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the model's output")


class CachedModel(Transformer):
    """With no folder, it remembers only for as long as it lives."""

    def __init__(self, folder: Path | None, name: str, exact: bool = False) -> None:
        super().__init__(name, exact)
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        self._store = sqlite3.connect(folder / "readings.sqlite" if folder else "", timeout=60)
        self._store.execute(
            f"CREATE TABLE IF NOT EXISTS readings ({_KEY}, reading, PRIMARY KEY ({_KEY}))"
        )

    def read(self, texts: Sequence[str], hypotheses: Sequence[str]) -> Readings:
        if not texts:
            return super().read([], [])
        model = self.name_or_folder, "exact" if self.exact else "quick"
        keys = [(*model, *pair) for pair in zip(texts, hypotheses, strict=True)]
        new = [key for key in keys if not self._saved(key)]
        for start in range(0, len(new), _SAVED_AT_ONCE):
            some = new[start : start + _SAVED_AT_ONCE]
            table = np.hstack(super().read(*list(zip(*some, strict=True))[2:]))
            rows = [(*key, row.tobytes()) for key, row in zip(some, table, strict=True)]
            with self._store:
                self._store.executemany("REPLACE INTO readings VALUES (?, ?, ?, ?, ?)", rows)
        table = np.array([np.frombuffer(self._saved(key)[0], np.float32) for key in keys])
        return Readings(*np.hsplit(table, [len(VERDICTS)]))

    def _saved(self, key: tuple[str, ...]) -> tuple[bytes]:
        query = f"SELECT reading FROM readings WHERE ({_KEY}) = (?, ?, ?, ?)"
        return self._store.execute(query, key).fetchone()
