"""Porter's stemmer (1980), with the later changes that NLTK makes. It gives the same stems."""

import re
from collections.abc import Callable


def _rules(listed: str) -> dict[str, str]:
    return {old: new for old, _, new in (rule.partition(">") for rule in listed.split())}


_IRREGULAR = _rules(
    "sky>sky skies>sky dying>die lying>lie tying>tie news>news innings>inning inning>inning "
    "outings>outing outing>outing cannings>canning canning>canning howe>howe proceed>proceed "
    "exceed>exceed succeed>succeed"
)
_PLURALS = _rules("sses>ss ies>i ss>ss s>")
_DOUBLE_SUFFIXES = _rules(
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e "
    "ousli>ous ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous "
    "aliti>al iviti>ive biliti>ble fulli>ful"
)
_MIDDLE_SUFFIXES = _rules("icate>ic ative> alize>al iciti>ic ical>ic ful> ness>")
_LAST_SUFFIXES = _rules(
    "al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize"
)


def porter_stem(word: str) -> str:
    """What a word shares with those that are derived from it.

    >>> porter_stem("election"), porter_stem("happily")
    ('elect', 'happili')
    """
    word = word.lower()
    if word in _IRREGULAR or len(word) <= 2:
        return _IRREGULAR.get(word, word)
    is_short = len(word) == 4 and word.endswith("ies")
    word = _without_tense(word[:-1] if is_short else _replaced(word, _PLURALS, lambda _: True))
    if word.endswith("y") and len(word) > 2 and _pattern(word[:-1]).endswith("c"):
        word = word[:-1] + "i"
    if word.endswith("alli") and _measure(word[:-4]):
        word = word[:-2]
    if word.endswith("logi"):
        word = word[:-1] if _measure(word[:-3]) else word
    else:
        word = _replaced(word, _DOUBLE_SUFFIXES, _measure)
    word = _replaced(word, _MIDDLE_SUFFIXES, _measure)
    if not word.endswith("ion") or word.endswith(("sion", "tion")):
        word = _replaced(word, _LAST_SUFFIXES, lambda stem: _measure(stem) > 1)
    if word.endswith("e") and _measure(word[:-1]) > _ends_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word


def _without_tense(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    stem = re.sub("(?:ed|ing)$", "", word)
    if stem == word or "v" not in _pattern(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem[-1:] == stem[-2:-1] and _pattern(stem).endswith("c"):
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" * (_measure(stem) == 1 and _ends_short(stem))


def _replaced(word: str, rules: dict[str, str], allows: Callable[[str], object]) -> str:
    """By the first rule whose suffix the word has, if its stem allows."""
    for old, new in rules.items():
        if word.endswith(old):
            return word.removesuffix(old) + new if allows(word.removesuffix(old)) else word
    return word


def _pattern(word: str) -> str:
    """c for each consonant, and v for each vowel."""
    kinds = ""
    for letter in word:
        kinds += "v" if letter in "aeiou" or (letter == "y" and kinds.endswith("c")) else "c"
    return kinds


def _measure(stem: str) -> int:
    return _pattern(stem).count("vc")


def _ends_short(stem: str) -> bool:
    pattern = _pattern(stem)
    return pattern == "vc" or (pattern.endswith("cvc") and stem[-1] not in "wxy")
