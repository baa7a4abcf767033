"""Words of the claim that the evidence lacks: added, or put in another's place."""

from collections.abc import Iterator

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.edits.match import Edit, Match
from sentail.entailment.aligned.edits.monotonicity import DOWNWARD, UPWARD

_SPELLED_ALIKE = 0.7
_STRONG_OPINION = 0.3
_NEARBY = 3  # terms


def additions(match: Match) -> Iterator[Edit]:
    for h, relation in enumerate(match.relation):
        if relation == relations.BROADER and match.contexts[match.partner[h]] != UPWARD:
            if not match.claim[h].negator:  # or the alignment has already turned it round
                yield Edit("replaced", h, match.partner[h])
        elif relation not in relations.SUPPORTING and (edit := _new_word(match, h)):
            yield edit


def _new_word(match: Match, h: int) -> Edit | None:
    term, t, relation = match.claim[h], match.partner[h], match.relation[h]
    tags, around = term.tags, _around(match, h)
    if t < 0 or t in match.kept or not _is_near(match, t, around):
        t, relation = _in_its_place(match, h), relations.UNRELATED
    if relation in relations.OPPOSED:
        return Edit("opposite", h, t)
    if "figure" in tags:
        if relation == relations.OTHER_FIGURE:
            return Edit("figure", h, t)
        if "loose" not in tags and (t >= 0 or not match.in_source[h]):
            return Edit("new-figure", h)
        if term.word.value and term.word.value.kind == "number" and "loose" in tags:
            return None  # "one man", for "a man"
    if "borrowed" in tags and not ("name" in tags and match.in_source[h]):
        return None
    is_name = "name" in tags and "time" not in tags
    if is_name and not match.in_source[h] and match.likeness[h] < _SPELLED_ALIKE:
        return Edit("new-name", h, t)
    if relation == relations.RIVAL and "filler" not in tags:
        return Edit("rival", h, t)
    if "anaphor" in term.word.kinds and (t < 0 or "person" not in match.evidence[t].word.kinds):
        return None
    if "filler" in tags and (t < 0 or "verb" not in tags or "filler" in match.evidence[t].tags):
        return None
    if t >= 0:
        same_sign = bool(term.negator) == bool(match.evidence[t].negator)
        if relation == relations.NARROWER and match.contexts[t] == DOWNWARD and same_sign:
            return None
        ours, theirs = term.word.polarity, match.evidence[t].word.polarity
        if ours * theirs < 0 and min(abs(ours), abs(theirs)) >= _STRONG_OPINION:
            if same_sign or term.negator:  # "not good", for "awful"
                return Edit("polarity", h, t) if same_sign else None
        return Edit("replaced", h, t)
    if term.word.kinds & {"possible", "alleged", "weakening"}:  # it only claims less
        is_harmless = "article" not in tags and not term.negator
    else:
        narrows = "qualifier" not in term.word.kinds and "verb" not in tags
        is_harmless = narrows and bool(around) and _only_narrows(match, h, around)
    return None if is_harmless else Edit("added", h)


def _only_narrows(match: Match, h: int, around: list[int]) -> bool:
    """Whether a new word modifies a phrase in a downward context, as "red" does in "no red car"."""
    term = match.claim[h]
    phrase = [t for other, t in match.pairs if match.claim[other].phrase == term.phrase]
    is_head = h + 1 == len(match.claim) or match.claim[h + 1].phrase != term.phrase
    if phrase and is_head != match.head_first:
        return False
    hosts = phrase or (around[:1] if term.marker or "adverb" in term.tags else [])
    # A bare plural may speak of some and not of all, so it licenses nothing.
    return any(
        match.contexts[t] == DOWNWARD
        and (bool(match.evidence[t].negator and term.negator) or _follows_universal(match, t))
        for t in hosts
    )


def _follows_universal(match: Match, t: int) -> bool:
    return any("universal" in match.evidence[i].word.kinds for i in match.before(t))


def _around(match: Match, h: int) -> list[int]:
    """The partners of the nearest supported terms before and after one."""
    before = [t for other, t in match.pairs if other < h][-1:]
    return before + [t for other, t in match.pairs if other > h][:1]


def _is_near(match: Match, t: int, around: list[int]) -> bool:
    """Whether a term of the evidence is about the same thing as the claim's neighbours."""
    evidence = match.evidence
    return not around or any(
        evidence[t].segment == evidence[other].segment
        or (abs(t - other) < _NEARBY and evidence[t].sentence == evidence[other].sentence)
        for other in around
    )


def _in_its_place(match: Match, h: int) -> int:
    """The dropped term that stands where a new one does, or -1."""
    claim, evidence = match.claim, match.evidence
    for step in (1, -1):
        if 0 <= h + step < len(claim) and match.relation[h + step] in relations.SUPPORTING:
            beside = match.partner[h + step]
            t = beside - step
            if 0 <= t < len(evidence) and t not in match.kept:
                alike = ("figure" in claim[h].tags) == ("figure" in evidence[t].tags)
                joined = claim[h].segment == claim[h + step].segment
                if alike and joined == (evidence[t].segment == evidence[beside].segment):
                    return t
    return -1
