"""Tell how a text feels and whether it supports a claim, and show the words that decided."""

from importlib import import_module
from typing import TYPE_CHECKING

from sentail import forks  # noqa: F401  It must hear of every fork.
from sentail.errors import SentailError

if TYPE_CHECKING:
    from sentail.entailment import Checker
    from sentail.lexicon import Lexicon

__all__ = ["Checker", "Lexicon", "SentailError"]

_HOMES = {"Checker": "sentail.entailment", "Lexicon": "sentail.lexicon"}


def __getattr__(name: str) -> object:
    # Importing on first use keeps NumPy and polars out of `sentail --help`.
    if name not in _HOMES:
        raise AttributeError(f"module 'sentail' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
