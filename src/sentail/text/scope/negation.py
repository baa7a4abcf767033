"""How far each negator reaches."""

from sentail.text import roles
from sentail.text.kernels import Array, inlined
from sentail.text.keys import EMPTY
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import EMOJI, NUMBER, STARTS_LINE, WORD
from sentail.text.scope.context import Context, Grammar
from sentail.text.tokens import Tokens
from sentail.text.traits import JOINED

_COMMA = ord(",")
MAY_NEGATE = roles.NEGATORS | roles.group(roles.OR)
_ENDS_LOOK_BACK = roles.CONNECTIVES | roles.TRAILING_NEGATORS
_REST_OF_CLAUSE, _FEW_WORDS = 250, 3
_LONGEST_LIST, _LONGEST_ITEM = 12, 2
CLEAR_OPINION = 0.4  # the strength of a polarity that is an opinion by itself
_PRAISE, _SUPERLATIVE = 0.3, 1.4


@inlined
def mark_negation(
    tokens: Tokens, lemmas: Lemmas, grammar: Grammar, start: int, stop: int, out: Context
) -> None:
    distance = reach = 0  # a negation is open while distance < reach
    embedded = never = False
    list_end = -1
    for t in range(start, stop):
        role = out.role[t]
        if out.width[t] == 0:
            out.negation[t] = out.negation[t - 1]
            continue
        if (distance >= reach) & (out.negation[t] == 0) & (not roles.among(role, MAY_NEGATE)):
            continue
        traits = lemmas.traits[tokens.form[t]]
        if role == roles.PAUSE and 0 < distance < reach and t > list_end:
            list_end = _end_of_list(tokens, t, stop, out)
        if role == roles.PAUSE and t < list_end:
            distance = 0
        new_clause = t > max(start, list_end) and out.clause[t] != out.clause[t - 1]
        coordinated = role == roles.AND or role == roles.EXCEPT or traits & JOINED
        never |= role == roles.MODAL
        compares = never and distance < reach and _compares(tokens, lemmas, grammar, t, stop)
        for before in range(max(start, t - distance - 1), t if compares else start):
            out.emphasis[before] = 0  # "could not have picked a better one" denies nothing
        out.emphasis[t] *= _SUPERLATIVE if compares else 1.0
        is_praise = compares or (never and role == roles.DEGREE)
        if new_clause or coordinated or is_praise or tokens.kind[t] == EMOJI:
            reach = 0
        is_open, self_negated = distance < reach, out.negation[t] > 0
        out.negation[t] = 0
        if roles.among(role, roles.NEGATORS):
            # "Not without charm" and "not true that it isn't" cancel, unlike "don't know nothing".
            cancels = is_open and (embedded or roles.among(role, roles.WORD_NEGATORS))
            span = (
                1 if role == roles.NON else _FEW_WORDS if role == roles.WITHOUT else _REST_OF_CLAUSE
            )
            distance, reach, embedded = 0, 0 if cancels else span, False
            never = role == roles.NEVER or lemmas.role[tokens.form[t]] == roles.NEGATOR_OR_PRONOUN
            never |= t > start and out.role[t - 1] == roles.MODAL
            continue
        if self_negated and not grammar.affix_negates_clause:
            distance, reach, is_open = 0, 0 if is_open else 1, not is_open  # "not unkind"
        elif self_negated:
            distance, reach, embedded, never, is_open = 0, _REST_OF_CLAUSE, False, True, True
        if role == roles.OR and t > start and _ends_negative_phrase(tokens, lemmas, out, t - 1):
            distance, reach, embedded, never, is_open = 0, _FEW_WORDS, False, False, True
        elif role == roles.OR and is_open:
            distance = 0
        if is_open and tokens.kind[t] <= NUMBER:
            distance += 1
            granted = distance > 2 and out.role[t - 1] == roles.DETERMINER and t + 1 < stop
            if not (granted and roles.among(out.role[t + 1], roles.ORDINARY)):
                out.negation[t] = distance
            embedded |= role == roles.THAT


@inlined
def narrow_negation(
    tokens: Tokens, context: Context, polarity: Array, window: int, text: int, negated: Array
) -> None:
    """Mark the tokens whose opinion a negator reverses, given each term's polarity.

    It reaches `window` words, or one word past the first opinion that it meets.
    """
    start, stop = tokens.bounds[text], tokens.bounds[text + 1]
    reach, carried_to = window, -1
    for t in range(start, stop):
        distance = context.negation[t]
        reach = window if distance <= 1 else reach
        if context.role[t] == roles.AND and t > start and negated[t - 1]:
            # "Not kind and helpful": two words of praise that end their clause.
            ends = t + 2 == stop or (t + 2 < stop and tokens.kind[t + 2] != WORD)
            is_pair = ends and context.width[t - 1] == 1
            carried_to = (
                t + 1 if is_pair and min(polarity[t - 1], polarity[t + 1]) >= _PRAISE else -1
            )
        negated[t] = 0 < distance <= reach or t <= carried_to
        if negated[t] and context.width[t] and abs(polarity[t]) >= CLEAR_OPINION:
            reach = min(reach, distance + 1)
    for t in range(start, stop if context.roles_present[text] & roles.TRAILING_NEGATORS else start):
        role = context.role[t]
        if role == roles.NEGATOR_AFTER or (
            role == roles.NEGATOR_EITHER and not _negates_ahead(context, polarity, negated, t, stop)
        ):
            _negate_back(tokens, context, polarity, window, start, t, negated)


@inlined
def _negates_ahead(context: Context, polarity: Array, negated: Array, t: int, stop: int) -> bool:
    for ahead in range(t + context.width[t], stop):
        if not negated[ahead]:
            break
        if context.width[ahead] and polarity[ahead] != 0:
            return True
    return False


@inlined
def _negate_back(
    tokens: Tokens, context: Context, polarity: Array, window: int, start: int, t: int, out: Array
) -> None:
    """Mark all from the nearest opinion before the negator at `t`, or else just the last term."""
    first, terms = t, 0
    for before in range(t - 1, start - 1, -1):
        if context.width[before] == 0:
            continue
        is_apart = context.clause[before] != context.clause[t] or tokens.kind[before] > NUMBER
        if is_apart or terms == window or roles.among(context.role[before], _ENDS_LOOK_BACK):
            break
        terms += 1
        if polarity[before] != 0 or terms == 1:
            first = before
        if polarity[before] != 0:
            break
    for inside in range(first, t):
        out[inside] = True


@inlined
def _compares(tokens: Tokens, lemmas: Lemmas, grammar: Grammar, t: int, stop: int) -> bool:
    """In some languages a comparative with no "than" is a superlative: "it was not the best"."""
    if lemmas.role[tokens.form[t]] != roles.COMPARATIVE:
        return False
    following = lemmas.key[tokens.form[t + 1]] if t + 1 < stop else EMPTY
    return bool(grammar.than == EMPTY or grammar.than == following)


@inlined
def _end_of_list(tokens: Tokens, comma: int, stop: int, out: Context) -> int:
    """Where "or" closes a list of short items, as in "no bugs, crashes or delays"; or else -1."""
    words = 0
    for t in range(comma, min(stop, comma + _LONGEST_LIST)):
        if out.role[t] == roles.OR and t > comma + 1:
            return t
        is_comma = tokens.letters[tokens.letter_bounds[t]] == _COMMA
        words = 0 if is_comma else words + 1
        is_item = (
            roles.among(out.role[t], roles.ORDINARY)
            and tokens.kind[t] == WORD
            and words <= _LONGEST_ITEM
        )
        if not (is_comma or is_item) or tokens.style[t] & STARTS_LINE:
            break
    return -1


@inlined
def _ends_negative_phrase(tokens: Tokens, lemmas: Lemmas, out: Context, t: int) -> bool:
    while out.width[t] == 0:
        t -= 1
        if roles.among(lemmas.role[tokens.form[t]], roles.NEGATORS):
            return True
    return False
