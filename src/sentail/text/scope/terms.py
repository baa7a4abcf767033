"""Finds set phrases, and settles the roles that depend on a neighbour."""

from typing import NamedTuple

from sentail.text import roles
from sentail.text.kernels import Array, inlined
from sentail.text.keys import EMPTY, Index, find, join, mix
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import STARTS_LINE, WORD
from sentail.text.scope.context import Context, is_break
from sentail.text.tokens import Tokens

UNFINISHED = 255  # in place of a role: these words are only part of a phrase
LONGEST_PHRASE = 12
_MA = mix(mix(EMPTY, ord("م")), ord("ا"))


class Phrases(NamedTuple):
    lookup: Index
    role: Array


@inlined
def extend_phrase(key: int, lemma: int, traits: int) -> int:
    """The key of a phrase with one more word, from EMPTY on. ماخاب counts as ما and خاب."""
    if traits & roles.SELF_NEGATED:
        key = _MA if key == EMPTY else join(key, _MA)
    return lemma if key == EMPTY else join(key, lemma)


@inlined
def find_terms(
    tokens: Tokens, lemmas: Lemmas, phrases: Phrases, start: int, stop: int, out: Context
) -> None:
    """Also set `negation` on a term that holds its own negator, unless a phrase takes that in."""
    t = start
    while t < stop:
        lemma, traits = lemmas.key[tokens.form[t]], lemmas.traits[tokens.form[t]]
        opening = extend_phrase(EMPTY, lemma, traits)
        term, role, width = _longest_phrase(tokens, lemmas, phrases, opening, t, stop)
        out.negation[t] = opening != lemma and width == 1
        if out.negation[t]:
            term, role, width = _longest_phrase(tokens, lemmas, phrases, lemma, t, stop)
        out.term[t], out.role[t], out.width[t] = term, role, width
        for inside in range(t + 1, t + width):
            out.term[inside] = lemmas.key[tokens.form[inside]]
            out.role[inside], out.width[inside] = roles.PLAIN, 0
        t += width


@inlined
def _longest_phrase(
    tokens: Tokens, lemmas: Lemmas, phrases: Phrases, key: int, t: int, stop: int
) -> tuple[int, int, int]:
    """The term, role and width at token `t`, where `key` stands for that token."""
    term, role, width = lemmas.key[tokens.form[t]], lemmas.role[tokens.form[t]], 1
    may_skip = role == roles.PLAIN or role == roles.WITNESS
    opening = key
    # An object pronoun may be a word of the phrase, or just stand inside it. So try both.
    for skipping in (False, True):
        key, met_object = opening, False
        for last in range(t + 1, min(stop, t + LONGEST_PHRASE)):
            form = tokens.form[last]
            if may_skip and not met_object and lemmas.role[form] == roles.OBJECT:
                met_object = True
                if skipping:
                    continue
            key = extend_phrase(key, lemmas.key[form], lemmas.traits[form])
            row = find(phrases.lookup, key)
            if row < 0 or tokens.style[last] & STARTS_LINE:
                break
            if phrases.role[row] != UNFINISHED and last - t + 1 > width:
                term, role, width = key, phrases.role[row], last - t + 1
        if not met_object:
            break
    return term, role, width


@inlined
def settle_roles(tokens: Tokens, lemmas: Lemmas, start: int, stop: int, out: Context) -> None:
    """Decide the roles that depend on a neighbour: ما, and a dot after an abbreviation."""
    for t in range(start, stop):
        before = lemmas.role[tokens.form[t - 1]] if t > start else roles.PLAIN
        if out.role[t] == roles.MA:
            after = lemmas.role[tokens.form[t + 1]] if t + 1 < stop else roles.FULL_STOP
            joined = lemmas.traits[tokens.form[t]] & roles.JOINED
            pronoun = before == roles.BEFORE_PRONOUN_MA and not joined
            exclaims = after == roles.AFTER_PRONOUN_MA or after == roles.COMPARATIVE
            other_use = pronoun or exclaims or is_break(after)
            out.role[t] = roles.PLAIN if other_use else roles.NEGATOR
        elif out.role[t] == roles.FULL_STOP and t > start and tokens.end[t] - tokens.start[t] == 1:
            initial = tokens.kind[t - 1] == WORD and tokens.end[t - 1] - tokens.start[t - 1] == 1
            dot = (
                tokens.letters[tokens.letter_bounds[t]] == 46
                and tokens.end[t - 1] == tokens.start[t]
            )
            if dot and (initial or before == roles.ABBREVIATION):
                out.role[t] = roles.PLAIN
