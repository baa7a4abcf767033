"""The loops that say which negator, hedge and preposition govern each token."""

from typing import NamedTuple

from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.negation import mark_negators
from sentail.entailment.aligned.reading.tagging import Reading
from sentail.text import roles
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.scope import Context, is_break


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
        mark_negators(context, reading, start, stop, out.negator)
        _mark_hedges(context, reading, start, stop, out)
        _mark_late_hedges(context, reading, start, stop, out)


@inlined
def _mark_phrases(context: Context, reading: Reading, start: int, stop: int, out: Scopes) -> None:
    segment, marker, passive, marked_until = start, 0, -1, start
    was = False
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
            marked_until = t + (reading.width[t] if cue & (cues.BY | cues.THAN) else 1)
        elif traits & (shapes.AFTER_TO | shapes.AFTER_IN):
            marker = cues.TO if traits & shapes.AFTER_TO else cues.PLACE
        elif (
            traits & (shapes.PAST | shapes.VERB)
            and not traits & shapes.DEFINITE
            and t > marked_until
        ):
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
        was = (was and not new_clause) or cue & cues.WAS != 0
        reading.traits[t] |= shapes.AFTER_WAS if was else 0
        out.segment[t], out.marker[t] = segment, marker


@inlined
def _mark_hedges(context: Context, reading: Reading, start: int, stop: int, out: Scopes) -> None:
    hedge, kind, opens, words, subject = -1, 0, start, 0, -1
    for t in range(start, stop):
        role, cue, traits = context.role[t], reading.cues[t], reading.traits[t]
        denied_report = kind & cues.DENIED and words == 1  # نفى الأنباء التي
        relative = cue & cues.RELATIVE and not denied_report
        turns = roles.CONTRAST <= role <= roles.SUBORDINATOR or relative
        new_event = _is_new_event(context, reading, t, start, kind)
        if role == roles.CONCESSION or (words and (turns or new_event or is_break(role))):
            hedge, kind, words = -1, 0, 0
        if traits & shapes.FUTURE and hedge < 0:
            hedge, kind, opens = t, cues.FUTURE, t
        # نفت الوزارة: who denies
        if t == subject and traits & shapes.NOMINAL and not out.marker[t]:
            subject += t + 1 < stop and reading.traits[t + 1] & shapes.NAME != 0
        elif hedge >= 0 and t >= opens:
            out.hedge[t], out.hedge_kind[t] = hedge, kind
            words += reading.content[t]
        found = 0 if reading.absorbed[t] else cue & cues.HEDGES
        if cue & cues.BEFORE_IMPERFECT and t + 1 < stop:
            found = cues.POSSIBLE if reading.traits[t + 1] & shapes.PRESENT else 0
        # "Denied that it will close" stays a denial.
        if found and t >= opens and (hedge < 0 or kind == cues.FUTURE or found > cues.FUTURE):
            hedge, kind, opens, words = t, found | (kind & ~cues.FUTURE), t + reading.width[t], 0
            subject = t + 1 if traits & shapes.VERB and out.segment[t] == t else -1


@inlined
def _is_new_event(context: Context, reading: Reading, t: int, start: int, kind: int) -> bool:
    """Whether "and" and a verb in the past end a hedge: "plans a pool and hired a coach"."""
    traits = reading.traits[t]
    after_and = reading.joined[t] or (t > start and context.role[t - 1] == roles.AND)
    looks_ahead = not kind & (cues.POSSIBLE | cues.ALLEGED | cues.DENIED)
    return bool(after_and and traits & shapes.PAST and (looks_ahead or traits & shapes.ARABIC))


@inlined
def _mark_late_hedges(
    context: Context, reading: Reading, start: int, stop: int, out: Scopes
) -> None:
    """A question or a condition covers its sentence, and "is untrue" what comes before it."""
    whole, late, kind = -1, -1, 0
    for t in range(start, stop):
        asks = reading.asks[t] and not reading.cues[start] & cues.OPEN_QUESTION
        conjunction = context.role[t] != roles.PLAIN or reading.width[t] > 1
        if asks or (reading.cues[t] & cues.CONDITION and conjunction):
            whole, kind = t, cues.CONDITION
        # "He lied, the paper claimed."
        closing = (
            reading.cues[t] & cues.ALLEGED
            and t >= stop - 2
            and context.clause[t] > context.clause[start]
        )
        if reading.cues[t] & cues.SENTENCE_WIDE or (
            closing and reading.traits[t] & (shapes.PAST | shapes.PRESENT)
        ):
            whole, kind = t, cues.ALLEGED
    for t in range(stop - 1, start - 1, -1):
        if whole >= 0 and not out.hedge_kind[t] & ~cues.FUTURE:
            out.hedge[t], out.hedge_kind[t] = whole, kind
        elif late >= 0 and out.hedge[t] < 0:
            out.hedge[t], out.hedge_kind[t] = late, cues.DENIED
        after = min(t + reading.width[t], stop - 1)
        infinitive = reading.cues[after] & cues.TO and context.role[after] == roles.PLAIN
        if reading.cues[t] & cues.DOUBTED_AFTER and not infinitive:
            late = t
        elif roles.CONTRAST <= context.role[t] <= roles.CONCESSION:
            late = -1
