"""Sentences and clauses, and how much each word counts: contrast, concession and degree."""

import numpy as np

from sentail.text import roles
from sentail.text.kernels import Array, inlined
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import PUNCTUATION, STARTS_LINE, STRETCHED, WORD
from sentail.text.scope.context import Context, is_break
from sentail.text.tokens import Tokens, owners
from sentail.text.traits import JOINED

_STRONGER, _WEAKER, _STRETCHED = 1.4, 0.65, 1.2
_BEFORE_CONTRAST, _AFTER_CONTRAST, _CONCEDED, _CONDITIONAL = 0.6, 1.25, 0.6, 0.7


@inlined
def mark_clauses(tokens: Tokens, start: int, stop: int, out: Context) -> None:
    """Number clauses and sentences, and weigh each clause against the rest of its sentence."""
    clause = sentence = 0
    ended = False
    unweighed, sentence_weight, clause_weight = start, 1.0, 1.0
    for t in range(start, stop):
        role, before = out.role[t], out.role[t - 1] if t > start else roles.PLAIN
        closing = (
            tokens.kind[t] == PUNCTUATION and t > start and tokens.start[t] == tokens.end[t - 1]
        )
        if t > start and ((ended and not closing) or tokens.style[t] & STARTS_LINE):
            sentence, clause, ended = sentence + 1, clause + 1, False
            unweighed, sentence_weight, clause_weight = t, 1.0, 1.0
        elif t > start and (is_break(before) or roles.among(role, roles.CLAUSE_OPENERS)):
            clause, clause_weight = clause + 1, 1.0
        if role == roles.CONTRAST:
            for earlier in range(unweighed, t):
                out.emphasis[earlier] *= _BEFORE_CONTRAST
            unweighed, sentence_weight = t, _AFTER_CONTRAST
        elif role == roles.CONCESSION:
            clause_weight = _CONCEDED
        elif role == roles.CONDITION:
            clause_weight = _CONDITIONAL
        ended |= role == roles.FULL_STOP
        out.clause[t], out.sentence[t] = clause, sentence
        out.emphasis[t] = sentence_weight * clause_weight


def opinion_clauses(tokens: Tokens, lemmas: Lemmas, context: Context, opinions: Array) -> Array:
    """Each token's clause, as int32, with one more at an "and" where the opinion turns.

    `opinions` is 1, -1 or 0 by token. "Great food and rude waiters" has two clauses, and "cold
    fish and chips" has one.
    """
    text = owners(tokens.bounds)
    opens = (np.diff(context.clause, prepend=-1) != 0) | (np.diff(text, prepend=-1) != 0)
    is_and = (context.role == roles.AND) | (lemmas.traits[tokens.form] & JOINED != 0)
    firsts = np.flatnonzero(opens | (is_and & (context.width > 0)))
    signs = np.sign(np.add.reduceat(opinions, firsts)) if len(firsts) else firsts
    firsts, signs = firsts[signs != 0], signs[signs != 0]
    opens[firsts[1:][(signs[1:] != signs[:-1]) & (np.diff(opens.cumsum()[firsts]) == 0)]] = True
    numbers = opens.cumsum(dtype=np.int32)
    return np.asarray(numbers - numbers[tokens.bounds[text]])


@inlined
def mark_degree(tokens: Tokens, start: int, stop: int, out: Context) -> None:
    pending, previous = 1.0, -1
    for t in range(start, stop):
        role = out.role[t]
        if out.width[t] == 0:
            continue
        if tokens.style[t] & STRETCHED:
            out.emphasis[t] *= _STRETCHED
        if role == roles.INTENSIFIER or role == roles.DEGREE:
            # "Not very good" is no worse than "not good".
            pending = 1.0 if out.negation[t] else _STRONGER
        elif role == roles.DOWNTONER:
            pending = _WEAKER
        elif role == roles.INTENSIFIER_AFTER or role == roles.DOWNTONER_AFTER:
            if previous >= 0 and not out.negation[t]:
                out.emphasis[previous] *= _STRONGER if role == roles.INTENSIFIER_AFTER else _WEAKER
            previous = -1
        else:
            is_word = tokens.kind[t] == WORD
            out.emphasis[t] *= pending if is_word else 1.0
            pending, previous = 1.0, t if is_word else -1
