"""The ISRI stemmer (Taghva, Elkhoury and Coombs, 2005). It gives the roots that NLTK's gives.

In a pattern, a dot is a letter of the root, and a letter in brackets is one of several.
"""

import re


def _patterns(listed: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern.replace(".", "(.)"), re.DOTALL) for pattern in listed.split()]


_VOWELS = re.compile("[\u064b-\u0652]")
_LONG_PREFIX = re.compile("^(?:(?:[كبو]ال|ولل)(?=...)|(?:ال|لل)(?=...))")
_LONG_SUFFIX = re.compile(
    "(?<=...)(?:[تهك]مل|ت[اي]ن|[وايتهك]ن|ات|[كته]م|[نيهوم]ا|ني)$",
)
_SHORT_PREFIXES, _SHORT_SUFFIXES = "لبفسويتنا", "ةهيكتان"
_OF_FOUR = _patterns("م... .ا.. ..[اوي]. ...ة")
_OF_FIVE = _patterns(
    "ا.[ات].. م..[ايو]. [اتم]...ة [ميت].ت.. [مت].ا.. ..[او].ة [ام]ن... ا..ا. ...ان ت..ي. "
    ".ا.و. .وا.. ..ائ. .ا..ة ..ا.ي"
)
_OF_SIX = _patterns(r"[ام]ست... م..ا.ة ا.ت.ا. ا.(?P<twice>\S)و(?=(?P=twice)).. ت.ا.ي.")
_LONG_OF_FIVE = _patterns("[اتم].... ....ة ..ا..")
_LONG_OF_SIX = _patterns("ا...ا. مت....")
_KEPT = frozenset(
    "يكون وليس وكان كذلك التي وبين عليها مساء الذي وكانت ولكن والتي تكون اليوم اللذين عليه كانت "  # noqa: SIM905
    "لذلك أمام هناك منها مازال لازال لايزال مايزال اصبح أصبح أمسى امسى أضحى اضحى مابرح مافتئ "
    "ماانفك لاسيما ولايزال الحالي اليها الذين فانه والذي وهذا لهذا فكان ستكون اليه "
    "يمكن بهذا الذى".split()
)


def isri_root(word: str) -> str:
    """A word's root, mostly of three letters.

    >>> isri_root("مكتبة"), isri_root("استخراج")
    ('كتب', 'خرج')
    """
    word = _VOWELS.sub("", word)
    if word in _KEPT:
        return word
    word = _LONG_SUFFIX.sub("", _LONG_PREFIX.sub("", word), count=1)
    word = re.sub("^[آأإ]", "ا", word[1:] if len(word) >= 4 and word.startswith("وو") else word)
    if len(word) == 7:
        word = _shortened(word)
    if len(word) == 6:
        word = _root(word, _OF_SIX) or _shortened(word)
        if len(word) == 6:
            return _root(word, _LONG_OF_SIX) or word
    if len(word) == 5:
        word = _root(word, _OF_FIVE) or _shortened(word)
        if len(word) == 5:
            return _root(word, _LONG_OF_FIVE) or word
    return _root(word, _OF_FOUR) or _shortened(word) if len(word) == 4 else word


def _root(word: str, patterns: list[re.Pattern[str]]) -> str:
    """The letters that the first pattern to fit leaves, or ""."""
    found = next(filter(None, (pattern.fullmatch(word) for pattern in patterns)), None)
    named = found.re.groupindex.values() if found else ()
    return "".join(g for n, g in enumerate(found.groups(), 1) if n not in named) if found else ""


def _shortened(word: str) -> str:
    """Without a suffix of one letter, or else a prefix of one."""
    return word[:-1] if word[-1] in _SHORT_SUFFIXES else word[word[0] in _SHORT_PREFIXES :]
