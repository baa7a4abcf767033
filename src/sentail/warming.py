"""Compiles every kernel ahead, by running each kind of job on a few texts."""

from sentail.entailment import Checker
from sentail.lexicon import Lexicon
from sentail.text.kernels import compile_always

_TEXTS = ["The staff were not helpful.", "Lovely food, and 2 quiet rooms.", "We came on Monday."]


def warm() -> None:
    """Compile what no cache holds yet, and load all of it into this process."""
    compile_always()
    lexicon = Lexicon.default()
    for explain in (False, True):
        lexicon.score(_TEXTS, explain=explain)
    lexicon.aspects(_TEXTS)
    Lexicon.build(_TEXTS, ["negative", "positive", "neutral"], lexicon.codes[0]).score(_TEXTS)
    Checker.default().check_many(_TEXTS, _TEXTS[::-1])
