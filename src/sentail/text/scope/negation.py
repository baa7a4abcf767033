"""How far each negator reaches."""

from sentail.text import roles
from sentail.text.kernels import inlined
from sentail.text.keys import EMPTY, mix
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import EMOJI, NUMBER, STARTS_LINE, WORD
from sentail.text.scope.context import Context
from sentail.text.tokens import Tokens

_THAN = mix(mix(EMPTY, ord("م")), ord("ن"))
_COMMA = ord(","), ord("،")
MAY_NEGATE = sum(1 << role for role in (*range(roles.NEGATOR, roles.NON + 1), roles.OR))
_REST_OF_CLAUSE, _FEW_WORDS = 250, 3
_LONGEST_LIST, _LONGEST_ITEM = 12, 2


@inlined
def mark_negation(tokens: Tokens, lemmas: Lemmas, start: int, stop: int, out: Context) -> None:
    distance = reach = 0  # a negation is open while distance < reach
    embedded = never = False
    list_end = -1
    for t in range(start, stop):
        role = out.role[t]
        if out.width[t] == 0:
            out.negation[t] = out.negation[t - 1]
            continue
        if (distance >= reach) & (out.negation[t] == 0) & ((1 << role) & MAY_NEGATE == 0):
            continue
        traits = lemmas.traits[tokens.form[t]]
        if role == roles.PAUSE and 0 < distance < reach and t > list_end:
            list_end = _end_of_list(tokens, t, stop, out)
        if role == roles.PAUSE and t < list_end:
            distance = 0
        new_clause = t > max(start, list_end) and out.clause[t] != out.clause[t - 1]
        coordinated = role == roles.AND or role == roles.EXCEPT or traits & roles.JOINED
        never |= role == roles.WITNESS
        peerless = never and (role == roles.DEGREE or _compares(tokens, lemmas, t, stop))
        if new_clause or coordinated or peerless or tokens.kind[t] == EMOJI:
            reach = 0
        is_open, self_negated = distance < reach, out.negation[t] > 0
        out.negation[t] = 0
        if roles.NEGATOR <= role <= roles.NON:
            # "Not without charm" and "not true that it isn't" cancel, unlike "don't know nothing".
            cancels = is_open and (embedded or role >= roles.WITHOUT)
            span = (
                1 if role == roles.NON else _FEW_WORDS if role == roles.WITHOUT else _REST_OF_CLAUSE
            )
            distance, reach, embedded = 0, 0 if cancels else span, False
            never = role == roles.NEVER or lemmas.role[tokens.form[t]] == roles.MA
            never |= t > start and out.role[t - 1] == roles.WITNESS
            continue
        if self_negated:
            distance, reach, embedded, never, is_open = 0, _REST_OF_CLAUSE, False, True, True
        if role == roles.OR and t > start and _ends_negative_phrase(tokens, lemmas, out, t - 1):
            distance, reach, embedded, never, is_open = 0, _FEW_WORDS, False, False, True
        elif role == roles.OR and is_open:
            distance = 0
        if is_open and tokens.kind[t] <= NUMBER:
            distance += 1
            granted = distance > 2 and out.role[t - 1] == roles.POINTER and t + 1 < stop
            if not (granted and out.role[t + 1] == roles.PLAIN):
                out.negation[t] = distance
            embedded |= role == roles.THAT


@inlined
def _compares(tokens: Tokens, lemmas: Lemmas, t: int, stop: int) -> bool:
    """Without من after it, an Arabic comparative is a superlative: "it was not the best"."""
    if lemmas.role[tokens.form[t]] != roles.COMPARATIVE:
        return False
    is_latin = tokens.letters[tokens.letter_bounds[t]] < 128
    return bool(is_latin or (t + 1 < stop and lemmas.key[tokens.form[t + 1]] == _THAN))


@inlined
def _end_of_list(tokens: Tokens, comma: int, stop: int, out: Context) -> int:
    """Where "or" closes a list of short items, as in "no bugs, crashes or delays"; or else -1."""
    words = 0
    for t in range(comma, min(stop, comma + _LONGEST_LIST)):
        if out.role[t] == roles.OR and t > comma + 1:
            return t
        is_comma = tokens.letters[tokens.letter_bounds[t]] in _COMMA
        words = 0 if is_comma else words + 1
        is_item = out.role[t] == roles.PLAIN and tokens.kind[t] == WORD and words <= _LONGEST_ITEM
        if not (is_comma or is_item) or tokens.style[t] & STARTS_LINE:
            break
    return -1


@inlined
def _ends_negative_phrase(tokens: Tokens, lemmas: Lemmas, out: Context, t: int) -> bool:
    while out.width[t] == 0:
        t -= 1
        if roles.NEGATOR <= lemmas.role[tokens.form[t]] <= roles.WITHOUT:
            return True
    return False
