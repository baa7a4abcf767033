"""The parts that words play in a sentence. A language's grammar.txt assigns them by name.

Saved lexicons hold these numbers, so a new role goes at the end. Other modules ask by group.
"""

from typing import Any

import numpy as np

from sentail.text.kernels import Array, inlined

(
    PLAIN,  # also a phrase that only looks like negation: "no doubt"
    NEGATOR,  # not, nobody: negates the rest of its clause
    NEVER,  # a negator that a later DEGREE word turns into praise: "never been so happy"
    NEGATOR_OR_PRONOUN,  # negates, unless a word beside it shows that it means "what"
    WITHOUT,  # negates a few words, and undoes a negation that it stands in
    NON,  # the same, for one word
    CONTRAST,  # but: ends a clause, and what follows counts for more
    CONCESSION,  # although: opens a clause that counts for less
    CONDITION,  # if: opens a clause that is not asserted
    SUBORDINATOR,  # because: opens a clause
    AND,  # ends a negation but not its clause
    OR,  # carries a negation on to the next word, even out of a set phrase: "no fuss or delay"
    EXCEPT,  # ends a negation
    THAT,  # a negator after it undoes one before it
    INTENSIFIER,  # very: strengthens the next word
    DEGREE,  # so, such: an intensifier, see NEVER
    INTENSIFIER_AFTER,  # strengthens the word before it
    DOWNTONER,  # slightly
    DOWNTONER_AFTER,
    BEFORE_PRONOUN,  # a NEGATOR_OR_PRONOUN after it is a pronoun
    AFTER_PRONOUN,  # one before it asks or exclaims
    OBJECT,  # a pronoun that may stand inside a set phrase: "let me down"
    ABBREVIATION,  # a dot after it ends no sentence
    PAUSE,  # a comma: ends a clause
    FULL_STOP,  # ends a sentence
    # The rest matter to opinions alone, and are assigned in opinion-grammar.txt.
    MODAL,  # could, seen, ever: turns a negator beside or before it into a NEVER
    COMPARATIVE,  # better: escapes a NEVER, as in "could not be better"
    DETERMINER,  # this, their: the adjective after it is taken for granted, and so not negated
    FILLER,  # the, my, two: may stand inside a set phrase: "lost all my data"
    PEAK,  # record high: a phrase that is a rise, if a measure stands near
    TROUGH,  # lowest level: the same for a fall
    FOREIGN,  # une, nicht: a small word of another language
    COURTESY,  # thanks, best regards: praise only where nothing is complained of or asked
    REQUEST,  # please: what follows is not praised
    WISH,  # if only, was promised, used to be: what follows is not so
    FORMERLY,  # back then: what precedes is so no more
    EXCESS,  # too: a complaint, whatever the next word is
    EXCESS_AFTER,
    NAME,  # Joy: a name that is also a word
    TITLE,  # Dr, street: a NAME may follow
    PLACE,  # Street, Cape: the capitalised words around it are a name
    NAME_LINK,  # of: may stand inside a name
    OUT_OF,  # "/": may stand inside a rating
    RATING,  # stars, give: the figures near it are a rating
    NUMBERING,  # on, part: the figures after it are none
    COPULA,  # a pronoun that joins "what pleased me" to the thing that did
    NEGATOR_AFTER,  # negates the nearest opinion before it
    NEGATOR_EITHER,  # a NEGATOR, and a NEGATOR_AFTER where no opinion follows: "I like it not"
) = range(48)

ROLES_BY_NAME = {
    name.lower().replace("_", "-"): role
    for name, role in globals().items()
    if name.isupper() and isinstance(role, int)
}


def group(*roles: int) -> int:
    """A set of roles, for `among` and `mask`. Groups combine with |."""
    return sum(1 << role for role in set(roles))


CLAUSE_NEGATORS = group(NEGATOR, NEVER, NEGATOR_OR_PRONOUN, NEGATOR_EITHER)
WORD_NEGATORS = group(WITHOUT, NON)
NEGATORS = CLAUSE_NEGATORS | WORD_NEGATORS
TRAILING_NEGATORS = group(NEGATOR_AFTER, NEGATOR_EITHER)
CLAUSE_OPENERS = group(CONTRAST, CONCESSION, CONDITION, SUBORDINATOR)
CONNECTIVES = CLAUSE_OPENERS | group(AND, OR, EXCEPT, THAT)
BREAKS = group(PAUSE, FULL_STOP)
GRADES = group(INTENSIFIER, DEGREE, INTENSIFIER_AFTER, DOWNTONER, DOWNTONER_AFTER)
RECORDS = group(PEAK, TROUGH)
# These may stand inside a set phrase.
SMALL_WORDS = group(OBJECT, DETERMINER, FILLER, COMPARATIVE, BEFORE_PRONOUN, COPULA)
CONTENT = group(PLAIN, COURTESY, NAME, TITLE, PLACE, RATING)
ORDINARY = CONTENT | group(REQUEST, FORMERLY, NAME_LINK, NUMBERING)  # no part in scope


@inlined
def among(role: int, roles: int) -> bool:
    """Whether a role is in a group."""
    return (1 << role) & roles != 0


@inlined
def with_role(roles: int, role: int, wanted: Any) -> int:
    """A group, with one more role if `wanted`."""
    return roles | int(wanted) << role


def mask(by_token: Array, roles: int) -> Array:
    """Whether each role of a uint8 array is in a group."""
    return np.asarray((1 << by_token.astype(np.int64)) & roles != 0)
