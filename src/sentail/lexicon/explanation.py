"""Token weights as spans of the original text that a person can read."""

from collections.abc import Callable, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sentail.lexicon import scoring
from sentail.lexicon.scoring import Scored
from sentail.text import roles
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array, inlined, kernel
from sentail.text.scanner import UNSPACED, WORD

if TYPE_CHECKING:
    import polars as pl

_MOST_QUOTED, _LONGEST_QUOTE = 6, 80
_FARTHEST_NEGATOR = 12  # tokens
_NOTABLE, _ROUNDS_TO_ZERO = 0.1, 0.005


class Span(NamedTuple):
    start: int
    end: int
    text: str
    weight: float  # its share of the log-odds of positive against negative
    pull: float  # how far it draws the text away from neutral


class Explanation(NamedTuple):
    """Why a text scored as it did: the spans' weights and the bias add up to `score`."""

    text: str
    sentiment: str
    score: float
    bias: float
    spans: tuple[Span, ...]

    @property
    def positive(self) -> float:
        return sum(max(span.weight, 0.0) for span in self.spans)

    @property
    def negative(self) -> float:
        return sum(min(span.weight, 0.0) for span in self.spans)

    def __repr__(self) -> str:
        faintest = _faintest_quoted(max((abs(span.weight) for span in self.spans), default=0))
        notable = [span for span in self.spans if abs(span.weight) >= faintest]
        strongest = sorted(notable, key=lambda span: -abs(span.weight))[:_MOST_QUOTED]
        quoted = ", ".join(f"{span.text!r} {span.weight:+.2f}" for span in strongest)
        return f"<Explanation {self.sentiment}, {self._sum()}; {quoted or 'no deciding words'}>"

    def _repr_html_(self) -> str:
        parts, done = [], 0
        for span in self.spans:
            colour = "0,114,178" if span.weight > 0 else "213,94,0"
            shade = f"background:rgba({colour},{min(0.55, abs(span.weight) / 4):.2f})"
            parts += [
                escape(self.text[done : span.start]),
                f'<span style="{shade}" title="{span.weight:+.2f}">{escape(span.text)}</span>',
            ]
            done = span.end
        marked = "".join(parts) + escape(self.text[done:])
        return f'<p dir="auto">{marked}</p><p><b>{self.sentiment}</b>, {self._sum()}</p>'

    def _sum(self) -> str:
        return (
            f"score {self.score:+.2f} = positive {self.positive:+.2f}, "
            f"negative {self.negative:+.2f}, bias {self.bias:+.2f}"
        )


class Spans(NamedTuple):
    """The spans of a batch, which never overlap."""

    row: Array  # int32, as are the offsets
    start: Array
    end: Array
    weight: Array  # float64
    pull: Array


def spans_of(scored: Scored) -> Spans:
    count = len(scored.weights)
    spans = Spans(*np.empty((3, count), np.int32), *np.empty((2, count)))
    found = _group(scored.analysis, scored.features.negated, scored.weights, spans)
    return Spans(*(column[:found] for column in spans))


def evidence(texts: Sequence[str], scored: Scored) -> "pl.Series":
    """For each text, its strongest spans in order, then the totals that add up to its score."""
    import polars as pl

    spans = spans_of(scored)

    def cut(kept: Array, start: Array, end: Array) -> "pl.Series":
        own = text_column(texts).gather(spans.row[kept])
        return own.str.slice(pl.Series(start), pl.Series(end - start))

    return quoted_spans(spans, scored.results[scoring.BIAS], cut)


def quoted_spans(
    spans: Spans, bias: Array, cut: Callable[[Array, Array, Array], "pl.Series"]
) -> "pl.Series":
    """The evidence for each `bias`. `cut` gives the words of some spans, from starts to ends."""
    import polars as pl

    count = len(bias)
    quoted, bounds = np.empty(len(spans.row), np.int32), np.zeros(count + 1, np.int32)
    _choose_strongest(spans, quoted, bounds)
    quoted = quoted[: bounds[-1]]
    row, start = spans.row[quoted], spans.start[quoted]
    words = cut(quoted, start, np.minimum(spans.end[quoted], start + _LONGEST_QUOTE))
    quotes = (
        pl.DataFrame({"row": row, "words": words, "weight": spans.weight[quoted]})
        .group_by(pl.col("row").set_sorted())
        .agg(pl.format('"{}" {}', "words", _signed("weight")).str.join(", ").alias("quotes"))
    )
    totals = pl.DataFrame(
        {
            "row": np.arange(count, dtype=np.int32),
            "positive": np.bincount(spans.row, spans.weight.clip(min=0), count),
            "negative": np.bincount(spans.row, spans.weight.clip(max=0), count),
            "bias": bias,
        }
    )
    summary = pl.format(
        "{}(positive {}, negative {}, bias {})",
        (pl.col("quotes") + " ").fill_null(""),
        *map(_signed, ("positive", "negative", "bias")),
    )
    joined = totals.join(quotes, on="row", how="left", maintain_order="left")
    return joined.select(summary.alias("evidence")).to_series()


def text_column(texts: Sequence[str]) -> "pl.Series":
    """Texts as a column. Half of a surrogate pair, which UTF-8 cannot hold, becomes "?"."""
    import polars as pl

    return pl.Series([text.encode(errors="replace") for text in texts], dtype=pl.Binary).cast(
        pl.String
    )


def _signed(name: str) -> "pl.Expr":
    import polars as pl

    rounded = pl.col(name).cast(pl.Decimal(18, 2))
    return pl.when(rounded < 0).then(pl.lit("")).otherwise(pl.lit("+")) + rounded.cast(pl.String)


@kernel
def _group(analysis: Analysis, negated: Array, weights: Array, out: Spans) -> int:
    tokens, count = analysis.tokens, 0
    for text in range(len(tokens.bounds) - 1):
        t, stop = tokens.bounds[text], tokens.bounds[text + 1]
        while t < stop:
            end = _span_end(analysis, negated, weights, t, stop)
            weight = pull = 0.0
            for inside in range(t, end):
                weight += weights[inside, 0]
                pull += weights[inside, 1]
            if weight != 0 or pull != 0:
                out.row[count], out.start[count], out.end[count] = (
                    text,
                    tokens.start[t],
                    tokens.end[end - 1],
                )
                out.weight[count], out.pull[count] = weight, pull
                count += 1
            t = end
    return count


@inlined
def _span_end(analysis: Analysis, negated: Array, weights: Array, t: int, stop: int) -> int:
    """A span is one term, or all from a negator to the strongest word that it negates."""
    tokens, _, context = analysis
    end = t + context.width[t]
    if (
        end < stop
        and tokens.start[end] == tokens.end[end - 1]
        and tokens.kind[end] == tokens.kind[t] == WORD
        and not (tokens.style[end] | tokens.style[t]) & UNSPACED
    ):
        t, end = end, end + context.width[end]  # "don't" is two tokens, but one word to its reader
    if negated[t] and weights[t, 0] != 0:
        after = end
        while after < min(stop, end + _FARTHEST_NEGATOR) and negated[after]:
            after += context.width[after]
        if after < stop and roles.among(context.role[after], roles.TRAILING_NEGATORS):
            return int(after + context.width[after])
    if roles.among(context.role[t], roles.NEGATORS):
        strongest, t = 0.0, end
        while t < stop and negated[t]:
            if abs(weights[t, 0]) > strongest:
                strongest, end = abs(weights[t, 0]), t + context.width[t]
            t += context.width[t]
    return int(end)


@inlined
def _faintest_quoted(strongest: float) -> float:
    """In a long text every weight is small, and its strongest spans must still show."""
    return max(_ROUNDS_TO_ZERO, min(_NOTABLE, strongest / 2))


@kernel
def _choose_strongest(spans: Spans, chosen: Array, bounds: Array) -> None:
    """Insert each text's spans into `chosen`, strongest first, and keep only the first few."""
    span = 0
    for text in range(len(bounds) - 1):
        first = end = bounds[text]
        stop, strongest = span, 0.0
        while stop < len(spans.row) and spans.row[stop] == text:
            stop, strongest = stop + 1, max(strongest, abs(spans.weight[stop]))
        while span < stop:
            strength, place = abs(spans.weight[span]), end
            if strength >= _faintest_quoted(strongest):
                while place > first and abs(spans.weight[chosen[place - 1]]) < strength:
                    chosen[place] = chosen[place - 1]
                    place -= 1
                chosen[place] = span
                end = min(end + 1, first + _MOST_QUOTED)
            span += 1
        bounds[text + 1] = end
