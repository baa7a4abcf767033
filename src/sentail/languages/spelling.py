"""Looks words up in the languages' lists in plain Python, for readers of a single string."""

from functools import cache

from sentail.languages.language import language, shipped_languages

# A run of letters, with the vowel signs of U+064B to U+0652, which `re` takes for no letters.
WORD = r"[^\W\d_]+(?:[\u064b-\u0652]+[^\W\d_]*)*"


def fold(text: str) -> str:
    """Text in lower case, with the letters that each `spelling.txt` holds alike made one.

    >>> fold("Don’t")
    "don't"
    """
    text = text.lower()
    if not text.isascii():
        for letter, same in _spelling():  # several times as fast as str.translate
            text = text.replace(letter, same)
    return text


def listing_languages(name: str) -> list[dict[str, list[str]]]:
    """The lists in NAME.txt of each shipped language that has one, the likeliest first."""
    return [lists for code in shipped_languages() if (lists := language(code).lists(name))]


@cache
def _spelling() -> list[tuple[str, str]]:
    return [
        (letter, "" if heading == "silent" else heading)
        for lists in listing_languages("spelling")
        for heading, letters in lists.items()
        for letter in letters
    ]
