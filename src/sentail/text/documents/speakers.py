"""Reads a speaker's turn, so that "Nora: I will call" says who will."""

import re
from functools import cache

from sentail.languages.spelling import fold
from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import QUESTION_MARKS, Wording, key, wording_for, words

_STAMP = r"[\[(]?\d\d?:\d\d(?::\d\d)?[\])]?"
_TURN = re.compile(
    rf"(?:{_STAMP} )?(?P<name>[^\W\d_][\w.'’-]{{0,25}}(?: [\w.'’-]{{1,25}}){{0,2}}?)"
    rf"(?: {_STAMP})?: +"
)
_QUOTED = r'"[^"]{0,500}"|“[^“”]{0,500}”'


def split_turn(line: Traced) -> tuple[str, Traced]:
    """The name before a line's colon, or "" if it has none, and what follows."""
    turn = _TURN.match(line.text) if ": " in line.text[:100] else None
    return (turn["name"], line.cut(turn.end())) if turn else ("", line)


def is_speaker(name: str) -> bool:
    """Whether the words before a colon may name a person, and not "Note" or "He said"."""
    wording, keys = wording_for(name), key(name).split()
    if key(name) in wording["label"] or keys[-1] in wording["stating"]:
        return False
    return not name[0].islower() and keys[0] not in wording["pronoun"]


def find_speakers(lines: list[str]) -> set[str]:
    """The names that surely belong to speakers: somewhere they ask, or say "I" or "you"."""
    speakers: set[str] = set()
    for line in lines:
        turn = _TURN.match(line) if ": " in line[:100] else None
        if turn and turn["name"] not in speakers and is_speaker(turn["name"]):
            said = line[turn.end() :]
            personal = not wording_for(said)["personal"].isdisjoint(words(said))
            if personal or said.endswith(tuple(QUESTION_MARKS)):
                speakers.add(turn["name"])
    return speakers


def in_third_person(speaker: str, turn: Traced, line: Traced) -> Traced:
    """What a speaker says in a line, with their name for each "I", and at its start."""
    said = _named(speaker, turn, "speaker")
    if said.text.startswith((f"{speaker} ", f"{speaker}'")):
        return said
    return line if line.text == f"{speaker}: {said.text}" else join([f"{speaker}:", said])


def speaks_of_self(turn: Traced) -> bool:
    return _named("", turn, "speaker") is not turn


def addressed_to(speaker: str, question: str) -> str:
    """A question with the name of the one who is asked for each "you"."""
    return _named(speaker, Traced.of(question), "addressed").text


def _named(speaker: str, text: Traced, role: str) -> Traced:
    wording = wording_for(text.text)
    forms = wording.forms(role)
    return text.sub(
        _pronouns(wording, role),
        lambda match: forms[fold(match[1])].format(speaker) if match[1] else match[0],
    )


@cache
def _pronouns(wording: Wording, role: str) -> re.Pattern[str]:
    names = [name for name in wording.lists if name.startswith(role + " ")]
    return re.compile(rf"{_QUOTED}|(?<![\w'’.-])({wording.pattern(*names)})(?![\w'’-]|\.\w)")
