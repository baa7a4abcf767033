"""How the clues on a claim add up to a verdict."""

import json
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from sentail.entailment.aligned.model import sigmoid
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT, NEUTRAL
from sentail.entailment.neural.clues import Clues
from sentail.entailment.neural.models import DefaultModel
from sentail.errors import SentailError
from sentail.languages import language
from sentail.text.kernels import Array


class Regression(NamedTuple):
    """Log-odds: a weighted sum of named clues and, once a user has fitted it, the model's state."""

    weights: dict[str, float]
    bias: float = 0.0
    state: tuple[float, ...] = ()

    def log_odds(self, clues: Clues) -> Array:
        if len(self.state) not in (0, clues.states.shape[1]):
            raise SentailError("The checker is damaged. Make it again with `sentail fit`.")
        total = self.bias + sum(weight * clues.named[name] for name, weight in self.weights.items())
        return np.asarray(total + (clues.states * self.state).sum(axis=1) if self.state else total)

    def restored(self, stored: dict[str, Any]) -> "Regression":
        """One of the same clues. Any that `stored` lacks count for nothing."""
        if not stored["weights"].keys() <= self.weights.keys():
            raise ValueError("weights for other clues")
        weights = {name: float(stored["weights"].get(name, 0)) for name in self.weights}
        return Regression(weights, float(stored["bias"]), tuple(map(float, stored["state"])))


class Combination(NamedTuple):
    """The defaults take the model at its word."""

    entailment: Regression = Regression(
        {
            "model.entailment": 1.0,
            "model.entailment_if_short": 0.0,
            "model.consistency_if_long": 0.0,
            "source.length": 0.0,
            "aligned.entailment": 0.0,
            "aligned.no_look_alike": 0.0,
        }
    )
    contradiction: Regression = Regression(  # against neutral
        {"model.contradiction": 1.0, "aligned.contradiction": 2.0, "aligned.same_subject": 2.0}
    )

    @classmethod
    def shipped(cls, lang: str, fingerprint: str) -> Self:
        """A language's weights suit only its default model, whose probabilities they scale."""
        path = weights_file(lang)
        if path.exists() and fingerprint == DefaultModel.of(language(lang)).fingerprint:
            return cls.restored(json.loads(path.read_text(encoding="utf-8")))
        return cls()

    def decide(self, clues: Clues, threshold: float) -> tuple[Array, Array]:
        """Each claim's verdict, and its probability of entailment if it were not refused."""
        probability = sigmoid(self.entailment.log_odds(clues))
        entailed = (probability >= threshold) & ~clues.refused
        contradicted = self.contradiction.log_odds(clues) > 0
        verdict = np.select([entailed, contradicted], [ENTAILMENT, CONTRADICTION], NEUTRAL)
        return verdict, probability

    def stored(self) -> dict[str, Any]:
        return {name: regression._asdict() for name, regression in self._asdict().items()}

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self:
        found = cls(*(usual.restored(stored[name]) for name, usual in cls()._asdict().items()))
        if "discount" in stored:  # Format 1 took this off the model's log-odds of a look-alike.
            weights = found.entailment.weights
            weights["aligned.no_look_alike"] = stored["discount"] * weights["model.entailment"]
        return found


def weights_file(lang: str) -> Path:
    return language(lang).folder / "checker" / "neural.json"
