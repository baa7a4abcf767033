"""Users' text, made safe to show on a terminal."""

import re

# Controls, line separators, direction overrides and isolates, and undecodable bytes of argv.
# Joiners and direction marks stay: some scripts and emoji need them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""Spell out each character that a terminal would obey rather than show.

    >>> print(printable("red \x1b[31m\ngood"))
    red \x1b[31m\ngood
    """
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object, width: int = 40) -> str:
    """A user's value for a one-line message: printable, shortened and in quotes."""
    text = str(value)
    return f"'{printable(text[:width])}{'...' if len(text) > width else ''}'"


def first_line(error: BaseException) -> str:
    """A library's error, cut to fit in a one-line message."""
    return printable(str(error).partition("\n")[0][:200])


def listed(values: list[str], most: int = 30) -> str:
    """Users' values for a one-line message."""
    more = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(quoted, values[:most])) + more
