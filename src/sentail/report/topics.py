"""What the texts are about: frequent nouns, and the feeling of the clauses that they stand in."""

from typing import NamedTuple

import polars as pl

from sentail.lexicon.model import LABELS
from sentail.report.breakdown import Group
from sentail.report.forms import cues
from sentail.report.names import CAPITAL, Names
from sentail.report.tally import Tally, count_each
from sentail.report.terms import OPINION, Terms, beside

MOST_TOPICS = 15
_NOUN_SHARE = 0.3  # of a noun's uses, at least this many show by their neighbours that it is one
_BLAMED = 1.15  # times the share of negative clauses that topics have on average
_DEVIATIONS = 1.28  # chance alone takes one topic in ten this far above the average
_MOST_OPINIONATED = 2 * OPINION  # "queue" leans one way and is a topic; "nightmare" is not
_QUOTE_LENGTH, _LONGEST_QUOTE = 40, 140
_KEYS = ("term", "bare")
_NEAR = 3  # an opinion word this many terms from a topic is likely to be about it


class Topic(NamedTuple):
    term: str
    forms: list[str]  # the bare spellings that count
    clauses: Group  # named as the topic is most often written


class Topics:
    def __init__(self, lang: str | None) -> None:
        self._lang = lang
        self._mentions = Tally(*_KEYS, "form")

    def add(self, terms: Terms) -> None:
        could_be_topic = _could_be_topic(self._lang)
        names = Names(terms, could_be_topic)
        is_name, counted = pl.lit(names.single()), count_each("feeling", LABELS)
        as_noun = self._used_as_noun(terms, is_name)
        uses = terms.uses.select("id", "clause", "feeling", as_noun=as_noun, is_name=is_name)
        uses = uses.filter(terms.each(could_be_topic))
        uses = terms.once_in_each(uses, pl.col("clause"), pl.col("term"))
        counts = uses.select("id", "is_name", "as_noun", *counted).group_by("id", "is_name").sum()
        words = terms.spelled_out(counts, "term", "bare", "written", "unjoined").select(
            *_KEYS,
            *LABELS,
            "as_noun",
            form=pl.when("is_name").then("written").otherwise("unjoined"),
        )
        phrases = names.several().select(*_KEYS, *counted, as_noun=pl.lit(1, pl.Int64), form="form")
        self._mentions.add(
            pl.concat([words, phrases]).with_columns(count=pl.sum_horizontal(LABELS))
        )

    def result(self) -> list[Topic]:
        """The most frequent topics and the most blamed, with the blamed first."""
        forms = self._mentions.table.drop("form").group_by(_KEYS).sum()
        if self._lang in (None, "en", "ar"):
            forms = forms.filter(pl.col("as_noun") >= _NOUN_SHARE * pl.col("count"))
        spellings = self._mentions.table.join(forms, _KEYS, how="semi")
        spelled = spellings.sort(
            pl.col("form").str.starts_with("ال"), "count", "form", descending=True
        )
        topics = (
            forms.group_by("term")
            .agg(pl.col("count", *LABELS).sum(), "bare")
            .filter(pl.col("count") > 1)
            .join(spelled.unique("term", keep="first").select("term", "form"), "term")
        )
        topics = _without_repeats(topics)
        usual_share = pl.col("negative").sum() / pl.col("count").sum()
        # By their number alone, complaints would be about "food" in every restaurant.
        expected = usual_share * pl.col("count")
        chance = _DEVIATIONS * (expected * (1 - usual_share)).sqrt()
        is_blamed = pl.col("negative") > pl.max_horizontal(_BLAMED * expected, expected + chance)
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

    def _used_as_noun(self, terms: Terms, is_name: pl.Expr) -> pl.Expr:
        """1 where a word is used as a noun, and -1 as something else. Its uses add up to a tag."""
        form = pl.col("form")

        def is_cue(kind: str) -> pl.Expr:
            return terms.each(
                form.str.replace("’", "'", literal=True).is_in(cues(self._lang, kind))
            )

        is_copula = is_cue("after")
        # An opinion word after another is seldom its noun: "painfully slow".
        described = beside(-1, pl.col("opinion") != 0) & (pl.col("opinion") == 0)
        introduced = beside(-1, is_cue("before")) | (described & ~beside(-1, is_cue("before_verb")))
        # Or a name or a vague word stands between: "the Arsenal game", "the next game".
        is_modifier = terms.each(pl.col("written").str.contains(CAPITAL)) | is_cue("vague")
        introduced |= beside(-2, is_cue("before")) & beside(-1, is_modifier)
        is_content = terms.each(pl.col("is_word") & ~pl.col("stop")) & ~is_cue("when")
        ends_phrase = ~beside(1, is_content)
        as_noun = ((introduced | is_name) & ends_phrase) | beside(1, is_copula)
        is_arabic = terms.each(form.str.contains(r"^\p{Arabic}"))
        # An adjective takes the article of the noun before it: الشعب المصري.
        definite = terms.each(pl.col("has_article"))
        agrees = beside(-1, definite) & terms.each(form.str.contains("^ال.+ي[ةه]?$"))
        in_arabic = (definite & ~agrees) | beside(-1, is_cue("before"))
        as_noun = pl.when(is_arabic).then(in_arabic).otherwise(as_noun)
        return as_noun.cast(pl.Int64) - beside(-1, is_copula).cast(pl.Int64)


def _could_be_topic(lang: str | None) -> pl.Expr:
    vague = cues(lang, "vague") + cues(lang, "when")
    return pl.all_horizontal(
        pl.col("is_word") & ~pl.col("stop") & (pl.col("alone").abs() < _MOST_OPINIONATED),
        pl.col("bare").str.len_chars() > 1,
        ~pl.col("term").is_in(vague) & ~pl.col("bare").is_in(vague),
    )


def _without_repeats(topics: pl.DataFrame) -> pl.DataFrame:
    """A name stands for a word that is mostly used in it: "Gaga" in "Lady Gaga"."""
    names = topics.filter(pl.col("term").str.contains(" "))
    names = names.select(named="count", word=pl.col("term").str.split(" "))
    words = topics.select("term", "count", word="bare").explode("word")
    both = names.explode("word").join(words, "word")
    return topics.join(both.filter(2 * pl.col("named") > pl.col("count")), "term", how="anti")


def most_praised(topics: list[Topic]) -> Group | None:
    """The topic with the widest lead of praise over its other mentions, if any has a lead."""

    def lead(group: Group) -> int:
        return 2 * group.counts["positive"] - group.total

    return max(
        (topic.clauses for topic in topics if lead(topic.clauses) > 1), key=lead, default=None
    )


def mentions_of(topics: list[Topic], terms: Terms, lang: str | None) -> pl.DataFrame:
    """The uses of these topics, with the topic's number as `topic` and their own as `place`."""
    forms = [(n, topic.term, bare) for n, topic in enumerate(topics) for bare in topic.forms]
    schema = pl.Schema({"topic": pl.Int64(), "term": pl.String(), "bare": pl.String()})
    uses = terms.spelled_out(terms.uses.with_columns(place=pl.int_range(pl.len())), "term", "bare")
    names = Names(terms, _could_be_topic(lang)).several()
    uses = pl.concat([uses, names], how="diagonal")
    return uses.join(pl.DataFrame(forms, schema, orient="row"), _KEYS)


def typical_complaints(topics: list[Topic], terms: Terms, lang: str | None) -> dict[int, str]:
    """By topic, a short clause that blames it. No clause is quoted twice."""
    length = pl.col("quote").str.len_chars().cast(pl.Int64)
    blame = terms.uses.with_columns(blame_place=pl.int_range(pl.len())).filter(opinion=-1)
    blame = blame.select("clause", "blame_place", blame="weight")
    distance = (pl.col("place") - pl.col("blame_place")).abs().clip(lower_bound=_NEAR)
    fitness = -pl.col("blame").clip(-2, 0) - distance / 2 - (length - _QUOTE_LENGTH).abs() / 40
    candidates = (
        mentions_of(topics, terms, lang)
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
