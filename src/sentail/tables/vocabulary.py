"""The usual names of columns and labels, and how loosely they are matched."""

import re
import unicodedata
from collections import defaultdict

from sentail.languages import spelling

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)
_LISTS: dict[str, list[str]] = defaultdict(list)
for _own in spelling.listing_languages("tables"):
    for _heading, _items in _own.items():
        _LISTS[_heading] += _items
_ARTICLE = re.compile("|".join(f"^{article}" for article in _LISTS["article"]))


def words(name: str) -> list[str]:
    """The words of a name, without case, accents or an attached article.

    >>> words(" ReviewText_2 ")
    ['review', 'text', '2']
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    letters = spelling.fold(unicodedata.normalize("NFKD", spaced.casefold()))
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return [_ARTICLE.sub("", word) for word in re.findall(r"[^\s_-]+", bare)]


def fold(name: str) -> str:
    """The form in which two spellings of a name are equal."""
    return "".join(words(name))


def number(text: str) -> float | None:
    """The number that `text` spells, if any, with a decimal point or comma.

    >>> number("−0,5"), number("３"), number("good")
    (-0.5, 3.0, None)
    """
    plain = (
        unicodedata.normalize("NFKC", text)
        .strip()
        .replace("−", "-")
        .replace("–", "-")
        .replace("٫", ".")
    )
    return float(plain.replace(",", ".")) if len(plain) < 40 and _NUMBER.fullmatch(plain) else None


def _folded(heading: str) -> frozenset[str]:
    return frozenset(map(fold, _LISTS[heading]))


def _headings(kind: str) -> list[str]:
    return sorted(heading for heading in _LISTS if heading.startswith(f"{kind} "))


def _spellings(kind: str) -> dict[str, str]:
    return {name: heading.split()[1] for heading in _headings(kind) for name in _folded(heading)}


COLUMN_NAMES: dict[str, list[frozenset[str]]] = {
    role: [*map(_folded, _headings(f"column {role}"))]
    for role in (heading.split()[1] for heading in _headings("column"))
}
SENTIMENTS = _spellings("sentiment")
VERDICTS = _spellings("entailment")
UNLABELLED = _folded("unlabelled") | {""}
FURTHER = _folded("further")
SUBHEADINGS = _folded("second row")
NON_ANSWERS = _LISTS["no answer"]
TOTALS = _folded("total")


def is_usual(name: str, *roles: str) -> bool:
    """Whether `name` is a usual column name for one of `roles`, or for any role."""
    folded = fold(name)
    return any(folded in tier for role in roles or COLUMN_NAMES for tier in COLUMN_NAMES[role])


def is_compound_text_name(name: str) -> bool:
    """Whether `name` is like "Customer review", whose head word is usual."""
    parts = words(name)
    if not 2 <= len(parts) <= 3:
        return False
    head = parts[-1] if parts[-1].isascii() else parts[0]
    return len(head) > 1 and is_usual(head, "text")
