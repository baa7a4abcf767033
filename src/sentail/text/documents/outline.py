"""Walks a document's blocks in order, and keeps track of the headings over each."""

from itertools import groupby

from sentail.text.documents.blocks import Block
from sentail.text.documents.dialogue import Dialogue
from sentail.text.documents.lists import Lead, announces, is_loaded
from sentail.text.documents.markup import without_markup
from sentail.text.documents.speakers import find_speakers
from sentail.text.documents.tables import is_divider, read_table
from sentail.text.documents.wording import QUESTION_MARKS, SENTENCE_GAP, STOPS, key, wording_for

_ASKS, _STOPS = tuple(QUESTION_MARKS), tuple(STOPS)
_LONGEST_TITLE = 6  # words
_DEEPEST = 3  # of the leads above an item, so many of the nearest count


class Outline:
    """Hands a text's blocks to a `Dialogue`, each item with the leads above it."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._claiming = dialogue, dialogue.claiming
        self._heading: Lead | None = None
        self._leads: list[Lead] = []
        self._in_references = False

    def write(self, blocks: list[Block]) -> None:
        plain: list[Block] = []
        for is_row, run in groupby(blocks, lambda block: block.kind == "row"):
            group = list(run)
            plain += _tabulated(group) if is_row else group
        self._dialogue.speakers |= find_speakers([block.text.text for block in plain])
        for block, following in zip(plain, [*plain[1:], None], strict=False):
            if block.kind == "row":
                self._write_row(block)
            elif block.kind == "rule":
                self._heading, self._leads = None, []
            elif block.text.text and not (self._claiming and self._is_reference(block)):
                self._write_block(block, following)

    def _write_block(self, block: Block, following: Block | None) -> None:
        self._dialogue.owner = self._heading.name if self._heading else ""
        if block.kind == "item":
            self._write_item(block, following)
        elif block.kind == "heading" or _leads_list(block, following):
            self._write_lead(block, following)
        elif self._is_unmarked_item(block):
            self._write_item(block, following)
        else:
            self._leads = [self._heading] if self._heading else []
            self._dialogue.write(block.text)

    def _write_row(self, block: Block) -> None:
        statement = block.text
        for lead in reversed(self._leads[-_DEEPEST:]):
            if lead.binds() or not self._claiming:
                statement = lead.over(statement)
        self._dialogue.lines.append(statement)
        self._dialogue.question = ""

    def _is_reference(self, block: Block) -> bool:
        """Whether a block is part of an answer's closing list of sources."""
        name, _, rest = block.text.text.partition(":")
        if key(name[:30]) in wording_for(name)["references"]:
            self._in_references = not rest.strip()
            return True
        self._in_references &= block.kind == "item" or not block.apart
        return self._in_references

    def _is_unmarked_item(self, block: Block) -> bool:
        """Whether a paragraph is a few words under a lead such as "Not included"."""
        lead, text = self._leads[-1] if self._leads else None, block.text.text
        if (
            not lead
            or not lead.loaded
            or (block.apart and not (lead is self._heading or lead.says_all()))
        ):
            return False
        return not (text.endswith(_ASKS) or ": " in text or wording_for(text).is_clause(text))

    def _write_lead(self, block: Block, following: Block | None) -> None:
        *earlier, last = block.text.split(SENTENCE_GAP)
        lead = Lead(last.text, self._claiming, start=last.start)
        if block.kind == "heading":
            self._heading = None
        above = self._heading and (self._heading.loaded or not self._claiming)
        self._leads = [self._heading, lead] if self._heading and above else [lead]
        self._heading = lead if block.kind == "heading" else self._heading
        listed = following is not None and following.kind in ("item", "row")
        if last.text.endswith(_ASKS):
            stands = True
        elif self._claiming:
            stands = not (lead.unfinished or lead.binds() or announces(last.text))
            stands |= not listed and block.kind == "heading" and not announces(last.text)
        else:
            stands = not listed and block.kind == "heading"
        lead.stated = stands
        if lead.unfinished or lead.loaded:
            self._dialogue.question = ""  # the items answer through their lead
        if stands:
            self._dialogue.write(block.text.strip(" :"))
        elif earlier:
            self._dialogue.write(block.text.cut(0, -len(last.text) or None).strip())

    def _write_item(self, block: Block, following: Block | None) -> None:
        while self._leads and self._leads[-1].indent >= block.level:
            self._leads.pop()
        leads, text = self._leads[-_DEEPEST:], block.text.text
        nests = following and following.kind == "item" and following.level > block.level
        if nests and not text.endswith(_STOPS):
            self._leads.append(Lead(text, self._claiming, block.level, block.text.start))
            if announces(text) or self._leads[-1].unfinished:
                return
        self._dialogue.owner = leads[-1].name if leads else ""
        lines, first = self._dialogue.lines, len(self._dialogue.lines)
        named = leads[-1].named_in(block.text) if leads else None
        if named:
            lines.append(named)
        self._dialogue.write(block.text, listed=following is not None and following.kind == "item")
        for place in range(first, first + 1 if named else len(lines)):
            for lead in reversed(leads if not lines[place].text.endswith(_ASKS) else []):
                lines[place] = lead.over(lines[place])


def _tabulated(rows: list[Block]) -> list[Block]:
    """Rows as the statements of their tables. Lines that form no table are paragraphs."""
    tables: list[list[Block]] = []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        # A table may have a blank line after each row, and then a new one shows by its divider.
        goes_on = row.text.text.startswith("|") and not (following and is_divider(following.text))
        if not tables or (row.apart and not goes_on):
            tables.append([])
        tables[-1].append(row)
    blocks = []
    for table in tables:
        if statements := read_table([row.text for row in table]):
            blocks += [Block("row", statement) for statement in statements]
        else:
            blocks += [Block("paragraph", without_markup(row.text), 0, row.apart) for row in table]
    return blocks


def _leads_list(block: Block, following: Block | None) -> bool:
    """Whether a paragraph is there to open what follows: "The kit contains:", "Banned items"."""
    text = block.text.text
    if following is None or following.kind in ("heading", "rule"):
        return False
    short = len(text) < 100 and len(text.split()) <= _LONGEST_TITLE
    if following.kind in ("item", "row"):
        return text.endswith(":") or (short and not text.endswith(_STOPS) and ": " not in text)
    after = following.text.text
    if not short or text.endswith(_STOPS) or ": " in after or not is_loaded(text):
        return False
    sure = (text.endswith(":") and not following.apart) or Lead(text, claiming=False).says_all()
    return sure and not wording_for(after).is_clause(after)
