"""What the evidence does not assert, as it stands under a hedge, a question or another verb."""

from collections.abc import Iterator, Sequence

from sentail.entailment.aligned.edits.match import Edit, Match, is_predicate

_WEAK = frozenset({"possible", "alleged", "planned"})
HEDGES = _WEAK | {"denied", "refuted", "ended"}
_SUBJECT = frozenset({"definite", "name"})
_LONGEST_COMMENT = 3  # terms


def refutations(match: Match) -> Iterator[Edit]:
    """Only those hedges that reverse what they govern."""
    for t, term in enumerate(match.evidence):
        if "refuting" in term.tags and t not in match.kept and (edit := dropped_hedge(match, t)):
            yield edit


def dropped_hedge(match: Match, cue: int) -> Edit | None:
    """The claim keeps what a listed hedge governs, and leaves the hedge out."""
    evidence, claim, hedge = match.evidence, match.claim, match.evidence[cue]
    kind, governed = min(hedge.word.kinds & HEDGES), _governed(match, cue)
    if kind == "ended" and not (governed and "gerund" in evidence[governed[0]].word.kinds):
        return None
    new = [term for h, term in enumerate(claim) if h not in match.kept.values()]
    may = kind in _WEAK and any({"possible", "light"} <= term.word.kinds for term in claim)
    if may or any(kind in term.word.kinds for term in new):
        return None  # a replacement, which is judged as one
    for t in governed:
        if (h := match.kept.get(t, -1)) < 0:
            continue
        # Where a verb comes first, its subject stands between it and what it governs.
        is_next = all(evidence[i].tags & _SUBJECT and match.head_first for i in governed if i < t)
        is_next &= (
            "that" in evidence[t].tags or not evidence[t].tags & _SUBJECT or not match.head_first
        )
        if not (is_next or is_predicate(evidence[t]) or is_predicate(claim[h])):
            continue
        if kind in _WEAK or kind == "denied":
            return Edit(kind, h, t, cue)
        if hedge.negator or evidence[t].negator or claim[h].negator:
            agrees = bool(evidence[t].negator) != bool(claim[h].negator)
            return None if agrees and not hedge.negator else Edit("denied", h, t, cue)
        return Edit(kind if is_next or " " in hedge.word.lemma else "denied", h, t, cue)
    return None


def _governed(match: Match, cue: int) -> Sequence[int]:
    evidence, hedge = match.evidence, match.evidence[cue]
    before, after = match.before(cue), match.after(cue)
    sentence = [t for t, term in enumerate(evidence) if term.sentence == hedge.sentence]
    if any("that" in evidence[t].tags for t in after[:_LONGEST_COMMENT]):
        return range(cue + 1, sentence[-1] + 1)
    if after:
        is_noun = "verb" not in hedge.tags and not hedge.tags.isdisjoint(("article", "definite"))
        return () if is_noun and "marked" not in evidence[after[0]].tags else after
    is_comment = "pause" in evidence[before.start].tags and len(before) < _LONGEST_COMMENT
    if cue == sentence[0] or (
        is_comment and cue == sentence[-1] and "copula" not in hedge.tags
    ):  # "…, critics claim"
        return [t for t in sentence if evidence[t].segment != hedge.segment]
    return before if "copula" in hedge.tags or " " in hedge.word.lemma else ()


def dropped_governor(match: Match, t: int) -> Edit | None:
    """ "He thinks that prices rose" does not say that they rose, unless its verb is factive."""
    evidence, kept, term, h = match.evidence, match.kept, match.evidence[t], match.kept[t]
    claimed = match.claim[h]
    if not (is_predicate(claimed) or (match.head_first and "that" in term.tags)):
        return None
    if "asked" in term.tags and "asked" not in claimed.tags:
        return Edit("supposed", h, t, t)
    earlier = match.before(t)
    if not earlier or "relative" in evidence[earlier.start].tags:
        return None
    # Where a verb can come first, a second one more often describes a noun.
    is_clause = "copula" in term.tags or "verb" in term.tags | claimed.tags
    takes_it = earlier[-1:] if match.head_first and "verb" in term.tags else earlier
    governors = [
        i
        for i in earlier
        if "that" in evidence[i + 1].tags
        or (is_clause and "verb" in evidence[i].tags and i in takes_it)
    ]
    if not governors or governors[-1] in kept:
        return None
    governor = evidence[governors[-1]]
    if governor.word.kinds & HEDGES - {"ended"}:
        return None  # which is judged as one
    asserts = any("factive" in evidence[i].word.kinds for i in earlier if i not in kept)
    is_negated = governor.negator and ("that" in evidence[governors[-1] + 1].tags and term.negator)
    if is_negated or not (asserts or "filler" in governor.tags):
        return Edit("embedded", h, t, governors[-1])
    return None
