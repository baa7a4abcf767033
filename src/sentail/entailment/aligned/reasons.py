"""Says why, in the words of the pair, and marks those words."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from sentail.entailment.aligned.comparison import Comparison
from sentail.entailment.aligned.decision import Decisions
from sentail.entailment.aligned.guards import findings as found
from sentail.entailment.aligned.matching import relations
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.judge import ENTAILMENT, Mark
from sentail.entailment.words import quote

_LONGEST_SENTENCE = 160
_HEDGE_VERBS = (
    (cues.DENIED, "denies or doubts it"),
    (cues.ENDED, "says that it has ended"),
    (cues.PREVENTED, "says that it did not happen"),
    (cues.CONDITION, "only asks or supposes it"),
    (cues.ALLEGED, "only reports it as a claim"),
    (cues.POSSIBLE, "only calls it possible"),
    (cues.PLANNED | cues.FUTURE, "only plans or expects it"),
)
_SET_AGAINST = {
    found.NEGATION: "The hypothesis says {}, but the text says {}.",
    found.NUMBER: "The hypothesis gives {}, but the text gives {}.",
    found.OPPOSITE: "The hypothesis says {}, but the text says the opposite, {}.",
    found.POLARITY: "The hypothesis says {}, but the text takes the other view, {}.",
    found.REPLACED: "The hypothesis has {} where the text has {}.",
}


class Explainer:
    def __init__(self, comparison: Comparison, decisions: Decisions) -> None:
        self._comparison, self._decisions = comparison, decisions
        self._guards = np.maximum(decisions.guard, decisions.doubt)
        words, layout, links = comparison.words, comparison.layout, comparison.links
        # Lists, which are several times quicker than arrays to read one item at a time.
        self._start, self._end = layout.word_start.tolist(), layout.word_end.tolist()
        self._new = ((links.relation > relations.DENIED_OPPOSITE) & ~links.elsewhere).tolist()
        symbol = (words.cues & cues.UNIT > 0) & (layout.word_end - layout.word_start == 1)
        self._light = (symbol | (words.traits & shapes.LIGHT > 0)).tolist()
        self._first, self._stop = comparison.spans.first.tolist(), comparison.spans.stop.tolist()

    def reasons(self) -> list[str]:
        _, _, _, _, plan, links, *_ = self._comparison
        verdicts, claims = self._decisions.verdict.tolist(), self._decisions.claim.tolist()
        several_claims, several_passages = (
            set(pieces.pair[1:][pieces.pair[1:] == pieces.pair[:-1]].tolist())
            for pieces in (plan.claims, plan.passages)
        )
        reasons = []
        for pair, (claim, guard) in enumerate(zip(claims, self._guards.tolist(), strict=True)):
            if claim < 0:
                reasons.append("The hypothesis has no words to check.")
                continue
            entailed = verdicts[pair] == ENTAILMENT
            if guard >= 0:
                reason = self._objection(pair, claim, guard)
            else:
                reason = self._overlap(pair, claim, entailed)
            passage = links.passage[claim]
            if pair in several_claims:
                text = self._comparison.hypotheses[pair]
                part = text[plan.claims.start[claim] : plan.claims.end[claim]]
                sentence = _sentence(part.removesuffix("."))
                opening = (
                    f"Every part holds, and the weakest is {sentence}."
                    if entailed
                    else f"This part fails: {sentence}."
                )
                reason = f"{opening} {reason}"
            if pair in several_passages and not all(
                self._new[self._first[claim] : self._stop[claim]]
            ):
                text = self._comparison.texts[pair]
                quoted = text[plan.passages.start[passage] : plan.passages.end[passage]]
                reason += f" Passage: {_sentence(quoted)}"
            reasons.append(reason)
        return reasons

    def _overlap(self, pair: int, claim: int, entailed: bool) -> str:
        hypothesis, own = (
            self._comparison.hypotheses[pair],
            range(self._first[claim], self._stop[claim]),
        )
        weighty = [h for h in own if not self._light[h]] or own
        new = [hypothesis[self._start[h] : self._end[h]] for h in weighty if self._new[h]]
        if new and not entailed:
            return f"The text does not support {quote(new)}."
        kept = quote(hypothesis[self._start[h] : self._end[h]] for h in weighty if not self._new[h])
        if not entailed:
            return f"The text has {kept}, but does not connect them as the hypothesis does."
        return f"The text supports {kept}" + (f", though it lacks {quote(new)}." if new else ".")

    def _objection(self, pair: int, claim: int, guard: int) -> str:
        text, hypothesis = self._comparison.texts[pair], self._comparison.hypotheses[pair]
        words, findings = self._comparison.words, self._comparison.findings
        h, t = int(findings.word[claim, guard]), int(findings.other[claim, guard])
        if guard == found.HEDGE:
            ours, theirs = (
                self._said(hypothesis, h, words.hedge[h]),
                self._said(text, t, words.hedge[t]),
            )
            for kind, verb in _HEDGE_VERBS:
                if words.hedge_kind[t] & kind:
                    return f"The hypothesis says {ours}, but the text {verb}: {theirs}."
            return _SET_AGAINST[found.NEGATION].format(ours, theirs)
        if guard == found.ROLES:
            first, second = (self._said(hypothesis, word, -1) for word in sorted((h, t)))
            return f"The text and the hypothesis give {first} and {second} different roles."
        if guard == found.DROPPED:
            one, other = sorted((t, self._comparison.links.partner[h]))
            whole = quote([text[self._start[one] : self._end[other]]])
            return f"The hypothesis has {self._said(hypothesis, h, -1)}, but the text has {whole}."
        if guard == found.REPLACED:
            return _SET_AGAINST[guard].format(
                self._said(hypothesis, h, -1), self._said(text, t, -1)
            )
        ours = self._said(hypothesis, h, words.negator[h])
        if t < 0:
            return f"The text does not {'give' if guard == found.NUMBER else 'support'} {ours}."
        return _SET_AGAINST[guard].format(ours, self._said(text, t, words.negator[t]))

    def _said(self, string: str, word: int, cue: int) -> str:
        """A word in quotation marks, with the negator or hedge that governs it."""
        start, end = self._start[word], self._end[word]
        if cue < 0:
            return quote([string[start:end]])
        cue_start, cue_end = self._token(string, cue)
        if max(start - cue_end, cue_start - end) <= 15:
            return quote([string[min(start, cue_start) : max(end, cue_end)]])
        parts = sorted([(start, end), (cue_start, cue_end)])
        return quote([" … ".join(string[a:b] for a, b in parts)])

    def _token(self, string: str, token: int) -> tuple[int, int]:
        layout = self._comparison.layout
        start, end = int(layout.token_start[token]), int(layout.token_end[token])
        if token and layout.token_end[token - 1] == start and string[start - 1].isalpha():
            start = int(layout.token_start[token - 1])  # all of "didn't"
        return start, end

    def marks(self) -> list[Mark]:
        """For a batch of one pair. Where two marks fall on a word, the graver one stays."""
        by_place = {(mark.side, mark.start): mark for mark in self._all_marks()}
        return sorted(by_place.values(), key=lambda mark: (mark.side != "text", mark.start))

    def _all_marks(self) -> Iterator[Mark]:
        (text,), (hypothesis,), words, _, _, links, _, findings, _ = self._comparison
        for first, stop in zip(self._first, self._stop, strict=True):
            for h in range(first, stop):
                if self._new[h]:
                    yield Mark("hypothesis", self._start[h], self._end[h], "unmatched")
                    continue
                is_count = words.traits[h] & (shapes.NUMBER | shapes.LOOSE) == shapes.NUMBER
                kind: Literal["number", "aligned"] = "number" if is_count else "aligned"
                yield Mark("hypothesis", self._start[h], self._end[h], kind)
                if not links.elsewhere[h]:
                    t = links.partner[h]
                    yield Mark("text", self._start[t], self._end[t], kind)
                    if words.negator[h] >= 0:
                        yield Mark(
                            "hypothesis", *self._token(hypothesis, words.negator[h]), "negation"
                        )
                    if words.negator[t] >= 0:
                        yield Mark("text", *self._token(text, words.negator[t]), "negation")
        claim, guard = self._decisions.claim[0], self._guards[0]
        if guard < 0 or guard == found.ADDED:
            return
        h, t = findings.word[claim, guard], findings.other[claim, guard]
        sides: list[tuple[Literal["text", "hypothesis"], str, int]]
        sides = [("hypothesis", hypothesis, h), ("text", text, t)]
        if guard == found.ROLES:
            sides = [("hypothesis", hypothesis, h), ("hypothesis", hypothesis, t)]
            sides += [("text", text, links.partner[h]), ("text", text, links.partner[t])]
        for side, string, word in sides:
            if word >= 0:
                cue = words.hedge[word] if guard == found.HEDGE else words.negator[word]
                if cue >= 0:
                    yield Mark(side, *self._token(string, cue), "negation")
                start, end = self._start[word], self._end[word]
                yield Mark(side, start, end, "number" if guard == found.NUMBER else "conflict")


def _sentence(string: str) -> str:
    shown = " ".join(string[: 2 * _LONGEST_SENTENCE].split())
    return f'"{shown[:_LONGEST_SENTENCE]}{"…" * (len(shown) > _LONGEST_SENTENCE)}"'
