"""Roots and verbs: what entailment asks of a word besides its lemma."""

from functools import lru_cache

from sentail.languages import language
from sentail.text.dictionary import tagged_vocabulary
from sentail.text.tokens import tokenise
from sentail.text.traits import VERB

_REMEMBERED = 1 << 16


@lru_cache(_REMEMBERED)
def root_of(lemma: str, lang: str) -> str:
    """A lemma's root or stem, or the lemma itself in a language that has no stemmer.

    >>> root_of("مكتبة", "ar"), root_of("election", "en"), root_of("casa", "es")
    ('كتب', 'elect', 'casa')
    """
    return language(lang).word_forms.root(lemma)


@lru_cache(_REMEMBERED)
def is_verb(form: str, lemma: str, lang: str) -> bool:
    """Whether a folded form is most often a verb. False where a language marks no verbs.

    >>> is_verb("يعجبني", "أعجب", "ar"), is_verb("يوم", "يوم", "ar")
    (True, False)
    """
    word_forms = language(lang).word_forms
    if word_forms.has_article(form, lemma):
        return False
    found = tagged_vocabulary(lang).lemmas_of(tokenise([form], lang))
    if (found.word < 0).all():
        return word_forms.looks_like_verb(form)
    return bool((found.traits & VERB).any())
