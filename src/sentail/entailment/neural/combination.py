"""How the evidence on a claim adds up to a verdict."""

import json
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from sentail.entailment.aligned.model import sigmoid
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, NEUTRAL, USUAL_THRESHOLD
from sentail.entailment.neural.evidence import Evidence
from sentail.entailment.neural.runner import DEFAULT_FINGERPRINT
from sentail.errors import SentailError
from sentail.text.kernels import Array

DATA = Path(__file__).parent / "data"
_LEAST_PROBABILITY = 1e-4
_NO_LABEL = -1.0  # the log-odds of contradiction, for a model that has no such label
_OTHER_SUBJECT = -3.5  # alignment's log-odds, below which little but the language is shared
# The default model often takes a look-alike for a copy, so it must be this much surer of one.
_LOOK_ALIKE_DISCOUNT = 4.0


class Head(NamedTuple):
    """Log-odds: a weighted sum of named clues and, once a user has fitted it, the model's state."""

    weights: dict[str, float]
    bias: float = 0.0
    state: tuple[float, ...] = ()

    def log_odds(self, clues: dict[str, Array], states: Array) -> Array:
        if len(self.state) not in (0, states.shape[1]):
            raise SentailError("The checker is damaged. Make it again with `sentail fit`.")
        total = self.bias + sum(weight * clues[name] for name, weight in self.weights.items())
        return np.asarray(total + (states * self.state).sum(axis=1) if self.state else total)

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        weights = {name: float(weight) for name, weight in stored["weights"].items()}
        return cls(weights, float(stored["bias"]), tuple(map(float, stored["state"])))


class Combination(NamedTuple):
    """The defaults take the model at its word."""

    entailment: Head = Head({"model.entailment": 1.0, "aligned.entailment": 0.0})
    contradiction: Head = Head(  # against neutral
        {"model.contradiction": 1.0, "aligned.contradiction": 2.0, "aligned.same_subject": 0.0}
    )
    discount: float = 0.0

    @classmethod
    def unfitted(cls, fingerprint: str) -> Self:
        return cls(discount=_LOOK_ALIKE_DISCOUNT * (fingerprint == DEFAULT_FINGERPRINT))

    @classmethod
    def shipped(cls, lang: str, fingerprint: str) -> Self:
        """The weights suit the default model's probabilities. Another is taken at its word."""
        shipped = cls.restored(json.loads((DATA / f"{lang}.json").read_text(encoding="utf-8")))
        return shipped if fingerprint == DEFAULT_FINGERPRINT else cls()

    def clues(self, evidence: Evidence) -> dict[str, Array]:
        entailment, _, contradiction = evidence.probabilities.astype(float).T
        alignment = evidence.alignment
        aligned = _log_odds(alignment.unguarded)
        return {
            "model.entailment": _log_odds(entailment) - self.discount * alignment.look_alike,
            "model.contradiction": np.where(contradiction > 0, _log_odds(contradiction), _NO_LABEL),
            # All the overlap of a look-alike is no evidence for it.
            "aligned.entailment": np.where(alignment.look_alike, np.minimum(aligned, 0), aligned),
            "aligned.contradiction": (alignment.verdict == CONTRADICTION).astype(float),
            # Models tend to see a contradiction between sentences on different subjects.
            "aligned.same_subject": np.minimum(aligned - _OTHER_SUBJECT, 0),
        }

    def decide(self, evidence: Evidence, threshold: float = USUAL_THRESHOLD) -> tuple[Array, Array]:
        """Each pair's verdict and probability of entailment, before any veto."""
        clues = self.clues(evidence)
        entails = self.entailment.log_odds(clues, evidence.states)
        contradicts = self.contradiction.log_odds(clues, evidence.states)
        verdict = np.select(
            [sigmoid(entails) >= threshold, contradicts > 0], [ENTAILMENT, CONTRADICTION], NEUTRAL
        )
        return verdict, sigmoid(entails)

    def stored(self) -> dict[str, Any]:
        return {
            "entailment": self.entailment._asdict(),
            "contradiction": self.contradiction._asdict(),
            "discount": self.discount,
        }

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        found = cls(
            Head.restored(stored["entailment"]),
            Head.restored(stored["contradiction"]),
            float(stored["discount"]),
        )
        for head, usual in zip(found[:2], cls()[:2], strict=True):
            if head.weights.keys() != usual.weights.keys():
                raise ValueError("weights for other clues")
        return found


def _log_odds(probability: Array) -> Array:
    probability = np.clip(probability, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    return np.asarray(np.log(probability / (1 - probability)))
