"""A string that remembers where each of its characters came from."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

ADDED = -1  # the origin of a character that the original lacks, or has in another statement
_FARTHEST_CONTEXT = 500  # characters


class Traced(NamedTuple):
    """`origins` holds each character's offset in the original, or ADDED.

    An origin below ADDED is that of a character that is added too. It is `ADDED - 1 - offset`, for
    the offset at which the statement's heading, header or question starts.
    """

    text: str
    origins: Sequence[int]

    @classmethod
    def of(cls, original: str) -> "Traced":
        return cls(original, range(len(original)))

    def cut(self, start: int, end: int | None = None) -> "Traced":
        return Traced(self.text[start:end], self.origins[start:end])

    def group(self, match: re.Match[str], name: int | str = 0) -> "Traced":
        return self.cut(*match.span(name))

    def strip(self, characters: str | None = None) -> "Traced":
        rest = self.text.lstrip(characters)
        start = len(self.text) - len(rest)
        size = len(rest.rstrip(characters))
        return self if size == len(self.text) else self.cut(start, start + size)

    def split(self, separator: re.Pattern[str]) -> list["Traced"]:
        parts, start = [], 0
        for match in separator.finditer(self.text):
            parts.append(self.cut(start, match.start()))
            start = match.end()
        return [*parts, self.cut(start)] if parts else [self]

    def respelled(self, text: str) -> "Traced":
        """Other characters that stand for these."""
        size, own = len(text), self.origins
        if size == len(own):
            return Traced(text, own)
        first, last = (own[0], own[-1]) if own else (ADDED, ADDED)
        return Traced(text, ([first] + [ADDED] * (size - 2) + [last])[:size])

    @property
    def start(self) -> int:
        """The offset of its first own character, or ADDED if it has none."""
        return next((origin for origin in self.origins if origin > ADDED), ADDED)

    def in_context(self, *offsets: int) -> "Traced":
        """The same, noting the first of these offsets that lies shortly before it."""
        start = self.start
        for offset in offsets:
            if 0 <= offset <= start <= offset + _FARTHEST_CONTEXT:
                noted = (ADDED - 1 - offset if own <= ADDED else own for own in self.origins)
                return Traced(self.text, array("i", noted))
        return self

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> "Traced":
        """As `pattern.sub`, but `new` is no template."""
        parts, start = [], 0
        for match in pattern.finditer(self.text):
            text = new if isinstance(new, str) else new(match)
            if text != match[0]:
                parts += [self.cut(start, match.start()), self.group(match).respelled(text)]
                start = match.end()
        return join([*parts, self.cut(start)], "") if parts else self


def join(parts: Iterable[Traced | str], separator: str = " ") -> Traced:
    """Join the parts that are not empty. A plain string counts as ADDED."""
    texts: list[str] = []
    origins = array("i")
    for part in parts:
        text, own = (part, [ADDED] * len(part)) if isinstance(part, str) else part
        if text:
            origins.extend([ADDED] * len(separator) if texts else ())
            origins.extend(own)
            texts.append(text)
    return Traced(separator.join(texts), origins)
