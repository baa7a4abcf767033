"""Joins the tokens of each figure and each listed phrase into one word."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sentail.entailment.reading.words import Glossary, Word
from sentail.entailment.runs import changes, ranges
from sentail.text import roles
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array
from sentail.text.scanner import CAPITALISED
from sentail.text.tokens import owners
from sentail.text.values import Value, find_values

_LONGEST_REMEMBERED = 40
_FURTHEST_PARTICLE = 4


class Joined(NamedTuple):
    """One row a word of a batch, in order."""

    words: list[Word]
    word: Array  # its place in `words`
    token: Array  # its first
    end: Array  # its offset in its text
    is_negator: Array


def join_phrases(texts: Sequence[str], analysis: Analysis, glossary: Glossary) -> Joined:
    """Figures come first, then the longest listed phrase, then the grammar's negators."""
    tokens, _, context = analysis
    words, word, end = glossary.words(analysis), tokens.form.astype(np.int64), tokens.end.copy()
    is_negator = roles.mask(context.role, roles.NEGATORS) & (context.width > 0)
    finder = _Finder(texts, analysis, glossary, words, is_negator)
    taken, kept, places = set[int](), np.ones(len(word), np.bool_), dict[Word, int]()
    firsts, lasts, made, absorbed = [], [], [], list[int]()
    for found in (finder.figures(), finder.listed(), finder.negators()):
        for parts, joined in found:
            if taken.isdisjoint(parts):
                taken.update(parts)
                firsts.append(parts[0])
                lasts.append(parts[-1])
                absorbed += parts[1:]
                made.append(places.setdefault(joined, len(words) + len(places)))
    words = words + list(places)
    word[firsts], end[firsts], kept[absorbed] = made, tokens.end[lasts], False
    is_negator[firsts] = ["negator" in words[place].kinds for place in made]
    token = np.flatnonzero(kept)
    return Joined(words, word[token], token, end[token], is_negator[token])


Found = Iterator[tuple[Sequence[int], Word]]  # tokens, and the word that they make


class _Finder:
    def __init__(
        self,
        texts: Sequence[str],
        analysis: Analysis,
        glossary: Glossary,
        words: list[Word],
        is_negator: Array,
    ) -> None:
        self.texts, self.tokens, self.context = texts, analysis.tokens, analysis.context
        self.glossary, self.words, self.is_negator = glossary, words, is_negator
        self.text = owners(self.tokens.bounds)
        opens = np.diff(self.context.sentence, prepend=-1) | np.diff(self.text, prepend=-1) != 0
        bounds = np.append(np.flatnonzero(opens), len(opens))
        sentence = opens.cumsum() - 1
        self.first, self.stop = bounds[sentence], bounds[sentence + 1]  # of a token's sentence
        self.by_token: list[Word] = np.array([*words, None])[self.tokens.form].tolist()

    def figures(self) -> Found:
        """Each run of words that may be part of a figure is read, if it holds a numeral."""
        tokens, numeral = self.tokens, self._has("numeral")
        inside = numeral | self._has("in-figure")
        # Digits may end a name, as in COVID-19, and a dash that touches a word is no minus.
        touches = tokens.end[:-1] == tokens.start[1:]
        inside[:-1] |= (numeral[1:] & (tokens.style[:-1] & CAPITALISED > 0)) | (
            inside[1:] & touches
        )
        run = (changes(inside.view(np.int8)) | changes(self.first)).cumsum()
        runs = np.unique(run[numeral])
        low, high = run.searchsorted(runs), run.searchsorted(runs, "right")
        place, token = ranges(low, high)
        starts = (tokens.start[token] - tokens.start[low][place]).tolist()
        ends = (tokens.end[token] - tokens.start[low][place]).tolist()
        columns = self.text[low], tokens.start[low], tokens.end[high - 1], low, high - low
        a = 0
        for text, start, end, first, size in np.column_stack(columns).tolist():
            for value in _values(self.texts[text][start:end]):
                t = first - a + bisect_right(ends, value.start, a, a + size)
                stop = first - a + bisect_left(starts, value.end, a, a + size)
                if t < stop:
                    yield range(t, stop), self.glossary.figure(value, self.by_token[t])
            a += size

    def _has(self, kind: str) -> Array:
        """By token."""
        return np.array([kind in word.kinds for word in self.words], bool).take(self.tokens.form)

    def listed(self) -> Found:
        words, form = self.by_token, self.tokens.form
        starts = np.array([bool(word.phrases) for word in self.words], bool)[form]
        goes_on = np.roll(self._has("in-phrase"), -1)
        at = np.flatnonzero((starts & goes_on) | self._has("takes-particle"))
        for t, stop in zip(at.tolist(), self.stop[at].tolist(), strict=True):
            node, entry, last = words[t].phrases, "", t
            for later in range(t + 1, stop):
                if not (node := _step(node, words[later])):
                    break
                if "" in node:
                    entry, last = node[""], later
            if entry:
                negates = bool(self.is_negator[t] and self.context.width[t] == last - t + 1)
                parts = tuple(words[t : last + 1])
                yield range(t, last + 1), self.glossary.phrase(entry, parts, negates)
            elif "takes-particle" in words[t].kinds:
                yield from self._with_particle(t, stop)

    def negators(self) -> Found:
        at = np.flatnonzero(self.is_negator & (self.context.width > 1))
        for t, width in zip(at.tolist(), self.context.width[at].tolist(), strict=True):
            parts = tuple(self.by_token[t : t + width])
            entry = " ".join(part.lemma for part in parts)
            yield range(t, t + width), self.glossary.phrase(entry, parts, is_negator=True)

    def _with_particle(self, verb: int, stop: int) -> Found:
        """As in "turn the heater off". In "turn the car on the road" there is none."""
        words, anywhere = self.by_token, not self.glossary.language.settings["phrasal_verbs"]
        for t in range(verb + 2, min(stop, verb + _FURTHEST_PARTICLE + 1)):
            entry = _step(words[verb].phrases, words[t]).get("", "")
            closes = t + 1 == stop or words[t + 1].kinds & {"punctuation", "marker", "and", "time"}
            if "phrasal" in self.glossary.lists.kinds.get(entry, ()) and (closes or anywhere):
                yield (verb, t), self.glossary.phrase(entry, (words[verb], words[t]))
            if entry or words[t].kinds & {"punctuation", "marker", "and"}:
                return


def _step(node: dict[str, Any], word: Word) -> dict[str, Any]:
    for name in word.names:
        if name in node:
            return node[name]  # type: ignore[no-any-return]
    return {}


_remembered_values = lru_cache(1 << 14)(find_values)


def _values(run: str) -> list[Value]:
    """Short runs, such as "in 2019", come again and again."""
    return _remembered_values(run) if len(run) <= _LONGEST_REMEMBERED else find_values(run)
