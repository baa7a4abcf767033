"""Puts a question's words in the order of a statement, with no tagger but the word lists."""

from typing import NamedTuple

from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import Wording, key, wording_for, words
from sentail.text.values import YEARS, Value, find_values


class Clause(NamedTuple):
    """A question's words in the order of a statement."""

    subject: list[str]
    auxiliary: str
    rest: list[str]


def content(text: str) -> set[str]:
    """The stems of a text's words, less the small ones."""
    wording = wording_for(text)
    small = ("dangling", "pronoun", "auxiliary")
    return {word[:5] for word in words(text) if not any(word in wording[name] for name in small)}


def closed_question(asked: list[str], wording: Wording) -> Clause | None:
    """A question that a yes or a no settles, as a clause. "Is it not safe?" is none."""
    first, *rest = asked
    if not rest or wording.has_any(map(key, rest), "choice", "negator"):
        return None
    if key(first) in wording["question particle"]:
        size = _subject_size(rest, wording, verb_follows=False)
        if wording.is_verb(key(rest[0])) or not wording.has_any(map(key, rest[size:]), "state"):
            size = 0
        return Clause(rest[:size], "", rest[size:])
    first = wording.forms("negated").get(key(first), first)  # "Isn't it free?" asks the same
    return _inverted(first, rest, wording) if key(first) in wording["auxiliary"] else None


def _inverted(auxiliary: str, rest: list[str], wording: Wording) -> Clause:
    size = _subject_size(rest, wording, verb_follows=key(auxiliary) not in wording["be"])
    swapped = wording.forms("answered")
    rest = [swapped.get(key(word), word) for word in rest]
    if key(auxiliary) in swapped:
        auxiliary = swapped[key(auxiliary)]
    return Clause(rest[:size], auxiliary.lower(), rest[size:])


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


def stated(clause: Clause, wording: Wording, holds: bool = True) -> list[str]:
    """The words of a clause as a statement, or as its denial."""
    subject, auxiliary, rest = clause
    rest = [word for word in rest if key(word) not in wording["only asked"]]
    if not holds:
        if wording.has_any(map(key, subject), "existence"):
            nouns = rest[wording.has_any(map(key, rest[:1]), "determiner") :]
            return [*subject, auxiliary, wording.word("negation of a noun"), *nouns]
        if auxiliary or subject:
            return [*subject, auxiliary, wording.word("negation of a state"), *rest]
        first = key("".join(rest[:1]))
        other = "noun" if first.startswith(tuple(wording["noun start"])) else "past verb"
        return [wording.word(f"negation of a {'verb' if wording.is_verb(first) else other}"), *rest]
    if rest and key(auxiliary) in wording["empty auxiliary"]:
        verb_form = rest[0]
        if key(auxiliary) in wording["singular auxiliary"]:
            verb_form = wording.forms("singular").get(key(rest[0]), "")
            verb_form = verb_form or rest[0] + wording.word("verb ending")
        return [*subject, verb_form, *rest[1:]]
    return [*subject, auxiliary, *rest]


def fill_in(asked: list[str], answer: Traced, wording: Wording) -> Traced | None:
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
        verb = next(verbs, start + (asking in wording["asking which"]))
        return join([answer, *asked[start if counted else verb :]])  # "Who won?"
    if content(" ".join(counted)) & content(answer.text):
        counted = []
    rest = asked[turn + 1 :]
    owns = keys[turn] in wording["having"] and not any(
        _acts(word, wording) for word in keys[turn + 2 :]
    )
    # In "Who will step down?", no subject follows the auxiliary.
    modal = keys[turn] in wording["modal"] and asking in wording["asking who"]
    owns |= (
        modal
        and "".join(rest[:1]).islower()
        and not wording.has_any(keys[turn + 1 : turn + 2], "pronoun", "determiner")
    )
    if not rest or owns or _is_predicate(keys[turn], key(rest[0]), wording):  # "What is included?"
        return join([answer, *counted, *asked[turn:]])
    link = asked[0].lower() if opening else _link(asking, answer.text, wording)
    clause = _inverted(asked[turn], rest, wording)
    if keys[turn] in wording["be"] and not any(wording.is_participle(key(w)) for w in clause.rest):
        clause = Clause(clause.subject + clause.rest, clause.auxiliary, [])
    return join([*stated(clause, wording), link, answer, *counted])


def _acts(word: str, wording: Wording) -> bool:
    return wording.is_verb(word) or wording.is_participle(word)


def _is_predicate(auxiliary: str, word: str, wording: Wording) -> bool:
    if auxiliary in wording["be"]:
        return wording.is_participle(word) or word in wording["preposition"]
    return word in wording["verb"] and auxiliary not in wording["empty auxiliary"]


def _is_moment(value: Value) -> bool:
    return value.kind in ("time", "date") or (value.kind == "number" and value.amount in YEARS)


def _link(asking: str, answer: str, wording: Wording) -> str:
    """The preposition that a bare answer lacks: "at" 9 am, "in" Paris."""
    first = key(answer.split()[0])
    if first in wording["preposition"] or first in wording["condition"]:
        return ""
    values = find_values(answer) if asking in wording["asking when"] else []
    if values and values[0].start == 0 and _is_moment(values[0]):
        has_day = values[0].kind == "date" and values[0].readings[0][2]
        kind = "time" if values[0].kind == "time" else "day" if has_day else "period"
        return wording.word(f"before a {kind}")
    return wording.forms("link").get(asking, "")
