"""The `aligned` method, as `Checker` calls it. docs/methods/aligned.md tells how it works."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from sentail.entailment.aligned.comparison import Comparisons, compare
from sentail.entailment.aligned.decision import Decisions, decide
from sentail.entailment.aligned.edits.check import FITTED, Reach
from sentail.entailment.aligned.features import Features
from sentail.entailment.aligned.model import Model
from sentail.entailment.aligned.reasons import Explainer
from sentail.entailment.aligned.training import Examples, examples_of, fit_examples, joined
from sentail.entailment.judge import ENTAILMENT, Mark, Options, Pairs, Verdicts, passage_starts
from sentail.entailment.reading.knowledge import Knowledge
from sentail.entailment.reading.words import Glossary
from sentail.entailment.sources import Sources, original_spans
from sentail.errors import SentailError
from sentail.languages import language
from sentail.tables.archive import Arrays
from sentail.text.kernels import Array


class Examination(NamedTuple):
    """A batch's verdicts, with what a second opinion needs. All of it goes claim by claim."""

    verdicts: Verdicts
    decisions: Decisions
    comparisons: Comparisons

    @property
    def features(self) -> Features:
        """Those of each claim's overlap with its evidence."""
        rows = self.decisions.comparison
        return {name: values[rows] for name, values in self.comparisons.features.items()}


class Aligned:
    """Safe across threads: all that it changes is what it remembers."""

    def __init__(self, knowledge: Knowledge, model: Model) -> None:
        self.knowledge, self.model, self._glossary = knowledge, model, Glossary(knowledge)
        self._latest: Sources | None = None
        self._last_pair: tuple[object, Comparisons] | None = None

    @classmethod
    def default(cls, lang: str, options: Options) -> Self:
        path = language(lang).folder / "checker" / "weights.json"
        if not path.exists():
            raise SentailError(
                f"No checker is shipped for {lang!r}. Fit one to labelled pairs with `sentail fit`."
            )
        model = Model.restored(json.loads(path.read_text(encoding="utf-8")))
        return cls(Knowledge.gathered(lang, options, []), model)

    @classmethod
    def fit(cls, batches: Sequence[tuple[Pairs, Array]], lang: str, options: Options) -> Self:
        corpus = [text for pairs, _ in batches for text in (*pairs.texts(), *pairs.hypotheses)]
        judge = cls(Knowledge.gathered(lang, options, corpus), Model({}, 0.0))
        judge.model = fit_examples(judge.examples(batches))
        return judge

    def examples(self, batches: Sequence[tuple[Pairs, Array]], reach: Reach = FITTED) -> Examples:
        return joined(
            examples_of(self.compare(p), labels == ENTAILMENT, reach) for p, labels in batches
        )

    def compare(self, pairs: Pairs) -> Comparisons:
        # The next batch, or the next call, often has the same source.
        sources = self._latest
        if sources is None or sources.given != pairs.sources:
            sources = self._latest = Sources(pairs.sources, self._glossary)
        if len(pairs.source) > 1:
            return compare(sources, pairs, self._glossary)
        # `check` asks for a pair's verdict, and then for its marks.
        key, last = (sources, pairs.hypotheses, pairs.questions), self._last_pair
        if last is None or last[0] != key:
            last = self._last_pair = key, compare(sources, pairs, self._glossary)
        return last[1]

    def judge(self, pairs: Pairs, threshold: float) -> Verdicts:
        return self.examine(pairs, threshold).verdicts

    def examine(self, pairs: Pairs, threshold: float, *, check_all: bool = False) -> Examination:
        """With `check_all`, every claim's edits are checked, and not only where that may tell."""
        found = self.compare(pairs)
        decisions = decide(found, self.model, threshold, check_all=check_all)
        claims, sources = found.claims, found.sources
        bounds = claims.sentence_start, claims.sentence_end
        spans = original_spans(found.answers, claims.text, *bounds)
        sentences = found.evidence.sentences[decisions.comparison]
        disputed = decisions.disputed_by >= 0
        sentences[disputed, 1] = found.evidence.sentences[decisions.disputed_by[disputed], 0]
        # A claim that no sentence touches has no evidence to show.
        untouched = found.features["overlap.anywhere"][decisions.comparison] == 0
        sentences[untouched] = -1
        evidence = located(sources, sentences)
        reasons = Explainer(found, decisions).reasons()
        verdicts = Verdicts(claims.text, spans, *decisions[:2], reasons, evidence)
        return Examination(verdicts, decisions, found)

    def marks(self, pairs: Pairs, threshold: float) -> list[Mark]:
        found = self.compare(pairs)
        explainer = Explainer(found, decide(found, self.model, threshold, check_all=False))
        starts = passage_starts(pairs.sources[0])
        by_place: dict[tuple[bool, int], Mark] = {}
        for passage, (side, start, end, kind) in explainer.marks():
            offset = starts[passage] if side == "text" else 0
            place = side != "text", start + offset
            if place not in by_place or by_place[place].kind != "conflict" or kind == "negation":
                by_place[place] = Mark(side, start + offset, end + offset, kind)
        return [by_place[place] for place in sorted(by_place)]

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        return self.model._asdict(), self.knowledge.arrays()

    @classmethod
    def restored(cls, lang: str, header: dict[str, Any], arrays: Arrays) -> Self:
        return cls(Knowledge.from_arrays(lang, arrays), Model.restored(header))


def located(sources: Sources, sentences: Array) -> Array:
    """For each sentence, along a further axis: its passage, start and end, or -1 three times."""
    shown, terms = sentences[sentences >= 0], sources.terms
    evidence = np.full((*sentences.shape, 3), -1)
    own = terms.text[shown], terms.sentence_start[shown], terms.sentence_end[shown]
    evidence[sentences >= 0] = np.column_stack(
        [sources.place[own[0]], original_spans(sources.documents, *own, context=True)]
    )
    return evidence
