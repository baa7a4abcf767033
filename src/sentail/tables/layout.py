"""Where a table's header is, if it has one, judged from its first rows."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

from sentail.tables import vocabulary
from sentail.tables.terminal import listed

Row = Sequence[str | None]
SAMPLE_ROWS = 100
_MOST_TITLE_ROWS = 30
_CELL_ERROR = re.compile(r"#[A-Z/0]+[!?]|[-+]?inf(inity)?", re.IGNORECASE)
_log = logging.getLogger("sentail")


@dataclass(frozen=True)
class Layout:
    """Of a table's non-empty rows, `titles` come first, then the header if any, then data."""

    columns: list[str]
    titles: int = 0
    has_header: bool = True
    recognised: bool = False

    @property
    def first_data_row(self) -> int:
        return self.titles + self.has_header

    def announce(self, name: str) -> None:
        """Say which rows are not read as data, unless that is obvious."""
        if self.titles:
            _log.warning(f"Skipped {self.titles} title row(s) above the header of {name}.")
        could_be_text = len(self.columns) == 1 or any(" " in column for column in self.columns)
        # Alone, "Great review" may be a text.
        names_text = any(map(vocabulary.is_compound_text_name, self.columns))
        is_plain = self.recognised or (names_text and len(self.columns) > 1)
        if self.has_header and could_be_text and not is_plain:
            _log.warning(
                f"Took {listed(self.columns, 3)} for the header of {name}. "
                "If that row is data, give --no-header."
            )


def find_layout(rows: Sequence[Row], header: bool | None) -> Layout:
    """Lay out a table from its first non-empty `rows`. `header` is the user's word, if given."""
    if not rows:
        return Layout(["text"], has_header=False)
    if header is not False:
        named = _named_header(rows)
        start = _first_full_row(rows) if named is None else named
        if named is not None or header or _looks_like_header(rows[start], rows[start + 1 :]):
            recognised = named is not None or bool(header)
            return Layout(unique_names(rows[start]), start, recognised=recognised)
    width = max(len(rows[0]), usual_width(rows))
    return Layout(unique_names([None] * width), has_header=False)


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
            below_titles = len(names) > 1 or all(
                len(filled[above]) < len(cells) or _is_comment(rows[above])
                for above in range(index)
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


def _looks_like_data(cell: str) -> bool:
    folded = vocabulary.fold(cell)
    is_label = folded in vocabulary.SENTIMENTS or (
        folded in vocabulary.VERDICTS and folded != "no"  # "No" heads row numbers.
    )
    is_number = vocabulary.number(cell) is not None
    is_gap = bool(folded) and (folded in vocabulary.UNLABELLED or bool(_CELL_ERROR.fullmatch(cell)))
    is_date = bool(re.fullmatch(r"\s*\d[-+\d\s.,:/TZ]*", cell[:40]))
    length = len(cell[:200].split())
    is_prose = (length > 2 and cell.endswith((".", "!"))) or (
        length > 6 and not cell.endswith(("?", "؟", ":"))
    )
    return is_label or is_number or is_gap or is_date or is_prose
