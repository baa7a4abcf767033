"""Mends the last word by the vocabulary: cuts up a hashtag, or joins what a line's end cut."""

from sentail.text import characters as ch
from sentail.text.characters import Characters, class_of, fold_of
from sentail.text.kernels import Array, inlined
from sentail.text.keys import EMPTY, Index, find, mix
from sentail.text.scanner.output import WORD, Scanned, emit, extend_key

LONGEST_HASHTAG = 30
_SHORTEST_HASHTAG, _LETTERS_A_WORD = 5, 3
_HYPHEN = ord("-")


@inlined
def split_hashtag(words: Index, out: Scanned, t: int) -> int:
    """Cut an unknown token into the fewest known words, if there is a way. Returns the next token.

    `out.cuts` holds, for each letter, how many words follow from it and where the first ends.
    """
    start, first = out.start[t], out.letter_bounds[t]
    size, cuts = out.letter_bounds[t + 1] - first, out.cuts
    is_plain = out.kind[t] == WORD and out.end[t] - start == size
    if not (is_plain and _SHORTEST_HASHTAG <= size <= LONGEST_HASHTAG):
        return t + 1
    cuts[size, 0] = 0
    for i in range(size - 1, -1, -1):
        key, cuts[i, 0] = EMPTY, LONGEST_HASHTAG
        for end in range(i + 1, size + 1):
            key = mix(key, out.letters[first + end - 1])
            if end > i + 1 and cuts[end, 0] < cuts[i, 0] and find(words, key) >= 0:
                cuts[i, 0], cuts[i, 1] = cuts[end, 0] + 1, end
    if cuts[0, 0] == 1 or cuts[0, 0] > (size + 1) // _LETTERS_A_WORD:
        return t + 1
    i = 0
    while i < size:
        t = emit(out, t, start + i, start + cuts[i, 1], WORD, first + cuts[i, 1])
        i = cuts[i, 1]
    return t


@inlined
def join_hyphenated(codes: Array, table: Characters, words: Index, out: Scanned, t: int) -> bool:
    """Make one token of `t` and the one before, if they are a known word that was hyphenated."""
    hyphen = out.end[t - 1] - 1
    is_cut = out.start[t - 1] == hyphen == out.end[t - 2] and out.kind[t - 2] == WORD
    if not (is_cut and fold_of(table, codes[hyphen]) == _HYPHEN):
        return False
    first, end = out.letter_bounds[t], out.letter_bounds[t + 1]
    key = extend_key(out.key[t - 2], out.letters, first, end)
    if class_of(table, codes[out.start[t]]) != ch.LOWER or find(words, key) < 0:
        return False
    for k in range(first, end):
        out.letters[k - 1] = out.letters[k]
    out.end[t - 2], out.key[t - 2], out.letter_bounds[t - 1] = out.end[t], key, end - 1
    return True
