"""The entailment methods, and the options that each takes."""

from functools import cache
from importlib import import_module
from os import PathLike, fspath
from typing import TYPE_CHECKING, NamedTuple

from sentail.entailment.judge import Judge, Options
from sentail.entailment.wordnet import Wordnet
from sentail.errors import SentailError, unknown_choice
from sentail.languages import language, shipped_languages

if TYPE_CHECKING:
    from sentail.lexicon import Lexicon

Location = str | PathLike[str]


class Method(NamedTuple):
    module: str
    judge_name: str
    options: tuple[str, ...]
    has_probabilities: bool = True
    reads_any_language: bool = False

    def judge_class(self) -> type[Judge]:
        module = import_module(f"sentail.entailment.{self.module}")
        return getattr(module, self.judge_name)  # type: ignore[no-any-return]


_METHODS = {
    "aligned": Method("aligned.judge", "Aligned", ("lexicon", "wordnet")),
    "ate": Method("ate", "Ate", ("wordnet",), has_probabilities=False),
    "sanate": Method("sanate", "Sanate", ("lexicon", "wordnet"), has_probabilities=False),
    "neural": Method(
        "neural.judge", "Neural", ("lexicon", "wordnet", "model"), reads_any_language=True
    ),
}
METHODS = tuple(_METHODS)


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise unknown_choice("entailment method", name, METHODS)
    return _METHODS[name]


@cache
def checker_languages() -> tuple[str, ...]:
    """The codes of the languages that a checker is shipped for, the likeliest first."""
    return tuple(
        c for c in shipped_languages() if (language(c).folder / "checker/weights.json").exists()
    )


def settle_options(
    method: str,
    lang: str | None,
    lexicon: "Lexicon | Location | None",
    wordnet: Wordnet | Location | None,
    model: Location | None,
) -> tuple[str | None, Options]:
    """The language, if it is given or is the lexicon's, and the options with their files loaded."""
    taken = method_named(method).options
    given = {"lexicon": lexicon, "wordnet": wordnet, "model": model}
    for option, value in given.items():
        if value is not None and option not in taken:
            users = " or ".join(name for name, m in _METHODS.items() if option in m.options)
            raise SentailError(
                f"The {method} method uses no {option}. Leave that option out, or choose {users}."
            )
    if lang is not None:
        language(lang)  # which refuses an unknown code
    if isinstance(lexicon, str | PathLike):
        from sentail.lexicon import Lexicon

        lexicon = Lexicon.load(lexicon, lang)
    if lexicon is not None:
        lang = lang or lexicon.lang
        if lexicon.lang not in (None, lang):
            raise SentailError(
                f"The lexicon is for {lexicon.lang!r}, not {lang!r}. "
                "Leave the language out, or use a lexicon of that language."
            )
    if isinstance(wordnet, str | PathLike):
        wordnet = Wordnet.load(wordnet)
    return lang, Options(lexicon, wordnet, None if model is None else fspath(model), lang)
