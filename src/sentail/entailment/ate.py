"""ATE (AL-Khawaldeh, 2015): entailment by the share of words in common. See thresholds.py."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from sentail.entailment import thresholds as limits
from sentail.entailment.judge import ENTAILMENT, NEUTRAL, Mark, Options, Pairs, Verdicts
from sentail.entailment.published_words import Side, Word, common, read_sides
from sentail.entailment.thresholds import Thresholds, first_failure, fit_thresholds
from sentail.entailment.wordnet import Wordnet
from sentail.tables.archive import Arrays, nested, under
from sentail.text.dictionary import full_vocabulary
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

    A hypothesis is one claim, and a list of passages is one text, as in the paper.

    >>> from sentail.entailment.pairs import as_pairs
    >>> Ate.default("en", Options()).judge(as_pairs("I like books", "I don't like books")).reason
    ['The text (2 words) has 2 of the hypothesis\\'s 2: "like", "books".']
    """

    vocabulary: Vocabulary
    wordnet: Wordnet | None
    thresholds: Thresholds

    @classmethod
    def default(cls, lang: str, options: Options) -> Self:
        return cls(full_vocabulary(lang), options.wordnet, Thresholds())

    @classmethod
    def fit(cls, batches: Sequence[tuple[Pairs, Array]], lang: str, options: Options) -> Self:
        printed, counts, unopposed = cls.default(lang, options), [], []
        labels = np.concatenate([labels for _, labels in batches])
        for batch, _ in batches:
            pairs = printed._pairs(batch)
            counts += [pair.counts for pair in pairs]
            unopposed += [objection is None for objection in printed._objections(pairs)]
        # No threshold changes the verdict on a pair that a rule objects to.
        entails = labels[unopposed] == ENTAILMENT
        return replace(printed, thresholds=fit_thresholds(np.array(counts)[unopposed], entails))

    def judge(self, pairs: Pairs, threshold: float = 0.0) -> Verdicts:
        read = self._pairs(pairs)
        failures = self._failures(read)
        verdict = np.where(failures == limits.PASSES, ENTAILMENT, NEUTRAL)
        reason = list(map(self._reason, read, failures.tolist()))
        passed = np.flatnonzero(failures == limits.PASSES).tolist()
        objections = self._objections([read[row] for row in passed])
        for row, objection in zip(passed, objections, strict=True):
            if objection:
                verdict[row], reason[row] = objection.verdict, objection.reason
        spans = np.array([(0, len(hypothesis)) for hypothesis in pairs.hypotheses])
        # No one passage of a list decides.
        whole = np.array([[(0, 0, len(s[0])) if len(s) == 1 else (-1,) * 3] for s in pairs.sources])
        unknown = np.full(len(read), np.nan)
        return Verdicts(np.arange(len(read)), spans, verdict, unknown, reason, whole[pairs.source])

    def marks(self, pairs: Pairs, threshold: float = 0.0) -> list[Mark]:
        (pair,) = read = self._pairs(pairs)
        (objection,) = self._objections(read) if self._failures(read) == limits.PASSES else [None]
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

    def _pairs(self, pairs: Pairs) -> list[Pair]:
        sides = read_sides(pairs.texts() + pairs.hypotheses, self.vocabulary, self.wordnet)
        return [
            Pair(sides[text], hypothesis, common(hypothesis.content, sides[text].content))
            for text, hypothesis in zip(pairs.source, sides[len(pairs.sources) :], strict=True)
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
