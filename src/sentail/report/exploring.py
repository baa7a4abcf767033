"""From counts to what a page needs to show, filter and search its examples."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import polars as pl

from sentail.report.highlights import Card
from sentail.report.page import rendered_cards
from sentail.report.search import search_index
from sentail.report.survey import QUESTION, Counts
from sentail.report.wording import Wording
from sentail.text.vocabulary import Vocabulary

_MOST_CELLS = 40_000


def explorer(
    counts: Counts,
    cards_of: Callable[[pl.DataFrame], Iterable[Card]],
    vocabularies: Sequence[Vocabulary],
    wording: Wording,
) -> dict[str, Any]:
    """For the templates. `cards_of` highlights some rows, and `vocabularies` read a search."""
    agreement, shown = counts.agreement, list[str]()

    def described(rows: pl.DataFrame) -> Iterator[Card]:
        groups = [
            list(zip(rows[f"{name}_number"], by.names(rows[name]), strict=True))
            for name, by in counts.breakdowns.items()
        ]
        labels = rows["label"].to_list() if agreement else []
        for place, card in enumerate(cards_of(rows) if rows.height else ()):
            card.groups = [own[place] for own in groups]
            card.label = agreement.labels.get(labels[place]) if agreement else None
            shown.extend("".join(part.text for part in one.parts) for one in card.passages)
            yield card

    mistakes = list(described(agreement.mistakes)) if agreement else []
    for card, said in zip(
        mistakes, agreement.mistakes["predicted"] if agreement else (), strict=True
    ):
        card.read_as = said if said != card.outcome else None
    cards = rendered_cards(described(counts.examples), wording)
    in_file_order = counts.examples.head(len(cards)).select(pl.arg_sort_by("row", "id")).to_series()
    return {
        "outcomes": counts.outcomes,
        "whole": counts.whole,
        "breakdowns": counts.breakdowns,
        "has_questions": QUESTION in counts.breakdowns,
        "evaluation": agreement and agreement.evaluation,
        "mistakes": mistakes,
        "examples": [cards[place] for place in in_file_order],
        "is_sample": len(cards) < counts.whole.total,
        "crosstabs": _crosstabs(counts) if len(cards) < counts.whole.total else [],
        "search": search_index(shown, vocabularies),
    }


def _crosstabs(counts: Counts) -> list[dict[str, Any]]:
    """The counts by all breakdowns at once or, if the page has no room for that, by each."""
    names = list(counts.breakdowns)
    tables = []
    for own in [names] if counts.crosstab.height <= _MOST_CELLS else [[n] for n in names] or [[]]:
        keys = ["theme", "outcome", "mixed", *own]
        cells = counts.crosstab.group_by(keys).agg(pl.col("count").sum()).sort(keys)
        cells = cells.select(pl.all().to_physical().cast(pl.Int64))
        tables.append({"by": own, "cells": cells.to_numpy().ravel().tolist()})
    return tables
