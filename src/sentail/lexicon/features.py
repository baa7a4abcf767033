"""What a model sees in a text: how much each term counts, its pairs, and its words' pieces."""

from typing import NamedTuple

import numpy as np

from sentail.lexicon.model import SEED, Features, Scorer, is_corrected
from sentail.lexicon.rules import apply_rules
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import EMPTY, find, join, mix
from sentail.text.scanner import EMOJI, WORD
from sentail.text.scope.negation import CLEAR_OPINION, narrow_negation
from sentail.text.tokens import Tokens

NO_PAIR = -1
SHORTEST_PIECE, LONGEST_PIECE = 3, 5
_LONGEST_WORD_WITH_PIECES = 24
_EDGE, _MUTED = 32, 1


class Pieces(NamedTuple):
    keys: Array  # int64
    bounds: Array  # int32, one more than the forms: where the pieces of each lie


@inlined
def features_of(analysis: Analysis, scorer: Scorer) -> Features:
    count, forms = len(analysis.tokens.key), len(analysis.tokens.first_token)
    features = Features(
        np.empty(count, np.int32),
        np.empty(count, np.float64),
        np.empty(count, np.float64),
        np.empty(count, np.float64),
        np.empty(count, np.bool_),
        np.empty(count, np.int64),
        np.empty(forms, np.int32),
        np.empty(len(analysis.tokens.bounds) - 1, np.float64),
    )
    _measure(analysis, scorer, np.zeros(forms, np.int32), features)
    return features


@inlined
def pieces_of(tokens: Tokens, features: Features, of_known: bool) -> Pieces:
    """The runs of letters in each form, or in each that has no entry."""
    keys = np.empty((LONGEST_PIECE - SHORTEST_PIECE + 1) * (len(tokens.letters) + 1), np.int64)
    bounds = np.empty(len(tokens.first_token) + 1, np.int32)
    _list_pieces(tokens, features.form_row, of_known, keys, bounds)
    return Pieces(keys[: bounds[-1]], bounds)


@kernel
def _measure(analysis: Analysis, scorer: Scorer, repeats: Array, out: Features) -> None:
    (tokens, lemmas, context), terms, weighting = analysis, scorer.terms, scorer.weighting
    for form in range(len(repeats)):
        out.form_row[form] = find(terms.lookup, lemmas.key[form])
    for text in range(len(out.scale)):
        start, stop = tokens.bounds[text], tokens.bounds[text + 1]
        for t in range(start, stop):
            alone = context.width[t] == 1
            row = out.form_row[tokens.form[t]] if alone else find(terms.lookup, context.term[t])
            out.row[t], out.polarity[t] = row, terms.values[row, SEED] if row >= 0 else 0.0
            out.amount[t] = out.pair_amount[t] = context.emphasis[t] * (context.width[t] > 0)
            repeats[tokens.form[t]] += alone
        narrow_negation(tokens, context, out.polarity, weighting.window, text, out.negated)
        if weighting.in_context:
            apply_rules(analysis, terms, text, out)
        _pair_terms(analysis, scorer, start, stop, out)
        mass, thinning = weighting.floor, min(1.0, weighting.usual_length / max(stop - start, 1))
        for t in range(start, stop):
            if weighting.in_context:
                strength = abs(out.polarity[t])
                share = _fading(repeats[tokens.form[t]] if context.width[t] == 1 else 1)
                share *= 1.0 if strength >= CLEAR_OPINION else thinning
                out.amount[t] *= share
                out.pair_amount[t] *= share
                mass += out.amount[t] * strength
            else:
                out.amount[t] = 1.0 if context.width[t] > 0 and tokens.kind[t] <= EMOJI else 0.0
            mass += out.amount[t] * weighting.plain_mass
        scale = out.scale[text] = mass**-weighting.power if mass > 0 else 0.0
        for t in range(start, stop):
            out.amount[t] *= scale
            out.pair_amount[t] *= scale
            repeats[tokens.form[t]] = 0


@inlined
def _pair_terms(analysis: Analysis, scorer: Scorer, start: int, stop: int, out: Features) -> None:
    """A term that a rule has muted pairs with nothing, but a corpus may rate it as muted."""
    context, previous = analysis.context, NO_PAIR
    for t in range(start, stop):
        out.pair[t] = NO_PAIR
        if context.width[t] > 0:
            is_apart = is_corrected(scorer.terms, out.row[t]) or out.amount[t] == 0
            if previous != NO_PAIR and not is_apart:
                out.pair[t] = join(previous, context.term[t] ^ int(out.negated[t]))
            elif out.amount[t] == 0 and scorer.weighting.pieces_of_known:
                out.pair[t] = join(_MUTED, context.term[t])
            previous = NO_PAIR if is_apart else context.term[t]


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
