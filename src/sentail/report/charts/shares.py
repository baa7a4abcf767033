"""Stacked shares: a bar for each group, or a column for each period."""

import math
from collections.abc import Sequence

from sentail.report.breakdown import Breakdown, Group
from sentail.report.charts.drawing import (
    BY_PLACE,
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
from sentail.report.wording import counted, mostly_arabic, percent

_STRIP_BOTTOM, _STRIP_HEIGHT = -0.24, 0.13  # under the columns, on their scale
_ROOM_FOR_SHARE = 38  # pixels


def breakdown(by: Breakdown, outcomes: Sequence[str], unit: str) -> Chart:
    """The shares of `outcomes` in each group, with its size as a count of `unit`."""
    if by.period:
        return draw_twice(lambda width: _columns(by.named, outcomes, unit, width))
    return draw_twice(lambda width: _bars(by.groups, outcomes, unit, width))


def _columns(groups: Sequence[Group], outcomes: Sequence[str], unit: str, width: int) -> Spec:
    """Each period's shares, over a strip that shows how many rows it has."""
    room, most = (width - 60) / len(groups), max(group.total for group in groups) or 1
    segments = _segments(groups, outcomes)
    strip: list[Spec] = [
        {
            "place": place,
            "name": group.name,
            "low": _STRIP_BOTTOM,
            "high": _STRIP_BOTTOM + _STRIP_HEIGHT * group.total / most,
            "total": f"{group.total:,}",
            "about": f"{group.name}: {counted(group.total, unit)}",
        }
        for place, group in enumerate(groups)
    ]
    name_width = max(len(group.name) for group in groups) * LETTER
    fitting = [row for row in strip if (len(groups) - row["place"]) * room >= name_width / 2]
    named = fitting[:: math.ceil((name_width + 8) / room)]

    x = BY_PLACE | {"scale": {"paddingInner": 0.18, "paddingOuter": 0.1}}
    y = along("low", (_STRIP_BOTTOM, 1), values=[0, 0.25, 0.5, 0.75, 1], format="%", domain=False)
    bar, top = {"type": "bar"}, {"field": "high"}
    caption = [{"name": "rows" if unit == "row" else "count", "low": _STRIP_BOTTOM}]
    layers = [
        marks(segments, bar, x=x, y=y, y2=top),
        marks(strip, bar, x=x, y=y, y2=top, color={"value": "#e4e7ea"}),
        texts(named, "name", x, y, dy=16),
        texts(caption, "name", {"value": -6}, y, align="right", dy=-8),
    ]
    if room > len(f"{most:,}") * LETTER:
        layers.append(texts(strip, "total", x, y | top, dy=-8, fontSize=11))
    if room > _ROOM_FOR_SHARE:
        layers.append(_written_shares(segments, 0.08, x, y | {"field": "middle"}))
    return frame(layers, 340, left=44, right=16, top=10, bottom=30)


def _bars(groups: Sequence[Group], outcomes: Sequence[str], unit: str, width: int) -> Spec:
    """Each group's shares, with its name above its bar, where a long one has room."""
    from_right = mostly_arabic([group.name for group in groups if not group.is_rest])
    start, end = ("right", "left") if from_right else ("left", "right")
    segments = _segments(groups, outcomes)
    headings = [
        {
            "place": place,
            "low": 0,
            "high": 1,
            "name": label(group.name, int((width - 100) / LETTER)),
            "total": counted(group.total, unit),
        }
        for place, group in enumerate(groups)
    ]
    x, y, far = along("low", (0, 1), reverse=from_right), BY_PLACE, {"field": "high"}
    layers = [
        marks(segments, {"type": "bar", "height": 22, "stroke": "white"}, x=x, x2=far, y=y),
        _written_shares(segments, _ROOM_FOR_SHARE / width, x | {"field": "middle"}, y),
        texts(headings, "name", x, y, align=start, dy=-22, fontSize=14, color=INK),
        texts(headings, "total", x | far, y, align=end, dy=-22),
    ]
    return frame(layers, 54 * len(groups) + 8, top=8, left=1, right=1)


def _segments(groups: Sequence[Group], outcomes: Sequence[str]) -> list[Spec]:
    rows = []
    for place, group in enumerate(groups):
        low = 0.0
        for outcome in filter(group.counts.get, outcomes):
            share, count = group.share(outcome), group.counts[outcome]
            rows.append(
                {
                    "place": place,
                    "outcome": outcome,
                    "low": low,
                    "middle": low + share / 2,
                    "high": low + share,
                    "share": percent(share),
                    "ink": INK if outcome == "neutral" else "white",
                    "about": f"{label(group.name, 80)}: {count:,} {outcome}, {percent(share)}",
                }
            )
            low += share
    return rows


def _written_shares(segments: Sequence[Spec], least: float, x: Spec, y: Spec) -> Spec:
    """The share, written in each segment that has room for it."""
    roomy = [segment for segment in segments if segment["high"] - segment["low"] >= least]
    layer = texts(roomy, "share", x, y, fontWeight=600)
    layer["encoding"]["color"] = {"field": "ink", "scale": None}
    return layer
