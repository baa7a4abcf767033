"""Reports as one HTML file, which works offline and makes no request."""

from sentail.report.lexicons import lexicon_report
from sentail.report.page import Report
from sentail.report.pairs import pair_report
from sentail.report.texts import text_report

__all__ = ["Report", "lexicon_report", "pair_report", "text_report"]
