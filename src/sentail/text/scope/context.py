"""What is known of each token once its neighbours are read."""

from typing import NamedTuple

from sentail.text import roles
from sentail.text.kernels import Array, inlined
from sentail.text.keys import Index


class Grammar(NamedTuple):
    """A vocabulary's set phrases, and the settings of its language that bear on scope."""

    phrases: Index
    phrase_roles: Array  # uint8
    negating_affix: int  # a key, or EMPTY
    than: int  # a key, or EMPTY
    head_first: bool
    affix_negates_clause: bool


class Context(NamedTuple):
    """One row a token. A set phrase is one *term*, held by its first token."""

    term: Array  # int64: the key of its word or phrase
    width: Array  # uint8: how many tokens the term takes; 0 for the later tokens of a phrase
    role: Array  # uint8
    negation: Array  # uint8: 0, or how many words back its negator stands
    emphasis: Array  # float64: 1 for an ordinary word
    clause: Array  # int32, numbered from 0 in each text
    sentence: Array  # int32, likewise
    roles_present: Array  # int64, by text: a group of at least the roles that it holds


@inlined
def is_break(role: int) -> bool:
    return roles.among(role, roles.BREAKS)
