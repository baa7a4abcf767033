"""A batch's terms as they were written, and the feeling of the clause that each stands in."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sentail.lexicon import Lexicon

# An opinion word, said alone, moves the log-odds of positive against negative this far.
OPINION = 0.7
_LONGEST_TERM = 60
_MOST_LOPSIDED = 3  # clauses against one in a mixed text: any long text has some of each side
_ARABIC_SPELLINGS = dict(zip("أإآٱةى", "ااااهي", strict=True))


class Cutter:
    """Cuts stretches out of texts. Slicing by characters would scan a long text for each one."""

    def __init__(self, texts: pl.Series) -> None:
        joined = texts.str.join("").cast(pl.Binary)
        is_first_byte = np.frombuffer(joined[0], np.uint8) & 0xC0 != 0x80
        lengths = texts.str.len_chars().cast(pl.Int64).to_numpy()
        self._joined, self._first_character = joined, lengths.cumsum() - lengths
        self._byte = np.flatnonzero(np.append(is_first_byte, True))

    def cut(self, places: pl.DataFrame) -> pl.Series:
        """The text from `start` to `end` of each `row`."""
        first = self._first_character[places["row"].to_numpy()]
        start, end = (self._byte[first + places[side].to_numpy()] for side in ("start", "end"))
        copies = self._joined.gather(np.zeros(places.height, np.uint32))
        return pl.select(
            pl.lit(copies).bin.slice(pl.Series(start), pl.Series(end - start)).cast(pl.String)
        ).to_series()


def read_terms(lexicon: Lexicon, texts: pl.Series, rule: str | None) -> pl.DataFrame:
    """`Lexicon.spans`, with the columns of `_describe_forms`, and:

    form     the term as written, in lower case
    opinion  1 or -1 for an opinion word as it counts here, and otherwise 0
    clause   numbered through the batch
    feeling  the sentiment of its clause, scored as a text of its own
    quote    that clause
    """
    cutter, terms = Cutter(texts), lexicon.spans(texts)
    terms = terms.filter(pl.col("end") - pl.col("start") <= _LONGEST_TERM)
    terms = terms.with_columns(form=cutter.cut(terms).str.to_lowercase())
    terms = terms.join(
        _describe_forms(lexicon, terms["form"].unique()), "form", maintain_order="left"
    )
    is_opinion = (pl.col("alone").abs() >= OPINION) & ~pl.col("stop")
    terms = terms.with_columns(opinion=pl.col("weight").sign().cast(pl.Int8) * is_opinion)
    terms = _with_clauses(terms, cues(lexicon.lang, "joining"))

    clauses = terms.group_by("clause", maintain_order=True).agg(
        pl.col("row", "start").first(),
        pl.col("end").last(),
        opinionated=pl.col("opinion").abs().max(),
    )
    quotes = cutter.cut(clauses)
    feelings = lexicon.score(quotes, rule=rule)["sentiment"]
    if "neutral" not in lexicon.labels:  # it would take a side on "we came at noon"
        feelings = pl.select(
            pl.when(clauses["opinionated"] > 0).then(feelings).otherwise(pl.lit("neutral"))
        ).to_series()
    return terms.with_columns(
        feeling=feelings.gather(terms["clause"]), quote=quotes.gather(terms["clause"])
    )


def single_words(lexicon: Lexicon, terms: pl.DataFrame) -> pl.DataFrame:
    """`terms` with each set phrase taken apart, since "fast delivery" holds a topic."""
    terms, is_phrase = terms.with_row_index("place"), pl.col("form").str.contains(r"\s")
    inner = terms.filter(is_phrase).with_columns(pl.col("form").str.extract_all(r"\S+"))
    inner = inner.explode("form")
    forms = inner["form"].unique()
    own = lexicon.spans(forms).unique("row", keep="first", maintain_order=True)
    own = own.select("term", "stop", "is_word", form=forms.gather(own["row"]))
    described = own.join(_describe_forms(lexicon, forms), "form")
    inner = inner.update(described, on="form", how="inner", maintain_order="left")
    inner = inner.with_columns(pl.col("opinion") * (pl.col("alone").abs() >= OPINION))
    words = pl.concat([terms.filter(~is_phrase), inner])
    return words.sort("place", maintain_order=True).drop("place")


def mixed_rows(terms: pl.DataFrame) -> pl.Series:
    """The texts with positive and negative clauses, each with an opinion word of its side."""
    praise, blame = (
        terms.filter(feeling=feeling, opinion=sign).unique("clause").group_by("row").len(feeling)
        for feeling, sign in (("positive", 1), ("negative", -1))
    )
    fewer, more = (of("positive", "negative") for of in (pl.min_horizontal, pl.max_horizontal))
    return praise.join(blame, "row").filter(more <= _MOST_LOPSIDED * fewer)["row"].sort()


def cues(lang: str | None, kind: str) -> list[str]:
    """The entries of cues.toml for a language, or for all where it is chosen row by row."""
    found = [own.get(kind, []) for code, own in _all_cues().items() if lang in (None, code)]
    return [cue for entry in found for cue in ([entry] if isinstance(entry, str) else entry)]


@cache
def _all_cues() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))


def _describe_forms(lexicon: Lexicon, forms: pl.Series) -> pl.DataFrame:
    """For each form: its weight `alone`, whether it is `self_negated` (ماعجبني), whether it
    `has_article`, and its spelling `unjoined` from what precedes that, and `bare` of it too."""
    alone = (
        lexicon.spans(forms)
        .group_by("row")
        .agg(alone=pl.col("weight").sum(), self_negated=pl.col("negated").first())
    )
    article = "".join(f"^{pattern}(..)" for pattern in cues(lexicon.lang, "article")) or r"^\b\B"
    plain = pl.col("form").str.replace_all(r"[\u0640\u064b-\u0652]", "")
    return (
        forms.to_frame()
        .with_columns(row=pl.int_range(pl.len()))
        .join(alone, "row", how="left")
        .select(
            "form",
            pl.col("alone").fill_null(0),
            pl.col("self_negated").fill_null(False),
            unjoined=plain.str.replace(article, "ال${1}"),
            has_article=plain.str.contains(article),
            bare=plain.str.replace(article, "${1}").str.replace_many(_ARABIC_SPELLINGS),
        )
    )


def _with_clauses(terms: pl.DataFrame, joining: list[str]) -> pl.DataFrame:
    """The lexicon's clauses, also split at an "and" where the feeling turns."""
    opens = _changes("row") | _changes("clause")
    fused_and = pl.col("form").str.starts_with("و") & (
        pl.col("has_article") | ~pl.col("term").str.starts_with("و")
    )
    joins = pl.col("form").is_in(joining) | fused_and
    terms = terms.with_columns(clause=opens.cum_sum(), remark=(opens | joins).cum_sum() - 1)
    remarks = terms.group_by("remark", maintain_order=True).agg(
        pl.col("clause").first(), sign=pl.col("opinion").sum()
    )
    sign = pl.col("sign").sign()
    last_sign, last_clause = (
        pl.when(sign != 0).then(column).forward_fill().shift() for column in (sign, "clause")
    )
    turns = ((sign == -last_sign) & (pl.col("clause") == last_clause)).fill_null(False)
    numbers = remarks.select((_changes("clause") | turns).cum_sum() - 1).to_series()
    return terms.with_columns(clause=numbers.gather(terms["remark"])).drop("remark")


def _changes(column: str) -> pl.Expr:
    return pl.col(column).ne_missing(pl.col(column).shift())
