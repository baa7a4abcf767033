"""Each language's default model."""

from typing import NamedTuple, Self

from sentail.languages import COMMON, Language, language, shipped_languages


class DefaultModel(NamedTuple):
    """The `neural_` settings of a language.toml."""

    name: str  # on Hugging Face
    revision: str  # its commit, so that a change by its author moves no verdict
    fingerprint: str  # as `Transformer.fingerprint`, by which a copy in a folder is known

    @classmethod
    def of(cls, own: Language) -> Self:
        """A language's own model, or else the multilingual one."""
        return cls(*(own.settings[f"neural_{key}"] for key in ("model", "revision", "fingerprint")))


MULTILINGUAL = DefaultModel.of(COMMON)


def default_models() -> set[DefaultModel]:
    """The multilingual model, and those of the shipped languages that have their own."""
    return {MULTILINGUAL, *(DefaultModel.of(language(code)) for code in shipped_languages())}
