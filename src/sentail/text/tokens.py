"""Raw strings to tokens that keep their offsets."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sentail.languages import language, shipped_languages
from sentail.text.characters import LONGEST_FOLD, characters, with_uncased
from sentail.text.encoding import Encoded, encode
from sentail.text.kernels import Array, expect, inlined
from sentail.text.keys import index_of, number_distinct
from sentail.text.marks import marks
from sentail.text.scanner import Scanned, Scanner, scan
from sentail.text.scanner.repairs import LONGEST_HASHTAG

_BATCH_WORDS = 50_000
_SHARE_OF_WORK = 0.2  # of cutting a text up, against reading and scoring it


class Tokens(NamedTuple):
    """The tokens of a batch. Those of text i are the rows from `bounds[i]` to `bounds[i + 1]`.

    Tokens with the same folded letters share a *form*, so that work on a word is done once.
    """

    bounds: Array  # int32, one more than the texts
    start: Array  # int32, by token: offsets in its own text
    end: Array
    kind: Array  # uint8: WORD, NUMBER and so on
    style: Array  # uint8: the flags CAPITALISED, STARTS_LINE and so on
    key: Array  # int64
    letter_bounds: Array  # int32, one more than the tokens: where its folded letters lie
    letters: Array  # int32
    form: Array  # int32, by token
    first_token: Array  # int32, by form


def tokenise(texts: Sequence[str], lang: str | None = None) -> Tokens:
    """Cut texts into tokens, as the given language does, or else the first shipped one.

    >>> tokens = tokenise(["Don't go :)"])
    >>> tokens.start.tolist(), form_spellings(tokens)
    ([0, 2, 6, 9], ['do', 'nt', 'go', ':)'])
    """
    encoded = encode(texts)
    expect(len(encoded.codes) * _SHARE_OF_WORK)
    return scan_tokens(encoded, scanner_of(lang or shipped_languages()[0]))


@cache
def scanner_of(lang: str) -> Scanner:
    unspaced = language(lang).settings["unspaced"]
    table = with_uncased(characters(), unspaced) if unspaced else characters()
    return Scanner(table, marks(lang), index_of(np.empty(0, np.int64)), bool(unspaced))


@inlined
def scan_tokens(texts: Encoded, scanner: Scanner) -> Tokens:
    room, size = 64, (texts.stops - texts.starts).sum()
    while room <= size:  # the same for like batches, so that memory is reused
        room *= 2
    out = Scanned(
        np.empty(len(texts.starts) + 1, np.int32),
        np.empty(room, np.int32),
        np.empty(room, np.int32),
        np.empty(room, np.uint8),
        np.empty(room, np.uint8),
        np.empty(room, np.int64),
        np.empty(room, np.int32),
        np.empty(LONGEST_FOLD * room, np.int32),
        np.empty((LONGEST_HASHTAG + 1, 2), np.int32),
    )
    n = scan(texts, scanner, out)
    form, first_token = number_distinct(out.key[:n])
    return Tokens(
        out.bounds,
        out.start[:n],
        out.end[:n],
        out.kind[:n],
        out.style[:n],
        out.key[:n],
        out.letter_bounds[: n + 1],
        out.letters[: out.letter_bounds[n]],
        form,
        first_token,
    )


def form_spellings(tokens: Tokens) -> list[str]:
    """The folded letters of each form."""
    letters = tokens.letters.tobytes().decode("utf-32-le")
    starts = tokens.letter_bounds[tokens.first_token].tolist()
    ends = tokens.letter_bounds[tokens.first_token + 1].tolist()
    return [letters[start:end] for start, end in zip(starts, ends, strict=True)]


def owners(bounds: Array) -> Array:
    """For rows grouped by `bounds`, the group of each row, as int32."""
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


def single_keys(words: Sequence[str], lang: str) -> Array:
    """The int64 key of each word, or -1 where it is not exactly one token."""
    parts = []
    for start in range(0, len(words), _BATCH_WORDS):
        tokens = tokenise(words[start : start + _BATCH_WORDS], lang)
        keys = np.append(tokens.key, -1)[tokens.bounds[:-1]]
        parts.append(np.where(np.diff(tokens.bounds) == 1, keys, -1))
    return np.concatenate([np.empty(0, np.int64), *parts])
