"""The objections of the check of edits that no model may overrule.

A transformer knows more words than any list, and follows a free rewording better. But it tends to
take a near copy for a copy, so there the check of edits has the last word.
"""

import numpy as np

from sentail.entailment.aligned.comparison import Comparisons
from sentail.entailment.aligned.edits.check import EDITS, NEW_WORD
from sentail.entailment.aligned.edits.match import Edit
from sentail.entailment.aligned.judge import Examination
from sentail.entailment.judge import ENTAILMENT
from sentail.text.kernels import Array

_ONE_CHANGE = 1.2  # the distance from a copy of a claim with one new stretch of words
_LOGICAL_WORDS = frozenset({"modal", "universal"})  # headings of checker/kinds.txt


def vetoes(examination: Examination, objected: Array) -> Array:
    """By claim, whether it is vetoed. `objected` lists those that the check of edits refuses."""
    found, decisions = examination.comparisons, examination.decisions
    rows = decisions.comparison[objected]
    reach = tuple(found.glossary.language.settings["neural_reach"])
    near = found.check(np.isin(np.arange(len(found.is_copy)), rows), reach)
    vetoed = decisions.disputed_by >= 0
    for claim, row in zip(objected.tolist(), rows.tolist(), strict=True):
        vetoed[claim] |= near[row].verdict != ENTAILMENT or any(
            _is_easily_missed(found, row, edit) for edit in decisions.findings[claim].edits
        )
    return np.asarray(vetoed)


def _is_easily_missed(found: Comparisons, row: int, edit: Edit) -> bool:
    """A near copy has one more conjunct, or "must" or "all" in another word's place."""
    if EDITS[edit.name].harm != NEW_WORD or found.distance.words[row] > _ONE_CHANGE:
        return False
    side, claims = found.alignment.claim, found.claims
    terms = side.term[side.bounds[row] : side.bounds[row + 1]][edit.claimed :]
    if edit.name == "added":
        return bool(claims.tags["and"][terms[:2]].any())
    return not _LOGICAL_WORDS.isdisjoint(claims.words[claims.word[terms[0]]].kinds)
