"""Reports as one HTML file, which works offline and makes no request."""

from sentail.report.counting import TextCounts, count_texts
from sentail.report.lexicons import lexicon_report
from sentail.report.page import Report
from sentail.report.pairs import pair_report
from sentail.report.texts import text_page, text_report

__all__ = [
    "Report",
    "TextCounts",
    "count_texts",
    "lexicon_report",
    "pair_report",
    "text_page",
    "text_report",
]
