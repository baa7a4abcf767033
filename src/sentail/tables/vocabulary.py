"""The usual names of columns and labels, and how loosely they are matched."""

import re
import tomllib
import unicodedata
from pathlib import Path

_ARABIC_FORMS = str.maketrans("ىیةک", "ييهك", "ـ")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)
_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def words(name: str) -> list[str]:
    """The words of a name, without case, accents or the Arabic article.

    >>> words(" ReviewText_2 ")
    ['review', 'text', '2']
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    letters = unicodedata.normalize("NFKD", spaced.casefold()).translate(_ARABIC_FORMS)
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return [word.removeprefix("ال") for word in re.findall(r"[^\s_-]+", bare)]


def fold(name: str) -> str:
    """The form in which two spellings of a name are equal."""
    return "".join(words(name))


def number(text: str) -> float | None:
    """The number that `text` spells, if any, with a decimal point or comma.

    >>> number("−0,5"), number("٣"), number("good")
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


def _spellings(kind: str) -> dict[str, str]:
    return {fold(name): label for label, names in _DATA["labels"][kind].items() for name in names}


COLUMN_NAMES: dict[str, list[frozenset[str]]] = {
    role: [frozenset(map(fold, tier)) for tier in tiers] for role, tiers in _DATA["columns"].items()
}
SENTIMENTS = _spellings("sentiment")
VERDICTS = _spellings("entailment")
UNLABELLED = frozenset(map(fold, _DATA["labels"]["unlabelled"]))
FURTHER = frozenset(map(fold, _DATA["headings"]["further"]))
SUBHEADINGS = frozenset(map(fold, _DATA["headings"]["second_row"]))
NON_ANSWERS: list[str] = _DATA["answers"]["none"]
TOTALS = frozenset(map(fold, _DATA["rows"]["total"]))


def is_usual(name: str, *roles: str) -> bool:
    """Whether `name` is a usual column name for one of `roles`, or for any role."""
    folded = fold(name)
    return any(folded in tier for role in roles or COLUMN_NAMES for tier in COLUMN_NAMES[role])


def is_compound_text_name(name: str) -> bool:
    """Whether `name` is like "Customer review" or "نص التغريدة", whose head word is usual."""
    parts = words(name)
    if not 2 <= len(parts) <= 3:
        return False
    head = parts[-1] if parts[-1].isascii() else parts[0]
    return len(head) > 1 and is_usual(head, "text")
