"""Gives a list's item the meaning of the headings and lead-ins above it."""

import re
from itertools import dropwhile

from sentail.text.documents.fields import truth
from sentail.text.documents.pleasantries import without_pleasantries
from sentail.text.documents.tables import LONGEST_NAME
from sentail.text.documents.traced import ADDED, Traced, join
from sentail.text.documents.wording import (
    COMMAS,
    SENTENCE_GAP,
    STOPS,
    closed,
    key,
    wording_for,
    words,
)

_NAMED = re.compile(r"([^:]{1,60}?)(?::| [-–—]) (.+)")
_LONGEST_LEAD = 2 * LONGEST_NAME


class Lead:
    """A heading, or the sentence that a list goes on from.

    Attributes:
        indent: The indent of the item that it is, or -1.
        loaded: It denies, allows or doubts what is under it: "Not included", "Myths".
        name: Its words, if they name a thing, such as "Pro plan". Else "".
        stated: It is a claim of its own, which a whole sentence under it need not repeat.
        unfinished: An item finishes its sentence: "The kit contains".
    """

    def __init__(self, text: str, claiming: bool, indent: int = -1, start: int = ADDED) -> None:
        text = SENTENCE_GAP.split(text[-_LONGEST_LEAD:])[-1].strip(f" :{STOPS}")
        self._wording = wording = wording_for(text)
        self._parts = _presented(text) if claiming else text.split()
        if key(text) in wording["topic"]:
            self._parts = []
        self._keys = keys = [key(part) for part in self._parts]
        self._claiming, self.indent, self._start = claiming, indent, start
        self.stated = False
        self.loaded = is_loaded(text)
        for size in (3, 2, 1):
            if len(keys) > size and " ".join(keys[-size:]) in wording["following"]:
                del self._parts[-size:], keys[-size:]
                break
        self._state = self._bare_state()
        self._asks = len(keys) > 2 and keys[0] in wording["list filler"] & wording["asking"]
        if self._asks:
            del self._parts[0], keys[0]  # "What we do not cover"
        self.unfinished = bool(keys) and self._is_unfinished()
        is_name = len(keys) in (2, 3) and wording.has_any(keys, "kind") and not self.loaded
        self.name = " ".join(self._parts) if is_name and not self.unfinished else ""

    def over(self, item: Traced) -> Traced:
        """The item as a statement. A claim that is a whole sentence needs no mere topic."""
        wording = self._wording
        whole = wording.is_clause(item.text)
        lead = " ".join(self._parts)
        free = self._claiming and whole and not self.binds()
        if not lead or (free and (self.stated or is_topic(lead, item.text))):
            return item
        if self.name and self.name in item.text:
            return item.in_context(self._start)
        before, _, last = item.text.rpartition(" ")
        if before.endswith((";", *COMMAS)) and wording.has_any([key(last)], "and", "choice"):
            item = item.cut(0, len(before))
        if self._state and not whole and ": " not in item.text:
            subject = item.strip(f" {STOPS};{COMMAS}")
            verb = (
                "" if key(self._state[0]) in wording["auxiliary"] else wording.copula(subject.text)
            )
            return closed(join([subject, verb, *self._state])).in_context(self._start)
        if self.name and not whole and ": " not in item.text:
            first = key(item.text.partition(" ")[0])  # "Costs $20", but not "Support"
            acts = wording.is_verb(first) and first.endswith(wording.word("verb ending"))
            verb = "" if acts else wording.word("has")
            return closed(join([lead, verb, item])).in_context(self._start)
        runs_on = self.unfinished and (not whole or self._keys[-1] in wording["dangling"])
        return closed(join([lead if runs_on else f"{lead}:", item])).in_context(self._start)

    def named_in(self, item: Traced) -> Traced | None:
        """The "Phone support" of "Phone support: at all hours", if that alone finishes the lead."""
        named = _NAMED.match(item.text) if self.unfinished or self._state else None
        if (
            not named
            or truth(named[2]) is not None
            or self._wording.has_any(words(named[2]), "negator")
        ):
            return None
        return item.group(named, 1)

    def says_all(self) -> bool:
        """Whether it makes a statement of any few words under it, even with no mark of a list."""
        return bool(self._state) or (self._asks and self.unfinished)

    def binds(self) -> bool:
        """Whether even a whole sentence means something else under it."""
        conditional = not self._wording["condition"].isdisjoint(self._keys[:1])
        return self.loaded or conditional

    def _is_unfinished(self) -> bool:
        wording, keys = self._wording, self._keys
        if keys[0] in wording["asking"] - wording["condition"]:  # "How to return"
            return False
        if not wording["auxiliary"]:  # a language that puts its verb first
            return any(map(wording.is_verb, keys[:2])) or keys[-1] in wording["dangling"]
        if keys[-1] in wording["dangling"] or keys[-1] in wording["auxiliary"]:
            return True
        follows_noun = len(keys) > 1 and keys[-2] not in wording["determiner"]
        return follows_noun and wording.is_verb(keys[-1])

    def _bare_state(self) -> list[str]:
        """The "not included" of "What's not included", if the heading says no more than that."""
        wording = self._wording
        said = list(dropwhile(lambda part: key(part) in wording["list filler"], self._parts))
        if 1 < len(said) < len(self._parts) and key(said[0]) in wording["auxiliary"]:
            return said  # "Items that cannot be returned"
        said = [part for part in said if key(part) not in wording["list filler"]]
        negated = bool(said) and key(said[0]) in wording["negator"]
        first, *rest = said[negated:] or [""]
        if key(first) not in wording["state"]:
            return []
        if rest and key(rest[0]) not in wording["preposition"]:
            return []
        return [wording.word("negation of a state") if negated else "", first.lower(), *rest]


def is_topic(lead: str, sentence: str) -> bool:
    """Whether a claim stands without the label over it: "Flexibility", but not "Pro plan"."""
    wording, keys = wording_for(lead), words(lead)
    if not lead or is_loaded(lead) or not wording.is_clause(sentence):
        return False
    names = wording.has_any(keys, "kind") or any(map(str.isdecimal, keys))
    refers = wording.has_any(words(sentence)[:1], "referring")
    return not (names or refers) or set(keys) <= set(words(sentence))


def announces(lead: str) -> bool:
    """Whether a lead-in only says that a list follows: "There are several ways to pay"."""
    wording, keys = wording_for(lead), words(lead)
    vague = not wording["announcing"].isdisjoint(keys) or not wording.is_clause(lead)
    return vague and not any(map(str.isdecimal, keys))


def is_loaded(text: str) -> bool:
    """Whether a heading denies, allows or doubts what is under it."""
    return wording_for(text).has_any(words(text), "negator", "state", "loaded")


def _presented(lead: str) -> list[str]:
    """A lead-in less its courtesies. "Here are the plans that include X" still says something."""
    wording, parts = wording_for(lead), lead.split()
    for place in range(min(len(parts), 8)):
        for size in (2, 1):
            if key(" ".join(parts[place : place + size])) in wording["presenting"]:
                rest = parts[place + size :]
                keys = [key(part) for part in rest]
                relative = not wording["relative"].isdisjoint(keys)
                return rest if relative or is_loaded(" ".join(rest)) else []
    return without_pleasantries(Traced.of(lead)).text.split()
