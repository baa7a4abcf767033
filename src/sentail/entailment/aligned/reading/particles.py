"""The loop that joins a verb to the particle on which its meaning turns: turn off, رغب عن."""

from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.entries import Entries
from sentail.entailment.aligned.reading.lookup import Listed
from sentail.entailment.aligned.reading.quantities import Quantities
from sentail.text import roles
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import EMPTY, Index, find, join, mix

_LAM, _BEH = mix(EMPTY, ord("ل")), mix(EMPTY, ord("ب"))
_FURTHEST = 5  # in tokens from the verb
_CLITIC = shapes.AFTER_TO | shapes.AFTER_IN
_PARTICLE = cues.MARKERS | cues.PARTICLE | cues.KEPT | cues.RELATION


@kernel
def bind_particles(
    sentences: Array,
    lemmas: Array,
    role: Array,
    traits: Array,
    index: Index,
    entries: Entries,
    listed: Listed,
    numbers: Quantities,
) -> None:
    """Afterwards only a verb that has its particle is PHRASAL, and its phrase is their entry."""
    for sentence in range(len(sentences) - 1):
        stop = sentences[sentence + 1]
        for verb in range(sentences[sentence], stop):
            if not listed.cues[verb] & cues.PHRASAL:
                continue
            listed.cues[verb] &= ~cues.PHRASAL
            t = _particle_of(verb, stop, role, traits, listed.cues)
            if t < 0 or numbers.absorbed[t] or traits[verb] & shapes.DEFINITE:
                continue
            clitic = traits[t] & _CLITIC and not listed.cues[t] & _PARTICLE
            particle = (_LAM if traits[t] & shapes.AFTER_TO else _BEH) if clitic else lemmas[t]
            row = find(index, join(lemmas[verb], particle))
            if row >= 0 and entries.cues[row] & cues.PHRASAL:
                listed.cues[verb] = listed.cues[verb] & ~cues.LIGHT | entries.cues[row]
                listed.phrase[verb], numbers.absorbed[t] = row, not clitic
                numbers.last[verb] = t  # so that a reason quotes both


@inlined
def _particle_of(verb: int, stop: int, role: Array, traits: Array, cue: Array) -> int:
    """A verb's particle, or -1. In "turn the car on the road" it has none."""
    for t in range(verb + 1, min(stop, verb + _FURTHEST + 1)):
        if cue[t] & _PARTICLE or traits[t] & _CLITIC:
            closes = t + 1 == stop or role[t + 1] >= roles.CONTRAST or cue[t + 1] & cues.MARKERS
            return t if t == verb + 1 or closes or traits[verb] & shapes.ARABIC else -1
        if role[t] != roles.PLAIN and role[t] != roles.OBJECT:
            break
    return -1
