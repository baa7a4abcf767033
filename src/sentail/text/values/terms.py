"""Cuts a sentence into terms, each with what the languages' `values.txt` say that it can mean."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from sentail.text.listed import WORD, fold, listing_languages

DIGITS = "digits"
# The roles that a figure can be built around. A sentence with none of them has no figure.
CORES = frozenset([DIGITS, "count", "scale", "several", "fraction", "ordinal", "clock", "two"])

# Digits keep their separators, among them U+066B and U+066C, the decimal and thousands marks.
_TOKEN = re.compile(rf"\d+(?:[.,:\u066b\u066c]\d+)*|{WORD}|\S")
_DIGIT = re.compile(r"\d")
_WORD = re.compile(WORD)

Meanings = Mapping[str, str]


class Term(NamedTuple):
    """A token or listed phrase. `means` maps each role to the rest of its list's heading."""

    text: str
    start: int
    end: int
    means: Meanings


NO_TERM = Term("", -1, -1, {})
PADDING = 8  # so many NO_TERMs follow the last term, so that a look either way needs no check


class _Glossary(NamedTuple):
    meanings: dict[tuple[str, ...], dict[str, str]]
    longest: dict[str, int]  # the most tokens of any phrase that starts with this one
    cores: frozenset[str]


def read_terms(sentence: str) -> list[Term]:
    """The sentence's terms, padded at the end, or none if it cannot hold a figure."""
    glossary = _glossary()
    if not _DIGIT.search(sentence) and glossary.cores.isdisjoint(_WORD.findall(fold(sentence))):
        return []
    tokens = list(_TOKEN.finditer(sentence))
    keys = [fold(token[0]) for token in tokens]
    terms, free = [], 0
    for place, key in enumerate(keys):
        if place < free:
            continue
        size = glossary.longest.get(key, 0)
        while size and tuple(keys[place : place + size]) not in glossary.meanings:
            size -= 1
        if size:
            phrase = tuple(keys[place : place + size])
            free = place + len(phrase)
            start, end = tokens[place].start(), tokens[free - 1].end()
            terms.append(Term(sentence[start:end], start, end, glossary.meanings[phrase]))
        elif key[:1].isdecimal():
            terms.append(Term(key, *tokens[place].span(), {DIGITS: ""}))
        else:
            terms.append(Term(key, *tokens[place].span(), NO_TERM.means))
    return terms + [NO_TERM] * PADDING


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
    longest: dict[str, int] = {}
    for phrase in meanings:
        longest[phrase[0]] = max(len(phrase), longest.get(phrase[0], 0))
    cores = {
        max(phrase, key=len)
        for phrase, means in meanings.items()
        if "month" in means
        or means.get("unit", "").startswith("time")
        or not CORES.isdisjoint(means)
    }
    return _Glossary(meanings, longest, frozenset(cores))
