"""ATE (AL-Khawaldeh, 2015): entailment by the share of words in common. See thresholds.py."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from sentail.entailment import thresholds as limits
from sentail.entailment.judge import ENTAILMENT, NEUTRAL, Mark, Options, Verdicts
from sentail.entailment.thresholds import Thresholds, first_failure, fit_thresholds
from sentail.entailment.wordnet import Wordnet
from sentail.entailment.words import Side, Word, common, read_sides
from sentail.tables.archive import Arrays, nested, under
from sentail.text.batches import batch_slices
from sentail.text.dictionary import vocabulary_of
from sentail.text.kernels import Array
from sentail.text.vocabulary import Vocabulary

_FAILURES = {
    limits.BELOW_TAU3: "Too few words are common (below τ3 = {0.tau3})",
    limits.TEXT_SHORTER: "The hypothesis has more words than the text",
    limits.ABOVE_TAU2: "The text says too much else (above τ2 = {0.tau2})",
    limits.ABOVE_TAU1: "The text says too much else (above τ1 = {0.tau1})",
    limits.OUT_OF_ORDER: "Too few words are common for cosHT to reach cosT",
}


class Pair(NamedTuple):
    text: Side
    hypothesis: Side
    shared: list[Word]  # the hypothesis's content words that are common to both

    @property
    def counts(self) -> list[int]:
        """m, n and c."""
        groups = self.text.content, self.hypothesis.content, self.shared
        return [len({word.lemma for word in words}) for words in groups]

    @property
    def missing(self) -> list[Word]:
        shared = {word.lemma for word in self.shared}
        return [word for word in self.hypothesis.content if word.lemma not in shared]


class Objection(NamedTuple):
    """Why a pair that passes the thresholds is no entailment after all."""

    verdict: int
    reason: str
    marks: list[Mark]


@dataclass(frozen=True, eq=False)
class Ate:
    """Its verdict is entailment or neutral. It removes negation with the other stop words.

    >>> Ate.default("en", Options()).judge(["I like books"], ["I don't like books"]).reason
    ['The text (2 words) has 2 of the hypothesis\\'s 2: "like", "books".']
    """

    vocabulary: Vocabulary
    wordnet: Wordnet | None
    thresholds: Thresholds

    @classmethod
    def default(cls, lang: str, options: Options) -> Self:
        return cls(vocabulary_of(lang), options.wordnet, Thresholds())

    @classmethod
    def fit(
        cls, texts: list[str], hypotheses: list[str], labels: Array, lang: str, options: Options
    ) -> Self:
        printed, counts, unopposed = cls.default(lang, options), [], []
        for rows in batch_slices(texts, hypotheses):
            pairs = printed._pairs(texts[rows], hypotheses[rows])
            counts += [pair.counts for pair in pairs]
            unopposed += [objection is None for objection in printed._objections(pairs)]
        # No threshold changes the verdict on a pair that a rule objects to.
        entails = labels[unopposed] == ENTAILMENT
        return replace(printed, thresholds=fit_thresholds(np.array(counts)[unopposed], entails))

    def judge(self, texts: list[str], hypotheses: list[str]) -> Verdicts:
        pairs = self._pairs(texts, hypotheses)
        failures = self._failures(pairs)
        verdict = np.where(failures == limits.PASSES, ENTAILMENT, NEUTRAL)
        reason = list(map(self._reason, pairs, failures.tolist()))
        passed = np.flatnonzero(failures == limits.PASSES).tolist()
        objections = self._objections([pairs[row] for row in passed])
        for row, objection in zip(passed, objections, strict=True):
            if objection:
                verdict[row], reason[row] = objection.verdict, objection.reason
        passage = np.array([(0, len(text)) for text in texts])
        return Verdicts(verdict, np.full(len(pairs), np.nan), reason, passage)

    def marks(self, text: str, hypothesis: str) -> list[Mark]:
        (pair,) = pairs = self._pairs([text], [hypothesis])
        (objection,) = self._objections(pairs) if self._failures(pairs) == limits.PASSES else [None]
        marks = [
            *(
                Mark("text", *word[:2], "aligned")
                for word in common(pair.text.content, pair.shared)
            ),
            *(Mark("hypothesis", *word[:2], "aligned") for word in pair.shared),
            *(Mark("hypothesis", *word[:2], "unmatched") for word in pair.missing),
            *(objection.marks if objection else ()),
        ]
        return sorted({(mark.side, mark.start): mark for mark in marks}.values())

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        arrays = nested("vocabulary", self.vocabulary.arrays())
        arrays |= nested("wordnet", self.wordnet.arrays() if self.wordnet else {})
        return {"thresholds": self.thresholds._asdict()}, arrays

    @classmethod
    def restored(cls, lang: str, header: dict[str, Any], arrays: Arrays) -> Self:
        senses = under("wordnet", arrays)
        return cls(
            Vocabulary.restored(lang, under("vocabulary", arrays)),
            Wordnet.from_arrays(senses) if senses else None,
            Thresholds(*(float(header["thresholds"][name]) for name in Thresholds._fields)),
        )

    def _pairs(self, texts: list[str], hypotheses: list[str]) -> list[Pair]:
        sides = read_sides(texts + hypotheses, self.vocabulary, self.wordnet)
        return [
            Pair(text, hypothesis, common(hypothesis.content, text.content))
            for text, hypothesis in zip(sides[: len(texts)], sides[len(texts) :], strict=True)
        ]

    def _failures(self, pairs: list[Pair]) -> Array:
        return first_failure(np.array([pair.counts for pair in pairs]), self.thresholds)

    def _objections(self, pairs: list[Pair]) -> list[Objection | None]:
        """SANATE's rules go here. ATE has none."""
        return [None] * len(pairs)

    def _reason(self, pair: Pair, failure: int) -> str:
        m, n, c = pair.counts
        if failure == limits.NO_WORDS:
            return f"The {'hypothesis' if m else 'text'} has nothing but stop words."
        share = f"text ({m:,} word{'s' * (m > 1)}) has {c:,} of the hypothesis's {n:,}"
        if failure == limits.PASSES:
            return f"The {share}: {pair.hypothesis.quote(pair.shared)}."
        lacks = c < n and failure in (limits.BELOW_TAU3, limits.TEXT_SHORTER, limits.OUT_OF_ORDER)
        words = pair.hypothesis.quote(pair.missing if lacks else pair.shared)
        cause = _FAILURES[failure].format(self.thresholds)
        return f"{cause}: the {share}, {'and lacks' if lacks else 'namely'} {words}."
