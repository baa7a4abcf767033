"""Finds each text's language."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from sentail.languages import language
from sentail.text import characters as ch
from sentail.text.batches import batch_slices
from sentail.text.characters import Characters, class_of
from sentail.text.kernels import Array, kernel
from sentail.text.scanner.symbols import url_end

_AT, _UNDERSCORE = b"@_"


def route(texts: Sequence[str], codes: Sequence[str]) -> Array:
    """For each text, the place in `codes` of the language whose script has most of its letters.

    Links and mentions don't count, and of languages that tie the first wins. The result is uint8.

    >>> route(["good", "جيد", "123"], ["en", "ar"]).tolist()
    [0, 1, 0]
    """
    found = np.zeros(len(texts), np.uint8)
    for rows in batch_slices(texts):
        points = np.frombuffer("".join(texts[rows]).encode("utf-32-le", "surrogatepass"), np.int32)
        lengths = np.fromiter(map(len, texts[rows]), np.int64)
        tally = np.zeros(len(codes), np.int64)
        _route(points, lengths, ch.characters(), _scripts(tuple(codes)), tally, found[rows])
    return found


@cache
def _scripts(codes: tuple[str, ...]) -> Array:
    """By character, the place of the first language that writes it. Other letters get 0."""
    table, owner = ch.characters(), np.zeros(ch.TABLE_SIZE, np.uint8)
    first = np.where(table.folds < 0, table.expansions[np.maximum(-table.folds, 0)], table.folds)
    for place, code in reversed(list(enumerate(codes))):
        for low, high in language(code).settings["script"]:
            owner[(ord(low) <= first) & (first <= ord(high))] = place
    return owner


@kernel
def _route(
    codes: Array, lengths: Array, table: Characters, scripts: Array, tally: Array, out: Array
) -> None:
    stop = 0
    for text in range(len(lengths)):
        i, stop, skipping, inside = stop, stop + lengths[text], False, False
        while i < stop:
            kind = class_of(table, codes[i])
            end = i if inside else url_end(codes, i, stop, table)
            if kind < ch.DIGIT and end == i and not skipping:
                tally[scripts[min(codes[i], ch.TABLE_SIZE - 1)]] += 1
            elif kind > ch.SILENT and codes[i] != _UNDERSCORE:
                skipping = codes[i] == _AT and not inside
            i, inside = max(end, i + 1), kind <= ch.SILENT
        best = 0
        for place in range(len(tally)):
            best = place if tally[place] > tally[best] else best
        for place in range(len(tally)):
            tally[place] = 0
        out[text] = best
