"""What a form's own letters show: its stem, a prefix that negates it, its tense and its clitics."""

from typing import NamedTuple

from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import EMPTY, mix
from sentail.text.lemmas import Lemmas
from sentail.text.tokens import Tokens
from sentail.text.traits import VERB as VERB_FORM

# Bits of a word's traits. The first seven come from its letters.
(
    PRESENT,  # an Arabic imperfect, or an English form in -s or -ing
    FUTURE,  # سيزور
    DUAL,  # يومين
    DEFINITE,  # it follows an article
    AFTER_TO,  # للطالب
    AFTER_IN,  # بالقاهرة
    SUFFIXED,  # نشرته, أرباحها, and in English a word after "its"
    VERB,
    PAST,
    PASSIVE,
    NAME,
    UNKNOWN,  # not in the dictionary
    NUMBER,
    LOOSE,  # a number that may be no count at all: "one", "first"
    LIGHT,
    ARABIC,
    REFERS_BACK,  # its sentence's subject is a pronoun, or is left out
    OPENS_RELATIVE,  # the first word after "who" or الذي
    AFTER_WAS,  # "was" or كان stands before it in its clause
) = (1 << bit for bit in range(19))
NOMINAL = DEFINITE | NAME
INFLECTED = VERB | PAST | PRESENT

_ALEF, _BEH, _TEH, _SEEN, _FEH, _KAF, _LAM, _MEEM, _NOON, _HEH, _WAW, _YEH = map(
    ord, "ابتسفكلمنهوي"
)
_HAMZA, _HAMZA_ABOVE = map(ord, "ءأ")
_D, _E, _G, _I, _L, _M, _N, _R, _S, _T, _U, _Y = b"degilmnrstuy"
_SHORTEST_STEM = 3


class Shapes(NamedTuple):
    """One row a form."""

    stem: Array  # Arabic: the key of what its affixes leave
    skeleton: Array  # shared by يستنزف and استنزاف, سجل and تسجيل, "sharp" and "sharply"
    bigrams: Array  # a bit for each pair of letters
    negates: Array  # English: the key of "happy" for "unhappy"; else -1
    traits: Array


@kernel
def read_arabic(tokens: Tokens, lemmas: Lemmas, lemma_initials: Array, out: Shapes) -> None:
    letters = tokens.letters
    for form in range(len(tokens.first_token)):
        token, initial = tokens.first_token[form], lemma_initials[form]
        start, end = tokens.letter_bounds[token], tokens.letter_bounds[token + 1]
        traits = 0
        if end - start > _SHORTEST_STEM and letters[start] != initial:
            start += letters[start] == _WAW or letters[start] == _FEH
        verb = lemmas.traits[form] & VERB_FORM
        # ألغت and التقى only seem to start with the article.
        own_alef = verb and initial in (_ALEF, _HAMZA_ABOVE) and letters[start] == _ALEF
        if end - start > _SHORTEST_STEM and not (own_alef and letters[start + 2] != _ALEF):
            start, traits = _after_prefixes(letters, start, end, initial)
        if end - start >= _SHORTEST_STEM and not traits & DEFINITE:
            imperfect = letters[start] == _YEH or letters[start] == _TEH
            traits |= PRESENT if imperfect and letters[start] != initial else 0
        if not traits & DEFINITE and _is_dual(letters, start, end, lemmas.key[form]):
            traits |= DUAL
        if verb and not traits & (DEFINITE | AFTER_IN):
            traits = traits & ~DUAL | (VERB if traits & PRESENT else VERB | PAST)
        if not traits & DEFINITE and _has_pronoun(letters, start, end, verb):
            traits |= SUFFIXED
        end = _before_suffixes(letters, start, end)
        out.stem[form], out.skeleton[form] = (
            key_of(letters, start, end),
            _skeleton(letters, start, end),
        )
        out.bigrams[form] = _bigrams(letters, start, end)
        out.traits[form] = traits | ARABIC


@inlined
def _after_prefixes(letters: Array, start: int, end: int, initial: int) -> tuple[int, int]:
    first, second, traits = letters[start], letters[start + 1], 0
    if first == _LAM and second == _LAM:
        return start + 2, AFTER_TO | DEFINITE
    if first == _SEEN and initial and initial != _SEEN and second in (_YEH, _TEH, _NOON):
        return start + 1, FUTURE
    before_article = second == _ALEF and letters[start + 2] == _LAM and end - start > 5
    if first == _LAM and initial != _LAM:
        start, traits = start + 1, AFTER_TO if initial else 0
    elif first in (_BEH, _KAF) and (before_article or (initial and initial != first)):
        start, traits = start + 1, AFTER_IN
    if letters[start] == _ALEF and letters[start + 1] == _LAM and end - start > _SHORTEST_STEM:
        return start + 2, traits | DEFINITE
    return start, traits


@inlined
def _before_suffixes(letters: Array, start: int, end: int) -> int:
    if end - start >= _SHORTEST_STEM + 2:
        before, last = letters[end - 2], letters[end - 1]
        plural = last == _NOON and before in (_WAW, _YEH)
        if plural or (before == _HEH and last in (_ALEF, _MEEM)):
            end -= 2
    while end - start > _SHORTEST_STEM and letters[end - 1] in (_HEH, _TEH, _YEH, _ALEF, _HAMZA):
        end -= 1
    return end


@inlined
def _has_pronoun(letters: Array, start: int, end: int, verb: int) -> bool:
    """On a noun, a last ه is more often a folded ة."""
    if end - start < _SHORTEST_STEM + 1:
        return False
    last = letters[end - 1]
    return bool(
        ((verb or letters[end - 2] == _TEH) and last == _HEH)
        or (letters[end - 2] == _HEH and last in (_ALEF, _MEEM))
    )


@inlined
def _skeleton(letters: Array, start: int, end: int) -> int:
    size, initial = end - start, letters[start]
    clipped = size == _SHORTEST_STEM and initial == _YEH  # لم يلق
    participle = size > _SHORTEST_STEM + 1 and initial == _MEEM  # منتقد
    long_vowel = start + 3 if size == 5 and initial == _TEH and letters[start + 3] == _YEH else -1
    if clipped or participle or (size > _SHORTEST_STEM and initial in (_YEH, _TEH, _NOON)):
        start += 1
    key = EMPTY
    for i in range(start, end):
        if letters[i] != _ALEF and i != long_vowel and (i == start or letters[i] != letters[i - 1]):
            key = mix(key, letters[i])
    return key


@inlined
def _bigrams(letters: Array, start: int, end: int) -> int:
    bits = before = 0
    for i in range(start, min(end, start + 16)):
        bits |= 1 << (mix(mix(EMPTY, before), letters[i]) % 62)
        before = letters[i]
    return bits


@inlined
def _is_dual(letters: Array, start: int, end: int, lemma: int) -> bool:
    """Whether a form is its lemma and a dual ending. ين after a longer lemma is mostly a plural."""
    if end - start < _SHORTEST_STEM + 2 or letters[end - 1] != _NOON:
        return False
    vowel = letters[end - 2]
    if vowel != _ALEF and vowel != _YEH:
        return False
    if letters[end - 3] == _TEH and mix(key_of(letters, start, end - 3), _HEH) == lemma:
        return True
    thing = end - start > 6 and letters[start] == _ALEF and letters[end - 3] != _YEH  # أسبوعين
    dual = vowel == _ALEF or end - start == 5 or thing
    return bool(dual and key_of(letters, start, end - 2) == lemma)


@kernel
def read_english(tokens: Tokens, lemma_keys: Array, out: Shapes) -> None:
    letters = tokens.letters
    for form in range(len(tokens.first_token)):
        token = tokens.first_token[form]
        start, end = tokens.letter_bounds[token], tokens.letter_bounds[token + 1]
        out.bigrams[form] = _bigrams(letters, start, end)
        if end - start < 3:
            continue
        first, second, third = letters[start], letters[start + 1], letters[start + 2]
        ing = letters[end - 3] == _I and letters[end - 2] == _N and letters[end - 1] == _G
        if tokens.key[token] != lemma_keys[form] and not _is_no_verb(letters, end):
            out.traits[form] = PRESENT if ing or letters[end - 1] == _S else PAST
        if end - start < 6:
            continue
        out.traits[form] |= PRESENT if ing else 0  # the dictionary has "smoking" as a noun
        if letters[end - 2] == _L and letters[end - 1] == _Y:
            out.skeleton[form] = key_of(letters, start, end - 2)
        if (first == _U and second == _N) or (first == _I and second in (_N, _M, _L, _R)):
            out.negates[form] = key_of(letters, start + 2, end)
        elif first == _D and second == _I and third == _S:
            out.negates[form] = key_of(letters, start + 3, end)


@inlined
def _is_no_verb(letters: Array, end: int) -> bool:
    """Of inflected forms: older, oldest, women, children."""
    third, second, last = letters[end - 3], letters[end - 2], letters[end - 1]
    plural = second == _E and last == _N and third in (_M, _R)
    return bool(
        plural or (second == _E and last == _R) or (third == _E and second == _S and last == _T)
    )


@inlined
def key_of(letters: Array, start: int, end: int) -> int:
    key = EMPTY
    for i in range(start, end):
        key = mix(key, letters[i])
    return key
