"""Lays out a page's HTML blocks as Markdown would, so that one reader serves both."""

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


def without_html_blocks(source: Traced) -> Traced:
    """A text with its headings, lists, tables and paragraphs marked by lines and not by tags."""
    if not _BLOCK_ENDS.search(source.text):
        return source
    return source.sub(_CELL_END, "").sub(_TAG, _mark)


def _mark(tag: re.Match[str]) -> str:
    name = tag["name"].lower()
    if tag["closes"]:
        return _CLOSINGS.get(name, "\n\n")
    return "\n\n# " if name[-1].isdecimal() else _OPENINGS.get(name, "\n\n")
