"""How numbers and users' words read on the page and in its charts."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from sentail.tables.terminal import printable

_ARABIC = re.compile(r"[\u0600-\u06ff]")
# What is quoted may hold quotation marks of its own. A passage runs to the end of its reason.
_QUOTATION = re.compile(r'(?<!\S)"((?<=Passage: ").+(?="$)|.+?)"(?=[.,]?(?:\s|$))')


def percent(share: float) -> str:
    """A share in whole percent, which never rounds to none or all.

    >>> percent(0.325), percent(0.001), percent(0.999), percent(1)
    ('33%', '<1%', '>99%', '100%')
    """
    whole = int(round(100 * share, 6) + 0.5)
    return "<1%" if whole == 0 < share else ">99%" if whole == 100 and share < 1 else f"{whole}%"


def signed(value: float) -> str:
    return f"{value:+z.2f}".replace("-", "−").replace("+0.00", "0.00")


def counted(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'s' * (count != 1)}"


def shortened(name: str, most: int = 80) -> str:
    """A user's value as a label: one short line, with no control characters."""
    return printable(" ".join(name[:most].split())) + "…" * (len(name) > most)


def mostly_arabic(names: Sequence[str]) -> bool:
    return 2 * sum(bool(_ARABIC.search(name)) for name in names) > len(names)


def isolated(sentence: str) -> Markup:
    """Keep quoted Arabic from reordering the English sentence around it."""
    parts = _QUOTATION.split(sentence)
    quote = Markup("“<bdi>{}</bdi>”")
    return Markup().join(quote.format(part) if n % 2 else part for n, part in enumerate(parts))
