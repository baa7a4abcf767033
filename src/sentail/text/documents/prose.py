"""Walks a document's blocks in order, and writes the statements of each."""

from dataclasses import dataclass, field
from itertools import groupby

from sentail.text.documents import lists
from sentail.text.documents.blocks import Block
from sentail.text.documents.fields import read_fields
from sentail.text.documents.markup import without_markup
from sentail.text.documents.pleasantries import without_pleasantries
from sentail.text.documents.questions import complete
from sentail.text.documents.speakers import addressed_to, in_third_person, is_speaker, split_turn
from sentail.text.documents.tables import read_table
from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import (
    QUESTION_MARKS,
    SENTENCE_GAP,
    STOPS,
    key,
    wording_for,
)

_ASKS, _STOPS = tuple(QUESTION_MARKS), tuple(STOPS)
_LONGEST_TITLE = 6  # words
_DEEPEST = 3  # of the leads above an item, so many of the nearest count


@dataclass
class Writer:
    """Gathers the lines of a document's prose. With `claiming`, only those that claim something."""

    claiming: bool
    question: str = ""  # the last thing read, if it was a question
    lines: list[Traced] = field(default_factory=list)
    _asked: Traced | None = None  # that question, if it ends the last line
    _heading: str = ""
    _leads: list[tuple[int, str]] = field(default_factory=list)  # each with its indent
    _in_references: bool = False

    def write(self, blocks: list[Block]) -> None:
        plain: list[Block] = []
        for is_row, group in groupby(blocks, lambda block: block.kind == "row"):
            run = list(group)
            plain += _tabulated(run) if is_row else run
        for block, following in zip(plain, [*plain[1:], None], strict=False):
            if block.kind == "row":
                self.lines.append(block.text)
                self.question = ""
            elif block.kind == "rule":
                self._heading, self._leads = "", []
            elif block.text.text:
                self._write_block(block, following)

    def _write_block(self, block: Block, following: Block | None) -> None:
        text = block.text.text
        if self.claiming and self._is_reference(block):
            return
        if block.kind == "item":
            self._write_item(block, following)
        elif block.kind == "heading" or _leads_list(block, following):
            self._write_lead(block, following)
        elif self._leads and not text.endswith(_ASKS) and self._is_unmarked_item(block):
            self._write_item(block, following)
        else:
            self._leads = []
            self._write_line(block.text)

    def _is_reference(self, block: Block) -> bool:
        """Whether a block is part of an answer's closing list of sources."""
        name, _, rest = block.text.text.partition(":")
        if key(name[:30]) in wording_for(name)["references"]:
            self._in_references = not rest.strip()
            return True
        self._in_references &= block.kind == "item" or not block.apart
        return self._in_references

    def _is_unmarked_item(self, block: Block) -> bool:
        text, lead = block.text.text, self._leads[0][1]
        if block.apart and (not self._heading or self._heading != lead):
            return False
        return lists.is_loaded(lead) and not wording_for(text).is_clause(text) and ": " not in text

    def _write_lead(self, block: Block, following: Block | None) -> None:
        text, lead = block.text, lists.lead_of(block.text.text)
        wording = wording_for(lead)
        if text.text.endswith(_ASKS):
            self._heading, self._leads = "", [(-1, lead)] if lists.is_loaded(lead) else []
            self._write_line(text)
            return
        earlier = text.cut(0, max(0, text.text.rfind(lead))).strip()
        if self.claiming:
            lead = without_pleasantries(Traced.of(lead)).text
        above = self._heading if block.kind != "heading" and lists.is_loaded(self._heading) else ""
        self._heading = lead if block.kind == "heading" else self._heading
        self._leads = [(-1, name) for name in (above, lead) if name]
        listed = following is not None and following.kind == "item"
        if block.kind == "heading" and not listed:
            stated = wording.is_clause(lead) or any(map(str.isdecimal, lead))
            earlier = text if stated or not self.claiming else earlier
        if earlier.text:
            self._write_line(earlier)
        self.question = ""

    def _write_item(self, block: Block, following: Block | None) -> None:
        while self._leads and self._leads[-1][0] >= block.level:
            self._leads.pop()
        leads = [lead for _, lead in self._leads[-_DEEPEST:]]
        text = block.text.text
        nests = following and following.kind == "item" and following.level > block.level
        if nests and not text.endswith(_STOPS):
            self._leads.append((block.level, lists.lead_of(text)))
            if text.endswith(":") or len(text.split()) <= 2:
                return
        first = len(self.lines)
        self._write_line(block.text)
        for place in range(first, len(self.lines)):
            for lead in reversed(leads):
                if not self.lines[place].text.endswith(_ASKS):
                    self.lines[place] = lists.under(lead, self.lines[place], self.claiming)

    def _write_line(self, line: Traced) -> None:
        name, said = split_turn(line)
        if name and key(name) in wording_for(name)["turn"]:  # "Q:" and "A:"
            name, line = "", said
        if (joined := self._self_answered(said)) is not said:
            line, said = join([line.cut(0, len(line.text) - len(said.text)), joined], ""), joined
        answered = self._answer(said, name) if self.question else None
        if answered is None and (fields := read_fields(line)):
            statements, name = fields, ""
        else:
            if answered is None and not (name and is_speaker(name)):
                name, said = "", line
            statements = answered or [said]
        for statement in statements:
            if self.claiming:
                statement = without_pleasantries(statement)
            if name and statement.text:
                spoken = in_third_person(name, statement)
                whole = statement is said and spoken.text == line.text
                statement = line if whole else spoken
            if statement.text:
                self.lines.append(statement)
        asks = said.text.endswith(_ASKS) and statements
        self._asked = statements[-1].split(SENTENCE_GAP)[-1] if asks else None
        self.question = self._asked.text if self._asked else ""

    def _answer(self, said: Traced, name: str) -> list[Traced] | None:
        """The statements of a line that answers the question before it, which they replace."""
        first, *rest = said.split(SENTENCE_GAP)
        if name and not is_speaker(name):
            return None
        question = addressed_to(name, self.question) if name else self.question
        completed = complete(question, first, restated=not self.claiming)
        if completed is None:
            return None
        if self._asked and self.lines and self.lines[-1].text.endswith(self._asked.text):
            before = self.lines.pop().cut(0, -len(self._asked.text)).strip()
            self.lines += [before] if before.text.endswith(_STOPS) else []
        return [join([*completed, *rest])]

    def _self_answered(self, line: Traced) -> Traced:
        """A line with each question that it answers itself made a statement."""
        if not any(mark + " " in line.text for mark in QUESTION_MARKS):
            return line
        sentences = line.split(SENTENCE_GAP)
        kept: list[Traced] = []
        for sentence in sentences:
            name, said = split_turn(sentence)
            sentence = said if key(name) in wording_for(name)["turn"] else sentence
            asked = kept[-1] if kept and kept[-1].text.endswith(_ASKS) else None
            if asked and (completed := complete(asked.text, sentence, not self.claiming)):
                # The statement's span takes in the question that gave it its words.
                stated = completed[0]
                kept[-1:] = [join([asked.cut(0, 1).respelled(stated.text[0]), stated.cut(1)], "")]
                kept += completed[1:]
            else:
                kept.append(sentence)
        return line if kept == sentences else join(kept)


def _tabulated(rows: list[Block]) -> list[Block]:
    """Rows as the statements of their tables. Lines that form no table are paragraphs."""
    tables: list[list[Block]] = []
    for row in rows:
        if row.apart or not tables:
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
    if not short or not text.endswith(":") or following.apart:
        return False
    return lists.is_loaded(text) and not wording_for(after).is_clause(after) and ": " not in after
