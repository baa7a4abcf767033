"""A lexicon's models, one a language. Each is read and corrected only when a text needs it."""

from collections.abc import Mapping
from typing import Any

from sentail.lexicon.model import Model
from sentail.lexicon.seeds import usable_terms
from sentail.lexicon.shipped import shipped_model
from sentail.lexicon.wordlist import corrected

Corrections = tuple[Mapping[str, float], ...]


class Models:
    """In `given`, None stands for a shipped model. `due` holds the corrections still to be made."""

    def __init__(
        self, given: Mapping[str, Model | None], due: Mapping[str, Corrections] | None = None
    ) -> None:
        self.given, self._due = dict(given), dict(due or {})
        self._ready: dict[str, Model] = {}

    def __getitem__(self, lang: str) -> Model:
        if lang not in self._ready:
            model = self.given[lang] or shipped_model(lang)
            for listed in self._due.get(lang, ()):
                if usable := usable_terms(list(listed), lang):
                    model = corrected(model, {term: listed[term] for term in usable})
            self._ready[lang] = model
        return self._ready[lang]

    def all(self) -> list[Model]:
        return [self[lang] for lang in self.given]

    def settled(self) -> dict[str, Model | None]:
        """`given`, with every correction made."""
        return self.given | {lang: self[lang] for lang in self._due}

    def with_corrections(self, listed: Mapping[str, float]) -> "Models":
        """A text may hold another language's words, so each model takes every entry.

        The first takes them now, so that one that is no term is refused at once.
        """
        first, *others = self.given
        due = {lang: (*self._due.get(lang, ()), listed) for lang in others}
        return Models(self.given | {first: corrected(self[first], listed)}, due)

    def __reduce__(self) -> tuple[Any, ...]:
        return Models, (self.given, self._due)
