"""What a lexicon that was fitted to labelled targets sees around each, and what that adds up to."""

from typing import NamedTuple

import numpy as np

from sentail.lexicon.aspects.batch import Batch
from sentail.lexicon.aspects.nearness import Shares, Targets, in_ranges, places_of
from sentail.text.kernels import Array
from sentail.text.keys import rows_of, take

# The kinds of feature. Saved lexicons hold keys made of these, so a new kind goes at the end.
_BIAS, _PRIOR, _OWN, _NEAR, _PAIR, _BESIDE, _SIDE, _ANYWHERE, _OPINION = range(9)
_REACH, _BESIDE_REACH = 20, 2  # tokens
_FADING = 12  # the distance over which a word's part falls to 1/e
_STEPS = np.array([0, 1, 2, 3, 5, 8, 13])  # of the tokens between an opinion and its target
_MULTIPLIER, _KEY_BITS = np.uint64(0x9E3779B97F4A7C15), 62


class Features(NamedTuple):
    """One row for each feature of each target."""

    target: Array
    token: Array  # the one that it is due to, or -1
    key: Array  # int64
    amount: Array  # float64


def features_of(batch: Batch, targets: Targets, prior: Shares) -> Features:
    """`prior` is what the targets get with no labels."""
    bounds, row = batch.tokens.bounds, batch.row[targets.first]
    target, token = in_ranges(
        np.maximum(targets.first - _REACH, bounds[row]),
        np.minimum(targets.last + _REACH + 1, bounds[row + 1]),
    )
    anchor = token.clip(targets.first[target], targets.last[target])
    gap, place = token - anchor, places_of(batch)
    near = np.exp(-np.abs(place[token] - place[anchor]) / _FADING)
    side = 2 * np.sign(gap) + (batch.clause[token] == batch.clause[anchor])
    scoring = batch.scored.features
    word = batch.lemma_keys[batch.tokens.form[token]] ^ scoring.negated[token]
    weight = np.tanh(batch.scored.weights[token, 0] / scoring.scale[row[target]].clip(min=1e-9) / 2)
    step = np.searchsorted(_STEPS, np.abs(gap), "right")
    is_other = gap != 0
    around = [
        (_key(_OWN, word), 0.7 * ~is_other),
        (_key(_NEAR, word), near * is_other),
        (_key(_PAIR, scoring.pair[token]), 0.7 * near * (scoring.pair[token] >= 0)),
        (_key(_BESIDE, batch.tokens.key[token], gap), 0.5 * is_other * (abs(gap) <= _BESIDE_REACH)),
        (_key(_SIDE, word, side), 0.5 * near * is_other),
        (_key(_ANYWHERE, word), 0.15 * is_other),
        (_key(_OPINION, side, step, np.sign(weight)), np.abs(weight)),
    ]
    parts = [Features(target, token, key, amount) for key, amount in around]
    for column, amount in enumerate((prior.weight, prior.pull, np.abs(prior.weight))):
        key = _key(_PRIOR, np.full(len(amount), column))
        parts.append(Features(prior.target, prior.first, key, amount))
    each = np.arange(len(row))
    for column, amount in enumerate((np.ones(len(row)), prior.bias[:, 1])):
        parts.append(Features(each, each * 0 - 1, _key(_BIAS, each * 0 + column), amount))
    whole = Features(*map(np.concatenate, zip(*parts, strict=True)))
    return Features(*(column[whole.amount != 0] for column in whole))


def fitted_shares(batch: Batch, targets: Targets, prior: Shares) -> Shares:
    """`prior`, with what the lexicon's fitted weights add to each span."""
    found, (index, values) = features_of(batch, targets, prior), batch.model.targets.weights
    added = take(values, rows_of(index, found.key)) * found.amount[:, None]
    is_bias, size = found.token < 0, len(batch.row)
    bias = prior.bias.copy()
    np.add.at(bias, found.target[is_bias], added[is_bias])

    first, last = np.arange(size), np.arange(size)  # of the span that holds each token
    spans = batch.spans
    ends = [batch.token_at(spans.row, offset) for offset in (spans.start, spans.end - 1)]
    span, inside = in_ranges(ends[0], ends[1] + 1)
    first[inside], last[inside] = ends[0][span], ends[1][span]
    target = np.concatenate([prior.target, found.target[~is_bias]])
    token = np.concatenate([prior.first, found.token[~is_bias]])
    pairs, pair = np.unique(target * size + first[token], return_inverse=True)
    weight, pull = (
        np.bincount(pair, np.concatenate([own, added[~is_bias, column]]))
        for column, own in enumerate((prior.weight, prior.pull))
    )
    target, token = np.divmod(pairs, max(size, 1))
    return Shares(target, token, last[token], weight, pull, bias)


def _key(kind: int, *parts: Array) -> Array:
    key = np.full(len(parts[0]), kind + 1, np.uint64)
    for part in parts:
        key = key * _MULTIPLIER
        key = ((key ^ (key >> np.uint64(29))) + part.astype(np.int64).view(np.uint64)) * _MULTIPLIER
    return (key >> np.uint64(64 - _KEY_BITS)).view(np.int64)
