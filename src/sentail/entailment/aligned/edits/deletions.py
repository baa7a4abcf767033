"""Words of the evidence that the claim leaves out.

It is harmless to drop a modifier, an adjunct, a conjunct or a whole clause in an upward context.
It is not to drop a hedge, a limit, the head of a phrase, or a verb that governs what is kept.
"""

from collections.abc import Iterator

from sentail.entailment.aligned.edits.embedding import HEDGES, dropped_governor, dropped_hedge
from sentail.entailment.aligned.edits.match import Edit, Match
from sentail.entailment.aligned.edits.monotonicity import UPWARD


def deletions(match: Match) -> Iterator[Edit]:
    evidence, kept = match.evidence, match.kept
    segments = {evidence[t].segment: h for t, h in kept.items()}
    sentences = {evidence[t].sentence: h for t, h in kept.items()}
    has_options = any(
        "or" in term.tags or (term.marker and "collective" in term.marker.kinds)
        for term in evidence
    )
    for t, term in enumerate(evidence):
        if term.sentence not in sentences or "borrowed" in term.tags:
            continue
        kinds, h, edit = term.word.kinds, sentences[term.sentence], None
        if "condition" in term.tags and not any("condition" in own.tags for own in match.claim):
            # One that comes last bears only on the clause before it.
            is_far = t > max(kept) and evidence[t - 1].segment not in segments
            edit = None if is_far else Edit("supposed", h, match.partner[h], t)
        elif t in kept:
            edit = dropped_governor(match, t) or (
                _dropped_option(match, t) if has_options else None
            )
        elif not kinds.isdisjoint(HEDGES):
            edit = dropped_hedge(match, t)
        elif "limit" in kinds or (term.marker and "limit" in term.marker.kinds):
            edit = Edit("limit", h, t) if _limit_bites(match, t) else None
        elif "filler" not in term.tags and (host := _host(match, t, segments)) >= 0:
            edit = _dropped_qualifier(match, t) or _dropped_head(match, t)
            restricts = ("light" not in term.tags or "universal" in term.tags) and not edit
            if restricts and match.contexts[t] != UPWARD and _keeps_context(match, t):
                edit = Edit("restricted", host, match.partner[host], t)
        if edit:
            yield edit


def _host(match: Match, t: int, segments: dict[int, int]) -> int:
    """A term of the claim from the clause that a dropped word belongs to, or -1."""
    term = match.evidence[t]
    if term.segment in segments:
        return segments[term.segment]
    start = match.before(t).start
    hangs_on = start and match.contexts[start] != UPWARD
    return segments.get(match.evidence[start - 1].segment, -1) if hangs_on else -1


def _limit_bites(match: Match, t: int) -> bool:
    """ "Only Tom left" gives "Tom left", but "It is free only to members" not "It is free"."""
    term = match.evidence[t]
    if "collective" in term.word.kinds:
        return any(i in match.kept for i in (*match.before(t), *match.after(t)))
    if "light" not in term.tags or "limit" not in term.word.kinds:
        return True
    limited = t - 1 if match.head_first or not match.after(t) else t + 1
    return limited not in match.kept and any(i in match.kept for i in match.before(t))


def _dropped_qualifier(match: Match, t: int) -> Edit | None:
    """ "A former judge" is no judge."""
    if "qualifier" not in match.evidence[t].word.kinds:
        return None
    before, after = match.before(t)[-1:], match.after(t)[:1]
    if after and not match.evidence[after[0]].tags.isdisjoint(("time", "article")):
        if "copula" not in match.evidence[t].tags:
            return None  # "last year", "down the street"
    if match.evidence[t].marker and not after:
        return None
    hosts = [*before, *after] if match.head_first else after or before
    return next((Edit("qualified", match.kept[i], i, t) for i in hosts if i in match.kept), None)


def _dropped_head(match: Match, t: int) -> Edit | None:
    """ "The mayor's son" is not the mayor. A head is a phrase's last noun, or else its first."""
    evidence, term, step = match.evidence, match.evidence[t], -1 if match.head_first else 1
    if 0 <= t + step < len(evidence) and evidence[t + step].phrase == term.phrase:
        return None
    if term.tags & {"figure", "name", "definite"} or term.word.kinds & {"container", "proper"}:
        return None  # a name or a title stands for the same thing
    if match.head_first and not match.before(t) and not match.has_verb(match.after(t)):
        return None  # it is the verb
    for i in match.after(t)[:1] if match.head_first else match.before(t):
        if i in match.kept and evidence[i].phrase == term.phrase:
            h = match.kept[i]
            counts = match.head_first or "plural-or-verb" in term.word.kinds
            beside = match.claim[h + step] if 0 <= h + step < len(match.claim) else None
            is_replaced = (
                beside
                and beside.phrase == match.claim[h].phrase
                and h + step not in match.kept.values()
            )
            if not is_replaced and not (counts and "figure" in evidence[i].tags):
                return Edit("headless", h, i, t)
    return None


def _keeps_context(match: Match, t: int) -> bool:
    """Whether the claim keeps the negation, the "every" or the phrase that a word restricts."""
    evidence, kept = match.evidence, match.kept
    if any(partner == t for partner in match.partner):
        return False  # it is replaced, and judged so
    if evidence[t].negator:
        return any(
            i < t + 3 and evidence[i].negator and match.claim[h].negator
            for i, h in kept.items()
            if evidence[i].segment >= evidence[t].segment - 1
        )
    first, stop = t, t
    while first and match.contexts[first - 1] != UPWARD:
        first -= 1
    while stop < len(evidence) and match.contexts[stop] != UPWARD:
        stop += 1
    if first and not evidence[first - 1].word.kinds.isdisjoint(
        ("universal", "superlative", "relative-term")
    ):
        return first - 1 in kept
    return any(i in kept for i in range(first, stop))


def _dropped_option(match: Match, t: int) -> Edit | None:
    """ "Tea or coffee" gives neither, and "between A and B" is not about A alone."""
    evidence, term = match.evidence, match.evidence[t]
    first, stop = match.before(t).start, match.after(t).stop
    for joint, other in ((first, first - 1), (stop, stop)):
        if not 0 < joint < len(evidence) or term.negator or other in match.kept:
            continue
        left, right = evidence[joint - 1], evidence[joint]
        is_pair = "and" in right.tags and left.marker and "collective" in left.marker.kinds
        is_alias = "pause" in right.tags and not match.has_verb(range(joint - 1)) and other > t
        if (("or" in right.tags and not is_alias) or is_pair) and term.phrase in (
            left.phrase,
            right.phrase,
        ):
            if all(evidence[i].phrase != evidence[other].phrase for i in match.kept):
                return Edit("option", match.kept[t], t, other)
    return None
