"""Finds each text's language."""

from collections.abc import Sequence

import numpy as np

from sentail.languages import language, shipped_languages
from sentail.text.batches import batch_slices
from sentail.text.detection import Detector, detect_encoded
from sentail.text.detectors import detector_of, script_detector_of
from sentail.text.encoding import Encoded, encode
from sentail.text.kernels import Array, Tables

UNREAD = "und"  # ISO 639's "undetermined": the code of a text in none of the languages read


def route(texts: Sequence[str], codes: Sequence[str]) -> Array:
    """For each text, the place of its language in `codes`, or `len(codes)` if it is in another.

    Links and mentions don't count, and a text with no letters gets 0. The result is uint8.

    >>> route(["good", "جيد", "123", "Bardzo dobry hotel"], ["en", "ar"]).tolist()
    [0, 1, 0, 2]
    """
    return _answers(detector_of(tuple(codes)), texts)


def route_encoded(texts: Encoded, codes: tuple[str, ...]) -> Array:
    """`route`, for one batch."""
    return detect_encoded(detector_of(codes), texts)


def route_by_script(texts: Sequence[str], codes: Sequence[str]) -> Array:
    """For each text, the place in `codes` of the first language that writes most of its letters.

    >>> route_by_script(["Bardzo dobry", "خیلی خوب بود"], ["en", "ar"]).tolist()
    [0, 1]
    """
    return _answers(script_detector_of(tuple(codes)), texts)


def letters_by_language(texts: Sequence[str]) -> Array:
    """How much of the texts is in each shipped language. An unread text counts by its script."""
    codes, lengths = shipped_languages(), [*map(len, texts)]
    found = route(texts, codes)
    nearest = np.where(found < len(codes), found, route_by_script(texts, codes))
    return np.bincount(nearest, lengths, len(codes))


def corpus_language(texts: Sequence[str]) -> str:
    """The shipped language that most of a corpus is in."""
    return shipped_languages()[int(letters_by_language(texts).argmax())]


def right_to_left(texts: Sequence[str]) -> Array:
    """Whether each text is in a script that is written from the right."""
    codes = shipped_languages()
    directions = np.array([language(code).settings["right_to_left"] for code in codes])
    return np.asarray(directions[route_by_script(texts, codes)])


def _answers(detector: Tables[Detector], texts: Sequence[str]) -> Array:
    if len(texts) == 1:
        return detect_encoded(detector, encode(texts))
    batches = (encode(texts[rows]) for rows in batch_slices(texts))
    return np.concatenate([detect_encoded(detector, batch) for batch in batches])
