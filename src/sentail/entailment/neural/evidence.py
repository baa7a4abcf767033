"""What alignment and the model each make of some pairs, as columns of numbers."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from sentail.entailment.aligned.judge import Examination
from sentail.entailment.judge import CONTRADICTION
from sentail.entailment.neural.transformer import Transformer
from sentail.text.kernels import Array

# Anything longer is taken not to fit, which saves tokenising megabytes to find that out.
_MOST_CHARACTERS_A_TOKEN = 20


class Alignment(NamedTuple):
    """What `aligned` found. One row a claim."""

    verdict: Array
    unguarded: Array  # its probability of entailment, before any edit is looked at
    vetoed: Array  # by a plain conflict of negation or number
    look_alike: Array  # a copy with its roles swapped, or a word changed for a rival or its kin

    @classmethod
    def of(cls, examination: Examination) -> Self:
        decisions, features = examination.decisions, examination.features
        edit = np.array(
            [found.edits[0].name if found.edits else "" for found in decisions.findings]
        )
        akin = features["relations.root"] + features["relations.rival"] > 0
        return cls(
            decisions.verdict,
            decisions.overlap,
            (decisions.verdict == CONTRADICTION) & np.isin(edit, ("negation", "figure")),
            (edit == "roles") | (np.isin(edit, ("replaced", "rival")) & akin),
        )

    def rows(self, rows: Array | list[int]) -> "Alignment":
        return Alignment(*(column[rows] for column in self))


class Evidence(NamedTuple):
    """Claims that both parts have read."""

    alignment: Alignment
    probabilities: Array  # the model's
    states: Array

    def rows(self, rows: Array) -> "Evidence":
        return Evidence(self.alignment.rows(rows), self.probabilities[rows], self.states[rows])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        # A part with no rows does not know how wide a state is.
        filled = [part for part in parts if len(part.states)] or parts
        alignments, probabilities, states = zip(*filled, strict=True)
        alignment = Alignment(*map(np.concatenate, zip(*alignments, strict=True)))
        return cls(alignment, np.concatenate(probabilities), np.concatenate(states))


def gather(examination: Examination, transformer: Transformer) -> tuple[Array, Evidence]:
    """Have the model read each claim with its evidence. Gives the claims that it could."""
    premises, claims = (
        [string.encode(errors="replace").decode() for string in strings]  # no lone surrogates
        for strings in (examination.premises(), examination.statements())
    )
    longest = _MOST_CHARACTERS_A_TOKEN * transformer.window
    rows = [
        row
        for row, (premise, claim) in enumerate(zip(premises, claims, strict=True))
        if len(premise) + len(claim) <= longest and transformer.fits([premise], [claim])[0]
    ]
    readings = transformer.read([premises[row] for row in rows], [claims[row] for row in rows])
    return np.array(rows, np.int64), Evidence(Alignment.of(examination).rows(rows), *readings)
