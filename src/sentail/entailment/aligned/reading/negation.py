"""Which negator governs each token.

It starts from the scope that scoring uses. A verdict turns on a single "not" more than a sentiment
does, so more is done here to tell what only looks like negation, and where a scope ends.
"""

from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.tagging import Reading
from sentail.text import roles
from sentail.text.kernels import Array, inlined
from sentail.text.scope import Context, is_break

_LONGEST_ASIDE = 8
_LOOKAHEAD = 8


@inlined
def mark_negators(context: Context, reading: Reading, start: int, stop: int, out: Array) -> None:
    negator, words, relative, resumed = -1, 0, -9, -1
    in_relative = embedded = void = after_verb = False
    for t in range(start, stop):
        role, cue, traits = context.role[t], reading.cues[t], reading.traits[t]
        if roles.NEGATOR <= role <= roles.NON and not reading.absorbed[t]:
            if negator >= 0 and cue & cues.OR:  # neither, nor
                continue
            if (
                negator >= 0
                and embedded
                and not context.negation[min(t + context.width[t], stop - 1)]
            ):
                for earlier in range(negator, t):  # "not true that it is not" negates nothing
                    out[earlier] = -1
            void = _is_void(context, reading, t, start, stop, after_verb)
            negator, words, in_relative, embedded = -1 if void else t, 0, t - relative <= 3, False
            resumed = _after_aside(context, reading, t, start, stop)
            continue
        after_verb |= traits & shapes.VERB != 0
        if resumed > t:
            continue
        if resumed >= 0 and context.clause[t] != context.clause[resumed]:
            negator = resumed = -1
        if context.negation[t] == 1 and negator < 0 and context.width[t] and not void:
            negator, words = (-1 if t > start and reading.absorbed[t - 1] else t), 0
        void &= context.negation[t] > 0 or context.width[t] == 0
        finite = cue & cues.AUXILIARY or traits & (shapes.PAST | shapes.VERB)
        # "The hotel with no lift charges more"
        in_phrase = (
            negator > start
            and reading.cues[negator - 1] & cues.PREPOSITION
            and not traits & shapes.ARABIC
        )
        if in_phrase and words and traits & (shapes.PAST | shapes.PRESENT):
            negator = -1
        if cue & cues.RELATIVE:
            relative, negator = t, -1
        elif (in_relative and words and finite) or (
            reading.content[t] and not context.negation[t] and resumed < 0
        ):
            negator, in_relative = -1, False
        embedded |= role == roles.THAT and words == 0
        if (
            negator >= 0
            and reading.content[t]
            and not _is_subject(context, reading, t, negator, stop)
        ):
            out[t] = negator
            words += not traits & shapes.LIGHT
    _reverse_clauses(context, reading, start, stop, out)
    _mark_exceptions(context, reading, start, stop, out)


@inlined
def _is_void(
    context: Context, reading: Reading, t: int, start: int, stop: int, after_verb: bool
) -> bool:
    """Whether a negator negates nothing: ما نشرته after a verb, لا … فقط بل, or لم يحضر إلا."""
    if reading.cues[t] & cues.AFFIRMS:
        return True
    if reading.cues[t] & cues.MA and t + 1 < stop:
        before = context.role[t - 1] if t > start else roles.FULL_STOP
        relative = reading.traits[t + 1] & shapes.SUFFIXED or before == roles.PAUSE
        opens = is_break(before)
        asks = reading.traits[t + 1] & shapes.DEFINITE or (opens and reading.asks[stop - 1])
        if asks or (after_verb and relative and not reading.joined[t]):
            return True
    words = 0
    for later in range(t + 1, min(stop - 1, t + _LOOKAHEAD)):
        if context.clause[later] != context.clause[t] or reading.joined[later]:
            break
        if reading.cues[later] & cues.ONLY_AFTER:
            return True
        if context.role[later] == roles.EXCEPT and reading.traits[later] & shapes.ARABIC:
            return bool(words <= 1 or reading.cues[later + 1] & cues.MARKERS)
        words += reading.content[later]
    return False


@inlined
def _is_subject(context: Context, reading: Reading, t: int, negator: int, stop: int) -> bool:
    """Whether `t` is the المتحف of ليس المتحف مفتوحا."""
    follows = t == negator + 1 and reading.cues[negator] & cues.BEFORE_SUBJECT
    goes_on = t + 1 < stop and reading.content[t + 1] and context.negation[t + 1]
    return bool(follows and goes_on and reading.traits[t] & shapes.NOMINAL)


@inlined
def _after_aside(context: Context, reading: Reading, t: int, start: int, stop: int) -> int:
    """Where the negation of "did not, however, pay" goes on, or -1."""
    if t == start or t + 1 == stop or context.role[t + 1] != roles.PAUSE or reading.content[t - 1]:
        return -1
    for end in range(t + 2, min(stop - 1, t + _LONGEST_ASIDE)):
        if context.role[end] == roles.PAUSE:
            return end + 1
    return -1


@inlined
def _reverse_clauses(context: Context, reading: Reading, start: int, stop: int, out: Array) -> None:
    """After "it is false that", a clause is negated unless it has a negator of its own."""
    t = start
    while t < stop:
        end = t + 1
        if reading.cues[t] & cues.FALSE_THAT:
            negated = False
            while end < stop and context.clause[end] == context.clause[t]:
                inside = end < t + reading.width[t]
                negated |= not inside and roles.NEGATOR <= context.role[end] <= roles.NON
                end += 1
            for later in range(t, end):
                out[later] = -1 if negated else t
        t = end


@inlined
def _mark_exceptions(context: Context, reading: Reading, start: int, stop: int, out: Array) -> None:
    """ "All except Tom" negates Tom, unlike "none except Tom"."""
    cue = -1
    for t in range(start, stop):
        if roles.NEGATOR <= context.role[t] <= roles.NON:
            return
        if context.role[t] == roles.EXCEPT and reading.cues[t] & cues.EXCLUDES:
            cue = t
        elif is_break(context.role[t]) or reading.traits[t] & (shapes.PAST | shapes.VERB):
            cue = -1
        elif cue >= 0 and reading.content[t]:
            out[t] = cue
            goes_on = reading.traits[t] & (shapes.ARABIC | shapes.DEFINITE) == shapes.ARABIC
            cue = cue if goes_on else -1
