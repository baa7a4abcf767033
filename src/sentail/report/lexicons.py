"""The report on a lexicon's own words."""

import polars as pl

from sentail.languages import shipped_languages
from sentail.lexicon import Lexicon
from sentail.report import charts
from sentail.report.breakdown import Group
from sentail.report.page import BUDGET, Report, render
from sentail.report.search import search_index
from sentail.report.tally import count_each
from sentail.report.wording import shortened, wording_for

LEANING = 0.1  # a term with less polarity than this counts as neutral
_OUTCOMES = ("negative", "neutral", "positive")
_SCALE = pl.Enum(_OUTCOMES)
_MOST_SHIFTS, _LEAST_SHIFT = 12, 0.2
_MOST_POINTS, _BIN = 2000, 0.1
_BYTES_BESIDE_TERM = 30
_POLARITY, _COUNT = pl.col("polarity"), pl.col("count")
# A strong term matters more the more often it is met. A phrase owes most of that to its words.
_INFLUENCE = _POLARITY.abs() * (_COUNT + 2).log() / (pl.col("term").str.count_matches(" ") + 1)


def lexicon_report(
    lexicon: Lexicon, *, title: str | None = None, page_lang: str | None = None
) -> Report:
    """Show a lexicon's words, and where it parts from the shipped lexicon of its language.

    >>> lexicon_report(Lexicon.from_words({"sick": 0.8, "laggy": -0.6}), title="Games")
    <Report on 2 terms: Games>
    """
    entries = (
        lexicon.export()
        .select("term", "polarity", "count", outcome=_outcome(_POLARITY))
        .sort(_INFLUENCE, "term", descending=[True, False])
    )
    has_shipped = lexicon.lang in (None, *shipped_languages())
    shipped = Lexicon.default(lexicon.lang).export() if has_shipped else entries.clear()
    entries = entries.join(
        shipped.select("term", shipped="polarity"), "term", how="left", maintain_order="left"
    )
    content = entries[lexicon.spans(entries["term"]).filter(~pl.col("stop"))["row"].unique().sort()]
    counts = entries.select(count_each("outcome", _OUTCOMES)).sum().row(0, named=True)
    is_counted = bool(entries["count"].sum())
    rows, terms = _listed(entries), entries["term"].to_list()
    vocabularies = lexicon.map_batches(terms, lambda batch: batch.model.vocabulary)[1]
    return render(
        "lexicon",
        title,
        entries.height,
        wording_for(terms, page_lang),
        lexicon=lexicon,
        outcomes=_OUTCOMES,
        whole=Group("All", counts),
        leaning=LEANING,
        is_counted=is_counted,
        chart=_scatter(entries) if is_counted else _histogram(entries),
        leaders={side: content.filter(outcome=side)["term"].head(3).to_list() for side in counts},
        has_shipped=has_shipped,
        shifts={way: _shifts(content, sign) for way, sign in (("negative", -1), ("positive", 1))},
        rows=rows,
        search=search_index(terms[: len(rows)], vocabularies),
    )


def _outcome(polarity: pl.Expr) -> pl.Expr:
    side = pl.when(polarity > 0).then(pl.lit("positive")).otherwise(pl.lit("negative"))
    return pl.when(polarity.abs() >= LEANING).then(side).otherwise(pl.lit("neutral"))


def _shifts(entries: pl.DataFrame, sign: int) -> list[dict[str, object]]:
    """The terms that moved furthest one way. Where there are counts, a term needs some evidence."""
    shift = sign * (_POLARITY - pl.col("shipped"))
    moved = entries.filter(shift >= _LEAST_SHIFT, (_COUNT > 0) | (_COUNT.max() == 0))
    # Growing stronger on the same side is a smaller change of meaning than leaving that side.
    was = _outcome(pl.col("shipped"))
    steps = (
        pl.col("outcome").cast(_SCALE).to_physical().cast(int) - was.cast(_SCALE).to_physical()
    ).abs()
    ranked = moved.sort(_COUNT > 1, steps, shift, descending=True, maintain_order=True)
    return ranked.head(_MOST_SHIFTS).sort(shift, descending=True, maintain_order=True).to_dicts()


def _scatter(entries: pl.DataFrame) -> charts.Scatter:
    """The most influential terms of the lexicon, and an even share of the others."""
    met = entries.filter(_COUNT > 0)
    notable = pl.concat(
        [met.head(_MOST_POINTS // 4), met.top_k(_MOST_POINTS // 4, by=["count", "term"])]
    )
    others = met.gather_every(max(1, 2 * met.height // _MOST_POINTS))
    return charts.scatter(pl.concat([notable, others]).unique("term", maintain_order=True))


def _histogram(entries: pl.DataFrame) -> charts.Histogram:
    start = (_POLARITY / _BIN).round(6).floor().clip(-1 / _BIN, 1 / _BIN - 1) * _BIN
    bins = entries.group_by("outcome", start=start).len("count")
    return charts.histogram(bins, _BIN, (-1, 1))


def _listed(entries: pl.DataFrame) -> list[tuple[object, ...]]:
    """The table's rows, as many as the page has room for."""
    term = pl.col("term")
    size = term.str.len_bytes() + 5 * term.str.count_matches("""[<>&'"\\\\]""") + _BYTES_BESIDE_TERM
    fitting = entries.filter(size.cum_sum() <= BUDGET // 2)
    columns = fitting.select("term", _POLARITY.round(3), "count", pl.col("shipped").round(3))
    return [(shortened(term), *figures) for term, *figures in columns.iter_rows()]
