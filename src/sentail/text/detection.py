"""The kernel that finds a text's language: its script first, then naive Bayes over its words.

A cost is minus the log of a chance, in eighths of a nat, so the cheapest language wins. Each script
has its own languages, and column N of a table of costs belongs to the Nth of them.
"""

from typing import NamedTuple

import numpy as np

from sentail.text import characters as ch
from sentail.text.characters import Characters, class_of
from sentail.text.encoding import Encoded
from sentail.text.kernels import Array, inlined, kernel, pipeline
from sentail.text.keys import EMPTY, Index, find, mix
from sentail.text.scanner.symbols import url_end

NAT = 8
NO_SCRIPT, OTHER_SCRIPT, LATIN = range(3)
SKIPPED = 1  # in `letters`: an accent or a joiner, which neither ends a word nor is part of its key
PLAIN_WEIGHT = 2  # of a letter of an alphabet
TRIGRAM_SHARE = 3  # a letter stands in three trigrams, so their costs are divided by this
_SHARE_IN_256THS = 256 // TRIGRAM_SHARE  # unlike a division, a product is done for all at once
_MOST_FOR_UNKNOWN = 5 * NAT
_LEAD, _MOST_LEAD = 13 * NAT, 60 * NAT  # reading stops at a lead that the rest is unlikely to undo
_AT, _UNDERSCORE, _NINE = b"@_9"
_LATIN_END = 0x200  # no other script has a letter below this
_NEVER = 1 << 30


class Alphabets(NamedTuple):
    """By code point."""

    letters: Array  # uint16: in lower case with its accents, or 0 if no word holds it
    scripts: Array  # uint8
    weights: Array  # uint8: how much it counts towards its script


class Detector(NamedTuple):
    characters: Characters
    alphabets: Alphabets
    words: Index
    word_costs: Array  # uint8, (words, columns)
    trigram_costs: Array  # uint8, (buckets, columns)
    # The rest are by script.
    buckets: Array  # int64, and one more: where its rows of `trigram_costs` start
    is_unspaced: Array  # bool: whether each letter is taken for a word
    widths: Array  # int64: how many of the columns are added up
    unknown_costs: Array  # int32, (scripts, columns): of a word that `words` lacks
    prior_costs: Array  # int32, (scripts, columns)
    answers: Array  # uint8, (scripts, columns): what to give for each language


@pipeline
def detect_encoded(detector: Detector, texts: Encoded) -> Array:
    """For each text, its language's item of `answers`, as uint8."""
    found, columns = np.empty(len(texts.starts), np.uint8), detector.answers.shape[1]
    tally = np.empty(len(detector.widths), np.int64)
    _detect(detector, texts, tally, np.empty(columns, np.int32), np.empty(columns, np.int32), found)
    return found


@kernel
def _detect(
    detector: Detector, texts: Encoded, tally: Array, costs: Array, spare: Array, out: Array
) -> None:
    for text in range(len(out)):
        start, stop = texts.starts[text], texts.stops[text]
        script, column = _main_script(detector, texts.codes, start, stop, tally), 0
        if detector.widths[script] > 1:
            column = _cheapest(detector, texts.codes, start, stop, script, costs, spare)
        out[text] = detector.answers[script, column] if column >= 0 else 0


@inlined
def _main_script(detector: Detector, codes: Array, i: int, stop: int, tally: Array) -> int:
    """That of most of the letters. A lone letter, as in an emoticon, does not count."""
    highest = 0
    for code in codes[i:stop]:
        highest |= code
    if highest < _LATIN_END and detector.widths[LATIN] > 1:
        return LATIN
    _, scripts, weights = detector.alphabets
    for script in range(len(tally)):
        tally[script] = 0
    while True:
        i = _word_start(detector, codes, i, stop)
        if i == stop:
            break
        script, weight = scripts[_clipped(codes[i])], 0
        while i < stop and _continues(detector.alphabets, _clipped(codes[i]), script):
            weight += weights[_clipped(codes[i])]
            i += 1
        tally[script] += weight if weight > PLAIN_WEIGHT else 0
    main = NO_SCRIPT
    for script in range(len(tally)):
        if tally[script] > tally[main]:
            main = script
    return main


@inlined
def _cheapest(
    detector: Detector, codes: Array, i: int, stop: int, script: int, costs: Array, spare: Array
) -> int:
    """The column of the likeliest language of `script`, or -1 if the text has no word in it."""
    letters, scripts, _ = detector.alphabets
    width, words, previous = detector.widths[script], 0, EMPTY
    for column in range(width):
        costs[column] = detector.prior_costs[script, column]
    while True:
        i = _word_start(detector, codes, i, stop)
        if i == stop:
            break
        start, own = i, scripts[_clipped(codes[i])]
        key, last, before, digits = EMPTY, 0, 0, 0
        while i < stop and _continues(detector.alphabets, _clipped(codes[i]), own):
            letter = letters[_clipped(codes[i])]
            i += 1
            if letter != SKIPPED and not letter == last == before:  # "sooooo" is "soo"
                key, last, before = mix(key, letter), letter, last
                digits += SKIPPED < letter <= _NINE
            if detector.is_unspaced[own]:
                break
        if own != script or 2 * digits >= i - start or key == previous:  # "bad bad bad"
            continue
        previous = key
        halved = int(words > 0 and _is_capitalised(detector.characters, codes, start, i))  # a name?
        row = find(detector.words, key)
        if row >= 0:
            for column in range(width):
                costs[column] += detector.word_costs[row, column] >> halved
        else:
            least = _spell(detector, codes, start, i, script, spare)
            for column in range(width):
                cost = min((spare[column] - least) * _SHARE_IN_256THS >> 8, _MOST_FOR_UNKNOWN)
                costs[column] += cost >> halved
        words += 1
        if words % 2 == 0 and _is_settled(costs, width, min(_LEAD + (stop - i) // 2, _MOST_LEAD)):
            break
    best, least = 0, _least(costs, width)
    while costs[best] > least:
        best += 1
    return best if words else -1


@inlined
def _spell(detector: Detector, codes: Array, start: int, end: int, script: int, out: Array) -> int:
    """Sum the costs of an unknown word's trigrams, and return the least sum."""
    width, last, before = detector.widths[script], 0, 0
    first, count = detector.buckets[script], detector.buckets[script + 1] - detector.buckets[script]
    for column in range(width):
        out[column] = TRIGRAM_SHARE * detector.unknown_costs[script, column]
    for i in range(start, min(end, start + 40) + 1 if count else start):
        letter = detector.alphabets.letters[_clipped(codes[i])] if i < end else 0
        if letter != SKIPPED and not letter == last == before:
            row = first + bucket_of(before, last, letter, count)
            for column in range(width):
                out[column] += detector.trigram_costs[row, column]
            last, before = letter, last
    return _least(out, width)


@inlined
def bucket_of(first: int, second: int, third: int, count: int) -> int:
    """Which of `count` rows holds a trigram. A word has 0 for a letter on either side."""
    return (mix(EMPTY, int(first) << 32 | int(second) << 16 | int(third)) >> 38) * count >> 24


@inlined
def _word_start(detector: Detector, codes: Array, i: int, stop: int) -> int:
    """The next letter or digit that is in no link or mention."""
    letters = detector.alphabets.letters
    while i < stop:
        if letters[_clipped(codes[i])] > SKIPPED:
            end = url_end(codes, i, stop, detector.characters)
            if end == i:
                break
            i = end
        elif codes[i] == _AT:
            i += 1
            while i < stop and (letters[_clipped(codes[i])] > 0 or codes[i] == _UNDERSCORE):
                i += 1
        else:
            i += 1
    return i


@inlined
def _continues(alphabets: Alphabets, code: int, script: int) -> bool:
    return bool(alphabets.scripts[code] == script or alphabets.letters[code] == SKIPPED)


@inlined
def _is_capitalised(table: Characters, codes: Array, start: int, end: int) -> bool:
    return class_of(table, codes[start]) == ch.UPPER and class_of(table, codes[end - 1]) != ch.UPPER


@inlined
def _is_settled(costs: Array, width: int, lead: int) -> bool:
    limit, close = _least(costs, width) + lead, 0
    for column in range(width):
        close += costs[column] < limit
    return close == 1


@inlined
def _least(costs: Array, width: int) -> int:
    least = _NEVER
    for column in range(width):
        least = min(least, costs[column])
    return least


@inlined
def _clipped(code: int) -> int:
    return min(code, ch.TABLE_SIZE - 1)
