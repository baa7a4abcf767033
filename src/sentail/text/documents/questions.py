"""Joins a question and its short answer into a statement: "Is parking free? No." """

import re
from functools import cache

from sentail.text.documents.fields import state_field, truth
from sentail.text.documents.inversion import Clause, closed_question, content, fill_in, stated
from sentail.text.documents.pleasantries import without_pleasantries
from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import (
    COMMAS,
    QUESTION_MARKS,
    STOPS,
    Wording,
    closed,
    key,
    wording_for,
    words,
)

_LONGEST_QUESTION = 30  # words
_LONGEST_ANSWER = 7


def complete(question: str, answer: Traced, restated: bool = True) -> list[Traced] | None:
    """The statements that an answer's first sentence makes, or None if it needs no question.

    Without `restated`, a yes or no is left out if the words after it say the same.
    """
    wording = wording_for(question)
    asked = question.rstrip(f" {STOPS}").split()
    while asked and key(asked[0]) in wording["question filler"]:
        del asked[0]
    if asked and (spelled_out := wording.forms("contracted").get(key(asked[0]))):
        asked[:1] = spelled_out.split()
    if not 0 < len(asked) <= _LONGEST_QUESTION:
        return None
    if reply := _reply(wording).match(answer.text):
        if clause := closed_question(asked, wording):
            return _answer_closed(clause, answer, reply, wording, restated)
        if _is_field(asked, wording) and truth(answer.text) is not None:  # "Breakfast included?"
            return [state_field(" ".join(asked), answer)]
        return None
    answer = without_pleasantries(answer)
    if not _is_fragment(answer.text, question, wording):
        return None
    statement = fill_in(asked, answer.strip(f" {STOPS}"), wording)
    return statement and [_finished(statement)]


def with_named_subject(question: str, answer: Traced) -> Traced:
    """An answer that starts with the named thing that was asked about, and not with "it"."""
    wording, (first, *_) = wording_for(question), answer.text.split(" ", 1)
    if key(first) not in wording["referring"]:
        return answer
    asked = question.rstrip(f" {STOPS}").split()[:_LONGEST_QUESTION]
    turn = next((at for at, word in enumerate(asked) if key(word) in wording["auxiliary"]), None)
    clause = None if turn is None else closed_question(asked[turn:], wording)
    if not clause or not any(
        word[0].isupper() and key(word) not in wording["pronoun"] for word in clause.subject
    ):
        return answer
    if wording.has_any(map(key, clause.subject), "preposition", "of"):
        return answer  # in "the capital of Peru", the name is not what it stands for
    subject = answer.cut(0, len(first)).respelled(" ".join(clause.subject))
    return join([subject, answer.cut(len(first))], "")


@cache
def _reply(wording: Wording) -> re.Pattern[str]:
    ends = rf" ?(?:[{STOPS}{COMMAS};:–—]+ *|- +|$)"
    yes = rf"{wording.pattern('yes')}{ends}|{wording.pattern('agreeing')}[{STOPS}]*$"
    yes += rf"|(?={wording.pattern('conceding')} )"
    no = wording.pattern("no", "declining")
    return re.compile(rf"(?P<yes>{yes})|{no}{ends}", re.IGNORECASE)


def _is_field(asked: list[str], wording: Wording) -> bool:
    keys = [key(word) for word in asked]
    return len(keys) <= 3 and not wording.has_any(keys, "asking", "pronoun", "auxiliary", "choice")


def _is_fragment(answer: str, question: str, wording: Wording) -> bool:
    """Whether an answer is a few words that say nothing without their question."""
    if not 0 < len(words(answer)) <= _LONGEST_ANSWER or answer.endswith(tuple(QUESTION_MARKS)):
        return False
    return not wording.is_clause(answer) and len(content(answer) & content(question)) <= 1


def _answer_closed(
    clause: Clause, answer: Traced, reply: re.Match[str], wording: Wording, restated: bool
) -> list[Traced]:
    holds, rest = reply["yes"] is not None, answer.cut(reply.end())
    keys = words(rest.text)
    if wording.has_any(keys[:1], "personal") and wording.has_any(clause.subject, "personal"):
        clause = clause._replace(subject=keys[:1])  # "Do you ship? Yes, we do."
    said = join(stated(clause, wording, holds)).text
    if all(wording.has_any([word], "pronoun", "auxiliary", "negator") for word in keys):
        return [_finished(answer.respelled(said + "."))]  # "No, it is not."
    statement = answer.cut(0, len(reply[0].rstrip())).respelled(said)
    if not holds and keys[0] in wording["negator"] and wording.has_any(keys[1:2], "preposition"):
        rest, keys = rest.cut(len(keys[0])).strip(), keys[1:]  # "No, not for children."
    if wording.has_any(keys[:1], "condition", "preposition"):
        return [_finished(join([statement, rest]))]  # "Yes, if it is small."
    if not restated and wording.is_clause(rest.text):
        repeats = content(" ".join(clause.rest[:1])) & content(rest.text)
        agrees = wording.has_any(keys, "negator") != holds
        if agrees and (repeats or wording.has_any(keys, "state")):
            return [rest]
    return [_finished(statement), rest]


def _finished(statement: Traced) -> Traced:
    first = statement.text[:1].upper()
    return closed(statement.respelled(first + statement.text[1:]) if len(first) == 1 else statement)
