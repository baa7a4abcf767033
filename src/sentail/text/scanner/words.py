"""Scans a word or a number, and folds its letters."""

from sentail.text import characters as ch
from sentail.text.characters import Characters, class_at, class_of, fold_at, fold_of
from sentail.text.kernels import Array, inlined
from sentail.text.keys import EMPTY, find, mix
from sentail.text.marks import Marks
from sentail.text.scanner.output import (
    CAPITALISED,
    IN_CAPITALS,
    LONGEST_RUN,
    NUMBER,
    STRETCHED,
    WORD,
    Scanned,
    emit,
    emit_keyed,
    extend_key,
)

_APOSTROPHE, _COLON, _COMMA, _DOT, _N, _T = b"':,.nt"


@inlined
def scan_word(
    codes: Array,
    start: int,
    stop: int,
    table: Characters,
    marks: Marks,
    out: Scanned,
    t: int,
    tag: int,
) -> int:
    """Emit the word or number at `start`, and say where it ends."""
    k = first = out.letter_bounds[t]
    opening = previous = class_of(table, codes[start])
    usual = ch.UNCASED if opening == ch.UNCASED else ch.LOWER
    i, run, last, stretched, key = start, 0, 0, False, EMPTY
    while i < stop and opening <= ch.UNCASED:  # plain letters, which are all that most words have
        kind, letter = class_of(table, codes[i]), fold_of(table, codes[i])
        longer_run = run * (letter == last) + 1
        if ((kind != usual) & (i > start)) | (letter < 0) | (longer_run >= LONGEST_RUN):
            break
        last = out.letters[k] = letter
        key, run, previous, i, k = mix(key, letter), longer_run, kind, i + 1, k + 1
    keyed, digits_only = k, i == start
    while i < stop:
        kind, letter = class_of(table, codes[i]), fold_of(table, codes[i])
        if kind > ch.SILENT:
            if kind != ch.SYMBOL or not _is_inside_word(codes, i, stop, table, previous, last):
                break
        elif kind == ch.SILENT:
            i += 1
            continue
        elif kind != previous and kind != ch.MARK:
            if (kind == ch.UNCASED) != (opening == ch.UNCASED):
                break
            if tag and previous == ch.LOWER and kind == ch.UPPER:  # #SoHappy
                break
        digits_only &= kind == ch.DIGIT or kind == ch.SYMBOL
        if letter < 0:
            for place in range(-letter, -letter + ch.LONGEST_FOLD):
                if table.expansions[place] == 0:
                    break
                last = out.letters[k] = table.expansions[place]
                k += 1
            run = 1
        else:
            run = run + 1 if letter == last and kind != ch.DIGIT else 1
            stretched |= run >= LONGEST_RUN
            if run <= LONGEST_RUN:
                last = out.letters[k] = letter
                k += 1
        previous = kind
        i += 1
    if last == _N and _is_apostrophe_t(codes, i, stop, table):
        if k > first + 1:  # leave the n of "don't" for the next token
            i, k = i - 1, k - 1
        else:  # "n't" is one form with the "nt" of "dont"
            out.letters[k] = _T
            i, k = i + 2, k + 1
    if k < keyed:
        key, keyed = EMPTY, first
    key = extend_key(key, out.letters, keyed, k)
    emit_keyed(out, t, start, i, NUMBER if digits_only else WORD, k, key)
    out.style[t] = (CAPITALISED if opening == ch.UPPER else 0) | (STRETCHED if stretched else 0)
    if opening == ch.UPPER and i > start + 1 and class_of(table, codes[i - 1]) == ch.UPPER:
        out.style[t] |= IN_CAPITALS
    return i


@inlined
def letter_end(codes: Array, start: int, stop: int, table: Characters) -> int:
    """Where the letter at `start` ends, with its marks."""
    end = start + 1
    while ch.MARK <= class_at(codes, end, stop, table) <= ch.SILENT:
        end += 1
    return end


@inlined
def _is_inside_word(
    codes: Array, i: int, stop: int, table: Characters, previous: int, last: int
) -> bool:
    """Whether a symbol is a separator in a number, or an apostrophe in a non-Latin word."""
    symbol, following = fold_of(table, codes[i]), class_at(codes, i + 1, stop, table)
    if previous == ch.DIGIT:
        return following == ch.DIGIT and symbol in (_DOT, _COMMA, _COLON)
    return symbol == _APOSTROPHE and last >= 0x370 and following == ch.LOWER


@inlined
def _is_apostrophe_t(codes: Array, i: int, stop: int, table: Characters) -> bool:
    return (
        fold_at(codes, i, stop, table) == _APOSTROPHE
        and fold_at(codes, i + 1, stop, table) == _T
        and class_at(codes, i + 2, stop, table) > ch.MARK
    )


@inlined
def split_fused(marks: Marks, out: Scanned, t: int) -> int:
    row = find(marks.fused, out.key[t])
    if row < 0:
        return t + 1
    tail, end, letter_end, style = (
        marks.tails[row],
        out.end[t],
        out.letter_bounds[t + 1],
        out.style[t],
    )
    emit(out, t, out.start[t], end - tail, WORD, letter_end - tail)
    out.style[t] = style
    return emit(out, t + 1, end - tail, end, WORD, letter_end)
