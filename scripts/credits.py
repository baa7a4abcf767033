"""Credits that several shipped files carry. Each language's LICENSES.md gives the terms in full."""

_SIMPLEMMA = "Word forms compiled by simplemma 2.0.0, Barbaresi, from the sources that follow"
_WIKTIONARY = "Wiktionary's contributors, through Kaikki (CC BY-SA 4.0)"
DICTIONARY = {
    "en": (
        _SIMPLEMMA,
        "Lemmatization lists, Měchura (ODbL 1.0)",
        _WIKTIONARY,
        "Wikidata's lexemes (CC0 1.0)",
        "Universal Dependencies, UniMorph, Wikinflection, spaCy and FreeLing (each its own terms)",
    ),
    "ar": (_SIMPLEMMA, _WIKTIONARY, "Universal Dependencies (each treebank's own terms)"),
}
VARIANTS = "Traditional and simplified characters from OpenCC, Kuo and others (Apache-2.0)"
