"""Prepositions and conjunctions that were added, dropped or replaced around a kept term."""

from collections.abc import Iterator
from itertools import pairwise

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.edits.embedding import HEDGES
from sentail.entailment.aligned.edits.match import Edit, Match, is_predicate, phrase_start
from sentail.entailment.reading.terms import Term
from sentail.entailment.reading.words import Word

_GOVERNORS = HEDGES | {"factive"}


def marker_edits(match: Match) -> Iterator[Edit]:
    phrase = -1
    for h, t in match.pairs:
        ours, theirs = match.claim[h], match.evidence[t]
        is_first, phrase = ours.phrase != phrase, ours.phrase
        if "borrowed" in ours.tags or "borrowed" in theirs.tags:
            continue
        if ours.marker is not theirs.marker and (is_first or "marked" in theirs.tags):
            if name := _marker_edit(match, h, t):
                yield Edit(name, h, t)
        if ours.owner and theirs.owner and ours.owner.form != theirs.owner.form:
            yield Edit("marker", h, t)
        if ("or" in ours.tags) != ("or" in theirs.tags) and "and" in ours.tags | theirs.tags:
            if match.kept.get(t - 1) == h - 1 and not theirs.negator:
                yield Edit("marker", h, t)


def _marker_edit(match: Match, h: int, t: int) -> str:
    """The name of the edit, or "" if it is harmless."""
    term, new, old = match.claim[h], match.claim[h].marker, match.evidence[t].marker
    if _makes_compound(match, h, t):
        return ""
    if _is_exchanged(match, h, t):
        return "roles"
    if new and old:
        relation = relations.listed_relation(new, old)
        if relation in relations.OPPOSED:
            return "opposite-marker"
        host = phrase_start(match.evidence, t) - 1
        # "In the kitchen of a restaurant" is in a restaurant.
        is_part = "genitive" in old.kinds and host >= 0 and match.evidence[host].marker is new
        is_harmless = (
            relation in relations.SUPPORTING
            or new.lemma == old.lemma
            or ("at-time" in new.kinds & old.kinds and term.tags & {"time", "name"})
            or (
                is_part
                and ("at-time" in new.kinds or "container" in match.evidence[host].word.kinds)
            )
        )
    elif new:
        is_harmless = _is_optional(match, h, t, new) or _inherits(match.evidence, t, new)
    else:
        assert old
        is_harmless = _is_optional(match, h, t, old) or _inherits(match.claim, h, old)
    if is_harmless or _has_new_verb(match, h, t):
        return ""
    if new and "linking" in new.kinds:
        return "link"
    # A headline that is turned round ties its nouns together with other prepositions.
    is_turned = any(s > t for (_, s), (_, t) in pairwise(match.pairs))
    return "" if match.head_first and is_turned and not (new and old) else "marker"


def _is_optional(match: Match, h: int, t: int, marker: Word) -> bool:
    """Whether a term can do without the marker that it has on one side."""
    ours, theirs, kinds = match.claim[h], match.evidence[t], marker.kinds
    terms, i = (match.claim, h) if ours.marker else (match.evidence, t)
    first = phrase_start(terms, i)
    host = terms[first - 1].word.kinds if first else frozenset()
    if match.head_first and "marked" not in terms[i].tags:
        return True  # it may be an earlier noun's
    if "at-time" in kinds and ours.tags & {"time", "adverb"}:
        return True
    if "amount" in kinds and "figure" in ours.tags:  # "rose by 7%", "rose 7%"
        return any(
            "change" in own.word.kinds and own.segment == ours.segment for own in match.claim
        )
    if ("agent" in kinds and _changes_voice(match)) or "symmetric" in kinds & host:  # "met with"
        return True
    if "genitive" in kinds and host & {"container", "filler", "count"}:
        return not any("superlative" in term.word.kinds for term in terms[first : i + 1])
    if "recipient" in kinds and any("giving" in term.word.kinds for term in match.claim[:h]):
        is_kept = first - 1 in (match.kept.values() if ours.marker else match.kept)
        return is_kept and not is_predicate(ours) and not is_predicate(terms[first - 1])
    if theirs.marker and is_predicate(ours):  # "forced them to close": the verb before decides
        if any(match.evidence[j].word.kinds & _GOVERNORS for j in match.before(t)):
            return True
    return bool(theirs.marker) and "asserting" in kinds


def _is_exchanged(match: Match, h: int, t: int) -> bool:
    """Whether two terms have exchanged their markers: "from A to B", "from B to A"."""
    ours, theirs = match.claim[h], match.evidence[t]
    for g, s in match.pairs:
        other, its = match.claim[g], match.evidence[s]
        is_crossed = other.marker is theirs.marker and its.marker is ours.marker
        if is_crossed and g != h and (g < h) == (s > t) and other.segment == ours.segment:
            own, its_own = ours.tags | theirs.tags, other.tags | its.tags
            if "marked" in own & its_own and "verb" not in own | its_own:
                return True
    return False


def _has_new_verb(match: Match, h: int, t: int) -> bool:
    """Whether the verb was reworded, and the marker is one that only ties a noun to its verb."""
    ours, markers = match.claim[h], (match.claim[h].marker, match.evidence[t].marker)
    ties = {"genitive"} if ours.tags & {"article", "name", "figure"} else {"genitive", "infinitive"}
    if any(marker and not marker.kinds & ties for marker in markers):
        return False
    return (match.head_first or not all(markers)) and any(
        match.relation[g] in (relations.SYNONYM, relations.DERIVED)
        and "verb" in match.claim[g].tags | match.evidence[s].tags
        and not ("figure" in ours.tags and "change" in match.claim[g].word.kinds)
        for g, s in match.pairs
        if g < h and match.claim[g].segment == ours.segment
    )


def _makes_compound(match: Match, h: int, t: int) -> bool:
    """Whether "the shares of the firm" on one side are "the firm's shares" on the other."""
    claim, evidence = match.claim, match.evidence
    ways = (evidence, t, claim, h, match.kept), (claim, h, evidence, t, dict(match.pairs))
    for marked, i, bare, j, across in ways:
        marker, host = marked[i].marker, across.get(phrase_start(marked, i) - 1, -1)
        if marker and "genitive" in marker.kinds and host >= 0 and "figure" not in bare[j].tags:
            if match.head_first and host == j - 1 and "marked" not in bare[j].tags:
                return True
            if not match.head_first and host > j and bare[host].phrase == bare[j].phrase:
                return True
    return False


def _changes_voice(match: Match) -> bool:
    """Whether some verb is passive on one side only, or is a bare participle in the evidence."""
    for h, t in match.pairs:
        ours, theirs = match.claim[h], match.evidence[t]
        marker = next((match.evidence[i].marker for i in match.after(t)), None)
        is_participle = "past" in theirs.tags and marker and "agent" in marker.kinds
        if is_participle or "passive" in ours.tags ^ theirs.tags:
            return True
    return False


def _inherits(terms: list[Term], i: int, marker: Word) -> bool:
    """Whether a term is a conjunct that shares a marker: "in Paris and Lyon"."""
    while i and not is_predicate(terms[i]) and not terms[i].marker:
        if terms[i].phrase != terms[i - 1].phrase and not terms[i].tags & {"and", "or", "pause"}:
            return False
        i -= 1
    own = terms[i].marker
    return own is not None and own.lemma == marker.lemma
