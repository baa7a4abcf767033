"""A batch of texts in one language, scored once, with what aspects ask of its tokens."""

from functools import cache, cached_property

import numpy as np
import polars as pl

from sentail.languages import language
from sentail.lexicon import scoring
from sentail.lexicon.explanation import spans_of, text_column
from sentail.lexicon.model import Model
from sentail.lexicon.routing import Part
from sentail.text.dictionary import STORED_LEMMAS
from sentail.text.kernels import Array
from sentail.text.keys import Index, index_of, rows_of
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import WORD
from sentail.text.scope.clauses import opinion_clauses
from sentail.text.stopwords import stop_keys
from sentail.text.tokens import owners, single_keys

_OPINION = 0.175  # the least score of an opinion word, in its model's units


class Batch:
    """Arrays have one row a token, unless they say otherwise."""

    def __init__(self, part: Part, model: Model) -> None:
        self.lang, self.texts, self.model = part.lang, part.texts, model
        self.places, self._encoded = part.rows, part.encoded  # by text: its row among all
        self.is_read = part.is_read  # if not, the texts were in another language, and are blank
        self.scored = scoring.score(part.encoded, model)
        self.spans = spans_of(self.scored)
        self.tokens, self.lemmas, self.context = self.scored.analysis
        self.row = owners(self.tokens.bounds)  # int32: its text
        self.form_keys = self.tokens.key[self.tokens.first_token]  # int64, by form

    @cached_property
    def lemma_keys(self) -> Array:
        """int64, by form."""
        return full_lemmas(self.lemmas, self.lang)

    @cached_property
    def is_stop(self) -> Array:
        return np.asarray(np.isin(self.form_keys, stop_keys(self.lang))[self.tokens.form])

    @cached_property
    def opinion(self) -> Array:
        """int8: 1 or -1 for an opinion word as it counts here, and otherwise 0."""
        score = self.scored.weights[:, 0]
        least = _OPINION * self.model.unit * self.scored.features.amount
        return ((score > least).view(np.int8) - (score < -least).view(np.int8)) * ~self.is_stop

    @cached_property
    def is_content(self) -> Array:
        """Whether it is a word with a meaning of its own, and no opinion."""
        is_plain = (self.tokens.kind == WORD) & (self.context.role == 0) & (self.context.width > 0)
        return np.asarray(is_plain & ~self.is_stop & (self.opinion == 0))

    @cached_property
    def clause(self) -> Array:
        """int32, numbered through the batch. An "and" opens one where the opinion turns."""
        return self._numbered(opinion_clauses(*self.scored.analysis, self.opinion))

    @cached_property
    def sentence(self) -> Array:
        """int32, numbered through the batch."""
        return self._numbered(self.context.sentence)

    @cached_property
    def starts(self) -> Array:
        """int64: its offset in the whole batch."""
        return np.asarray(self._encoded.starts[self.row] + self.tokens.start)

    def token_at(self, rows: Array, offsets: Array) -> Array:
        """The last token that starts at or before each offset into the text of each row."""
        return np.searchsorted(self.starts, self._encoded.starts[rows] + offsets, "right") - 1

    def is_cue(self, heading: str) -> Array:
        """By form, whether the language's aspects.txt lists it under `heading`."""
        return np.isin(self.form_keys, _cue_keys(self.lang, heading))

    def beside(self, tokens: Array, step: int) -> tuple[Array, Array]:
        """The token `step` places on from each of `tokens`, and whether it is in their clause."""
        others = (tokens + step).clip(0, len(self.row) - 1)
        return others, (self.clause[others] == self.clause[tokens]) & (others != tokens)

    def cut(self, rows: Array, starts: Array, ends: Array) -> pl.Series:
        """The text of each row from its start to its end. Slicing would scan a long text anew."""
        firsts, lengths = self._encoded.starts[rows] + starts, ends - starts
        if not len(rows):
            return pl.Series(dtype=pl.String)
        stops = np.cumsum(lengths + 1)
        places = np.arange(stops[-1]) + np.repeat(firsts - (stops - lengths - 1), lengths + 1)
        codes = self._encoded.codes.take(places, mode="clip").clip(min=1)
        codes[stops - 1] = 0  # which parts the pieces
        joined = codes[:-1].tobytes().decode("utf-32-le", "surrogatepass")
        return text_column([joined]).str.split("\0").explode()

    def _numbered(self, by_text: Array) -> Array:
        opens = np.ones(len(by_text), np.bool_)
        opens[1:] = (by_text[1:] != by_text[:-1]) | (self.row[1:] != self.row[:-1])
        return opens.cumsum(dtype=np.int32)


def full_lemmas(lemmas: Lemmas, lang: str) -> Array:
    """The int64 lemma key of each form, as the whole dictionary has it.

    A lexicon drops the words that it does not weigh, and parts a form that it weighs differently
    from its lemma: "waited".
    """
    index, word_keys = stored_lemmas(lang)
    keys, rows = lemmas.key.copy(), rows_of(index, lemmas.key)
    keys[rows >= 0] = word_keys[rows[rows >= 0]]
    return keys


@cache
def cues(lang: str, heading: str) -> list[str]:
    return language(lang).lists("aspects").get(heading, [])


@cache
def _cue_keys(lang: str, heading: str) -> Array:
    return single_keys(cues(lang, heading), lang)


@cache
def stored_lemmas(lang: str) -> tuple[Index, Array]:
    """The forms in a language's stored dictionary, and the int64 lemma key of each."""
    path, none = language(lang).folder / STORED_LEMMAS, np.empty(0, np.int64)
    if not path.exists():
        return index_of(none), none
    with np.load(path) as stored:
        return index_of(stored["form_keys"]), stored["word_keys"][stored["form_words"]]
