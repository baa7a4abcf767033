"""A language's words: the forms that each takes, and the phrases that count as one term."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sentail.languages import language
from sentail.text.kernels import Array
from sentail.text.keys import EMPTY, index_of, key_of, rows_of, take
from sentail.text.lemmas import CERTAIN, LONGEST_WORD, Affixes, Forms, Lemmas, find_lemmas
from sentail.text.packing import pack_strings, pick_strings, unpack_strings
from sentail.text.roles import PLAIN
from sentail.text.scanner import Scanner
from sentail.text.scope import LONGEST_PHRASE, UNFINISHED, Grammar, extend_phrase
from sentail.text.tokens import Tokens, scanner_of, tokenise


class Reader(NamedTuple):
    """A vocabulary as kernels take it."""

    scanner: Scanner
    forms: Forms
    grammar: Grammar


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """Only arrays, so that a lexicon can save the vocabulary that it was built with."""

    lang: str
    word_keys: Array  # int64, by word
    packed_spellings: Array  # uint8: see packing.py
    form_keys: Array  # int64 and sorted, as are the other keys below
    form_words: Array  # int32, by form
    form_roles: Array  # uint8
    form_traits: Array  # uint8
    phrase_keys: Array
    phrase_roles: Array  # uint8
    prefix_keys: Array
    prefix_rules: Array  # int32, by rule and column: see lemmas.py
    suffix_keys: Array
    suffix_rules: Array

    @classmethod
    def restored(cls, lang: str, arrays: Mapping[str, Array]) -> "Vocabulary":
        """The inverse of `arrays`. Kernels check no bounds, so misfit arrays are refused."""
        made = cls(lang, **arrays)
        by_form = (made.form_keys, made.form_words, made.form_roles, made.form_traits)
        words = made.form_words
        if (
            len({array.shape for array in by_form}) > 1
            or made.phrase_keys.shape != made.phrase_roles.shape
            or made.prefix_rules.shape != (len(made.prefix_keys), CERTAIN + 1)
            or made.suffix_rules.shape != (len(made.suffix_keys), CERTAIN + 1)
            or (len(words) and not 0 <= words.min() <= words.max() < len(made.word_keys))
        ):
            raise ValueError("The vocabulary's arrays do not fit together.")
        return made

    @cached_property
    def forms(self) -> Forms:
        settings = language(self.lang).settings
        first, second, third = map(ord, settings["long_vowels"].ljust(3))
        return Forms(
            index_of(self.form_keys),
            self.form_words,
            self.form_roles,
            self.form_traits,
            self.word_keys,
            Affixes(index_of(self.prefix_keys), self.prefix_rules),
            Affixes(index_of(self.suffix_keys), self.suffix_rules),
            (first, second, third),
            settings["longest_affix"],
            settings["shortest_opening"] or LONGEST_WORD,
        )

    @cached_property
    def grammar(self) -> Grammar:
        settings = language(self.lang).settings
        return Grammar(
            index_of(self.phrase_keys),
            self.phrase_roles,
            key_of(settings["negating_affix"]),
            key_of(settings["than"]),
            settings["head_first"],
            settings["affix_negates_clause"],
        )

    @cached_property
    def reader(self) -> Reader:
        scanner = scanner_of(self.lang)._replace(words=self.forms.lookup)
        return Reader(scanner, self.forms, self.grammar)

    @cached_property
    def spellings(self) -> list[str]:
        return unpack_strings(self.packed_spellings)

    def arrays(self) -> dict[str, Array]:
        return {field.name: getattr(self, field.name) for field in fields(self)[1:]}

    def lemmas_of(self, tokens: Tokens) -> Lemmas:
        return find_lemmas(tokens, self.forms)

    def key_chains(self, terms: Sequence[str]) -> list[list[int]]:
        """For each term, the keys of its first word, its first two words, and so on."""
        tokens = tokenise(terms, self.lang)
        lemmas = self.lemmas_of(tokens)
        keys, traits = lemmas.key[tokens.form].tolist(), lemmas.traits[tokens.form].tolist()
        chains = []
        for start, stop in pairwise(tokens.bounds.tolist()):
            key, chain = EMPTY, []
            for t in range(start, stop):
                key = extend_phrase(key, keys[t], traits[t], self.grammar)
                chain.append(key if t > start else keys[t])
            chains.append(chain)
        return chains

    def with_forms(
        self,
        keys: Array,
        word_keys: Array,
        spellings: Sequence[str],
        roles: Array | None = None,
        traits: Array | None = None,
    ) -> "Vocabulary":
        """Make each form belong to a word. The first mention of a form wins."""
        all_words = np.concatenate([self.word_keys, word_keys])
        _, firsts, inverse = np.unique(all_words, return_index=True, return_inverse=True)
        old = len(self.word_keys)
        fresh = np.sort(firsts[firsts >= old])
        rows = np.arange(len(all_words), dtype=np.int32)
        rows[fresh] = np.arange(old, old + len(fresh))
        known = rows_of(self.forms.lookup, keys)
        roles = take(self.form_roles, known) if roles is None else roles
        traits = take(self.form_traits, known) if traits is None else traits
        form_keys, kept = np.unique(np.concatenate([keys, self.form_keys]), return_index=True)
        fresh_spellings = pack_strings([spellings[row] for row in (fresh - old).tolist()])
        return replace(
            self,
            word_keys=np.concatenate([self.word_keys, all_words[fresh]]),
            packed_spellings=np.concatenate([self.packed_spellings, fresh_spellings]),
            form_keys=form_keys,
            form_words=np.concatenate([rows[firsts[inverse[old:]]], self.form_words])[kept],
            form_roles=np.concatenate([roles.astype(np.uint8), self.form_roles])[kept],
            form_traits=np.concatenate([traits.astype(np.uint8), self.form_traits])[kept],
        )

    def with_phrases(self, phrases: Mapping[str, int]) -> "Vocabulary":
        """Make each phrase one term, with its role. A phrase that has a role keeps it."""
        table = dict(zip(self.phrase_keys.tolist(), self.phrase_roles.tolist(), strict=True))
        # Their single words are listed too, which keeps `trimmed_to` from dropping them.
        words = self.lemmas_of(
            tokenise([term for term in phrases if not term.isalpha()], self.lang)
        )
        table |= dict.fromkeys(words.key.tolist(), UNFINISHED)
        for chain, role in zip(self.key_chains(list(phrases)), phrases.values(), strict=True):
            if 1 < len(chain) <= LONGEST_PHRASE:
                for key in chain[1:]:
                    table.setdefault(key, UNFINISHED)
                if table[chain[-1]] in (UNFINISHED, PLAIN):
                    table[chain[-1]] = role
        keys = sorted(table)
        roles = np.array([table[key] for key in keys], np.uint8)
        return replace(self, phrase_keys=np.array(keys, np.int64), phrase_roles=roles)

    def without_phrases(self) -> "Vocabulary":
        """For the published methods, which know nothing of our grammar's phrases."""
        return replace(self, phrase_keys=self.phrase_keys[:0], phrase_roles=self.phrase_roles[:0])

    def without_affixes(self) -> "Vocabulary":
        keys, rules = self.prefix_keys[:0], self.prefix_rules[:0]
        return replace(
            self, prefix_keys=keys, prefix_rules=rules, suffix_keys=keys, suffix_rules=rules
        )

    def trimmed_to(self, used_keys: Array) -> "Vocabulary":
        """Drop the words that have neither a use nor a role, to keep saved files small."""
        if len(self.prefix_keys):  # a dropped word would be misread as affixes on another
            return self
        wanted = np.isin(self.word_keys, np.concatenate([used_keys, self.phrase_keys]))
        wanted[self.form_words[self.form_roles != PLAIN]] = True
        kept = wanted[self.form_words]
        return replace(
            self,
            word_keys=self.word_keys[wanted],
            packed_spellings=pick_strings(self.packed_spellings, np.flatnonzero(wanted)),
            form_keys=self.form_keys[kept],
            form_words=(wanted.cumsum(dtype=np.int32) - 1)[self.form_words[kept]],
            form_roles=self.form_roles[kept],
            form_traits=self.form_traits[kept],
        )
