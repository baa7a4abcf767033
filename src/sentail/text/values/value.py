"""What a figure in a sentence stands for."""

from typing import Literal, NamedTuple

Kind = Literal["number", "ordinal", "percent", "money", "measure", "time", "date", "code"]
Interpretation = tuple[int | None, ...]


class Value(NamedTuple):
    """A figure, with its place in the sentence.

    Attributes:
        kind: A `code` is a figure that stands only for itself, such as version 3.10.
        start, end: Its offsets. They take in its bound, sign, scale and unit.
        amount: The number, signed and scaled, in its own unit. A range's first end.
        upper: A range's second end, or None. Of a date, the last day in "3-5 May".
        bound: "", "about", "above", "at least", "below", "at most", "several" for "hundreds",
            or "decade" for "1990s".
        unit: A currency, or what is measured ("length"). A narrower one follows a slash
            ("dollar/canadian"). A code's own text.
        factor: The size of its unit in the base unit: 3600 for hours.
        step: The worth of its last written digit: 100,000 for "1.2 million".
        readings: A date's (year, month, day), with None for a part left out, or a time's
            (hour, minute). There are two where it is ambiguous: "03/04/2024", "9:30".
    """

    kind: Kind
    start: int
    end: int
    amount: float = 0.0
    upper: float | None = None
    bound: str = ""
    unit: str = ""
    factor: float = 1.0
    step: float = 1.0
    readings: tuple[Interpretation, ...] = ()
