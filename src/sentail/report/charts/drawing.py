"""Vega-Lite, drawn to SVG here so that the page needs no script to show a chart.

Text stays text in the SVG, so the browser joins Arabic letters. Margins are fixed and never
measured, since the reader's fonts are not ours.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import vl_convert
from markupsafe import Markup

from sentail.report.wording import shortened

Spec = dict[str, Any]

INK, MUTED, _RULE = "#1c2530", "#5b6672", "#e4e7ea"
COLOURS = {
    **dict.fromkeys(["negative", "contradiction"], "#d55e00"),
    "neutral": "#c3c9d0",
    **dict.fromkeys(["positive", "entailment"], "#0072b2"),
}
LETTER = 7.2  # the pixels to allow for a letter of a label
BY_PLACE: Spec = {"field": "place", "type": "ordinal", "axis": None}
# The renderer measures text as XML, and aborts the whole process on a character that XML forbids.
_NOT_IN_XML = dict.fromkeys([0xFFFE, 0xFFFF], 0xFFFD)
_WIDE, _NARROW = 880, 340
_CONFIG = {
    "font": "sans-serif",
    "background": None,
    "view": {"stroke": None},
    "text": {"fontSize": 12, "color": MUTED},
    "axis": {
        **dict.fromkeys(["labelFontSize", "titleFontSize"], 12),
        **dict.fromkeys(["labelColor", "titleColor"], MUTED),
        **dict.fromkeys(["gridColor", "domainColor"], _RULE),
        "titleFontWeight": "normal",
        "labelPadding": 6,
        "ticks": False,
    },
}


class Chart(NamedTuple):
    """The same chart laid out for a desk and for a phone."""

    wide: Markup
    narrow: Markup


def draw(spec: Spec, width: int) -> Markup:
    size = {"width": width, "autosize": {"type": "none", "contains": "padding"}}
    # Vega escapes all the text that it draws.
    return Markup(vl_convert.vegalite_to_svg(spec | size, config=_CONFIG, allowed_base_urls=[]))


def draw_twice(spec_for: Callable[[int], Spec]) -> Chart:
    return Chart(*(draw(spec_for(width), width) for width in (_WIDE, _NARROW)))


def frame(layers: Sequence[Spec], height: int, **margins: int) -> Spec:
    padding = dict.fromkeys(["left", "right", "top", "bottom"], 0) | margins
    return {"layer": layers, "height": height, "padding": padding}


def marks(rows: Sequence[Spec], mark: Spec, **channels: Spec) -> Spec:
    """A layer whose marks take their colour from `outcome`, and their tooltip from `about`."""
    scale = {"domain": [*COLOURS], "range": [*COLOURS.values()]}
    colour = {"field": "outcome", "scale": scale, "legend": None}
    encoding = {"color": colour, "description": {"field": "about"}, **channels}
    return {"data": {"values": rows}, "mark": mark, "encoding": encoding}


def texts(rows: Sequence[Spec], field: str, x: Spec, y: Spec, **style: Any) -> Spec:
    """A layer of labels."""
    mark = {"type": "text", "baseline": "middle", **style}
    encoding = {"text": {"field": field}, "description": {"field": field}, "x": x, "y": y}
    return {"data": {"values": rows}, "mark": mark, "encoding": encoding}


def along(field: str, extent: Sequence[float] = (), *, reverse: bool = False, **axis: Any) -> Spec:
    """A position by a number. It has an axis if any of that is described."""
    scale = {"domain": list(extent), "nice": False, "reverse": reverse} if extent else {}
    described = {"title": None, **axis} if axis else None
    return {"field": field, "type": "quantitative", "scale": scale, "axis": described}


def label(name: str, most: int) -> str:
    """Isolated, so that it takes its own direction and leaves that of its neighbours alone."""
    return f"\u2068{shortened(name, most).translate(_NOT_IN_XML)}\u2069"
