"""Turns analysed text into the terms that get aligned."""
