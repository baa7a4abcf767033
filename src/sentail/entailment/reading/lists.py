"""A language's word lists, from the checker/ part of its folder, keyed by folded spelling."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from sentail.languages import COMMON, Language, language
from sentail.text.tokens import form_spellings, tokenise

_TOKEN = re.compile(r"'?\w+|[^\w\s-]+")
_LISTED_KINDS = ("time", "name")  # the headings of rivals.txt that are kinds of word too


class Place(NamedTuple):
    """A word's place in a group of related words."""

    file: str  # synonyms, broader, opposites, complements, unlike or rivals
    group: int
    side: int  # in broader.txt, 0 is the broader one


class WordLists(NamedTuple):
    """An entry is a folded word or phrase. With = before it, it counts only as spelled."""

    kinds: dict[str, set[str]]
    places: dict[str, set[Place]]
    phrases: dict[str, Any]  # a tree of words, in which "" gives the entry that ends there
    in_figures: set[str]  # the words of values.txt: numerals, units and what joins them
    folds: dict[int, str]  # for `str.translate`


@cache
def word_lists(lang: str) -> WordLists:
    """Read them once.

    >>> word_lists("en").kinds["=former"]
    {'qualifier'}
    """
    own = language(lang)
    kinds = own.lines("checker/kinds") + COMMON.lines("checker/kinds")
    kinds += [
        (kind, "/".join(members).split("/"))
        for kind, members in own.lines("checker/rivals")
        if kind in _LISTED_KINDS
    ]
    placed = [
        (word, Place(file, group, side))
        for group, (file, sides) in enumerate(_groups(own))
        for side, words in enumerate(sides)
        for word in words
    ]
    spelled = {word for _, words in kinds for word in words} | {word for word, _ in placed}
    figures = " ".join(own.items("values")).lower()
    folds = _folds("".join(spelled) + figures, lang)
    in_figures = set(_TOKEN.findall(figures.translate(folds)))
    lists = WordLists(defaultdict(set), defaultdict(set), {}, in_figures, folds)
    entries = {word: _entry(word, lists) for word in spelled}
    for kind, words in kinds:
        for word in words:
            lists.kinds[entries[word]].add(kind)
            if kind == "phrasal":
                lists.kinds[entries[word].split()[0]].add("takes-particle")
    for word, place in placed:
        lists.places[entries[word]].add(place)
    return lists._replace(kinds=dict(lists.kinds), places=dict(lists.places))


def _entry(listed: str, lists: WordLists) -> str:
    """The entry for a listed word. A phrase is also added to the tree."""
    folded = listed.lower().translate(lists.folds)
    parts = _TOKEN.findall(folded.removeprefix("="))
    if len(parts) < 2:
        return folded
    lists.kinds[parts[1]].add("in-phrase")
    node = lists.phrases
    for part in parts:
        node = node.setdefault(part, {})
    return str(node.setdefault("", " ".join(parts)))


def _folds(sample: str, lang: str) -> dict[int, str]:
    """What the tokeniser makes of each letter, and "" for a vowel mark."""
    letters = sorted(letter for letter in set(sample) if letter.isalpha() and not letter.isascii())
    tokens = tokenise(letters, lang)
    forms, bounds = form_spellings(tokens), tokens.bounds.tolist()
    return {
        ord(letter): "".join(forms[form] for form in tokens.form[first:stop])
        for letter, first, stop in zip(letters, bounds, bounds[1:], strict=False)
    }


def _groups(own: Language) -> Iterator[tuple[str, list[list[str]]]]:
    """Each group's file, and its words side by side."""
    for first, others in own.lines("checker/synonyms"):
        yield "synonyms", [[first, *others]]
    levels = [(broad.split(", "), narrow) for broad, narrow in own.lines("checker/broader")]
    below: defaultdict[str, list[str]] = defaultdict(list)
    for broad, narrow in levels:
        below[broad[0]] += narrow
    for broad, narrow in levels:
        found = list(narrow)
        for word in found:  # grows as it goes, down to the narrowest words
            found += [lower for lower in below.get(word, ()) if lower not in found]
        yield "broader", [broad, found]
    for file in ("opposites", "complements", "unlike"):
        for one, other in own.lines(f"checker/{file}"):
            yield file, [one.split(", "), other]
    for _, members in own.lines("checker/rivals"):
        yield "rivals", [member.split("/") for member in members]
