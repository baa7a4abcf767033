"""Arithmetic that is meant to overflow. compiler.py gives its compiled form."""


def wrapping_product(first: int, second: int) -> int:
    """A product for hashing. Only its low 63 bits mean anything."""
    return first * second
