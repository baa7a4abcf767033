"""Changes of tense, aspect, number and degree in a kept term."""

from collections.abc import Iterator

from sentail.entailment.aligned.edits.match import Edit, Match, is_predicate
from sentail.entailment.aligned.relations import BROADER, SAME, SYNONYM
from sentail.entailment.reading.terms import Term

_GRADES = frozenset({"comparative", "superlative", "dual"})
_PLURALS = frozenset({"plural", "plural-or-verb"})


def inflection_edits(match: Match) -> Iterator[Edit]:
    for h, t in match.pairs:
        ours, theirs = match.claim[h], match.evidence[t]
        if ours.tags == theirs.tags and ours.word is theirs.word:
            continue
        is_reworded = (
            match.relation[h] in (SYNONYM, BROADER) and ours.word.lemma != theirs.word.lemma
        )
        if is_reworded and "name" in (ours.tags & theirs.tags) - ours.word.kinds:
            yield Edit("rival", h, t)  # the Business plan is not the Enterprise plan
        # Without vowels, a bare form of a verb in the future may look like a noun.
        may_be_verb = "attached-future" in theirs.word.kinds and ours.word.form == theirs.word.lemma
        if "future" in theirs.tags - ours.tags and (is_predicate(ours) or may_be_verb):
            if "possible" not in ours.word.kinds:
                yield Edit("tense" if "present-tense" in ours.tags else "future", h, t)
        elif _is_at_another_time(ours, theirs):
            yield Edit("tense", h, t)
        elif "past-tense" in theirs.tags and match.head_first:  # where "is" goes unsaid
            if not any(term.tags & {"past-tense", "verb"} for term in match.claim):
                yield Edit("tense", h, t)
        elif match.relation[h] == SAME:
            new, old = ours.word.kinds, theirs.word.kinds
            is_general = any(
                "copula" in term.tags and "present-tense" in term.tags for term in match.evidence
            )
            is_plural = "indefinite" in theirs.tags and new & _PLURALS and not is_predicate(ours)
            is_plural = is_plural and not is_general  # "a cardigan is", "cardigans are"
            if is_plural or (new ^ old) & _GRADES:
                yield Edit("replaced", h, t)


def _is_at_another_time(ours: Term, theirs: Term) -> bool:
    new, old = ours.tags, theirs.tags
    if "future" in new - old:
        return is_predicate(theirs)
    if "past-tense" in old and "present-tense" in new:
        return "past" not in old or "passive" not in new - old  # "included" may be "is included"
    if "ongoing" in old - new and "present-tense" in old - new:
        return "past" in new
    return "present-tense" in old and "past-tense" in new and "past" not in old
