"""Counts what texts say, a batch at a time. Nothing here knows of the page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.errors import SentailError
from sentail.evaluation import read_sentiments
from sentail.languages.spelling import listing_languages
from sentail.lexicon import Lexicon
from sentail.lexicon.aspects.batch import Batch
from sentail.lexicon.aspects.catalogue import Theme, Themes
from sentail.lexicon.aspects.choosing import sampled
from sentail.lexicon.aspects.mentions import find_mentions, once_a_text
from sentail.lexicon.aspects.themes import note_unmatched, settle_themes
from sentail.lexicon.model import LABELS
from sentail.lexicon.results import score_table
from sentail.lexicon.routing import joined_tables
from sentail.report.agreement import Task
from sentail.report.rows import Data, Rows
from sentail.report.sample import Sampler, TrueShares
from sentail.report.survey import Counts, Survey
from sentail.report.words import Words, is_mixed, notable_words
from sentail.tables.labels import sentiment_labels
from sentail.text.routing import UNREAD

REQUEST = "request"  # the outcome of an answer to "What could we improve?"
MOST_EXAMPLES = 20_000
_SCORES = ("sentiment", "polarity", "confidence", "coverage")
_SENTIMENT = Task(
    outcomes=LABELS,
    translate=sentiment_labels,
    read=read_sentiments,
    reads=[pl.col("sentiment"), pl.col("polarity").sign()],
    sureness=pl.col("confidence"),
    sure_of_mistake=pl.col("predicted") == pl.col("outcome"),
)


class TextCounts(NamedTuple):
    """All that a page on texts shows. A theme's number is its place in `themes`."""

    counts: Counts
    themes: tuple[Theme, ...]
    words: Words
    coverage: float
    in_first_language: float  # the share of the texts read as the lexicon's first language
    lexicon: Lexicon
    rule: str | None
    mentions: pl.DataFrame | None  # if the caller gave them
    file_name: str | None
    true_shares: TrueShares | None


def count_texts(
    data: Data,
    lexicon: Lexicon | None = None,
    *,
    themes: Themes | None = None,
    by: str | Sequence[str] | None = None,
    day_first: bool | None = None,
    text_column: str | Sequence[str] | None = None,
    label_column: str | None = None,
    labels: Mapping[str, str] | None = None,
    random_sample: bool = False,
    rule: str | None = None,
    scores: pl.DataFrame | None = None,
    mentions: pl.DataFrame | None = None,
) -> TextCounts:
    """Count the sentiments and themes of some texts. `text_report` describes the arguments.

    >>> count_texts(["Lovely bread", "The delivery was awful"]).counts.whole.counts
    {'negative': 1, 'neutral': 0, 'positive': 1}
    """
    lexicon = lexicon or Lexicon.default()
    sampler = Sampler(lexicon, labels) if random_sample else None
    needs_labels = bool(labels or sampler)
    opened = partial(Rows, data, text_column, {"label": label_column}, by, maps_labels=needs_labels)
    batches = iter(rows := opened())
    if len(rows.questions) > 1 and not (scores is None and mentions is None):
        raise SentailError("Scores and mentions are of one column of texts. Name just one.")
    if mentions is not None:
        settled = tuple(map(Theme, mentions["theme"].unique().sort()))
    elif themes is None:
        reopen = None if isinstance(data, Iterator) else lambda: iter(opened())
        sample, batches = sampled(batches, lambda batch: batch["text"], reopen)
        settled = settle_themes(lexicon, sample, None)
    else:
        settled = settle_themes(lexicon, [], themes)

    requests = [] if "label" in rows.names else list(filter(asks_for_requests, rows.questions))
    task = _SENTIMENT._replace(outcomes=(REQUEST,) * bool(requests) + LABELS)
    survey, words, coverage = Survey(rows, task, labels, day_first, MOST_EXAMPLES), Words(), 0.0
    in_others = 0
    for batch in batches:
        if scores is None or mentions is None:
            results, found = _read(lexicon, batch["text"].to_list(), settled, words)
            coverage += float(results["coverage"].sum())  # a rule's own counts only opinion words
            in_others += int(results.drop_in_place("in_other").sum())
        if mentions is not None:
            found = _given_themes(mentions, settled, batch)
        if scores is not None:
            own = _given_scores(scores, batch)
            coverage += 0 if mentions is None else float(own["coverage"].sum())
            results = own if mentions is not None else results.with_columns(own)
        elif rule:
            results = results.with_columns(lexicon.score(batch["text"], rule=rule))
        survey.add(*_with_outcomes(batch.hstack(results), found, requests))
        if sampler:
            is_unread = results.get_column("unread", default=False)
            sampler.add(batch.with_columns(pl.col("blank") | is_unread))

    counts = survey.result()
    note_unmatched(settled, (settled[n].name for n in counts.crosstab["theme"].unique() if n >= 0))
    coverage /= max(counts.whole.total, 1)
    in_first = 1 - in_others / max(counts.whole.total, 1)
    shares = sampler.result() if sampler else None
    return TextCounts(
        counts, settled, words, coverage, in_first, lexicon, rule, mentions, rows.file_name, shares
    )


def asks_for_requests(question: str) -> bool:
    """Whether a column's name asks what to change, and not how things were.

    >>> asks_for_requests("What could we improve?"), asks_for_requests("What did you like?")
    (True, False)
    """
    return bool(re.search(_any_cue("request"), question.replace("_", " ")))


def _any_cue(heading: str) -> str:
    cues = (cue for lists in listing_languages("aspects") for cue in lists.get(heading, ()))
    return rf"(?i)\b(?:{'|'.join(cues)})\b"


def _read(
    lexicon: Lexicon, texts: list[str], themes: tuple[Theme, ...], words: Words
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """From one scoring: the results with their flags, and each `place`, `theme` and `outcome`."""

    def work(batch: Batch) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
        found = find_mentions(batch, themes)
        place = batch.places[batch.row[found.matches.first]]
        in_other = batch.is_read and batch.lang != lexicon.codes[0]
        results = score_table(batch.scored.results).with_columns(
            in_other=in_other, mixed=is_mixed(batch), unread=not batch.is_read
        )
        return results, _by_text(place, found.matches.theme, found.label), notable_words(batch)

    rows, parts = lexicon.map_batches(texts, work)
    results, found, notable = map(list, zip(*parts, strict=True))
    words.add(pl.concat(notable))
    return joined_tables(rows, results), pl.concat(found)


def _by_text(*of_mentions: np.ndarray) -> pl.DataFrame:
    place, theme, label = once_a_text(*of_mentions)
    return pl.DataFrame({"place": place, "theme": theme, "outcome": pl.Series(LABELS)[label]})


def _given_scores(scores: pl.DataFrame, batch: pl.DataFrame) -> pl.DataFrame:
    if set(_SCORES) - set(scores.columns) or batch["row"][-1] >= scores.height:
        raise SentailError(f"The scores need a row for each text, with {', '.join(_SCORES)}.")
    own = scores[batch["row"]]
    unread = [(pl.col("language") == UNREAD).fill_null(False).alias("unread")]
    return own.select(*_SCORES, *unread * ("language" in own))


def _given_themes(
    mentions: pl.DataFrame, themes: tuple[Theme, ...], batch: pl.DataFrame
) -> pl.DataFrame:
    first, last = batch["row"][0], batch["row"][-1]
    own = mentions.filter(pl.col("row").is_between(first, last)).select(
        pl.col("row") - first,
        pl.col("theme").cast(pl.Enum([theme.name for theme in themes])).to_physical(),
        pl.col("sentiment").cast(pl.Enum(LABELS)).to_physical(),
    )
    return _by_text(*(column.cast(pl.Int64).to_numpy() for column in own))


def _with_outcomes(
    batch: pl.DataFrame, themes: pl.DataFrame, requests: list[str]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """An answer to one of the `requests` asks for something, unless it says that all is well."""
    if batch["question"][0] not in requests:
        return batch.with_columns(outcome="sentiment"), themes
    asks = ~((batch["sentiment"] == "positive") & batch["text"].str.contains(_any_cue("content")))
    asked = pl.lit(REQUEST)
    return (
        batch.with_columns(outcome=pl.when(asks).then(asked).otherwise("sentiment")),
        themes.with_columns(
            outcome=pl.when(asks[themes["place"]]).then(asked).otherwise("outcome")
        ),
    )
