"""Where the rows of a JSON document are, among the shapes in which programs save a table."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from sentail.errors import SentailError
from sentail.tables import limits
from sentail.tables.terminal import listed, quoted
from sentail.tables.vocabulary import SENTIMENTS, UNLABELLED, fold, is_usual, number

_DEEPEST_LIST = 5


def rows_of(name: str, document: Any, size: int, chosen: str | None = None) -> list[Any]:
    """The rows of a parsed `document` of `size` bytes. `chosen` picks one of several lists.

    >>> rows_of("a.json", {"text": {"901": "good"}}, 25)
    [{'index': '901', 'text': 'good'}]
    """
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if not document:
        return []
    values = list(document.values())
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    if {"columns", "data"} <= lists.keys() and all(isinstance(row, list) for row in lists["data"]):
        names = list(map(str, lists["columns"]))  # pandas' orient="split"
        if all(len(row) == len(names) for row in lists["data"]):
            rows = [dict(zip(names, row, strict=True)) for row in lists["data"]]
            return _indexed(rows, lists.get("index", []))
    if "data" in lists and isinstance(document.get("schema"), dict):  # orient="table"
        return lists["data"]
    if isinstance(document.get("text"), str) and chosen is None:
        return [document]
    tables = dict(_lists_in(document))
    of_records = [isinstance(table[0], dict) for table in tables.values()]
    # A list of texts among others of its length is a column, whatever those hold.
    has_columns = len(lists) == len(values) and len(set(map(len, values))) == 1
    if chosen is not None or (any(of_records) and (all(of_records) or not has_columns)):
        return _only_list(name, tables, chosen)
    if len(lists) == len(values):
        limits.check_sparseness(name, max(map(len, values)), len(values), size)
        return [dict(zip(lists, row, strict=True)) for row in zip_longest(*values)]
    if all(isinstance(value, dict) for value in values):
        has_ids = all(map(str.isdigit, document)) and not all(map(str.isdigit, values[0]))
        if has_ids or any(map(is_usual, values[0])):
            return [{"key": key} | row for key, row in document.items()]
        index = list(dict.fromkeys(key for column in values for key in column))
        limits.check_sparseness(name, len(index), len(values), size)
        rows = [{column: cells.get(key) for column, cells in document.items()} for key in index]
        return _indexed(rows, index)
    if document.get("text", 0) is not None and all(map(_is_rating, values)):
        return [{"term": key, "polarity": value} for key, value in document.items()]
    return _only_list(name, tables, None) if tables else [document]


def _lists_in(wrapper: dict[str, Any], path: str = "", depth: int = 1) -> Iterator[tuple[str, Any]]:
    """Each list of records or of texts, by its path: data.items in {"data": {"items": [...]}}."""
    if all(map(_is_record, wrapper.values())) and (len(wrapper) > 1 or "".join(wrapper).isdigit()):
        return  # Records by their ids, whose own lists are cells.
    for key, value in wrapper.items():
        if isinstance(value, list) and value:
            if isinstance(value[0], dict) or is_usual(key, "text"):
                yield path + key, value
        elif isinstance(value, dict) and depth < _DEEPEST_LIST:
            yield from _lists_in(value, f"{path}{key}.", depth + 1)


def _is_record(value: Any) -> bool:
    cells = value.items() if isinstance(value, dict) else ()
    return any(isinstance(cell, str) and is_usual(key, "text") for key, cell in cells)


def _only_list(name: str, tables: dict[str, list[Any]], chosen: str | None) -> list[Any]:
    if chosen is None and len(tables) == 1:
        return next(iter(tables.values()))
    if chosen in tables:
        return tables[chosen]
    cause = "holds several lists" if chosen is None else f"has no list {quoted(chosen)}"
    fix = f"Give --sheet one of: {listed(list(tables))}" if tables else "Leave out --sheet"
    raise SentailError(f"{name} {cause}. {fix}.")


def _indexed(rows: list[dict[str, Any]], index: list[Any]) -> list[dict[str, Any]]:
    """The rows with pandas' index as a column, unless it only counts them from 0."""
    if len(index) != len(rows) or all(str(key) == str(place) for place, key in enumerate(index)):
        return rows
    column = "index"
    while column in rows[0]:
        column = f"row_{column}"
    return [{column: key} | row for key, row in zip(index, rows, strict=True)]


def _is_rating(value: Any) -> bool:
    if not isinstance(value, str):
        return isinstance(value, int | float | None)
    return fold(value) in SENTIMENTS or fold(value) in UNLABELLED or number(value) is not None
