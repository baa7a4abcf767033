"""The loop that reads tokens in context: set phrases, clauses, negation and emphasis."""

from typing import NamedTuple

from sentail.text import roles
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import EMPTY, Index, find, join, mix
from sentail.text.lemmas import Lemmas
from sentail.text.scanner import EMOJI, NUMBER, PUNCTUATION, STARTS_LINE, STRETCHED, WORD
from sentail.text.tokens import Tokens
from sentail.text.trends import join_trends

UNFINISHED = 255  # in place of a role: these words are only part of a phrase
LONGEST_PHRASE = 12
_MA = mix(mix(EMPTY, ord("م")), ord("ا"))
_THAN = mix(mix(EMPTY, ord("م")), ord("ن"))
_COMMA = ord(","), ord("،")

_MAY_NEGATE = sum(1 << role for role in (*range(roles.NEGATOR, roles.NON + 1), roles.OR))
_REST_OF_CLAUSE, _FEW_WORDS = 250, 3
_LONGEST_LIST, _LONGEST_ITEM = 12, 2
_STRONGER, _WEAKER, _STRETCHED = 1.4, 0.65, 1.2
_BEFORE_CONTRAST, _AFTER_CONTRAST, _CONCEDED, _CONDITIONAL = 0.6, 1.25, 0.6, 0.7


class Phrases(NamedTuple):
    lookup: Index
    role: Array


class Context(NamedTuple):
    """One row a token. A set phrase is one *term*, held by its first token."""

    term: Array  # the key of its word or phrase
    width: Array  # how many tokens the term takes; 0 for the later tokens of a phrase
    role: Array
    negation: Array  # 0, or how many words back its negator stands
    emphasis: Array  # 1 for an ordinary word
    clause: Array  # numbered from 0 in each text
    sentence: Array


@kernel
def read_context(tokens: Tokens, lemmas: Lemmas, phrases: Phrases, out: Context) -> None:
    for text in range(len(tokens.bounds) - 1):
        start, stop = tokens.bounds[text], tokens.bounds[text + 1]
        _find_terms(tokens, lemmas, phrases, start, stop, out)
        _settle_roles(tokens, lemmas, start, stop, out)
        join_trends(tokens, lemmas, text, out)
        _mark_clauses(tokens, start, stop, out)
        _mark_negation(tokens, lemmas, start, stop, out)
        _mark_degree(tokens, start, stop, out)


@inlined
def extend_phrase(key: int, lemma: int, traits: int) -> int:
    """The key of a phrase with one more word, from EMPTY on. ماخاب counts as ما and خاب."""
    if traits & roles.SELF_NEGATED:
        key = _MA if key == EMPTY else join(key, _MA)
    return lemma if key == EMPTY else join(key, lemma)


@inlined
def _find_terms(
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
def _settle_roles(tokens: Tokens, lemmas: Lemmas, start: int, stop: int, out: Context) -> None:
    """Decide the roles that depend on a neighbour: ما, and a dot after an abbreviation."""
    for t in range(start, stop):
        before = lemmas.role[tokens.form[t - 1]] if t > start else roles.PLAIN
        if out.role[t] == roles.MA:
            after = lemmas.role[tokens.form[t + 1]] if t + 1 < stop else roles.FULL_STOP
            joined = lemmas.traits[tokens.form[t]] & roles.JOINED
            pronoun = before == roles.BEFORE_PRONOUN_MA and not joined
            exclaims = after == roles.AFTER_PRONOUN_MA or after == roles.COMPARATIVE
            other_use = pronoun or exclaims or _is_break(after)
            out.role[t] = roles.PLAIN if other_use else roles.NEGATOR
        elif out.role[t] == roles.FULL_STOP and t > start and tokens.end[t] - tokens.start[t] == 1:
            initial = tokens.kind[t - 1] == WORD and tokens.end[t - 1] - tokens.start[t - 1] == 1
            dot = (
                tokens.letters[tokens.letter_bounds[t]] == 46
                and tokens.end[t - 1] == tokens.start[t]
            )
            if dot and (initial or before == roles.ABBREVIATION):
                out.role[t] = roles.PLAIN


@inlined
def _mark_clauses(tokens: Tokens, start: int, stop: int, out: Context) -> None:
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
        elif t > start and (_is_break(before) or roles.CONTRAST <= role <= roles.SUBORDINATOR):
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


@inlined
def _mark_negation(tokens: Tokens, lemmas: Lemmas, start: int, stop: int, out: Context) -> None:
    distance = reach = 0  # a negation is open while distance < reach
    embedded = never = False
    list_end = -1
    for t in range(start, stop):
        role = out.role[t]
        if out.width[t] == 0:
            out.negation[t] = out.negation[t - 1]
            continue
        if (distance >= reach) & (out.negation[t] == 0) & ((1 << role) & _MAY_NEGATE == 0):
            continue
        traits = lemmas.traits[tokens.form[t]]
        if role == roles.PAUSE and 0 < distance < reach and t > list_end:
            list_end = _end_of_list(tokens, t, stop, out)
        if role == roles.PAUSE and t < list_end:
            distance = 0
        new_clause = t > max(start, list_end) and out.clause[t] != out.clause[t - 1]
        coordinated = role == roles.AND or role == roles.EXCEPT or traits & roles.JOINED
        never |= role == roles.WITNESS
        peerless = never and (role == roles.DEGREE or _compares(tokens, lemmas, t, stop))
        if new_clause or coordinated or peerless or tokens.kind[t] == EMOJI:
            reach = 0
        is_open, self_negated = distance < reach, out.negation[t] > 0
        out.negation[t] = 0
        if roles.NEGATOR <= role <= roles.NON:
            # "Not without charm" and "not true that it isn't" cancel, unlike "don't know nothing".
            cancels = is_open and (embedded or role >= roles.WITHOUT)
            span = (
                1 if role == roles.NON else _FEW_WORDS if role == roles.WITHOUT else _REST_OF_CLAUSE
            )
            distance, reach, embedded = 0, 0 if cancels else span, False
            never = role == roles.NEVER or lemmas.role[tokens.form[t]] == roles.MA
            never |= t > start and out.role[t - 1] == roles.WITNESS
            continue
        if self_negated:
            distance, reach, embedded, never, is_open = 0, _REST_OF_CLAUSE, False, True, True
        if role == roles.OR and t > start and _ends_negative_phrase(tokens, lemmas, out, t - 1):
            distance, reach, embedded, never, is_open = 0, _FEW_WORDS, False, False, True
        elif role == roles.OR and is_open:
            distance = 0
        if is_open and tokens.kind[t] <= NUMBER:
            distance += 1
            granted = distance > 2 and out.role[t - 1] == roles.POINTER and t + 1 < stop
            if not (granted and out.role[t + 1] == roles.PLAIN):
                out.negation[t] = distance
            embedded |= role == roles.THAT


@inlined
def _is_break(role: int) -> bool:
    return roles.PAUSE <= role <= roles.FULL_STOP


@inlined
def _compares(tokens: Tokens, lemmas: Lemmas, t: int, stop: int) -> bool:
    """Without من after it, an Arabic comparative is a superlative: "it was not the best"."""
    if lemmas.role[tokens.form[t]] != roles.COMPARATIVE:
        return False
    is_latin = tokens.letters[tokens.letter_bounds[t]] < 128
    return bool(is_latin or (t + 1 < stop and lemmas.key[tokens.form[t + 1]] == _THAN))


@inlined
def _end_of_list(tokens: Tokens, comma: int, stop: int, out: Context) -> int:
    """Where "or" closes a list of short items, as in "no bugs, crashes or delays"; or else -1."""
    words = 0
    for t in range(comma, min(stop, comma + _LONGEST_LIST)):
        if out.role[t] == roles.OR and t > comma + 1:
            return t
        is_comma = tokens.letters[tokens.letter_bounds[t]] in _COMMA
        words = 0 if is_comma else words + 1
        is_item = out.role[t] == roles.PLAIN and tokens.kind[t] == WORD and words <= _LONGEST_ITEM
        if not (is_comma or is_item) or tokens.style[t] & STARTS_LINE:
            break
    return -1


@inlined
def _ends_negative_phrase(tokens: Tokens, lemmas: Lemmas, out: Context, t: int) -> bool:
    while out.width[t] == 0:
        t -= 1
        if roles.NEGATOR <= lemmas.role[tokens.form[t]] <= roles.WITHOUT:
            return True
    return False


@inlined
def _mark_degree(tokens: Tokens, start: int, stop: int, out: Context) -> None:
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
