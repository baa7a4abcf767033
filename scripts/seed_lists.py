"""Merges the word lists that the shipped lexicons start from."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from scripts.seed_context import with_context
from scripts.seed_patterns import event_phrases
from sentail.languages import COMMON, language
from sentail.lexicon.building import read_words
from sentail.lexicon.model import Model
from sentail.lexicon.seeds import plant
from sentail.lexicon.wordlist import listed_model
from sentail.text.characters import read_lines
from sentail.text.dictionary import vocabulary_of
from sentail.text.tokens import form_spellings, single_keys, tokenise

OWN = "Seed lists written for sentail, model-labelled (MIT)"
SOURCES = {
    "en": [
        OWN,
        "Opinion Lexicon, Hu and Liu 2004 (CC BY 4.0)",
        "VADER's word list, Hutto and Gilbert 2014 (MIT)",
    ],
    "ar": [OWN],
}
_COURTESY = 0.5  # the polarity of such a phrase where no list rates it
# One published list alone is weaker evidence than two that agree.
_HU_LIU_ALONE, _HU_LIU, _VADER_ALONE, _VADER_RANGE = 0.4, 0.5, 0.7, 3.2


def seed_model(lang: str, data: Path) -> Model:
    """Events stay out of its `seed_words`, which other methods take for opinion words."""
    listed = seed_list(lang, data)
    grammar = language(lang).lists("opinion-grammar")
    courtesies = {term: _COURTESY for term in grammar.get("courtesy", []) if " " in term}
    terms = courtesies | event_phrases(lang, listed) | listed
    if lang == "en":
        terms = _inflected_phrases(terms) | terms
    return with_context(replace(listed_model(lang, terms), seed_words=listed))


def seed_list(lang: str, data: Path) -> dict[str, float]:
    if lang == "ar":
        return own_list(lang)
    own = own_list(lang)
    published = _published(data)
    vocabulary = vocabulary_of("en")
    # Our rating of "attack" also speaks for the other lists' "attacks".
    rated = set(single_keys(list(own), "en").tolist())
    chains = vocabulary.key_chains(list(published))
    merged = {
        t: published[t] for t, c in zip(published, chains, strict=True) if c and c[-1] not in rated
    } | own
    return _inflected_phrases(merged) | merged


def _inflected_phrases(words: dict[str, float]) -> dict[str, float]:
    """Once "missed" is rated apart from "miss", "miss the mark" needs "missed the mark" too."""
    dictionary = vocabulary_of("en")
    singles = [word for word in words if word.isalpha()]
    planted = plant(dictionary, words).vocabulary
    apart: dict[int, list[str]] = {}
    chains = zip(singles, dictionary.key_chains(singles), planted.key_chains(singles), strict=True)
    for word, lemma, own in chains:
        if lemma != own and word.endswith(("ed", "ing", "s")):
            apart.setdefault(lemma[0], []).append(word)
    phrases = [term for term in words if " " in term]
    variants = {
        f"{form} {phrase.partition(' ')[2]}": words[phrase]
        for phrase in phrases
        for form in apart.get(int(single_keys([phrase.partition(" ")[0]], "en")[0]), [])
    }
    rated = {chain[-1] for chain in planted.key_chains(phrases)}
    return {
        term: variants[term]
        for term, chain in zip(variants, planted.key_chains(list(variants)), strict=True)
        if chain[-1] not in rated
    }


def own_list(lang: str) -> dict[str, float]:
    """Our lists as one. A term that two of them rate, in any spelling, gets the mean."""
    own = language(lang)
    lines = COMMON.lines("opinions") + own.lines("opinions") + own.lines("opinions-dialects")
    rows = [[term, polarity] for polarity, terms in lines for term in terms]
    tokens = tokenise([term for term, _ in rows], lang)
    forms = form_spellings(tokens)
    groups: dict[tuple[str, ...], list[list[str]]] = {}
    for row, start, stop in zip(rows, tokens.bounds, tokens.bounds[1:], strict=False):
        groups.setdefault(tuple(forms[form] for form in tokens.form[start:stop]), []).append(row)
    return {
        g[0][0]: round(sum(float(value) for _, value in g) / len(g), 3) for g in groups.values()
    }


def _published(data: Path) -> dict[str, float]:
    hu_liu = read_words(sorted((data / "lexicons" / "hu-liu").glob("*-words.txt")))
    rows = read_lines(Path(str(files("vaderSentiment") / "vader_lexicon.txt")))
    vader = {
        term.lower(): float(value) / _VADER_RANGE for term, value, *_ in rows if term.isalpha()
    }
    # Its shortest words are old chat acronyms, which now turn up as names and initials.
    merged = {term: _VADER_ALONE * value for term, value in vader.items() if len(term) > 3}
    for term, sign in hu_liu.items():
        merged[term] = (vader[term] + _HU_LIU * sign) / 2 if term in vader else _HU_LIU_ALONE * sign
    return {term: round(value, 3) for term, value in merged.items()}
