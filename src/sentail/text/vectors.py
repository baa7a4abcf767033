"""Words that mean much the same as another, from the word vectors in a language's folder."""

from functools import cache

import numpy as np

from sentail.languages import language
from sentail.text.dictionary import vocabulary_of
from sentail.text.kernels import Array
from sentail.text.tokens import single_keys

VECTOR_LENGTH = 127  # of a vector before its components are rounded
_NEAR, _MOST_NEIGHBOURS = 0.8, 12
_UNSEEN = 230  # from this rarity on, a vector tells of a word's letters and not of its meaning
# The vectors' model knows many languages, and takes a short word for a foreign one: "barn".
_LONG_WORD, _SHARED_START = 6, 3


def near_words(word: str, lang: str) -> list[str]:
    """The dictionary words nearest to `word`. None in a language that ships no vectors.

    >>> "cigarette" in near_words("smoking", "en")
    True
    """
    keys, rarity, vectors = _table(lang)
    rows = np.flatnonzero(keys == single_keys([word], lang)[0])
    if not len(rows) or rarity[rows[0]] >= _UNSEEN:
        return []
    cosine = vectors @ vectors[rows[0]].astype(np.float32) / VECTOR_LENGTH**2
    near = np.flatnonzero((cosine >= _NEAR) & (rarity < _UNSEEN) & (keys != keys[rows[0]]))
    vocabulary = vocabulary_of(lang)
    found = (
        vocabulary.spellings[place]
        for key in keys[near[np.argsort(-cosine[near])]]
        for place in np.flatnonzero(vocabulary.word_keys == key)
    )
    return [
        other
        for other in found
        if other == other.lower()
        and (len(other) >= _LONG_WORD or other.startswith(word[:_SHARED_START]))
    ][:_MOST_NEIGHBOURS]


@cache
def _table(lang: str) -> tuple[Array, Array, Array]:
    path = language(lang).folder / "checker" / "words.npz"
    if not path.exists():
        return np.empty(0, np.int64), np.empty(0, np.uint8), np.empty((0, 1), np.int8)
    with np.load(path) as stored:
        return stored["keys"], stored["rarity"], stored["vectors"]
