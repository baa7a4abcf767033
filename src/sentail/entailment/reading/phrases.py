"""Joins the tokens of each figure and each listed phrase into one word."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from sentail.entailment.reading.words import Glossary, Word
from sentail.text import roles
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array
from sentail.text.tokens import owners
from sentail.text.values import find_values

_AROUND_FIGURE = 5  # tokens that may hold its bound, its sign or its unit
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
        tokens = self.tokens
        at = np.flatnonzero(np.array(["numeral" in w.kinds for w in self.words], bool)[tokens.form])
        low = np.maximum(at - _AROUND_FIGURE, self.first[at])
        high = np.minimum(at + _AROUND_FIGURE + 1, self.stop[at])
        opens = low >= np.append(0, high[:-1])[: len(low)]
        low, high = low[opens], high[np.roll(opens, -1)]
        for text, first, stop in zip(*np.array([self.text[low], low, high]).tolist(), strict=True):
            starts, ends = tokens.start[first:stop].tolist(), tokens.end[first:stop].tolist()
            t, offset = 0, starts[0]
            for value in find_values(self.texts[text][offset : ends[-1]]):
                while ends[t] - offset <= value.start:
                    t += 1
                last = t
                while last + 1 < len(starts) and starts[last + 1] - offset < value.end:
                    last += 1
                word = self.glossary.figure(value, self.by_token[first + t])
                yield range(first + t, first + last + 1), word

    def listed(self) -> Found:
        words, form = self.by_token, self.tokens.form
        starts = np.array([bool(word.phrases) for word in self.words], bool)[form]
        goes_on = np.array(["in-phrase" in word.kinds for word in self.words], bool)[form]
        phrasal = np.array(["takes-particle" in word.kinds for word in self.words], bool)[form]
        at = np.flatnonzero((starts & np.roll(goes_on, -1)) | phrasal)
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
