"""The reports' charts, as inline SVG."""

from sentail.report.charts.drawing import Chart
from sentail.report.charts.shares import breakdown
from sentail.report.charts.spread import histogram, scatter
from sentail.report.charts.words import drivers

__all__ = ["Chart", "breakdown", "drivers", "histogram", "scatter"]
