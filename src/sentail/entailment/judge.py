"""What a method implements to stand behind `Checker`: a judge of pairs in one language."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, Self

from sentail.entailment.wordnet import Wordnet
from sentail.tables.archive import Arrays
from sentail.text.kernels import Array

if TYPE_CHECKING:
    from sentail.lexicon import Lexicon

# NOT_ENTAILMENT is a label of two-way data, and never a verdict.
ENTAILMENT, NEUTRAL, CONTRADICTION, NOT_ENTAILMENT = range(4)
LABELS = ("entailment", "neutral", "contradiction", "not_entailment")


@dataclass(frozen=True)
class Options:
    lexicon: "Lexicon | None" = None
    wordnet: Wordnet | None = None
    model: str | None = None
    cascade: bool = True


class Verdicts(NamedTuple):
    """One row a pair."""

    verdict: Array  # ENTAILMENT, NEUTRAL or CONTRADICTION
    probability: Array  # of entailment; NaN where the method has none
    reason: list[str]
    passage: Array  # (n, 2): the offsets of the deciding passage in the text


class Mark(NamedTuple):
    """A stretch of one side that bore on the verdict."""

    side: Literal["text", "hypothesis"]
    start: int
    end: int
    kind: Literal["aligned", "negation", "number", "conflict", "unmatched"]


class Judge(Protocol):
    """Immutable, and called from several threads at once. It never meets an empty side."""

    @classmethod
    def default(cls, lang: str, options: Options) -> Self: ...

    @classmethod
    def fit(
        cls, texts: list[str], hypotheses: list[str], labels: Array, lang: str, options: Options
    ) -> Self:
        """`labels` holds ENTAILMENT and at least one of the other codes."""

    def judge(self, texts: list[str], hypotheses: list[str]) -> Verdicts:
        """One batch of at least one pair."""

    def marks(self, text: str, hypothesis: str) -> list[Mark]: ...

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        """All that `restored` needs, as JSON and arrays. Saving and pickling both use it."""

    @classmethod
    def restored(cls, lang: str, header: dict[str, Any], arrays: Arrays) -> Self: ...
