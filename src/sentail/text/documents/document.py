"""Plain prose, with the way back to the text that it was read from."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from sentail.text.documents.traced import ADDED, Traced

_LONGEST_WORD = 30


class Document:
    """A text as plain prose.

    Attributes:
        original: The text as it came.
        text: One statement or paragraph a line. Ordinary prose is `original` itself.
    """

    __slots__ = ("_least", "_lines", "_starts", "original", "text")

    def __init__(self, original: str, lines: Sequence[Traced] | None = None) -> None:
        self.original = self.text = original
        self._lines = lines
        if lines is not None:
            self._least: dict[int, int] = {}
            self.text = "\n".join(line.text for line in lines)
            self._starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))

    def span(self, start: int, end: int, *, context: bool = False) -> tuple[int, int]:
        """Find where a part of `text` stands in the original.

        Words that a statement takes from elsewhere, such as a list's heading or a table's column
        name, do not widen it. A part that holds nothing else gets the span of its whole line.

        Args:
            start, end: Offsets into `text`.
            context: Start at that heading, header or question, if it is near: for evidence.

        Returns:
            Offsets into `original`.

        >>> from sentail.text.documents import read_document
        >>> document = read_document("The **kit** contains:\\n- a cable [1]")
        >>> document.text, document.span(0, len(document.text))
        ('The kit contains a cable.', (24, 31))
        >>> document.span(0, len(document.text), context=True)
        (0, 31)
        """
        if self._lines is None:
            return start, end
        first = max(0, min(bisect_right(self._starts, start), len(self._lines)) - 1)
        origins: set[int] = set()
        for place in range(first, len(self._lines)):
            offset = self._starts[place]
            if offset >= end:
                break
            line = self._lines[place].origins
            origins.update(_ends(line[max(0, start - offset) : end - offset]))
            if context and origins and not isinstance(line, range):
                if place not in self._least:  # once, since a line may hold many sentences
                    self._least[place] = min(line)
                origins.update([ADDED - 1 - self._least[place]] * (self._least[place] < ADDED))
        if not origins and self._lines:
            origins.update(_ends(self._lines[first].origins))
        if not origins:
            return 0, len(self.original)
        return _whole_words(self.original, min(origins), max(origins) + 1)


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """A word that was rewritten, such as a cell's "No", is pointed at whole or not at all."""
    first, last = start, end
    while first > max(0, start - _LONGEST_WORD) and text[first - 1 : first + 1].isalpha():
        first -= 1
    while last < min(len(text), end + _LONGEST_WORD) and text[last - 1 : last + 1].isalpha():
        last += 1
    return first, last


def _ends(origins: Sequence[int]) -> tuple[int, ...]:
    if isinstance(origins, range):
        return (origins[0], origins[-1]) if origins else ()
    own = [origin for origin in origins if origin > ADDED]
    return (min(own), max(own)) if own else ()
