"""From a caller's corpus, method and seeds to a model."""

import logging
from collections.abc import Iterable, Mapping
from importlib import import_module
from numbers import Real
from os import PathLike
from pathlib import Path

import numpy as np

from sentail.errors import SentailError, unknown_choice
from sentail.languages import language, shipped_languages
from sentail.lexicon.methods.corpus import LocalShards, Rows, Shards, split_rows
from sentail.lexicon.model import LABELS, Model
from sentail.lexicon.seeds import usable_terms
from sentail.lexicon.storage import starter_seeds
from sentail.tables.archive import is_archive
from sentail.text.batches import as_texts
from sentail.text.kernels import Array
from sentail.text.routing import letters_by_language

WordSource = Mapping[str, float] | str | PathLike[str]
Words = WordSource | Iterable[WordSource]

# Imported on use, as they need SciPy.
_BUILDERS = {
    "learned": ("learned", "build_learned"),
    "ra-sr": ("rasr", "build_rasr"),
    "ra-sr-complement": ("rasr", "build_rasr"),
    "seed-count": ("rasr", "build_seed_count"),
}
METHODS = tuple(_BUILDERS)
_log = logging.getLogger("sentail")


def read_words(words: Words, corrects: bool = False) -> dict[str, float]:
    """Terms and polarities from mappings and files. Of several, the later one wins."""
    if isinstance(words, str | PathLike):
        if is_archive(words):
            raise SentailError(
                f"{words} is not a word list. Turn it into one with `sentail export`."
            )
        from sentail.tables.wordlists import read_word_list

        return dict(
            read_word_list(Path(words), corrects=corrects).select("term", "polarity").iter_rows()
        )
    if not isinstance(words, Mapping):
        return {term: value for part in words for term, value in read_words(part, corrects).items()}
    for term, polarity in words.items():
        in_range = isinstance(polarity, Real) and abs(float(polarity)) <= 1
        if not isinstance(term, str) or not in_range:
            raise SentailError(
                f"{term!r} has the polarity {polarity!r}. Give a word a number from -1 to 1."
            )
    return {term: float(polarity) for term, polarity in words.items()}


def note_unusable(words: Mapping[str, float], lang: str) -> None:
    if unusable := sorted(set(words) - set(usable_terms(list(words), lang))):
        _log.warning(
            "Left out %s term(s) that are no word, emoji or short phrase, such as %s.",
            f"{len(unusable):,}",
            ", ".join(repr(term[:30]) for term in unusable[:3]),
        )


def labelled_rows(texts: Iterable[object], labels: Iterable[object]) -> Rows:
    """The rows that have a label."""
    from sentail.tables.labels import sentiment_labels

    listed, named = as_texts(texts), sentiment_labels(labels)
    if len(listed) != len(named):
        raise SentailError(
            f"Got {len(listed):,} texts and {len(named):,} labels. Give one label for each text."
        )
    codes = named.replace_strict(LABELS, range(len(LABELS)), default=-1).to_numpy().astype(np.int8)
    if (codes < 0).any():
        _log.warning("Left out %s rows that have no label.", f"{(codes < 0).sum():,}")
        listed = [listed[row] for row in np.flatnonzero(codes >= 0).tolist()]
    return Rows(listed, codes[codes >= 0])


def local_corpus(texts: Iterable[object], labels: Iterable[object]) -> Shards[Rows]:
    return LocalShards(split_rows(*labelled_rows(texts, labels)))


def build_model(corpus: Shards[Rows], lang: str | None, method: str, seeds: Words | None) -> Model:
    if method not in _BUILDERS:
        raise unknown_choice("method", method, METHODS)
    counts = np.sum(corpus.gather(_label_counts), axis=0)
    if np.count_nonzero(counts) < 2:
        found = f"only {LABELS[counts.argmax()]} rows" if counts.any() else "no labelled text"
        raise SentailError(f"The corpus has {found}. A lexicon needs rows of at least two labels.")
    if lang is None:
        lang = shipped_languages()[np.sum(corpus.gather(_letters), axis=0).argmax()]
        _log.info(
            "Reading the corpus as %s. Name another language with --lang.", language(lang).name
        )
    words = None if seeds is None else read_words(seeds)
    language(lang)
    if words is not None:
        note_unusable(words, lang)
    elif method != "learned":
        words = starter_seeds(lang)
    module, name = _BUILDERS[method]
    builder = getattr(import_module(f"sentail.lexicon.methods.{module}"), name)
    model: Model = builder(corpus, lang, words, method)
    return model


def _label_counts(rows: Rows) -> Array:
    has_text = np.fromiter(map(bool, rows.texts), np.bool_, len(rows.texts))
    return np.bincount(rows.labels[has_text], minlength=len(LABELS))


def _letters(rows: Rows) -> Array:
    return letters_by_language(rows.texts)
