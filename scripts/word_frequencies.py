"""How often each language uses each word, for the table that finds a text's language."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import wordfreq

from scripts.corpora import SENTENCES
from scripts.public_data import read_set
from sentail.languages import Language

Shares = dict[str, float]
Splitter = Callable[[str], list[str]]

_IN_WORDFREQ = {"tl": "fil", "hbs": "sh"}  # where its code is not simplemma's
_IN_FOLDER = {"hi-Latn": "hi"}  # one folder holds the lists of both scripts
_CORPORA = {
    "en": ["shippable/en/*.tsv"],
    "ar": ["shippable/ar/*.tsv"],
    "ar-Latn": ["shippable/ar/afrisenti.tsv"],
    "sw": ["languages/sw/train.tsv"],
}
_ADDRESS = re.compile(r"https?:\S+|www\.\S+|@\w+|\[[A-Z]+\]")
_WITHOUT_ACCENTS = 0.1  # the share of writers who leave them out
_KEYBOARDS = {  # letters as a neighbour's keyboard types them, and how often
    "ar": (str.maketrans("يكى", "یکی"), 0.01),
    "fa": (str.maketrans("یک", "يك"), 0.1),
}
_PLAIN_LETTERS = str.maketrans("ıđłøß", "idlos")


def shares_of(code: str, split: Splitter, data: Path) -> Shares:
    """Each word's share of running text. `split` gives a text's words in the language's script."""
    lists, name = Language(_IN_FOLDER.get(code, code), {}), _IN_WORDFREQ.get(code, code)
    stop_words = lists.items("stopwords") or unread_words(code)
    listed = [item for kind in ("opinions", "grammar", "themes") for item in lists.items(kind)]
    sources = [
        (0.1, _counted({word: 1 / (rank + 10) for rank, word in enumerate(stop_words)}, split)),
        (0.05, _counted(Counter(listed), split)),
        (0.5, _counted(Counter(_texts_of(code, data)), split)),
    ]
    if name in wordfreq.available_languages("small"):
        sources.append((1.0, _counted(wordfreq.get_frequency_dict(name, "small"), split)))
    if code == "hi-Latn":
        sources.append((0.15, _counted(romanised_hindi(), split)))
    shares = blend(sources)
    if code == "zh":
        shares = _with_traditional(shares, shares_of("ja", split, data))
    keyboard, rate = _KEYBOARDS.get(code, ({}, 0.0))
    typed = _counted(shares, lambda word: [word.translate(keyboard)])
    plain = _counted(shares, lambda word: [_unaccented(word)])
    return blend([(1.0, shares), (rate, typed), (_WITHOUT_ACCENTS, plain)])


def unread_words(code: str) -> list[str]:
    """The commonest words of a language that has neither a folder nor a list in wordfreq."""
    lines = Path(__file__).with_name("unread_words.txt").read_text(encoding="utf-8").splitlines()
    return [
        w for line in lines if line.startswith(f"{code}: ") for w in line.split(": ")[1].split(", ")
    ]


def blend(sources: Iterable[tuple[float, Mapping[str, float]]]) -> Shares:
    """The weighted mean of the sources that have any words."""
    present = [(weight, counts) for weight, counts in sources if weight and counts]
    shares, whole = Counter[str](), sum(weight for weight, _ in present)
    for weight, counts in present:
        scale = weight / whole / sum(counts.values())
        shares.update({word: scale * count for word, count in counts.items()})
    return dict(shares)


def _counted(texts: Mapping[str, float], split: Splitter) -> Shares:
    counts: Shares = {}
    for text, count in texts.items():
        for word in split(text):
            counts[word] = counts.get(word, 0) + count
    return counts


def _texts_of(code: str, data: Path) -> list[str]:
    files = [file for pattern in _CORPORA.get(code, []) for file in sorted(data.glob(pattern))]
    texts = [text for file in files for text in read_set(file)["text"]]
    for file in sorted((SENTENCES / code).glob("*.txt")):
        texts += file.read_text(encoding="utf-8").splitlines()
    return [_ADDRESS.sub(" ", text) for text in texts if not text.startswith("# ")]


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", plain).translate(_PLAIN_LETTERS)


def _with_traditional(chinese: Shares, japanese: Shares) -> Shares:
    """wordfreq's Chinese is simplified, so a traditional character would look Japanese."""
    traditional = {
        letter: max(2 * share, chinese.get(letter, 0))
        for letter, share in japanese.items()
        if letter >= "\u4e00" and letter.encode("big5", "ignore")
    }
    return chinese | traditional


_CONSONANTS = dict(
    re.findall(
        r"(\S)([a-z]+)",
        "कk खkh गg घgh ङn चch छchh जj झjh ञn टt ठth डd ढdh णn तt थth दd धdh नn "
        "पp फf बb भbh मm यy रr लl वv शsh षsh सs हh",
    )
)
_VOWELS = dict(  # a capital is a long vowel
    re.findall(
        r"(\S)([A-Za-z]+)", "अa आA इi ईI उu ऊU एe ऐai ओo औau ऑo ाA िi ीI ुu ूU ेe ैai ोo ौau ॉo ृri"
    )
)
_SOUNDS = {"्": "-", "ं": "n", "ँ": "n"} | {c: f"{s}_" for c, s in _CONSONANTS.items()}
_SPELLINGS = [  # how long vowels and two consonants are typed, and how often
    (str.maketrans({"A": "a", "I": "i", "U": "u"}), 0.55),
    (str.maketrans({"A": "a", "I": "i", "U": "u", "v": "w", "j": "z"}), 0.2),
    (str.maketrans({"A": "aa", "I": "ee", "U": "oo"}), 0.25),
]


def romanised_hindi() -> Shares:
    """wordfreq's Hindi as people type it in Latin letters, roughly. "_" is the unwritten vowel."""
    shares = Counter[str]()
    for word, share in wordfreq.get_frequency_dict("hi", "small").items():
        if not "\u0900" <= word[0] <= "\u097f":
            continue
        signs = (f"-{_VOWELS[c]}" if c in _VOWELS and c >= "ा" else _VOWELS.get(c) for c in word)
        sounds = "".join(sign or _SOUNDS.get(c, "") for sign, c in zip(signs, word, strict=True))
        sounds = re.sub("_-|-|_$", "", sounds)
        # Between two open syllables the unwritten vowel is silent: "karna", not "karana".
        sounds = re.sub("(?i)([aeiou_][^aeiou_]h?)_(?=[^aeiou_]h?[aeiou])", r"\1", sounds)
        sounds = re.sub("[AI]$", lambda end: end[0].lower(), sounds.replace("_", "a"))
        for spelling, rate in _SPELLINGS:
            shares[sounds.translate(spelling)] += rate * share
    return dict(shares)
