"""How a word of a claim stands to a word of the text."""

from sentail.entailment.reading.words import Word
from sentail.text.kernels import Array
from sentail.text.values import compare
from sentail.text.vectors import VECTOR_LENGTH

# From the most support to the least.
(
    SAME,  # one form, lemma or value
    SYNONYM,
    BROADER,  # the claim's word is the broader one
    DERIVED,  # one root and nearly one meaning: "rose", "a rise"
    DENIED_OPPOSITE,  # "not good", for "awful"
    COMPLEMENT,  # an opposite with no middle ground
    OPPOSITE,
    OTHER_FIGURE,
    RIVAL,  # Paris, London
    ROOT,  # one root and no more
    NARROWER,
    UNRELATED,
) = range(12)
SUPPORTING = frozenset({SAME, SYNONYM, BROADER, DERIVED, DENIED_OPPOSITE})
OPPOSED = frozenset({COMPLEMENT, OPPOSITE})

_OF_FIGURES = {"supports": SAME, "conflicts": OTHER_FIGURE, "unsettled": NARROWER}
_OF_FILES = {"opposites": OPPOSITE, "complements": COMPLEMENT, "unlike": RIVAL, "rivals": RIVAL}
# How close the vectors of two words must be, if they share only their skeleton, stem or root.
_CLOSE_SKELETONS, _CLOSE_SUFFIXED, _CLOSE_STEMS, _CLOSE_ROOTS = 0.45, 0.65, 0.72, 0.8
_VERBAL = frozenset({"verb", "imperfect", "adverb"})


def relate(claimed: Word, stated: Word, vectors: Array) -> int:
    """The relation of a claim's word to a text's word, whatever their contexts."""
    if claimed.value and stated.value:
        if (stated.value.kind, "count" in claimed.kinds) == ("percent", True):
            return NARROWER  # 40% of them are not 40
        return _OF_FIGURES.get(compare(stated.value, claimed.value), UNRELATED)
    if claimed.value or stated.value:
        return UNRELATED
    if claimed.lemma == stated.lemma or claimed.form == stated.form:
        return SAME
    if (relation := listed_relation(claimed, stated)) != UNRELATED:
        return relation
    if claimed.negates in (stated.form, stated.lemma) or stated.negates in (
        claimed.form,
        claimed.lemma,
    ):
        return COMPLEMENT
    if "possible" in claimed.kinds & stated.kinds and "light" in claimed.kinds:
        return BROADER  # "may" says no more than any other word for it
    if claimed.parts or stated.parts:  # a prime minister is a minister, but not the other way
        return DERIVED if claimed.lemma in stated.parts else ROOT
    return _relate_roots(claimed, stated, vectors)


def listed_relation(claimed: Word, stated: Word) -> int:
    """What the lists say of two words. An opposition outweighs all else."""
    found = set()
    for file, group, side in claimed.places:
        for _, other_group, other_side in stated.places:
            if group != other_group:
                continue
            if side == other_side:
                found.add(SYNONYM if file in ("synonyms", "rivals") else UNRELATED)
            elif file == "broader":
                found.add(NARROWER if side else BROADER)
            else:
                found.add(_OF_FILES[file])
    opposed = found & OPPOSED
    is_alike = UNRELATED in found and not found.isdisjoint(SUPPORTING)
    return min(opposed if opposed and not is_alike else found, default=UNRELATED)


def _relate_roots(claimed: Word, stated: Word, vectors: Array) -> int:
    same_stem, same_root = claimed.stem == stated.stem, claimed.root == stated.root > 0
    either, cosine = claimed.kinds | stated.kinds, 0.0
    if claimed.row >= 0 and stated.row >= 0:
        cosine = vectors[claimed.row].astype(float) @ vectors[stated.row] / VECTOR_LENGTH**2
    # Two nouns of one skeleton are mostly two things.
    if claimed.skeleton == stated.skeleton and either & _VERBAL and "name" not in either:
        both_verbs = "verb" in claimed.kinds and "verb" in stated.kinds
        if cosine == 0 or cosine >= _CLOSE_SKELETONS or same_root or both_verbs:
            return DERIVED
    if claimed.form == stated.lemma or claimed.lemma == stated.form:
        return DERIVED
    if not (same_stem or same_root):
        return UNRELATED
    if same_stem and "unknown" in either:
        return DERIVED
    one_verb = ("verb" in claimed.kinds) != ("verb" in stated.kinds)
    close = _CLOSE_STEMS if same_stem or one_verb else _CLOSE_ROOTS
    close = _CLOSE_SUFFIXED if claimed.lemma[:4] == stated.lemma[:4] and not same_stem else close
    return DERIVED if cosine >= close else ROOT
