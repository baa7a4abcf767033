"""A batch's terms, and the feeling of the clause that each stands in."""

from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.lexicon import Lexicon
from sentail.lexicon.model import LABELS
from sentail.report.forms import Cutter, cues, describe_forms
from sentail.text.keys import number_distinct

# An opinion word, said alone, moves the log-odds of positive against negative this far.
OPINION = 0.7
_LONGEST_TERM = 60
_MOST_LOPSIDED = 3  # clauses against one in a mixed text: any long text has some of each side
_OF_FORM = ("term", "stop", "is_word", "known")
_IS_STRONG = pl.col("alone").abs() >= OPINION


class Terms(NamedTuple):
    """Strings are slow to work on, so they stay in `forms`, which is far shorter than `uses`.

    `uses` has a row for each term of each text, with `row`, `weight` and `negated`, and:

    id       its row in `forms`
    opinion  1 or -1 for an opinion word as it counts here, and otherwise 0
    clause   numbered through the batch
    feeling  the sentiment of its clause, scored as a text of its own
    """

    uses: pl.DataFrame
    forms: pl.DataFrame  # `term`, `stop`, `is_word`, `known` and the columns of `describe_forms`
    quotes: pl.Series  # the text of each clause

    def each(self, of_form: pl.Expr) -> pl.Expr:
        """For each use, what an expression gives for its form."""
        return pl.lit(self.forms.select(of_form).to_series()).gather(pl.col("id"))

    def spelled_out(self, uses: pl.DataFrame, *columns: str | pl.Expr) -> pl.DataFrame:
        """Rows that have an `id`, with these columns of their forms in its place."""
        return uses.drop("id").hstack(self.forms.select(columns)[uses["id"]])

    def once_in_each(self, uses: pl.DataFrame, unit: pl.Expr, term: pl.Expr) -> pl.DataFrame:
        """The first of these uses of each `term` in each `unit`, such as a clause."""
        keys = uses.select(self.each(term.hash()) ^ unit.hash()).to_series()
        return uses[number_distinct(keys.to_numpy(writable=True))[1]]


def read_terms(
    lexicon: Lexicon, texts: pl.Series, sentiments: pl.Series, rule: str | None
) -> Terms:
    """The terms of texts that were scored as `sentiments`."""
    cutter, spans = Cutter(texts), lexicon.spans(texts)
    spans = spans.filter(pl.col("end") - pl.col("start") <= _LONGEST_TERM)
    spans = spans.with_columns(written=cutter.cut(spans))
    keys = spans.select(pl.col("written").hash(1) ^ pl.col("term").hash(2)).to_series()
    ids, firsts = number_distinct(keys.to_numpy(writable=True))
    forms = describe_forms(lexicon, spans.select("written", *_OF_FORM)[firsts])
    uses = spans.drop("written", "pull", *_OF_FORM).with_columns(id=ids.view(np.uint32))
    terms = Terms(uses, forms, pl.Series(dtype=pl.String))
    uses = _with_opinions_and_clauses(terms, cues(lexicon.lang, "joining"))

    clauses = uses.group_by("clause", maintain_order=True).agg(
        pl.col("row", "start").first(),
        pl.col("end").last(),
        opinionated=pl.col("opinion").abs().max(),
    )
    quotes, feelings = cutter.cut(clauses), sentiments.gather(clauses["row"])
    if len(parts := clauses["row"].is_duplicated().arg_true()):  # the others are whole texts
        feelings.scatter(parts, lexicon.score(quotes.gather(parts), rule=rule)["sentiment"])
    if "neutral" not in lexicon.labels:  # it would take a side on "we came at noon"
        feelings = feelings.set(clauses["opinionated"] == 0, "neutral")
    feelings = feelings.cast(pl.Enum(LABELS)).gather(uses["clause"])
    return Terms(uses.drop("start", "end").with_columns(feeling=feelings), forms, quotes)


def single_words(lexicon: Lexicon, terms: Terms) -> Terms:
    """`terms` with each set phrase taken apart, since "fast delivery" holds a topic."""
    phrases = terms.forms.with_row_index("phrase").filter(pl.col("form").str.contains(r"\s"))
    words = phrases.select("phrase", pl.col("written").str.extract_all(r"\S+")).explode("written")
    own = lexicon.spans(words["written"]).unique("row", keep="first", maintain_order=True)
    words = words[own["row"]].hstack(own.select(_OF_FORM))
    forms = pl.concat([terms.forms, describe_forms(lexicon, words.drop("phrase"))])

    # A phrase's words follow one another in `forms`, after all that were there.
    sizes = np.bincount(words["phrase"].to_numpy(), minlength=terms.forms.height)
    first = np.where(sizes, len(sizes) + sizes.cumsum() - sizes, np.arange(len(sizes)))
    ids = terms.uses["id"].to_numpy()
    repeats = sizes.clip(min=1)[ids]
    origin = np.repeat(np.arange(len(ids)), repeats)
    new_ids = (first[ids] - repeats.cumsum() + repeats)[origin] + np.arange(len(origin))
    split = Terms(
        terms.uses[origin].with_columns(id=new_ids.astype(np.uint32)), forms, terms.quotes
    )
    return split._replace(uses=split.uses.with_columns(pl.col("opinion") * split.each(_IS_STRONG)))


def mixed_rows(terms: Terms) -> pl.Series:
    """The texts with positive and negative clauses, each with an opinion word of its side."""
    praise, blame = (
        terms.uses.select("row", "clause", "feeling", "opinion")
        .filter(feeling=feeling, opinion=sign)
        .filter(_changes("clause"))
        .group_by("row")
        .len(feeling)
        for feeling, sign in (("positive", 1), ("negative", -1))
    )
    fewer, more = (of("positive", "negative") for of in (pl.min_horizontal, pl.max_horizontal))
    return praise.join(blame, "row").filter(more <= _MOST_LOPSIDED * fewer)["row"].sort()


def beside(step: int, holds: pl.Expr) -> pl.Expr:
    """Whether something holds for the use this many places on, within the same clause."""
    clause = pl.col("clause")
    return (holds.shift(-step) & (clause.shift(-step) == clause)).fill_null(False)


def _with_opinions_and_clauses(terms: Terms, joining: list[str]) -> pl.DataFrame:
    """The clauses are the lexicon's, also split at an "and" where the feeling turns."""
    opens = _changes("row") | _changes("clause")
    fused_and = pl.col("form").str.starts_with("و") & (
        pl.col("has_article") | ~pl.col("term").str.starts_with("و")
    )
    joins = terms.each(pl.col("form").is_in(joining) | fused_and)
    uses = terms.uses.with_columns(
        opinion=pl.col("weight").sign().cast(pl.Int8) * terms.each(_IS_STRONG & ~pl.col("stop")),
        clause=opens.cum_sum(),
        remark=(opens | joins).cum_sum() - 1,
    )
    remarks = uses.group_by(pl.col("remark").set_sorted(), maintain_order=True).agg(
        pl.col("clause").first(), sign=pl.col("opinion").sum()
    )
    sign = pl.col("sign").sign()
    last_sign, last_clause = (
        pl.when(sign != 0).then(column).forward_fill().shift() for column in (sign, "clause")
    )
    turns = ((sign == -last_sign) & (pl.col("clause") == last_clause)).fill_null(False)
    numbers = remarks.select((_changes("clause") | turns).cum_sum() - 1).to_series()
    return uses.with_columns(clause=numbers.gather(uses["remark"]).set_sorted()).drop("remark")


def _changes(column: str) -> pl.Expr:
    return pl.col(column).ne_missing(pl.col(column).shift())
