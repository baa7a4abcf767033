"""Finds what a pronoun at the start of a sentence stands for: the subject that it follows."""

import numpy as np

from sentail.entailment.reading.tagging import Tagger
from sentail.entailment.runs import changes, latest, shifted
from sentail.text.kernels import Array

_LONGEST_SUBJECT = 4


def antecedents(tagger: Tagger, text: Array, *, of_source: bool) -> tuple[Array, Array]:
    """Terms to copy: for each, the term before which it goes, and its own place.

    `text` gives each sentence's text. In a source, "the company" points back too, to a name.
    """
    tags, first = tagger.tags, np.flatnonzero(tagger.opens)
    count, anaphor = len(first), tagger.has("anaphor")
    is_subject = ~(tags["verb"] | tags["copula"] | tags["adverb"] | tags["figure"])
    is_subject &= (tagger.marker < 0) & ~anaphor[tagger.at]
    candidates = np.flatnonzero(is_subject)
    starts = candidates[changes(tagger.sentence[candidates])]
    start, stop = np.zeros((2, count), np.int64)
    start[tagger.sentence[starts]] = starts
    ends = tagger.phrase.searchsorted(tagger.phrase[starts], "right")
    stop[tagger.sentence[starts]] = np.minimum(ends, starts + _LONGEST_SUBJECT)

    pronoun = (anaphor[tagger.at] | tagger.follows("anaphor"))[first]
    # "It is likely that" points at nothing.
    second = np.minimum(first + 1, len(is_subject) - 1)
    takes_clause = tags["that"] | tagger.follows("infinitive")
    pronoun &= ~(
        (tags["copula"] | tags["passive"])[first] & takes_clause[second] & ~tagger.opens[second]
    )
    # "The business" points back, but "the Business plan" is a subject of its own.
    described = tagger.has("named-anaphor")[tagger.at][start] & (stop == start + 1) & of_source
    has_own = (stop > start) & (~pronoun | (tagger.owner[first] >= 0)) & ~described
    named = np.append(0, tags["name"].cumsum())
    has_name = has_own & (named[stop] > named[start])
    source = shifted(latest(has_own), -1)
    source[described] = shifted(latest(has_name), -1)[described]
    found = np.flatnonzero((pronoun | described) & (source >= 0) & (text[source] == text))
    start, stop = start[source[found]], stop[source[found]]
    borrowed = [t for low, high in zip(start, stop, strict=True) for t in range(low, high)]
    return np.repeat(first[found], stop - start), np.array(borrowed, np.int64)
