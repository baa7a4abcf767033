"""Turns JSON into statements: each value with its key, and the name of the record that has it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sentail.text.documents.fields import state_field
from sentail.text.documents.lists import Lead
from sentail.text.documents.tables import LONGEST_NAME
from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import key, wordings

_OPENING = re.compile(r"^[ \t]*+(?=\{\s*\"|\[\s*[{\"])", re.MULTILINE)
_LITERAL = re.compile(r'"((?:[^"\\]++|\\.)*+)"|[^\s{}\[\],:]+')
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\.")
_MOST_FAILURES = 20  # each failed try may read to the end of the text
_LONGEST_VALUE = 80  # characters. A longer string is prose, which needs no key before it.


class _Record(list[tuple[str, Any]]):
    """An object's members, in order and with any repeated keys."""


_DECODER = json.JSONDecoder(object_pairs_hook=_Record, parse_int=str, strict=False)


def split_records(source: Traced) -> Iterator[Traced | list[Traced]]:
    """A text in parts: what is to be read as prose, and the statements of each JSON value."""
    at = failures = 0
    for opening in _OPENING.finditer(source.text):
        if opening.end() < at or failures > _MOST_FAILURES:
            continue
        try:
            value, end = _DECODER.raw_decode(source.text, opening.end())
            literals = _literals(source.cut(opening.end(), end))
            parts = list(_read(value, literals, "", ""))
        except (ValueError, RecursionError):
            failures += 1
            continue
        yield source.cut(at, opening.end())
        yield from parts
        at = end
    yield source.cut(at)


def _literals(source: Traced) -> Iterator[Traced]:
    """The keys and values, in order. The decoder gives no offsets."""
    for match in _LITERAL.finditer(source.text):
        literal = source.group(match, 0 if match[1] is None else 1)
        yield literal.sub(_ESCAPE, _unescaped)


def _unescaped(escape: re.Match[str]) -> str:
    text: str = json.loads(f'"{escape[0]}"')
    return text.encode(errors="replace").decode()  # half a surrogate pair is no text


def _read(
    value: object, literals: Iterator[Traced], field: str, owner: str, listed: bool = False
) -> Iterator[Traced | list[Traced]]:
    if isinstance(value, _Record):
        name = next((item for label, item in value if _is_naming(label, item)), "")
        owner = f"{owner} {name or field}".strip()[-LONGEST_NAME:].replace("_", " ")
        for label, item in value:
            start = next(literals).start - 1
            named = item is name and len(value) > 1
            for part in _read(item, literals, label[:LONGEST_NAME], "" if named else owner):
                if isinstance(part, list) and not isinstance(item, _Record):
                    part = [statement.in_context(start) for statement in part]
                yield part
    elif isinstance(value, list):
        for item in value:
            yield from _read(item, literals, field.replace("_", " "), owner, listed=True)
    else:
        literal = next(literals).strip()
        if len(literal.text) > _LONGEST_VALUE or "\n" in literal.text:
            yield literal
        elif isinstance(value, str) and listed and (lead := Lead(field, claiming=False)).says_all():
            yield [join([owner and f"{owner}:", lead.over(literal)])]  # "excluded": ["dinner"]
        elif literal.text and value is not None:
            yield [state_field(" ".join(field.split()), literal, " ".join(owner.split()))]


def _is_naming(label: str, item: object) -> bool:
    naming = any(key(label).rpartition("_")[2] in wording["naming"] for wording in wordings())
    return naming and isinstance(item, str)
