"""Which of a table's columns hold the texts, hypotheses and questions of its pairs."""

import logging

import polars as pl

from sentail.tables import vocabulary
from sentail.tables.cells import as_text
from sentail.tables.columns import Role, find_column, has_column, usual_columns
from sentail.tables.terminal import quoted

_log = logging.getLogger("sentail")


def holds_pairs(frame: pl.DataFrame) -> bool:
    """Whether a table is one of pairs. A survey's "response" column does not make it one.

    >>> holds_pairs(pl.DataFrame(schema=["retrieved_contexts", "response"]))
    True
    """
    has = [bool(usual_columns(frame.columns, role)) for role in ("passages", "answer")]
    return has_column(frame, "hypothesis") or all(has)


def pair_columns(
    frame: pl.DataFrame,
    text: str | None = None,
    hypothesis: str | None = None,
    question: str | None = None,
    *,
    has_texts: bool = True,
) -> dict[Role, str]:
    """Find the columns of a table of pairs. A note says which, unless their names do.

    Args:
        frame: The table's first rows.
        text, hypothesis, question: Columns that are given, by name or by number from 1.
        has_texts: False where the hypotheses are checked against documents of their own.

    Returns:
        The column of each role. There may be none of questions.

    >>> pair_columns(pl.DataFrame(schema=["input", "actual_output", "retrieval_context"]))
    {'text': 'retrieval_context', 'hypothesis': 'actual_output', 'question': 'input'}
    """
    found: dict[Role, str] = {}
    passages = _passage_column(frame) if has_texts and text is None else None
    if has_texts:
        found["text"] = find_column(_with_lists_spelled(frame), "text", text or passages)
    answers = None if hypothesis else _answer_column(frame, has_texts)
    found["hypothesis"] = find_column(frame, "hypothesis", hypothesis or answers)
    others = frame.drop(set(found.values())).select(pl.col(pl.String, pl.Null))
    asked = None if question else _usual(others, "question")
    if question or asked:
        found["question"] = find_column(frame, "question", question or asked)
    if passages or asked or (answers and frame.width > 1):
        _log.warning(_note(found))
    return found


def _answer_column(frame: pl.DataFrame, has_texts: bool) -> str | None:
    if has_column(frame, "hypothesis"):
        return None
    if has_texts:
        return _usual(frame, "answer")
    return frame.columns[0] if frame.width == 1 else _usual(frame, "answer", "text")


def _passage_column(frame: pl.DataFrame) -> str | None:
    """What was retrieved, unless a column is plainly called text. None leaves it to the usual."""
    if any(vocabulary.fold(name) == "text" for name in frame.columns):
        return None
    if name := _usual(frame, "passages"):
        return name
    return None if has_column(frame, "text") else _usual(frame, "document")


def _usual(frame: pl.DataFrame, *roles: str) -> str | None:
    """The best-named column, of those that hold anything: DeepEval saves its unused ones too."""
    filled = [column.name for column in frame if as_text(column).str.contains(r"[^\s\[\]]").any()]
    for columns in (filled, frame.columns):
        for role in roles:
            if len(found := usual_columns(columns, role)) == 1:
                return found[0]
    return None


def _with_lists_spelled(frame: pl.DataFrame) -> pl.DataFrame:
    """The table with each list of strings as one string, which may be taken for a text."""
    return frame.with_columns(
        as_text(frame[name])
        for name, dtype in frame.schema.items()
        if isinstance(dtype, pl.List | pl.Array) and dtype.inner in (pl.String, pl.Null)
    )


def _note(found: dict[Role, str]) -> str:
    against = f" against {quoted(found['text'])}" if "text" in found else " against the documents"
    asked = f", with the questions in {quoted(found['question'])}" if "question" in found else ""
    return f"Checking the column {quoted(found['hypothesis'])}{against}{asked}."
