"""A pair's card: each claim with its verdict, beside the evidence that decided it."""

from collections.abc import Sequence
from typing import Any

from sentail.entailment import Checker, Judgement
from sentail.entailment.judge import Mark, passage_starts
from sentail.entailment.pairs import as_source
from sentail.entailment.results import Claim
from sentail.report.highlights import Card, ClaimCard, Highlight, Part, Passage, passage
from sentail.report.wording import Wording, percent, shortened
from sentail.text.routing import right_to_left

# Where marks overlap, or a text is too long to show whole, the stronger is shown.
_STRENGTHS = {"unmatched": 0, "aligned": 1, "number": 2, "negation": 3, "conflict": 4}
_MOST_CLAIMS, _LONGEST_REASON = 20, 400
_SHORT_TEXT = 400  # characters that are shown whole beside a single claim
_GAP = " … "


def pair_card(
    row: dict[str, Any], checker: Checker, sources: dict[str, str], wording: Wording
) -> Card:
    """The card of a checked row. `sources` are named documents, which stand in for its text."""
    passages = tuple(sources.values()) or as_source(row["text"])
    found = checker.check(passages, row["hypothesis"], row.get("asked"))
    shown = [_marked(row["asked"], [], "question")] if row.get("asked") else []
    hypothesis = _marked(found.hypothesis, _marks(found, "hypothesis"), "hypothesis")
    figure = ""
    if row["probability"] is not None:
        figure = wording.say("{share} likely to follow", share=percent(row["probability"]))
    if len(found.claims) == len(passages) == 1 and len(found.text) <= _SHORT_TEXT and not sources:
        shown += [_marked(found.text, _marks(found, "text"), "text"), hypothesis]
        return Card(row["row"], row["outcome"], shown, figure, _cut(found.claims[0].reason))
    names = list(sources) or [f"source {place}" for place in range(len(passages))]
    # Of a long answer, the claims that fail are the ones to see.
    chosen = sorted(found.claims, key=lambda claim: claim.verdict == "entailment")[:_MOST_CLAIMS]
    claims = [
        _claim_card(found, claim, passages, names if sources or len(names) > 1 else None)
        for claim in sorted(chosen, key=lambda claim: claim.start)
    ]
    hidden = len(found.claims) - len(claims)
    note = f"{hidden:,} more claim(s) are not shown." if hidden else ""
    return Card(row["row"], row["outcome"], [*shown, hypothesis], figure, note, claims=claims)


def _claim_card(
    found: Judgement, claim: Claim, passages: tuple[str, ...], names: list[str] | None
) -> ClaimCard:
    own = _marks(found, "hypothesis", claim.start, claim.end)
    parts: list[Part] = []
    # Two claims may rest on one sentence, and what conflicts with one may agree with the other.
    conflicts = claim.verdict != "entailment"
    near = passage_starts(passages)[claim.source or 0]
    for sentence in filter(None, claim.passage.split(_GAP)):
        start = found.text.find(sentence, near)
        start = start if start >= 0 else found.text.find(sentence)
        marks = _marks(found, "text", start, start + len(sentence)) if start >= 0 else []
        marks = [mark for mark in marks if conflicts or mark.kind != "conflict"]
        parts += [Part(_GAP)] * bool(parts) + _marked(sentence, marks).parts
    return ClaimCard(
        claim.verdict,
        _marked(claim.claim, own) if len(found.claims) > 1 else None,
        _marked(claim.passage, [])._replace(parts=parts) if parts else None,
        shortened(names[claim.source], 60) if names and claim.source is not None else "",
        _cut(claim.reason),
    )


def _marks(found: Judgement, side: str, start: int = 0, end: int | None = None) -> list[Mark]:
    """The marks inside a stretch of one side, with offsets from its start."""
    return [
        mark._replace(start=mark.start - start, end=mark.end - start)
        for mark in found.marks
        if mark.side == side and start <= mark.start and (end is None or mark.end <= end)
    ]


def _marked(text: str, marks: Sequence[Mark], name: str = "") -> Passage:
    highlights = [Highlight(m.start, m.end, m.kind, m.kind, _STRENGTHS[m.kind]) for m in marks]
    return passage(text, highlights, bool(right_to_left([text[:1000]])[0]), name)


def _cut(reason: str) -> str:
    return reason[:_LONGEST_REASON] + "…" * (len(reason) > _LONGEST_REASON)
