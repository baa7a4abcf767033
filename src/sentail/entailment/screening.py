"""Finds the pairs that no method can judge, and the language of the others."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sentail.entailment.judge import Pairs
from sentail.text.kernels import Array
from sentail.text.routing import route, route_by_script

_SAME_SCRIPT = {"Hiragana": "Cjk", "Katakana": "Cjk", "Fullwidth": "Latin"}
_LINK = re.compile(r"https?://\S*")
_SAMPLE = 2_000  # characters at each end of a text, which tell its script and its language
_UNREAD = (
    "The hypothesis is in a language that this checker does not read. The neural method reads more."
)
_NO_SCRIPT, _FIGURE = "", "digit or picture"


class Screening(NamedTuple):
    obstacles: dict[int, str]  # by row: why the pair cannot be judged
    language: Array  # by row: a place among the codes, or -1 where there is an obstacle


def screen(pairs: Pairs, codes: Sequence[str]) -> Screening:
    """Look at one batch, whose rows may be in any of some languages.

    >>> from sentail.entailment.pairs import as_pairs
    >>> screen(as_pairs(["Prices rose", "Prices rose", ""], ["Цены", "2024", "Yes"]), ["en"]).obstacles
    {0: 'The text and the hypothesis are in different scripts (Latin and Cyrillic).', 2: 'The text is missing or empty.'}
    """  # noqa: E501
    strings = pairs.texts() + pairs.hypotheses
    samples = [s if len(s) <= 2 * _SAMPLE else _ends(s.strip()) for s in strings]
    scripts, counts = _letters_by_script([_LINK.sub("0", s) if "://" in s else s for s in samples])
    rows, letters = np.arange(len(pairs.source)), counts[:, 2:]
    hypothesis = len(pairs.sources) + rows
    in_text, in_hypothesis = letters[pairs.source], letters[hypothesis]
    of_text, of_hypothesis = in_text.argmax(axis=1), in_hypothesis.argmax(axis=1)
    mixed = (of_text != of_hypothesis) & in_hypothesis.any(axis=1)
    apart = mixed & (in_hypothesis[rows, of_text] == 0)
    # A brand name in another script, or a text in two languages, still leaves something to compare.
    foreign = apart & in_text.any(axis=1)
    foreign &= 2 * in_text[rows, of_hypothesis] < in_hypothesis[rows, of_hypothesis]
    obstacles = {
        row: "The text and the hypothesis are in different scripts "
        f"({scripts[2 + of_text[row]]} and {scripts[2 + of_hypothesis[row]]})."
        for row in np.flatnonzero(foreign).tolist()
        if not _has_script(strings[pairs.source[row]], scripts[2 + of_hypothesis[row]])
    }
    empty = counts[:, 1:].sum(axis=1) == 0
    for missing, subject in (
        (empty[pairs.source], "The text is"),
        (empty[hypothesis], "The hypothesis is"),
        (empty[pairs.source] & empty[hypothesis], "The text and the hypothesis are"),
    ):
        obstacles |= dict.fromkeys(np.flatnonzero(missing).tolist(), f"{subject} missing or empty.")
    language = np.zeros(len(rows), np.int64)
    if len(codes) > 1:
        telling, place = np.unique(np.where(apart, hypothesis, pairs.source), return_inverse=True)
        language += route_by_script([samples[string] for string in telling.tolist()], codes)[place]
    language[list(obstacles)] = -1
    return Screening(obstacles, language)


def unread_claims(pairs: Pairs, codes: Sequence[str]) -> dict[int, str]:
    """By row, the reason for each hypothesis that is in none of these languages.

    >>> from sentail.entailment.pairs import as_pairs
    >>> list(unread_claims(as_pairs(["In Los Angeles"] * 2, ["Los Angeles", "Il fait beau"]), ["en"]))
    [1]
    """  # noqa: E501
    claims = [hypothesis[:_SAMPLE] for hypothesis in pairs.hypotheses]
    rows = np.flatnonzero(route(claims, codes) == len(codes))
    if not len(rows):
        return {}
    # Names are in no language, so the other words of the claim or of its text must be foreign too.
    texts = pairs.texts()
    sides = [claims[row] for row in rows], [texts[pairs.source[row]][:_SAMPLE] for row in rows]
    plain = [" ".join(w for w in s.split() if not w[0].isupper()) for side in sides for s in side]
    is_foreign = (route(plain, codes) == len(codes)).reshape(2, -1).any(axis=0)
    return dict.fromkeys(rows[is_foreign].tolist(), _UNREAD)


def _ends(string: str) -> str:
    return f"{string[:_SAMPLE]} {string[-_SAMPLE:]}"


def _has_script(text: str, script: str) -> bool:
    """Whether the middle of a long text has what its ends lack."""
    return len(text) > 2 * _SAMPLE and script in _scripts_of(text)


def _scripts_of(text: str) -> set[str]:
    return {_script(letter) for letter in set(text)}


def _letters_by_script(strings: list[str]) -> tuple[list[str], Array]:
    """Scripts, after _NO_SCRIPT and _FIGURE; and each string's count of characters in each."""
    points = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), np.int32)
    distinct = np.flatnonzero(np.bincount(points))
    names = [_script(chr(point)) for point in distinct.tolist()]
    scripts = [_NO_SCRIPT, _FIGURE, *sorted({*names, "Latin"} - {_NO_SCRIPT, _FIGURE})]
    column = np.zeros(points.max(initial=0) + 1, np.int64)
    column[distinct] = [scripts.index(name) for name in names]
    first_cell = np.arange(len(strings)) * len(scripts)
    cells = np.repeat(first_cell, [len(string) for string in strings]) + column[points]
    counts = np.bincount(cells, minlength=len(strings) * len(scripts))
    return scripts, counts.reshape(-1, len(scripts))


@cache
def _script(sign: str) -> str:
    if not sign.isalpha():
        return _FIGURE if sign.isalnum() or unicodedata.category(sign) == "So" else _NO_SCRIPT
    name = unicodedata.name(sign, "unknown").split()[0].title()
    return _SAME_SCRIPT.get(name, name).replace("Cjk", "CJK")
