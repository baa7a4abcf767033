"""Joins a question and its short answer into a statement: "Is parking free? No." """

import re
from functools import cache
from typing import NamedTuple

from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import (
    COMMAS,
    QUESTION_MARKS,
    SPACES,
    STOPS,
    Wording,
    closed,
    key,
    wording_for,
    words,
)
from sentail.text.values import find_values

_LONGEST_QUESTION = 30  # words
_LONGEST_ANSWER = 7


class _Clause(NamedTuple):
    """A question's words in the order of a statement."""

    subject: list[str]
    auxiliary: str
    rest: list[str]


def complete(question: str, answer: Traced, restated: bool = True) -> list[Traced] | None:
    """The statements that an answer's first sentence makes, or None if it needs no question.

    Without `restated`, a yes or no is left out if the words after it say the same.
    """
    wording = wording_for(question)
    asked = question.rstrip(f" {STOPS}").split()
    while asked and key(asked[0]) in wording["question filler"]:
        del asked[0]
    if not 1 < len(asked) <= _LONGEST_QUESTION:
        return None
    if reply := _reply(wording).match(answer.text):
        clause = _closed_question(asked, wording)
        return clause and _answer_closed(clause, answer, reply, wording, restated)
    if len(answer.text.split()) > _LONGEST_ANSWER or answer.text.endswith(tuple(QUESTION_MARKS)):
        return None
    if not words(answer.text):
        return None
    if wording.is_clause(answer.text) or len(_content(answer.text) & _content(question)) > 1:
        return None
    statement = _answer_open(asked, answer.strip(f" {STOPS}"), wording)
    return statement and [_finished(statement)]


@cache
def _reply(wording: Wording) -> re.Pattern[str]:
    either = rf"(?:(?P<yes>{wording.pattern('yes')})|{wording.pattern('no')})"
    return re.compile(rf"{either} ?(?:[{STOPS}{COMMAS};:–—]+ *|- +|$)", re.IGNORECASE)


def _content(text: str) -> set[str]:
    wording = wording_for(text)
    small = ("dangling", "pronoun", "auxiliary")
    return {word[:5] for word in words(text) if not any(word in wording[name] for name in small)}


def _closed_question(asked: list[str], wording: Wording) -> _Clause | None:
    first, *rest = asked
    if not wording["choice"].isdisjoint(map(key, rest)):
        return None
    if key(first) in wording["question particle"]:
        size = _subject_size(rest, wording, verb_follows=False)
        leads = wording.is_verb(key(rest[0])) or not wording.is_participle(
            key(rest[size - 1 :][-1])
        )
        return _Clause([], "", rest) if leads else _Clause(rest[:size], "", rest[size:])
    first = wording.forms("negated").get(key(first), first)  # "Isn't it free?" asks the same
    return _inverted(first, rest, wording) if key(first) in wording["auxiliary"] else None


def _inverted(auxiliary: str, rest: list[str], wording: Wording) -> _Clause:
    size = _subject_size(rest, wording, verb_follows=key(auxiliary) not in wording["be"])
    swapped = wording.forms("answered")
    rest = [swapped.get(key(word), word) for word in rest]
    if key(auxiliary) in swapped:
        auxiliary = swapped[key(auxiliary)]
    return _Clause(rest[:size], auxiliary.lower(), rest[size:])


def _subject_size(asked: list[str], wording: Wording, verb_follows: bool) -> int:
    """How many words the subject takes. With no tagger, the first likely predicate ends it."""
    keys = [key(word) for word in asked]
    if not keys or keys[0] in wording["pronoun"]:
        return 1
    least = 1 + (keys[0] in wording["determiner"])
    for place in range(least, len(keys)):
        word, after = keys[place], keys[place + 1 : place + 2]
        if keys[place - 1] in wording["determiner"] or keys[place - 1] in wording["preposition"]:
            continue
        if verb_follows:  # in "the return policy cover theft", the last of a run is the verb
            if word in wording["verb"] and not wording["verb"].intersection(after):
                return place
        elif wording.is_participle(word):
            return place
    for place in range(least, len(keys)):
        opens = keys[place] in wording["determiner"] or keys[place] in wording["preposition"]
        if opens and keys[place] not in wording["of"] and keys[place - 1] not in wording["of"]:
            return max(least, place - verb_follows)
    return min(least, len(keys)) if verb_follows else max(least, len(keys) - 1)


def _stated(clause: _Clause, wording: Wording, holds: bool = True) -> list[str]:
    subject, auxiliary, rest = clause
    rest = [word for word in rest if key(word) not in wording["only asked"]]
    if not holds:
        if auxiliary or subject:
            return [*subject, auxiliary, wording.word("negation of a state"), *rest]
        verb = rest and wording.is_verb(key(rest[0]))
        return [wording.word("negation of a verb" if verb else "negation"), *rest]
    if rest and key(auxiliary) in wording["empty auxiliary"]:
        verb_form = rest[0]
        if key(auxiliary) in wording["singular auxiliary"]:
            verb_form = wording.forms("singular").get(key(rest[0]), "")
            verb_form = verb_form or rest[0] + wording.word("verb ending")
        return [*subject, verb_form, *rest[1:]]
    return [*subject, auxiliary, *rest]


def _answer_closed(
    clause: _Clause, answer: Traced, reply: re.Match[str], wording: Wording, restated: bool
) -> list[Traced]:
    holds, rest = reply["yes"] is not None, answer.cut(reply.end())
    keys = words(rest.text)
    stated = join(_stated(clause, wording, holds))
    if all(
        any(word in wording[name] for name in ("pronoun", "auxiliary", "negator")) for word in keys
    ):
        return [_finished(answer.respelled(stated.text + "."))]  # "No, it is not."
    stated = answer.cut(0, len(reply[0].rstrip())).respelled(stated.text)
    if keys[0] in wording["condition"] or keys[0] in wording["preposition"]:
        return [_finished(join([stated, rest]))]  # "Yes, if it is small."
    if not restated and wording.is_clause(rest.text):
        denies = not wording["negator"].isdisjoint(keys)
        repeats = _content(" ".join(clause.rest[:1])) & _content(rest.text)
        if denies != holds and (denies or repeats or wording["state"].intersection(keys)):
            return [rest]
    return [_finished(stated), rest]


def _answer_open(asked: list[str], answer: Traced, wording: Wording) -> Traced | None:
    """Puts the answer where the question word would stand in a statement."""
    keys = [key(word) for word in asked]
    opening = int(keys[0] in wording["preposition"])  # "In which year ...?"
    size = 2 if " ".join(keys[opening : opening + 2]) in wording["asking"] else 1
    asking, start = " ".join(keys[opening : opening + size]), opening + size
    if asking not in wording["asking"]:
        return None
    if not wording["auxiliary"]:  # the language keeps a statement's order in its questions
        return join([*asked[start:], *asked[:opening], answer])
    turn = next((at for at in range(start, len(keys)) if keys[at] in wording["auxiliary"]), None)
    counted = asked[start:turn] if asking in wording["counting"] else []
    if turn is None or (turn > start and not counted and wording.is_verb(keys[start])):
        verbs = (at for at in range(start, len(keys)) if _acts(keys[at], wording))
        return join([answer, *asked[start if counted else next(verbs, start) :]])  # "Who won?"
    if _content(" ".join(counted)) & _content(answer.text):
        counted = []
    rest = asked[turn + 1 :]
    if not rest or _is_predicate(keys[turn], key(rest[0]), wording):  # "What is included?"
        return join([answer, *counted, *asked[turn:]])
    link = asked[0].lower() if opening else _link(asking, answer.text, wording)
    clause = _inverted(asked[turn], rest, wording)
    if keys[turn] in wording["be"] and not any(wording.is_participle(key(w)) for w in clause.rest):
        clause = _Clause(clause.subject + clause.rest, clause.auxiliary, [])
    return join([*_stated(clause, wording), link, answer, *counted])


def _acts(word: str, wording: Wording) -> bool:
    return wording.is_verb(word) or wording.is_participle(word)


def _is_predicate(auxiliary: str, word: str, wording: Wording) -> bool:
    if auxiliary in wording["be"]:
        return wording.is_participle(word) or word in wording["preposition"]
    return word in wording["verb"] and auxiliary not in wording["empty auxiliary"]


def _link(asking: str, answer: str, wording: Wording) -> str:
    """The preposition that a bare answer lacks: "at" 9 am, "in" Paris."""
    first = key(SPACES.split(answer)[0])
    if first in wording["preposition"] or first in wording["condition"]:
        return ""
    values = find_values(answer) if asking in wording["asking when"] else []
    if values and values[0].start == 0:
        has_day = values[0].kind == "date" and values[0].readings[0][2]
        kind = "time" if values[0].kind == "time" else "day" if has_day else "period"
        return wording.word(f"before a {kind}")
    return wording.forms("link").get(asking, "")


def _finished(statement: Traced) -> Traced:
    first = statement.text[:1].upper()
    return closed(statement.respelled(first + statement.text[1:]) if len(first) == 1 else statement)
