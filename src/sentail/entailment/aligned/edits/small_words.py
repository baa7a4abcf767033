"""Edits to the small words and endings around the terms that both sides have."""

from collections.abc import Iterator

from sentail.entailment.aligned import relations
from sentail.entailment.aligned.edits.match import Edit, Match, is_predicate
from sentail.entailment.reading.terms import Term
from sentail.entailment.reading.words import Word

_GRADES = frozenset({"comparative", "superlative", "dual"})
_PLURALS = frozenset({"plural", "plural-or-verb"})
_JOINS = frozenset({"and", "or", "pause"})


def small_edits(match: Match) -> Iterator[Edit]:
    yield from _negation(match)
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
        if ours.tags is not theirs.tags or ours.word is not theirs.word:
            if name := _inflection_edit(ours, theirs, match.relation[h]):
                yield Edit(name, h, t)
        if "or" in ours.tags ^ theirs.tags and not theirs.negator:
            if match.kept.get(t - 1, -2) == h - 1 and "and" in ours.tags | theirs.tags:
                yield Edit("marker", h, t)


def _negation(match: Match) -> Iterator[Edit]:
    """Each negator must reach some term that a negator reaches on the other side."""
    pairs = [
        (h, t, match.claim[h], match.evidence[t])
        for h, t in match.pairs
        if (match.claim[h].negator or match.evidence[t].negator)
    ]
    agreed = [
        (ours, theirs)
        for h, _, ours, theirs in pairs
        if (ours.negator and theirs.negator) or match.relation[h] == relations.DENIED_OPPOSITE
    ]
    claim_segments = {ours.segment for ours, _ in agreed}
    evidence_segments = {theirs.segment for _, theirs in agreed}
    for h, t, ours, theirs in pairs:
        if ours.negator and theirs.negator:
            if not _says_as_much(theirs.negator, ours.negator):
                yield Edit("negator", h, t)
                return
        elif ours.negator and ours.segment not in claim_segments:
            refuted = any("refuted" in match.evidence[i].word.kinds for i in match.before(t))
            if not refuted and not _is_out_of_reach(match.claim, h):
                yield Edit(
                    "negation" if _is_direct(match.claim, h, match.evidence) else "scope", h, t
                )
                return
        elif theirs.negator and theirs.segment not in evidence_segments:
            if not _is_out_of_reach(match.evidence, t):
                is_plain = "weak-negator" not in theirs.negator.kinds
                is_direct = is_plain and _is_direct(match.evidence, t, match.claim)
                yield Edit("negation" if is_direct else "scope", h, t)
                return
    if agreed:  # "Not all guests left" does not give "All guests did not".
        for h, t, before, after in pairs:
            moved = bool(before.negator) != bool(after.negator)
            if moved and not before.word.kinds.isdisjoint(("universal", "qualifier")):
                yield Edit("scope", h, t)


def _says_as_much(stated: Word, claimed: Word) -> bool:
    if stated.lemma == claimed.lemma:
        return True
    return "plain-negator" in claimed.kinds and "weak-negator" not in stated.kinds


def _is_direct(terms: list[Term], i: int, others: list[Term]) -> bool:
    """Whether the other side has the very word that is negated, and not only what follows it."""
    first = i
    while first and terms[first - 1].negator and terms[first - 1].segment == terms[i].segment:
        first -= 1
    lemmas = {other.word.lemma for other in others}
    words = [term for term in terms[first:i] if term.tags.isdisjoint(("light", "definite"))]
    return not words or words[0].word.lemma in lemmas


def _is_out_of_reach(terms: list[Term], i: int) -> bool:
    """A negator in "the hotel with no lift" stops at the next verb."""
    first = i
    while first and terms[first - 1].negator and terms[first - 1].segment == terms[i].segment:
        first -= 1
    if not any(is_predicate(term) for term in terms[first + 1 : i + 1]):
        return False
    return bool(terms[first].marker and not is_predicate(terms[first]))


def _marker_edit(match: Match, h: int, t: int) -> str:
    ours, theirs = match.claim[h], match.evidence[t]
    new, old = ours.marker, theirs.marker
    if _makes_compound(match, h, t):
        return ""
    if new and old:
        relation = relations.SAME if new.lemma == old.lemma else relations.listed_relation(new, old)
        if relation in relations.SUPPORTING:
            return ""
        if "at-time" in new.kinds & old.kinds and not ours.tags.isdisjoint(("time", "name")):
            return ""
        if (
            "genitive" in old.kinds
            and "at-time" in new.kinds
            and _has_same_host_marker(match, t, new)
        ):
            return ""  # "in the kitchen of a restaurant" is in a restaurant
        if relation in relations.OPPOSED:
            return "opposite-marker"
    elif _may_go_bare(match, h, t):
        return ""
    # A conjunct shares the marker of the one before it: "in Paris and Lyon".
    if new and not old and _inherits(match.evidence, t, new):
        return ""
    return "" if old and not new and _inherits(match.claim, h, old) else "marker"


def _may_go_bare(match: Match, h: int, t: int) -> bool:
    """Whether a term can do without the marker that it has on one side."""
    ours, theirs = match.claim[h], match.evidence[t]
    terms, i = (match.claim, h) if ours.marker else (match.evidence, t)
    marker = terms[i].marker
    assert marker
    first = _phrase_start(terms, i)
    host = terms[first - 1].word.kinds if first else frozenset()
    host_is_kept = first - 1 in (match.kept.values() if ours.marker else match.kept)
    kinds = marker.kinds
    if "at-time" in kinds and ("time" in ours.tags or "adverb" in ours.tags):
        return True
    if "amount" in kinds and "figure" in ours.tags:  # "rose by 7%", "rose 7%"
        changed = {term.segment for term in match.claim if "change" in term.word.kinds}
        return ours.segment in changed
    if "agent" in kinds and _changes_voice(match):
        return True
    if "genitive" in kinds and not host.isdisjoint(("container", "filler", "count")):
        return True
    if "recipient" in kinds and any("giving" in term.word.kinds for term in match.claim[:h]):
        return host_is_kept and not is_predicate(ours) and not is_predicate(terms[first - 1])
    if "symmetric" in kinds and "symmetric" in host:  # "met with"
        return True
    if not theirs.marker:
        return match.head_first and "marked" not in ours.tags
    if is_predicate(ours) and any("factive" in terms[j].word.kinds for j in match.before(t)):
        return True  # "forced them to close"
    return "asserting" in kinds or (match.head_first and "marked" not in theirs.tags)


def _phrase_start(terms: list[Term], i: int) -> int:
    while i and terms[i - 1].phrase == terms[i].phrase:
        i -= 1
    return i


def _has_same_host_marker(match: Match, t: int, marker: Word) -> bool:
    host = _phrase_start(match.evidence, t) - 1
    return host >= 0 and host not in match.kept and match.evidence[host].marker is marker


def _makes_compound(match: Match, h: int, t: int) -> bool:
    """Whether "the shares of the firm" on one side are "the firm's shares" on the other."""
    claim, evidence = match.claim, match.evidence
    for marked, i, bare, j, across in (
        (evidence, t, claim, h, match.kept),
        (claim, h, evidence, t, dict(match.pairs)),
    ):
        marker, host = marked[i].marker, across.get(_phrase_start(marked, i) - 1, -1)
        if marker and "genitive" in marker.kinds and host >= 0:
            if match.head_first:
                if host == j - 1 and "marked" not in bare[j].tags:
                    return True
            elif host > j and bare[host].phrase == bare[j].phrase:
                return True
    return False


def _changes_voice(match: Match) -> bool:
    """Whether some verb is passive, or a bare participle, on one side only."""
    return any(
        ("passive" in match.claim[h].tags) != ("passive" in match.evidence[t].tags)
        or (match.head_first and match.claim[h].word is not match.evidence[t].word)
        or ("past" in match.evidence[t].tags and _precedes_agent(match.evidence, t))
        for h, t in match.pairs
    )


def _precedes_agent(terms: list[Term], i: int) -> bool:
    marker = terms[i + 1].marker if i + 1 < len(terms) else None
    return marker is not None and "agent" in marker.kinds and "figure" not in terms[i + 1].tags


def _inherits(terms: list[Term], i: int, marker: Word) -> bool:
    while i and not is_predicate(terms[i]) and not terms[i].marker:
        if terms[i].phrase != terms[i - 1].phrase and terms[i].tags.isdisjoint(_JOINS):
            return False
        i -= 1
    own = terms[i].marker
    return own is not None and own.lemma == marker.lemma


def _inflection_edit(ours: Term, theirs: Term, relation: int) -> str:
    if "future" in theirs.tags and "future" not in ours.tags and is_predicate(ours):
        if "past-tense" in ours.tags or "present-tense" not in ours.tags:
            return "" if "possible" in ours.word.kinds else "future"
        return "tense"
    if "future" in ours.tags and "future" not in theirs.tags and is_predicate(theirs):
        return "tense"
    is_participle = (
        "past" in theirs.tags and "passive" in ours.tags and "passive" not in theirs.tags
    )
    if "past-tense" in theirs.tags and "present-tense" in ours.tags and not is_participle:
        return "tense"
    if "present-tense" in theirs.tags and "past-tense" in ours.tags and "past" not in theirs.tags:
        return "tense"
    if relation == relations.SAME and ours.word is not theirs.word:
        new, old = ours.word.kinds, theirs.word.kinds
        if new & _GRADES != old & _GRADES:
            return "replaced"
        if "indefinite" in theirs.tags and new & _PLURALS and not is_predicate(ours):
            return "replaced"
    return ""
