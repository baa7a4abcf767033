"""Guesses a word's regular inflections, which a dictionary may lack or file under another word."""

import re

from sentail.text.arabic import conjugated

_SHORTEST_STEM = 3
_MUST_DOUBLE = re.compile("[^aeiou]*[aeiou][^aeiouswxy]")  # "scared" is no form of "scar"
_VERB_LETTERS = range(2, 7)
_ARABIC_NOUN = ("{}ة", "{}ين", "{}ون", "{}ات", "ال{}", "بال{}")
_ARABIC_OBJECTS = ("ني", "تني", "ته", "تها", "تنا", "ي")


def guessed_forms(word: str, lang: str) -> list[str]:
    """Many of these are no words at all, and some are other words: the caller must choose."""
    if not word.isalpha() or lang not in ("en", "ar") or word.isascii() != (lang == "en"):
        return []
    return _english(word) if lang == "en" else _arabic(word)


def telling_pairs(word: str, lang: str) -> list[tuple[str, str]]:
    """Pairs of forms. If a dictionary lists both, the first is surely a form of `word`.

    So "coolest" vouches for "cooler", and عجبتني for عجبني, though that is filed under أعجب.
    """
    if lang == "ar":
        return [(word + "ني", word + "تني")]
    return [(stem + "er", stem + "est") for stem in _stems(word)] if lang == "en" else []


def _english(word: str) -> list[str]:
    if len(word) < _SHORTEST_STEM:
        return []
    endings = ("es", "ed", "ing", "er", "est")
    return [word + "s", *(stem + ending for stem in _stems(word) for ending in endings)]


def _stems(word: str) -> list[str]:
    if word.endswith("e"):
        return [word[:-1]]
    if _MUST_DOUBLE.fullmatch(word):
        return [word + word[-1]]
    return [word, word[:-1] + "i" if word.endswith("y") else word + word[-1]]


def _arabic(word: str) -> list[str]:
    verbs = conjugated(word) if len(word) in _VERB_LETTERS else []
    return [
        *(form.format(word) for form in _ARABIC_NOUN),
        *verbs,
        *(word + ending for ending in _ARABIC_OBJECTS),
    ]
