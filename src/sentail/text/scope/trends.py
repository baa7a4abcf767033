"""Reads a measure and its movement as one term: "profits fell" is bad news, "costs fell" good.

Only a vocabulary whose forms carry these traits finds any. The shipped lexicons' vocabularies do.
"""

from sentail.text import roles
from sentail.text.kernels import inlined
from sentail.text.keys import key_of
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import EMOJI, STARTS_LINE
from sentail.text.scope.context import Context, Grammar, is_break
from sentail.text.tokens import Tokens
from sentail.text.traits import (
    BOUNDARY,
    FALL,
    HARM,
    HIGH,
    JOINED,
    LOW,
    MEND,
    PRICE,
    RISE,
    UNWANTED,
    WANTED,
    measure_of,
    movement_of,
    moves,
)

# A trend or a rating counts as one of these terms, whose weights a lexicon holds like any other's.
SPELLINGS = {key_of(picture): picture for picture in "📈📉📊👍👎"}
_GOOD_NEWS, _BAD_NEWS, _BOTH_WAYS, GOOD_RATING, BAD_RATING = SPELLINGS
_JOINING = roles.group(roles.AND, roles.OR)
_OPPOSITE_WAYS = (RISE, FALL), (FALL, RISE), (HIGH, LOW), (LOW, HIGH)
_OPPOSITE_MEASURES = (WANTED, UNWANTED), (UNWANTED, WANTED)
_BACK, _AHEAD = 7, 4  # how many tokens from a movement its measure may stand
_LEVEL_BACK, _LEVEL_AHEAD = 3, 1  # and from "high" or "low"
_ECHO_BACK = 12  # and how far before a record its trend may start


@inlined
def join_trends(tokens: Tokens, lemmas: Lemmas, grammar: Grammar, text: int, out: Context) -> None:
    start, stop = tokens.bounds[text], tokens.bounds[text + 1]
    _join_opposites(tokens, lemmas, start, stop, out)
    # In "sales growth slowed", growth is the measure. So such words move last.
    for may_be_measure in (False, True):
        waiting = False
        for t in range(start, stop):
            traits = lemmas.traits[tokens.form[t]]
            is_extreme = roles.among(out.role[t], roles.RECORDS)
            if is_extreme | (moves(traits) & (out.width[t] == 1)):
                if is_extreme:
                    traits = RISE if out.role[t] == roles.PEAK else FALL
                if may_be_measure or not measure_of(traits):
                    _join(tokens, lemmas, grammar, text, t, movement_of(traits), out)
                else:
                    waiting = True
        if not waiting:
            break


@inlined
def _join_opposites(tokens: Tokens, lemmas: Lemmas, start: int, stop: int, out: Context) -> None:
    """To speak of "gains and losses" or "rises and falls" is no news either way."""
    for t in range(start + 1, stop):
        traits = lemmas.traits[tokens.form[t]]
        first = (
            t - 2 if roles.among(out.role[t - 1], _JOINING) else t - 1 if traits & JOINED else -1
        )
        if first < start or out.width[first] != 1 or out.width[t] != 1:
            continue
        other = lemmas.traits[tokens.form[first]]
        is_pair = (movement_of(other), movement_of(traits)) in _OPPOSITE_WAYS
        is_pair |= (measure_of(other), measure_of(traits)) in _OPPOSITE_MEASURES and moves(traits)
        if is_pair:
            for inside in range(first, t + 1):
                out.role[inside], out.width[inside] = roles.PLAIN, 0
            out.term[first], out.width[first] = _BOTH_WAYS, t + 1 - first


@inlined
def _join(
    tokens: Tokens, lemmas: Lemmas, grammar: Grammar, text: int, t: int, movement: int, out: Context
) -> None:
    """Make one term of the movement at `t`, its nearest measure and the words between them."""
    is_level = movement in (HIGH, LOW)
    measure, nearest, other = 0, _BACK + 1, t
    for step in (1, -1):
        if step > 0:
            reach = _LEVEL_AHEAD if is_level else _AHEAD
        else:
            reach = _LEVEL_BACK if is_level else _BACK
        found, distance, place = _measure(tokens, lemmas, grammar, text, t, step, reach, out)
        if found and distance < nearest:
            measure, nearest, other = found, distance, place
    if not measure:
        if out.width[t] > 1:
            _echo(tokens.bounds[text], t, out)
        return
    first, last = min(t, other), max(t, other)
    end, negated = last + out.width[last], False
    for inside in range(first, end):
        if out.width[inside]:
            negated |= out.negation[inside] > 0 or _negates(out.role[inside])
        out.role[inside], out.width[inside] = roles.PLAIN, 0
    rises = movement in (RISE, HIGH)
    good = movement == MEND or (movement != HARM and rises == (measure == WANTED))
    out.term[first] = _GOOD_NEWS if good else _BAD_NEWS
    out.width[first], out.negation[first] = end - first, negated


@inlined
def _echo(start: int, t: int, out: Context) -> None:
    """In "costs fell to a record low", the record at `t` is the same news as the fall."""
    for before in range(t - 1, max(start, t - _ECHO_BACK) - 1, -1):
        if is_break(out.role[before]) or out.role[before] == roles.CONTRAST:
            return
        if out.width[before] and out.term[before] in (_GOOD_NEWS, _BAD_NEWS):
            out.term[t], out.role[t] = out.term[before], roles.PLAIN
            return


@inlined
def _measure(
    tokens: Tokens,
    lemmas: Lemmas,
    grammar: Grammar,
    text: int,
    t: int,
    step: int,
    reach: int,
    out: Context,
) -> tuple[int, int, int]:
    """The kind of measure on one side of `t`, how far off it is, and where it ends."""
    measure = nearest = 0
    place = t
    for distance in range(1, reach + 2):
        at = t + step * distance
        if not tokens.bounds[text] <= at < tokens.bounds[text + 1]:
            break
        later = max(at, at - step)
        if tokens.style[later] & STARTS_LINE or lemmas.traits[tokens.form[later]] & JOINED:
            break
        if out.width[at] == 0:
            continue
        kind = _kind(tokens, lemmas, at, out)
        if kind == BOUNDARY or (distance > reach and not measure):
            break
        if kind and not measure:
            measure, nearest, place = kind, distance, at
        elif kind:
            # "Sales tax" has its head last; "cost of sales" has it first.
            head_is_last = abs(at - place) == 1 and not grammar.head_first
            if measure == PRICE or (kind != PRICE and head_is_last == (step > 0)):
                measure = kind
            if step < 0 or at - place == 1:
                place = at
        elif measure and step > 0:
            break
    return measure, nearest, place


@inlined
def _kind(tokens: Tokens, lemmas: Lemmas, t: int, out: Context) -> int:
    """The measure that a term names, BOUNDARY if it ends the search for one, or else 0."""
    role, width = out.role[t], out.width[t]
    divides = roles.among(role, roles.WORD_NEGATORS | roles.CONNECTIVES | roles.BREAKS)
    if divides or tokens.kind[t] == EMOJI or width > 2:
        return BOUNDARY
    measure = 0
    for word in range(t, t + width):
        traits = lemmas.traits[tokens.form[word]]
        is_bare_movement = movement_of(traits) and not measure_of(traits)
        if is_bare_movement or (width > 1 and _negates(lemmas.role[tokens.form[word]])):
            return 0 if _negates(role) else BOUNDARY
        measure = measure or measure_of(traits)
    is_settled = width > 1 and role == roles.PLAIN and not measure
    return BOUNDARY if is_settled or out.term[t] in (_GOOD_NEWS, _BAD_NEWS) else measure


@inlined
def _negates(role: int) -> bool:
    return roles.among(role, roles.CLAUSE_NEGATORS)
