"""What a list of corrections makes of a lexicon and of a file's themes. The later one wins."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from sentail import Lexicon
from sentail.lexicon.aspects.catalogue import Theme
from sentail.service.workbench.project import Correction

_Entries = tuple[tuple[str, Any], ...]


def latest(corrections: Iterable[Correction], kind: str) -> dict[str, Any]:
    """The value of each word or row that has been corrected."""
    return {one.subject: one.value for one in corrections if one.kind == kind}


def corrected_lexicon(start: Lexicon, corrections: tuple[Correction, ...]) -> Lexicon:
    """Always made anew from the start, so that undoing a correction leaves no trace of it."""
    words, rows = (tuple(latest(corrections, kind).items()) for kind in ("word", "row"))
    return _with_rows(_with_words(start, words), rows)


def corrected_themes(
    found: Iterable[Theme], corrections: Iterable[Correction]
) -> tuple[Theme, ...]:
    """A correction replaces its theme with one of a new name and terms, or with none."""
    themes = {theme.name: theme for theme in found}
    for correction in corrections:
        if correction.kind == "theme":
            name, terms = correction.value
            themes.pop(correction.subject, None)
            if name:
                themes[name] = Theme(name, tuple(terms))
    return tuple(themes.values())


@lru_cache(3)
def _with_words(start: Lexicon, words: _Entries) -> Lexicon:
    return start.with_entries(dict(words)) if words else start


@lru_cache(4)
def _with_rows(start: Lexicon, rows: _Entries) -> Lexicon:
    return Lexicon.build(dict(rows).keys(), dict(rows).values(), start=start) if rows else start
