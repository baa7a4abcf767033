"""The one reading that building, scoring, explaining, reports and entailment all share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sentail.text.encoding import Encoded, encode
from sentail.text.kernels import inlined
from sentail.text.lemmas import Lemmas, find_lemmas
from sentail.text.scope import Context, read_context
from sentail.text.tokens import Tokens, form_spellings, scan_tokens
from sentail.text.vocabulary import Reader, Vocabulary


class Analysis(NamedTuple):
    tokens: Tokens
    lemmas: Lemmas  # by form: token t's lemma is `lemmas.key[tokens.form[t]]`
    context: Context  # by token: its term, sentence, clause and negation


def analyse(texts: Sequence[str], vocabulary: Vocabulary) -> Analysis:
    """Read a batch of texts.

    >>> from sentail.text.dictionary import vocabulary_of
    >>> context = analyse(["Fine, but not cheap"], vocabulary_of("en")).context
    >>> context.clause.tolist(), context.negation.tolist()
    ([0, 0, 1, 1, 1], [0, 0, 0, 0, 1])
    """
    return read(encode(texts), vocabulary.reader)


@inlined
def read(texts: Encoded, reader: Reader) -> Analysis:
    """`analyse`, for texts that are encoded already."""
    tokens = scan_tokens(texts, reader.scanner)
    lemmas, count = find_lemmas(tokens, reader.forms), len(tokens.key)
    context = Context(
        np.empty(count, np.int64),
        np.empty(count, np.uint8),
        np.empty(count, np.uint8),
        np.empty(count, np.uint8),
        np.empty(count, np.float64),
        np.empty(count, np.int32),
        np.empty(count, np.int32),
        np.empty(len(texts.starts), np.int64),
    )
    read_context(tokens, lemmas, reader.grammar, context)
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
