"""What every method yields: entries with weights, and a small linear read-out.

Each entry has two weights. *Score* is its share of the log-odds of positive against negative, and
*pull* is how far it draws a text away from neutral. A text's logits are -score/2 for negative,
-pull for neutral and score/2 for positive.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sentail.text.kernels import Array, Tables, inlined
from sentail.text.keys import Index, index_of, rows_of, take
from sentail.text.packing import pack_strings, pick_strings, unpack_strings
from sentail.text.vocabulary import Reader, Vocabulary

LABELS = ("negative", "neutral", "positive")
NEGATIVE, NEUTRAL, POSITIVE = range(3)
TO_LOGITS = np.array([[-0.5, 0.0], [0.0, -1.0], [0.5, 0.0]])  # label by score and pull

# Columns of weights. Pairs and pieces have only the first two.
SCORE, PULL, NEGATED_SCORE, NEGATED_PULL, SEED, CORRECTED = range(6)
TERM_COLUMNS = 6


class Weighting(NamedTuple):
    """How a text's terms add up: their sum is divided by (floor + their masses) ** power.

    In context, a term's mass is `plain_mass` plus the strength of its seed. So opinions dilute
    one another, but plain words hardly dilute an opinion.
    """

    floor: float
    power: float
    plain_mass: float
    flip: float  # negation reverses a word's score, and scales both its weights by this
    window: int  # how many words a negator reaches
    in_context: bool  # whether emphasis, repeats and punctuation count
    usual_length: float = 1e12  # in a longer text, faint terms count as they would in one this long
    pieces_of_known: bool = False  # whether a word that has an entry also gets its pieces' weights


class Weights(NamedTuple):
    lookup: Index
    values: Array  # float32, by entry and column


class Scorer(NamedTuple):
    """A model's weights as kernels take them."""

    terms: Weights
    pairs: Weights
    pieces: Weights
    weighting: Weighting
    score_bias: float
    pull_bias: float
    familiar: float
    labels: tuple[bool, ...]  # which of LABELS it gives


class Features(NamedTuple):
    """One row a token."""

    row: Array  # int32: of its term in the model, or -1
    polarity: Array  # float64: of its term's seed
    amount: Array  # float64: how much it counts; 0 for the later tokens of a phrase
    pair_amount: Array  # float64: how much its pair counts
    negated: Array  # bool
    pair: Array  # int64: the key that it makes with the term before it
    form_row: Array  # int32, by form: the row of its lemma
    scale: Array  # float64, by text: the part of each amount that is due to the text's length


@inlined
def is_corrected(terms: Weights, row: int) -> bool:
    """A corrected term means what the user said, whatever stands beside it."""
    return bool(row >= 0 and terms.values[row, CORRECTED] > 0)


class ModelTables(NamedTuple):
    reader: Reader
    scorer: Scorer


@dataclass(frozen=True, eq=False, repr=False)
class Entries:
    keys: Array  # int64, sorted
    values: Array  # float32, by entry and column
    counts: Array  # int32: how many training texts held each
    packed_spellings: Array = field(default_factory=lambda: pack_strings([]))  # pieces have none

    @classmethod
    def none(cls, columns: int = 2) -> "Entries":
        return cls(np.empty(0, np.int64), np.empty((0, columns), np.float32), np.empty(0, np.int32))

    @cached_property
    def spellings(self) -> list[str]:
        return unpack_strings(self.packed_spellings)

    def at(self, rows: Array) -> "Entries":
        """These rows, in this order."""
        spellings = pick_strings(self.packed_spellings, rows)
        return Entries(
            self.keys[rows], self.values.take(rows, axis=0), self.counts[rows], spellings
        )

    def with_counts_added(self, other: "Entries") -> "Entries":
        return replace(
            self, counts=self.counts + take(other.counts, rows_of(other.weights.lookup, self.keys))
        )

    def over(self, other: "Entries") -> "Entries":
        """The entries of both, sorted. Where both have a key, this one's entry wins."""
        both = Entries(
            np.concatenate([self.keys, other.keys]),
            np.concatenate([self.values, other.values], dtype=np.float32),
            np.concatenate([self.counts, other.counts], dtype=np.int32),
            np.concatenate([self.packed_spellings, other.packed_spellings]),
        )
        return both.at(np.unique(both.keys, return_index=True)[1])

    @cached_property
    def weights(self) -> Weights:
        return Weights(index_of(self.keys), self.values)


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """One language's lexicon."""

    method: str
    vocabulary: Vocabulary
    weighting: Weighting
    labels: tuple[str, ...]
    bias: tuple[float, float]  # score and pull
    unit: float  # a term's polarity is tanh(score / unit)
    terms: Entries  # words and set phrases
    pairs: Entries = field(default_factory=Entries.none)  # what two neighbours add to their terms
    pieces: Entries = field(default_factory=Entries.none)  # runs of letters inside words
    ranks: Array = field(default_factory=lambda: np.empty((0, 3)))  # RA-SR's Pos, Neg, Obj by term
    familiar: float = 0.0  # below this coverage a text looks foreign, and its confidence is cut
    seed_words: dict[str, float] = field(default_factory=dict)  # the word list that it stands for
    sources: tuple[str, ...] = ()
    targets: Entries = field(default_factory=Entries.none)  # see aspects/features.py

    @cached_property
    def tables(self) -> Tables[ModelTables]:
        weights = self.terms.weights, self.pairs.weights, self.pieces.weights
        labels = tuple(label in self.labels for label in LABELS)
        scorer = Scorer(*weights, self.weighting, *self.bias, self.familiar, labels)
        return Tables(ModelTables(self.vocabulary.reader, scorer))
