"""Gives a list's item the meaning of the heading or lead-in above it."""

from sentail.text.documents.tables import LONGEST_NAME
from sentail.text.documents.traced import Traced, join
from sentail.text.documents.wording import (
    SENTENCE_GAP,
    STOPS,
    Wording,
    closed,
    key,
    wording_for,
    words,
)

_LONGEST_LEAD = 2 * LONGEST_NAME


def lead_of(text: str) -> str:
    """The part of a heading or paragraph that a list goes on from: its last sentence."""
    return SENTENCE_GAP.split(text[-_LONGEST_LEAD:])[-1].strip(f" :{STOPS}")


def is_loaded(lead: str) -> bool:
    """Whether a heading denies, allows or doubts what is under it: "Not included", "Myths"."""
    wording = wording_for(lead)
    return any(
        word in wording[name] for word in words(lead) for name in ("negator", "state", "loaded")
    )


def under(lead: str, item: Traced, claiming: bool) -> Traced:
    """An item as a statement. A claim that is a whole sentence needs no mere topic over it."""
    wording = wording_for(lead)
    whole = wording.is_clause(item.text)
    if not lead or (
        claiming and whole and not is_loaded(lead) and not _is_condition(lead, wording)
    ):
        return item
    parts = [part for part in lead.split() if part]
    keys = [key(part) for part in parts]
    if not whole and (state := _bare_state(parts, keys, wording)):
        subject = item.strip(f" {STOPS};,")
        return closed(join([subject, wording.copula(subject.text), *state]))
    for size in (3, 2, 1):
        if len(keys) > size and " ".join(keys[-size:]) in wording["following"]:
            parts, keys = parts[:-size], keys[:-size]
            break
    verb_first = not wording["auxiliary"] and any(map(wording.is_verb, keys[:2]))
    unfinished = verb_first or keys[-1] in wording["dangling"] or keys[-1] in wording["auxiliary"]
    unfinished |= len(keys) > 1 and wording.is_verb(keys[-1]) and keys[-1] not in wording["state"]
    return closed(join([" ".join(parts) + ("" if unfinished else ":"), item]))


def _is_condition(lead: str, wording: Wording) -> bool:
    return not wording["condition"].isdisjoint(words(lead)[:1])


def _bare_state(parts: list[str], keys: list[str], wording: Wording) -> list[str]:
    """The "not included" of "What's not included", if the heading says no more than that."""
    said = [
        (part, word)
        for part, word in zip(parts, keys, strict=True)
        if word not in wording["list filler"]
    ]
    negated = bool(said) and said[0][1] in wording["negator"]
    state = said[negated:]
    if not state or state[0][1] not in wording["state"]:
        return []
    if len(state) > 1 and state[1][1] not in wording["preposition"]:
        return []
    first, *rest = (part for part, _ in state)
    return [wording.word("negation of a state") if negated else "", first.lower(), *rest]
