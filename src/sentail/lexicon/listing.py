"""A model's entries, and the terms of scored texts, as tables."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from sentail.languages import language
from sentail.lexicon import model as m
from sentail.lexicon import scoring
from sentail.lexicon.explanation import text_column
from sentail.lexicon.methods.corpus import term_spellings
from sentail.lexicon.model import Model
from sentail.lexicon.scoring import Scored
from sentail.text.analysis import analyse
from sentail.text.encoding import encode
from sentail.text.kernels import Array
from sentail.text.keys import number_distinct
from sentail.text.routing import route_by_script
from sentail.text.scanner import EMOJI, WORD
from sentail.text.scope import trends
from sentail.text.scope.clauses import opinion_clauses
from sentail.text.stopwords import stop_keys
from sentail.text.tokens import owners

_NOTABLE_PAIR = 0.06  # the least polarity that two words must add by standing together
_RAREST_PAIR = 3
_OPINION_SHARE = 0.02
_OPINION = 0.7  # the least score of a term that can turn a clause


def entry_table(model: Model) -> pl.DataFrame:
    """Words and phrases, strongest first. Each polarity is the term's alone, pieces included."""
    terms, pairs = model.terms, model.pairs
    notable = (np.abs(pairs.values[:, m.SCORE]) >= _NOTABLE_PAIR * model.unit) & (
        pairs.counts >= _RAREST_PAIR
    )
    pairs = pairs.at(np.flatnonzero(notable))
    spellings = _usual_spellings(model) + pairs.spellings
    scored = scoring.score(encode(spellings), model, doubt_foreign=False)
    tokens, scale = scored.analysis.tokens, scored.features.scale
    text = owners(tokens.bounds)
    weight = np.bincount(text, scored.weights[:, 0] / np.maximum(scale[text], 1e-9), len(spellings))
    polarity = np.tanh(weight / model.unit)
    if model.method != "learned":  # word lists and the published methods have their own measure
        polarity = terms.values[:, m.SEED].astype(np.float64)
    corrected = np.flatnonzero(terms.values[:, m.CORRECTED])
    polarity[corrected] = terms.values[corrected, m.SEED]
    table = pl.DataFrame(
        {
            "term": pl.Series(spellings, dtype=pl.String),
            "polarity": polarity.round(6) + 0.0,
            "count": np.concatenate([terms.counts, pairs.counts], dtype=np.int64),
        }
    )
    if len(model.ranks):
        table = table.hstack(
            pl.DataFrame(model.ranks, ["positive", "negative", "objective"], orient="row")
        )
        table = table.with_columns(polarity=pl.col("positive") - pl.col("negative"))
    has_word = np.bincount(text, tokens.kind <= EMOJI, len(spellings)) > 0
    ordered = table.filter(has_word & ~_is_borrowed(model, table)).sort(
        pl.col("polarity").abs(), "count", "term", descending=[True, True, False]
    )
    return ordered.unique("term", keep="first", maintain_order=True)


def _is_borrowed(model: Model, table: pl.DataFrame) -> Array:
    """Another language's words, which a shipped lexicon holds for the sake of mixed texts."""
    lang, borrowed = model.vocabulary.lang, np.zeros(len(table), np.bool_)
    if (lender := language(lang).settings["borrows_from"]) and model.method == "learned":
        is_own = table["count"].to_numpy() > 0
        is_own[np.flatnonzero(model.terms.values[:, m.CORRECTED])] = True
        borrowed = ~is_own & (route_by_script(table["term"].to_list(), [lang, lender]) == 1)
    return borrowed


def _usual_spellings(model: Model) -> list[str]:
    """A learned word goes by its lemma, and not by the spelling that happened to rate it."""
    terms, vocabulary = model.terms, model.vocabulary
    if model.method != "learned":
        return terms.spellings
    lemmas = dict(zip(vocabulary.word_keys.tolist(), vocabulary.spellings, strict=True))
    as_given = (terms.values[:, m.CORRECTED] > 0).tolist()
    return [
        spelling if given or not spelling.isalnum() else lemmas.get(key, spelling).lower()
        for key, spelling, given in zip(terms.keys.tolist(), terms.spellings, as_given, strict=True)
    ]


def strongest_words(model: Model) -> dict[str, float]:
    """A built lexicon's opinion words: its corrections, and the strongest 2% of each sign."""
    table = entry_table(model)
    terms = table["term"].to_list()
    tokens = analyse(terms, model.vocabulary).tokens
    content = ~np.isin(tokens.key, stop_keys(model.vocabulary.lang))
    table = table.filter(np.bincount(owners(tokens.bounds), content, len(terms)) > 0)
    if model.method != "seed-count":
        strength, sign = pl.col("polarity").abs(), pl.col("polarity").sign()
        rank = strength.rank("ordinal", descending=True).over(sign)
        corrected = model.terms.at(np.flatnonzero(model.terms.values[:, m.CORRECTED]))
        table = table.filter(
            (rank <= (_OPINION_SHARE * pl.len().over(sign)).ceil())
            | pl.col("term").is_in(corrected.spellings)
        )
    return dict(table.filter(pl.col("polarity") != 0).select("term", "polarity").iter_rows())


def term_table(texts: Sequence[str], scored: Scored, model: Model) -> pl.DataFrame:
    """A row for each term of each text."""
    analysis = scored.analysis
    tokens, context = analysis.tokens, analysis.context
    heads = np.flatnonzero(context.width)
    keys, lasts = context.term[heads], heads + context.width[heads] - 1
    # All good news is one term to the scorer, but "costs fell" must not be listed as "sales rose".
    by_ends = tokens.key[heads] ^ (tokens.key[lasts] >> 1)
    numbers, firsts = number_distinct(
        np.where(np.isin(keys, [*trends.SPELLINGS]), keys ^ by_ends, keys)
    )
    spellings = term_spellings(texts, analysis, model.vocabulary, heads[firsts])
    is_stop = np.isin(tokens.key[tokens.first_token], stop_keys(model.vocabulary.lang))
    is_opinion = np.abs(scored.weights[:, 0]) >= _OPINION * scored.features.amount
    opinions = np.sign(scored.weights[:, 0]) * (is_opinion & ~is_stop[tokens.form])
    clauses = opinion_clauses(*analysis, opinions)
    return pl.DataFrame(
        {
            "row": owners(tokens.bounds)[heads].astype(np.int64),
            "start": tokens.start[heads],
            "end": tokens.end[lasts],
            "term": text_column(spellings).gather(numbers),
            "weight": scored.weights[heads, 0],
            "pull": scored.weights[heads, 1],
            "negated": scored.features.negated[heads],
            "clause": clauses[heads],
            "known": scored.features.row[heads] >= 0,
            "stop": is_stop[tokens.form[heads]] & (context.width[heads] == 1),
            "is_word": tokens.kind[heads] == WORD,
        }
    )
