"""The shipped themes, users' own, and the terms that stand for each in a language."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from sentail.errors import SentailError
from sentail.languages import language, shipped_languages
from sentail.languages.spelling import fold
from sentail.tables.terminal import quoted
from sentail.text.dictionary import vocabulary_of
from sentail.text.vectors import near_words

# The marks of a term. languages/en/themes.txt explains them.
EXACT, AMBIGUOUS, EXCLUDED = '"', "?", "-"
MOST_THEMES, MOST_TERMS = 1000, 100_000
_NO_THEME = "no theme"


class Theme(NamedTuple):
    """With no `terms`, its name is widened in the language of each text."""

    name: str
    terms: tuple[str, ...] = ()
    without: frozenset[str] = frozenset()  # shipped terms that mean something else in this file
    is_given: bool = True  # by the user, and not chosen for the texts


Themes = Iterable[str | Theme] | Mapping[str, Iterable[str] | str | None] | str | PathLike[str]


def as_themes(themes: Themes) -> tuple[Theme, ...]:
    """Themes from names, a mapping of names to terms, or the file or table that `themes` gives.

    >>> as_themes({"zips": ["zip", "zipper"], "price": None})[0].terms
    ('zip', 'zipper')
    """
    from sentail.tables.themes import read_themes, themes_in

    if isinstance(themes, PathLike) or (isinstance(themes, str) and Path(themes).suffix):
        themes = read_themes(Path(themes))
    elif hasattr(themes, "columns"):
        themes = themes_in(themes, "The table of themes")
    if isinstance(themes, Mapping):
        given = [_checked(name, terms) for name, terms in themes.items()]
    else:
        listed = [themes] if isinstance(themes, str) or not isinstance(themes, Iterable) else themes
        given = [one if isinstance(one, Theme) else _checked(one, None) for one in listed]
    if not given:
        raise SentailError(
            "Got no themes. Name at least one, or leave them out to have them found."
        )
    if len(given) > MOST_THEMES or sum(len(theme.terms) for theme in given) > MOST_TERMS:
        raise SentailError(f"The limits are {MOST_THEMES:,} themes and {MOST_TERMS:,} terms.")
    return tuple({theme.name: theme for theme in given}.values())


def _checked(name: object, terms: Iterable[str] | str | None) -> Theme:
    if not isinstance(name, str) or not any(map(str.isalnum, name)):
        raise SentailError(f"{quoted(name)} is no name for a theme. Give a word or a phrase.")
    listed = list(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else [terms]
    if not all(isinstance(term, str | None) for term in listed):
        raise SentailError(f"The terms of {quoted(name)} must be strings.")
    return Theme(name.strip(), tuple(filter(None, (term.strip() for term in listed if term))))


def terms_of(theme: Theme, lang: str) -> list[str]:
    """A theme's terms for texts in `lang`, with their marks.

    >>> "took ages" in terms_of(Theme("delays"), "en")
    True
    """
    terms = theme.terms or _widened(theme.name, lang)
    return [term for term in terms if term not in theme.without]


def shipped_themes(langs: Iterable[str]) -> list[str]:
    """The names in the catalogues of these languages."""
    return list(dict.fromkeys(name for lang in langs for name in catalogue(lang)))


def display_name(name: str, lang: str) -> str:
    """What a language calls a shipped theme. Any other name stays as it is.

    >>> display_name("price", "ar")
    'السعر'
    """
    return _other_names(lang).get(name, [name])[0]


@cache
def catalogue(lang: str) -> dict[str, tuple[str, ...]]:
    """Each theme's terms, and as exclusions the other themes' phrases that hold one of them."""
    lists = language(lang).lists("themes")
    owners: dict[str, set[str]] = {}
    for name, terms in lists.items():
        for term in terms:
            owners.setdefault(_unmarked(term), set()).add(name)
    for phrase, own in owners.items():
        words = phrase.split()
        parts = (words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1))
        for name in {name for part in parts for name in owners.get(" ".join(part), ())} - own:
            if _NO_THEME in own or any(phrase in lists[other] for other in own):  # is certain
                lists[name].append(EXCLUDED + phrase)
    return {name: tuple(terms) for name, terms in lists.items() if name != _NO_THEME}


def _unmarked(term: str) -> str:
    return term.removesuffix(AMBIGUOUS).strip(EXACT)


@lru_cache(4 * MOST_THEMES)
def _widened(name: str, lang: str) -> tuple[str, ...]:
    """The shipped themes of that name. Failing that, the name and the words nearest to it."""
    words = name.split()
    if shipped := _named(name, lang):
        own = [] if any(theme in catalogue(lang) for theme in shipped) else [name]
    else:  # "room size" is also "the size of the room", and "staff knowledge" is about staff
        own = [name, " ".join(words[::-1]), *near_words(name.lower(), lang)]
        shipped = next(filter(None, (_named(word, lang) for word in words)), [])
    terms = dict.fromkeys([*own, *(t for one in shipped for t in catalogue(lang).get(one, ()))])
    included = {EXCLUDED + _unmarked(term) for term in terms}
    return tuple(term for term in terms if term not in included)


def _named(name: str, lang: str) -> list[str]:
    """The shipped themes that go by a name in any language, or by an inflection of it."""
    for code in (lang, *shipped_languages()):
        if found := _themes_by_name(code).get(fold(name)):
            return found
    for code in dict.fromkeys((lang, shipped_languages()[0])):
        if names := _themes_by_name(code):
            own, *others = vocabulary_of(code).key_chains([name, *names])
            if own in others:
                return list(names.values())[others.index(own)]
    return []


@cache
def _themes_by_name(lang: str) -> dict[str, list[str]]:
    found = {theme: [theme] for theme in language(lang).lists("themes")}
    for theme, names in _other_names(lang).items():
        for name in map(fold, names):
            found[name] = list(dict.fromkeys([*found.get(name, ()), theme]))
    return found


@cache
def _other_names(lang: str) -> dict[str, list[str]]:
    return language(lang).lists("theme-names")
