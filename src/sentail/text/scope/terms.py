"""Finds set phrases, and settles the roles that depend on a neighbour."""

from typing import NamedTuple

from sentail.text import roles
from sentail.text.kernels import Array, inlined
from sentail.text.keys import EMPTY, Index, find, join, mix
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import CAPITALISED, NUMBER, STARTS_LINE, STRETCHED, WORD
from sentail.text.scope.context import Context, is_break
from sentail.text.scope.trends import RISE, WALL
from sentail.text.tokens import Tokens

UNFINISHED = 255  # in place of a role: these words are only part of a phrase
LONGEST_PHRASE = 12
_WIDEST_GAP = 4
_BEFORE_GAP = 1 << roles.PLAIN | 1 << roles.WITNESS | 1 << roles.WITHOUT
_SMALL_WORDS = roles.OBJECT, roles.POINTER, roles.FILLER, roles.COMPARATIVE, roles.BEFORE_PRONOUN_MA
_IN_GAP = sum(1 << role for role in _SMALL_WORDS)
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
) -> int:
    """Also set `negation` on a term that holds its own negator, unless a phrase takes that in.

    Returns a bit for each role that the text holds, so that passes with no work can be left out.
    A word's own negator, stretched letters and a movement set the bit of the nearest role.
    """
    t, present = start, 0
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
            out.role[inside], out.width[inside], out.negation[inside] = roles.PLAIN, 0, 0
        present |= 1 << role | int(out.negation[t]) << roles.NEGATOR
        present |= int(tokens.style[t] & STRETCHED != 0) << roles.INTENSIFIER
        present |= int(RISE <= traits < WALL) << roles.PEAK
        t += width
    return present


@inlined
def _longest_phrase(
    tokens: Tokens, lemmas: Lemmas, phrases: Phrases, key: int, t: int, stop: int
) -> tuple[int, int, int]:
    """The term, role and width at token `t`, where `key` stands for that token."""
    term, role, width = lemmas.key[tokens.form[t]], lemmas.role[tokens.form[t]], 1
    may_skip = (1 << role) & _BEFORE_GAP != 0
    # A small word may be a word of the phrase, or just stand inside it. So try each width of gap.
    at, gap, gap_end, key_at_gap = t + 1, 0, 0, key
    end = min(stop, t + LONGEST_PHRASE)
    while True:
        row = -1
        if at < end and not tokens.style[at] & STARTS_LINE:
            form = tokens.form[at]
            if gap == 0 and (may_skip or at > t + 1) and _is_filler(tokens, lemmas, at):
                gap, gap_end, key_at_gap = at, at, key
            key = extend_phrase(key, lemmas.key[form], lemmas.traits[form])
            row = find(phrases.lookup, key)
        if row >= 0:
            if phrases.role[row] != UNFINISHED and at - t + 1 > width:
                term, role, width = key, phrases.role[row], at - t + 1
            at += 1
        elif 0 < gap_end < min(end, gap + _WIDEST_GAP) and _is_filler(tokens, lemmas, gap_end):
            gap_end += 1
            at, key = gap_end, key_at_gap
        else:
            return term, role, width


@inlined
def _is_filler(tokens: Tokens, lemmas: Lemmas, t: int) -> bool:
    is_small = (1 << lemmas.role[tokens.form[t]]) & _IN_GAP != 0 or tokens.kind[t] == NUMBER
    return bool(is_small and not tokens.style[t] & STARTS_LINE)


@inlined
def settle_roles(tokens: Tokens, lemmas: Lemmas, start: int, stop: int, out: Context) -> None:
    """Decide the roles that depend on a neighbour: ما, and a dot that ends no sentence."""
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
            elif dot and t + 1 < stop and _runs_on(tokens, t + 1):
                out.role[t] = roles.PAUSE


@inlined
def _runs_on(tokens: Tokens, t: int) -> bool:
    """Whether a lower-case word follows a dot with no space: "example.com", "not good.great"."""
    is_lower = tokens.letters[tokens.letter_bounds[t]] < 128 and not tokens.style[t] & CAPITALISED
    return bool(is_lower and tokens.kind[t] == WORD and tokens.start[t] == tokens.end[t - 1])
