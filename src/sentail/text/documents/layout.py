"""Lays a text out in lines as Markdown would, whether it is HTML or has lost its line breaks."""

import re

from sentail.text.documents.traced import Traced

_OPENINGS = {"li": "\n- ", "tr": "\n|", "td": "", "th": "", "thead": "", "tbody": "", "br": "\n"}
_CLOSINGS = {"li": "", "tr": "", "td": "|", "th": "|", "thead": "", "tbody": ""}
_BLOCK_ENDS = re.compile(r"</(?:p|li|tr|div|h[1-6])>", re.IGNORECASE)
_TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>h[1-6]|p|div|section|br|[uo]l|li|table|thead|tbody|t[rdh])"
    r"(?:[\s/][^<>]{0,500})?>\s*",
    re.IGNORECASE,
)
_CELL_END = re.compile(r"(?<!\s)\s++(?=</(?:t[dh]|li)>)", re.IGNORECASE)
_ODD_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u3000]")
_DIRECTION_MARK = re.compile(r"[\u200e\u200f\u202a-\u202e\u2066-\u2069\u061c\ufeff]+")
_WIDE_COLON = re.compile(r"： ?")
_INNER_HEADING = re.compile(r" (?=#{2,6} \w)")
_FLAT_TABLE = re.compile(r"^(?=.*\| \| ?:?--).*", re.MULTILINE)
_FLAT_LIST = re.compile(
    r"(?::|^#{1,6} [^\n.]{1,60}?|^• [^\n•]{1,200}(?= •)) [-•] [^\W\d].*", re.MULTILINE
)
_INNER_ITEM = re.compile(r" (?=[-•] [^\W\d])")


def laid_out(source: Traced) -> Traced:
    """A text with plain spaces, and with each heading, item and row on a line of its own."""
    if not source.text.isascii():
        source = source.sub(_ODD_SPACE, " ").sub(_DIRECTION_MARK, "").sub(_WIDE_COLON, ": ")
    return _unflattened(_without_html_blocks(source))


def _unflattened(source: Traced) -> Traced:
    """Retrievers often hand a passage over with spaces for its line breaks."""
    text = source.text
    if " ## " in text or " ### " in text:
        text = _INNER_HEADING.sub("\n", text)
    if "| |" in text:
        text = _FLAT_TABLE.sub(_rows_apart, text)
    if " - " in text or " • " in text:
        text = _FLAT_LIST.sub(lambda found: _INNER_ITEM.sub("\n", found[0]), text)
    return source.respelled(text)  # which has the same length


def _rows_apart(line: re.Match[str]) -> str:
    before, _, table = line[0].partition("|")
    rows, _, after = table.replace("| |", "|\n|").rpartition("|")
    return "|".join([re.sub(" $", "\n", before), rows, re.sub("^ ", "\n", after)])


def _without_html_blocks(source: Traced) -> Traced:
    """A text with its headings, lists, tables and paragraphs marked by lines and not by tags."""
    if not _BLOCK_ENDS.search(source.text):
        return source
    return source.sub(_CELL_END, "").sub(_TAG, _mark)


def _mark(tag: re.Match[str]) -> str:
    name = tag["name"].lower()
    if tag["closes"]:
        return _CLOSINGS.get(name, "\n\n")
    return "\n\n# " if name[-1].isdecimal() else _OPENINGS.get(name, "\n\n")
