"""What the model and alignment each make of some claims, as named columns of numbers."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from sentail.entailment.aligned.judge import Examination
from sentail.entailment.judge import CONTRADICTION, ENTAILMENT
from sentail.entailment.neural.premises import Excerpts
from sentail.entailment.neural.transformer import Readings, Transformer
from sentail.entailment.neural.vetoes import vetoes
from sentail.text.kernels import Array

_LEAST_PROBABILITY = 1e-4
_NO_LABEL = -1.0  # the log-odds of contradiction, for a model that has no such label
_OTHER_SUBJECT = -3.5  # alignment's log-odds, below which little but the language is shared
_SHORT_SOURCE, _LONG_SOURCE = 3, 13  # sentences


class Clues(NamedTuple):
    """One row a claim."""

    named: dict[str, Array]  # float
    probabilities: Array  # float32, (claims, 3): the model's own
    states: Array  # float32, (claims, width): what the model's own classifier was given
    vetoed: Array  # Boolean: a near copy with a harmful or unknown edit, or sources that disagree
    objected: Array  # Boolean: the check of edits refuses it, near copy or not

    @property
    def refused(self) -> Array:
        """No weights pass these. Only the model's own verdict can overrule an objection."""
        return np.asarray(self.vetoed | (self.objected & (self.probabilities[:, ENTAILMENT] < 0.5)))

    def rows(self, rows: Array) -> "Clues":
        named = {name: column[rows] for name, column in self.named.items()}
        return Clues(named, *(column[rows] for column in self[1:]))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        # A part with no rows does not know how wide a state is.
        filled = [part for part in parts if len(part.states)] or parts
        named = {name: np.concatenate([p.named[name] for p in filled]) for name in parts[0].named}
        return cls(named, *map(np.concatenate, list(zip(*filled, strict=True))[1:]))


def read_claims(
    examination: Examination, excerpts: Excerpts, wanted: Array, transformer: Transformer
) -> tuple[Array, Clues]:
    """Have the model read the `wanted` claims. Gives those that it could, and their clues."""
    premises = {claim: excerpts.premise(claim, transformer) for claim in wanted.tolist()}
    read = {claim: premise for claim, premise in premises.items() if premise is not None}
    readings = transformer.read(list(read.values()), [excerpts.statements[claim] for claim in read])
    claims = np.array(list(read), np.int64)
    return claims, _clues(examination, claims, readings)


def _clues(examination: Examination, claims: Array, readings: Readings) -> Clues:
    decisions = examination.decisions
    features = {name: column[claims] for name, column in examination.features.items()}
    findings = [decisions.findings[claim] for claim in claims.tolist()]
    edit = np.array([finding.edits[0].name if finding.edits else "" for finding in findings], str)
    akin = features["relations.root"] + features["relations.rival"] > 0
    # A copy with its roles swapped, or with a word changed for a rival or another of its root.
    look_alike = (edit == "roles") | (np.isin(edit, ("replaced", "rival")) & akin)
    named = named_clues(
        readings.probabilities,
        decisions.overlap[claims],
        np.exp(features["source.size"]),
        look_alike,
        decisions.verdict[claims] == CONTRADICTION,
    )
    objected = np.array([finding.verdict != ENTAILMENT for finding in findings], np.bool_)
    return Clues(named, *readings, vetoes(examination, claims[objected])[claims], objected)


def named_clues(
    probabilities: Array, overlap: Array, sentences: Array, look_alike: Array, contradicted: Array
) -> dict[str, Array]:
    """The columns that a combination weighs. Every argument goes by claim.

    Args:
        probabilities: The model's, with a column for each verdict.
        overlap: Alignment's probability, before any edit is looked at.
        sentences: How many the source has.
        look_alike, contradicted: Booleans, as alignment found.
    """
    entailment, _, contradiction = probabilities.astype(float).T
    support, aligned = _log_odds(entailment), _log_odds(overlap)
    against = np.where(contradiction > 0, _log_odds(contradiction), _NO_LABEL)
    # Of a long source the model sees only a part, so its finding no support there says less.
    length = np.interp(sentences, (_SHORT_SOURCE, _LONG_SOURCE), (0, 1))
    return {
        "model.entailment": support,
        "model.entailment_if_short": support * (1 - length),
        "model.consistency_if_long": -against * length,
        "source.length": length,
        # All the overlap of a look-alike is no evidence for it.
        "aligned.entailment": np.where(look_alike, np.minimum(aligned, 0), aligned),
        "aligned.no_look_alike": -1.0 * look_alike,
        "model.contradiction": against,
        "aligned.contradiction": 1.0 * contradicted,
        # Models tend to see a contradiction between sentences on different subjects.
        "aligned.same_subject": np.minimum(aligned - _OTHER_SUBJECT, 0),
    }


def _log_odds(probability: Array) -> Array:
    probability = np.clip(probability, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    return np.asarray(np.log(probability / (1 - probability)))
