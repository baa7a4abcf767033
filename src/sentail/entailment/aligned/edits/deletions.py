"""Words of the evidence that the claim leaves out.

It is harmless to drop a modifier, an adjunct, a conjunct or a whole clause in an upward context.
It is not to drop a hedge, a limit, the head of a phrase, or a verb that governs what is kept.
"""

from collections.abc import Iterator, Sequence

from sentail.entailment.aligned.edits.match import HEDGES, UPWARD, Edit, Match, is_predicate


def deletions(match: Match) -> Iterator[Edit]:
    evidence, kept = match.evidence, match.kept
    segments = {evidence[t].segment: h for t, h in kept.items()}
    sentences = {evidence[t].sentence: h for t, h in kept.items()}
    claim_is_conditional = any("condition" in term.tags for term in match.claim)
    for t, term in enumerate(evidence):
        if term.sentence not in sentences or "borrowed" in term.tags:
            continue
        kinds, h = term.word.kinds, sentences[term.sentence]
        if "condition" in term.tags and not claim_is_conditional:
            yield Edit("supposed", h, match.partner[h], t)
        if t in kept:
            if edit := _dropped_around(match, t):
                yield edit
        elif not kinds.isdisjoint(HEDGES) and (edit := _dropped_hedge(match, t)):
            yield edit
        elif "limit" in kinds or (term.marker and "limit" in term.marker.kinds):
            if _limit_bites(match, t):
                yield Edit("limit", h, t)
        elif "filler" not in term.tags and (edit := _dropped_word(match, t, segments)):
            yield edit


def _dropped_hedge(match: Match, cue: int) -> Edit | None:
    evidence, term = match.evidence, match.evidence[cue]
    kind, governed = min(term.word.kinds & HEDGES), _governed(match, cue)
    if kind == "ended" and not (governed and "gerund" in evidence[governed[0]].word.kinds):
        return None
    is_weak = kind in ("possible", "planned", "alleged")
    if any(kind in t.word.kinds or (is_weak and "possible" in t.word.kinds) for t in match.claim):
        return None  # a replacement, which is judged as one
    for t in governed:
        h = match.kept.get(t, -1)
        if h >= 0 and (
            t == governed[0] or is_predicate(evidence[t]) or is_predicate(match.claim[h])
        ):
            if is_weak or kind == "denied":
                return Edit(kind, h, t, cue)
            if term.negator or evidence[t].negator or match.claim[h].negator:
                agrees = bool(evidence[t].negator) != bool(match.claim[h].negator)
                return None if agrees and not term.negator else Edit("denied", h, t, cue)
            is_direct = t == governed[0] or " " in term.word.lemma
            return Edit(kind if is_direct else "denied", h, t, cue)
    return None


def _governed(match: Match, cue: int) -> Sequence[int]:
    """The terms that a hedge leaves unasserted."""
    evidence, term, after = match.evidence, match.evidence[cue], match.after(cue)
    sentence = [t for t, other in enumerate(evidence) if other.sentence == term.sentence]
    if after and "that" in evidence[after[0]].tags:
        return range(cue + 1, sentence[-1] + 1)
    if after:
        is_noun = "verb" not in term.tags and not term.tags.isdisjoint(("article", "definite"))
        return () if is_noun and "marked" not in evidence[after[0]].tags else after
    if cue == sentence[0] or (
        "pause" in evidence[match.before(cue).start].tags and len(match.before(cue)) < 3
    ):
        return [t for t in sentence if evidence[t].segment != term.segment]  # "…, critics claim"
    return match.before(cue) if "copula" in term.tags or " " in term.word.lemma else ()


def _limit_bites(match: Match, t: int) -> bool:
    """ "Only Tom left" gives "Tom left", but "Only members may enter" does not give "Members…"."""
    term = match.evidence[t]
    if "light" in term.tags and "limit" in term.word.kinds:
        limited = t - 1 if match.head_first or t + 1 == len(match.evidence) else t + 1
        return limited not in match.kept and any(i in match.kept for i in match.before(t))
    return True


def _dropped_word(match: Match, t: int, segments: dict[int, int]) -> Edit | None:
    evidence, kept, term = match.evidence, match.kept, match.evidence[t]
    before = t - 1 if t - 1 in kept and evidence[t - 1].segment == term.segment else -1
    after = t + 1 if t + 1 in kept and evidence[t + 1].segment == term.segment else -1
    start = match.before(t).start
    host = segments.get(term.segment, -1)
    if host < 0 and (term.negator or "relative" in evidence[start].tags):
        host = segments.get(evidence[start - 1].segment, -1) if start else -1
    if host < 0:
        return None
    if (
        "qualifier" in term.word.kinds
        and max(before, after) >= 0
        and "time" not in evidence[min(t + 1, len(evidence) - 1)].tags
    ):
        beside = before if match.head_first and before >= 0 else max(before, after)
        return Edit("qualified", kept[beside], beside, t)
    if match.contexts[t] != UPWARD and _keeps_context(match, t):
        return Edit("restricted", host, match.partner[host], t)
    # The head of a phrase is its last noun, or in some languages its first.
    inner, outer = (match.after(t)[:1], t - 1) if match.head_first else (match.before(t), t + 1)
    if 0 <= outer < len(evidence) and evidence[outer].phrase == term.phrase:
        return None
    for i in inner:
        if i in kept and evidence[i].phrase == term.phrase and _is_head(match, t, i):
            if not _is_replaced(match, kept[i], 1 - 2 * match.head_first):
                return Edit("headless", kept[i], i, t)
    return None


def _is_head(match: Match, t: int, modifier: int) -> bool:
    """Whether a phrase is another thing without this word, as it is not without a title or name."""
    term, other = match.evidence[t], match.evidence[modifier]
    if not term.tags.isdisjoint(("figure", "name", "definite")) or "container" in term.word.kinds:
        return False
    if match.head_first:  # where a clause with no other verb starts with one
        return "figure" not in other.tags and (
            bool(match.before(t)) or match.has_verb(match.after(t))
        )
    return "figure" not in other.tags or "plural-or-verb" not in term.word.kinds


def _keeps_context(match: Match, t: int) -> bool:
    """Whether the claim keeps the negation, the "every" or the phrase that a word restricts."""
    evidence = match.evidence
    if evidence[t].negator:
        scope = (i for i in match.kept if evidence[i].segment == evidence[t].segment)
        return any(evidence[i].negator and match.claim[match.kept[i]].negator for i in scope)
    first, stop = t, t
    while first and match.contexts[first - 1] != UPWARD:
        first -= 1
    while stop < len(evidence) and match.contexts[stop] != UPWARD:
        stop += 1
    trigger = evidence[first - 1] if first else None
    if trigger and not trigger.word.kinds.isdisjoint(("universal", "superlative")):
        return first - 1 in match.kept
    return any(i in match.kept for i in range(first, stop))


def _is_replaced(match: Match, h: int, step: int) -> bool:
    """Whether the claim has a new word beside a term, in the same phrase."""
    other = h + step
    inside = 0 <= other < len(match.claim) and match.claim[other].phrase == match.claim[h].phrase
    return inside and match.kept.get(match.partner[other]) != other


def _dropped_around(match: Match, t: int) -> Edit | None:
    """What a kept term loses: its question mark, its other option, or the verb that governs it."""
    evidence, kept, term = match.evidence, match.kept, match.evidence[t]
    h = kept[t]
    claimed = match.claim[h]
    if "asked" in term.tags and "asked" not in claimed.tags and is_predicate(claimed):
        return Edit("supposed", h, t, t)
    if edit := _dropped_option(match, t):
        return edit
    earlier = match.before(t)
    if not is_predicate(claimed) or not earlier or "relative" in evidence[earlier.start].tags:
        return None
    # "He thinks that prices rose" does not say that they rose, and nor does "He went to buy it".
    governors = [
        i
        for i in earlier
        if "that" in evidence[i + 1].tags
        or (
            "verb" in evidence[i].tags
            and (i + 1 == t or not match.head_first)
            and "verb" in term.tags | claimed.tags
        )
        or ("verb" in evidence[i].tags and "copula" in term.tags)
    ]
    if not governors or governors[-1] in kept:
        return None
    governor = evidence[governors[-1]]
    if not governor.word.kinds.isdisjoint(HEDGES):
        return None  # which is judged as one
    asserts = any("factive" in evidence[i].word.kinds for i in earlier if i not in kept)
    if not (asserts or "filler" in governor.tags) or (
        governor.negator and bool(term.negator) != bool(claimed.negator)
    ):
        return Edit("embedded", h, t, governors[-1])
    return None


def _dropped_option(match: Match, t: int) -> Edit | None:
    """ "Tea or coffee" gives neither, and "between A and B" is not about A alone."""
    evidence, term = match.evidence, match.evidence[t]
    first, stop = match.before(t).start, match.after(t).stop
    for joint, other in ((first, first - 1), (stop, stop)):
        if not 0 < joint < len(evidence) or term.negator or other in match.kept:
            continue
        tags, left = evidence[joint].tags, evidence[joint - 1]
        is_pair = "and" in tags and left.marker is not None and "collective" in left.marker.kinds
        if ("or" in tags or is_pair) and term.phrase in (left.phrase, evidence[joint].phrase):
            if not any(
                i in match.kept and evidence[i].phrase == evidence[other].phrase
                for i in range(len(evidence))
            ):
                return Edit("option", match.kept[t], t, other)
    return None
