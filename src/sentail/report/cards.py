"""Texts' cards, with their deciding words and their themes marked, and a quote for each theme."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from sentail.languages.spelling import fold
from sentail.lexicon import Lexicon, scoring
from sentail.lexicon.aspects.batch import Batch
from sentail.lexicon.aspects.mentions import find_mentions
from sentail.lexicon.model import NEUTRAL
from sentail.lexicon.routing import joined_tables
from sentail.report.counting import REQUEST, TextCounts
from sentail.report.highlights import Card, Highlight, Passage, passage, unescaped, with_mentions
from sentail.report.themes import ThemeRow
from sentail.report.wording import Wording, percent, signed
from sentail.report.words import is_mixed
from sentail.text.routing import right_to_left
from sentail.text.vocabulary import Vocabulary

LONGEST_TEXT = 4000
_FAINTEST, _FAINTEST_SHARE, _STRONG_SHARE, _DECISIVE = 0.05, 0.3, 0.6, 2.0
_QUOTE_LENGTH, _LONGEST_QUOTE, _MOST_TERMS, _QUOTES_TRIED = 60, 130, 4, 10


class Marks(NamedTuple):
    """Of some rows, each of which is known by its place as `row`."""

    deciding: pl.DataFrame  # row, start, end, weight, strong
    mentions: pl.DataFrame  # as `Lexicon.aspects` gives them, with each theme's number
    vocabularies: list[Vocabulary]


def marks_of(rows: pl.DataFrame, counted: TextCounts) -> Marks:
    def work(batch: Batch) -> tuple[pl.DataFrame, pl.DataFrame, Vocabulary]:
        themes = counted.themes if counted.mentions is None else ()
        return deciding_spans(batch), find_mentions(batch, themes).table(), batch.model.vocabulary

    places, parts = counted.lexicon.map_batches(rows["text"].to_list(), work)
    deciding, found, vocabularies = map(list, zip(*parts, strict=True))
    mentions = joined_tables(places, found)
    if counted.mentions is not None:
        own = rows.select(pl.col("row").cast(pl.Int64), place=pl.int_range(pl.len()))
        mentions = (
            counted.mentions.join(own, "row").with_columns(row="place").select(mentions.columns)
        )
    names = pl.Enum([theme.name for theme in counted.themes])
    mentions = mentions.with_columns(pl.col("theme").cast(names).to_physical())
    return Marks(joined_tables(places, deciding), mentions, vocabularies)


def deciding_spans(batch: Batch) -> pl.DataFrame:
    """The spans that are worth showing beside their text's strongest, and both sides if mixed."""
    spans, count = batch.spans, len(batch.texts)
    highest, lowest = np.zeros(count), np.zeros(count)
    np.maximum.at(highest, spans.row, spans.weight)
    np.minimum.at(lowest, spans.row, spans.weight)
    # Even the strongest word of a neutral text may have decided nothing.
    least = _DECISIVE * (batch.scored.results[scoring.LABEL] == NEUTRAL)
    most, strength = np.max([highest, -lowest, least], axis=0)[spans.row], np.abs(spans.weight)
    is_extreme = (spans.weight == highest[spans.row]) | (spans.weight == lowest[spans.row])
    is_shown = strength >= np.maximum(_FAINTEST, _FAINTEST_SHARE * most)
    table = pl.DataFrame(spans._asdict()).with_columns(strong=strength >= _STRONG_SHARE * most)
    return table.drop("pull").filter(is_shown | (is_extreme & is_mixed(batch)[spans.row]))


def marked(lexicon: Lexicon, text: str) -> Passage:
    """One text with its deciding words.

    >>> [part.kind for part in marked(Lexicon.default(), "The soup was awful").parts]
    ['', 'negative strong']
    """
    (spans,) = lexicon.map_batches([text], deciding_spans)[1]
    highlights = [_opinion(*span) for _, *span in spans.iter_rows()]
    return passage(text, highlights, bool(right_to_left([text])[0]))


def _opinion(start: int, end: int, weight: float, is_strong: bool) -> Highlight:
    kind = ("positive" if weight > 0 else "negative") + " strong" * is_strong
    return Highlight(start, end, kind, signed(weight), abs(weight))


def text_cards(
    rows: pl.DataFrame, marks: Marks, themes: pl.DataFrame, wording: Wording
) -> Iterator[Card]:
    """`themes` has the `id`, `theme` and `outcome` of each theme of a row."""
    deciding, mentions, outcomes = (
        defaultdict(list),
        defaultdict(list),
        defaultdict[int, dict[int, str]](dict),
    )
    for place, *span in marks.deciding.iter_rows():
        deciding[place].append(_opinion(*span))
    for place, theme, start, end in marks.mentions["row", "theme", "start", "end"].iter_rows():
        mentions[place].append(Highlight(start, end, "", "", 0, (theme,)))
    for number, theme, outcome in themes.sort("theme").iter_rows():
        outcomes[number][theme] = outcome
    from_right, sure = right_to_left(rows["text"].to_list()), str(wording.say("{share} sure"))
    columns = rows["id", "row", "text", "outcome", "confidence", "mixed"].iter_rows()
    for place, (number, row, text, outcome, confidence, mixed) in enumerate(columns):
        is_request = outcome == REQUEST  # "friendlier" is no praise there
        highlights = with_mentions([] if is_request else deciding[place], mentions[place])
        yield Card(
            row,
            outcome,
            [passage(text, highlights, from_right[place], longest=LONGEST_TEXT)],
            sure.format(share=percent(confidence)) if confidence and not is_request else "",
            is_mixed=mixed,
            themes=outcomes[number],
        )


def complaint_words(
    themes: list[ThemeRow], rows: pl.DataFrame, marks: Marks
) -> dict[int, tuple[list[str], str]]:
    """By theme, the commonest terms of its complaints, and a short one not yet quoted."""
    found = marks.mentions.with_columns(
        pl.col("term").str.to_lowercase(),
        length=rows["text"].str.len_chars().cast(pl.Int64)[marks.mentions["row"]],
        outcome=rows["outcome"][marks.mentions["row"]],
        themes=pl.col("theme").n_unique().over("row"),
    )
    is_complaint = (pl.col("outcome") == REQUEST) | (pl.col("sentiment") == "negative")
    oddness = ((pl.col("length") + 1) / _QUOTE_LENGTH).log().abs() / 3 - pl.len().over(
        "term"
    ).log() / 10
    # A text that is negative as a whole, and about this theme alone, is the surest complaint.
    oddness += pl.col("themes") / 4
    oddness += pl.col("polarity").clip(-0.8, 0) + (pl.col("outcome") != "negative")
    described, quoted = {}, set[str]()
    for theme in themes:
        own = found.filter(theme=theme.number)
        complaints = own.filter(is_complaint)
        terms = (complaints if complaints.height else own)["term"].value_counts()
        terms = terms.sort("count", "term", descending=[True, False]).head(3 * _MOST_TERMS)
        spellings = {fold(term): unescaped(term) for term in reversed(terms["term"])}
        commonest = dict.fromkeys(spellings[fold(term)] for term in terms["term"])
        best = complaints.sort(oddness, "row", "start").head(_QUOTES_TRIED)["row", "start", "end"]
        quotes = [_quote(rows["text"][row], start, end) for row, start, end in best.iter_rows()]
        quoted.add(quote := min(quotes, key=quoted.__contains__, default=""))
        described[theme.number] = [*commonest][:_MOST_TERMS], quote
    return described


def _quote(text: str, start: int, end: int) -> str:
    mention = Highlight((start + end) // 2, end, "", "", 1)
    return "".join(part.text for part in passage(text, [mention], False, "", _LONGEST_QUOTE).parts)
