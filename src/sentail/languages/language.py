"""A language's folder, read by name."""

import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from sentail.errors import unknown_choice
from sentail.languages.word_forms import ListedInflections, WordForms

_ROOT = Path(__file__).parent
_SETTINGS = "language.toml"


@dataclass(frozen=True, eq=False)
class Language:
    """What sentail knows of one language. A list that its folder lacks is empty.

    >>> english = language("en")
    >>> english.name, "never" in english.lists("grammar")["never"]
    ('English', True)
    """

    code: str
    settings: dict[str, Any] = field(repr=False)  # its language.toml, over that of common/

    @property
    def name(self) -> str:
        return str(self.settings.get("name", self.code))

    @property
    def folder(self) -> Path:
        return _ROOT / self.code

    @cached_property
    def word_forms(self) -> WordForms:
        """The rules in its word_forms.py, or else those in its inflections.txt."""
        if not (self.folder / "word_forms.py").exists():
            apart = {*self.items("lookalikes"), *self.items("stopwords"), *self.items("grammar")}
            return ListedInflections(self.lines("inflections"), apart)
        own: WordForms = import_module(f"{__package__}.{self.code}.word_forms").Forms()
        return own

    def lines(self, name: str) -> list[tuple[str, list[str]]]:
        """Each line of NAME.txt, in order. A line is `heading: item, item`, or a `# comment`."""
        path = self.folder / f"{name}.txt"
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        parts = (line.partition(": ") for line in lines if line and not line.startswith("# "))
        return [(heading, items.split(", ")) for heading, _, items in parts]

    def lists(self, name: str) -> dict[str, list[str]]:
        """The items of NAME.txt under each heading."""
        lists: dict[str, list[str]] = {}
        for heading, items in self.lines(name):
            lists.setdefault(heading, []).extend(items)
        return lists

    def items(self, name: str) -> list[str]:
        """The items of NAME.txt, whatever their headings."""
        return [item for _, items in self.lines(name) for item in items]


def _read_settings(code: str) -> dict[str, Any]:
    return tomllib.loads((_ROOT / code / _SETTINGS).read_text(encoding="utf-8"))


COMMON = Language("common", _read_settings("common"))  # what all languages share


@cache
def language(code: str) -> Language:
    """The language of a folder. Any other that has a dictionary gets the common settings."""
    if code in _folders():
        return Language(code, COMMON.settings | _read_settings(code))
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if code not in SUPPORTED_LANGUAGES:
        raise unknown_choice("language", code, sorted({*SUPPORTED_LANGUAGES, *_folders()}))
    return Language(code, COMMON.settings | {"shipped": False})


@cache
def shipped_languages() -> tuple[str, ...]:
    """The codes of the languages that are read with no `--lang`, the likeliest first."""
    shipped = [code for code in _folders() if language(code).settings["shipped"]]
    return tuple(sorted(shipped, key=lambda code: language(code).settings["rank"]))


@cache
def _folders() -> list[str]:
    return sorted({path.parent.name for path in _ROOT.glob(f"*/{_SETTINGS}")} - {COMMON.code})
