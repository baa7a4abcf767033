"""Finds the few sentences of a source that bear on each claim."""

from typing import NamedTuple

import numpy as np

from sentail.entailment.reading.terms import Terms
from sentail.entailment.runs import best_of, changes, ranges
from sentail.text.kernels import Array

MOST_SENTENCES = 3
_MOST_POSTINGS = 48  # a word that is commoner in its source says little of where to look
_SUPPORTS = 0.8  # the least worth of a link that counts as support
_PAIR_WORTH, _COPY_WORTH, _LEAST_GAIN = 0.3, 5.0, 0.2
# A second sentence gets a comparison of its own if it scores this share of the best.
_RIVAL_SHARE, _OTHER_PASSAGE_SHARE = 0.9, 0.6
SCATTER = np.int64(0x1E3779B97F4A7C15)


class Evidence(NamedTuple):
    """One row a comparison of a claim with some sentences. Row i is the first of claim i."""

    claim: Array
    sentences: Array  # (rows, MOST_SENTENCES): the main one first, and -1 for none
    # Boolean, (3, terms of the claims). In a source of several sentences, some sentence has: the
    # term; the term after the one before it; the whole claim that the term starts.
    in_source: Array


class SourceIndex:
    """The sentences of some sources, by the words that they hold. Built once for all claims."""

    def __init__(self, terms: Terms, source: Array, count: int) -> None:
        """`source` gives the source of each of the texts of `terms`, and there are `count`."""
        self.terms, of_sentence = terms, source[terms.text]
        self.bounds = of_sentence.searchsorted(np.arange(count + 1))
        searched = np.diff(self.bounds)[of_sentence] > 1
        term, keys, _ = _search_keys(terms, np.flatnonzero(searched[terms.sentence]))
        sentence = terms.sentence[term % len(terms.word)] if len(term) else term
        keys += SCATTER * of_sentence[sentence]
        order = np.argsort(keys, kind="stable")
        self._keys, self._sentence = keys[order], sentence[order]

    def evidence(self, claims: Terms, source: Array) -> Evidence:
        """Pick each claim's sentences one by one, each for the words that the earlier ones lack.

        `source` gives each claim's source, which has at least one sentence.
        """
        count, size = len(source), len(claims.word)
        sentences = np.full((count, MOST_SENTENCES), -1)
        sentences[:, 0] = self.bounds[source]
        searched = np.diff(self.bounds)[source] > 1
        term, keys, worth = _search_keys(claims, np.flatnonzero(searched[claims.sentence]))
        keys += SCATTER * source[claims.sentence[term % max(size, 1)]]
        low, high = self._keys.searchsorted(keys), self._keys.searchsorted(keys, "right")
        in_source = np.zeros((3, size), np.bool_)
        in_source.flat[term[(high > low) & ((worth >= _SUPPORTS) | (term >= size))]] = True
        worth = np.where(high - low > _MOST_POSTINGS, 0.02 * worth, worth)
        query, posting = ranges(low, np.minimum(high, low + _MOST_POSTINGS))
        if not len(query):
            return Evidence(np.arange(count), sentences, in_source)

        # One hit for each term and sentence, and one candidate for each claim and sentence.
        term, sentence, width = term[query], self._sentence[posting], len(self.terms.text)
        cell = claims.sentence[term % size] * width + sentence
        order = np.argsort(cell * 3 * size + term)
        starts = np.flatnonzero(changes(cell[order]) | changes(term[order]))
        worth = np.maximum.reduceat(worth[query][order], starts)
        term, cell = term[order][starts], cell[order][starts]
        candidate = changes(cell).cumsum() - 1
        claim, sentence = np.divmod(cell[changes(cell)], width)
        weight = np.append(claims.weight, np.ones(2 * size))[term]
        brevity = 1 - 1e-4 * np.diff(self.terms.bounds)[sentence]
        score = np.bincount(candidate, weight * worth) * brevity

        main = best_of(claim, score)
        covered, picked = np.zeros(3 * size), main
        for place in range(MOST_SENTENCES):
            sentences[claim[picked], place] = sentence[picked]
            hit = np.flatnonzero(np.isin(candidate, picked, kind="table"))
            covered[term[hit]] = np.maximum(covered[term[hit]], worth[hit])
            fresh = (term < size) * np.maximum(worth - covered[term], 0) * (worth >= _SUPPORTS)
            gain = np.bincount(candidate, weight * fresh)
            nearness = 1 / (1 + np.abs(sentence - sentences[claim, 0]))
            picked = best_of(claim, gain + 0.05 * nearness + 0.05 * score * (gain > 0))
            picked = picked[gain[picked] >= _LEAST_GAIN]

        rivals = self._rivals(claims, claim, sentence, score, main)
        alone = np.full((len(rivals), MOST_SENTENCES), -1)
        alone[:, 0] = sentence[rivals]
        return Evidence(
            np.append(np.arange(count), claim[rivals]), np.vstack([sentences, alone]), in_source
        )

    def _rivals(
        self, claims: Terms, claim: Array, sentence: Array, score: Array, main: Array
    ) -> Array:
        """Candidates that may bear a claim out better, or show that two passages disagree."""
        best = main[changes(claim).cumsum() - 1]
        elsewhere = self.terms.text[sentence] != self.terms.text[sentence[best]]
        whole = np.bincount(claims.sentence, claims.weight)[claim]
        least = np.where(elsewhere, _OTHER_PASSAGE_SHARE, _RIVAL_SHARE)
        is_rival = (score >= least * np.where(elsewhere, whole, score[best])) & (score > whole / 2)
        is_rival[main] = False
        found = np.flatnonzero(is_rival)
        return np.asarray(found[best_of(claim[found], (score + whole * elsewhere)[found])])


def _search_keys(terms: Terms, chosen: Array) -> tuple[Array, Array, Array]:
    """Terms, keys and worths: of their links, of each with the one before, and of whole sentences.

    The second kind's terms are counted from the number of terms, and the third's from twice that.
    """
    place, keys, worth = terms.links(chosen)
    useful, size = worth > 0, len(terms.word)
    opens = changes(terms.sentence[chosen])
    lemma = terms.lemma + (terms.negator >= 0)
    later, first = chosen[~opens], chosen[opens]
    return (
        np.concatenate([chosen[place[useful]], later + size, first + 2 * size]),
        np.concatenate(
            [
                keys[useful],
                3 * lemma[later - 1] + lemma[later],
                terms.wording[terms.sentence[first]],
            ]
        ),
        np.concatenate(
            [worth[useful], np.full(len(later), _PAIR_WORTH), np.full(len(first), _COPY_WORTH)]
        ),
    )
