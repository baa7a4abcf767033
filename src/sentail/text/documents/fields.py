"""Turns "field: value" into a statement, so that "Breakfast included: No" is a denial."""

import re
from functools import cache

from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import (
    COMMAS,
    SPACES,
    STOPS,
    Wording,
    any_language,
    closed,
    key,
    wording_for,
    wordings,
    words,
)
from sentail.text.values import find_values

_LONGEST_FIELD = 6  # words
_FIELD = re.compile(r"([^\W\d_][^:.!?]{0,50}): +([^:]{1,80})")
_SEPARATOR = re.compile(rf"(?<=[{STOPS}{COMMAS};|])(?<!\.\.)\s+| (?=\| )")
_NAME_BREAK = re.compile(r"[_{}\"?\u061f]+|(?<!\w)'|'(?!\w)|(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_TICK = re.compile(r"(\[[ xX]\]|[✓✔✅☑✗✘❌☐])\ufe0f? +(?=\w)")


def truth(value: str) -> bool | None:
    """Whether a value is a yes or a no, in any language."""
    word = key(value) if len(value) < 30 else None
    for wording in wordings():
        for verdict, names in ((True, ("yes", "true")), (False, ("no", "false"))):
            if any(word in wording[name] for name in names):
                return verdict
    return None


def read_fields(line: Traced, owner: str = "") -> list[Traced] | None:
    """The statements of a line that holds fields, or None. `owner` is the thing that has them."""
    if tick := _TICK.match(line.text):
        rest = line.cut(tick.end())
        # A cross before "No pets" does not deny it a second time.
        if truth(tick[1]) or wording_for(rest.text)["negator"].intersection(words(rest.text)):
            return [rest]
        return [state_field(rest.strip(" ."), line.group(tick, 1), owner)]
    if _flag().search(line.text):
        return _read_flags(line, owner)
    field = _FIELD.fullmatch(line.text)
    if not field or len(field[1].split()) > 3 or len(field[2].split()) > _LONGEST_FIELD:
        return None
    wording = wording_for(line.text)
    if key(field[1]) in wording["label"] or not wording.word("copula"):
        return None
    keys, (*negation, last) = words(field[2]), words(field[1])
    if last in wording["state"] and negation in ([], [wording.word("negation of a state")]):
        if wording.is_clause(field[2]) or wording.has_any(keys, "negator", "preposition"):
            return None
        things = line.group(field, 2).strip(" .")  # "Not allowed: dogs"
        return [closed(join([things, wording.copula(things.text), field[1].lower()]))]
    if wording.has_any(keys[:1], "negator") and wording.has_any(keys[1:2], "state"):
        subject = line.group(field, 1)  # "Pets: not allowed"
        return [closed(join([subject, wording.copula(subject.text), line.group(field, 2)]))]
    if wording.is_clause(field[2]) or any(map(wording.is_participle, keys[1:])):
        return None
    if not keys or wording.is_verb(keys[0]) or keys[0] in wording["yes"] | wording["no"]:
        return None
    return [state_field(line.group(field, 1), line.group(field, 2), owner)]


def state_field(field: Traced | str, value: Traced, owner: str = "") -> Traced:
    """The statement that a field has a value. `owner` names the row or record that it is in."""
    field = join([field]) if isinstance(field, str) else field
    field = field.sub(_NAME_BREAK, " ").strip()
    wording = wording_for(field.text)
    prefix = f"{owner}:" if owner else ""
    holds = truth(value.text)
    if holds is None and (terse := wording.forms("terse").get(key(value.text))):
        holds = terse == "yes" if _at_state(field, wording) else None  # "Pets allowed: 0"
    if not field.text:
        return closed(join([prefix, value]))
    if holds is None:
        return closed(_state_value(field, value, owner, wording))
    stop = value.strip(f" {STOPS}").respelled("..")  # the statement reaches to the value's end
    return join([_state_flag(field, holds, owner, wording), stop.cut(1)], "")


def _state_value(field: Traced, value: Traced, owner: str, wording: Wording) -> Traced:
    prefix = f"{owner}:" if owner else ""
    split = _at_state(field, wording)
    if wording.is_clause(value.text) or (split and split[0].text):  # "Pets allowed: cats only"
        return join([prefix, join([field, ":"], ""), value])
    copula = wording.copula(field.text)
    if not owner:
        return join([field if copula else join([field, ":"], ""), copula, value])
    if value.text.isalnum() and copula != wording.word("copula"):  # "Projects: 3"
        return join([owner, wording.word("has"), value, field])
    first, *unit = field.split(SPACES)
    verb = wording.forms("field verb").get(key(first.text))
    if verb and _is_unit(unit):
        return join([owner, verb, value, *unit])  # "price_usd"
    return join([wording.word("article"), field, wording.word("owned by"), owner, copula, value])


def _is_unit(parts: list[Traced]) -> bool:
    """Whether the rest of a field's name is nothing, or only the unit of its value."""
    name = join(parts).text
    return not name or any(v.end == len(name) + 2 for v in find_values(f"2 {name}"))


def _state_flag(field: Traced, holds: bool, owner: str, wording: Wording) -> Traced:
    prefix = f"{owner}:" if owner else ""
    first, *rest = field.split(SPACES)
    if rest and key(first.text) in wording["field opener"]:  # "has_pool", "is_refundable"
        field = join(rest)
    elif rest and key(first.text) in wording["negator"]:  # "No smoking: yes"
        field, holds = join(rest), not holds
    if split := _at_state(field, wording):
        subject, state = split
        negation = "" if holds else wording.word("negation of a state")
        if subject.text:
            return join([prefix, subject, wording.copula(subject.text), negation, state])
        return join([owner, wording.copula(owner) if owner else "", negation, state])
    if wording.is_verb(key(field.text.partition(" ")[0])) and " " in field.text:
        return join([owner, "" if holds else wording.word("negation of a verb"), field])
    name = ("has" if owner else "there is") + ("" if holds else " no")
    return join([owner, wording.word(name), field])


def _at_state(field: Traced, wording: Wording) -> tuple[Traced, Traced] | None:
    """A field cut before the word that says a state: "Pets", "allowed in rooms"."""
    parts = field.split(SPACES)
    keys = [key(part.text) for part in parts]
    for place, word in enumerate(keys):
        last = place + 1 == len(keys) or keys[place + 1] in wording["preposition"]
        if last and wording.is_participle(word):
            copula = place > 0 and keys[place - 1] in wording["auxiliary"]
            return join(parts[: place - copula]), join(parts[place:])
    return None


def _read_flags(line: Traced, owner: str) -> list[Traced]:
    """Each field of a line whose value is a yes or a no, and what lies between them."""
    statements: list[Traced] = []
    between: list[Traced] = []
    for part in line.split(_SEPARATOR):
        flag = _flag().search(part.text)
        label, _, name = part.text[: flag.start()].rpartition(": ") if flag else ("", "", "")
        size = len(name.split())
        if flag and 0 < size <= 2 * _LONGEST_FIELD and _names_field(name):
            field = part.cut(flag.start() - len(name), flag.start())
            statement = state_field(field, part.group(flag, "value"), label or owner)
            statements += [join(between), statement]
            between = []
            if flag["rest"]:  # "No, except guide dogs" limits what it says
                statements[-1] = join([statement.cut(0, -1), part.group(flag, "rest")])
        elif statements and not between and _limits(part.text):
            statements[-1] = join([statements[-1].cut(0, -1), ", ", part], "")
        elif part.text != "|":
            between.append(part)
    if not statements:
        return [line]
    return [statement for statement in [*statements, join(between)] if statement.text]


def _limits(text: str) -> bool:
    return key(text[:20].partition(" ")[0]) in wording_for(text)["condition"]


def _names_field(name: str) -> bool:
    wording = wording_for(name)
    return key(name) not in wording["label"] and wording["stating"].isdisjoint(words(name)[-1:])


@cache
def _flag() -> re.Pattern[str]:
    value = any_language("yes", "no", "true", "false")
    return re.compile(
        rf"(?: ?: {{0,40}}| [-–—=] |=| ?(?<!\.)\.{{4,80}} ?| \((?=\w+\)))"
        rf"(?P<value>{value})[\ufe0f)}}]?"
        rf"(?: (?P<rest>\([^()]{{1,100}}\)\.?))?(?:[{STOPS}{COMMAS};](?!\S)|[^\w.]{{0,4}}$)",
        re.IGNORECASE,
    )
