"""How values are spread: a histogram, and a lexicon's polarity against frequency."""

import math
from collections.abc import Callable, Iterator, Sequence

import polars as pl

from sentail.report.charts.drawing import (
    INK,
    LETTER,
    Chart,
    Spec,
    along,
    draw_twice,
    frame,
    label,
    marks,
    texts,
)
from sentail.report.wording import counted, signed

_MARGINS = {"left": 58, "right": 12, "top": 10, "bottom": 44}
_SCATTER_HEIGHT, _LEAST_COUNT = 480, 0.7
_LINE, _PIXELS_A_NAME = 25, 14


def histogram(bins: pl.DataFrame, step: float, extent: Sequence[int], of: str, unit: str) -> Chart:
    """`bins` has a `count` for each `start` and `outcome`."""
    rows = [
        row | {"end": row["start"] + step, "about": f"{row['count']:,} {row['outcome']}"}
        for row in bins.sort("start", "outcome").to_dicts()
    ]
    x = along("start", extent, title=of, grid=False, tickCount=5) | {"bin": "binned"}
    ticks = min(4, bins["count"].to_numpy().max().item())  # more would fall on half a pair
    y = along("count", title=unit, format="~s", tickCount=ticks, domain=False)
    bar = {"type": "bar", "binSpacing": 2}
    layer = marks(rows, bar, x=x, x2={"field": "end"}, y=y | {"stack": True})
    return draw_twice(lambda _: frame([layer], 240, **_MARGINS))


def scatter(terms: pl.DataFrame) -> Chart:
    """Polarity against count. The earlier a term, the likelier it is to be named."""
    rows: list[Spec] = terms.select("term", "polarity", "count", "outcome").to_dicts()
    for row in rows:
        row["name"], texts_with_it = label(row["term"], 20), counted(row["count"], "text")
        row["about"] = f"{label(row['term'], 40)}: {signed(row['polarity'])}, in {texts_with_it}"
    most = 1.6 * max(row["count"] for row in rows)
    reach = 1.12 * (max(abs(row["polarity"]) for row in rows) or 1)
    powers = [10**power for power in range(int(math.log10(most)) + 1)]
    x = along("count", (_LEAST_COUNT, most), title="Texts that hold it", values=powers, format=",")
    x["scale"]["type"] = "log"
    y = along("polarity", (-reach, reach), title="Polarity", tickCount=5, domain=False)

    def spec_for(width: int) -> Spec:
        width -= _MARGINS["left"] + _MARGINS["right"]
        height = _SCATTER_HEIGHT - _MARGINS["top"] - _MARGINS["bottom"]

        def place(row: Spec) -> tuple[float, float]:
            across = math.log(row["count"] / _LEAST_COUNT, most / _LEAST_COUNT)
            return across * width, row["polarity"] / reach * height / 2

        named = list(_without_overlap(rows, place, width))
        layers = [
            marks(rows, {"type": "circle", "size": 22, "opacity": 0.25}, x=x, y=y),
            marks(named, {"type": "circle", "size": 36, "opacity": 1}, x=x, y=y),
            texts(named, "name", x, y, dy=-11, color=INK),
        ]
        return frame(layers, _SCATTER_HEIGHT, **_MARGINS)

    return draw_twice(spec_for)


def _without_overlap(
    rows: Sequence[Spec], place: Callable[[Spec], tuple[float, float]], width: int
) -> Iterator[Spec]:
    taken: list[tuple[float, float, float]] = []
    for row in rows:
        (x, y), half = place(row), len(row["name"]) * LETTER / 2
        is_clear = all(abs(x - x2) > half + half2 or abs(y - y2) > _LINE for x2, y2, half2 in taken)
        if is_clear and half - 12 <= x <= width + 12 - half:
            taken.append((x, y, half))
            yield row
        if len(taken) * _PIXELS_A_NAME > width:
            return
