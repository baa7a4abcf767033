"""SANATE (AL-Khawaldeh, 2015): ATE, then rules of negation and opinion that can overrule it.

Rules 1 and 4: a common verb negated on one side only is a contradiction. Rule 2: one negated on
both sides changes nothing. Rule 3: a negated verb, where no verb is common, makes the pair neutral.
Rule 5: so do two opinions that differ, and positive against negative is a contradiction.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from sentail.entailment.ate import Ate, Objection, Pair
from sentail.entailment.judge import CONTRADICTION, NEUTRAL, Mark, Options
from sentail.entailment.published_words import Side, Word, common, has_particles, marks_verbs
from sentail.entailment.quoting import quote
from sentail.errors import SentailError
from sentail.lexicon import Lexicon
from sentail.lexicon.opinions import NEGATIVE, NO_OPINION, POSITIVE, Opinions
from sentail.tables.archive import Arrays
from sentail.text.analysis import analyse
from sentail.text.morphology import is_verb

SideName = Literal["text", "hypothesis"]
_SIDES: tuple[SideName, SideName] = ("text", "hypothesis")
_OPINION_NAMES = ("negative", "neutral", "positive")


class _Opinion(NamedTuple):
    kind: int
    spans: list[tuple[int, int]]  # of the entries that give it


@dataclass(frozen=True, eq=False)
class Sanate(Ate):
    """Runs ATE, and can only take an entailment away."""

    opinion_words: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def default(cls, lang: str, options: Options) -> Self:
        if not has_particles(lang):
            raise SentailError(
                f"The sanate method knows no negation in {lang!r}. Choose the ate method."
            )
        words = (options.lexicon or Lexicon.default(lang)).opinion_words(lang)
        return replace(super().default(lang, options), opinion_words=words)

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        header, arrays = super().stored()
        return header | {"opinion_words": dict(self.opinion_words)}, arrays

    @classmethod
    def restored(cls, lang: str, header: dict[str, Any], arrays: Arrays) -> Self:
        words = {term: float(polarity) for term, polarity in header["opinion_words"].items()}
        return replace(super().restored(lang, header, arrays), opinion_words=words)

    @cached_property
    def _opinions(self) -> Opinions:
        return Opinions(self.vocabulary.without_phrases(), self.opinion_words)

    def _objections(self, pairs: list[Pair]) -> list[Objection | None]:
        of_texts = self._opinions_of([pair.text.string for pair in pairs])
        of_hypotheses = self._opinions_of([pair.hypothesis.string for pair in pairs])
        return [
            _negation_rules(pair, self.vocabulary.lang) or _opinion_rule(pair, *opinions)
            for pair, *opinions in zip(pairs, of_texts, of_hypotheses, strict=True)
        ]

    def _reason(self, pair: Pair, failure: int) -> str:
        reason = super()._reason(pair, failure)
        negated = [] if failure else common(_negated(pair.hypothesis), _negated(pair.text))
        return reason + (f" Both negate {pair.hypothesis.quote(negated)}." if negated else "")

    def _opinions_of(self, strings: list[str]) -> Iterator[_Opinion]:
        analysis = analyse(strings, self._opinions.vocabulary)
        tokens, polarity = analysis.tokens, self._opinions.token_polarity(analysis)
        kinds = self._opinions.cnsa(analysis).tolist()
        for kind, (first, last) in zip(kinds, pairwise(tokens.bounds.tolist()), strict=True):
            against = {POSITIVE: -1, NEGATIVE: 1}.get(kind, 0)
            signs = np.sign(polarity[first:last])
            entries = first + np.flatnonzero((signs != 0) & (signs != against))
            ends = tokens.end[entries + analysis.context.width[entries] - 1]
            yield _Opinion(
                kind, list(zip(tokens.start[entries].tolist(), ends.tolist(), strict=True))
            )


def _negated(side: Side) -> list[Word]:
    return [word for word in side.words if word.particle]


def _verbs(pair: Pair, lang: str) -> list[list[Word]]:
    """The words of each side that can be a common verb."""
    if not marks_verbs(lang):  # Only a particle shows a verb, so any word may be its counterpart.
        return [pair.text.words, pair.hypothesis.words]
    shown = {word.form for word in _negated(pair.text) + _negated(pair.hypothesis)}
    return [
        [
            word
            for word in side.words
            if word.form in shown or not word.is_content or is_verb(word.form, word.lemma, lang)
        ]
        for side in (pair.text, pair.hypothesis)
    ]


def _negation_rules(pair: Pair, lang: str) -> Objection | None:
    sides = pair.text, pair.hypothesis
    negated = [_negated(side) for side in sides]
    if not any(negated):
        return None
    verbs = _verbs(pair, lang)
    for here, there in ((0, 1), (1, 0)):
        on_both_sides = set(common(negated[here], negated[there]))
        for verb in common(negated[here], verbs[there]):
            if verb not in on_both_sides:
                counterpart = common(verbs[there], [verb])[0]
                reason = (
                    f"The {_SIDES[here]} says {sides[here].quote_with_particle(verb)}, "
                    f"but the {_SIDES[there]} says {sides[there].quote([counterpart])}."
                )
                conflict = Mark(_SIDES[there], counterpart.start, counterpart.end, "conflict")
                return Objection(CONTRADICTION, reason, [*_marked(_SIDES[here], verb), conflict])
    if common(*(verbs if marks_verbs(lang) else negated)):
        return None
    here = 0 if negated[0] else 1
    verb = negated[here][0]
    reason = (
        f"No verb is common, and the {_SIDES[here]} says {sides[here].quote_with_particle(verb)}."
    )
    return Objection(NEUTRAL, reason, _marked(_SIDES[here], verb))


def _marked(side: SideName, verb: Word) -> list[Mark]:
    assert verb.particle
    return [Mark(side, *verb.particle, "negation"), Mark(side, verb.start, verb.end, "conflict")]


def _opinion_rule(pair: Pair, *opinions: _Opinion) -> Objection | None:
    kinds = {opinion.kind for opinion in opinions}
    if NO_OPINION in kinds or len(kinds) == 1:
        return None
    described, marks = [], []
    for name, side, (kind, spans) in zip(_SIDES, pair[:2], opinions, strict=True):
        entries = quote(side.string[start:end] for start, end in spans)
        described.append(f"{name} is {_OPINION_NAMES[kind]} ({entries})")
        marks += [Mark(name, start, end, "conflict") for start, end in spans]
    verdict = CONTRADICTION if kinds == {POSITIVE, NEGATIVE} else NEUTRAL
    return Objection(verdict, f"The {', but the '.join(described)}.", marks)
