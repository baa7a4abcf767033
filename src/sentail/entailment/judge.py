"""What a method implements to stand behind `Checker`: a judge of claims in one language."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, Self

from sentail.entailment.wordnet import Wordnet
from sentail.tables.archive import Arrays
from sentail.text.kernels import Array

if TYPE_CHECKING:
    from sentail.lexicon import Lexicon

# NOT_ENTAILMENT is a label of two-way data, and never a verdict.
ENTAILMENT, NEUTRAL, CONTRADICTION, NOT_ENTAILMENT = range(4)
LABELS = ("entailment", "neutral", "contradiction", "not_entailment")
USUAL_THRESHOLD = 0.5
PASSAGE_GAP = "\n\n"  # between a source's passages, where it is shown as one text

Source = tuple[str, ...]  # its passages


@dataclass(frozen=True)
class Options:
    lexicon: "Lexicon | None" = None
    wordnet: Wordnet | None = None
    model: str | None = None
    lang: str | None = None  # the one that the caller named, if any


class Pairs(NamedTuple):
    """A batch. All but `sources` go by row."""

    sources: list[Source]  # each once
    source: Array  # int64: a place in `sources`
    hypotheses: list[str]
    questions: list[str]  # "" for none

    def texts(self) -> list[str]:
        """Each source as one text."""
        return [PASSAGE_GAP.join(source) for source in self.sources]


class Verdicts(NamedTuple):
    """One row a claim, in the order of the pairs. Offsets are into the strings as they came."""

    row: Array  # int64: of its pair
    span: Array  # int64, (claims, 2): its offsets in the hypothesis
    verdict: Array  # int64: ENTAILMENT, NEUTRAL or CONTRADICTION
    probability: Array  # float, of entailment; NaN where the method has none
    reason: list[str]
    # int64, (claims, sentences, 3): each sentence's passage, start and end, or -1 three times.
    # The first is the one that decided.
    evidence: Array


class Mark(NamedTuple):
    """A stretch of one side that bore on the verdict."""

    side: Literal["text", "hypothesis"]
    start: int
    end: int
    kind: Literal["aligned", "negation", "number", "conflict", "unmatched"]


class Judge(Protocol):
    """Called from several threads at once. It never meets an empty side."""

    @classmethod
    def default(cls, lang: str, options: Options) -> Self: ...

    @classmethod
    def fit(cls, batches: Sequence[tuple[Pairs, Array]], lang: str, options: Options) -> Self:
        """Each batch has its labels. They hold ENTAILMENT and at least one of the other codes."""

    def judge(self, pairs: Pairs, threshold: float) -> Verdicts:
        """A claim is entailed only if its probability reaches `threshold`."""

    def marks(self, pairs: Pairs, threshold: float) -> list[Mark]:
        """For a batch of one pair. The text's offsets are into `pairs.texts()[0]`."""

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        """All that `restored` needs, as JSON and arrays. Saving and pickling both use it."""

    @classmethod
    def restored(cls, lang: str, header: dict[str, Any], arrays: Arrays) -> Self: ...


def passage_starts(source: Source) -> list[int]:
    """Where each passage starts, once they are joined into one text."""
    return list(accumulate((len(passage) + len(PASSAGE_GAP) for passage in source), initial=0))
