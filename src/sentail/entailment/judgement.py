"""The verdict on one pair, and how it shows in a notebook."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Self

from sentail.entailment.judge import Mark, Pairs, Verdicts, passage_starts
from sentail.entailment.results import Claim, claims_of, deciding_claims, pair_reasons

# Tints of the Okabe-Ito palette, which suit light and dark themes and colour-blind readers.
_STYLES = {
    "aligned": "background:#0072b233",
    "negation": "background:#cc79a766;font-weight:bold",
    "number": "background:#f0e44266",
    "conflict": "background:#d55e0066;text-decoration:underline wavy",
    "unmatched": "background:none;text-decoration:underline dotted",
}
_CONTEXT = 500  # characters shown on each side of the deciding passage


@dataclass(frozen=True)
class Judgement:
    """Whether `text` supports `hypothesis`, and why."""

    verdict: str  # entailment, contradiction or neutral
    probability: float | None  # of entailment, if the method has one
    reason: str
    passage: str = field(repr=False)  # the part of the text that decided
    passage_start: int = field(repr=False)
    text: str = field(repr=False)  # a list of passages is joined, with empty lines between
    hypothesis: str = field(repr=False)
    marks: tuple[Mark, ...] = field(repr=False)
    source: int | None = field(repr=False)  # the place in its list of the passage that decided
    claims: tuple[Claim, ...] = field(repr=False)

    @classmethod
    def of(cls, pair: Pairs, found: Verdicts, marks: list[Mark]) -> Self:
        """From the verdicts on the claims of one pair."""
        deciding, claims, (text,) = deciding_claims(found), claims_of(pair, found), pair.texts()
        claim, (place, start, end) = claims[deciding[0]], found.evidence[deciding[0], 0].tolist()
        return cls(
            claim.verdict,
            claim.probability,
            pair_reasons(pair, found, deciding)[0],
            pair.sources[0][place][start:end] if place >= 0 else "",
            passage_starts(pair.sources[0])[place] + start if place >= 0 else 0,
            text,
            pair.hypotheses[0],
            tuple(marks),
            claim.source,
            tuple(claims),
        )

    def _repr_html_(self) -> str:
        chance = "" if self.probability is None else f" (P(entailment) = {self.probability:.2f})"
        start = max(0, self.passage_start - _CONTEXT)
        end = self.passage_start + len(self.passage) + _CONTEXT
        return (
            f'<div><p dir="ltr"><strong>{self.verdict}</strong>{chance}: '
            f"{_isolate_quotations(escape(self.reason, quote=False))}</p>"
            f"{self._side_html('text', self.text, start, end)}"
            f"{self._side_html('hypothesis', self.hypothesis, 0, len(self.hypothesis))}</div>"
        )

    def _side_html(self, side: str, text: str, start: int, end: int) -> str:
        parts, done = ["… " * (start > 0)], start
        # Of marks that overlap, the first wins; an alignment yields to anything more telling.
        for mark in sorted(self.marks, key=lambda mark: (mark.start, mark.kind == "aligned")):
            if mark.side == side and done <= mark.start and mark.end <= end:
                parts += [
                    escape(text[done : mark.start]),
                    f'<mark title="{mark.kind}" style="color:inherit;{_STYLES[mark.kind]}">'
                    f"{escape(text[mark.start : mark.end])}</mark>",
                ]
                done = mark.end
        parts += [escape(text[done:end]), " …" * (end < len(text))]
        return (
            f"<small>{side}</small>"
            f'<p dir="auto" style="text-align:start;white-space:pre-wrap">{"".join(parts)}</p>'
        )


def _isolate_quotations(reason: str) -> str:
    """Keep a right-to-left quotation from reordering the English sentence around it."""
    return re.sub(r'(["“])([^"“”]*)(["”])', r"\1<bdi>\2</bdi>\3", reason)
