"""When an opinion word is no opinion: in a name, a wish, a courtesy, or as mere emphasis.

Each rule reads the roles that a language's opinion-grammar.txt assigns, and the terms' polarities.
It changes how much a term counts, or whether it is negated, so explanations stay exact.
"""

from sentail.lexicon.model import NEGATED_SCORE, Features, Weights, is_corrected
from sentail.text import roles
from sentail.text.analysis import Analysis
from sentail.text.kernels import inlined
from sentail.text.scanner import CAPITALISED, IN_CAPITALS, WORD

_LEANING, _STRONG_PRAISE = 0.2, 0.8  # polarities
_MISSED = -1.0  # the score of a negated word that names something expected
_SHORT_NOTE, _BARE_THANKS, _LONGEST_WISH = 5, 2, 10  # tokens
_UNREAL = roles.group(roles.WISH, roles.REQUEST, roles.FORMERLY)
_ENDS_WISH = roles.BREAKS | roles.group(roles.CONTRAST, roles.SUBORDINATOR)
_DEGREES = roles.GRADES | roles.group(roles.EXCESS, roles.EXCESS_AFTER)
_NAMING = roles.group(roles.NAME, roles.TITLE, roles.PLACE)
_MAY_NAME = _NAMING | roles.group(roles.NUMBERING)
_COURTESIES = roles.group(roles.COURTESY)
_QUESTION_MARK, _EXCLAMATION_MARK = b"?!"


@inlined
def apply_rules(analysis: Analysis, terms: Weights, text: int, out: Features) -> None:
    start, stop = analysis.tokens.bounds[text], analysis.tokens.bounds[text + 1]
    present = analysis.context.roles_present[text]
    if present & _MAY_NAME:
        _mute_names(analysis, terms, start, stop, out)
    if present & _DEGREES:
        _weigh_degrees(analysis, start, stop, out)
    if present & _UNREAL:
        _undo_wishes(analysis, start, stop, out)
    if present & _COURTESIES:
        _mute_courtesies(analysis, terms, start, stop, out)


@inlined
def _mute_names(analysis: Analysis, terms: Weights, start: int, stop: int, out: Features) -> None:
    """A name follows a title, or is a run of capitalised words with a sure sign of a name in it."""
    tokens, lemmas, context = analysis
    lower = 0
    for t in range(start + 1, stop):
        lower += (tokens.kind[t] == WORD) * (1 - 2 * (tokens.style[t] & CAPITALISED != 0))
    first, is_name = start, False
    for t in range(start + 1, stop + 1):
        role = lemmas.role[tokens.form[t]] if t < stop else roles.FULL_STOP
        if role == roles.NAME and context.role[t - 1] == roles.TITLE:
            _mute(terms, t, out)
        # A headline has capitals everywhere, and a sentence has one at its start.
        if t < stop and lower >= 0 and _is_proper(analysis, t, stop):
            is_unknown = t > first + 1 and lemmas.word[tokens.form[t]] < 0 and out.row[t] < 0
            is_alone = t == first + 1 and (t + 1 == stop or not _is_proper(analysis, t + 1, stop))
            is_place = is_alone and context.role[first] == roles.NUMBERING  # "a flight to Nice"
            is_name |= roles.among(role, _NAMING) or is_unknown or is_place
            continue
        for inside in range(first + 1, t if is_name else first):
            if out.polarity[inside] != 0 or lemmas.role[tokens.form[inside]] == roles.NAME:
                _mute(terms, inside, out)
        first, is_name = t, False


@inlined
def _is_proper(analysis: Analysis, t: int, stop: int) -> bool:
    """Whether a token has a capital inside a sentence, or is "of" between two that have."""
    style, context = analysis.tokens.style, analysis.context
    if context.sentence[t] != context.sentence[t - 1]:
        return False
    if context.role[t] == roles.NAME_LINK:
        return bool(t + 1 < stop and style[t - 1] & style[t + 1] & CAPITALISED)
    is_long = analysis.tokens.end[t] > analysis.tokens.start[t] + 1
    return bool(is_long and style[t] & (CAPITALISED | IN_CAPITALS) == CAPITALISED)


@inlined
def _weigh_degrees(analysis: Analysis, start: int, stop: int, out: Features) -> None:
    """What is "scary fast" is only fast, and what is "too easy" is only too much."""
    tokens, _, context = analysis
    previous = start
    for t in range(start, stop):
        role, following = context.role[t], t + context.width[t]
        if following == t:
            continue
        has_next = following < stop and context.clause[following] == context.clause[t]
        ahead = out.polarity[following] if has_next else 0.0
        behind = out.polarity[previous] if previous < t else 0.0
        if role == roles.INTENSIFIER or role == roles.INTENSIFIER_AFTER:
            graded = ahead if role == roles.INTENSIFIER else behind
            out.amount[t] *= abs(graded) < _LEANING or out.polarity[t] == 0
        elif role == roles.EXCESS_AFTER and behind > 0:
            out.amount[previous] = 0.0
        elif role == roles.EXCESS:
            grades = has_next and tokens.kind[following] == WORD and not out.negated[t]
            grades = grades and roles.among(context.role[following], roles.CONTENT)
            if not grades or ahead >= _STRONG_PRAISE:  # nothing is too wonderful
                out.amount[t] = 0.0
            elif ahead > -_LEANING:
                out.amount[following] = 0.0
                for after in range(following, min(stop, following + _SHORT_NOTE)):
                    is_aim = context.clause[after] == context.clause[t]  # "too small to be useful"
                    out.amount[after] *= not (is_aim and out.polarity[after] > 0)
        previous = t


@inlined
def _undo_wishes(analysis: Analysis, start: int, stop: int, out: Features) -> None:
    """What was wished for, or once was, is not so. What is asked for is not praised."""
    context, mood, opening = analysis.context, roles.PLAIN, start
    for t in range(start, stop):
        role = context.role[t]
        is_new = t > start and context.sentence[t] != context.sentence[t - 1]
        if is_new or roles.among(role, _ENDS_WISH):
            mood, opening = roles.PLAIN, t
        if role == roles.FORMERLY:
            for before in range(max(opening, t - _LONGEST_WISH), t):
                out.negated[before] |= out.polarity[before] > 0
            mood, opening = roles.WISH if t == start else mood, t
        elif role == roles.WISH or role == roles.REQUEST:
            mood, opening = role, t
        if analysis.tokens.kind[t] != WORD or t > opening + _LONGEST_WISH:
            continue
        if mood == roles.WISH and out.polarity[t] != 0 and t > opening:
            out.negated[t] = out.polarity[t] > 0
        elif mood == roles.REQUEST and (out.polarity[t] > 0) != out.negated[t] and out.polarity[t]:
            out.amount[t] = 0.0


@inlined
def _mute_courtesies(
    analysis: Analysis, terms: Weights, start: int, stop: int, out: Features
) -> None:
    """Thanks are no praise beside a complaint, a request or a question, or as a sign-off."""
    tokens, lemmas, context = analysis
    is_formal, asks, last_word = False, False, start
    for t in range(start, stop):
        is_formal |= out.amount[t] > 0 and _complains(terms, t, out)
        is_formal |= context.role[t] == roles.REQUEST
        asks |= tokens.letters[tokens.letter_bounds[t]] == _QUESTION_MARK
        last_word = t if tokens.kind[t] == WORD and context.width[t] else last_word
    for t in range(start, stop):
        if (
            roles.COURTESY in (context.role[t], lemmas.role[tokens.form[t]])
            and out.polarity[t] >= 0
        ):
            signs_off = t == last_word >= start + _SHORT_NOTE and context.width[t] <= _BARE_THANKS
            after = min(t + context.width[t], stop - 1)
            is_warm = tokens.letters[tokens.letter_bounds[after]] == _EXCLAMATION_MARK
            if is_formal or ((asks or signs_off) and not is_warm):
                _mute(terms, t, out)


@inlined
def _complains(terms: Weights, t: int, out: Features) -> bool:
    if out.negated[t]:
        return bool(out.row[t] >= 0 and terms.values[out.row[t], NEGATED_SCORE] <= _MISSED)
    return bool(out.polarity[t] < -_LEANING)


@inlined
def _mute(terms: Weights, t: int, out: Features) -> None:
    if not is_corrected(terms, out.row[t]):
        out.amount[t] = 0.0
