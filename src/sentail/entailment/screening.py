"""Finds the pairs that no method can judge, and the language of the others."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sentail.errors import SentailError
from sentail.text.batches import as_texts
from sentail.text.kernels import Array
from sentail.text.routing import right_to_left
from sentail.text.scanner import PUNCTUATION, WORD
from sentail.text.tokens import Tokens, owners, tokenise

_SAME_SCRIPT = {"Hiragana": "Cjk", "Katakana": "Cjk", "Fullwidth": "Latin"}


class Screening(NamedTuple):
    obstacles: dict[int, str]  # by row: why the pair cannot be judged
    arabic: Array

    @property
    def judgeable(self) -> Array:
        judgeable = np.ones(len(self.arabic), np.bool_)
        judgeable[list(self.obstacles)] = False
        return judgeable


def as_pairs(
    texts: Iterable[object] | None, hypotheses: Iterable[object] | None
) -> tuple[list[str], list[str]]:
    """Any two collections as lists of strings, of one length."""
    first, second = as_texts(texts), as_texts(hypotheses)
    if len(first) != len(second):
        raise SentailError(
            f"Texts and hypotheses differ in length: {len(first):,} and {len(second):,}. "
            "Pass one hypothesis for each text."
        )
    return first, second


def screen(texts: list[str], hypotheses: list[str]) -> Screening:
    """Look at one batch.

    >>> screen(["Prices rose", "Prices rose", ""], ["ارتفعت الأسعار", "2024", "Yes"]).obstacles
    {0: 'The text and the hypothesis are in different scripts (Latin and Arabic).', 2: 'The text is missing or empty.'}
    """  # noqa: E501
    tokens = tokenise(texts + hypotheses)
    scripts, letters = _letters_by_script(tokens)
    in_text, in_hypothesis = np.split(letters, 2)
    of_text, of_hypothesis = in_text.argmax(axis=1), in_hypothesis.argmax(axis=1)
    rows = np.arange(len(texts))
    mixed = (of_text != of_hypothesis) & in_text.any(axis=1) & in_hypothesis.any(axis=1)
    # A brand name in another script, or a text in two languages, still leaves something to compare.
    foreign = (
        mixed
        & (in_hypothesis[rows, of_text] == 0)
        & (2 * in_text[rows, of_hypothesis] < in_hypothesis[rows, of_hypothesis])
    )
    obstacles = {
        row: "The text and the hypothesis are in different scripts "
        f"({scripts[of_text[row]]} and {scripts[of_hypothesis[row]]})."
        for row in np.flatnonzero(foreign).tolist()
    }
    words = np.bincount(owners(tokens.bounds)[tokens.kind != PUNCTUATION], minlength=len(letters))
    no_text, no_hypothesis = np.split(words == 0, 2)
    for empty, subject in (
        (no_text, "The text is"),
        (no_hypothesis, "The hypothesis is"),
        (no_text & no_hypothesis, "The text and the hypothesis are"),
    ):
        obstacles |= dict.fromkeys(np.flatnonzero(empty).tolist(), f"{subject} missing or empty.")
    arabic = np.where(
        mixed,
        in_hypothesis[:, 0] > 0,
        np.logical_or(*np.split(right_to_left(texts + hypotheses), 2)),
    )
    return Screening(obstacles, arabic)


def _letters_by_script(tokens: Tokens) -> tuple[list[str], Array]:
    """The batch's scripts, Arabic first, and how many letters each text has in each."""
    words = np.flatnonzero(tokens.kind == WORD)
    initials = tokens.letters[tokens.letter_bounds[words]]
    distinct = np.flatnonzero(np.bincount(initials))
    names = [_script(chr(code)) for code in distinct.tolist()]
    scripts = ["Arabic", *sorted(set(names) - {"Arabic"})]
    column = np.zeros(initials.max(initial=0) + 1, np.int64)
    column[distinct] = [scripts.index(name) for name in names]
    cells = owners(tokens.bounds)[words].astype(np.int64) * len(scripts) + column[initials]
    lengths = np.diff(tokens.letter_bounds)[words]
    counts = np.bincount(cells, lengths, (len(tokens.bounds) - 1) * len(scripts))
    return scripts, counts.reshape(-1, len(scripts))


def _script(letter: str) -> str:
    name = unicodedata.name(letter, "unknown").split()[0].title()
    return _SAME_SCRIPT.get(name, name).replace("Cjk", "CJK")
