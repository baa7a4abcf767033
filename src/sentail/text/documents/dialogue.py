"""Writes a document's lines one by one, with the fields, turns and answers in them resolved."""

from sentail.text.documents.fields import read_fields, truth
from sentail.text.documents.lists import is_topic
from sentail.text.documents.pleasantries import without_pleasantries
from sentail.text.documents.questions import complete
from sentail.text.documents.speakers import (
    addressed_to,
    in_third_person,
    is_speaker,
    speaks_of_self,
    split_turn,
)
from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import QUESTION_MARKS, SENTENCE_GAP, STOPS, key, wording_for

_ASKS = tuple(QUESTION_MARKS)


class Dialogue:
    """The lines written so far, and the question that the next one may answer.

    With `claiming`, what claims nothing is left out.
    """

    def __init__(self, claiming: bool, question: str = "") -> None:
        self.claiming = claiming
        self.question = question
        self.lines: list[Traced] = []
        self.owner = ""  # the thing that a heading names, which has the fields under it
        self.speakers: set[str] = set()

    def write(self, line: Traced, listed: bool = False) -> None:
        """Write a line. If another item follows a `listed` answer, it answers the question too."""
        written = len(self.lines)
        name, said = split_turn(line)
        if name and key(name) in wording_for(name)["turn"]:  # "Q:" and "A:"
            name, line = "", said
        elif name and name not in self.speakers and not is_speaker(name):
            name, said = "", line
        if (joined := self._self_answered(said)) is not said:
            line, said = join([line.cut(0, len(line.text) - len(said.text)), joined], ""), joined
        answered = self._answer(said, name) if self.question else None
        if not answered and name not in self.speakers and (fields := read_fields(line, self.owner)):
            statements, name = fields, ""
        else:
            statements = [answered or said]
            if self.claiming and is_topic(name, said.text) and not speaks_of_self(said):
                name = ""
        for statement in statements:
            if self.claiming:
                statement = without_pleasantries(statement)
            if name and statement.text:
                statement = in_third_person(name, statement, line)
            if statement.text:
                self.lines.append(statement)
        if statements[-1].text.endswith(_ASKS):
            last = self.lines[-1] if name and len(self.lines) > written else statements[-1]
            self.question = SENTENCE_GAP.split(last.text.removeprefix(f"{name}: "))[-1]
        elif not (listed if answered else len(self.lines) == written):
            self.question = ""

    def _answer(self, said: Traced, speaker: str) -> Traced | None:
        """A line that answers the question before it, as a statement, which replaces both."""
        first, *rest = said.split(SENTENCE_GAP)
        if rest and truth(first.text) is None and not without_pleasantries(first).text:
            first, *rest = rest  # "Good question! No."
        question = addressed_to(speaker, self.question) if speaker else self.question
        completed = complete(question, first, restated=not self.claiming)
        if completed is None:
            return None
        statement = join([*completed, *rest])
        if self.lines and self.lines[-1].text.endswith(self.question):
            asked = self.lines[-1].cut(-len(self.question))
            statement = statement.in_context(asked.start)
            if not speaker:
                before = self.lines.pop().cut(0, -len(self.question)).strip()
                self.lines += [before] if before.text.endswith(tuple(STOPS)) else []
        return statement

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
