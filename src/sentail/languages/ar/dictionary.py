"""Mends simplemma's Arabic dictionary.

It lists most forms of the common verbs as words of their own, files verbal nouns under their verbs,
and often gives a noun one lemma with the article and another without. So verbs are conjugated
afresh, and a noun keeps one entry, which the affix rules reach from under the article.
"""

import re
from collections.abc import Iterable

from sentail.languages import language

Entries = list[tuple[str, str]]  # forms with their lemmas
Verbs = list[tuple[str, str]]  # past tenses with the stems of their present

_THE, _FEMININE = "ال", "ة"
_LIKE_THE = ("ال", "أل", "إل", "آل")
_RARE_ENDINGS = ("ان", "تان", "تا", "و")  # left to the affix rules, since names end so too
_ADJECTIVE = re.compile("...+ي|م[^ا]..+|.ا..|آ..|..ي.|..[^ا]ان")
_ABSTRACT = re.compile("..ا.ة|م.ا..ة|ت..ية")
_VERBAL_NOUN = re.compile(
    "م...+[^اتن]|م..[^اتن]|ت..ي[^ا]|إ.+|ا...+ا[^نت]|[^يتن]ا.[^اتن]|[^يتن].[اوي][^اتن]|.+ة"
)
# From the past tense to the stem of the present: the first pattern that fits.
_PRESENT_STEMS = [
    (re.compile(past), stem)
    for past, stem in [
        ("آ(.+)", "ؤ{}"),
        ("أ(.)ا(.)", "{}ي{}"),
        ("ا(ست.)ا(.)", "{}ي{}"),
        ("(ت...+)", "{}"),
        ("(?:[أا](?=...))?(.+)ى", "{}ي"),
        ("(?:أ(?=...)|ا)(.+)", "{}"),
        ("(.)ا(.)", "{}و{}"),
        ("(..)ا", "{}و"),
        ("(.+)", "{}"),
    ]
]


def mended(dictionary: dict[str, str], corrected: set[str]) -> list[tuple[Entries, bool]]:
    """Groups of entries, the likeliest readings first, each with whether it holds verb forms.

    `corrected` holds the lemmas of our own corrections, which stay words of their own.
    """
    words = {lemma for form, lemma in dictionary.items() if len(form) != len(lemma)}
    # Duals are the only forms that the dictionary has right for every verb.
    verbs = {dictionary[form] for form in dictionary if form.endswith("تما")} & words
    nouns = {word for word in words if word not in verbs or _THE + word in dictionary}
    strays = [
        (form, lemma)
        for form, lemma in dictionary.items()
        if lemma not in words and not _is_inflected(form, dictionary)
    ]
    common, rare = _common_verbs(), _rare_verbs(dictionary, verbs)
    main = [(form, verb) for verb, stem in common for form in _main_forms(verb, stem)]
    other = [(form, verb) for verb, stem in common for form in _other_forms(verb, stem)]

    bare = _noun_forms(dictionary, words, verbs)
    bare |= {form: lemma for form, lemma in strays if form[-1] == _FEMININE or form[0] == "م"}
    _settle_feminines(bare, nouns, corrected, dictionary)
    # Of forms that fold alike, ة wins over ه, and the plural أهداف over the verbal noun إهداف.
    declined = sorted(bare.items(), key=lambda entry: entry[0][-1] == "ه" or entry[0][0] == "إ")
    # A common verb may take a noun's bare form, but not the one with the article: التلوث.
    taken = {form for form, _ in main + other} | {verb for verb, _ in common}
    definite = [
        (_THE + form, bare.get(form, form))
        for form in sorted(taken)
        if len(form) > 2 and (form in bare or (form[0] == "ت" and form in dictionary))
    ]
    # جربته is "I tried it", where the affix rules would find a rare noun جربة.
    other += [
        (verb + ending, verb)
        for verb, _ in common
        if verb + _FEMININE not in nouns and verb + _FEMININE not in corrected
        for ending in ("ته", "تها")
    ]
    return [
        ([(verb, verb) for verb, _ in common], True),
        ([entry for entry in declined if entry[0] == entry[1] in nouns] + definite, False),
        (_unlike_nouns(main), True),
        (declined, False),
        (_unlike_nouns(other), True),
        ([(verb, verb) for verb, _ in rare if verb[:2] not in _LIKE_THE], True),
        (_conjugated(rare, dictionary), True),
        (strays, False),
    ]


def conjugated(verb: str) -> list[str]:
    """The forms that a past tense would have as a regular verb."""
    return list(_main_forms(verb, _present_stem(verb)))


def _noun_forms(dictionary: dict[str, str], words: set[str], verbs: set[str]) -> dict[str, str]:
    """The lemma of each form of a noun or adjective, without the article."""
    plain, definite = {}, {}
    for form, lemma in dictionary.items():
        if lemma not in words:
            continue
        if form[:2] == _THE and (lemma[:2] not in _LIKE_THE or form[3:4] == "ل"):
            if lemma[0] != "ل" or form[2:3] == "ل":
                definite[form[2:]] = lemma
        elif lemma not in verbs:
            plain[form] = lemma
        elif form[-1] != "ا" and _VERBAL_NOUN.fullmatch(form) and form[1:] != lemma[1:]:
            plain[form] = form
    # The article is proof of a noun, and a headword outranks another word's plural.
    own = {
        form: form
        for form in definite
        if form in words and form in (dictionary.get(form), definite[form])
    }
    return {
        form: lemma
        for form, lemma in (plain | definite | own).items()
        if (form == lemma or (len(form) > 2 and form[:2] not in _LIKE_THE) or lemma[:2] == form[:2])
        and form.removeprefix(lemma.rstrip(_FEMININE)) not in _RARE_ENDINGS
    }


def _is_inflected(stray: str, dictionary: dict[str, str]) -> bool:
    """Whether an entry without forms of its own is a known word with a regular affix."""
    stem = stray.removeprefix(_THE)
    if stem[-2:] in ("ون", "ين", "ات"):
        return len(stem) > 5 and stem[:-2] in dictionary
    if stem[-1:] == "ن" and stem[-2:] != "ان":  # the feminine plural of a verb
        return len(stem) > 3 and stem[:-1] in dictionary
    return stem != stray and stem in dictionary


def _settle_feminines(
    lemmas: dict[str, str], nouns: set[str], corrected: set[str], dictionary: dict[str, str]
) -> None:
    """جميلة is a form of جميل, but جملة and جامعة are words of their own. Plurals follow."""
    for form in [form for form in lemmas if form[-1] == _FEMININE]:
        stem = form[:-1]
        own = form in corrected or bool(_ABSTRACT.fullmatch(form))
        if not own and lemmas[form] not in (form, stem):
            continue  # a broken plural
        own = own or (form in nouns and not (stem[-1] == "ي" and len(stem) > 4))
        adjective = (stem in lemmas or stem in dictionary) and _ADJECTIVE.fullmatch(stem)
        lemmas[form] = lemma = lemmas.get(stem, stem) if adjective and not own else form
        for ending in ("ات", "تين", "تي"):
            if lemmas.get(stem + ending) in (form, stem):
                lemmas[stem + ending] = lemma


def _common_verbs() -> Verbs:
    listed = [verb.partition("/") for verb in language("ar").items("verbs")]
    return [(verb, present[1:] or _present_stem(verb)) for verb, _, present in listed]


def _rare_verbs(dictionary: dict[str, str], verbs: set[str]) -> Verbs:
    found = [
        (lemma, form[1:-2])
        for form, lemma in dictionary.items()
        if form[0] == "ي" and form[-2:] == "ان" and lemma in verbs
    ]
    missing = sorted(verbs - {verb for verb, _ in found})
    return found + [(verb, _present_stem(verb)) for verb in missing]


def _present_stem(verb: str) -> str:
    matches = ((past.fullmatch(verb), stem) for past, stem in _PRESENT_STEMS)
    return next(stem.format(*match.groups()) for match, stem in matches if match)


def _conjugated(verbs: Verbs, dictionary: dict[str, str]) -> Entries:
    """Forms that the dictionary attests, if long enough not to be mistaken for other words."""
    # Where its other persons are filed rightly, a verb is too rare to need them.
    scattered = [(verb, stem) for verb, stem in verbs if dictionary.get(f"ن{stem}") != verb]
    return _unlike_nouns(
        (form, verb)
        for forms_of, chosen in ((_main_forms, verbs), (_other_forms, scattered))
        for verb, stem in chosen
        for form in forms_of(verb, stem)
        if form in dictionary and (len(form) > 3 or form[0] == "ي")
    )


def _unlike_nouns(entries: Iterable[tuple[str, str]]) -> Entries:
    """Leave out forms that look as if they had the article: الحق is not "I follow"."""
    return [
        (form, verb) for form, verb in entries if form[:2] not in _LIKE_THE or verb[:2] in _LIKE_THE
    ]


def _main_forms(verb: str, stem: str) -> tuple[str, ...]:
    """The persons that news and reviews use most."""
    she, first, plural = verb.rstrip("اى"), _before_consonant(verb), stem.rstrip("ويى")
    past = (she + "ت", she.removesuffix("ي") + "وا", first + "ت", first + "نا")
    return ("ي" + stem, "ت" + stem, "ن" + stem, "أ" + stem, f"ي{plural}ون", f"ي{plural}وا", *past)


def _other_forms(verb: str, stem: str) -> tuple[str, ...]:
    """Other persons, and the short present that follows لم."""
    plural = stem.rstrip("ويى")
    short = stem[:-2] + stem[-1] if plural == stem and stem[-2:-1] in ("و", "ي", "ا") else plural
    forms = (
        *(f"ت{plural}{ending}" for ending in ("ون", "وا", "ين", "ي")),
        f"ي{stem}ن",
        _before_consonant(verb) + "تم",
    )
    if short == stem or len(short) < 2:
        return forms
    return (*forms, *(person + short for person in ("يتنأ" if len(short) > 2 else "يت")))


def _before_consonant(verb: str) -> str:
    """The past stem of the first person: دعوت, رميت, قلت, ظننت."""
    if verb[-1] in "اى":
        return verb[:-1] + ("و" if verb[-1] == "ا" else "ي")
    if verb[-2] == "ا":
        return verb[:-2] + verb[-1]
    return verb + verb[-1] if len(verb) == 2 else verb
