"""Reads tokens in context: set phrases, trends, clauses, negation and emphasis."""

from sentail.text.kernels import kernel
from sentail.text.lemmas import Lemmas
from sentail.text.scope.context import Context
from sentail.text.scope.emphasis import mark_clauses, mark_degree
from sentail.text.scope.negation import mark_negation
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

__all__ = ["LONGEST_PHRASE", "UNFINISHED", "Context", "Phrases", "extend_phrase", "read_context"]


@kernel
def read_context(tokens: Tokens, lemmas: Lemmas, phrases: Phrases, out: Context) -> None:
    for text in range(len(tokens.bounds) - 1):
        start, stop = tokens.bounds[text], tokens.bounds[text + 1]
        find_terms(tokens, lemmas, phrases, start, stop, out)
        settle_roles(tokens, lemmas, start, stop, out)
        join_trends(tokens, lemmas, text, out)
        mark_clauses(tokens, start, stop, out)
        mark_negation(tokens, lemmas, start, stop, out)
        mark_degree(tokens, start, stop, out)
