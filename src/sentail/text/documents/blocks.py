"""Sorts a document's lines into headings, list items, table rows and paragraphs.

Documents that are no Markdown mark their lists in more ways than CommonMark knows, and mean no
code by an indent, so lines are sorted here and not by the Markdown parser.
"""

import re
from dataclasses import dataclass
from typing import Literal

from sentail.languages.spelling import fold
from sentail.text.documents.fields import truth
from sentail.text.documents.markup import hyphen_between, without_markup
from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import COMMAS, STOPS, wording_for, words

Kind = Literal["paragraph", "heading", "item", "row", "rule"]

_LABEL = re.compile(r"([^\W\d_][^:.!?\n]{0,40}):\s+(?=\S)")
_NEXT_LABEL = re.compile(rf"(?<=[{STOPS}]) +(?=[^\W\d_a-z]\w{{0,25}}(?: \w{{1,25}}){{0,2}}: )")
_LINE = re.compile(r"[^\n\r\f\u2028\u2029]*(?:\r\n|[\n\r\f\u2028\u2029]|$)")
_MARK = re.compile(
    r"(?:> ?){0,10}(?P<indent>[ \t]*+)(?:"
    r"(?P<rule>(?:[-=*_] ?){3,}+$|(?:```|~~~)[\w+-]*$)"
    r"|(?P<heading>#{1,6}) +"
    r"|(?P<item>[-*+–]\s+|[•◦▪●‣·■○]\s*|\(?\d{1,2}[.)]\s+|\d{1,2} ?- +(?!\d)|\(?[a-z]\) +)"
    r"|[A-Z]\d{1,2}[.):] +"  # the number of a question or its answer
    r"|(?P<bold>(?=\*\*[^*.!?]{1,100}\*\*$))"
    r")?"
)
_FULL_LINE = 50  # a shorter line was not wrapped for want of room
_WIDEST_PAGE = 140
_ENDS = (*STOPS, ":", ";", '"', "”", "|")


@dataclass(slots=True)
class Block:
    kind: Kind
    text: Traced
    level: int = 0  # an item's indent
    apart: bool = False  # a blank line comes before it


def read_blocks(source: Traced) -> list[Block]:
    """The blocks of a text, with wrapped lines joined and marks taken out."""
    blocks: list[Block] = []
    pieces: list[list[Traced]] = []
    apart = True
    for match in _LINE.finditer(source.text):
        size = len(match[0].rstrip())
        if not size:
            apart = True
            continue
        block = _block(source.cut(match.start(), match.start() + size), apart)
        last = blocks[-1] if blocks and not apart else None
        apart = False
        underlines = block.kind == "rule" and match[0].startswith(("===", "---"))
        if underlines and last and last.kind == "paragraph" and not last.text.text.endswith(_ENDS):
            last.kind = "heading"
            continue
        indented = last and block.kind == "paragraph" and match[0].startswith("  ")
        if indented and last and _nests(last, block.text.text):
            block.kind, block.level = "item", size - len(block.text.text)
        may_wrap = last and last.kind in ("paragraph", "item") and block.kind == "paragraph"
        if may_wrap and _continues(pieces[-1][-1].text, block.text.text):
            pieces[-1][-1:] = _unwrapped(pieces[-1][-1], block.text)
            continue
        blocks.append(block)
        pieces.append([block.text])
    for block, parts in zip(blocks, pieces, strict=True):
        text = join(parts, "") if len(parts) > 1 else parts[0]
        block.text = text if block.kind == "row" else without_markup(text)
    return [turn for block in blocks for turn in _turns(block)]


def _turns(block: Block) -> list[Block]:
    """A paragraph that runs several turns or fields together, as one for each."""
    if block.kind != "paragraph" or block.text.text.count(": ") < 2:
        return [block]
    first, *rest = block.text.split(_NEXT_LABEL)
    if not rest or not _LABEL.match(first.text):
        return [block]
    return [Block("paragraph", first, 0, block.apart), *(Block("paragraph", turn) for turn in rest)]


def _block(line: Traced, apart: bool) -> Block:
    mark = _MARK.match(line.text)
    assert mark  # every part of it is optional
    rest = line.cut(mark.end()) if mark.end() else line
    if mark["rule"]:
        return Block("rule", rest, 0, apart)
    if mark["heading"] or mark["bold"] is not None:
        return Block("heading", rest.strip(" #"), 0, apart)
    if mark["item"]:
        return Block("item", rest, len(mark["indent"].expandtabs(4)), apart)
    return Block("row" if "|" in rest.text or "\t" in rest.text else "paragraph", rest, 0, apart)


def _nests(last: Block, line: str) -> bool:
    """Whether an indented line is a field under the one before, as in YAML."""
    opens = last.text.text.endswith(":") or (last.kind == "item" and ": " in last.text.text)
    return opens and bool(_LABEL.match(line) or line.endswith(":"))


def _continues(line: str, following: str) -> bool:
    """Whether a line break falls inside a sentence."""
    if line.endswith(":") and truth(following) is not None:  # a form puts its value below
        return True
    if not line or not following or line.endswith(_ENDS) or _LABEL.match(following):
        return False
    if line.endswith((*COMMAS, "-", "\u00ad")):
        return not line.endswith(tuple(COMMAS)) or len(line) > 25 or following[0].islower()
    wording, ending = wording_for(line), line[-30:].rpartition(" ")[2]
    if _LABEL.match(line) and len(line) < _FULL_LINE:  # "Pets: no" is complete
        return False
    if not ending.isupper() and fold(ending) in wording["dangling"]:
        return True
    if following[0].islower():
        return line.count(" ") + following.count(" ") > 2 or following.endswith(tuple(STOPS))
    # Headlines and menus end in no stop, so a long line goes on only into a line that has one.
    stops = any(stop + " " in following + " " for stop in STOPS)
    full = max(_FULL_LINE, 0.8 * len(following)) <= len(line) <= _WIDEST_PAGE
    return full and stops and _starts_midway(following)


def _starts_midway(line: str) -> bool:
    first = "".join(words(line[:30])[:1])
    wording = wording_for(line)
    opens = any(first in wording[name] for name in ("dangling", "determiner", "pronoun"))
    return not (opens and line[0].isupper())


def _unwrapped(line: Traced, following: Traced) -> list[Traced]:
    stem = line.text.removesuffix("-").removesuffix("\u00ad")
    if stem != line.text and (stem[-1:].isalnum() or following.text[0].islower()):
        stem = stem.rstrip()
        link = hyphen_between(stem[-20:].rpartition(" ")[2], following.text.partition(" ")[0])
        return [line.cut(0, len(stem)), join([link]), following]
    return [line, join([" "]), following]
