"""What may be done to a phrase where it stands, with no harm."""

from sentail.entailment.reading.terms import Term

UPWARD = "upward"  # widen it: "he bought a red car", so "he bought a car"
DOWNWARD = "downward"  # narrow it: "he bought no car", so "he bought no red car"
FIXED = "fixed"  # neither: "the tallest tower in Paris"
_FIXED_PHRASES = 2  # further on than this, a phrase speaks of something else
_PREDICATES = frozenset({"verb", "copula"})


def contexts_of(terms: list[Term]) -> list[str]:
    """Each term's context: UPWARD, DOWNWARD or FIXED.

    A negator or a condition turns it down. So does "every", or a plural that opens a general
    statement, as far as the main verb. A superlative fixes it, and so does "is free".
    """
    contexts, opened, condition, phrases, in_relative = [], UPWARD, -1, 0, False
    for i, term in enumerate(terms):
        tags, kinds = term.tags, term.word.kinds
        is_first = not i or term.sentence != terms[i - 1].sentence
        if is_first or tags & {"and", "or", "pause", "resumes"}:
            opened, in_relative = UPWARD, False
        elif tags & {"relative", "that"} or (term.segment != terms[i - 1].segment and term.marker):
            in_relative = True
        if tags & _PREDICATES:
            describes = in_relative or _is_participle(terms, i)
            opened, in_relative = (opened if describes else UPWARD), False
        elif is_first and _is_generic(terms, i):
            opened = DOWNWARD
        if opened == FIXED and "marked" in tags:
            opened, phrases = (FIXED if phrases < _FIXED_PHRASES else UPWARD), phrases + 1
        condition = term.segment if "condition" in tags else condition
        if term.negator or term.segment == condition:
            contexts.append(DOWNWARD if opened == UPWARD else FIXED)
        else:
            contexts.append(opened)
        if "superlative" in kinds or ("relative-term" in kinds and "present-tense" in tags):
            is_adverb = "figure" in tags and any("verb" in t.tags for t in terms[i + 1 : i + 2])
            opened, phrases = (opened if is_adverb else FIXED), 0  # "was first sold"
        elif "universal" in kinds and not term.negator:
            opened = DOWNWARD
    return contexts


def _is_participle(terms: list[Term], i: int) -> bool:
    """Whether a verb only describes a noun, as in "orders placed by noon ship today"."""
    rest = [term for term in terms[i + 1 :] if term.sentence == terms[i].sentence]
    if "past" not in terms[i].tags or "passive" in terms[i].tags or not rest or not rest[0].marker:
        return False
    return any(term.tags & _PREDICATES and not term.tags & {"and", "relative"} for term in rest)


def _is_generic(terms: list[Term], first: int) -> bool:
    """Whether a sentence opens with a bare plural, and is about no one event."""
    opening = terms[first]
    head = [term for term in terms[first:] if term.phrase == opening.phrase][-1]
    if opening.marker or opening.tags & {"article", "figure", "name"}:
        return False
    if "qualifier" in opening.word.kinds or not head.word.kinds & {"plural", "plural-or-verb"}:
        return False
    for i, term in enumerate(terms[first:], first):
        is_main = term.tags & _PREDICATES and "relative" not in term.tags
        if is_main and term.sentence == opening.sentence and not _is_participle(terms, i):
            is_past = "past-tense" in term.tags or (
                "past" in term.tags and "passive" not in term.tags
            )
            return not is_past and "ongoing" not in term.tags
    return True
