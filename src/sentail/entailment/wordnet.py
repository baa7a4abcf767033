"""Which words share a meaning, from an Open Multilingual Wordnet file or an installed wordnet."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import Self

import numpy as np

from sentail.errors import SentailError, missing_extra
from sentail.tables.archive import Arrays
from sentail.text.packing import pack_strings, unpack_strings

# Vowel marks and the stretching stroke. Accents that make another letter stay.
_DIACRITICS = re.compile("[\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed]")
_FILE_SUFFIXES = (".tab", ".tsv", ".txt")


class Wordnet:
    """Lemmas and their synsets. Letter case and vowel marks are ignored.

    >>> wordnet = Wordnet([("buy", "v1"), ("Purchase", "v1"), ("sell", "v2")])
    >>> wordnet.synsets("buy") == wordnet.synsets("purchase") != wordnet.synsets("sell")
    True
    """

    def __init__(self, senses: Iterable[tuple[str, object]]) -> None:
        """From pairs of a lemma and the id of one of its synsets."""
        numbers: dict[object, int] = {}
        synsets = defaultdict(set)
        for lemma, synset in senses:
            synsets[_plain(lemma)].add(numbers.setdefault(synset, len(numbers)))
        self._synsets = {lemma: frozenset(found) for lemma, found in synsets.items()}

    @classmethod
    def load(cls, source: str | PathLike[str]) -> Self:
        """From a .tab file, or by the name of a wordnet installed with `wn`, such as oewn:2024."""
        name, path = fspath(source), Path(source)
        is_file = path.exists() or path.suffix in _FILE_SUFFIXES or path.name != name
        wordnet = cls(_tab_senses(path) if is_file else _installed_senses(name))
        if not wordnet._synsets:
            raise SentailError(
                f"{name} holds no lemmas. Give an Open Multilingual Wordnet .tab file, "
                "whose rows are a synset, the word lemma and a lemma, with tabs between."
            )
        return wordnet

    def synsets(self, lemma: str) -> frozenset[int]:
        """The numbers of a lemma's synsets. Two lemmas that share one are related."""
        return self._synsets.get(_plain(lemma), frozenset())

    def arrays(self) -> Arrays:
        senses = sorted((s, lemma) for lemma, found in self._synsets.items() for s in found)
        return {
            "lemmas": pack_strings([lemma for _, lemma in senses]),
            "synsets": np.array([synset for synset, _ in senses], np.int32),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(zip(unpack_strings(arrays["lemmas"]), arrays["synsets"].tolist(), strict=True))

    def __repr__(self) -> str:
        return f"<Wordnet of {len(self._synsets):,} lemmas>"


def _plain(lemma: str) -> str:
    bare = _DIACRITICS.sub("", unicodedata.normalize("NFKC", lemma))
    return " ".join(bare.casefold().replace("_", " ").split())


def _tab_senses(path: Path) -> Iterator[tuple[str, str]]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise SentailError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise SentailError(f"{path} is not UTF-8 text, as a .tab wordnet must be.") from error
    for line in lines:
        match line.split("\t"):
            # Not `arb:lemma:root`, nor definitions and examples.
            case [synset, kind, lemma, *_] if kind.rpartition(":")[2] == "lemma":
                if not synset.startswith("#"):
                    yield lemma, synset


def _installed_senses(name: str) -> Iterator[tuple[str, str]]:
    try:
        import wn
    except ImportError as error:
        raise missing_extra(f"{name!r} is not a file, and a wordnet by name", "wordnet") from error
    try:
        words = wn.Wordnet(name, expand="").words()
    except (wn.Error, OSError) as error:
        raise SentailError(
            f"{name!r} is neither a file nor an installed wordnet. "
            f"Give a .tab file, or install it with: python -m wn download {name}"
        ) from error
    for word in words:
        lemma = word.lemma()
        for synset in word.synsets():
            yield lemma, synset.id
