"""What is known of each token once its neighbours are read."""

from typing import NamedTuple

from sentail.text import roles
from sentail.text.kernels import Array, inlined


class Context(NamedTuple):
    """One row a token. A set phrase is one *term*, held by its first token."""

    term: Array  # the key of its word or phrase
    width: Array  # how many tokens the term takes; 0 for the later tokens of a phrase
    role: Array
    negation: Array  # 0, or how many words back its negator stands
    emphasis: Array  # 1 for an ordinary word
    clause: Array  # numbered from 0 in each text
    sentence: Array


@inlined
def is_break(role: int) -> bool:
    return roles.PAUSE <= role <= roles.FULL_STOP
