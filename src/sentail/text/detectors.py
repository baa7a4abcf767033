"""Fits the shipped table of languages to those that a caller reads.

The table is built by scripts/build_detector.py. A language that it lacks is known by its folder.
"""

from functools import cache

import numpy as np

from sentail.languages import COMMON, language
from sentail.text import characters as ch
from sentail.text.detection import NAT, NO_SCRIPT, SKIPPED, Alphabets, Detector
from sentail.text.kernels import Array, Tables
from sentail.text.keys import index_of, key_of, rows_of

TABLE = COMMON.folder / "detector.npz"
_UNREAD_COST = 3 * NAT  # beforehand, of a language that the caller does not read
_NEVER = 1 << 28
# Of a language known by its stop words: what another word costs it, and what one costs the rest.
_UNLISTED_COST, _LISTED_COST = 3 * NAT, 6 * NAT


@cache
def detector_of(codes: tuple[str, ...]) -> Tables[Detector]:
    """Answers with a place in `codes`, or with `len(codes)` for any other language."""
    detector, shipped = _shipped()
    columns, unread = [list(own) for own in shipped], len(codes)
    for code in codes:
        if not any(code in own for own in columns):
            detector, is_known = _with_language(detector, columns, code)
            if not is_known:  # nothing tells it, so it gets what no other language claims
                unread = min(unread, codes.index(code))
    shape = len(columns), detector.word_costs.shape[1]
    answers, priors = np.full(shape, unread, np.uint8), np.full(shape, _UNREAD_COST, np.int32)
    readers = {other: code for code in codes for other in language(code).settings["also_reads"]}
    for script, own in enumerate(columns):
        for column, code in enumerate(own):
            code = code if code in codes else readers.get(code, code)
            if code in codes:
                answers[script, column] = codes.index(code)
                priors[script, column] = -NAT * language(code).settings["head_start"]
    answers[NO_SCRIPT] = 0
    widths = np.array([*map(len, columns)], np.int64)
    # Columns that no language has never win. Adding a full row is quicker than adding most of one.
    is_spare = np.arange(shape[1]) >= widths[:, None]
    return Tables(
        detector._replace(
            widths=np.where(2 * widths > shape[1], shape[1], widths),
            unknown_costs=np.where(is_spare, _NEVER, detector.unknown_costs),
            prior_costs=np.where(is_spare, _NEVER, priors),
            answers=answers,
        )
    )


@cache
def script_detector_of(codes: tuple[str, ...]) -> Tables[Detector]:
    """Answers with the place of the first language that writes a text's script, or else with 0."""
    detector, _ = _shipped()
    scripts = np.where(detector.alphabets.scripts == NO_SCRIPT, NO_SCRIPT, 1).astype(np.uint8)
    for place, code in reversed(list(enumerate(codes))):
        scripts[_letters_of(code)] = 1 + place
    count = len(codes) + 2
    return Tables(
        detector._replace(
            alphabets=detector.alphabets._replace(scripts=scripts),
            widths=np.ones(count, np.int64),
            answers=np.arange(-1, count - 1).clip(0).astype(np.uint8).reshape(count, 1),
        )
    )


@cache
def _shipped() -> tuple[Detector, list[list[str]]]:
    """A detector that has no answers yet, and each script's languages."""
    with np.load(TABLE) as stored:
        unknown = stored["unknown_costs"]
        detector = Detector(
            ch.characters(),
            Alphabets(*(stored[name] for name in Alphabets._fields)),
            index_of(stored["keys"]),
            word_costs=stored["word_costs"],
            trigram_costs=stored["trigram_costs"],
            buckets=stored["buckets"],
            is_unspaced=stored["is_unspaced"],
            widths=np.zeros(len(unknown), np.int64),
            unknown_costs=unknown,
            prior_costs=np.zeros_like(unknown),
            answers=np.zeros(unknown.shape, np.uint8),
        )
        return detector, [own.split() for own in stored["languages"].tolist()]


def _letters_of(code: str) -> Array:
    """By code point, whether it is a letter in the language's `script` setting."""
    letters, _, weights = _shipped()[0].alphabets
    table, own = ch.characters(), np.zeros(ch.TABLE_SIZE, np.bool_)
    folded = np.where(table.folds < 0, table.expansions[np.maximum(-table.folds, 0)], table.folds)
    for low, high in language(code).settings["script"]:
        own |= (ord(low) <= folded) & (folded <= ord(high))
    return np.asarray(own & (letters > SKIPPED) & (weights > 0))


def _with_language(
    detector: Detector, columns: list[list[str]], code: str
) -> tuple[Detector, bool]:
    """Add a language to `columns` by its script or its stop words. Says if either tells it."""
    own, scripts = _letters_of(code), detector.alphabets.scripts
    script = int(np.bincount(scripts[own], minlength=1).argmax())
    if not columns[script]:
        columns.append([code])
        scripts = np.where(own, len(columns) - 1, scripts).astype(np.uint8)
        return detector._replace(
            alphabets=detector.alphabets._replace(scripts=scripts),
            is_unspaced=np.append(detector.is_unspaced, False),
            buckets=np.append(detector.buckets, detector.buckets[-1]),
            unknown_costs=np.pad(detector.unknown_costs, ((0, 1), (0, 0))),
        ), True
    if not (stop_words := language(code).items("stopwords")):
        return detector, False
    columns[script].append(code)
    return _with_stop_words(detector, script, len(columns[script]) - 1, stop_words), True


def _with_stop_words(detector: Detector, script: int, column: int, words: list[str]) -> Detector:
    letters = detector.alphabets.letters
    spelled = (letters.take([*map(ord, word)], mode="clip").tolist() for word in words)
    own = np.unique([key_of("".join(chr(c) for c in word if c != SKIPPED)) for word in spelled])
    keys = np.union1d(detector.words.keys[:-1], own)
    index, wider = index_of(keys), ((0, 0), (0, 1))
    costs = np.full((len(keys), detector.word_costs.shape[1] + 1), _LISTED_COST, np.uint8)
    costs[rows_of(index, detector.words.keys[:-1]), :-1] = detector.word_costs
    costs[:, column] = _UNLISTED_COST
    costs[rows_of(index, own), column] = 0
    # It has no trigrams of its own, so it spells as well as the best of the others, nearly.
    trigrams = np.pad(detector.trigram_costs, wider)
    rows = trigrams[detector.buckets[script] : detector.buckets[script + 1]]
    rows[:, column] = np.quantile(rows[:, :column], 0.25, axis=1)
    unknown = np.pad(detector.unknown_costs, wider)
    return detector._replace(
        words=index, word_costs=costs, trigram_costs=trigrams, unknown_costs=unknown
    )
