"""How a text feels about a target, with no labels: its opinions, weighed by how near they stand.

A target's score is the mean of the spans' weights, each weighed by exp(-distance). So a lone
opinion colours every target in its text, and of several the nearest wins. Distance grows with each
word, and leaps at a new clause, a new sentence and a "but". docs/methods/aspects.md has the rest.
"""

from typing import NamedTuple

import numpy as np

from sentail.lexicon.aspects.batch import Batch
from sentail.text import roles
from sentail.text.kernels import Array

# Distances, in tenths. They are whole, so that no result depends on the rest of its batch.
_WORD, _CLAUSE, _SENTENCE, _CONTRAST, _FARTHEST = 2, 5, 5, 25, 55
_OWN_WORD = 7  # a target's own words say less than those beside it
_DESCRIBES_ANOTHER = 5  # an opinion that stands beside another noun
_EARLIER_CLAUSE, _HAS_OWN_VERB = 10, 10
_ATTENTION = np.exp(-np.arange(200) / 10)

_UNIT, _FAINTEST, _STRONG = 4.0, 0.04, 3.0  # of a span's weight
_BLAME = 1.5  # people soften blame, so it counts for more than praise
_FLOOR = 0.03  # keeps a faint, far opinion from deciding
_FAR_PULL, _NEAR_PULL, _PULL_BIAS, _ASIDE = 0.3, 2.0, -0.5, -1.0
_SOFTENING = 0.7  # of the logits, so that confidence is near the accuracy
_LONGEST_NOUN_PHRASE = 3


class Targets(NamedTuple):
    """The first and last token of each."""

    first: Array
    last: Array


class Shares(NamedTuple):
    """What each stretch of text adds to a target's score and pull, ordered by target."""

    target: Array
    first: Array  # tokens
    last: Array
    weight: Array  # float64
    pull: Array
    bias: Array  # float64, (targets, 2): the score and pull that are due to no word


def nearby_opinions(batch: Batch, targets: Targets, themes: Array | None = None) -> Shares:
    """With the `themes` of the targets, a clause that is about one theme says nothing of others."""
    first, last, weight, pull = _opinions(batch)
    place, count = places_of(batch), len(targets.first)
    opens, closes = place[first], place[last]
    target, span = in_ranges(
        np.searchsorted(closes, place[targets.first] - _FARTHEST),
        np.searchsorted(opens, place[targets.last] + _FARTHEST, "right"),
    )
    clause, own_clause = batch.clause[first][span], batch.clause[targets.first][target]
    if themes is not None:
        is_free = (clause == own_clause) | ~_is_claimed(batch, targets, themes, target, clause)
        target, span = target[is_free], span[is_free]
        clause, own_clause = clause[is_free], own_clause[is_free]
    before = place[targets.first][target] - closes[span]
    distance = np.maximum(before, opens[span] - place[targets.last][target])
    describes, is_behind = _describes_a_noun(batch, first, last)
    is_elsewhere = ((before > 0) == is_behind) | (distance > _LONGEST_NOUN_PHRASE * _WORD)
    is_subject = _is_subject(batch, targets)[target]
    distance = np.where(distance > 0, distance, _OWN_WORD)
    distance += _DESCRIBES_ANOTHER * (describes[span] & is_elsewhere)
    distance += _EARLIER_CLAUSE * (clause < own_clause)
    distance += _HAS_OWN_VERB * (is_subject & (clause != own_clause))
    distance += _HAS_OWN_VERB * (is_subject & (before > 0))

    attention, weight = _ATTENTION[distance], weight[span]
    strength = np.abs(weight)
    mass = np.bincount(target, attention * np.minimum(strength / _STRONG, 1), count)
    share = _SOFTENING * attention / (_FLOOR + mass[target])
    near = np.bincount(target, attention * attention * attention * strength, count).clip(max=1)
    bias = np.zeros((count, 2))
    bias[:, 1] = _SOFTENING * (_PULL_BIAS + _NEAR_PULL * near + _ASIDE * is_aside(batch, targets))
    return Shares(
        target, first[span], last[span], share * weight, _FAR_PULL * share * pull[span], bias
    )


def in_ranges(starts: Array, stops: Array) -> tuple[Array, Array]:
    """Each number of each range, with the place of its range.

    >>> in_ranges(np.array([5, 0]), np.array([7, 1]))
    (array([0, 0, 1]), array([5, 6, 0]))
    """
    counts = stops - starts
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + (stops - counts.cumsum())[owner]


def _opinions(batch: Batch) -> tuple[Array, Array, Array, Array]:
    """The first and last token, weight and pull of each span that counts, as if it stood alone."""
    spans = batch.spans
    unscaled = (_UNIT / batch.model.unit / batch.scored.features.scale.clip(min=1e-9))[spans.row]
    kept = np.flatnonzero(np.abs(spans.weight * unscaled) >= _FAINTEST)
    first = batch.token_at(spans.row[kept], spans.start[kept])
    last = batch.token_at(spans.row[kept], spans.end[kept] - 1)
    unscaled = unscaled[kept] / batch.context.emphasis[first].clip(min=0.1)
    weight = spans.weight[kept] * unscaled
    return first, last, np.where(weight < 0, _BLAME * weight, weight), spans.pull[kept] * unscaled


def places_of(batch: Batch) -> Array:
    """Each token's distance from the batch's start."""
    role = batch.context.role
    steps = _WORD + _CONTRAST * ((role == roles.CONTRAST) | (role == roles.CONCESSION))
    for numbers, step in ((batch.clause, _CLAUSE), (batch.sentence, _SENTENCE)):
        steps[1:] += step * np.diff(numbers)
    steps[1:] += (_FARTHEST + 1) * np.diff(batch.row)
    return np.asarray(steps.cumsum())


def _is_claimed(
    batch: Batch, targets: Targets, themes: Array, target: Array, clause: Array
) -> Array:
    """Whether each `clause` holds targets, and none of them has the theme of each `target`."""
    holds_any = np.zeros(batch.clause.max(initial=0) + 1, np.bool_)
    holds_any[batch.clause[targets.first]] = True
    claimed, size = holds_any[clause], np.int64(len(holds_any))
    held = themes * size + batch.clause[targets.first]
    claimed[claimed] = ~np.isin(themes[target[claimed]] * size + clause[claimed], held)
    return np.asarray(claimed)


def _describes_a_noun(batch: Batch, first: Array, last: Array) -> tuple[Array, bool]:
    """Whether a noun stands where each span's would, and whether nouns come first."""
    head_first = batch.model.vocabulary.grammar.head_first
    noun, exists = batch.beside(first, -1) if head_first else batch.beside(last, 1)
    return exists & batch.is_content[noun], head_first


def _is_subject(batch: Batch, targets: Targets) -> Array:
    after, exists = batch.beside(targets.last, 1)
    return np.asarray(exists & batch.is_cue("copula")[batch.tokens.form[after]])


def is_aside(batch: Batch, targets: Targets) -> Array:
    """Whether each is only mentioned in passing: "we came for a late lunch"."""
    form, opening = batch.tokens.form, targets.first
    is_determiner = batch.is_cue("determiner")
    for _ in range(_LONGEST_NOUN_PHRASE):
        before, exists = batch.beside(opening, -1)
        belongs = exists & (is_determiner[form[before]] | batch.is_content[before])
        opening = opening - (belongs & ~batch.is_cue("aside")[form[before]])
    before, exists = batch.beside(opening, -1)
    return np.asarray(exists & batch.is_cue("aside")[form[before]])
