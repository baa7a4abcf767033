"""The loop that finds listed words and phrases among tokens."""

from typing import NamedTuple

from sentail.entailment.aligned.reading import cues
from sentail.entailment.aligned.reading.entries import Entries, as_spelled
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import Index, find, join
from sentail.text.scope import LONGEST_PHRASE

_OF_EVERY_WORD = cues.LIGHT | cues.UNIT  # a phrase's other cues go to its first word alone


class Listed(NamedTuple):
    """One row a token."""

    entry: Array  # its own row of the entries, or -1
    phrase: Array  # that of a phrase that it stands in
    cues: Array  # its own, and those of a phrase that it starts
    width: Array  # of that phrase, else 1
    value: Array  # of a number word


@kernel
def look_up(
    bounds: Array, forms: Array, lemmas: Array, index: Index, entries: Entries, out: Listed
) -> None:
    for text in range(len(bounds) - 1):
        for t in range(bounds[text], bounds[text + 1]):
            form, lemma = forms[t], lemmas[t]
            own = out.entry[t] = _row(index, form, lemma)
            if own >= 0:
                out.cues[t] |= entries.cues[own]
                out.value[t] = entries.value[own]
            for last in range(t + 1, min(bounds[text + 1], t + LONGEST_PHRASE)):
                form, lemma = join(form, forms[last]), join(lemma, lemmas[last])
                row = _row(index, form, lemma)
                if row < 0:
                    break
                if entries.listed[row]:
                    out.cues[t] |= entries.cues[row]
                    out.width[t] = last - t + 1
                    out.value[t] = entries.value[row] or out.value[t]
                    for inside in range(t, last + 1):
                        out.phrase[inside] = row
                        out.cues[inside] |= entries.cues[row] & _OF_EVERY_WORD


@inlined
def _row(index: Index, form: int, lemma: int) -> int:
    row = find(index, as_spelled(form))
    return row if row >= 0 else find(index, lemma)
