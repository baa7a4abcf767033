"""Leaves out the words of an answer that claim nothing: "Sure!", "According to the context,"."""

import re
from functools import cache

from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import (
    COMMAS,
    SENTENCE_GAP,
    STOPS,
    Wording,
    wording_for,
)

_LONGEST_OPENING = 200


def without_pleasantries(line: Traced) -> Traced:
    """A line less its courtesies. It may come out empty."""
    opener, courtesy = _patterns(wording_for(line.text))
    sentences = line.split(SENTENCE_GAP)
    kept = []
    for sentence in sentences:
        # Lower case makes the patterns several times as fast as IGNORECASE does.
        lower, start = sentence.text.replace("İ", "I").lower(), 0
        while start < _LONGEST_OPENING and (match := opener.match(lower, start)):
            start = match.end()
        if start:
            sentence = sentence.cut(start)
        if not courtesy.fullmatch(lower, start):
            kept.append(sentence)
    return line if kept == sentences else join(kept)


@cache
def _patterns(wording: Wording) -> tuple[re.Pattern[str], re.Pattern[str]]:
    sources = rf"(?:{wording.pattern('source filler')} ){{0,3}}{wording.pattern('source')}"
    sources += rf"(?: {wording.pattern('source filler')}){{0,3}}"
    determiner = wording.pattern("determiner")
    openers = [
        rf"{wording.pattern('interjection', 'yes', 'no')} ?(?:[{COMMAS}!:–—]+|\.(?! ?\d)|$)",
        rf"{wording.pattern('citing')} {sources}(?: ?[{COMMAS}:]|(?= {determiner} ))",
        rf"{sources} {wording.pattern('says')}(?= )",
        rf"{wording.pattern('framing')}(?= )",
    ]
    courtesy = wording.pattern("courtesy", "interjection")
    courtesy = rf"(?:{courtesy}|{sources} {wording.pattern('silent on')})"
    more = rf"(?:[{COMMAS}]? (?:{wording.pattern('and')} )?{courtesy}){{0,2}}"
    return (
        re.compile(rf"(?:{'|'.join(openers)}) *"),
        re.compile(rf"{courtesy}{more}[^\w{STOPS}]{{0,9}}[{STOPS}]{{0,9}}|\W*"),
    )
