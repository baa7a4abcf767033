"""Opinion words in a text, and the CNSA-MSA-SAT rule that counts them.

With p positive and q negative entries, a text is positive if p >= 2 and p > q, negative if q >= 2
and q > p, neutral if p = q > 0, and otherwise has no opinion. The longest phrase wins, and negation
is ignored. From Al-Kabi and others (2013), as AL-Khawaldeh (2015) prints it.
"""

from collections.abc import Mapping

import numpy as np

from sentail.lexicon.seeds import plant
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array
from sentail.text.keys import index_of, rows_of, take
from sentail.text.tokens import owners
from sentail.text.vocabulary import Vocabulary

NEGATIVE, NEUTRAL, POSITIVE, NO_OPINION = range(4)


class Opinions:
    """Finds listed words in texts that were analysed with its `vocabulary`.

    >>> from sentail.text.analysis import analyse
    >>> from sentail.text.dictionary import vocabulary_of
    >>> opinions = Opinions(vocabulary_of("en"), {"love": 1, "top notch": 1})
    >>> opinions.cnsa(analyse(["Loved it: top notch"], opinions.vocabulary)) == POSITIVE
    array([ True])
    """

    def __init__(self, vocabulary: Vocabulary, words: Mapping[str, float]) -> None:
        seeds = plant(vocabulary, words)
        self.vocabulary = seeds.vocabulary
        self._index, self._polarity = index_of(seeds.keys), seeds.polarity

    def token_polarity(self, analysis: Analysis) -> Array:
        """The listed polarity of each token, or 0. A phrase's stands on its first token."""
        rows = rows_of(self._index, analysis.context.term)
        return take(self._polarity, np.where(analysis.context.width > 0, rows, -1))

    def cnsa(self, analysis: Analysis) -> Array:
        """Each text's opinion: NEGATIVE, NEUTRAL, POSITIVE or NO_OPINION."""
        polarity, bounds = self.token_polarity(analysis), analysis.tokens.bounds
        p = np.bincount(owners(bounds)[polarity > 0], minlength=len(bounds) - 1)
        q = np.bincount(owners(bounds)[polarity < 0], minlength=len(bounds) - 1)
        cases = [(p >= 2) & (p > q), (q >= 2) & (q > p), (p == q) & (p > 0)]
        return np.select(cases, [POSITIVE, NEGATIVE, NEUTRAL], NO_OPINION)
