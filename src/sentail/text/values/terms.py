"""Cuts a sentence into terms, each with what the languages' `values.txt` say that it can mean."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from sentail.languages.spelling import WORD, fold, listing_languages

DASHES = ("-", "–", "−", "—")
DIGITS = "digits"
# The roles that a figure can be built around. A sentence with none of them has no figure.
CORES = frozenset([DIGITS, "count", "scale", "several", "fraction", "ordinal", "clock", "two"])

# Digits keep their separators, among them U+066B and U+066C, the decimal and thousands marks.
_TOKEN = re.compile(rf"\d+(?:[.,:\u066b\u066c]\d+)*|(?<![^\s($])\.\d+|{WORD}|\S")
_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"\w+")

Meanings = Mapping[str, str]


class Term(NamedTuple):
    """A token or listed phrase. `means` maps each role to the rest of its list's heading."""

    text: str
    start: int
    end: int
    means: Meanings


NO_TERM = Term("", -1, -1, {})
_DIGITS = {DIGITS: ""}
_PADDING = 8  # so many NO_TERMs follow the last term, so that a look either way needs no check


class _Glossary(NamedTuple):
    phrases: dict[str, list[tuple[list[str], Meanings]]]  # by their first token, longest first
    cores: frozenset[str]


def read_terms(sentence: str) -> list[Term]:
    """The sentence's terms, padded at the end, or none if it cannot hold a figure."""
    glossary = _glossary()
    folded = fold(sentence)
    if glossary.cores.isdisjoint(_LETTERS.findall(folded)) and not _DIGIT.search(sentence):
        return []
    tokens = list(_TOKEN.finditer(sentence))
    keys = _TOKEN.findall(folded) if sentence.isascii() else [fold(token[0]) for token in tokens]
    terms, free = [], 0
    for place, key in enumerate(keys):
        if place < free:
            continue
        start, end = tokens[place].span()
        means = _DIGITS if key[-1:].isdecimal() else NO_TERM.means
        for rest, listed in glossary.phrases.get(key, ()):
            if keys[place + 1 : place + 1 + len(rest)] == rest:
                if rest and not rest[-1].isalnum() and tokens[place + 1].start() > end:
                    continue  # "a $5 fee" is not in A$
                free = place + 1 + len(rest)
                end = tokens[free - 1].end()
                key, means = sentence[start:end], listed
                break
        terms.append(Term(key, start, end, means))
    return terms + [NO_TERM] * _PADDING


def touch(first: Term, second: Term) -> bool:
    """Whether no space parts two terms."""
    return first.end == second.start != -1


@cache
def _glossary() -> _Glossary:
    meanings: dict[tuple[str, ...], dict[str, str]] = {}
    for lists in listing_languages("values"):
        own: dict[tuple[str, ...], dict[str, str]] = {}
        for heading, items in lists.items():
            role, _, detail = heading.partition(" ")
            for item in items if role not in ("prefix", "joining") else ():
                own.setdefault(tuple(_TOKEN.findall(fold(item))), {})[role] = detail
        for prefix in lists.get("prefix", []) + lists.get("joining", []):
            joins = {"joined": ""} if prefix in lists.get("joining", []) else {}
            for (first, *rest), means in own.items():
                if len(first) > 1 and first.isalpha():
                    meanings[(fold(prefix) + first, *rest)] = means | joins
        meanings |= own
    phrases: dict[str, list[tuple[list[str], Meanings]]] = {}
    for phrase in sorted(meanings, key=len, reverse=True):
        phrases.setdefault(phrase[0], []).append((list(phrase[1:]), meanings[phrase]))
    cores = {
        max(phrase, key=len)
        for phrase, means in meanings.items()
        if "month" in means
        or means.get("unit", "").startswith("time")
        or not CORES.isdisjoint(means)
    }
    return _Glossary(phrases, frozenset(cores))
