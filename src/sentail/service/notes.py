"""Hands the library's notes to the request that caused them. They may quote users' text."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """A list that fills with the notes of this block, which then reach no log."""
    notes: list[str] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)


def _unless_collected(record: logging.LogRecord) -> bool:
    notes = _notes.get()
    if notes is not None and record.getMessage() not in notes:
        notes.append(record.getMessage())
    return notes is None


logging.getLogger("sentail").addFilter(_unless_collected)
