"""The page on how texts feel, and what about."""

import logging
from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from sentail.lexicon import Lexicon
from sentail.lexicon.aspects.catalogue import Themes, display_name
from sentail.report.cards import complaint_words, marks_of, text_cards
from sentail.report.counting import TextCounts, count_texts
from sentail.report.examples import ALL_THEMES
from sentail.report.exploring import explorer
from sentail.report.highlights import Card
from sentail.report.page import Report, render
from sentail.report.rows import Data
from sentail.report.themes import MOST_COMPARED, gathered, most_praised, rising, theme_rows
from sentail.report.wording import shortened, wording_for

MOST_LISTED = 12  # themes, before the others are folded away


def text_report(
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
    title: str | None = None,
    page_lang: str | None = None,
) -> Report:
    """Show what some texts say.

    Args:
        data: a file's path, a data frame, polars frames one after another, or texts.
        lexicon: by default, the shipped one.
        themes: as for `Lexicon.aspects`. By default, those that fit the texts.
        by: one or more columns of groups or dates. `day_first` settles dates such as 03/04/2025.
        text_column: one column, or a list whose answers each count as a text.
        label_column: labels to compare with. `labels` says what unusual ones mean.
        random_sample: whether the labelled rows are one. The page then gives the true shares.
        rule: as for `Lexicon.score`.
        scores, mentions: the tables of `score` and `aspects`, if you have them for these rows.
            With both, only the examples on the page are read.
        title: what to call it, if not the file's name.
        page_lang: the language of the page's own words, if not that of the texts.

    >>> text_report(["Lovely bread", "The delivery was awful"], title="Shop")
    <Report on 2 texts: Shop>
    """
    counted = count_texts(
        data,
        lexicon,
        themes=themes,
        by=by,
        day_first=day_first,
        text_column=text_column,
        label_column=label_column,
        labels=labels,
        random_sample=random_sample,
        rule=rule,
        scores=scores,
        mentions=mentions,
    )
    return text_page(counted, title=title, page_lang=page_lang)


def text_page(
    counted: TextCounts, *, title: str | None = None, page_lang: str | None = None
) -> Report:
    """The page for what `count_texts` counted.

    >>> text_page(count_texts(["Lovely bread"]))
    <Report on 1 text>
    """
    counts, lexicon = counted.counts, counted.lexicon
    wording = wording_for(counts.examples["text"].to_list(), page_lang)
    marks = marks_of(counts.examples, counted)
    themes = theme_rows(
        counts, [shortened(display_name(t.name, wording.lang), 40) for t in counted.themes]
    )

    def cards_of(rows: pl.DataFrame) -> Iterator[Card]:
        own = marks if rows is counts.examples else marks_of(rows, counted)
        return text_cards(rows, own, counts.example_themes, wording)

    # A text goes to the first language for want of a better, but to another only by its words.
    is_in_doubt = counts.whole.total and counted.in_first_language > 0.5
    if coverage_note := is_in_doubt and lexicon.coverage_note(counted.coverage):
        logging.getLogger("sentail").warning(coverage_note)
    return render(
        "texts",
        title or counted.file_name,
        counts.whole.total,
        wording,
        **explorer(counts, cards_of, marks.vocabularies, wording),
        lexicon=lexicon,
        rule=counted.rule,
        true_shares=counted.true_shares,
        mixed=counts.crosstab.filter("mixed", theme=ALL_THEMES)["count"].sum(),
        themes=themes,
        most_listed=MOST_LISTED,
        compared=[theme for theme in themes[:MOST_COMPARED] if theme.complaints],
        complaint_words=complaint_words(themes, counts.examples, marks),
        praised=most_praised(themes),
        rising=rising(themes, counts),
        gathered=gathered(themes, counts),
        drivers={side: counted.words.drivers(side) for side in ("negative", "positive")},
        unknown=counted.words.unknown(),
        coverage=counted.coverage,
        coverage_note=coverage_note,
    )
