"""All that the checker knows of a language before it is fitted."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np

from sentail.entailment.aligned.reading.entries import Entries, opinion_entries, read_entries
from sentail.entailment.aligned.reading.table import DATA, WordTable, counted_table, shipped_table
from sentail.entailment.judge import Options
from sentail.languages import shipped_languages
from sentail.tables.archive import Arrays, nested, under
from sentail.text.analysis import analyse
from sentail.text.batches import batch_slices
from sentail.text.dictionary import tagged_vocabulary
from sentail.text.kernels import Array
from sentail.text.keys import Index, index_of
from sentail.text.stopwords import stop_keys
from sentail.text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Knowledge:
    """Only arrays, all of which a checker saves."""

    vocabulary: Vocabulary
    table: WordTable
    entries: Entries
    opinions: Entries  # whose values are polarities
    stop_keys: Array

    @classmethod
    def gathered(cls, lang: str, options: Options, corpus: list[str]) -> "Knowledge":
        """What ships, with the options' words. Another language is counted in `corpus`."""
        known = _shipped(lang) if lang in shipped_languages() else cls.compiled(lang, corpus)
        if options.wordnet:
            known = replace(known, entries=read_entries(known.vocabulary, options.wordnet))
        if options.lexicon:
            words = options.lexicon.opinion_words(lang)
            known = replace(known, opinions=opinion_entries(known.vocabulary, words))
        return known

    @classmethod
    def compiled(cls, lang: str, corpus: list[str]) -> Self:
        """From the dictionary and the word lists, which takes some seconds."""
        from sentail.lexicon import Lexicon

        vocabulary, shipped = tagged_vocabulary(lang), lang in shipped_languages()
        return cls(
            vocabulary,
            shipped_table(lang) if shipped else _counted(corpus, vocabulary),
            read_entries(vocabulary, None),
            opinion_entries(
                vocabulary, Lexicon.default(lang).opinion_words(lang) if shipped else {}
            ),
            stop_keys(lang),
        )

    @cached_property
    def table_index(self) -> Index:
        return index_of(self.table.keys)

    @cached_property
    def entry_index(self) -> Index:
        return index_of(self.entries.keys)

    @cached_property
    def opinion_index(self) -> Index:
        return index_of(self.opinions.keys)

    @cached_property
    def stop_index(self) -> Index:
        return index_of(self.stop_keys)

    @cached_property
    def lemma_initials(self) -> Array:
        """The first letter of each word of the vocabulary, and then 0 for an unknown word."""
        return np.array([*self.vocabulary.spellings, ""], "U1").view(np.int32)

    def arrays(self, *, table: bool = True) -> Arrays:
        return {
            **nested("vocabulary", self.vocabulary.arrays()),
            **nested("table", self.table._asdict() if table else {}),
            **nested("entries", self.entries._asdict()),
            **nested("opinions", self.opinions._asdict()),
            "stop_keys": self.stop_keys,
        }

    @classmethod
    def from_arrays(cls, lang: str, arrays: Arrays) -> Self:
        """Kernels check no bounds, so arrays that do not fit together are refused."""
        table = WordTable(**under("table", arrays))
        entries, opinions = (Entries(**under(name, arrays)) for name in ("entries", "opinions"))
        if len(set(map(len, table))) > 1 or not (
            entries.fit_together() and opinions.fit_together()
        ):
            raise ValueError("The checker's arrays do not fit together.")
        vocabulary = Vocabulary.restored(lang, under("vocabulary", arrays))
        return cls(vocabulary, table, entries, opinions, arrays["stop_keys"])


@cache
def _shipped(lang: str) -> Knowledge:
    """scripts/build_checkers.py compiles it ahead, so that a command starts at once."""
    with np.load(DATA / lang / "knowledge.npz") as stored:
        return Knowledge.from_arrays(
            lang, {**stored, **nested("table", shipped_table(lang)._asdict())}
        )


def _counted(corpus: list[str], vocabulary: Vocabulary) -> WordTable:
    analyses = (analyse(corpus[rows], vocabulary) for rows in batch_slices(corpus))
    return counted_table(np.concatenate([a.lemmas.key[a.tokens.form] for a in analyses]))
