"""Sentences as ATE and SANATE see them: content words, each with its lemma, root and synsets."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sentail.entailment.quoting import quote
from sentail.entailment.wordnet import Wordnet
from sentail.languages import language
from sentail.text.analysis import analyse, lemma_spellings
from sentail.text.kernels import Array
from sentail.text.morphology import is_verb, root_of
from sentail.text.scanner import EMOJI
from sentail.text.stopwords import stop_keys
from sentail.text.tokens import form_spellings, owners, single_keys
from sentail.text.vocabulary import Vocabulary


class Word(NamedTuple):
    start: int
    end: int
    form: str
    lemma: str
    links: frozenset[str | int]  # its root and synsets: two words that share one are *common*
    is_content: bool  # or else an auxiliary verb, which only SANATE's rules look at
    particle: tuple[int, int] | None  # the offsets of the particle that negates it


class Side(NamedTuple):
    """A text or a hypothesis."""

    string: str
    words: list[Word]

    @property
    def content(self) -> list[Word]:
        return [word for word in self.words if word.is_content]

    def quote(self, words: Iterable[Word]) -> str:
        """The first few distinct words, in quotation marks."""
        return quote(self.string[word.start : word.end] for word in words)

    def quote_with_particle(self, word: Word) -> str:
        start = word.particle[0] if word.particle else word.start
        while 0 < start < word.start and self.string[start - 1].isalpha():  # all of "didn't"
            start -= 1
        return quote([self.string[start : word.end]])


def common(words: Sequence[Word], others: Sequence[Word]) -> list[Word]:
    """Those of `words` that share a root or a synset with one of `others`."""
    links = frozenset().union(*(other.links for other in others))
    return [word for word in words if not links.isdisjoint(word.links)]


def read_sides(strings: list[str], vocabulary: Vocabulary, wordnet: Wordnet | None) -> list[Side]:
    """Remove the stop words, particles among them, and note which verb each particle negates."""
    lang, analysis = vocabulary.lang, analyse(strings, vocabulary)
    tokens, forms = analysis.tokens, form_spellings(analysis.tokens)
    lemmas = lemma_spellings(analysis, vocabulary)
    links = [
        frozenset([root_of(lemma, lang), *(wordnet.synsets(lemma) if wordnet else ())])
        for lemma in lemmas
    ]
    verbal, auxiliary = (np.isin(tokens.key, _keys(lang, kind)) for kind in ("verbal", "auxiliary"))
    particle = verbal | np.isin(tokens.key, _keys(lang, "particle"))
    ambiguous = np.isin(tokens.key, _keys(lang, "ambiguous"))
    content = (
        (tokens.kind <= EMOJI) & ~np.isin(tokens.key, stop_keys(lang)) & (ambiguous | ~particle)
    )
    form, start, end = tokens.form.tolist(), tokens.start.tolist(), tokens.end.tolist()
    text, sentence = owners(tokens.bounds), analysis.context.sentence

    particles = {}
    candidates = np.flatnonzero(content | auxiliary)
    for t in np.flatnonzero(particle).tolist():
        place = candidates.searchsorted(t + 1)
        verb = int(candidates[place]) if place < len(candidates) else -1
        if verb < 0 or (text[verb], sentence[verb]) != (text[t], sentence[t]):
            continue
        if marks_verbs(lang):
            known = verbal[t] or auxiliary[verb]
            if verb > t + 1 or not (known or is_verb(forms[form[verb]], lemmas[form[verb]], lang)):
                continue
        particles[verb], content[t] = (start[t], end[t]), False

    kept = np.flatnonzero(content | auxiliary)
    words = [
        Word(start[t], end[t], forms[f], lemmas[f], links[f], is_content, particles.get(t))
        for t, f, is_content in zip(
            kept.tolist(), tokens.form[kept].tolist(), content[kept].tolist(), strict=True
        )
    ]
    bounds = pairwise(kept.searchsorted(tokens.bounds).tolist())
    return [Side(string, words[a:b]) for string, (a, b) in zip(strings, bounds, strict=True)]


def has_particles(lang: str) -> bool:
    return len(_keys(lang, "particle")) > 0


def marks_verbs(lang: str) -> bool:
    """Whether a verb shows by its form. If not, the first content word after a particle is one."""
    return len(_keys(lang, "verbal")) > 0


@cache
def _keys(lang: str, kind: str) -> Array:
    return single_keys(language(lang).lists("checker/particles").get(kind, []), lang)
