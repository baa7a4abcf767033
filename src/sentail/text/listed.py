"""Looks words up in the languages' lists in plain Python, for readers of a single string."""

from functools import cache

from sentail.languages import language, shipped_languages

# A run of letters, with the vowel signs of U+064B to U+0652, which `re` takes for no letters.
WORD = r"[^\W\d_]+(?:[\u064b-\u0652]+[^\W\d_]*)*"


def fold(text: str) -> str:
    """Text in lower case, with the letters that each `spelling.txt` holds alike made one.

    >>> fold("Don’t")
    "don't"
    """
    return text.lower() if text.isascii() else text.lower().translate(_spelling())


def listing_languages(name: str) -> list[dict[str, list[str]]]:
    """The lists in NAME.txt of each shipped language that has one, the likeliest first."""
    return [lists for code in shipped_languages() if (lists := language(code).lists(name))]


@cache
def _spelling() -> dict[int, str]:
    return {
        ord(letter): "" if heading == "silent" else heading
        for lists in listing_languages("spelling")
        for heading, letters in lists.items()
        for letter in letters
    }
