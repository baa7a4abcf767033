"""The `aligned` method, as `Checker` calls it. docs/methods/aligned.md tells how it works."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from sentail.entailment.aligned.comparison import Comparison, compare
from sentail.entailment.aligned.decision import Decisions, decide
from sentail.entailment.aligned.model import Model
from sentail.entailment.aligned.reading.knowledge import Knowledge
from sentail.entailment.aligned.reading.table import DATA
from sentail.entailment.aligned.reasons import Explainer
from sentail.entailment.aligned.training import examples_from, fit_examples
from sentail.entailment.judge import ENTAILMENT, Mark, Options, Verdicts
from sentail.errors import SentailError
from sentail.languages import shipped_languages
from sentail.tables.archive import Arrays
from sentail.text.kernels import Array
from sentail.text.keys import take


class Examination(NamedTuple):
    """A batch's verdicts, with what a second opinion needs to know about them."""

    verdicts: Verdicts
    decisions: Decisions
    comparison: Comparison

    def claims(self, pair: int) -> list[tuple[str, list[tuple[int, int]]]]:
        """Each sentence of a hypothesis, with the offsets of its passages, the best one first."""
        plan, links = self.comparison.plan, self.comparison.links
        hypothesis, found = self.comparison.hypotheses[pair], []
        for claim in range(*np.searchsorted(plan.claims.pair, [pair, pair + 1])):
            passages = [p for p in (links.passage[claim], *links.runners_up[claim]) if p >= 0]
            offsets = [(int(plan.passages.start[p]), int(plan.passages.end[p])) for p in passages]
            found.append((hypothesis[plan.claims.start[claim] : plan.claims.end[claim]], offsets))
        return found


@dataclass(frozen=True, eq=False)
class Aligned:
    knowledge: Knowledge
    model: Model

    @classmethod
    def default(cls, lang: str, options: Options) -> Self:
        if lang not in shipped_languages():
            raise SentailError(
                f"No checker is shipped for {lang!r}. Fit one to labelled pairs with `sentail fit`."
            )
        shipped = json.loads((DATA / lang / "model.json").read_text(encoding="utf-8"))
        return cls(
            Knowledge.gathered(lang, options, []), Model(shipped["weights"], shipped["bias"])
        )

    @classmethod
    def fit(
        cls, texts: list[str], hypotheses: list[str], labels: Array, lang: str, options: Options
    ) -> Self:
        knowledge = Knowledge.gathered(lang, options, texts + hypotheses)
        examples = examples_from(texts, hypotheses, labels == ENTAILMENT, knowledge)
        return cls(knowledge, fit_examples([examples]))

    def judge(self, texts: list[str], hypotheses: list[str]) -> Verdicts:
        return self.examine(texts, hypotheses).verdicts

    def examine(self, texts: list[str], hypotheses: list[str]) -> Examination:
        comparison = compare(texts, hypotheses, self.knowledge)
        decisions = decide(comparison, self.model)
        passages, passage = (
            comparison.plan.passages,
            take(comparison.links.passage, decisions.claim, -1),
        )
        # A claim that no passage touches has none to show.
        touched = take(comparison.measures["overlap.supported"], decisions.claim) > 0
        passage[~touched & (decisions.guard < 0)] = -1
        offsets = take(np.column_stack([passages.start, passages.end]), passage)
        reasons = Explainer(comparison, decisions).reasons()
        verdicts = Verdicts(decisions.verdict, decisions.probability, reasons, offsets)
        return Examination(verdicts, decisions, comparison)

    def marks(self, text: str, hypothesis: str) -> list[Mark]:
        comparison = compare([text], [hypothesis], self.knowledge)
        return Explainer(comparison, decide(comparison, self.model)).marks()

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        return self.model._asdict(), self.knowledge.arrays()

    @classmethod
    def restored(cls, lang: str, header: dict[str, Any], arrays: Arrays) -> Self:
        weights = {name: float(weight) for name, weight in header["weights"].items()}
        return cls(Knowledge.from_arrays(lang, arrays), Model(weights, float(header["bias"])))
