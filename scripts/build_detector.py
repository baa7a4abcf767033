"""Rebuild the table that finds a text's language. It needs the `wordfreq` package."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from scripts.public_data import data_parser
from scripts.word_frequencies import Shares, Splitter, shares_of
from sentail.text import characters as ch
from sentail.text import detection as dt
from sentail.text.detectors import TABLE
from sentail.text.kernels import Array
from sentail.text.keys import key_of


class Script(NamedTuple):
    letters: str  # a class of the `regex` package
    read: str  # the languages that have a lexicon
    unread: str = ""  # those that must not be taken for them
    weight: int = dt.PLAIN_WEIGHT  # Latin words turn up in other scripts far more than the reverse
    buckets: int = 0
    words: int = 0  # how many of each read language's commonest get a row
    is_unspaced: bool = False


SCRIPTS = [
    Script("", ""),
    Script(r"\p{L}\p{M}", ""),
    Script(
        r"\p{Latin}0-9",
        "en es fr de it pt nl tr id vi sw hi-Latn ar-Latn",
        "ca cs da fi tl hu is lt lv nb pl ro hbs sk sl sv",
        buckets=24_000,
        words=6000,
    ),
    Script(r"\p{Arabic}", "ar", "fa ur", buckets=6000, words=6000),
    Script(r"\p{Cyrillic}", "ru", "uk bg mk", 3, buckets=4000, words=4000),
    Script(r"\p{Devanagari}", "hi", "mr ne", 3, words=1000),
    Script(r"\p{Han}\p{Hiragana}\p{Katakana}ー", "zh ja", "", 6, words=2500, is_unspaced=True),
    Script(r"\p{Hangul}", "ko", weight=6),
    Script(r"\p{Hebrew}", "he", weight=3),
]
COLUMNS = 32
_UNREAD_WORDS = 0.2  # an unread language gets this share of a read one's rows
_MOST_COST = 9.0  # in nats: any word may be a name or a loan
_ENGLISH_SHARE = 0.01  # of the words of a text in another language
_LOANS = {"hi-Latn": {"en": 0.2}, "ar-Latn": {"en": 0.04, "fr": 0.08}, "sw": {"en": 0.03}}
_RAREST = 0.3  # a word that a list lacks is at most this common, beside the list's rarest
_STRETCHED = re.compile(r"(.)\1\1+")


def alphabets() -> dt.Alphabets:
    classes, patterns = (
        ch.characters().classes,
        [regex.compile(f"[{s.letters}]") for s in SCRIPTS[1:]],
    )
    letters = np.zeros(ch.TABLE_SIZE, np.uint16)
    scripts, weights = np.zeros((2, ch.TABLE_SIZE), np.uint8)
    for code in np.flatnonzero(classes <= ch.SILENT).tolist():
        letter = unicodedata.normalize("NFKC", chr(code)).lower()[0].replace("ş", "ș")
        if classes[code] == ch.SILENT or regex.match(r"\p{Inherited}|\s", letter):
            letters[code] = dt.SKIPPED
        elif found := [place for place, own in enumerate(patterns, 1) if own.match(letter)]:
            if classes[code] == ch.DIGIT and not letter.isascii():
                continue
            letters[code], scripts[code] = min(ord(letter), 0xFFFF), found[-1]
            is_kana = regex.match(r"\p{Katakana}", letter)  # which emoticons borrow
            weights[code] = dt.PLAIN_WEIGHT if is_kana else SCRIPTS[found[-1]].weight
    weights[classes == ch.DIGIT] = 0
    return dt.Alphabets(letters, scripts, weights)


def splitter(table: dt.Alphabets, script: int) -> Splitter:
    """Cuts a text into the words of one script, as the kernel does."""
    kept = np.where(table.scripts == script, table.letters, ord(" ")).tolist()
    spelling = [
        None if skip else c for c, skip in zip(kept, table.letters == dt.SKIPPED, strict=True)
    ]

    def split(text: str) -> list[str]:
        words = _STRETCHED.sub(r"\1\1", text.translate(spelling)).split()
        if SCRIPTS[script].is_unspaced:
            return [*"".join(words)]
        return [w for w in words if w.isalpha() or 2 * sum(map(str.isdigit, w)) < len(w)]

    return split


class Trigrams:
    """The buckets of the trigrams of some words, end to end."""

    def __init__(self, words: list[str], count: int) -> None:
        padded = np.frombuffer("".join(f"\0\0{w}\0" for w in words).encode("utf-32-le"), np.int32)
        sizes = np.array([len(word) + 1 for word in words])
        self.word = np.repeat(np.arange(len(words)), sizes)
        first = np.arange(sizes.sum()) + 2 * self.word
        packed = sum(padded[first + k].astype(np.int64) << 16 * (2 - k) for k in range(3))
        distinct, place = np.unique(packed, return_inverse=True)
        triples = ((t >> 32, t >> 16 & 0xFFFF, t & 0xFFFF) for t in distinct.tolist())
        self.bucket = np.array([dt.bucket_of(*triple, count) for triple in triples])[place]


def trigram_costs(shares: Shares, count: int) -> Array:
    """In nats. Rare words count nearly as much as common ones, as unknown words are like them."""
    trigrams, weights = Trigrams(list(shares), count), np.array([*shares.values()]) ** 0.25
    chances = np.bincount(trigrams.bucket, weights[trigrams.word], count)
    return -np.log(chances / chances.sum() + 0.03 / count)


def script_tables(
    script: Script, split: Splitter, data: Path
) -> tuple[list[str], Array, Array, Array]:
    """Its words; and the costs of those, of trigrams and of others: nats, a column a language."""
    read, codes = script.read.split(), f"{script.read} {script.unread}".split()
    languages = [shares_of(code, split, data) for code in codes]
    chosen: set[str] = set()
    for code, shares in zip(codes, languages, strict=True):
        count = script.words * (2 if code == "en" else 1 if code in read else _UNREAD_WORDS)
        chosen.update(sorted(shares, key=lambda word: (-shares[word], word))[: int(count)])
    words = sorted(chosen)
    chances = np.array([[shares.get(word, 0) for word in words] for shares in languages]).T
    trigrams, spelling = np.empty((0, len(codes))), np.zeros_like(chances)
    unknown = np.zeros(len(codes))
    rarest = np.array([np.quantile([*shares.values()], 0.5) for shares in languages])
    if script.buckets:
        trigrams = np.array([trigram_costs(shares, script.buckets) for shares in languages]).T
        own = Trigrams(words, script.buckets)
        spelling = np.array([np.bincount(own.word, c[own.bucket]) for c in trigrams.T]).T
        # A short list leaves out more of its language than its own counts show.
        unlisted = np.array([min(0.3, 1500 / len(shares)) for shares in languages])
        unknown = -np.log(1 - chances.sum(axis=0).clip(max=1) + unlisted)
    fit = np.exp(-_relative(spelling) / dt.TRIGRAM_SHARE)
    chances += _RAREST * np.minimum(rarest, 3e-6) * fit
    native = chances.copy()
    for column, code in enumerate(codes if "en" in codes else []):
        loans = _LOANS.get(code, {"en": _ENGLISH_SHARE})
        chances[:, column] *= 1 - sum(loans.values())
        for lender, share in loans.items():
            chances[:, column] += share * native[:, codes.index(lender)]
    costs = _relative(-np.log(chances)).clip(max=_MOST_COST)
    return words, costs, _relative(trigrams), unknown - unknown.min()


def _relative(costs: Array) -> Array:
    return costs - costs.min(axis=1, keepdims=True)


def _stored(nats: Array) -> Array:
    """Rounded to half a nat, which packs well, and filled out to all the columns."""
    costs = (np.round(2 * nats) * dt.NAT / 2).astype(np.uint8)
    return np.pad(costs, ((0, 0), (0, COLUMNS - costs.shape[1])))


def main() -> None:
    data, table = data_parser(__doc__).parse_args().data, alphabets()
    keys, word_costs, trigrams = [], [], []
    unknown = np.zeros((len(SCRIPTS), COLUMNS), np.int32)
    for place, script in enumerate(SCRIPTS):
        if script.words:
            words, *costs, others = script_tables(script, splitter(table, place), data)
            keys += map(key_of, words)
            word_costs.append(_stored(costs[0]))
            trigrams.append(_stored(costs[1]))
            unknown[place] = _stored(others[None])
    order = np.argsort(keys)
    np.savez(  # not compressed, as every run reads it
        TABLE,
        **table._asdict(),
        languages=[f"{script.read} {script.unread}" for script in SCRIPTS],
        keys=np.array(keys)[order],
        word_costs=np.concatenate(word_costs)[order],
        trigram_costs=np.concatenate(trigrams),
        buckets=np.cumsum([0, *(script.buckets for script in SCRIPTS)]),
        is_unspaced=[script.is_unspaced for script in SCRIPTS],
        unknown_costs=unknown,
    )


if __name__ == "__main__":
    main()
