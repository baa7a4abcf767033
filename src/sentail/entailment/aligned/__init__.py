"""The `aligned` checker: word alignment, guards and a small fitted model."""
