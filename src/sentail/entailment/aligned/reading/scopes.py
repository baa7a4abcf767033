"""The loops that say which negator, hedge and preposition govern each token."""

from typing import NamedTuple

from sentail.entailment.aligned.reading import cues, shapes
from sentail.text import roles
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.scope import Context

_LONGEST_ASIDE = 8


class Reading(NamedTuple):
    """One row a token: what the loops here go by."""

    content: Array  # it is a word to be aligned
    absorbed: Array  # it is part of a number
    joined: Array  # it starts with the Arabic "and"
    asks: Array  # it is a question mark
    cues: Array
    width: Array
    traits: Array


class Scopes(NamedTuple):
    """One row a token. Negators and hedges are tokens, or -1."""

    negator: Array
    hedge: Array
    hedge_kind: Array
    marker: Array  # one of cues.MARKERS, or 0
    segment: Array  # a clause, cut again at each "and"; numbered through the batch


@kernel
def read_scopes(sentences: Array, context: Context, reading: Reading, out: Scopes) -> None:
    for sentence in range(len(sentences) - 1):
        start, stop = sentences[sentence], sentences[sentence + 1]
        _mark_phrases(context, reading, start, stop, out)
        _mark_negators(context, reading, start, stop, out)
        _mark_hedges(context, reading, start, stop, out)
        _mark_late_hedges(context, reading, start, stop, out)


@inlined
def _mark_phrases(context: Context, reading: Reading, start: int, stop: int, out: Scopes) -> None:
    segment, marker, passive, marked_until = start, 0, -1, start
    for t in range(start, stop):
        cue, traits = reading.cues[t], reading.traits[t]
        listing = context.role[t] == roles.AND or cue & cues.OR or reading.joined[t]
        new_clause = t > start and context.clause[t] != context.clause[t - 1]
        if (listing or new_clause) and not reading.absorbed[t]:
            segment = t
        if new_clause or cue & (cues.AUXILIARY | cues.RELATIVE) or context.role[t] == roles.THAT:
            marker = 0
        if cue & cues.MARKERS and not reading.absorbed[t] and t >= marked_until:
            marker = cues.BY if cue & cues.BY else cue & cues.MARKERS
            marked_until = t + (reading.width[t] if cue & cues.BY else 1)
        elif traits & (shapes.AFTER_TO | shapes.AFTER_IN):
            marker = cues.TO if traits & shapes.AFTER_TO else cues.PLACE
        elif traits & (shapes.PAST | shapes.VERB) and t > marked_until:
            marker = 0
        if cue & cues.BE:
            passive = t + 3
        elif reading.content[t] and not traits & shapes.LIGHT:
            by = t + 1 < stop and reading.cues[t + 1] & cues.BY
            if not traits & shapes.PRESENT and (t <= passive or (by and traits & shapes.PAST)):
                reading.traits[t] |= shapes.PASSIVE
            passive = -1 if traits & (shapes.PAST | shapes.PRESENT) else passive
        elif cue & (cues.DETERMINER | cues.MARKERS):
            passive = -1
        out.segment[t], out.marker[t] = segment, marker


@inlined
def _mark_negators(context: Context, reading: Reading, start: int, stop: int, out: Scopes) -> None:
    """The shared negation scope, kept from running into or out of a relative clause."""
    negator, words, relative, in_relative, embedded, resumed = -1, 0, -9, False, False, -1
    for t in range(start, stop):
        role, cue = context.role[t], reading.cues[t]
        if roles.NEGATOR <= role <= roles.NON and not reading.absorbed[t]:
            after = min(t + context.width[t], stop - 1)
            if negator >= 0 and embedded and not context.negation[after]:
                for earlier in range(negator, t):  # "not true that it is not" negates nothing
                    out.negator[earlier] = -1
            negator, words, in_relative, embedded = t, 0, t - relative <= 3, False
            resumed = _after_aside(context, reading, t, start, stop)
            continue
        if resumed > t:
            continue
        if resumed >= 0 and context.clause[t] != context.clause[resumed]:
            negator = resumed = -1
        if context.negation[t] == 1 and negator < 0 and context.width[t]:
            negator, words = (-1 if t > start and reading.absorbed[t - 1] else t), 0
        finite = cue & cues.AUXILIARY or reading.traits[t] & (shapes.PAST | shapes.VERB)
        if cue & cues.RELATIVE:
            relative, negator = t, -1
        elif (in_relative and words and finite) or (
            reading.content[t] and not context.negation[t] and resumed < 0
        ):
            negator, in_relative = -1, False
        embedded |= role == roles.THAT and words == 0
        if negator >= 0 and reading.content[t]:
            out.negator[t] = negator
            words += not reading.traits[t] & shapes.LIGHT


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
def _mark_hedges(context: Context, reading: Reading, start: int, stop: int, out: Scopes) -> None:
    hedge, kind, opens, words = -1, 0, start, 0
    for t in range(start, stop):
        role, cue, traits = context.role[t], reading.cues[t], reading.traits[t]
        turns = roles.CONTRAST <= role <= roles.SUBORDINATOR or cue & cues.RELATIVE
        new_event = reading.joined[t] and traits & shapes.VERB and not traits & shapes.PRESENT
        if words and (turns or new_event or role >= roles.PAUSE):
            hedge, kind, words = -1, 0, 0
        if traits & shapes.FUTURE and hedge < 0:
            hedge, kind, opens = t, cues.FUTURE, t
        if hedge >= 0 and t >= opens:
            out.hedge[t], out.hedge_kind[t] = hedge, kind
            words += reading.content[t]
        found = 0 if reading.absorbed[t] else cue & cues.HEDGES
        if cue & cues.BEFORE_IMPERFECT and t + 1 < stop:
            found = cues.POSSIBLE if reading.traits[t + 1] & shapes.PRESENT else 0
        # "Denied that it will close" stays a denial.
        if found and t >= opens and (hedge < 0 or kind == cues.FUTURE or found > cues.FUTURE):
            hedge, kind, opens, words = t, found | (kind & ~cues.FUTURE), t + reading.width[t], 0


@inlined
def _mark_late_hedges(
    context: Context, reading: Reading, start: int, stop: int, out: Scopes
) -> None:
    """A question or a condition covers its sentence, and "is untrue" what comes before it."""
    whole = late = -1
    for t in range(start, stop):
        if (
            reading.asks[t]
            or (reading.cues[t] & cues.CONDITION and context.role[t] != roles.PLAIN)
            or (reading.cues[t] & cues.CONDITION and reading.width[t] > 1)
        ):
            whole = t
    for t in range(stop - 1, start - 1, -1):
        if out.hedge[t] < 0 and max(whole, late) >= 0:
            out.hedge[t] = late if late >= 0 else whole
            out.hedge_kind[t] = cues.DENIED if late >= 0 else cues.CONDITION
        if reading.cues[t] & cues.DOUBTED_AFTER:
            late = t
        elif roles.CONTRAST <= context.role[t] <= roles.CONCESSION:
            late = -1
