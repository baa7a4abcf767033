"""Finds the terms of themes among a batch's tokens, by walking a trie with all of them at once."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sentail.languages import language
from sentail.lexicon.aspects.batch import Batch, full_lemmas
from sentail.lexicon.aspects.catalogue import AMBIGUOUS, EXACT, EXCLUDED, Theme, terms_of
from sentail.lexicon.aspects.nearness import in_ranges
from sentail.text import roles
from sentail.text.kernels import Array
from sentail.text.keys import key_of
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import NUMBER, PUNCTUATION
from sentail.text.stopwords import stop_keys
from sentail.text.tokens import form_spellings, tokenise
from sentail.text.traits import SELF_NEGATED
from sentail.text.vocabulary import Vocabulary

_MOST_SKIPPED = 2  # small words between two words of a phrase
_NOT = -1  # the key of every negator. Other negative keys stand for exact spellings.
_PASSED = roles.SMALL_WORDS | roles.GRADES
_NEVER_PASSED = roles.CONNECTIVES | roles.NEGATORS | roles.BREAKS


class Matches(NamedTuple):
    """One row a match, in the order of the texts."""

    theme: Array  # its place among the themes
    term: Array  # its place in `Matcher.terms`
    first: Array  # its first and last token
    last: Array

    def at(self, rows: Array) -> "Matches":
        return Matches(*(column[rows] for column in self))


class Matcher:
    """The terms of some themes, as one vocabulary reads them."""

    def __init__(self, themes: tuple[Theme, ...], vocabulary: Vocabulary) -> None:
        listed = [
            (n, t) for n, theme in enumerate(themes) for t in terms_of(theme, vocabulary.lang)
        ]
        self.terms = [term for _, term in listed]
        self.theme_of = np.array([theme for theme, _ in listed], np.int32)
        self.excludes = np.array([term.startswith(EXCLUDED) for term in self.terms], np.bool_)

        edges: dict[tuple[int, int], int] = {}  # from a state and a key to a state; 0 is the root
        paths, ends = _paths_of(self.terms, vocabulary), []
        for _, keys in paths:
            state = 0
            for key in keys:
                state = edges.setdefault((state, key), len(edges) + 1)
            ends.append(state)
        sources, keys_read = np.array([*edges], np.int64).reshape(-1, 2).T
        self._keys = np.unique(np.append(keys_read, _NOT))
        codes = self._edge_code(sources, np.searchsorted(self._keys, keys_read))
        self._edges, self._targets = np.sort(codes), np.argsort(codes) + 1
        self._continues = np.bincount(sources, minlength=len(edges) + 1) > 0
        self._ending = np.array([term for term, _ in paths], np.int64)[np.argsort(ends)]  # by state
        self._bounds = np.searchsorted(np.sort(ends), np.arange(len(edges) + 2))

    def find(self, batch: Batch) -> tuple[Matches, Matches]:
        """The terms that count, and the exclusions that hid one. In a theme, the longest wins."""
        state, first, last = self._walk(batch)
        each, ending = in_ranges(self._bounds[state], self._bounds[state + 1])
        term = self._ending[ending]
        found = Matches(self.theme_of[term], term, first[each], last[each])
        found = found.at(
            np.lexsort((term, ~self.excludes[term], -found.last, found.first, found.theme))
        )
        reach = np.maximum.accumulate(found.theme * np.int64(len(batch.row)) + found.last)
        is_longest = np.diff(reach, prepend=-1) > 0
        hides = np.append(~is_longest[1:], False)[: len(reach)] & is_longest
        excludes = self.excludes[found.term]
        kept = found.at(is_longest & ~excludes)
        return kept.at(np.argsort(kept.first, kind="stable")), found.at(hides & excludes)

    def _walk(self, batch: Batch) -> tuple[Array, Array, Array]:
        """Each state that a run of tokens reaches, with the run's first and last token."""
        form, lemmas = batch.tokens.form, batch.lemmas
        readings = [
            self._numbers(keys)
            for keys in (_word_keys(batch.lemma_keys, lemmas), _exact(batch.form_keys))
        ]
        root = np.zeros(len(batch.form_keys), np.int64)
        after_not = self._step(root, self._numbers(root + _NOT))
        holds_not = (lemmas.traits & SELF_NEGATED != 0) & (after_not > 0)
        openings = [self._step(root, words) for words in readings]
        openings.append(self._step(after_not, readings[0]) * holds_not)
        first = np.flatnonzero(np.any(openings, axis=0)[form])
        runs = _reached([opening[form[first]] for opening in openings], first, first)
        reached = [runs]
        is_small = roles.mask(lemmas.role, _PASSED) | batch.is_stop[batch.tokens.first_token]
        kind = batch.tokens.kind[batch.tokens.first_token]
        is_small = is_small | (kind == NUMBER) | (kind == PUNCTUATION) & (lemmas.role == 0)
        is_small &= ~roles.mask(lemmas.role, _NEVER_PASSED)
        while (runs := runs[:, self._continues[runs[0]]]).size:
            longer = []
            for _ in range(_MOST_SKIPPED + 1):
                runs = runs[:, runs[2] + 1 < len(form)]
                runs = runs[:, batch.sentence[runs[2] + 1] == batch.sentence[runs[1]]]
                runs[2] += 1
                state, first, last = runs
                steps = [self._step(state, words[form[last]]) for words in readings]
                longer.append(_reached(steps, first, last))
                runs = runs[:, is_small[form[last]]]
            reached.append(runs := np.hstack(longer))
            runs = runs[:, np.unique(runs[0] * len(form) + runs[2], return_index=True)[1]]
        state, first, last = np.hstack(reached)
        return state, first, last

    def _numbers(self, keys: Array) -> Array:
        """The place of each key among those of the terms, or one past them all."""
        places = np.searchsorted(self._keys, keys)
        return np.where(self._keys.take(places, mode="clip") == keys, places, len(self._keys))

    def _edge_code(self, states: Array, words: Array) -> Array:
        return np.asarray(states * (len(self._keys) + 1) + words)

    def _step(self, states: Array, words: Array) -> Array:
        """The state that each word leads to, or 0."""
        if not len(self._edges):
            return np.zeros_like(states)
        codes = self._edge_code(states, words)
        places = np.searchsorted(self._edges, codes).clip(max=len(self._edges) - 1)
        return np.asarray(self._targets[places] * (self._edges[places] == codes))


matcher_for = lru_cache(64)(Matcher)


def _reached(states: list[Array], first: Array, last: Array) -> Array:
    """Rows of state, first and last token, for each run that any of `states` carries on."""
    return np.hstack([np.stack([state, first, last])[:, state > 0] for state in states])


def _word_keys(lemma_keys: Array, lemmas: Lemmas) -> Array:
    return np.where(roles.mask(lemmas.role, roles.CLAUSE_NEGATORS), _NOT, lemma_keys)


def _exact(form_keys: Array) -> Array:
    return _NOT - 1 - form_keys


def _paths_of(terms: list[str], vocabulary: Vocabulary) -> list[tuple[int, list[int]]]:
    """Each term's place, with each run of keys that spells it. A hyphen in it is optional."""
    lang, bare = vocabulary.lang, [term.removeprefix(EXCLUDED).rstrip(AMBIGUOUS) for term in terms]
    tokens = tokenise([term.strip(EXACT).replace("-", " ") for term in bare], lang)
    lemmas, spellings = vocabulary.lemmas_of(tokens), form_spellings(tokens)
    keys = _word_keys(full_lemmas(lemmas, lang), lemmas)[tokens.form]
    is_stop = np.isin(keys, stop_keys(lang)).tolist()  # as an unknown word may be misread
    holds_not = (lemmas.traits[tokens.form] & SELF_NEGATED).tolist()
    loose, exact, prefixes = keys.tolist(), _exact(tokens.key).tolist(), _sure_prefixes(lang)
    paths = []
    for term, (a, b) in enumerate(pairwise(tokens.bounds.tolist())):
        if a < b and (bare[term].startswith(EXACT) or (b == a + 1 and is_stop[a])):
            joined = (_NOT - 1 - key_of(p + spellings[tokens.form[a]]) for p in prefixes)
            paths += [(term, [first, *exact[a + 1 : b]]) for first in (exact[a], *joined)]
        elif a < b:
            paths.append((term, [_NOT] * (holds_not[a] > 0) + loose[a:b]))
    return paths


def _sure_prefixes(lang: str) -> list[str]:
    """An attached "and" or article, which leaves a word's spelling as it is."""
    own = language(lang)
    sure = [p for heading, listed in own.lines("affixes") if "certain" in heading for p in listed]
    return [*filter(None, [own.settings["and_prefix"]]), *sure]
