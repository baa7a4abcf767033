"""Expands the patterns in events.txt: events that are good or bad news in plain words."""

from itertools import product

from sentail.languages import language
from sentail.lexicon.seeds import plant
from sentail.text.dictionary import vocabulary_of


def event_phrases(lang: str, listed: dict[str, float]) -> dict[str, float]:
    """One spelling of each phrase that the patterns make. A listed term keeps its own rating."""
    phrases: dict[str, float] = {}
    for polarity, items in language(lang).lines("events"):
        phrases = dict.fromkeys(expanded(", ".join(items)), float(polarity)) | phrases
    vocabulary = plant(vocabulary_of(lang), listed).vocabulary
    met = {chain[-1] for chain in vocabulary.key_chains(list(listed)) if chain}
    distinct = {}
    for phrase, chain in zip(phrases, vocabulary.key_chains(list(phrases)), strict=True):
        if len(chain) > 1 and chain[-1] not in met:
            met.add(chain[-1])
            distinct[phrase] = phrases[phrase]
    return distinct


def expanded(pattern: str) -> list[str]:
    """Every choice of one item from each part: "came, fell + off, out". A dash is no word."""
    parts = [part.split(", ") for part in pattern.split(" + ")]
    return [" ".join(item for item in items if item != "-") for items in product(*parts)]
