"""How a word of a claim stands to a word of the text."""

from sentail.entailment.aligned.reading import cues, quantities, shapes
from sentail.entailment.aligned.reading import entries as lists
from sentail.entailment.aligned.reading.entries import Entries
from sentail.entailment.aligned.reading.table import VECTOR_LENGTH
from sentail.entailment.aligned.reading.words import Words
from sentail.text.kernels import Array, inlined

(
    SAME,  # one form, lemma or value
    SYNONYM,
    BROADER,  # the claim's word is the broader one
    DERIVED,  # one root and nearly one meaning: rose, rise; ارتفع, ارتفاع
    DENIED_OPPOSITE,  # awful, not good
    OPPOSITE,
    OTHER_NUMBER,
    RIVAL,  # Paris, London
    ROOT,  # one root and no more: جامعة, جامع
    NARROWER,
    UNRELATED,
) = range(11)
_COMPLEMENT = -1  # an opposite with no middle ground

_CLOSE_SKELETONS, _CLOSE_ENGLISH, _CLOSE_STEMS, _CLOSE_ROOTS = 0.45, 0.65, 0.72, 0.8


@inlined
def supports(relation: int) -> bool:
    return relation <= DENIED_OPPOSITE


@inlined
def relate(words: Words, entries: Entries, vectors: Array, h: int, t: int) -> int:
    """The relation of the claim's word `h` to the text's word `t`."""
    numbers = (words.traits[h] & shapes.NUMBER) + (words.traits[t] & shapes.NUMBER)
    if numbers:
        return relate_numbers(words, h, t) if numbers > shapes.NUMBER else UNRELATED
    phrasal = (words.cues[h] | words.cues[t]) & cues.PHRASAL
    same = words.lemma[h] == words.lemma[t]
    if same and (not phrasal or words.phrase[h] == words.phrase[t]):
        return SAME
    relation = UNRELATED if phrasal else _listed(entries, words.entry[h], words.entry[t])
    if words.phrase[h] >= 0 or words.phrase[t] >= 0:
        ours = words.phrase[h] if words.phrase[h] >= 0 else words.entry[h]
        theirs = words.phrase[t] if words.phrase[t] >= 0 else words.entry[t]
        relation = min(relation, _listed(entries, ours, theirs) if ours != theirs else UNRELATED)
    if same and relation == UNRELATED:  # give, give up
        return RIVAL
    if words.negates[h] == words.form[t] or words.negates[t] == words.form[h]:
        relation = _COMPLEMENT if relation == UNRELATED else relation
    negated, was_negated = words.negator[h] >= 0, words.negator[t] >= 0
    if relation in (_COMPLEMENT, OPPOSITE):
        if negated == was_negated:
            return OPPOSITE
        return DENIED_OPPOSITE if negated or relation == _COMPLEMENT else RIVAL
    if relation in (BROADER, NARROWER) and negated and was_negated:  # no animal, so no dog
        return BROADER + NARROWER - relation
    return relation if relation != UNRELATED else _relate_roots(words, vectors, h, t)


@inlined
def relate_numbers(words: Words, h: int, t: int) -> int:
    fit = quantities.compare(words.value[h], words.bound[h], words.value[t], words.bound[t])
    if fit == quantities.FITS:
        return SAME if words.value[h] == words.value[t] or not words.bound[h] else BROADER
    return OTHER_NUMBER if fit == quantities.CLASHES else NARROWER


@inlined
def _listed(entries: Entries, ours: int, theirs: int) -> int:
    """What the lists say of two entries. An opposition outweighs all else."""
    relation = UNRELATED
    if ours < 0 or theirs < 0:
        return relation
    a, b = entries.bounds[ours], entries.bounds[theirs]
    alike = opposed = complements = False
    while a < entries.bounds[ours + 1] and b < entries.bounds[theirs + 1]:
        if entries.group[a] == entries.group[b]:
            kind, same_side = entries.kind[a], entries.side[a] == entries.side[b]
            if kind == lists.SYNONYMS or (kind == lists.RIVALS and same_side):
                relation, alike = SYNONYM, alike or kind == lists.RIVALS
            elif same_side:
                alike |= kind != lists.HIERARCHY
            elif kind == lists.HIERARCHY:
                relation = min(relation, BROADER if entries.side[a] == 0 else NARROWER)
            elif kind >= lists.UNLIKE:
                relation = min(relation, RIVAL)
            else:
                opposed, complements = True, complements or kind == lists.COMPLEMENTS
        if entries.group[a] <= entries.group[b]:
            a += 1
        else:
            b += 1
    if opposed and not (alike and supports(relation)):
        return _COMPLEMENT if complements else OPPOSITE
    return relation


@inlined
def _relate_roots(words: Words, vectors: Array, h: int, t: int) -> int:
    same_stem = words.stem[h] == words.stem[t]
    if words.skeleton[h] == words.skeleton[t] and _may_be_derived(words, h, t):
        cosine = similarity(words, vectors, h, t)
        # After لم, the dictionary may take a verb for a noun, and so may its vector.
        verbs = words.traits[h] & words.traits[t] & shapes.VERB
        if (
            cosine == 0
            or cosine >= _CLOSE_SKELETONS
            or (
                words.root[h] == words.root[t] > 0
                and (words.traits[h] | words.traits[t]) & shapes.VERB
            )
            or (verbs and max(words.negator[h], words.negator[t]) >= 0)
        ):
            return DERIVED
    if not same_stem and (words.root[h] == 0 or words.root[h] != words.root[t]):
        return UNRELATED
    if same_stem and (words.traits[h] | words.traits[t]) & shapes.UNKNOWN:
        return DERIVED
    one_verb = (words.traits[h] ^ words.traits[t]) & shapes.VERB
    close = _CLOSE_STEMS if same_stem or one_verb else _CLOSE_ROOTS
    if not words.traits[h] & shapes.ARABIC:  # an English stem merges far fewer words than a root
        close = _CLOSE_ENGLISH
    return DERIVED if similarity(words, vectors, h, t) >= close else ROOT


@inlined
def _may_be_derived(words: Words, h: int, t: int) -> bool:
    """Two Arabic nouns of one skeleton are mostly two things, like جمل and جمال."""
    either = words.traits[h] | words.traits[t]
    verbal = either & (shapes.VERB | shapes.PRESENT) or not either & shapes.ARABIC
    return bool(verbal and not either & shapes.NAME)


@inlined
def likeness(words: Words, h: int, t: int) -> float:
    """How alike two words are spelled: Dice's coefficient of their pairs of letters."""
    ours, theirs = words.bigrams[h], words.bigrams[t]
    return 2 * count_bits(ours & theirs) / max(count_bits(ours) + count_bits(theirs), 1)


@inlined
def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits, count = bits & (bits - 1), count + 1
    return count


@inlined
def similarity(words: Words, vectors: Array, h: int, t: int) -> float:
    """The cosine of two words' vectors, or 0 if either has none."""
    a, b, product = words.row[h], words.row[t], 0
    if a < 0 or b < 0:
        return 0.0
    for i in range(vectors.shape[1]):
        product += vectors[a, i] * vectors[b, i]
    return product / VECTOR_LENGTH**2
