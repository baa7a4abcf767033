"""From a caller's corpus, method and seeds to a model."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Real
from os import PathLike
from pathlib import Path

import numpy as np

from sentail.errors import SentailError, unknown_choice
from sentail.languages import language, shipped_languages
from sentail.lexicon.methods.corpus import LocalShards, Rows, Shards, split_rows
from sentail.lexicon.model import LABELS, Model
from sentail.lexicon.seeds import usable_terms
from sentail.lexicon.shipped import shipped_model, starter_seeds
from sentail.lexicon.wordlist import listed_model
from sentail.tables.archive import is_archive
from sentail.text.batches import as_texts
from sentail.text.kernels import Array
from sentail.text.routing import route, route_by_script

WordSource = Mapping[str, float] | str | PathLike[str]
Words = WordSource | Iterable[WordSource]

METHODS = ("learned", "ra-sr", "ra-sr-complement", "seed-count")
# A language gets a model of its own with this share of the rows, or fewer if they are many.
_ENOUGH = ((0.2, 1), (0.05, 20), (0.0, 1000))
_LETTER = re.compile(r"[^\W\d_]")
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


def build_models(
    corpus: Shards[Rows],
    lang: str | None,
    method: str,
    seeds: Words | None,
    start: Mapping[str, Model | None] | None = None,
) -> dict[str, Model | None]:
    """A model for each language of the corpus, with the other models of `start` as they were."""
    if method not in METHODS:
        raise unknown_choice("method", method, METHODS)
    if start is not None and (method != "learned" or seeds is not None):
        raise SentailError(
            "Only the learned method continues from a lexicon, and then it takes no seeds. "
            "Leave out the method and the seeds, or the lexicon to start from."
        )
    counts = np.sum(corpus.gather(_label_counts), axis=0)
    if np.count_nonzero(counts) < (2 if start is None else 1):
        found = f"only {LABELS[counts.argmax()]} rows" if counts.any() else "no labelled text"
        raise SentailError(
            f"The corpus has {found}. A lexicon needs rows of at least two labels, "
            "unless it continues from another: --from shipped."
        )
    if lang is not None and start is not None and language(lang).code not in start:
        raise SentailError(
            f"The lexicon to start from is for {' and '.join(start)}, not {lang}. "
            "Leave out the language."
        )
    known = tuple(start or ())
    codes, is_settled = ((language(lang).code,), True) if lang else _languages_of(corpus, known)
    words = None if seeds is None else read_words(seeds)
    if len(codes) > 1 and (others := sum(corpus.gather(_rows_in_others, codes))):
        _log.warning("Left out %s row(s) that are in other languages.", f"{others:,}")
    models = {} if is_settled else dict(start or {})
    for place, code in enumerate(codes):
        own = corpus.transform(_rows_in, codes, place) if len(codes) > 1 else corpus
        if words is not None:
            note_unusable(words, code)
        models[code] = _build(own, code, method, words, start, counts > 0)
    return models


def _build(
    corpus: Shards[Rows],
    lang: str,
    method: str,
    seeds: dict[str, float] | None,
    start: Mapping[str, Model | None] | None,
    labels: Array,
) -> Model:
    # Imported on use, as they need SciPy.
    from sentail.lexicon.methods import learned, rasr

    if method != "learned":
        build = rasr.build_seed_count if method == "seed-count" else rasr.build_rasr
        return build(corpus, lang, starter_seeds(lang) if seeds is None else seeds, method)
    if start is None:
        first = shipped_model(lang) if seeds is None else listed_model(lang, seeds)
        return learned.build_learned(corpus, first, labels, continues=False)
    own = start.get(lang)
    first = own or shipped_model(lang)
    labels = labels | np.isin(LABELS, (own or next(iter(start.values())) or first).labels)
    model = learned.build_learned(corpus, first, labels, continues=True)
    if own is None:
        return model
    terms, pairs = (
        model.terms.with_counts_added(own.terms),
        model.pairs.with_counts_added(own.pairs),
    )
    return replace(model, terms=terms, pairs=pairs)


def _languages_of(corpus: Shards[Rows], known: tuple[str, ...]) -> tuple[tuple[str, ...], bool]:
    """Those that hold enough of the rows, the commonest first. `known` ones win a tie.

    Also whether the lexicon must have that language alone, so as to read every text.
    """
    codes = tuple(dict.fromkeys([*known, *shipped_languages()]))
    found = np.sum(corpus.gather(_rows_by_language, codes, route), axis=0)
    counts, unread = found[:-1], found[-1]
    if unread > counts.sum():
        by_script = np.sum(corpus.gather(_rows_by_language, codes, route_by_script), axis=0)
        nearest = known[0] if len(known) == 1 else codes[by_script.argmax()]
        _log.warning(
            "Most of the corpus is in a language that sentail does not read, so the lexicon will "
            "read every text as %s. Name its own language with --lang.",
            language(nearest).name,
        )
        return (nearest,), True
    chosen = [
        codes[place]
        for place in np.argsort(-counts, kind="stable")
        if any(counts[place] >= max(share * counts.sum(), rows) for share, rows in _ENOUGH)
        or (counts[place] and codes[place] in known)
    ] or [codes[counts.argmax()]]
    if not known:
        names = " and ".join(language(code).name for code in chosen)
        _log.info("Reading the corpus as %s. Name another language with --lang.", names)
    return tuple(chosen), False


def _label_counts(rows: Rows) -> Array:
    has_text = np.fromiter(map(bool, rows.texts), np.bool_, len(rows.texts))
    return np.bincount(rows.labels[has_text], minlength=len(LABELS))


def _rows_by_language(rows: Rows, codes: tuple[str, ...], find: Callable[..., Array]) -> Array:
    """How many rows with letters `find` gives to each of `codes`, and then to none."""
    has_letters = np.fromiter(map(bool, map(_LETTER.search, rows.texts)), np.bool_)
    return np.bincount(find(rows.texts, codes)[has_letters], minlength=len(codes) + 1)


def _rows_in_others(rows: Rows, codes: tuple[str, ...]) -> int:
    return int(np.count_nonzero(route(rows.texts, codes) == len(codes)))


def _rows_in(rows: Rows, codes: tuple[str, ...], place: int) -> Rows:
    own = np.flatnonzero(route(rows.texts, codes) == place)
    return Rows([rows.texts[row] for row in own.tolist()], rows.labels[own])
