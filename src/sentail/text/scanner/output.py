"""The scanner's tokens, and how one is written down."""

from typing import NamedTuple

from sentail.text.characters import Characters
from sentail.text.kernels import Array, inlined
from sentail.text.keys import EMPTY, Index, mix
from sentail.text.marks import Marks

# Kinds of token. Those up to EMOJI count as words.
WORD, NUMBER, EMOJI, URL, MENTION, PUNCTUATION = range(6)
# Bits of a token's style.
CAPITALISED, STRETCHED, STARTS_LINE, HASHTAG, IN_CAPITALS, UNSPACED = 1, 2, 4, 8, 16, 32
LONGEST_RUN = 3  # longer runs of a letter fold to this many


class Scanner(NamedTuple):
    """What the scanner knows."""

    characters: Characters
    marks: Marks
    words: Index  # the forms of a vocabulary, or none
    unspaced: bool  # whether each UNCASED letter is a token


class Scanned(NamedTuple):
    """One row a token. Its folded letters lie in `letters`, between its two `letter_bounds`."""

    bounds: Array  # by text
    start: Array
    end: Array
    kind: Array
    style: Array
    key: Array
    letter_bounds: Array
    letters: Array
    cuts: Array  # room for `split_hashtag` to work in


@inlined
def emit(out: Scanned, t: int, start: int, end: int, kind: int, letter_end: int) -> int:
    key = extend_key(EMPTY, out.letters, out.letter_bounds[t], letter_end)
    return emit_keyed(out, t, start, end, kind, letter_end, key)


@inlined
def extend_key(key: int, letters: Array, start: int, end: int) -> int:
    for k in range(start, end):
        key = mix(key, letters[k])
    return key


@inlined
def emit_keyed(
    out: Scanned, t: int, start: int, end: int, kind: int, letter_end: int, key: int
) -> int:
    out.start[t], out.end[t], out.kind[t], out.style[t], out.key[t] = start, end, kind, 0, key
    out.letter_bounds[t + 1] = letter_end
    return t + 1


@inlined
def emit_one(out: Scanned, t: int, start: int, end: int, kind: int, letter: int) -> int:
    """Emit a token of one letter. Links and mentions take two, to differ from the bare mark."""
    k = out.letter_bounds[t]
    out.letters[k] = out.letters[k + 1] = letter
    return emit(out, t, start, end, kind, k + (2 if URL <= kind <= MENTION else 1))
