"""What a model sees in a text: how much each term counts, its pairs, and its words' pieces."""

import math
from typing import NamedTuple

import numpy as np

from sentail.lexicon.model import CLEAR_OPINION, CORRECTED, SEED, Model, Reading, Weights
from sentail.text import roles
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import EMPTY, find, join, mix
from sentail.text.scanner import EMOJI, WORD
from sentail.text.tokens import Tokens

NO_PAIR = -1
SHORTEST_PIECE, LONGEST_PIECE = 3, 5
_LONGEST_WORD_WITH_PIECES = 24
_EDGE = 32
_AFTER_OPINION, _PRAISE = 1, 0.3


class Features(NamedTuple):
    """One row a token."""

    row: Array  # of its term in the model, or -1
    amount: Array  # how much it counts; 0 for the later tokens of a phrase
    negated: Array
    pair: Array  # the key that it makes with the term before it
    form_row: Array  # by form: the row of its lemma
    scale: Array  # by text: the part of each amount that is due to the text's length


def features_of(analysis: Analysis, model: Model) -> Features:
    tokens = analysis.tokens
    count = len(tokens.key)
    features = Features(
        np.empty(count, np.int32),
        np.empty(count),
        np.empty(count, np.bool_),
        np.empty(count, np.int64),
        np.empty(len(tokens.first_token), np.int32),
        np.empty(len(tokens.arabic)),
    )
    repeats = np.zeros(len(tokens.first_token), np.int32)
    _measure(analysis, model.terms.weights, model.reading, repeats, features)
    return features


def pieces_of(tokens: Tokens, features: Features, reading: Reading) -> tuple[Array, Array]:
    """The keys of the forms' pieces, and the bounds of each form among them."""
    keys = np.empty((LONGEST_PIECE - SHORTEST_PIECE + 1) * (len(tokens.letters) + 1), np.int64)
    bounds = np.empty(len(tokens.first_token) + 1, np.int32)
    _list_pieces(tokens, features.form_row, reading.pieces_of_known, keys, bounds)
    return keys[: bounds[-1]], bounds


@inlined
def piece_share(pieces: int) -> float:
    """How much each piece of a word counts, so that a long word is no louder than a short one."""
    return 1.0 / math.sqrt(max(pieces, 1))


@kernel
def _measure(
    analysis: Analysis, terms: Weights, reading: Reading, repeats: Array, out: Features
) -> None:
    tokens, lemmas, context = analysis
    for form in range(len(repeats)):
        out.form_row[form] = find(terms.lookup, lemmas.key[form])
    for text in range(len(out.scale)):
        start, stop = tokens.bounds[text], tokens.bounds[text + 1]
        for t in range(start, stop):
            alone = context.width[t] == 1
            out.row[t] = (
                out.form_row[tokens.form[t]] if alone else find(terms.lookup, context.term[t])
            )
            repeats[tokens.form[t]] += alone
        _link_terms(analysis, terms, reading.window, start, stop, out)
        mass, thinning = reading.floor, min(1.0, reading.usual_length / max(stop - start, 1))
        for t in range(start, stop):
            amount = 0.0
            if context.width[t] > 0 and reading.in_context:
                amount = context.emphasis[t] * _fading(
                    repeats[tokens.form[t]] if context.width[t] == 1 else 1
                )
                strength = _seed_strength(terms, out.row[t])
                amount *= 1.0 if strength >= CLEAR_OPINION else thinning
                mass += amount * strength
            elif context.width[t] > 0 and tokens.kind[t] <= EMOJI:
                amount = 1.0
            out.amount[t] = amount
            mass += amount * reading.plain_mass
        scale = out.scale[text] = mass**-reading.power if mass > 0 else 0.0
        for t in range(start, stop):
            out.amount[t] *= scale
            repeats[tokens.form[t]] = 0


@inlined
def _link_terms(
    analysis: Analysis, terms: Weights, window: int, start: int, stop: int, out: Features
) -> None:
    """Decide which terms are negated, and pair each with the one before it."""
    context, previous, reach, carried_to = analysis.context, NO_PAIR, window, -1
    for t in range(start, stop):
        row, distance = out.row[t], context.negation[t]
        reach = window if distance <= 1 else reach
        if context.role[t] == roles.AND and t > start and out.negated[t - 1]:
            carried_to = t + 1 if _joins_praise(analysis, terms, out.row, t, stop) else -1
        out.negated[t], out.pair[t] = 0 < distance <= reach or t <= carried_to, NO_PAIR
        if context.width[t] == 0:
            continue
        if out.negated[t] and _seed_strength(terms, row) >= CLEAR_OPINION:
            reach = min(reach, distance + _AFTER_OPINION)  # the negator has found its word
        # A corrected term means what the user said, whatever stands beside it.
        corrected = row >= 0 and terms.values[row, CORRECTED] > 0
        if previous != NO_PAIR and not corrected:
            out.pair[t] = join(previous, context.term[t] ^ int(out.negated[t]))
        previous = NO_PAIR if corrected else context.term[t]


@inlined
def _joins_praise(analysis: Analysis, terms: Weights, rows: Array, t: int, stop: int) -> bool:
    """Whether the "and" at `t` ends its clause with two words of praise: "not kind and helpful"."""
    ends = t + 2 == stop or (t + 2 < stop and analysis.tokens.kind[t + 2] != WORD)
    if not ends or min(rows[t - 1], rows[t + 1]) < 0 or analysis.context.width[t - 1] != 1:
        return False
    return bool(min(terms.values[rows[t - 1], SEED], terms.values[rows[t + 1], SEED]) >= _PRAISE)


@inlined
def _seed_strength(terms: Weights, row: int) -> float:
    return abs(float(terms.values[row, SEED])) if row >= 0 else 0.0


@inlined
def _fading(repeats: int) -> float:
    """What each use of a repeated word counts for. All of them together count for at most 3."""
    return 3.0 / (repeats + 2)


@kernel
def _list_pieces(
    tokens: Tokens, form_row: Array, of_known: bool, keys: Array, bounds: Array
) -> None:
    count = bounds[0] = 0
    for form in range(len(tokens.first_token)):
        token = tokens.first_token[form]
        start, end = tokens.letter_bounds[token], tokens.letter_bounds[token + 1]
        wanted = tokens.kind[token] == WORD and (of_known or form_row[form] < 0)
        if wanted and end - start <= _LONGEST_WORD_WITH_PIECES:
            for first in range(start - 1, end + 2 - SHORTEST_PIECE):
                key = EMPTY
                for i in range(first, min(first + LONGEST_PIECE, end + 1)):
                    key = mix(key, tokens.letters[i] if start <= i < end else _EDGE)
                    if i - first + 1 >= SHORTEST_PIECE:
                        keys[count] = key
                        count += 1
        bounds[form + 1] = count
