"""Reads tokens in context: set phrases, trends, clauses, negation and emphasis."""

from sentail.text import roles
from sentail.text.kernels import kernel
from sentail.text.lemmas import Lemmas
from sentail.text.scope.context import Context, is_break
from sentail.text.scope.emphasis import mark_clauses, mark_degree
from sentail.text.scope.negation import MAY_NEGATE, mark_negation
from sentail.text.scope.terms import (
    LONGEST_PHRASE,
    UNFINISHED,
    Phrases,
    extend_phrase,
    find_terms,
    settle_roles,
)
from sentail.text.scope.trends import join_trends
from sentail.text.tokens import Tokens

__all__ = [
    "LONGEST_PHRASE",
    "UNFINISHED",
    "Context",
    "Phrases",
    "extend_phrase",
    "is_break",
    "read_context",
]

_MOVES = 1 << roles.PEAK | 1 << roles.TROUGH
_GRADES = sum(1 << role for role in range(roles.INTENSIFIER, roles.DOWNTONER_AFTER + 1))


@kernel
def read_context(tokens: Tokens, lemmas: Lemmas, phrases: Phrases, out: Context) -> None:
    for text in range(len(tokens.bounds) - 1):
        start, stop = tokens.bounds[text], tokens.bounds[text + 1]
        present = find_terms(tokens, lemmas, phrases, start, stop, out)
        settle_roles(tokens, lemmas, start, stop, out)
        if present & _MOVES:
            join_trends(tokens, lemmas, text, out)
        mark_clauses(tokens, start, stop, out)
        if present & MAY_NEGATE:
            mark_negation(tokens, lemmas, start, stop, out)
        if present & _GRADES:
            mark_degree(tokens, start, stop, out)
