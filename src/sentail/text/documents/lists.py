"""Gives a list's item the meaning of the headings and lead-ins above it."""

from sentail.text.documents.pleasantries import without_pleasantries
from sentail.text.documents.tables import LONGEST_NAME
from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import SENTENCE_GAP, STOPS, closed, key, wording_for, words

_LONGEST_LEAD = 2 * LONGEST_NAME


class Lead:
    """A heading, or the sentence that a list goes on from.

    Attributes:
        indent: The indent of the item that it is, or -1.
        loaded: It denies, allows or doubts what is under it: "Not included", "Myths".
        unfinished: An item finishes its sentence: "The kit contains".
    """

    def __init__(self, text: str, claiming: bool, indent: int = -1) -> None:
        text = SENTENCE_GAP.split(text[-_LONGEST_LEAD:])[-1].strip(f" :{STOPS}")
        self._wording = wording = wording_for(text)
        self._parts = _presented(text) if claiming else text.split()
        self._keys = keys = [key(part) for part in self._parts]
        self._claiming, self.indent = claiming, indent
        self.loaded = _is_loaded(text)
        for size in (3, 2, 1):
            if len(keys) > size and " ".join(keys[-size:]) in wording["following"]:
                del self._parts[-size:], keys[-size:]
                break
        self.unfinished = bool(keys) and self._is_unfinished()
        self._state = self._bare_state()

    def over(self, item: Traced) -> Traced:
        """The item as a statement. A claim that is a whole sentence needs no mere topic."""
        wording = self._wording
        whole = wording.is_clause(item.text)
        if not self._keys or (self._claiming and whole and not self.binds()):
            return item
        if self._state and not whole and ": " not in item.text:
            subject = item.strip(f" {STOPS};,")
            return closed(join([subject, wording.copula(subject.text), *self._state]))
        return closed(join([" ".join(self._parts) + ("" if self.unfinished else ":"), item]))

    def binds(self) -> bool:
        """Whether even a whole sentence means something else under it."""
        conditional = not self._wording["condition"].isdisjoint(self._keys[:1])
        return self.loaded or conditional

    def _is_unfinished(self) -> bool:
        wording, keys = self._wording, self._keys
        if not wording["auxiliary"]:  # a language that puts its verb first
            return any(map(wording.is_verb, keys[:2])) or keys[-1] in wording["dangling"]
        if keys[-1] in wording["dangling"] or keys[-1] in wording["auxiliary"]:
            return True
        follows_noun = len(keys) > 1 and keys[-2] not in wording["determiner"]
        return follows_noun and wording.is_verb(keys[-1])

    def _bare_state(self) -> list[str]:
        """The "not included" of "What's not included", if the heading says no more than that."""
        wording = self._wording
        said = [part for part in self._parts if key(part) not in wording["list filler"]]
        negated = bool(said) and key(said[0]) in wording["negator"]
        first, *rest = said[negated:] or [""]
        if key(first) not in wording["state"]:
            return []
        if rest and key(rest[0]) not in wording["preposition"]:
            return []
        return [wording.word("negation of a state") if negated else "", first.lower(), *rest]


def announces(lead: str) -> bool:
    """Whether a lead-in only says that a list follows: "There are several ways to pay"."""
    wording, keys = wording_for(lead), words(lead)
    vague = not wording["announcing"].isdisjoint(keys) or not wording.is_clause(lead)
    return vague and not any(map(str.isdecimal, keys))


def _is_loaded(text: str) -> bool:
    wording, keys = wording_for(text), words(text)
    return any(not wording[name].isdisjoint(keys) for name in ("negator", "state", "loaded"))


def _presented(lead: str) -> list[str]:
    """A lead-in less its courtesies. "Here are the plans that include X" still says something."""
    wording, parts = wording_for(lead), lead.split()
    for place in range(min(len(parts), 8)):
        for size in (2, 1):
            if key(" ".join(parts[place : place + size])) in wording["presenting"]:
                rest = parts[place + size :]
                keys = [key(part) for part in rest]
                relative = not wording["relative"].isdisjoint(keys)
                return rest if relative or _is_loaded(" ".join(rest)) else []
    return without_pleasantries(Traced.of(lead)).text.split()
