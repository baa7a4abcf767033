"""Finds set phrases, and settles the roles that depend on a neighbour."""

from sentail.text import roles
from sentail.text.kernels import inlined
from sentail.text.keys import EMPTY, find, join
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import CAPITALISED, NUMBER, STARTS_LINE, STRETCHED, UNSPACED, WORD
from sentail.text.scope.context import Context, Grammar
from sentail.text.tokens import Tokens
from sentail.text.traits import JOINED, SELF_NEGATED, moves

UNFINISHED = 255  # in place of a role: these words are only part of a phrase
LONGEST_PHRASE = 12
_WIDEST_GAP = 4
_BEFORE_GAP = roles.ORDINARY | roles.group(roles.MODAL, roles.WITHOUT, roles.WISH)
_BEFORE_PRONOUN = roles.group(roles.BEFORE_PRONOUN, roles.COPULA)
_AFTER_PRONOUN = roles.group(roles.AFTER_PRONOUN, roles.COMPARATIVE, roles.COPULA) | roles.BREAKS
_LONGEST_CLEFT = 5
_DOT = ord(".")


@inlined
def extend_phrase(key: int, lemma: int, traits: int, grammar: Grammar) -> int:
    """The key of a phrase with one more word, from EMPTY on. An attached negator is a word."""
    if traits & SELF_NEGATED:
        key = grammar.negating_affix if key == EMPTY else join(key, grammar.negating_affix)
    return lemma if key == EMPTY else join(key, lemma)


@inlined
def find_terms(
    tokens: Tokens, lemmas: Lemmas, grammar: Grammar, start: int, stop: int, out: Context
) -> int:
    """Also set `negation` on a term that holds its own negator, unless a phrase takes that in.

    Returns the group of roles that the text holds, so that passes with no work can be left out.
    An attached negator, stretched letters, a movement or an unknown word adds the nearest role.
    """
    t, present = start, 0
    while t < stop:
        lemma, traits = lemmas.key[tokens.form[t]], lemmas.traits[tokens.form[t]]
        opening = extend_phrase(EMPTY, lemma, traits, grammar)
        term, role, width = _longest_phrase(tokens, lemmas, grammar, opening, t, stop)
        out.negation[t] = opening != lemma and width == 1
        if out.negation[t]:
            term, role, width = _longest_phrase(tokens, lemmas, grammar, lemma, t, stop)
        out.term[t], out.role[t], out.width[t] = term, role, width
        for inside in range(t + 1, t + width):
            out.term[inside] = lemmas.key[tokens.form[inside]]
            out.role[inside], out.width[inside], out.negation[inside] = roles.PLAIN, 0, 0
        present = roles.with_role(present, role, True)
        present = roles.with_role(present, lemmas.role[tokens.form[t]], True)
        present = roles.with_role(present, roles.NEGATOR, out.negation[t])
        present = roles.with_role(present, roles.INTENSIFIER, tokens.style[t] & STRETCHED != 0)
        present = roles.with_role(present, roles.PEAK, moves(traits))
        present = roles.with_role(present, roles.NAME, lemmas.word[tokens.form[t]] < 0)
        t += width
    return present


@inlined
def _longest_phrase(
    tokens: Tokens, lemmas: Lemmas, grammar: Grammar, key: int, t: int, stop: int
) -> tuple[int, int, int]:
    """The term, role and width at token `t`, where `key` stands for that token."""
    term, role, width = lemmas.key[tokens.form[t]], lemmas.role[tokens.form[t]], 1
    may_skip = roles.among(role, _BEFORE_GAP)
    # A small word may be a word of the phrase, or just stand inside it. So try each width of gap.
    at, gap, gap_end, key_at_gap = t + 1, 0, 0, key
    end = min(stop, t + LONGEST_PHRASE)
    while True:
        row = -1
        if at < end and not tokens.style[at] & STARTS_LINE:
            form = tokens.form[at]
            if gap == 0 and (may_skip or at > t + 1) and _is_filler(tokens, lemmas, at):
                gap, gap_end, key_at_gap = at, at, key
            key = extend_phrase(key, lemmas.key[form], lemmas.traits[form], grammar)
            row = find(grammar.phrases, key)
        if row >= 0:
            if grammar.phrase_roles[row] != UNFINISHED and at - t + 1 > width:
                term, role, width = key, grammar.phrase_roles[row], at - t + 1
            at += 1
        elif 0 < gap_end < min(end, gap + _WIDEST_GAP) and _is_filler(tokens, lemmas, gap_end):
            gap_end += 1
            at, key = gap_end, key_at_gap
        else:
            return term, role, width


@inlined
def _is_filler(tokens: Tokens, lemmas: Lemmas, t: int) -> bool:
    is_small = (
        roles.among(lemmas.role[tokens.form[t]], roles.SMALL_WORDS) or tokens.kind[t] == NUMBER
    )
    return bool(is_small and not tokens.style[t] & STARTS_LINE)


@inlined
def settle_roles(tokens: Tokens, lemmas: Lemmas, start: int, stop: int, out: Context) -> None:
    """Decide by its neighbours whether a word negates, and whether a dot ends a sentence."""
    for t in range(start, stop):
        before = lemmas.role[tokens.form[t - 1]] if t > start else roles.PLAIN
        if out.role[t] == roles.NEGATOR_OR_PRONOUN:
            after = lemmas.role[tokens.form[t + 1]] if t + 1 < stop else roles.FULL_STOP
            joined = lemmas.traits[tokens.form[t]] & JOINED
            other_use = roles.among(before, _BEFORE_PRONOUN) and not joined
            other_use |= roles.among(after, _AFTER_PRONOUN) or _opens_cleft(t, stop, out)
            out.role[t] = roles.PLAIN if other_use else roles.NEGATOR
        # With no capital to tell, a line that ends in a negator was only wrapped.
        opens_line = t > start and tokens.style[t] & (STARTS_LINE | CAPITALISED) == STARTS_LINE
        if opens_line and roles.among(out.role[t - 1], roles.NEGATORS) and tokens.kind[t] == WORD:
            tokens.style[t] ^= STARTS_LINE
        if out.role[t] == roles.FULL_STOP and t > start and tokens.end[t] - tokens.start[t] == 1:
            initial = tokens.kind[t - 1] == WORD and tokens.end[t - 1] - tokens.start[t - 1] == 1
            initial &= not tokens.style[t - 1] & UNSPACED
            dot = (
                tokens.letters[tokens.letter_bounds[t]] == _DOT
                and tokens.end[t - 1] == tokens.start[t]
            )
            if dot and (initial or before == roles.ABBREVIATION):
                out.role[t] = roles.PLAIN
            elif dot and t + 1 < stop and _runs_on(tokens, t + 1):
                out.role[t] = roles.PAUSE


@inlined
def _opens_cleft(t: int, stop: int, out: Context) -> bool:
    """Whether a copula soon follows in the clause, as in "what pleased me is the view"."""
    for ahead in range(t + 2, min(stop, t + _LONGEST_CLEFT + 1)):
        if roles.among(out.role[ahead - 1], roles.BREAKS | roles.CONNECTIVES):
            break
        if out.role[ahead] == roles.COPULA and ahead + 1 < stop:
            return True
    return False


@inlined
def _runs_on(tokens: Tokens, t: int) -> bool:
    """Whether a lower-case word follows a dot with no space: "example.com", "not good.great"."""
    is_lower = tokens.letters[tokens.letter_bounds[t]] < 128 and not tokens.style[t] & CAPITALISED
    return bool(is_lower and tokens.kind[t] == WORD and tokens.start[t] == tokens.end[t - 1])
