"""Says why, in the words of the pair, and marks those words."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from sentail.entailment.aligned.alignment import Side
from sentail.entailment.aligned.comparison import Comparisons
from sentail.entailment.aligned.decision import Decisions
from sentail.entailment.aligned.edits.check import EDITS
from sentail.entailment.aligned.edits.match import Edit
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, Mark
from sentail.entailment.quoting import quote

_LONGEST_GAP = 15  # characters between two words that are quoted as one stretch
MarkKind = Literal["aligned", "negation", "number", "conflict", "unmatched"]


class Explainer:
    def __init__(self, found: Comparisons, decisions: Decisions) -> None:
        self._found, self._decisions = found, decisions
        self._claim, self._evidence = found.alignment[:2]

    def reasons(self) -> list[str]:
        """One for each claim."""
        decisions, claims, term = self._decisions, self._found.claims, self._claim.term
        # Lists, which are several times quicker than arrays to read one item at a time.
        start, end = claims.start[term].tolist(), claims.end[term].tolist()
        supported, bounds = self._found.alignment.supported.tolist(), self._claim.bounds.tolist()
        light = (claims.tags["light"] | claims.tags["borrowed"])[term].tolist()
        columns = (decisions.verdict, decisions.comparison, decisions.disputed_by, claims.text)
        reasons = []
        for finding, (verdict, row, disputed_by, text) in zip(
            decisions.findings, np.column_stack(columns).tolist(), strict=True
        ):
            if disputed_by >= 0:
                reasons.append(self._disagreement(row, disputed_by))
            elif verdict != ENTAILMENT and finding.edits and finding.edits[0].name != "added":
                reasons.append(self._objection(row, finding.edits[0], verdict))
            else:
                own, string = range(bounds[row], bounds[row + 1]), claims.texts[text]
                terms = [h for h in own if not light[h]] or own
                kept = [string[start[h] : end[h]] for h in terms if supported[h]]
                new = [string[start[h] : end[h]] for h in terms if not supported[h]]
                if verdict != ENTAILMENT and not new:
                    new = [string[start[h] : end[h]] for h in own if not supported[h]]
                reasons.append(_overlap(kept, new, verdict == ENTAILMENT))
        return reasons

    def _disagreement(self, one: int, other: int) -> str:
        sources = self._found.sources
        said = []
        for sentence in sorted(self._found.evidence.sentences[[one, other], 0].tolist()):
            words = quote([sources.terms.sentence_text(sentence).rstrip(".")], 120)
            said.append(f"source {sources.place[sources.terms.text[sentence]]} says {words}")
        return f"The sources disagree: {', but '.join(said)}."

    def _objection(self, row: int, edit: Edit, verdict: int) -> str:
        h, t, cue = self._terms(row, edit)
        wide = EDITS[edit.name].doubt == "marker" or edit.name in ("opposite-marker", "limit")
        # Only a contradiction may say that the text says the opposite.
        is_open = verdict != CONTRADICTION and EDITS[edit.name].doubt in ("opposite", "polarity")
        is_swap = is_open or (edit.name == "new-name" and t >= 0)
        template = EDITS["replaced" if is_swap else edit.name].reason
        return template.format(
            _said(self._claim, h, wide=wide),
            _said(self._evidence, t, wide=wide) if "{1}" in template else "",
            _said(self._evidence, cue) if "{2}" in template else "",
            _said(self._evidence, t, cue) if "{3}" in template else "",
        )

    def _terms(self, row: int, edit: Edit) -> tuple[int, int, int]:
        """An edit's places among the terms of each side, or -1."""
        first = self._evidence.bounds[row]
        t, cue = (self._evidence.term[first + i] if i >= 0 else -1 for i in edit[2:])
        return self._claim.term[self._claim.bounds[row] + edit.claimed], t, cue

    def marks(self) -> Iterator[tuple[int, Mark]]:
        """For a batch of one pair: each mark after its passage's place, the gravest last."""
        found, claims, decided = self._found.alignment, self._claim.terms, self._decisions
        for claim, finding in enumerate(decided.findings):
            row, verdict = decided.comparison[claim], decided.verdict[claim]
            for place in range(*self._claim.bounds[row : row + 2]):
                h, t = self._claim.term[place], self._evidence.term[found.partner[place]]
                if not found.supported[place]:
                    yield from self._marks(h, -1, "unmatched")
                elif not claims.tags["borrowed"][h]:
                    is_figure = claims.tags["figure"][h]
                    yield from self._marks(h, t, "number" if is_figure else "aligned")
            if verdict != ENTAILMENT and finding.edits and finding.edits[0][2:] != (-1, -1):
                edit = finding.edits[0]
                h, t, cue = self._terms(row, edit)
                yield from self._marks(h, t, "conflict")
                is_hedge = EDITS[edit.name].doubt == "hedge"
                yield from self._marks(-1, cue, "negation" if is_hedge else "conflict")

    def _marks(self, h: int, t: int, kind: MarkKind) -> Iterator[tuple[int, Mark]]:
        """Of a term on each side and its negator, with offsets into what the user gave."""
        sides: list[tuple[Literal["text", "hypothesis"], Side, int]]
        sides = [("hypothesis", self._claim, h), ("text", self._evidence, t)]
        for name, (terms, *_), term in sides:
            if term < 0:
                continue
            text = int(terms.text[terms.sentence[term]])
            documents = self._found.sources.documents if name == "text" else self._found.answers
            span = documents[text].span(int(terms.start[term]), int(terms.end[term]))
            yield text, Mark(name, *span, kind)
            if terms.negator[term] >= 0 and kind != "unmatched":
                span = _whole_word(
                    terms.texts[text], terms.negator_start[term], terms.negator_end[term]
                )
                yield text, Mark(name, *documents[text].span(*span), "negation")


def _overlap(kept: list[str], new: list[str], entailed: bool) -> str:
    if entailed and kept:
        lacks = f", though it lacks {quote(new)}" if new else ""
        return f"The text supports {quote(kept)}{lacks}."
    if new:
        return f"The text {'comes close to' if entailed else 'does not support'} {quote(new)}."
    return f"The text has {quote(kept)}, but may not say this of them."


def _said(side: Side, term: int, other: int = -1, *, wide: bool = False) -> str:
    """A term in quotation marks, with its negator, another term, or the small words before it."""
    terms = side.terms
    string = terms.texts[terms.text[terms.sentence[term]]]
    spans = {(terms.start[t], terms.end[t]) for t in (term, other) if t >= 0}
    if terms.negator[term] >= 0:
        spans.add(_whole_word(string, terms.negator_start[term], terms.negator_end[term]))
    if wide:
        first = term
        while first and terms.phrase[first - 1] == terms.phrase[term]:
            first -= 1
        floor = terms.sentence_start[terms.sentence[term]]
        if first > terms.bounds[terms.sentence[term]]:
            floor = max(floor, terms.end[first - 1])
        spans.add((min(floor, terms.start[term]), terms.end[term]))
    (start, end), *rest = sorted(spans)
    parts = []
    for next_start, next_end in rest:
        if next_start - end > _LONGEST_GAP:
            parts.append(string[start:end])
            start = next_start
        end = max(end, next_end)
    return quote([" … ".join([*parts, string[start:end]]).lstrip(" ,;")])


def _whole_word(string: str, start: int, end: int) -> tuple[int, int]:
    """All of "didn't", for its "n't"."""
    first = int(start)
    while start - first < _LONGEST_GAP and first and string[first - 1].isalpha():
        first -= 1
    return first, int(end)
