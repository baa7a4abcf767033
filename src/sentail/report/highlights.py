"""Texts cut into plain and marked parts, for the cards that show them."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

LONGEST_EXCERPT = 1200
_ENTITY = re.compile(r"&#?\w{2,8};")


class Highlight(NamedTuple):
    start: int
    end: int
    kind: str  # its classes in the style sheet
    title: str
    strength: float
    themes: tuple[int, ...] = ()  # those that its words mention


class Part(NamedTuple):
    text: str
    kind: str = ""
    title: str = ""
    themes: tuple[int, ...] = ()


class Passage(NamedTuple):
    parts: list[Part]
    direction: str
    name: str = ""


class ClaimCard(NamedTuple):
    verdict: str
    claim: Passage | None  # None if it is the whole hypothesis
    evidence: Passage | None
    source: str  # the name of the evidence's passage or document, if there are several
    reason: str


@dataclass
class Card:
    row: int  # from 0
    outcome: str
    passages: list[Passage]
    figure: str  # such as its confidence
    reason: str = ""
    is_mixed: bool = False
    themes: dict[int, str] = field(default_factory=dict)  # its outcome for each that it mentions
    claims: list[ClaimCard] = field(default_factory=list)
    groups: list[tuple[int, str]] = field(default_factory=list)  # number and name, by breakdown
    label: str | None = None
    read_as: str | None = None  # what was compared with its label, if not its outcome


def with_mentions(marks: list[Highlight], mentions: list[Highlight]) -> list[Highlight]:
    """The marks and the mentions of themes, with any that overlap made one."""
    merged: list[Highlight] = []
    for mark in sorted(marks + mentions):
        if merged and mark.start < (last := merged[-1]).end:
            strongest = max(last, mark, key=lambda one: (bool(one.kind), one.strength))
            both = {"end": max(last.end, mark.end), "themes": (*last.themes, *mark.themes)}
            merged[-1] = strongest._replace(start=last.start, **both)  # type: ignore[arg-type]
        else:
            merged.append(mark)
    return merged


def passage(
    text: str,
    highlights: Iterable[Highlight],
    right_to_left: bool,
    name: str = "",
    longest: int = LONGEST_EXCERPT,
) -> Passage:
    """A text with its highlights. Of a long text, only the stretch around the strongest."""
    ordered = sorted(highlights, key=lambda mark: (mark.start, -mark.strength))
    start, end = (0, len(text)) if len(text) <= longest else _excerpt(text, ordered, longest)
    parts, done = [Part("… ")] * (start > 0), start
    for mark in ordered:
        if done <= mark.start and mark.end <= end:
            marked = Part(text[mark.start : mark.end], mark.kind, mark.title, mark.themes)
            parts += [Part(text[done : mark.start]), marked]
            done = mark.end
    parts += [Part(text[done:end]), *[Part(" …")] * (end < len(text))]
    if "&" in text:
        parts = [part._replace(text=unescaped(part.text)) for part in parts]
    # "auto" goes by the first letter, which in a tweet is often that of a mention.
    return Passage([part for part in parts if part.text], "rtl" if right_to_left else "auto", name)


def unescaped(text: str) -> str:
    """A text as its writer saw it, before an export spelled its characters as HTML does.

    >>> unescaped("Fish &amp; chips at R&D&copy")
    'Fish & chips at R&D&copy'
    """
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def _excerpt(text: str, marks: list[Highlight], longest: int) -> tuple[int, int]:
    middle = max(marks, key=lambda mark: mark.strength).start if marks else 0
    start = max(0, min(middle - longest // 2, len(text) - longest))
    end = min(len(text), start + longest)
    if start > 0:
        start = text.find(" ", start, min(start + 40, middle)) + 1 or start
    if end < len(text):
        end = max(text.rfind(" ", end - 40, end), 0) or end
    return start, end
