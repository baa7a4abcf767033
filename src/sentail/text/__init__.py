"""Strings to analysed tokens, as flat arrays for a whole batch."""
