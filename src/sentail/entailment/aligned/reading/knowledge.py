"""All that the checker knows of a language before it is fitted."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from sentail.entailment.aligned.reading.entries import Entries, read_entries
from sentail.entailment.aligned.reading.table import WordTable, counted_table, shipped_table
from sentail.entailment.judge import Options
from sentail.lexicon.opinions import Opinions
from sentail.tables.archive import Arrays, nested, under
from sentail.text.analysis import analyse
from sentail.text.batches import batch_slices
from sentail.text.dictionary import tagged_vocabulary
from sentail.text.kernels import Array
from sentail.text.keys import Index, index_of
from sentail.text.languages import SHIPPED_LANGUAGES
from sentail.text.packing import pack_strings, unpack_strings
from sentail.text.stopwords import stop_keys
from sentail.text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class Knowledge:
    vocabulary: Vocabulary
    table: WordTable
    entries: Entries
    stop_keys: Array
    opinion_words: Mapping[str, float]

    @classmethod
    def gathered(cls, lang: str, options: Options, corpus: list[str]) -> Self:
        """From the package's data. A language with no table of its own is counted in `corpus`."""
        from sentail.lexicon import Lexicon

        vocabulary, shipped = tagged_vocabulary(lang), lang in SHIPPED_LANGUAGES
        lexicon = options.lexicon or (Lexicon.default(lang) if shipped else None)
        return cls(
            vocabulary,
            shipped_table(lang) if shipped else _counted(corpus, vocabulary),
            read_entries(vocabulary, options.wordnet),
            stop_keys(lang),
            lexicon.opinion_words(lang) if lexicon else {},
        )

    @cached_property
    def table_index(self) -> Index:
        return index_of(self.table.keys)

    @cached_property
    def entry_index(self) -> Index:
        return index_of(self.entries.keys)

    @cached_property
    def stop_index(self) -> Index:
        return index_of(self.stop_keys)

    @cached_property
    def opinions(self) -> Opinions:
        return Opinions(self.vocabulary, self.opinion_words)

    @cached_property
    def lemma_initials(self) -> Array:
        """The first letter of each word of the vocabulary, and then 0 for an unknown word."""
        return np.array([*self.vocabulary.spellings, ""], "U1").view(np.int32)

    def arrays(self) -> Arrays:
        return {
            **nested("vocabulary", self.vocabulary.arrays()),
            **nested("table", self.table._asdict()),
            **nested("entries", self.entries._asdict()),
            "stop_keys": self.stop_keys,
            "opinion_terms": pack_strings([" ".join(term.split()) for term in self.opinion_words]),
            "opinion_polarity": np.array(list(self.opinion_words.values()), np.float64),
        }

    @classmethod
    def from_arrays(cls, lang: str, arrays: Arrays) -> Self:
        terms, polarity = unpack_strings(arrays["opinion_terms"]), arrays["opinion_polarity"]
        table, entries = WordTable(**under("table", arrays)), Entries(**under("entries", arrays))
        # Kernels trust their indices, so a damaged file must stop here.
        places = {len(entries.group), len(entries.side), len(entries.kind), entries.bounds.max()}
        rows = {*map(len, entries[:4]), len(entries.bounds) - 1}
        if len(set(map(len, table))) > 1 or len(places) > 1 or len(rows) > 1:
            raise ValueError("columns of unequal length")
        return cls(
            Vocabulary(lang, **under("vocabulary", arrays)),
            table,
            entries,
            arrays["stop_keys"],
            dict(zip(terms, polarity.tolist(), strict=True)),
        )


def _counted(corpus: list[str], vocabulary: Vocabulary) -> WordTable:
    analyses = (analyse(corpus[rows], vocabulary) for rows in batch_slices(corpus))
    return counted_table(np.concatenate([a.lemmas.key[a.tokens.form] for a in analyses]))
