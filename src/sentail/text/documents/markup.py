"""Takes the marks out of a line: citations, Markdown's emphasis and links, a PDF's hyphens."""

import re
from functools import cache
from typing import TYPE_CHECKING

from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import any_language, wording_for

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_STRUCK = re.compile(r"~~[^~]{1,500}~~ ?")
_MAY_CITE = re.compile(rf"[\[(【<{SUPERSCRIPTS}]")
_MARKDOWN = re.compile(r"[*`]|(?<!\w)_|\]\(|</?[a-zA-Z]|&#?\w+;|\\[$_#.]")
_SPLIT_WORD = re.compile(r"\u00ad ?|- (?<=[^\W\d_]{2}- )(?=([^\W\d_]{2,}))")
_LONGEST_MARKDOWN = 2000  # the parser is quadratic on some input, so it gets a line in pieces
_PIECES = re.compile(rf"(?s).{{1,{_LONGEST_MARKDOWN}}}(?:$|(?<=\. ))|.{{1,{_LONGEST_MARKDOWN}}}")


def without_markup(line: Traced) -> Traced:
    """The line's words alone."""
    original = line
    if _MAY_CITE.search(line.text):
        line = line.sub(_citation(), "")
    if "~~" in line.text:
        line = line.sub(_STRUCK, "")
    if _MARKDOWN.search(line.text):
        line = join((_rendered(line.group(piece)) for piece in _PIECES.finditer(line.text)), "")
    if "- " in line.text or "\u00ad" in line.text:
        line = line.sub(_SPLIT_WORD, _mended)
    return original if line.text == original.text else line.strip()


def hyphen_between(before: str, after: str) -> str:
    """What stands for a hyphen that ended a line: nothing, a hyphen, or a hyphen and a space."""
    wording = wording_for(after)
    if after in wording["dangling"]:  # "pre- and post-war"
        return "- "
    return "-" if before.lower() in wording["compound"] or not after.islower() else ""


def _mended(match: re.Match[str]) -> str:
    if not match[1]:
        return ""
    before = match.string[max(0, match.start() - 20) : match.start()].rpartition(" ")[2]
    wording = wording_for(match[1])
    # Within a line, a hyphen and a space are as often a dash.
    if not match[1].islower() or wording.is_verb(match[1]) or match[1] in wording["pronoun"]:
        return match[0]
    return hyphen_between(before, match[1])


@cache
def _citation() -> re.Pattern[str]:
    numbers = r"\d{1,3}(?: ?[,;\u060c–-] ?\d{1,3}){0,20}"
    address = r"\([^()\s]{1,500}\)"
    named = rf"(?i:{any_language('citation')})(?:[ _.#]{{0,2}}{numbers}|: ?[^()\[\]]{{1,200}})"
    named += rf"(?:[,;] ?(?i:{any_language('citation')})[ _.#]{{0,2}}{numbers}){{0,10}}"
    name = r"[A-Z][^\W\d_]{1,30}"
    study = rf"{name}(?: et al\.?,?| (?:&|and) {name},|,) (?:19|20)\d\d[a-z]?"
    marks = [
        rf"\[\[{numbers}\]\](?:{address})?",
        rf"\[ ?\^?(?:{numbers}|{named}) ?\](?:{address})?",
        rf"\[\^[\w-]{{1,30}}\]|\[(?i:{any_language('editorial')})\]",
        rf"\(\[[^\[\]]{{1,200}}\]{address}\)",
        rf"(?<!\])\((?:{named}|https?://[^()\s]{{1,500}})\)",
        rf"\((?=[^()]{{0,200}}(?:et al|&|;)){study}(?:; {study}){{0,10}}\)",
        r"【[^【】]{0,100}†[^【】]{0,200}】|【\d{1,3}】",
    ]
    # After a unit or a digit, a raised number is a power: m², 10³.
    digits = f"[{SUPERSCRIPTS}]{{1,3}}"
    raised = rf"(?:<sup>\[?{numbers}\]?</sup>|{digits}(?:,{digits})*)"
    mark = "|".join(marks)
    return re.compile(
        rf"(?=[ \[(【<{SUPERSCRIPTS}])"
        rf"(?: ?(?:{mark})(?:,? ?(?:{mark})){{0,30}}"
        rf"|(?:(?<=[^\W\d_]{{3}})|(?<=[.,;)%”\"])){raised})"
    )


def _rendered(line: Traced) -> Traced:
    """The text that Markdown shows. Its parser gives no offsets, so each part is looked for."""
    parts: list[Traced | str] = []
    at = 0
    for token in _parser().parseInline(line.text)[0].children or []:
        if token.type in ("text", "text_special", "code_inline"):
            written = token.markup if token.type == "text_special" else token.content
            if (found := line.text.find(written, at)) < 0:
                parts.append(token.content)
                continue
            at = found + len(written)
            parts.append(line.cut(found, at).respelled(token.content))
        elif token.type == "html_inline":
            at = max(at, line.text.find(token.content, at) + len(token.content))
            parts.append(" " if token.content.lower().startswith(("<br", "</p", "</li")) else "")
        elif token.type in ("link_close", "image") and token.markup != "autolink":
            at = max(at, line.text.find(")", max(at, line.text.find("](", at))))
    return join(parts, "")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # "text_join" would hide where an entity stood.
    return MarkdownIt("commonmark").disable("text_join")
