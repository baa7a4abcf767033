"""Where a table's header is, if it has one, judged from its first rows."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from sentail.tables import vocabulary
from sentail.tables.terminal import listed

Row = Sequence[str | None]
SAMPLE_ROWS = 100
_MOST_TITLE_ROWS = 30
_CELL_ERROR = re.compile(r"#[A-Z/0]+[!?]|[-+]?inf(inity)?", re.IGNORECASE)
_DATE = re.compile(r"\s*(?:\d[-+\d\s.,:/TZ]*$|\d{1,4}[-/.]\d\d?[-/.]\d{2})")
_QUALTRICS_ID = re.compile(r"""\{["']ImportId["']""")
_log = logging.getLogger("sentail")


@dataclass(frozen=True)
class Layout:
    """Of a table's non-empty rows, `titles` come first, then any header rows, then data."""

    columns: list[str]
    titles: int = 0
    header: Row = ()
    recognised: bool = False  # by a usual name, or by the user's word
    heads_values: bool = False  # it has a word above a column of numbers, dates or labels
    subheaders: Sequence[Row] = ()

    @property
    def has_header(self) -> bool:
        return bool(self.header)

    @property
    def first_data_row(self) -> int:
        return self.titles + self.has_header + len(self.subheaders)

    def announce(self, name: str) -> None:
        """Say which rows are not read as data, unless that is obvious."""
        if self.titles:
            _log.warning(f"Skipped {self.titles} title row(s) above the header of {name}.")
        if self.subheaders:
            _log.warning(f"Skipped {len(self.subheaders)} further header row(s) of {name}.")
        could_be_text = len(self.columns) == 1 or any(" " in column for column in self.columns)
        # Alone, "Great review" may be a text.
        names_text = any(map(vocabulary.is_compound_text_name, self.columns))
        is_plain = self.recognised or self.heads_values or (names_text and len(self.columns) > 1)
        if self.has_header and could_be_text and not is_plain:
            _log.warning(
                f"Took {listed(self.columns, 3)} for the header of {name}. "
                "If that row is data, give --no-header."
            )


def find_layout(rows: Sequence[Row], header: bool | None) -> Layout:
    """Lay out a table from its first non-empty `rows`. `header` is the user's word, if given."""
    if not rows:
        return Layout(["text"])
    if header is not False:
        named = _named_header(rows)
        start = _first_full_row(rows) if named is None else named
        first, below = rows[start], rows[start + 1 :]
        own = list(takewhile(lambda row: row != first, below))  # another file may be joined on
        subheaders, recognised = _subheaders(first, own), named is not None or bool(header)
        heads_values = bool(subheaders) or _heads_values(first, own)
        if recognised or heads_values or _looks_like_header(first, below):
            second = [*(subheaders[0] if subheaders else ()), *[None] * len(first)]
            names = unique_names(
                [(a or "").strip() or b for a, b in zip(first, second, strict=False)]
            )
            return Layout(names, start, first, recognised, heads_values, subheaders)
    width = max(len(rows[0]), usual_width(rows))
    return Layout(unique_names([None] * width))


def usual_width(rows: Sequence[Row]) -> int:
    """The number of cells that most rows have, or the larger of two as common."""
    widths = [len(row) for row in rows]
    return max(set(widths), key=lambda width: (widths.count(width), width))


def is_empty(row: Row) -> bool:
    """Whether a row holds nothing. A lone quoted empty cell is a missing text, not a gap."""
    return list(row) != [""] and not _filled(row)


def unique_names(cells: Row) -> list[str]:
    """Column names without stray spaces, gaps or repeats.

    >>> unique_names([" text ", None, "text"])
    ['text', 'column_2', 'text_3']
    """
    names: dict[str, None] = {}
    for position, cell in enumerate(cells, 1):
        name = (cell or "").strip() or f"column_{position}"
        while name in names:
            name = f"{name}_{position}"
        names[name] = None
    return list(names)


def is_unnamed(column: str) -> bool:
    """Whether a column's name is one that `unique_names` made up."""
    return bool(re.fullmatch(r"column_\d+", column))


def _filled(row: Row) -> list[str]:
    return [cell for cell in row if cell and not cell.isspace()]


def _is_comment(row: Row) -> bool:
    return (row[0] or "").startswith("#")


def _named_header(rows: Sequence[Row]) -> int | None:
    """The first row that holds a usual column name and has nothing but titles above it."""
    filled = [_filled(row) for row in rows]
    lone_column = all(len(cells) <= 1 for cells in filled)
    found = None
    for index, cells in enumerate(filled[:_MOST_TITLE_ROWS]):
        names = {vocabulary.fold(cell) for cell in cells if vocabulary.is_usual(cell)}
        if not names or (len(names) == 1 and _names_a_value(cells, filled[index + 1 :])):
            continue
        if lone_column:
            # Here a title is as wide as a text, so only the plainest names may have one above.
            plainest = frozenset.union(*vocabulary.COLUMN_NAMES["text"][:2])
            below_titles = not index or (index <= 3 and names <= plainest)
        else:
            # A row of data may hold usual names too, so rows as full above it are no titles.
            narrower = (len(filled[n]) < len(cells) or _is_comment(rows[n]) for n in range(index))
            below_titles = len(names) == len(cells) > 1 or (
                all(narrower) and not (index and _is_value(cells[0]))
            )
        if below_titles and len(cells) > 1 and (found is None or len(names) > 1):
            return index
        if below_titles and len(cells) == 1 and found is None:
            found = index  # Unless a wider header follows this title, such as "Reviews".
    if found is not None and not lone_column and vocabulary.fold(filled[found][0]) != "text":
        return None if _first_full_row(rows) > found else found
    return found


def _names_a_value(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a usual name is only data here: a rated term, or a category such as "review"."""
    rated = len(cells) > 1 and vocabulary.number(cells[1]) is not None
    if rated and (len(cells) == 2 or not cells[1].isdigit()):  # Years can be names.
        return True
    name = next(filter(vocabulary.is_usual, cells))
    return any(map(_looks_like_data, cells)) and any(name in row for row in below if row != cells)


def _first_full_row(rows: Sequence[Row]) -> int:
    usual = usual_width([_filled(row) for row in rows])
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if len(_filled(row)) > usual / 2 or (len(row) == usual and not row[0]):
            return index
    return 0


def _subheaders(header: Row, below: Sequence[Row]) -> Sequence[Row]:
    """The further header rows that survey tools write below the first."""
    for count, row in enumerate(below[:2], 1):
        if all(map(_QUALTRICS_ID.match, _filled(row) or [""])):
            return below[:count]
    if not below or any(map(_is_figure, _filled(header))):
        return ()
    row, *answers = (
        [(cell or "").strip() for cell in (*cells, *[None] * len(header))[: len(header)]]
        for cells in below
    )
    names = [(name or "").strip() for name in header]
    pairs = [(name, cell) for name, cell in zip(names, row, strict=True) if cell]
    if not pairs or any(_is_figure(cell) for name, cell in pairs if name):
        return ()
    # Qualtrics' workbooks have Start Date below StartDate.
    respells = any(
        " " in cell and name.lower() == cell.replace(" ", "").lower() for name, cell in pairs
    )
    # SurveyMonkey's row has no respondent, and names each part of a question.
    ids = [
        index
        for index, name in enumerate(names)
        if name and not row[index] and all(_is_figure(answer[index]) for answer in answers)
    ]
    is_marked = any(vocabulary.fold(cell) in vocabulary.SUBHEADINGS for _, cell in pairs)
    names_parts = bool(answers) and 0 in ids and any(not name for name, _ in pairs)
    return below[: respells or names_parts or (is_marked and bool(ids))]


def _heads_values(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row of words stands above numbers, dates or labels. Its words may be sentences."""
    if len(row) < 2 or any(map(_is_value, _filled(row))):
        return False
    columns = (
        _filled([cell for other in below for cell in other[index : index + 1]])
        for index, name in enumerate(row)
        if name
    )
    return any(cells and all(map(_is_value, cells)) for cells in columns)


def _looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    if len(row) == 1:
        spaced = sum(" " in (other[0] or "") for other in below)
        is_name = bool(re.fullmatch(r"\w+", row[0] or "")) and spaced > len(below) / 2
        return is_name or vocabulary.is_compound_text_name(row[0] or "")
    labels = [vocabulary.fold(cell) in vocabulary.SENTIMENTS for cell in _filled(row)]
    if sum(labels) > 1:
        return True  # Columns named positive and negative.
    return not any(
        _looks_like_data(cell) or any(cell in other[index : index + 1] for other in below)
        for index, cell in enumerate(row)
        if cell
    )


def _is_figure(cell: str) -> bool:
    return vocabulary.number(cell) is not None or bool(_DATE.match(cell[:40]))


def _is_value(cell: str) -> bool:
    """Whether a cell is a number, a date, a label or a mark for a missing one."""
    folded = vocabulary.fold(cell)
    is_label = folded in vocabulary.SENTIMENTS or (
        folded in vocabulary.VERDICTS and folded != "no"  # "No" heads row numbers.
    )
    is_gap = bool(folded) and (folded in vocabulary.UNLABELLED or bool(_CELL_ERROR.fullmatch(cell)))
    return is_label or is_gap or _is_figure(cell)


def _looks_like_data(cell: str) -> bool:
    length = len(cell[:200].split())
    is_prose = (length > 2 and cell.endswith((".", "!"))) or (
        length > 6 and not cell.endswith(("?", "؟", ":"))
    )
    return is_prose or _is_value(cell)
