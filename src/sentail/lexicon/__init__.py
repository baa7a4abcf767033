"""Sentiment lexicons: building, scoring and explaining."""

from sentail.lexicon.building import METHODS
from sentail.lexicon.explanation import Explanation, Span
from sentail.lexicon.lexicon import RULES, Lexicon, Sentiment

__all__ = ["METHODS", "RULES", "Explanation", "Lexicon", "Sentiment", "Span"]
