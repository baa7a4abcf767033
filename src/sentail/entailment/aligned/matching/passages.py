"""Cuts hypotheses into claims and texts into passages, and says which to compare."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.aligned.reading import shapes
from sentail.entailment.aligned.reading.words import Layout, Words
from sentail.text.kernels import Array
from sentail.text.tokens import owners

LONGEST_CLAIM = 40  # in content words; a claim's words must fit the bits of one integer
LONGEST_PASSAGE = 2 * LONGEST_CLAIM
_FEW_WORDS = 200  # if either side is this short, each claim meets every passage
_POSTINGS, _SHORTLIST = 6, 4


class Pieces(NamedTuple):
    """Sentences, or parts of very long ones."""

    first: Array  # words
    stop: Array
    start: Array  # offsets
    end: Array
    pair: Array


class Plan(NamedTuple):
    claims: Pieces
    passages: Pieces
    low: Array  # by claim: its rows of `candidates`
    high: Array
    candidates: Array  # passages, in the order of the text


def plan_comparisons(words: Words, layout: Layout, pairs: int) -> Plan:
    """`words` holds those of `pairs` texts, and then those of their hypotheses."""
    in_text = layout.sentence_text < pairs
    passages = _pieces(layout, np.flatnonzero(in_text), LONGEST_PASSAGE, pairs)
    clauses = _cut_at_clauses(words, layout)
    claims = _pieces(clauses, np.flatnonzero(clauses.sentence_text >= pairs), LONGEST_CLAIM, pairs)
    of_text, of_hypothesis = (np.searchsorted(p.pair, range(pairs + 1)) for p in (passages, claims))
    low, high = of_text[claims.pair], of_text[claims.pair + 1]
    sizes = [np.bincount(p.pair, p.stop - p.first + 1, pairs) for p in (passages, claims)]
    candidates = [np.arange(len(passages.pair))]
    used = len(candidates[0])
    for pair in np.flatnonzero(np.minimum(*sizes) > _FEW_WORDS).tolist():
        own = slice(*of_hypothesis[pair : pair + 2])
        claim, passage = _shortlist(words, claims, own, passages, slice(*of_text[pair : pair + 2]))
        bounds = used + np.searchsorted(claim, range(own.stop - own.start + 1))
        low[own], high[own], used = bounds[:-1], bounds[1:], bounds[-1]
        candidates.append(passage + of_text[pair])
    return Plan(claims, passages, low, high, np.concatenate(candidates))


def _cut_at_clauses(words: Words, layout: Layout) -> Layout:
    """Make two sentences of "Acme made a profit and Zenith opened an office"."""
    traits, places = words.traits, np.arange(len(words.traits))
    sentence = owners(layout.sentence_words)
    opens = np.diff(words.segment, prepend=-1) != 0
    verb = (traits & (shapes.PAST | shapes.PASSIVE) > 0) | (words.negator >= 0)
    verb |= (traits & shapes.PRESENT > 0) & ~np.roll(opens, -1)  # or it may be a plural
    verb &= (traits & shapes.NOMINAL == 0) & ~opens & (words.marker == 0)
    has_verb = np.isin(words.segment, words.segment[verb])
    subject = (traits & shapes.NOMINAL > 0) & (traits & shapes.ARABIC == 0)
    inner = places > layout.sentence_words[sentence]
    cuts = np.flatnonzero(
        opens & inner & words.after_and & subject & has_verb & np.roll(has_verb, 1)
    )
    rows = sentence[cuts]
    return layout._replace(
        sentence_words=np.insert(layout.sentence_words, rows + 1, cuts),
        sentence_start=np.insert(
            layout.sentence_start, rows + 1, layout.token_start[words.segment[cuts] + 1]
        ),
        sentence_end=np.insert(layout.sentence_end, rows, layout.word_end[cuts - 1]),
        sentence_text=np.insert(layout.sentence_text, rows, layout.sentence_text[rows]),
    )


def _pieces(layout: Layout, sentences: Array, longest: int, pairs: int) -> Pieces:
    """Pieces start a claim's length apart, so that any claim fits whole in one passage."""
    first, stop = layout.sentence_words[sentences], layout.sentence_words[sentences + 1]
    counts = np.maximum(0, -((longest - (stop - first)) // LONGEST_CLAIM)) + 1
    sentence, step = spread(counts * (stop > first))
    begin = first[sentence] + LONGEST_CLAIM * step
    finish = np.minimum(begin + longest, stop[sentence])
    rows, is_last = sentences[sentence], finish == stop[sentence]
    return Pieces(
        begin,
        finish,
        np.where(step == 0, layout.sentence_start[rows], layout.word_start[begin]),
        np.where(is_last, layout.sentence_end[rows], layout.word_end[finish - 1]),
        layout.sentence_text[rows] % pairs,
    )


def spread(counts: Array) -> tuple[Array, Array]:
    """Each row repeated `counts` times, and the repeats numbered from 0."""
    bounds = np.append(0, counts.cumsum())
    row = owners(bounds)
    return row, np.arange(bounds[-1]) - bounds[row]


def _shortlist(
    words: Words, claims: Pieces, own: slice, passages: Pieces, among: slice
) -> tuple[Array, Array]:
    """Pairs of a claim and a passage that share the most rare words, phrases or all their words."""
    passage, keys = _search_keys(words, passages.first[among], passages.stop[among])
    order = np.argsort(keys, kind="stable")
    passage, keys = passage[order], keys[order]
    claim, wanted = _search_keys(words, claims.first[own], claims.stop[own])
    low = np.searchsorted(keys, wanted)
    found = np.searchsorted(keys, wanted, "right") - low
    query, step = spread(np.minimum(found, _POSTINGS))
    width = among.stop - among.start
    cells = claim[query].astype(np.int64) * width + passage[low[query] + step]
    cells, groups = np.unique(cells, return_inverse=True)
    best_first = np.lexsort((-np.bincount(groups, 1 / found[query]), cells // width))
    rank = np.arange(len(cells)) - np.searchsorted(cells // width, cells // width)
    return np.divmod(np.sort(cells[best_first[rank < _SHORTLIST]]), width)


def _search_keys(words: Words, first: Array, stop: Array) -> tuple[Array, Array]:
    piece, step = spread(stop - first)
    word = first[piece] + step
    lemma = words.lemma[word] + (words.negator[word] >= 0)
    bigram = np.where(step > 0, 3 * np.roll(lemma, 1), 0) + lemma
    whole = np.add.reduceat(bigram * (2 * step + 1), np.flatnonzero(step == 0))
    owner = np.concatenate([piece, piece, np.arange(len(first))])
    return owner, np.concatenate([words.lemma[word], bigram, whole])
