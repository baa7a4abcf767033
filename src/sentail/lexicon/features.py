"""What a model sees in a text: how much each term counts, its pairs, and its words' pieces."""

import math
from typing import NamedTuple

import numpy as np

from sentail.lexicon.model import CORRECTED, MASS, Model, Reading, Weights
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import EMPTY, find, join, mix
from sentail.text.scanner import EMOJI, WORD
from sentail.text.tokens import Tokens

NO_PAIR = -1
SHORTEST_PIECE, LONGEST_PIECE = 3, 5
_LONGEST_WORD_WITH_PIECES = 24
_EDGE = 32


class Features(NamedTuple):
    """One row a token."""

    row: Array  # of its term in the model, or -1
    amount: Array  # how much it counts; 0 for the later tokens of a phrase
    negated: Array
    pair: Array  # the key that it makes with the term before it
    scale: Array  # by text: the part of each amount that is due to the text's length


def features_of(analysis: Analysis, model: Model) -> Features:
    tokens = analysis.tokens
    count = len(tokens.key)
    features = Features(
        np.empty(count, np.int32),
        np.empty(count),
        np.empty(count, np.bool_),
        np.empty(count, np.int64),
        np.empty(len(tokens.arabic)),
    )
    by_form = np.empty((len(tokens.first_token), 2), np.int32)
    _measure(analysis, model.terms.weights, model.reading, by_form, features)
    return features


def pieces_of(tokens: Tokens) -> tuple[Array, Array]:
    """The keys of every form's pieces, and the bounds of each form among them."""
    keys = np.empty((LONGEST_PIECE - SHORTEST_PIECE + 1) * (len(tokens.letters) + 1), np.int64)
    bounds = np.empty(len(tokens.first_token) + 1, np.int32)
    _list_pieces(tokens, keys, bounds)
    return keys[: bounds[-1]], bounds


@inlined
def piece_share(pieces: int) -> float:
    """How much each piece of a word counts, so that a long word is no louder than a short one."""
    return 1.0 / math.sqrt(max(pieces, 1))


@kernel
def _measure(
    analysis: Analysis, terms: Weights, reading: Reading, by_form: Array, out: Features
) -> None:
    tokens, lemmas, context = analysis
    for form in range(len(by_form)):
        by_form[form, 0], by_form[form, 1] = find(terms.index, lemmas.key[form]), 0
    for text in range(len(out.scale)):
        start, stop = tokens.bounds[text], tokens.bounds[text + 1]
        previous = NO_PAIR
        for t in range(start, stop):
            form, width = tokens.form[t], context.width[t]
            row = by_form[form, 0] if width == 1 else find(terms.index, context.term[t])
            counted = width > 0 and (reading.in_context or tokens.kind[t] <= EMOJI)
            out.row[t], out.amount[t], out.pair[t] = row, 1.0 if counted else 0.0, NO_PAIR
            out.negated[t] = 0 < context.negation[t] <= reading.window
            by_form[form, 1] += width == 1
            if width > 0:  # a corrected term means what the user said, whatever stands beside it
                corrected = row >= 0 and terms.values[row, CORRECTED] > 0
                if previous != NO_PAIR and not corrected:
                    out.pair[t] = join(previous, context.term[t] ^ int(out.negated[t]))
                previous = NO_PAIR if corrected else context.term[t]
        mass = reading.floor
        for t in range(start, stop):
            if reading.in_context:
                repeats = by_form[tokens.form[t], 1] if context.width[t] == 1 else 1
                out.amount[t] *= context.emphasis[t] * _fading(repeats)
            row = out.row[t]
            mass += out.amount[t] * (terms.values[row, MASS] if row >= 0 else reading.plain_mass)
        scale = out.scale[text] = mass**-reading.power if mass > 0 else 0.0
        for t in range(start, stop):
            out.amount[t] *= scale
            by_form[tokens.form[t], 1] = 0


@inlined
def _fading(repeats: int) -> float:
    """A word said n times counts as 1 + ln n words."""
    return 1.0 if repeats == 1 else (1.0 + math.log(repeats)) / repeats


@kernel
def _list_pieces(tokens: Tokens, keys: Array, bounds: Array) -> None:
    count = bounds[0] = 0
    for form in range(len(tokens.first_token)):
        token = tokens.first_token[form]
        start, end = tokens.letter_bounds[token], tokens.letter_bounds[token + 1]
        if tokens.kind[token] == WORD and end - start <= _LONGEST_WORD_WITH_PIECES:
            for first in range(start - 1, end + 2 - SHORTEST_PIECE):
                key = EMPTY
                for i in range(first, min(first + LONGEST_PIECE, end + 1)):
                    key = mix(key, tokens.letters[i] if start <= i < end else _EDGE)
                    if i - first + 1 >= SHORTEST_PIECE:
                        keys[count] = key
                        count += 1
        bounds[form + 1] = count
