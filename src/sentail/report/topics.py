"""What the texts are about: frequent nouns, and the feeling of the clauses that they stand in."""

from typing import NamedTuple

import polars as pl

from sentail.lexicon.model import LABELS
from sentail.report.breakdown import Group
from sentail.report.tally import Tally, count_each
from sentail.report.terms import OPINION, cues

MOST_TOPICS = 15
_NOUN_SHARE = 0.3  # of a noun's uses, at least this many show by their neighbours that it is one
_BLAMED = 1.15  # times the share of negative clauses that topics have on average
_MOST_OPINIONATED = 2 * OPINION  # "queue" leans one way and is a topic; "nightmare" is not
_QUOTE_LENGTH, _LONGEST_QUOTE = 40, 140
_NEAR = 3  # an opinion word this many terms from a topic is likely to be about it


class Topic(NamedTuple):
    term: str
    forms: list[str]  # the bare spellings that count
    clauses: Group  # named as the topic is most often written


class Topics:
    def __init__(self, lang: str | None) -> None:
        self._lang = lang
        self._mentions = Tally("term", "bare")
        self._spellings = Tally("term", "bare", "form")

    def add(self, terms: pl.DataFrame) -> None:
        vague = cues(self._lang, "vague")
        mentions = (
            terms.lazy()
            .with_columns(as_noun=self._used_as_noun())
            .filter(
                pl.col("is_word") & ~pl.col("stop") & (pl.col("alone").abs() < _MOST_OPINIONATED),
                pl.col("bare").str.len_chars() > 1,
                ~pl.col("term").is_in(vague) & ~pl.col("bare").is_in(vague),
            )
            .unique(["clause", "term"], keep="first")
            .select("term", "bare", "as_noun", *count_each("feeling", LABELS), form="unjoined")
            .collect()
        )
        self._mentions.add(mentions.drop("form"))
        self._spellings.add(mentions.select("term", "bare", "form"))

    def result(self) -> list[Topic]:
        """The most frequent topics and the most blamed, with the blamed first."""
        forms = self._mentions.table
        if self._lang in (None, "en", "ar"):
            forms = forms.filter(pl.col("as_noun") >= _NOUN_SHARE * pl.col("count"))
        spelled = self._spellings.table.join(forms, ["term", "bare"], how="semi").sort(
            pl.col("form").str.starts_with("ال"), "count", "form", descending=True
        )
        topics = (
            forms.group_by("term")
            .agg(pl.col("count", *LABELS).sum(), "bare")
            .filter(pl.col("count") > 1)
            .join(spelled.unique("term", keep="first").select("term", "form"), "term")
        )
        usual_share = pl.col("negative").sum() / pl.col("count").sum()
        # By their number alone, complaints would be about "food" in every restaurant.
        is_blamed = pl.col("negative") > _BLAMED * usual_share * pl.col("count")
        topics = topics.with_columns(is_blamed=is_blamed & (pl.col("negative") > 1))
        order = ["is_blamed", "negative", "count", "term"]
        frequent = topics.top_k(MOST_TOPICS * 2 // 3, by=["count", "negative", "term"])
        chosen = pl.concat([frequent, topics.sort(order, descending=True)])
        chosen = chosen.unique("term", keep="first", maintain_order=True).head(MOST_TOPICS)
        chosen = chosen.sort(order, descending=True)
        return [
            Topic(
                row["term"], row["bare"], Group(row["form"], {side: row[side] for side in LABELS})
            )
            for row in chosen.iter_rows(named=True)
        ]

    def _used_as_noun(self) -> pl.Expr:
        """1 where a word is used as a noun, and -1 as something else. Its uses add up to a tag."""
        form, clause = pl.col("form"), pl.col("clause")

        def beside(step: int, holds: pl.Expr) -> pl.Expr:
            return (holds.shift(-step) & (clause.shift(-step) == clause)).fill_null(False)

        is_copula = form.is_in(cues(self._lang, "after"))
        # An opinion word after another is seldom its noun: "painfully slow".
        described = beside(-1, pl.col("opinion") != 0) & (pl.col("opinion") == 0)
        is_verb = beside(-1, form.str.replace("’", "'").is_in(cues(self._lang, "before_verb")))
        introduced = beside(-1, form.is_in(cues(self._lang, "before"))) | (described & ~is_verb)
        ends_phrase = ~beside(1, pl.col("is_word") & ~pl.col("stop"))
        as_noun = (introduced & ends_phrase) | beside(1, is_copula)
        as_noun = pl.when(form.str.contains(r"^\p{Arabic}")).then("has_article").otherwise(as_noun)
        return as_noun.cast(pl.Int64) - beside(-1, is_copula).cast(pl.Int64)


def most_praised(topics: list[Topic]) -> Group | None:
    """The topic with the widest lead of praise over its other mentions, if any has a lead."""

    def lead(group: Group) -> int:
        return 2 * group.counts["positive"] - group.total

    return max(
        (topic.clauses for topic in topics if lead(topic.clauses) > 1), key=lead, default=None
    )


def mentions_of(topics: list[Topic], terms: pl.DataFrame) -> pl.DataFrame:
    """The terms that are one of these topics, with its number as `topic`."""
    forms = [(n, topic.term, bare) for n, topic in enumerate(topics) for bare in topic.forms]
    schema = pl.Schema({"topic": pl.Int64(), "term": pl.String(), "bare": pl.String()})
    return terms.join(pl.DataFrame(forms, schema, orient="row"), ["term", "bare"])


def typical_complaints(topics: list[Topic], terms: pl.DataFrame) -> dict[int, str]:
    """By topic, a short clause that blames it. No clause is quoted twice."""
    length = pl.col("quote").str.len_chars().cast(pl.Int64)
    terms = terms.with_columns(place=pl.int_range(pl.len()))
    terms = terms.filter(pl.col("feeling") == "negative", length <= _LONGEST_QUOTE)
    blame = terms.filter(opinion=-1).select("clause", blame="weight", blame_place="place")
    distance = (pl.col("place") - pl.col("blame_place")).abs().clip(lower_bound=_NEAR)
    fitness = -pl.col("blame").clip(-2, 0) - distance / 2 - (length - _QUOTE_LENGTH).abs() / 40
    candidates = (
        mentions_of(topics, terms)
        .join(blame, "clause", how="left")
        .sort(-fitness, "clause", "topic", nulls_last=True)
    )
    quotes: dict[int, str] = {}
    for topic, quote in candidates.select("topic", "quote").iter_rows():
        if (quote := _trimmed(quote)) not in quotes.values():
            quotes.setdefault(topic, quote)
    return quotes


def _trimmed(clause: str) -> str:
    """Without what only leads to the next clause.

    >>> _trimmed("The van was late, and"), _trimmed("Poor sound ("), _trimmed("Sad :(")
    ('The van was late', 'Poor sound', 'Sad :(')
    """
    start, _, last = clause.rpartition(" ")
    return (start if last in ("(", *cues(None, "joining")) else clause).strip(" ,;:.،؛-—")
