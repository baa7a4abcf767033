"""English inflections and stems."""

import re

from sentail.languages.en.stems import porter_stem
from sentail.languages.word_forms import Shape, WordForms

_SHORTEST_STEM = 3
_MUST_DOUBLE = re.compile("[^aeiou]*[aeiou][^aeiouswxy]")  # "scared" is no form of "scar"
_NEGATED = re.compile("(?:un|i[nmlr]|dis|non)(.{4,})")
# The first ending that an inflected form has tells its kind. Any other is an irregular past.
_ENDINGS = (
    ("ing", "gerund"),
    ("s", "plural-or-verb"),
    ("er", "comparative"),
    ("est", "superlative"),
    ("men", "plural"),
    ("ren", "plural"),
)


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
        return porter_stem(lemma)

    def shape(self, form: str, lemma: str, is_verb: bool) -> Shape:
        stem, kinds = lemma or form, []
        if stem != form:
            kinds.append(next((kind for end, kind in _ENDINGS if form.endswith(end)), "past"))
        elif len(form) > 5 and form.endswith(("ing", "ed")):  # listed as words of their own
            kinds += ["gerund"] if form[-1] == "g" else ["past"] * (form[-3] != "e")
        skeleton = stem
        if lemma and len(form) > 5 and form.endswith("ly"):
            skeleton, kinds = form[:-2], ["adverb"]
        negated = _NEGATED.fullmatch(form)
        return Shape(form, stem, skeleton, tuple(kinds), "", negated[1] if negated else "")


def _stems(word: str) -> list[str]:
    if word.endswith("e"):
        return [word[:-1]]
    if _MUST_DOUBLE.fullmatch(word):
        return [word + word[-1]]
    return [word, word[:-1] + "i" if word.endswith("y") else word + word[-1]]
