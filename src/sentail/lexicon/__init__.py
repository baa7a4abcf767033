"""Sentiment lexicons."""
