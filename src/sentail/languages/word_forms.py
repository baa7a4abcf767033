"""What a language may know of its words' forms beyond its lists. By default, nothing."""

import re
from typing import NamedTuple

_SHORTEST_INFLECTED = 3


class Inflections(NamedTuple):
    pairs: list[tuple[str, str]]  # forms with their lemmas
    are_verbs: bool = False


class Shape(NamedTuple):
    """What a form's own letters show."""

    bare: str  # the form without an attached conjunction
    stem: str  # without any affix
    skeleton: str  # what a verb, its verbal noun and its adverb share
    kinds: tuple[str, ...] = ()  # "past", "definite", "comparative"...
    preposition: str = ""  # an attached one
    negates: str = ""  # "happy", for "unhappy"


class WordForms:
    """A language overrides these in a class named `Forms`, in its own word_forms.py."""

    def inflections(self, dictionary: dict[str, str], corrected: set[str]) -> list[Inflections]:
        """A dictionary's entries, the likeliest readings first.

        Of entries that fold to the same letters, lower case wins, and then a headword.
        `corrected` holds the lemmas in lemmas.txt, which stay words of their own.
        """
        pairs = [
            pair for pair in dictionary.items() if pair[0][:1].isalpha() and pair[1][:1].isalpha()
        ]
        pairs.sort(key=lambda pair: 2 * (not pair[0].islower()) + (pair[0] != pair[1]))
        return [Inflections(pairs)]

    def guessed_forms(self, word: str) -> list[str]:
        """A word's regular inflections. Many are no words at all, and some are other words."""
        return []

    def attesting_pairs(self, word: str) -> list[tuple[str, str]]:
        """Pairs of forms. If a dictionary lists both, the first is surely a form of `word`."""
        return []

    def may_be_derived(self, form: str) -> bool:
        """Whether a guessed form is as likely to be a new word as an inflection: "killer"."""
        return False

    def root(self, lemma: str) -> str:
        """What related words share."""
        return lemma

    def has_article(self, form: str, lemma: str) -> bool:
        """Whether a folded form carries an attached article."""
        return False

    def looks_like_verb(self, form: str) -> bool:
        """For a folded form that no dictionary lists."""
        return False

    def shape(self, form: str, lemma: str, is_verb: bool) -> Shape:
        """For a folded form and its folded lemma, which is "" if no dictionary lists the form."""
        return Shape(form, lemma or form, lemma or form)


class ListedInflections(WordForms):
    """The rules of an inflections.txt, which common/inflections.txt explains.

    They never make a form that stands `apart`, as a word of its own.

    >>> ListedInflections([("o", ["a", "os"])], apart={"cara"}).guessed_forms("caro")
    ['caros']
    """

    def __init__(self, lines: list[tuple[str, list[str]]], apart: set[str]) -> None:
        self._apart = apart
        self._rules = [
            (re.compile(heading.split()[0] + "$"), heading.endswith(" any"), endings)
            for heading, endings in lines
        ]

    def guessed_forms(self, word: str, *, safe_only: bool = False) -> list[str]:
        forms = (
            word[: match.start()] + ("" if ending == "-" else match.expand(ending))
            for pattern, is_safe, endings in self._rules
            if (is_safe or not safe_only) and (match := pattern.search(word))
            for ending in endings
        )
        return [
            form
            for form in forms
            if min(len(form), len(word)) >= _SHORTEST_INFLECTED and form not in self._apart
        ]

    def attesting_pairs(self, word: str) -> list[tuple[str, str]]:
        return [(form, word) for form in self.guessed_forms(word)]
