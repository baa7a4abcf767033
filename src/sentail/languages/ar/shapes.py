"""What a folded Arabic form's letters show: its clitics, its stem, its tense and its number."""

import re

from sentail.languages.word_forms import Shape

_SHORTEST_STEM = 3
_ENDING = re.compile("(.{3,}?)[هتياء]*(?:ون|ين|ها|هم)?")
_DOUBLED = re.compile(r"(.)\1+")


def shape_of(form: str, lemma: str, is_verb: bool) -> Shape:
    """Take a form apart. Its lemma's first letter tells a clitic from a letter of the word.

    >>> shape_of("وبالقاهره", "قاهره", False)[3:5]
    (('attached-and', 'definite'), 'ب')
    """
    initial, kinds = lemma[:1], []
    bare = form
    if len(form) > 2 and form[0] in "وف" and form[0] != initial and (lemma or form[1:3] == "ال"):
        bare = form[1:]
        kinds += ["attached-and"] * (form[0] == "و")
    rest, preposition = bare, ""
    # ألغت and التقى only seem to start with the article.
    own_alef = is_verb and initial == bare[0] == "ا" and bare[2:3] != "ا"
    if len(bare) > _SHORTEST_STEM and not own_alef:
        rest, preposition, found = _after_prefixes(bare, initial)
        kinds += found
    if "definite" not in kinds:
        imperfect = len(rest) >= _SHORTEST_STEM and rest[0] in "يت" and rest[0] != initial
        if (is_verb and preposition not in ("ب", "ك")) or "attached-future" in kinds:
            kinds.append("verb")
        elif _is_dual(rest, lemma):
            kinds.append("dual")
        kinds += ["imperfect"] * imperfect
        if len(rest) > _SHORTEST_STEM and rest.endswith(("ته", "ها", "هم", *"ه" * is_verb)):
            kinds.append("suffixed")
    stem = ending[1] if (ending := _ENDING.fullmatch(rest)) else rest
    return Shape(bare, stem, _skeleton(stem), tuple(kinds), preposition)


def _after_prefixes(bare: str, initial: str) -> tuple[str, str, list[str]]:
    """The rest of a form, its preposition, and what its other prefixes show."""
    first, preposition = bare[0], ""
    if bare.startswith("لل"):
        return bare[2:], "ل", ["definite"]
    if first == "س" and initial not in ("", "س") and bare[1] in "يتن":
        return bare[1:], "", ["attached-future"]
    if first in "بكل" and (initial not in ("", first) or (bare[1:3] == "ال" and len(bare) > 5)):
        bare, preposition = bare[1:], first
    if bare.startswith("ال") and len(bare) > _SHORTEST_STEM:
        return bare[2:], preposition, ["definite"]
    return bare, preposition, []


def _is_dual(rest: str, lemma: str) -> bool:
    """ين after a longer lemma is mostly a plural."""
    if lemma.endswith("ه") and rest in (lemma[:-1] + "تان", lemma[:-1] + "تين"):
        return True
    return rest == lemma + "ان" or (rest == lemma + "ين" and len(lemma) == _SHORTEST_STEM)


def _skeleton(stem: str) -> str:
    """The same for يستنزف and استنزاف, or سجل and تسجيل."""
    size, initial = len(stem), stem[:1]
    if size == 5 and initial == "ت" and stem[3] == "ي":
        stem = stem[:3] + stem[4:]
    clipped = size == _SHORTEST_STEM and initial == "ي"  # لم يلق
    participle = size > _SHORTEST_STEM + 1 and initial == "م"  # منتقد
    if clipped or participle or (size > _SHORTEST_STEM and initial in "يتن"):
        stem = stem[1:]
    return _DOUBLED.sub(r"\1", stem).replace("ا", "")
