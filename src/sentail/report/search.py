"""What a page needs to search by lemma: which spellings are one word, as the lexicon reads them.

A vocabulary holds keys and not spellings, so the page gets keys too. static/search.js folds a word
as the scanner does, and makes its key as text/keys.py does.
"""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from sentail.languages import language
from sentail.lexicon.aspects.batch import full_lemmas, stored_lemmas
from sentail.lexicon.explanation import text_column
from sentail.text.characters import SILENT, characters
from sentail.text.kernels import Array
from sentail.text.keys import EMPTY
from sentail.text.tokens import tokenise
from sentail.text.vocabulary import Vocabulary

_WORD = r"[\p{L}\p{M}\p{N}]+"
_LONGEST_WORD, _MOST_FORMS = 40, 250_000
_MOST_FOLDS = 2000  # characters of a script. A larger one has no letters to fold.


def search_index(texts: Sequence[str], vocabularies: Sequence[Vocabulary]) -> dict[str, Any]:
    """`words` is the low 32 bits of each lemma's forms in turn, with a 0 between two lemmas."""
    words = text_column(texts).str.extract_all(_WORD).explode().drop_nulls().value_counts(sort=True)
    listed = words.to_series().filter(words.to_series().str.len_chars() <= _LONGEST_WORD).to_list()
    distinct = list({vocabulary.lang: vocabulary for vocabulary in vocabularies}.values())
    forms = [_forms_by_lemma(listed, vocabulary) for vocabulary in distinct]
    packed = np.concatenate(
        [np.empty(0, np.int64), *(f[: _MOST_FORMS // len(forms)] for f in forms)]
    )
    langs = [language(vocabulary.lang) for vocabulary in distinct]
    affixes = [line for own in langs for line in own.lines("affixes")]
    return {
        "emptyKey": str(EMPTY),
        "words": base64.b64encode(packed.astype("<u4").tobytes()).decode(),
        "folds": _folds([span for own in langs for span in own.settings["script"]]),
        **{
            f"{side}es": [
                a for kind, own in affixes if kind.startswith(side) for a in own if a != "-"
            ]
            for side in ("prefix", "suffix")
        },
    }


def _forms_by_lemma(words: list[str], vocabulary: Vocabulary) -> Array:
    """The keys of the words, and of their lemmas' other forms. The commonest lemmas come first."""
    tokens = tokenise(words, vocabulary.lang)
    lemmas = full_lemmas(vocabulary.lemmas_of(tokens), vocabulary.lang)
    stored, stored_words = stored_lemmas(vocabulary.lang)
    sources = [
        (tokens.key[tokens.first_token], lemmas),
        (stored.keys[:-1], stored_words),
        (vocabulary.form_keys, vocabulary.word_keys[vocabulary.form_words]),
    ]
    table = pl.concat(pl.DataFrame({"form": form, "lemma": lemma}) for form, lemma in sources)
    table = table.filter(pl.col("lemma").is_in(pl.Series(lemmas).implode()))
    table = table.unique("form", keep="first", maintain_order=True)
    families = table.group_by("lemma", maintain_order=True).agg("form")
    return (
        families.select(pl.col("form").list.concat(pl.lit(0)))
        .to_series()
        .explode()
        .drop_nulls()
        .to_numpy()
    )


def _folds(scripts: list[list[str]]) -> dict[str, str]:
    """The letters of these ranges that fold to others, or to none."""
    table, folds = characters(), {}
    for low, high in scripts:
        for code in range(ord(low), ord(high) + 1)[:_MOST_FOLDS]:
            fold = int(table.folds[code])
            letters = table.expansions[-fold:][:8].tolist() if fold < 0 else [fold, 0]
            folded = "".join(map(chr, letters[: letters.index(0)]))
            folds[chr(code)] = "" if table.classes[code] == SILENT else folded
    return {letter: folded for letter, folded in folds.items() if folded != letter}
