"""Raw strings to tokens that keep their offsets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sentail.languages import shipped_languages
from sentail.text.characters import LONGEST_FOLD, characters
from sentail.text.kernels import Array
from sentail.text.keys import number_distinct
from sentail.text.marks import marks
from sentail.text.scanner import Scanned, scan


class Tokens(NamedTuple):
    """The tokens of a batch. Those of text i are the rows from `bounds[i]` to `bounds[i + 1]`.

    Tokens with the same folded letters share a *form*, so that work on a word is done once.
    """

    bounds: Array
    arabic: Array  # by text: most of its letters are Arabic, links and mentions aside
    start: Array  # by token: offsets in its own text
    end: Array
    kind: Array
    style: Array
    key: Array
    letter_bounds: Array
    letters: Array
    form: Array
    first_token: Array  # by form


def tokenise(texts: Sequence[str], lang: str | None = None) -> Tokens:
    """Cut texts into tokens.

    >>> tokens = tokenise(["Don't go :)"])
    >>> tokens.start.tolist(), form_spellings(tokens)
    ([0, 2, 6, 9], ['do', 'nt', 'go', ':)'])
    """
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.int32)
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    room = 1 << len(codes).bit_length()  # the same for like batches, so that memory is reused
    start, end, letter_bounds = np.empty((3, room), np.int32)
    kind, style = np.empty((2, room), np.uint8)
    key, letters = np.empty(room, np.int64), np.empty(LONGEST_FOLD * room, np.int32)
    bounds, arabic = np.empty(len(texts) + 1, np.int32), np.empty(len(texts), np.bool_)
    known_marks = marks(lang or shipped_languages()[0])
    scanned = Scanned(start, end, kind, style, key, letter_bounds, letters)
    scan(codes, lengths, characters(), known_marks, scanned, bounds, arabic)
    n = bounds[-1]
    return Tokens(
        bounds,
        arabic,
        start[:n],
        end[:n],
        kind[:n],
        style[:n],
        key[:n],
        letter_bounds[: n + 1],
        letters[: letter_bounds[n]],
        *number_distinct(key[:n]),
    )


def form_spellings(tokens: Tokens) -> list[str]:
    """The folded letters of each form."""
    letters = tokens.letters.tobytes().decode("utf-32-le")
    starts = tokens.letter_bounds[tokens.first_token].tolist()
    ends = tokens.letter_bounds[tokens.first_token + 1].tolist()
    return [letters[start:end] for start, end in zip(starts, ends, strict=True)]


def owners(bounds: Array) -> Array:
    """For rows grouped by `bounds`, the group of each row."""
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


def single_keys(words: Sequence[str], lang: str) -> Array:
    """The key of each word, or -1 where it is not exactly one token."""
    parts = []
    for start in range(0, len(words), 50_000):
        tokens = tokenise(words[start : start + 50_000], lang)
        keys = np.append(tokens.key, -1)[tokens.bounds[:-1]]
        parts.append(np.where(np.diff(tokens.bounds) == 1, keys, -1))
    return np.concatenate([np.empty(0, np.int64), *parts])
