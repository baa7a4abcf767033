"""A shard of the corpus as the sparse matrices that `learned` trains on.

A text is a sum of cues: forms, phrases, negated terms and pairs. A form is in turn the sum of its
lemma and its pieces, so the pieces of a word are added up once, not once for each use.
"""

from typing import Any, NamedTuple

import numpy as np

from sentail.lexicon import scoring
from sentail.lexicon.features import NO_PAIR, Features, piece_share, pieces_of
from sentail.lexicon.methods.corpus import Rows, folds_of, quotations, term_spellings
from sentail.lexicon.model import Model
from sentail.text.analysis import Analysis, analyse
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import number_distinct
from sentail.text.packing import pack_strings
from sentail.text.scanner import EMOJI, WORD
from sentail.text.scope import trends
from sentail.text.vocabulary import Vocabulary

# Kinds of feature.
TERM, NEGATED, PAIR, PIECE = KINDS = range(4)


class Tally(NamedTuple):
    """The features of one kind in a shard."""

    keys: Array
    counts: Array


class Parsed(NamedTuple):
    """A shard once read, before the corpus has decided which features to keep."""

    rows: Rows
    folds: Array
    analysis: Analysis
    features: Features
    prior: Array  # each text's score and pull under the starting model, without its bias
    tallies: tuple[Tally, ...]
    numbers: tuple[Array, ...]  # for each kind, each token's (or piece's) place in the tally, or -1
    firsts: tuple[Array, ...]  # and where each feature first stands
    piece_bounds: Array


class Sparse(NamedTuple):
    bounds: Array
    columns: Array
    values: Array  # a negative value is a negated word: it reverses the score but not the pull


class Design(NamedTuple):
    labels: Array
    folds: Array
    scales: Array
    prior: Array
    features: Array  # the corpus-wide number of each of this shard's features
    forms: Sparse  # over features
    texts: Sparse  # over features, and then forms


def parse(rows: Rows, prior: Model) -> Parsed:
    analysis = analyse(rows.texts, prior.vocabulary)
    tokens, context = analysis.tokens, analysis.context
    scored = scoring.score(analysis, prior, doubt_foreign=False)
    features, results = scored.features, scored.results
    known = results[:, scoring.CONFIDENCE, None] > 0
    prior_scores = (results[:, [scoring.SCORE, scoring.PULL]] - prior.bias) * known
    pieces, piece_bounds = pieces_of(tokens, features, prior.reading)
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
    features = _without(features, "row", "pair")
    return Parsed(
        rows, folds, analysis, features, prior_scores, tallies, numbers, firsts, piece_bounds
    )


def tallies(parsed: Parsed) -> tuple[Tally, ...]:
    return parsed.tallies


def design(parsed: Parsed, flip: float, places: list[Array]) -> Design:
    """`places` gives, for each kind, the corpus-wide number of each tallied feature, or -1."""
    everything = np.concatenate(places)
    local = np.where(everything >= 0, (everything >= 0).cumsum(dtype=np.int32) - 1, -1)
    columns = np.split(local, np.cumsum([len(part) for part in places])[:-1])
    kept, tokens = everything[everything >= 0], parsed.analysis.tokens
    forms = _room(len(tokens.first_token), len(parsed.numbers[PIECE]) + len(tokens.first_token))
    texts = _room(len(tokens.arabic), 3 * len(tokens.form))
    lemma_columns = np.full(len(tokens.first_token), -1, np.int32)
    numbers, by_kind = _ByKind(*parsed.numbers), _ByKind(*columns)
    _fill_texts(
        parsed.analysis, parsed.features, numbers, by_kind, flip, len(kept), lemma_columns, texts
    )
    _fill_forms(lemma_columns, parsed.piece_bounds, numbers.piece, by_kind.piece, forms)
    return Design(
        parsed.rows.labels,
        parsed.folds,
        parsed.features.scale,
        parsed.prior,
        kept,
        _trim(forms),
        _trim(texts),
    )


def label_counts(shard: Design) -> Array:
    return np.bincount(shard.labels, minlength=3)


def spellings(parsed: Parsed, vocabulary: Vocabulary, wanted: list[Array]) -> tuple[Array, Array]:
    """How the wanted terms and pairs read. A pair that is not two words has no spelling."""
    texts, analysis = parsed.rows.texts, parsed.analysis
    spelled = term_spellings(texts, analysis, vocabulary, parsed.firsts[TERM][wanted[TERM]])
    terms = [*map(trends.SPELLINGS.get, parsed.tallies[TERM].keys[wanted[TERM]].tolist(), spelled)]
    second = parsed.firsts[PAIR][wanted[PAIR]]
    heads = np.flatnonzero(analysis.context.width)
    first = heads[np.searchsorted(heads, second) - 1]
    kind = analysis.tokens.kind
    readable = np.flatnonzero((kind[first] < EMOJI) & (kind[second] == WORD))
    last = second + analysis.context.width[second] - 1
    pairs = np.full(len(second), "", object)
    pairs[readable] = quotations(texts, analysis.tokens, first[readable], last[readable])
    return pack_strings(terms), pack_strings(pairs.tolist())


@kernel
def spread(matrix: Sparse, weights: Array, first_row: int) -> None:
    """Write each row's weighted sum into `weights`, from `first_row` on."""
    for row in range(len(matrix.bounds) - 1):
        weights[first_row + row, 0], weights[first_row + row, 1] = sum_row(matrix, row, weights)


@kernel
def collect(matrix: Sparse, gradient: Array, first_row: int) -> None:
    """The reverse of `spread`: pass each row's gradient on to its columns."""
    for row in range(len(matrix.bounds) - 1):
        add_row(matrix, row, gradient[first_row + row, 0], gradient[first_row + row, 1], gradient)


@inlined
def sum_row(matrix: Sparse, row: int, weights: Array) -> tuple[float, float]:
    score = pull = 0.0
    for i in range(matrix.bounds[row], matrix.bounds[row + 1]):
        score += matrix.values[i] * weights[matrix.columns[i], 0]
        pull += abs(matrix.values[i]) * weights[matrix.columns[i], 1]
    return score, pull


@inlined
def add_row(matrix: Sparse, row: int, score: float, pull: float, gradient: Array) -> None:
    for i in range(matrix.bounds[row], matrix.bounds[row + 1]):
        gradient[matrix.columns[i], 0] += matrix.values[i] * score
        gradient[matrix.columns[i], 1] += abs(matrix.values[i]) * pull


class _ByKind(NamedTuple):
    term: Array
    negated: Array
    pair: Array
    piece: Array


def _number(keys: Array, wanted: Array, uses: Array | None = None) -> tuple[Tally, Array, Array]:
    places = np.flatnonzero(wanted)
    chosen = keys[places]
    numbered, firsts = number_distinct(chosen)
    numbers = np.full(len(keys), -1, np.int32)
    numbers[places] = numbered
    return Tally(chosen[firsts], np.bincount(numbered, uses)), numbers, places[firsts]


def _without(arrays: Any, *names: str) -> Any:
    return arrays._replace(**{name: getattr(arrays, name)[:0].copy() for name in names})


def _room(rows: int, cells: int) -> Sparse:
    return Sparse(
        np.zeros(rows + 1, np.uint32), np.empty(cells, np.uint32), np.empty(cells, np.float32)
    )


def _trim(matrix: Sparse) -> Sparse:
    return Sparse(
        matrix.bounds, matrix.columns[: matrix.bounds[-1]], matrix.values[: matrix.bounds[-1]]
    )


@inlined
def _put(matrix: Sparse, cell: int, column: int, value: float) -> int:
    if column < 0:
        return cell
    matrix.columns[cell], matrix.values[cell] = column, value
    return cell + 1


@kernel
def _fill_texts(
    analysis: Analysis,
    features: Features,
    numbers: _ByKind,
    columns: _ByKind,
    flip: float,
    first_form: int,
    lemma_columns: Array,
    out: Sparse,
) -> None:
    tokens, cell = analysis.tokens, 0
    for text in range(len(tokens.arabic)):
        for t in range(tokens.bounds[text], tokens.bounds[text + 1]):
            if analysis.context.width[t] == 0:
                continue
            amount, column = features.amount[t], columns.term[numbers.term[t]]
            if analysis.context.width[t] == 1:
                lemma_columns[tokens.form[t]] = column
                column = first_form + tokens.form[t]
            cell = _put(out, cell, column, -flip * amount if features.negated[t] else amount)
            if features.negated[t]:
                cell = _put(out, cell, columns.negated[numbers.negated[t]], amount)
            if numbers.pair[t] >= 0:
                cell = _put(out, cell, columns.pair[numbers.pair[t]], amount)
        out.bounds[text + 1] = cell


@kernel
def _fill_forms(
    lemma_columns: Array, piece_bounds: Array, pieces: Array, piece_columns: Array, out: Sparse
) -> None:
    cell = 0
    for form in range(len(lemma_columns)):
        cell = _put(out, cell, lemma_columns[form], 1.0)
        share = piece_share(piece_bounds[form + 1] - piece_bounds[form])
        for i in range(piece_bounds[form], piece_bounds[form + 1]):
            cell = _put(out, cell, piece_columns[pieces[i]], share)
        out.bounds[form + 1] = cell
