"""The columns that `sentail score` adds, for the command, the service and the workbench alike."""

from typing import Any

import polars as pl

from sentail.lexicon import Lexicon
from sentail.tables.answers import answers_only, is_answer
from sentail.text.routing import UNREAD


def score_cells(
    lexicon: Lexicon, cells: pl.Series, explain: bool = False, rule: str | None = None
) -> pl.DataFrame:
    """`Lexicon.score` for a column of strings, in which a non-answer counts as a blank cell.

    >>> score_cells(Lexicon.default(), pl.Series(["Rude staff", "None"]))["sentiment"].to_list()
    ['negative', 'neutral']
    """
    return lexicon.score(answers_only(cells), explain=explain, rule=rule, language=True)


def score_cell(lexicon: Lexicon, cell: str | None) -> dict[str, Any]:
    """The row that `score_cells` would give one cell, in a tenth of the time.

    >>> score_cell(Lexicon.default(), "Rude staff")["sentiment"]
    'negative'
    """
    sentiment, language = lexicon.score_with_language(cell if is_answer(cell) else "")
    return sentiment._asdict() | {"language": language}


def doubted_coverage(lexicon: Lexicon, coverage: pl.Series, languages: pl.Series) -> pl.Series:
    """`coverage` for `Lexicon.coverage_note`: 1 where a text's language was plain from its words.

    The others went to the lexicon's first language, perhaps for want of a better.

    >>> doubted_coverage(Lexicon.default(), pl.Series([0.2, 0]), pl.Series(["en", "und"])).to_list()
    [0.2, 1.0]
    """
    return coverage.set(languages != lexicon.codes[0], 1.0)


def unread_note(count: int) -> str:
    """What to tell someone who has `count` texts whose `language` is und.

    >>> unread_note(3)[:27]
    '3 text(s) are in a language'
    """
    return (
        f"{count:,} text(s) are in a language that the lexicon does not read. They are neutral, "
        f"with the language {UNREAD} and a confidence of 0: leave them out of any share. "
        "To build a lexicon for them: sentail build CORPUS --lang CODE -o my.lexicon"
    )
