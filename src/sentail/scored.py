"""The columns that `sentail score` adds, for the command, the service and the workbench alike."""

from typing import Any

import polars as pl

from sentail.lexicon import Lexicon
from sentail.tables.answers import answers_only, is_answer


def score_cells(
    lexicon: Lexicon, cells: pl.Series, explain: bool = False, rule: str | None = None
) -> pl.DataFrame:
    """`Lexicon.score` for a column of strings, in which a non-answer counts as a blank cell.

    >>> score_cells(Lexicon.default(), pl.Series(["Rude staff", "None"]))["sentiment"].to_list()
    ['negative', 'neutral']
    """
    return lexicon.score(answers_only(cells), explain=explain, rule=rule)


def score_cell(lexicon: Lexicon, cell: str | None) -> dict[str, Any]:
    """The row that `score_cells` would give one cell, in a tenth of the time.

    >>> score_cell(Lexicon.default(), "Rude staff")["sentiment"]
    'negative'
    """
    return lexicon.score_one(cell if is_answer(cell) else "")._asdict()
