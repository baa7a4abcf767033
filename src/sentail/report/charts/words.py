"""Bars for the words that drive each side."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from sentail.report.charts.drawing import (
    BY_PLACE,
    INK,
    Spec,
    along,
    draw,
    frame,
    label,
    marks,
    texts,
)
from sentail.report.wording import counted, mostly_arabic
from sentail.report.words import Word

_WIDTH = 400  # half of a desk's page, and about all of a phone's


def drivers(sides: Mapping[str, Sequence[Word]]) -> dict[str, Markup]:
    """A chart for each side. Those of Arabic words run from the right."""
    words = [word for side in sides.values() for word in side]
    from_right = mostly_arabic([word.spelling for word in words])
    return {side: draw(_bars(own, side, from_right), _WIDTH) for side, own in sides.items() if own}


def _bars(words: Sequence[Word], side: str, from_right: bool) -> Spec:
    rows = [
        {
            "place": place,
            "outcome": side,
            "zero": 0,
            "texts": word.texts,
            "name": label(word.spelling, 18),
            "total": f"{word.texts:,}",
            "about": f"{label(word.spelling, 80)}: {counted(word.texts, 'text')}",
        }
        for place, word in enumerate(words)
    ]
    start, end, outward = ("right", "left", -1) if from_right else ("left", "right", 1)
    x, y = along("texts", (0, words[0].texts), reverse=from_right), BY_PLACE
    at_zero = x | {"field": "zero"}
    layers = [
        marks(rows, {"type": "bar", "height": 16}, x=x, y=y),
        texts(rows, "name", at_zero, y, align=end, dx=-8 * outward, fontSize=15, color=INK),
        texts(rows, "total", x, y, align=start, dx=6 * outward, fontSize=13),
    ]
    return frame(layers, 28 * len(rows), **{start: 140, end: 58})
