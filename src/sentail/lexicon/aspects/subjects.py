"""Frequent subjects that no shipped theme covers: nouns that are no name, and not the product."""

from difflib import get_close_matches
from functools import lru_cache

import numpy as np
import polars as pl

from sentail.languages import language
from sentail.lexicon import scoring
from sentail.lexicon.aspects.batch import Batch, cues, full_lemmas
from sentail.lexicon.aspects.catalogue import Theme
from sentail.lexicon.aspects.mentions import find_mentions
from sentail.lexicon.aspects.nearness import Targets, in_ranges, is_aside
from sentail.lexicon.model import NEGATIVE
from sentail.text.dictionary import vocabulary_of
from sentail.text.kernels import Array
from sentail.text.scanner import CAPITALISED, MENTION
from sentail.text.scanner.output import HASHTAG
from sentail.text.tokens import form_spellings, tokenise
from sentail.text.traits import JOINED
from sentail.text.vectors import near_words
from sentail.text.vocabulary import Vocabulary

_MOST_SUBJECTS = 8
_SHORTEST_WORD, _LONGEST_WORD = 3, 30
_AS_NOUN = 0.3  # of a noun's uses, at least this many show by their neighbours that it is one
_AS_NAME = 0.3
_ASIDE = 0.6  # of the uses of a place or a time: "in town"
_FEWEST_TEXTS, _LEAST_SHARE = 2, 0.01  # of the complaints or, if those are few, of the texts
_PRODUCT_SHARE, _PRODUCT_TEXTS, _BLAMED = 0.1, 20, 1.3
_IN_PAIR = 0.6  # of a noun's uses, with the same word beside it: "gift wrap"
_MISSPELLING = 0.85  # difflib's ratio


def is_written_as_name(batch: Batch) -> Array:
    """By token: a hashtag, a capital inside a sentence, or a word that follows "the firm"."""
    tokens, is_name = batch.tokens, batch.tokens.style & HASHTAG != 0
    follows = (batch.sentence[1:] == batch.sentence[:-1]) & (tokens.kind[:-1] != MENTION)
    is_name[1:] |= follows & (tokens.style[1:] & CAPITALISED != 0)
    is_name[1:] |= follows & _has_lemma(batch, "before a name")[tokens.form[:-1]]
    return np.asarray(is_name)


def noun_uses(batch: Batch, themes: tuple[Theme, ...]) -> tuple[pl.DataFrame, int]:
    """A row for each word that could be a subject, and how many of the texts are complaints."""
    tokens, mentions = batch.tokens, find_mentions(batch, themes)
    length = tokens.end - tokens.start
    is_free = batch.is_content & (length >= _SHORTEST_WORD) & (length <= _LONGEST_WORD)
    is_free[in_ranges(mentions.matches.first, mentions.matches.last + 1)[1]] = False
    is_word = is_free.copy()
    is_free &= ~_has_lemma(batch, "vague")[tokens.form]
    uses = np.flatnonzero(is_free)
    is_complaint = batch.scored.results[scoring.LABEL] == NEGATIVE
    is_explained = np.zeros(len(batch.texts), np.bool_)
    is_explained[batch.row[mentions.matches.first[mentions.label == NEGATIVE]]] = True
    head_first, row = language(batch.lang).settings["head_first"], batch.row[uses]
    partner, exists = batch.beside(uses, 1 if head_first else -1)
    partner = np.where(exists & is_word[partner], partner, uses)
    pair = tokens.start[np.minimum(uses, partner)], tokens.end[np.maximum(uses, partner)]
    columns = {
        "row": row,
        "lemma": batch.lemma_keys[tokens.form[uses]],
        "written": batch.cut(row, tokens.start[uses], tokens.end[uses]).str.to_lowercase(),
        "pair": batch.cut(row, *pair).str.to_lowercase(),
        "is_joined": batch.lemmas.traits[tokens.form[uses]] & JOINED != 0,
        "as_noun": _is_used_as_noun(batch, uses),
        "aside": is_aside(batch, Targets(uses, uses)),
        "as_name": is_written_as_name(batch)[uses],
        "complaint": is_complaint[row],
        "unexplained": (is_complaint & ~is_explained)[row],
    }
    table = pl.DataFrame(columns).unique(["row", "lemma"], keep="first")
    return table.with_columns(lang=pl.lit(batch.lang)), int(is_complaint.sum())


def frequent_subjects(uses: pl.DataFrame, complaints: int, texts: int) -> list[Theme]:
    """From the `noun_uses` of so many `texts`, those that explain the most other complaints."""
    words = uses.group_by("lang", "lemma").agg(
        pl.col("as_noun", "as_name", "aside").mean(),
        pl.col("complaint", "unexplained").sum(),
        texts=pl.len(),
        written=_commonest(pl.col("written").filter(~pl.col("is_joined") | pl.all("is_joined"))),
        pair=_commonest(pl.col("pair")),
        in_pair=pl.col("pair").unique_counts().max() / pl.len(),
    )
    own, blame = pl.col("texts"), pl.col("complaint")
    usual = complaints / max(texts, 1) * own
    is_product = (own > max(_PRODUCT_SHARE * texts, _PRODUCT_TEXTS)) & (blame <= _BLAMED * usual)
    matters = pl.col("unexplained") >= max(_FEWEST_TEXTS, _LEAST_SHARE * complaints)
    matters |= (own >= max(2 * _FEWEST_TEXTS, 2 * _LEAST_SHARE * texts)) & (blame >= usual.floor())
    words = words.filter(pl.col("as_name") < _AS_NAME, pl.col("aside") < _ASIDE, ~is_product).sort(
        "unexplained", "texts", "written", descending=[True, True, False]
    )
    subjects, taken = list[Theme](), set[str]()
    for word in words.filter(matters, pl.col("as_noun") >= _AS_NOUN).iter_rows(named=True):
        if word["written"] not in taken and len(subjects) < _MOST_SUBJECTS:
            others = words.filter(lang=word["lang"])["written"].to_list()
            terms = [
                t for t in _same_subject(word["written"], word["lang"], others) if t not in taken
            ]
            name = " ".join(word["pair"].split()) if word["in_pair"] > _IN_PAIR else word["written"]
            subjects.append(Theme(name, tuple(dict.fromkeys([name, *terms])), is_given=False))
            taken.update(terms, name.split())
    return subjects


def _same_subject(word: str, lang: str, others: list[str]) -> list[str]:
    """A word, and those of the `others` that are a synonym or a misspelling of it."""
    synonyms = [other for other in near_words(word, lang) if other in others]
    close = get_close_matches(word, [o for o in others if o[0] == word[0]], 5, _MISSPELLING)
    tokens = tokenise(close, lang)
    is_known = vocabulary_of(lang).lemmas_of(tokens).word[tokens.form[tokens.bounds[:-1]]] >= 0
    return [word, *synonyms, *(o for o, known in zip(close, is_known, strict=True) if not known)]


def _commonest(values: pl.Expr) -> pl.Expr:
    return values.mode().min()


def _is_used_as_noun(batch: Batch, uses: Array) -> Array:
    """In a language with no cues for it, any word may be a noun."""
    if not language(batch.lang).lists("aspects"):
        return np.ones(len(uses), np.bool_)
    form, word_forms = batch.tokens.form, language(batch.lang).word_forms
    spellings, words = batch.model.vocabulary.spellings, batch.lemmas.word.tolist()
    has_article = np.array(
        [
            word_forms.has_article(spelling, spellings[word] if word >= 0 else "")
            for spelling, word in zip(form_spellings(batch.tokens), words, strict=True)
        ],
        np.bool_,
    )
    (before, has_before), (after, has_after) = batch.beside(uses, -1), batch.beside(uses, 1)
    earlier, has_earlier = batch.beside(before, -1)
    is_determiner = batch.is_cue("determiner")
    introduced = has_before & is_determiner[form[before]]
    introduced |= has_earlier & is_determiner[form[earlier]] & ~batch.is_stop[before]
    introduced |= has_before & (batch.opinion[before] != 0) & is_determiner.any()
    ends_phrase = ~(has_after & batch.is_content[after])
    # An adjective takes the article of the noun before it.
    is_definite = has_article[form[uses]] & ~(has_before & has_article[form[before]])
    is_subject = has_after & batch.is_cue("copula")[form[after]]
    return np.asarray((introduced & ends_phrase) | is_subject | is_definite)


def _has_lemma(batch: Batch, heading: str) -> Array:
    """By form, whether aspects.txt lists it under `heading`, in any inflection."""
    return np.isin(batch.lemma_keys, _listed_lemmas(batch.model.vocabulary, heading))


@lru_cache(64)
def _listed_lemmas(vocabulary: Vocabulary, heading: str) -> Array:
    tokens = tokenise(cues(vocabulary.lang, heading), vocabulary.lang)
    return full_lemmas(vocabulary.lemmas_of(tokens), vocabulary.lang)
