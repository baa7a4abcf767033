"""A corpus read against a starting model: its features, and the way from a fit to a model."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sentail.lexicon import model as m
from sentail.lexicon.methods import design
from sentail.lexicon.methods.corpus import Rows, Shards
from sentail.lexicon.methods.design import KINDS, NEGATED, PAIR, PIECE, TERM, Design, Tally
from sentail.lexicon.methods.objective import Fit
from sentail.lexicon.model import Entries, Model
from sentail.text.kernels import Array
from sentail.text.keys import number_distinct, rows_of, take
from sentail.text.packing import pack_strings

# By kind of feature: how often it must occur, and how freely its weight may move.
_RAREST = {TERM: 1, NEGATED: 1, PIECE: 2}
_FREEDOM = {TERM: 1.0, NEGATED: 0.7, PAIR: 0.75, PIECE: 1.1}
_MOST_OF_A_KIND = 1_000_000
_SEED_FREEDOM = 1.0
_FAMILIAR_SHARE = 0.7


class _Choice(NamedTuple):
    """The features of one kind that the corpus keeps."""

    kept: Tally
    places: list[Array]  # for each shard, the place of each of its features among the kept, or -1
    firsts: list[Array]  # and the kept features that it is the first shard to hold


class Training:
    def __init__(self, corpus: Shards[Rows], prior: Model, rarest_pair: int = 2) -> None:
        self.prior, rarest = prior, _RAREST | {PAIR: rarest_pair}
        parsed = corpus.transform(design.parse, prior)
        tallies = parsed.gather(design.tallies)
        kinds = [_choose([shard[kind] for shard in tallies], rarest[kind]) for kind in KINDS]
        self.kept = [kind.kept for kind in kinds]
        self.starts = np.cumsum([0, *(len(tally.keys) for tally in self.kept)])
        places = [
            [
                np.where(k.places[shard] >= 0, k.places[shard] + start, -1)
                for k, start in zip(kinds, self.starts, strict=False)
            ]
            for shard in range(len(tallies))
        ]
        firsts = [[kind.firsts[shard] for kind in kinds] for shard in range(len(tallies))]
        spelled = parsed.gather(design.spellings, prior.vocabulary, each=firsts)
        columns = [np.concatenate(parts) for parts in zip(*spelled, strict=True)]
        self.spellings, self.pair_terms = {TERM: columns[0], PAIR: columns[1]}, columns[2:]
        self.designs: Shards[Design] = parsed.transform(
            design.design, prior.weighting.flip, each=places
        )
        self.label_counts = np.sum(self.designs.gather(design.label_counts), axis=0)

    def seed_polarity(self) -> Array:
        """Of each feature's term in the starting model; 0 for pairs and pieces."""
        return self._of_terms(m.SEED)

    def is_corrected(self) -> Array:
        """Whether a user has set each feature's term, which no corpus may then move."""
        return self._of_terms(m.CORRECTED) > 0

    def freedom(self) -> Array:
        by_kind = np.repeat([_FREEDOM[kind] for kind in KINDS], np.diff(self.starts))
        by_seed = 1 + _SEED_FREEDOM * np.abs(self.seed_polarity())
        return np.asarray(by_kind * by_seed * ~self.is_corrected())

    def _of_terms(self, column: int) -> Array:
        terms, values = self.prior.terms, np.zeros(self.starts[-1], np.float32)
        for kind in (TERM, NEGATED):
            rows = rows_of(terms.weights.lookup, self.kept[kind].keys)
            values[self.starts[kind] : self.starts[kind + 1]] = take(terms.values[:, column], rows)
        return values

    def model(self, fit: Fit) -> Model:
        prior, changes = self.prior, np.split(fit.changes.T, self.starts[1:-1])
        flipped = changes[TERM] * [-prior.weighting.flip, prior.weighting.flip]
        terms = self._updated(
            prior.terms, TERM, np.hstack([changes[TERM], flipped]), np.tile(fit.trust, 2)
        )
        terms.values[rows_of(terms.weights.lookup, self.kept[NEGATED].keys), 2:4] += changes[
            NEGATED
        ]
        counts = self.kept[TERM].counts
        # Good-Turing: new texts hold unseen words about as often as the corpus holds words once.
        once = (counts == 1) & (rows_of(prior.terms.weights.lookup, self.kept[TERM].keys) < 0)
        return Model(
            "learned",
            prior.vocabulary.trimmed_to(terms.keys),
            prior.weighting,
            tuple(label for label, count in zip(m.LABELS, self.label_counts, strict=True) if count),
            (float(fit.bias[0]), float(fit.bias[1])),
            prior.unit,
            terms,
            self._updated(prior.pairs, PAIR, changes[PAIR], fit.trust),
            self._updated(prior.pieces, PIECE, changes[PIECE], fit.trust),
            # The lower the usual coverage, the further below it a native text may fall.
            familiar=_FAMILIAR_SHARE * float(1 - once.sum() / max(counts.sum(), 1)) ** 3,
            sources=prior.sources,
        )

    def _updated(self, old: Entries, kind: int, changes: Array, trust: Array) -> Entries:
        """`old` times `trust`, corrections aside, plus the changes. Counts are the corpus's."""
        kept, columns = self.kept[kind], changes.shape[1]
        trusted = old.values.copy()
        is_set = trusted[:, m.CORRECTED :].any(axis=1, keepdims=True)
        trusted[:, :columns] *= np.where(is_set, 1, trust)
        values = take(trusted, rows_of(old.weights.lookup, kept.keys))
        values[:, :columns] += changes
        spellings = self.spellings.get(kind, pack_strings([]))
        new = Entries(kept.keys, values, kept.counts, spellings)
        return new.over(replace(old, values=trusted, counts=np.zeros_like(old.counts)))


def _choose(tallies: list[Tally], rarest: int) -> _Choice:
    keys = np.concatenate([tally.keys for tally in tallies])
    numbers, firsts = number_distinct(keys)
    counts = np.bincount(numbers, np.concatenate([tally.counts for tally in tallies])).astype(
        np.int32
    )
    if len(counts) > _MOST_OF_A_KIND:
        rarest = max(rarest, np.partition(counts, -_MOST_OF_A_KIND)[-_MOST_OF_A_KIND] + 1)
    keep = counts >= rarest
    places = np.where(keep, keep.cumsum(dtype=np.int32) - 1, -1)[numbers]
    is_first = np.zeros(len(keys), np.bool_)
    is_first[firsts[keep]] = True
    cuts = np.cumsum([len(tally.keys) for tally in tallies])[:-1]
    by_shard = [np.flatnonzero(part) for part in np.split(is_first, cuts)]
    return _Choice(Tally(keys[firsts[keep]], counts[keep]), np.split(places, cuts), by_shard)
