"""Texts cut into plain and marked parts, for the cards that show them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sentail.lexicon.explanation import Explanation
from sentail.report.wording import signed

LONGEST_EXCERPT = 1200
_FAINTEST, _FAINTEST_SHARE, _STRONG_SHARE = 0.05, 0.3, 0.6
_DECISIVE = 2.0


class Highlight(NamedTuple):
    start: int
    end: int
    kind: str  # its classes in the style sheet
    title: str
    strength: float


class Part(NamedTuple):
    text: str
    kind: str = ""
    title: str = ""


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
    topics: list[int] = field(default_factory=list)
    claims: list[ClaimCard] = field(default_factory=list)
    group: int | None = None
    group_name: str = ""
    question: str = ""  # its column, if there are several
    label: str | None = None
    read_as: str | None = None  # what was compared with its label, if not its outcome


def deciding(explanation: Explanation, is_mixed: bool = False) -> list[Highlight]:
    """The spans whose weight is worth showing beside the strongest, and both sides if mixed."""
    weights = [span.weight for span in explanation.spans]
    most = max(map(abs, weights), default=0)
    if explanation.sentiment == "neutral":  # even its strongest word may have decided nothing
        most = max(most, _DECISIVE)
    extremes = (min(weights), max(weights)) if is_mixed and weights else ()
    return [
        Highlight(
            span.start,
            span.end,
            ("positive" if span.weight > 0 else "negative")
            + " strong" * (abs(span.weight) >= _STRONG_SHARE * most),
            signed(span.weight),
            abs(span.weight),
        )
        for span in explanation.spans
        if abs(span.weight) >= max(_FAINTEST, _FAINTEST_SHARE * most) or span.weight in extremes
    ]


def passage(text: str, highlights: Iterable[Highlight], is_arabic: bool, name: str = "") -> Passage:
    """A text with its highlights. Of a long text, only the stretch around the strongest."""
    ordered = sorted(highlights, key=lambda mark: (mark.start, -mark.strength))
    start, end = _excerpt(text, max(ordered, key=lambda mark: mark.strength, default=None))
    parts, done = [Part("… " * (start > 0))], start
    for mark in ordered:
        if done <= mark.start and mark.end <= end:
            marked = Part(text[mark.start : mark.end], mark.kind, mark.title)
            parts += [Part(text[done : mark.start]), marked]
            done = mark.end
    parts += [Part(text[done:end]), Part(" …" * (end < len(text)))]
    # "auto" goes by the first letter, which in an Arabic tweet is often that of a mention.
    return Passage([part for part in parts if part.text], "rtl" if is_arabic else "auto", name)


def _excerpt(text: str, focus: Highlight | None) -> tuple[int, int]:
    middle = focus.start if focus else 0
    start = max(0, min(middle - LONGEST_EXCERPT // 2, len(text) - LONGEST_EXCERPT))
    end = min(len(text), start + LONGEST_EXCERPT)
    if start > 0:
        start = text.find(" ", start, min(start + 40, middle)) + 1 or start
    if end < len(text):
        end = max(text.rfind(" ", end - 40, end), 0) or end
    return start, end
