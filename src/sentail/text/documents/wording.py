"""One language's words for reading documents, from its `documents.txt`."""

import re
from collections.abc import Iterable
from functools import cache

from sentail.languages import Language, language, shipped_languages
from sentail.languages.spelling import WORD, fold
from sentail.text.documents.traced import Traced, join

QUESTION_MARKS = "?\u061f"
COMMAS = ",\u060c"
STOPS = f".!…{QUESTION_MARKS}"
SENTENCE_GAP = re.compile(rf"(?<=[{STOPS}])\s++(?!(?<=\. )\d)")  # not in "No. 5"
SPACES = re.compile(r"\s+")
_WORD = re.compile(rf"{WORD}(?:['’]{WORD})?|\d+")
_NOTHING = "(?!)"


class Wording:
    """The lists of one language, ready for look-up."""

    def __init__(self, source: Language) -> None:
        self.lists = source.lists("documents")
        self._sets = {name: frozenset(map(fold, items)) for name, items in self.lists.items()}
        ranges = "".join(f"{first}-{last}" for first, last in source.settings.get("script", []))
        self.script = re.compile(f"[{ranges}]" if ranges else _NOTHING)

    def __getitem__(self, name: str) -> frozenset[str]:
        """A list's items, folded."""
        return self._sets.get(name, frozenset())

    def word(self, name: str) -> str:
        """The word to write for `name`, or "" if the language needs none."""
        return self.lists.get(name, [""])[0]

    def forms(self, name: str) -> dict[str, str]:
        """What to write for each item of the lists headed "NAME WHAT-TO-WRITE"."""
        return _forms(self, name)

    def pattern(self, *names: str) -> str:
        """A regular expression for any item of some lists, in which * is a few more words."""
        items = [item for name in names for item in self.lists.get(name, [])]
        either = "|".join(map(re.escape, sorted(items, key=len, reverse=True))) or _NOTHING
        either = either.replace(r"\ \*", rf"[^{STOPS}{COMMAS}:;\d]{{0,80}}").replace("'", "['’]")
        return f"(?:{either})"

    def has_any(self, keys: Iterable[str], *names: str) -> bool:
        """Whether any of some folded words is in any of some lists."""
        return any(word in self[name] for word in keys for name in names)

    def is_verb(self, word: str) -> bool:
        """Whether a folded word is a listed verb, or looks like a verb."""
        if word in self["verb"] or word in self["auxiliary"] or word in self["stating"]:
            return True
        if len(word) > 3 and word.startswith(tuple(self["verb start"])):
            return True
        return word.removesuffix(self.word("verb ending")) in self["verb"]

    def is_participle(self, word: str) -> bool:
        endings = tuple(self["participle ending"])
        return word in self["state"] or (len(word) > 5 and word.endswith(endings))

    def is_clause(self, text: str) -> bool:
        """Whether a text seems to have a subject and a verb of its own."""
        keys = words(text)
        if not keys or keys[0] in self["pronoun"]:
            return len(keys) > 1
        if any(key in self["auxiliary"] or key in self["stating"] for key in keys):
            return len(keys) > 2
        if not self.word("copula") and keys[-1] in self["state"]:
            return len(keys) > 1
        return any(self.is_verb(key) or self.is_participle(key) for key in keys[1:-1])

    def copula(self, subject: str) -> str:
        last = "".join(words(subject)[-1:])
        plural = last.endswith(tuple(self["plural ending"]))
        plural &= not last.endswith(tuple(self["singular ending"]))
        return self.word("plural copula" if plural else "copula")


@cache
def _forms(wording: Wording, name: str) -> dict[str, str]:
    return {
        fold(item): heading[len(name) + 1 :]
        for heading, items in wording.lists.items()
        if heading.startswith(name + " ")
        for item in items
    }


@cache
def wordings() -> tuple[Wording, ...]:
    found = (Wording(language(code)) for code in shipped_languages())
    return tuple(wording for wording in found if wording.lists)


def wording_for(text: str) -> Wording:
    """The wording of the language whose script the text shows, or else of the likeliest one."""
    first, *others = wordings()
    if text.isascii():
        return first
    return next((other for other in others if other.script.search(text)), first)


def any_language(*names: str) -> str:
    """A regular expression for any item of some lists, in any language."""
    return f"(?:{'|'.join(wording.pattern(*names) for wording in wordings())})"


def words(text: str) -> list[str]:
    """A text's words, folded."""
    return _WORD.findall(fold(text))


def key(text: str) -> str:
    """A short text as the lists hold it: folded, with no marks around it."""
    return fold(text).strip(f" \t{STOPS}{COMMAS}:;\"'()\ufe0f")


def closed(statement: Traced) -> Traced:
    """A statement that ends in one stop."""
    statement = statement.strip(f" {COMMAS};:")
    return statement if statement.text.endswith(tuple(STOPS)) else join([statement, "."], "")
