"""Roots and verbs: what entailment asks of a word besides its lemma."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from sentail.text.dictionary import vocabulary_of
from sentail.text.keys import rows_of
from sentail.text.tokens import single_keys

_REMEMBERED = 1 << 16
_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)")
_IMPERFECT = re.compile("[وف]?[سلب]?[يتن]")


@lru_cache(_REMEMBERED)
def root_of(lemma: str, lang: str) -> str:
    """An Arabic lemma's ISRI root, an English one's Porter stem, or else the lemma itself.

    >>> root_of("مكتبة", "ar"), root_of("election", "en"), root_of("casa", "es")
    ('كتب', 'elect', 'casa')
    """
    return _stemmer(lang)(lemma) if lang in ("ar", "en") else lemma


@lru_cache(_REMEMBERED)
def is_verb(form: str, lemma: str, lang: str) -> bool:
    """Whether a folded Arabic form is likely to be a verb. Always false in other languages."""
    if lang != "ar" or lemma.endswith("ة"):
        return False
    if _ARTICLE.match(form) and not lemma.startswith("ال"):
        return False
    duals = single_keys([lemma.removesuffix("ى") + "تا", lemma + "تما"], lang)
    conjugated = bool((rows_of(vocabulary_of(lang).forms.index, duals) >= 0).any())
    return conjugated or (len(form) > 3 and form[0] == "ي" and bool(_IMPERFECT.match(form)))


@cache
def _stemmer(lang: str) -> Callable[[str], str]:
    from nltk.stem import ISRIStemmer, PorterStemmer

    stem: Callable[[str], str] = (ISRIStemmer() if lang == "ar" else PorterStemmer()).stem
    return stem
