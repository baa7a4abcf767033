"""English inflections and stems."""

import re
from functools import cached_property
from typing import Any

from sentail.languages.word_forms import WordForms

_SHORTEST_STEM = 3
_MUST_DOUBLE = re.compile("[^aeiou]*[aeiou][^aeiouswxy]")  # "scared" is no form of "scar"


class Forms(WordForms):
    def guessed_forms(self, word: str) -> list[str]:
        if len(word) < _SHORTEST_STEM or not (word.isalpha() and word.isascii()):
            return []
        endings = ("es", "ed", "ing", "er", "est")
        return [word + "s", *(stem + ending for stem in _stems(word) for ending in endings)]

    def attesting_pairs(self, word: str) -> list[tuple[str, str]]:
        return [(stem + "er", stem + "est") for stem in _stems(word)]

    def may_be_derived(self, form: str) -> bool:
        return form.endswith("er")

    def root(self, lemma: str) -> str:
        return str(self._porter.stem(lemma))

    @cached_property
    def _porter(self) -> Any:
        from nltk.stem import PorterStemmer

        return PorterStemmer()


def _stems(word: str) -> list[str]:
    if word.endswith("e"):
        return [word[:-1]]
    if _MUST_DOUBLE.fullmatch(word):
        return [word + word[-1]]
    return [word, word[:-1] + "i" if word.endswith("y") else word + word[-1]]
