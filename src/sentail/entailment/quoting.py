"""Users' words inside a reason, which stays short whatever they are."""

from collections.abc import Iterable

_MOST_QUOTED = 5


def quote(phrases: Iterable[str], longest: int = 40) -> str:
    """The first few distinct phrases, each on one line and in quotation marks.

    >>> quote(["a\\nb", "c", "c"])
    '"a b", "c"'
    """
    distinct = list(dict.fromkeys(phrases))
    shown = [
        p if p.isalnum() else " ".join(p[: 2 * longest].split()) for p in distinct[:_MOST_QUOTED]
    ]
    quoted = '", "'.join([p if len(p) <= longest else p[:longest] + "…" for p in shown])
    more = f" and {len(distinct) - _MOST_QUOTED:,} more" if len(distinct) > _MOST_QUOTED else ""
    return f'"{quoted}"{more}' if shown else ""
