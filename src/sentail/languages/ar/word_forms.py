"""Arabic inflections, roots, the article and the look of a verb."""

import re

from sentail.languages.ar.dictionary import conjugated, mended
from sentail.languages.ar.roots import isri_root
from sentail.languages.ar.shapes import shape_of
from sentail.languages.word_forms import Inflections, Shape, WordForms

_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)")
_PRESENT = re.compile("[وف]?[سب]?ي...")
_VERB_LETTERS = range(2, 7)
_NOUN_FORMS = ("{}ة", "{}ين", "{}ون", "{}ات", "ال{}", "بال{}")
_OBJECTS = ("ني", "تني", "ته", "تها", "تنا", "ي")


class Forms(WordForms):
    def inflections(self, dictionary: dict[str, str], corrected: set[str]) -> list[Inflections]:
        return [Inflections(*group) for group in mended(dictionary, corrected)]

    def guessed_forms(self, word: str) -> list[str]:
        if not word.isalpha() or word.isascii():
            return []
        return [
            *(form.format(word) for form in _NOUN_FORMS),
            *(conjugated(word) if len(word) in _VERB_LETTERS else []),
            *(word + ending for ending in _OBJECTS),
        ]

    def attesting_pairs(self, word: str) -> list[tuple[str, str]]:
        return [(word + "ني", word + "تني")]  # عجبني is filed under أعجب, but عجبتني is not

    def root(self, lemma: str) -> str:
        return isri_root(lemma)

    def has_article(self, form: str, lemma: str) -> bool:
        return bool(_ARTICLE.match(form)) and not lemma.startswith(("ال", "أل"))

    def looks_like_verb(self, form: str) -> bool:
        return bool(_PRESENT.match(form))

    def shape(self, form: str, lemma: str, is_verb: bool) -> Shape:
        return shape_of(form, lemma, is_verb)
