"""The words that a language uses most, from wordfreq."""

import unicodedata
from functools import cache

import wordfreq

from sentail.languages import Language

_RAREST = 5e-8  # rarer strings are mostly slips and names


@cache
def frequencies(code: str) -> dict[str, float]:
    """Each word's share of running text, the commonest first. With no code, there are none."""
    shares = wordfreq.get_frequency_dict(code) if code else {}
    return {word: share for word, share in shares.items() if share >= _RAREST and _is_word(word)}


def common_words(own: Language, count: int) -> list[str]:
    """The commonest words in a language's own script."""
    low_high = own.settings["script"]
    words = (
        word
        for word in frequencies(own.settings["frequencies"])
        if any(low <= unicodedata.normalize("NFKD", word)[0] <= high for low, high in low_high)
    )
    return [word for word, _ in zip(words, range(count), strict=False)]


def unaccented(word: str) -> str:
    """Without the marks that Latin and Cyrillic letters lose when typed in haste."""
    letters = unicodedata.normalize("NFD", word)
    return unicodedata.normalize(
        "NFC", "".join(c for c in letters if not "\u0300" <= c <= "\u036f")
    )


def _is_word(word: str) -> bool:
    return all(unicodedata.category(letter)[0] in "LM" for letter in word)
