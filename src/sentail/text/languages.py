"""Language codes, and telling Arabic from English."""

from collections.abc import Sequence

import numpy as np

from sentail.errors import unknown_choice
from sentail.text.batches import batch_slices
from sentail.text.kernels import Array
from sentail.text.scanner import WORD
from sentail.text.tokens import tokenise

SHIPPED_LANGUAGES = ("en", "ar")
LANGUAGE_NAMES = {"en": "English", "ar": "Arabic"}


def checked_language(lang: str) -> str:
    """`lang`, if there is a dictionary for it."""
    if lang not in SHIPPED_LANGUAGES:
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        if lang not in SUPPORTED_LANGUAGES:
            raise unknown_choice("language", lang, sorted(SUPPORTED_LANGUAGES))
    return lang


def arabic_rows(texts: Sequence[str]) -> Array:
    """Whether most of each text's letters are Arabic, links and mentions aside."""
    return np.concatenate([tokenise(texts[rows]).arabic for rows in batch_slices(texts)])


def arabic_surplus(texts: Sequence[str]) -> int:
    """How many more Arabic letters than others the texts have, links and mentions aside."""
    surplus = 0
    for rows in batch_slices(texts):
        tokens = tokenise(texts[rows])
        words = np.flatnonzero(tokens.kind == WORD)
        arabic = tokens.letters[tokens.letter_bounds[words]] >> 8 == 0x06
        surplus += int((np.diff(tokens.letter_bounds)[words] * np.where(arabic, 1, -1)).sum())
    return surplus


def corpus_language(texts: Sequence[str]) -> str:
    """Arabic or English by the majority of letters, and English where there are none."""
    return "ar" if arabic_surplus(texts) > 0 else "en"
