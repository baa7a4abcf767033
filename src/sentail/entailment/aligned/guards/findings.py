"""What the guards share: the claim that they look at, and where they note what they find."""

from typing import NamedTuple

from sentail.entailment.aligned.matching.alignment import Links
from sentail.entailment.aligned.matching.relations import supports
from sentail.entailment.aligned.reading import cues, shapes
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import Array, inlined

# In the order in which they get to explain a verdict.
GUARDS = (
    "negation",
    "number",
    "opposite",
    "polarity",
    "hedge",
    "roles",
    "replaced",
    "added",
    "dropped",
)
NEGATION, NUMBER, OPPOSITE, POLARITY, HEDGE, ROLES, REPLACED, ADDED, DROPPED = range(len(GUARDS))

# How grave a finding is. The model weighs a DOUBT. The other two rule out entailment, and in a
# CONFLICT the two sides cannot both be true.
NOTHING, DOUBT, BAR, CONFLICT = range(4)
MUCH_OF_CLAIM = 0.45
FEW_SPARE_WORDS = 6  # a claim that leaves more of its passage out is a digest, and no near copy


class Spans(NamedTuple):
    """By claim: its words, and those of its passage."""

    first: Array
    stop: Array
    text_first: Array
    text_stop: Array


class Findings(NamedTuple):
    """A row a claim and a column a guard."""

    word: Array  # the claim's word that set it off, or -1
    other: Array  # the word that it is at odds with, or -1
    level: Array


@inlined
def note(out: Findings, claim: int, guard: int, word: int, other: int, level: int) -> None:
    """Keep the first of a guard's gravest findings."""
    if level > out.level[claim, guard]:
        out.word[claim, guard], out.other[claim, guard] = word, other
        out.level[claim, guard] = level


@inlined
def graded(certain: bool, conflict: bool) -> int:
    return DOUBT if not certain else CONFLICT if conflict else BAR


@inlined
def new_words(words: Words, links: Links, first: int, stop: int) -> int:
    """How many words of weight have no support."""
    count = 0
    for h in range(first, stop):
        count += not supports(links.relation[h]) and not words.traits[h] & shapes.LIGHT
    return count


@inlined
def spare_words(words: Words, links: Links, spans: Spans, claim: int) -> int:
    """How many words of the passage support nothing."""
    spare = 0
    for t in range(spans.text_first[claim], spans.text_stop[claim]):
        used = supported_by(links, t, spans.first[claim], spans.stop[claim]) >= 0
        spare += not used and not words.traits[t] & shapes.LIGHT
    return spare


@inlined
def is_predicate(words: Words, word: int) -> bool:
    traits = words.traits[word]
    return bool(traits & (shapes.VERB | shapes.PAST) and not traits & shapes.NAME)


@inlined
def are_twins(words: Words, one: int, other: int) -> bool:
    """Whether two words are forms of one. The dictionary may have ريالا and ريالات apart."""
    return bool(words.lemma[one] == words.lemma[other] or words.stem[one] == words.stem[other])


@inlined
def support_of(links: Links, h: int, first: int, stop: int) -> int:
    """The word that supports `h`, or -1, also where `h` is outside its claim."""
    return links.partner[h] if first <= h < stop and supports(links.relation[h]) else -1


@inlined
def supported_by(links: Links, t: int, first: int, stop: int) -> int:
    """A word of the claim that `t` supports, or -1."""
    for h in range(first, stop):
        if links.partner[h] == t and supports(links.relation[h]):
            return h
    return -1


@inlined
def head_of(words: Words, scopes: Array, word: int, first: int, stop: int) -> int:
    """The first word of weight under the same negator or hedge as `word`, or else `word`."""
    for other in range(first, stop):
        if scopes[other] == scopes[word] and not words.traits[other] & shapes.LIGHT:
            return other
    return word


@inlined
def share_under(
    words: Words, links: Links, scopes: Array, cue: int, first: int, stop: int
) -> float:
    """How much of a claim is supported by words of the text that stand under one cue."""
    under = total = 0.0
    for h in range(first, stop):
        total += words.weight[h]
        if supports(links.relation[h]) and scopes[links.partner[h]] == cue:
            under += words.weight[h]
    return under / total


@inlined
def anchors(links: Links, h: int, t: int, first: int, stop: int) -> int:
    """How many of the words next to `h` are supported by words near `t`."""
    count = 0
    for step in (-1, 1):
        near = support_of(links, h + step, first, stop)
        count += near >= 0 and abs(near - t) <= 2
    return count


@inlined
def is_party(words: Words, word: int) -> bool:
    """Whether a word looks like a subject or an object."""
    definite = words.traits[word] & shapes.NOMINAL
    return bool(
        definite
        and not words.traits[word] & shapes.LIGHT
        and not words.marker[word]
        and not words.cues[word] & cues.TIME
    )


@inlined
def both_asserted(words: Words, h: int, t: int) -> bool:
    """ "Not three" and "not five" can both be true, and so can "may rise" and "may fall"."""
    unsure = (words.hedge_kind[h] | words.hedge_kind[t]) & ~cues.FUTURE
    return bool(words.negator[h] < 0 and words.negator[t] < 0 and not unsure)
