"""Roots and verbs: what entailment asks of a word besides its lemma."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from sentail.text.dictionary import VERB, tagged_vocabulary
from sentail.text.tokens import tokenise

_REMEMBERED = 1 << 16
_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)")
_PRESENT = re.compile("[وف]?[سب]?ي...")


@lru_cache(_REMEMBERED)
def root_of(lemma: str, lang: str) -> str:
    """An Arabic lemma's ISRI root, an English one's Porter stem, or else the lemma itself.

    >>> root_of("مكتبة", "ar"), root_of("election", "en"), root_of("casa", "es")
    ('كتب', 'elect', 'casa')
    """
    return _stemmer(lang)(lemma) if lang in ("ar", "en") else lemma


@lru_cache(_REMEMBERED)
def is_verb(form: str, lemma: str, lang: str) -> bool:
    """Whether a folded Arabic form is most often a verb. Always false in other languages.

    >>> is_verb("يعجبني", "أعجب", "ar"), is_verb("يوم", "يوم", "ar")
    (True, False)
    """
    if lang != "ar" or (_ARTICLE.match(form) and not lemma.startswith(("ال", "أل"))):
        return False
    found = tagged_vocabulary(lang).lemmas_of(tokenise([form], lang))
    if (found.word < 0).all():
        return bool(_PRESENT.match(form))
    return bool((found.traits & VERB).any())


@cache
def _stemmer(lang: str) -> Callable[[str], str]:
    from nltk.stem import ISRIStemmer, PorterStemmer

    stem: Callable[[str], str] = (ISRIStemmer() if lang == "ar" else PorterStemmer()).stem
    return stem
