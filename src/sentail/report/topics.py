"""What the texts are about: frequent nouns, and the feeling of the clauses that they stand in."""

from typing import NamedTuple

import polars as pl

from sentail.lexicon.model import LABELS
from sentail.report.breakdown import Group
from sentail.report.forms import cues
from sentail.report.tally import Tally, count_each
from sentail.report.terms import OPINION, Terms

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
        self._mentions = Tally("term", "bare", "form")

    def add(self, terms: Terms) -> None:
        vague = cues(self._lang, "vague")
        could_be_topic = pl.all_horizontal(
            pl.col("is_word") & ~pl.col("stop") & (pl.col("alone").abs() < _MOST_OPINIONATED),
            pl.col("bare").str.len_chars() > 1,
            ~pl.col("term").is_in(vague) & ~pl.col("bare").is_in(vague),
        )
        uses = terms.uses.select("id", "clause", "feeling", as_noun=self._used_as_noun(terms))
        uses = uses.filter(terms.each(could_be_topic))
        uses = terms.once_in_each(uses, pl.col("clause"), pl.col("term"))
        counts = uses.select("id", "as_noun", *count_each("feeling", LABELS)).group_by("id").sum()
        counts = counts.with_columns(count=pl.sum_horizontal(LABELS))
        form = pl.col("unjoined").alias("form")
        self._mentions.add(terms.spelled_out(counts, "term", "bare", form))

    def result(self) -> list[Topic]:
        """The most frequent topics and the most blamed, with the blamed first."""
        forms = self._mentions.table.drop("form").group_by("term", "bare").sum()
        if self._lang in (None, "en", "ar"):
            forms = forms.filter(pl.col("as_noun") >= _NOUN_SHARE * pl.col("count"))
        spelled = self._mentions.table.join(forms, ["term", "bare"], how="semi").sort(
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

    def _used_as_noun(self, terms: Terms) -> pl.Expr:
        """1 where a word is used as a noun, and -1 as something else. Its uses add up to a tag."""
        form, clause = pl.col("form"), pl.col("clause")

        def beside(step: int, holds: pl.Expr) -> pl.Expr:
            return (holds.shift(-step) & (clause.shift(-step) == clause)).fill_null(False)

        def is_cue(kind: str) -> pl.Expr:
            return terms.each(
                form.str.replace("’", "'", literal=True).is_in(cues(self._lang, kind))
            )

        is_copula = is_cue("after")
        # An opinion word after another is seldom its noun: "painfully slow".
        described = beside(-1, pl.col("opinion") != 0) & (pl.col("opinion") == 0)
        introduced = beside(-1, is_cue("before")) | (described & ~beside(-1, is_cue("before_verb")))
        ends_phrase = ~beside(1, terms.each(pl.col("is_word") & ~pl.col("stop")))
        as_noun = (introduced & ends_phrase) | beside(1, is_copula)
        is_arabic = terms.each(form.str.contains(r"^\p{Arabic}"))
        as_noun = pl.when(is_arabic).then(terms.each(pl.col("has_article"))).otherwise(as_noun)
        return as_noun.cast(pl.Int64) - beside(-1, is_copula).cast(pl.Int64)


def most_praised(topics: list[Topic]) -> Group | None:
    """The topic with the widest lead of praise over its other mentions, if any has a lead."""

    def lead(group: Group) -> int:
        return 2 * group.counts["positive"] - group.total

    return max(
        (topic.clauses for topic in topics if lead(topic.clauses) > 1), key=lead, default=None
    )


def mentions_of(topics: list[Topic], terms: Terms) -> pl.DataFrame:
    """The uses of these topics, with the topic's number as `topic` and their own as `place`."""
    forms = [(n, topic.term, bare) for n, topic in enumerate(topics) for bare in topic.forms]
    schema = pl.Schema({"topic": pl.Int64(), "term": pl.String(), "bare": pl.String()})
    uses = terms.spelled_out(terms.uses.with_columns(place=pl.int_range(pl.len())), "term", "bare")
    return uses.join(pl.DataFrame(forms, schema, orient="row"), ["term", "bare"])


def typical_complaints(topics: list[Topic], terms: Terms) -> dict[int, str]:
    """By topic, a short clause that blames it. No clause is quoted twice."""
    length = pl.col("quote").str.len_chars().cast(pl.Int64)
    blame = terms.uses.with_columns(blame_place=pl.int_range(pl.len())).filter(opinion=-1)
    blame = blame.select("clause", "blame_place", blame="weight")
    distance = (pl.col("place") - pl.col("blame_place")).abs().clip(lower_bound=_NEAR)
    fitness = -pl.col("blame").clip(-2, 0) - distance / 2 - (length - _QUOTE_LENGTH).abs() / 40
    candidates = (
        mentions_of(topics, terms)
        .with_columns(quote=pl.lit(terms.quotes).gather(pl.col("clause")))
        .filter(pl.col("feeling") == "negative", length <= _LONGEST_QUOTE)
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
