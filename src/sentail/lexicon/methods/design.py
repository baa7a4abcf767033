"""A shard of the corpus as the sparse matrices that `learned` trains on.

A text is a sum of forms, phrases, negated terms and pairs. A form is in turn the sum of its
lemma and its pieces, so the pieces of a word are added up once, not once for each use.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sentail.lexicon import scoring
from sentail.lexicon.features import NO_PAIR, pieces_of
from sentail.lexicon.methods.corpus import Rows, folds_of, quotations, term_spellings
from sentail.lexicon.model import Features, Model
from sentail.text.analysis import Analysis
from sentail.text.encoding import encode
from sentail.text.kernels import Array
from sentail.text.keys import number_distinct
from sentail.text.packing import pack_strings
from sentail.text.scanner import EMOJI, WORD
from sentail.text.scope import trends
from sentail.text.tokens import owners
from sentail.text.vocabulary import Vocabulary

# Kinds of feature.
TERM, NEGATED, PAIR, PIECE = KINDS = range(4)


class Tally(NamedTuple):
    """The features of one kind in a shard."""

    keys: Array  # int64
    counts: Array


class Parsed(NamedTuple):
    """A shard once read, before the corpus has decided which features to keep."""

    rows: Rows
    folds: Array
    analysis: Analysis
    features: Features
    prior: Array  # (2, texts): score and pull under the starting model, without its bias
    tallies: tuple[Tally, ...]
    numbers: tuple[Array, ...]  # for each kind, each token's (or piece's) place in the tally, or -1
    firsts: tuple[Array, ...]  # and where each feature first stands
    piece_bounds: Array


class Design(NamedTuple):
    labels: Array  # int8, by text
    folds: Array  # int8
    scales: Array  # float64
    prior: Array  # (2, texts)
    features: Array  # the corpus-wide number of each of this shard's features
    forms: csr_array  # form by feature
    texts: csr_array  # text by feature and then form
    negated: csr_array  # the part of `texts` that is negated: it reverses scores but not pulls

    def sums(self, weights: Array) -> Array:
        """Each text's score and pull, (2, texts), from those of the features, (2, features)."""
        score, pull = (np.concatenate([own, self.forms @ own]) for own in weights)
        return np.array([self.texts @ score - 2 * (self.negated @ score), self.texts @ pull])

    def gradient(self, by_text: Array) -> Array:
        """The transpose of `sums`."""
        score, pull = by_text.astype(np.float32)
        by_score = score @ self.texts - 2 * (score @ self.negated)
        return np.array([self._on_features(by_score), self.totals(pull)])

    def totals(self, by_text: Array) -> Array:
        """For each feature, the sum of its amounts, each times the value of its text."""
        return self._on_features(by_text.astype(np.float32) @ self.texts)

    def _on_features(self, by_column: Array) -> Array:
        own, forms = by_column[: len(self.features)], by_column[len(self.features) :]
        return np.asarray(own + forms @ self.forms)


def parse(rows: Rows, prior: Model) -> Parsed:
    analysis, features, _, results = scoring.score(encode(rows.texts), prior, doubt_foreign=False)
    tokens, context = analysis.tokens, analysis.context
    outputs = results[[scoring.SCORE, scoring.PULL]] - np.array(prior.bias)[:, None]
    pieces, piece_bounds = pieces_of(tokens, features, prior.weighting.pieces_of_known)
    counted = context.width > 0
    uses = np.repeat(np.bincount(tokens.form), np.diff(piece_bounds))
    numbered = [
        _number(context.term, counted),
        _number(context.term, counted & features.negated),
        _number(features.pair, features.pair != NO_PAIR),
        _number(pieces, np.ones(len(pieces), np.bool_), uses),
    ]
    tallies, numbers, firsts = zip(*numbered, strict=True)
    folds = folds_of(tokens)
    # Every shard is held at once, and these arrays are most of its size.
    analysis = analysis._replace(
        tokens=_without(tokens, "key", "letters"),
        context=_without(context, "term", "emphasis", "clause", "sentence"),
    )
    features = _without(features, "row", "polarity", "pair")
    outputs *= results[scoring.CONFIDENCE] > 0
    return Parsed(rows, folds, analysis, features, outputs, tallies, numbers, firsts, piece_bounds)


def tallies(parsed: Parsed) -> tuple[Tally, ...]:
    return parsed.tallies


def design(parsed: Parsed, flip: float, places: list[Array]) -> Design:
    """`places` gives, for each kind, the corpus-wide number of each tallied feature, or -1."""
    everything = np.concatenate(places)
    local = np.where(everything >= 0, (everything >= 0).cumsum(dtype=np.int32) - 1, -1)
    by_kind = np.split(local, np.cumsum([len(part) for part in places])[:-1])
    term, negated_term, pair, piece = (
        np.append(columns, np.int32(-1))[numbers]
        for columns, numbers in zip(by_kind, parsed.numbers, strict=True)
    )
    kept, (tokens, _, context) = everything[everything >= 0], parsed.analysis
    size, form_count, alone = len(kept), len(tokens.first_token), context.width == 1

    lemma = np.full(form_count, -1, np.int32)
    lemma[tokens.form[alone]] = term[alone]
    share = np.maximum(np.diff(parsed.piece_bounds), 1) ** -0.5
    forms = _matrix(np.arange(form_count + 1), size, (lemma, np.ones(form_count)))
    forms += _matrix(parsed.piece_bounds, size, (piece, share[owners(parsed.piece_bounds)]))

    amount, negated = parsed.features.amount, parsed.features.negated
    own = np.where(alone, size + tokens.form, term), amount * np.where(negated, flip, 1)
    return Design(
        parsed.rows.labels,
        parsed.folds,
        parsed.features.scale,
        parsed.prior,
        kept,
        forms,
        _matrix(
            tokens.bounds,
            size + form_count,
            own,
            (negated_term, amount),
            (pair, parsed.features.pair_amount),
        ),
        _matrix(tokens.bounds, size + form_count, (np.where(negated, own[0], -1), own[1])),
    )


def label_counts(shard: Design) -> Array:
    return np.bincount(shard.labels, minlength=3)


def spellings(parsed: Parsed, vocabulary: Vocabulary, wanted: list[Array]) -> tuple[Array, ...]:
    """How the wanted terms and pairs read, and the keys of each pair's first and second term.

    A pair that is not two words has no spelling.
    """
    texts, analysis = parsed.rows.texts, parsed.analysis
    spelled = term_spellings(texts, analysis, vocabulary, parsed.firsts[TERM][wanted[TERM]])
    terms = [*map(trends.SPELLINGS.get, parsed.tallies[TERM].keys[wanted[TERM]].tolist(), spelled)]
    second = parsed.firsts[PAIR][wanted[PAIR]]
    heads = np.flatnonzero(analysis.context.width)
    first = heads[np.searchsorted(heads, second) - 1]
    kind = analysis.tokens.kind
    is_muted = parsed.features.amount[second] == 0
    readable = np.flatnonzero((kind[first] < EMOJI) & (kind[second] == WORD) & ~is_muted)
    last = second + analysis.context.width[second] - 1
    pairs = np.full(len(second), "", object)
    pairs[readable] = quotations(texts, analysis.tokens, first[readable], last[readable])
    keys = (parsed.tallies[TERM].keys[parsed.numbers[TERM][side]] for side in (first, second))
    return pack_strings(terms), pack_strings(pairs.tolist()), *keys


def _number(keys: Array, wanted: Array, uses: Array | None = None) -> tuple[Tally, Array, Array]:
    places = np.flatnonzero(wanted)
    chosen = keys[places]
    numbered, firsts = number_distinct(chosen)
    numbers = np.full(len(keys), -1, np.int32)
    numbers[places] = numbered
    return Tally(chosen[firsts], np.bincount(numbered, uses)), numbers, places[firsts]


def _without(arrays: Any, *names: str) -> Any:
    return arrays._replace(**{name: getattr(arrays, name)[:0].copy() for name in names})


def _matrix(bounds: Array, width: int, *cells: tuple[Array, Array]) -> csr_array:
    """Rows cut at `bounds`, from columns and values by token. A column of -1 is no cell."""
    columns = np.column_stack([column for column, _ in cells]).ravel()
    values = np.column_stack([value.astype(np.float32) for _, value in cells]).ravel()
    filled = np.flatnonzero(columns >= 0)
    starts = np.searchsorted(filled, bounds.astype(np.int64) * len(cells)).astype(np.int32)
    return csr_array((values[filled], columns[filled], starts), (len(bounds) - 1, width))
