"""Finds each text's language."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from sentail.languages import language, shipped_languages
from sentail.text import characters as ch
from sentail.text.batches import batch_slices
from sentail.text.characters import Characters, class_of
from sentail.text.encoding import Encoded, encode
from sentail.text.kernels import Array, kernel
from sentail.text.scanner.symbols import url_end

_AT, _UNDERSCORE = b"@_"


def route(texts: Sequence[str], codes: Sequence[str]) -> Array:
    """For each text, the place in `codes` of the language whose script has most of its letters.

    Links and mentions don't count, and of languages that tie the first wins. The result is uint8.

    >>> route(["good", "جيد", "123"], ["en", "ar"]).tolist()
    [0, 1, 0]
    """
    batches = (encode(texts[rows]) for rows in batch_slices(texts))
    return np.concatenate([route_encoded(batch, tuple(codes)) for batch in batches])


def route_encoded(texts: Encoded, codes: tuple[str, ...]) -> Array:
    """`route`, for one batch."""
    found, tally = np.empty(len(texts.starts), np.uint8), np.empty(len(codes), np.int64)
    _route(texts, ch.characters(), _scripts(codes), tally, found)
    return found


def corpus_language(texts: Sequence[str]) -> str:
    """The shipped language that most of a corpus is in."""
    codes, lengths = shipped_languages(), [*map(len, texts)]
    return codes[int(np.bincount(route(texts, codes), lengths, len(codes)).argmax())]


def right_to_left(texts: Sequence[str]) -> Array:
    """Whether each text is in a language that is written from the right."""
    codes = shipped_languages()
    directions = np.array([language(code).settings["right_to_left"] for code in codes])
    return np.asarray(directions[route(texts, codes)])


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
def _route(texts: Encoded, table: Characters, scripts: Array, tally: Array, out: Array) -> None:
    codes = texts.codes
    for text in range(len(out)):
        i, stop, in_mention = texts.starts[text], texts.stops[text], False
        for place in range(len(tally)):
            tally[place] = 0
        highest = 0
        for code in codes[i:stop]:
            highest |= code
        if highest < 128 and scripts[_AT + 1] == 0:  # all in the first language's script
            i = stop
        while i < stop:
            start, i = i, url_end(codes, i, stop, table)
            while i < stop and (class_of(table, codes[i]) <= ch.SILENT or codes[i] == _UNDERSCORE):
                is_letter = class_of(table, codes[i]) < ch.DIGIT and not in_mention
                tally[scripts[min(codes[i], ch.TABLE_SIZE - 1)]] += is_letter
                i += 1
            in_mention = i == start and codes[i] == _AT
            i += 1
        out[text] = 0
        for place in range(len(tally)):
            if tally[place] > tally[out[text]]:
                out[text] = place
