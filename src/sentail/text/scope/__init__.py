"""Reads tokens in context: set phrases, trends, sentences, clauses, negation and emphasis."""

from sentail.text import roles
from sentail.text.kernels import kernel
from sentail.text.lemmas import Lemmas
from sentail.text.scope.clauses import mark_clauses, mark_degree
from sentail.text.scope.context import Context, Grammar, is_break
from sentail.text.scope.negation import MAY_NEGATE, mark_negation
from sentail.text.scope.ratings import join_ratings
from sentail.text.scope.terms import (
    LONGEST_PHRASE,
    UNFINISHED,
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
    "Grammar",
    "extend_phrase",
    "is_break",
    "read_context",
]


@kernel
def read_context(tokens: Tokens, lemmas: Lemmas, grammar: Grammar, out: Context) -> None:
    for text in range(len(tokens.bounds) - 1):
        start, stop = tokens.bounds[text], tokens.bounds[text + 1]
        present = out.roles_present[text] = find_terms(tokens, lemmas, grammar, start, stop, out)
        settle_roles(tokens, lemmas, start, stop, out)
        if roles.among(roles.OUT_OF, present):
            join_ratings(tokens, start, stop, out)
        if present & roles.RECORDS:
            join_trends(tokens, lemmas, grammar, text, out)
        mark_clauses(tokens, start, stop, out)
        if present & MAY_NEGATE:
            mark_negation(tokens, lemmas, grammar, start, stop, out)
        if present & roles.GRADES:
            mark_degree(tokens, start, stop, out)
