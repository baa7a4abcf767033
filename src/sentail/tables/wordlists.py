"""Word lists in the forms that they are published in, as `term` and `polarity`."""

import logging
import math
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

import polars as pl

from sentail.errors import SentailError
from sentail.tables import vocabulary
from sentail.tables.cells import as_text
from sentail.tables.columns import usual_columns
from sentail.tables.options import FIND_OUT, ReadOptions
from sentail.tables.reading import read_table
from sentail.tables.scales import find_scale
from sentail.tables.source import display_name
from sentail.tables.terminal import listed, quoted
from sentail.tables.writing import VADER_SCALE

# A term and its polarity as the file spells it.
Entry = tuple[str | None, str | None]
_SIGNS = {"positive": 1.0, "negative": -1.0, "neutral": 0.0}
_NO_SIGN = vocabulary.UNLABELLED | {"ambiguous", "both", "mixed"}
# Emoticons such as ;) and ;D, and hashtags, are terms.
_COMMENT = re.compile(r";(?:[;\s]|\w\w|$)|#(?:[#\s]|$)|//\s")
_MPQA_FIELD = re.compile(r"(\w+)=(\S+)")
_WORDS_OF_A_SENTENCE = 5
_log = logging.getLogger("sentail")


def read_word_list(
    path: str | Path, options: ReadOptions = FIND_OUT, *, corrects: bool = False
) -> pl.DataFrame:
    """Each term once, in the file's order, with its polarity from −1 to 1.

    `corrects` says that the list amends a lexicon, and is not a whole one.
    """
    name, sign = display_name(path), _sign_in_name(Path(path))
    frame = read_table(path, options)
    if frame.columns == ["column_1"]:
        frame = frame.rename({"column_1": "term"})
    table = {column.name: as_text(column).to_list() for column in frame}
    if not frame.height:
        entries: list[Entry] = []
    elif frame.width == 1 and vocabulary.fold(frame.columns[0]) not in vocabulary.SENTIMENTS:
        entries = _from_lines(name, table[frame.columns[0]], sign)
    else:
        entries = _from_columns(name, table, sign)
    terms = _merged(name, _polarities(name, _without_total(name, entries), sign, corrects))
    if not terms:
        raise SentailError(f"{name} holds no term with a polarity. Give a list that has some.")
    if median(len(term.split()) for term in terms) >= _WORDS_OF_A_SENTENCE:
        _log.warning(
            f"{name} is read as a word list, but holds sentences, which only match whole. "
            "To learn from labelled texts, use `sentail build`."
        )
    return pl.DataFrame(
        {"term": list(terms), "polarity": list(terms.values())},
        schema={"term": pl.String, "polarity": pl.Float64},
    )


def _sign_in_name(path: Path) -> str | None:
    parts = vocabulary.words(re.sub(r"[\W\d]+", " ", path.stem))
    found = {vocabulary.SENTIMENTS.get(part) for part in parts if part not in ("true", "false")}
    found |= {sign for sign in _SIGNS if sign in path.stem.lower()}
    found.discard(None)
    return found.pop() if len(found) == 1 else None


def _from_lines(name: str, cells: list[str | None], sign: str | None) -> list[Entry]:
    """MPQA's key=value lines, lines that end in a polarity, or bare terms."""
    stripped = (cell.strip() for cell in cells if cell)
    lines = [line for line in stripped if line and not _COMMENT.match(line)]
    if lines and "priorpolarity=" in lines[0]:
        return list(map(_mpqa_entry, lines))
    rated = [_rated_line(line) for line in lines]
    if sum(value is not None for _, value in rated) >= len(lines) * (0.9 if sign else 0.5):
        return rated
    if sign is None:
        raise _no_polarity(name, "")
    return [(line, sign) for line in lines]


def _rated_line(line: str) -> Entry:
    for separator in ("\t", ";", " ", ",", ":", "="):
        term, _, value = line.rpartition(separator)
        if term and _value(value) is not None:
            return term.rstrip(",: ") if term[0].isalpha() else term, value
    return line, None


def _mpqa_entry(line: str) -> Entry:
    fields = dict(_MPQA_FIELD.findall(line[:1000]))
    label = fields.get("priorpolarity", "")
    weak = fields.get("type") == "weaksubj" or label.startswith("weak")
    value = _value(label.removeprefix("weak").removeprefix("strong"))
    return fields.get("word1", line), str(
        value / 2 if weak else value
    ) if value is not None else None


def _from_columns(name: str, table: dict[str, list[str | None]], sign: str | None) -> list[Entry]:
    names, columns = list(table), list(table.values())
    signed = {vocabulary.SENTIMENTS.get(vocabulary.fold(column)): column for column in names}
    signed.pop(None, None)
    if len(signed) == len(names):  # A column of terms for each sign.
        return [(term, label) for label, column in signed.items() for term in table[column]]
    unrated = [column for column in names if not _is_rated(table[column])]
    term_column = (
        usual_columns(names, "term") or usual_columns(names, "text") or unrated or names
    )[0]
    terms = table[term_column]
    others = [column for column in names if column != term_column]

    if len(names) == 4 and _is_vader(columns[3]):
        return [(term, _divided(value)) for term, value in zip(*columns[:2], strict=True)]
    if len(names) == 3 and set(columns[2]) <= {"0", "1"} and _is_nrc(columns[1]):
        rows = zip(*columns, strict=True)
        return [(term, kind) for term, kind, flag in rows if flag == "1" and kind in _SIGNS]
    found = usual_columns(others, "polarity")
    if not found and {"positive", "negative"} <= signed.keys():  # NRC's wide form.
        pairs = zip(terms, table[signed["positive"]], table[signed["negative"]], strict=True)
        return [
            (term, str(direction * value))
            for term, *cells in pairs
            for direction, cell in zip((1, -1), cells, strict=True)
            if (value := _value(cell or ""))
        ]
    found = found or [column for column in others if _is_rated(table[column])]
    if len(found) == 1 or (found and found[0] == "column_2"):
        return list(zip(terms, table[found[0]], strict=True))
    if sign and not found:
        return [(term, sign) for term in terms]
    raise _no_polarity(name, f" among its columns {listed(names)}")


def _is_vader(ratings: list[str | None]) -> bool:
    return any(ratings) and all(cell.startswith("[") for cell in ratings if cell)


def _is_nrc(kinds: list[str | None]) -> bool:
    return bool({"positive", "negative"} & set(kinds))


def _is_rated(cells: list[str | None]) -> bool:
    sample = [cell for cell in cells[:: len(cells) // 200 + 1] if cell]
    return sum(_value(cell) is not None for cell in sample) > len(sample) / 2


def _divided(cell: str | None) -> str | None:
    value = vocabulary.number(cell or "")
    return cell if value is None else f"{value / VADER_SCALE:.12f}"


def _value(cell: str) -> float | None:
    value = vocabulary.number(cell)
    if value is not None:
        return value
    return _SIGNS.get(vocabulary.SENTIMENTS.get(vocabulary.fold(cell), ""))


def _without_total(name: str, entries: list[Entry]) -> list[Entry]:
    """Without a spreadsheet's last row of sums. "Total" with any other value is a term."""
    term, cell = entries[-1] if len(entries) > 2 else (None, None)
    total = vocabulary.number(cell or "")
    if total is None or vocabulary.fold((term or "").strip(" :")) not in vocabulary.TOTALS:
        return entries
    others = math.fsum(vocabulary.number(cell or "") or 0 for _, cell in entries[:-1])
    if not math.isclose(total, others, rel_tol=0.01, abs_tol=0.005):  # it may have been rounded
        return entries
    _log.warning(f"Left out the last row of {name}, {quoted(term)}, which sums the others.")
    return entries[:-1]


def _polarities(
    name: str, entries: list[Entry], sign: str | None, corrects: bool
) -> list[tuple[str, float]]:
    kept = [(term.strip(), cell or "") for term, cell in entries if term and term.strip()]
    kept = [
        (term, cell) for term, cell in kept if _value(cell) is not None or not _COMMENT.match(term)
    ]
    cells = {cell for _, cell in kept}
    numbers = {cell: value for cell in cells if (value := vocabulary.number(cell)) is not None}
    if sign in ("positive", "negative") and numbers and min(numbers.values()) >= 0:
        middle, reach = 0.0, _SIGNS[sign] * max(1, math.ceil(max(numbers.values())))
    else:
        middle, reach = find_scale(name, list(numbers.values()), corrects)
    values = {cell: _value(cell) for cell in cells - numbers.keys()}
    values |= {cell: (value - middle) / reach for cell, value in numbers.items()}
    polarities, unrated = [], []
    for term, cell in kept:
        if (value := values[cell]) is not None:
            polarities.append((term, value))
        elif vocabulary.fold(cell) in _NO_SIGN:
            unrated.append(term)
        else:
            raise SentailError(
                f"{name} gives {quoted(term)} the polarity {quoted(cell)}. "
                "Write a number, or positive, negative or neutral."
            )
    if unrated:
        _log.warning(
            f"Left out {len(unrated):,} term(s) of {name} with no sign: {listed(unrated, 5)}."
        )
    return polarities


def _merged(name: str, polarities: list[tuple[str, float]]) -> dict[str, float]:
    """One polarity a term: the mean of those with a sign, unless their signs differ."""
    by_term, signs = defaultdict(list), defaultdict(set)
    for term, value in polarities:
        by_term[term].append(value)
        if value:
            signs[_caseless(term)].add(value > 0)
    if torn := [term for term, found in signs.items() if len(found) > 1]:
        _log.warning(
            f"Left out {len(torn):,} term(s) that {name} lists as both positive and negative: "
            f"{listed(torn, 10)}."
        )
    return {
        term: fmean([value for value in values if value] or [0])
        for term, values in by_term.items()
        if len(signs[_caseless(term)]) < 2
    }


def _caseless(term: str) -> str:
    # The case of an emoticon carries meaning.
    return term.casefold() if term.replace(" ", "").isalpha() else term


def _no_polarity(name: str, where: str) -> SentailError:
    return SentailError(
        f"Found no clear polarity in {name}{where}. Name the columns term and polarity, or put "
        "positive or negative in the name of a plain list."
    )
