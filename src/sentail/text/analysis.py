"""The one analysis that building, scoring, explaining and entailment all read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sentail.text.lemmas import Lemmas
from sentail.text.scope import Context, read_context
from sentail.text.tokens import Tokens, form_spellings, tokenise
from sentail.text.vocabulary import Vocabulary


class Analysis(NamedTuple):
    tokens: Tokens
    lemmas: Lemmas  # by form: token t's lemma is `lemmas.key[tokens.form[t]]`
    context: Context  # by token


def analyse(texts: Sequence[str], vocabulary: Vocabulary) -> Analysis:
    return analyse_tokens(tokenise(texts, vocabulary.lang), vocabulary)


def analyse_tokens(tokens: Tokens, vocabulary: Vocabulary) -> Analysis:
    count = len(tokens.key)
    width, role, negation = np.empty((3, count), np.uint8)
    clause, sentence = np.empty((2, count), np.int32)
    term, emphasis = np.empty(count, np.int64), np.empty(count)
    context = Context(term, width, role, negation, emphasis, clause, sentence)
    lemmas = vocabulary.lemmas_of(tokens)
    read_context(tokens, lemmas, vocabulary.phrases, context)
    return Analysis(tokens, lemmas, context)


def lemma_spellings(analysis: Analysis, vocabulary: Vocabulary) -> list[str]:
    """Each form's lemma as the dictionary spells it, or its folded letters if it has none.

    >>> from sentail.text.dictionary import vocabulary_of
    >>> english = vocabulary_of("en")
    >>> lemma_spellings(analyse(["The children weren't sleeping"], english), english)
    ['the', 'child', 'be', 'not', 'sleep']
    """
    words, forms = analysis.lemmas.word.tolist(), form_spellings(analysis.tokens)
    spellings = vocabulary.spellings
    return [spellings[word] if word >= 0 else form for word, form in zip(words, forms, strict=True)]
