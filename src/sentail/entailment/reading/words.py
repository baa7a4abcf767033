"""What is known of each word, phrase and figure apart from its context. It is worked out once."""

import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from sentail.entailment.reading.knowledge import RAREST, Knowledge
from sentail.entailment.reading.lists import Place, word_lists
from sentail.languages import language
from sentail.text import roles
from sentail.text.analysis import Analysis
from sentail.text.kernels import Array
from sentail.text.scanner import PUNCTUATION
from sentail.text.stopwords import stop_keys
from sentail.text.tokens import form_spellings
from sentail.text.traits import VERB
from sentail.text.values import Value, find_values

NAME_WEIGHT, _LEAST_WEIGHT = 0.85, 0.15
_NO_PLACES = frozenset[Place]()
_MOST_REMEMBERED = 40_000
_LONGEST_WORD = 40
_KINDS_OF_ROLES = {
    roles.AND: "and",
    roles.OR: "or",
    roles.THAT: "that",
    roles.CONTRAST: "and",
    roles.PAUSE: "pause",
}
# How much it says of two words that they share a group of this file.
_WORTH = {"synonyms": 0.9, "broader": 0.5, "opposites": 0.6, "complements": 0.6}
_SMALL = frozenset(
    {"article", "possessive", "owner", "be", "have", "do", "future", "relative", "that"}
    | {"and", "or", "marker", "negator", "empty", "punctuation"}
)


@dataclass(eq=False, slots=True)
class Word:
    """A form, a set phrase or a figure. Never changed once it is made."""

    form: str
    lemma: str
    kinds: frozenset[str]  # from kinds.txt and from its shape
    places: frozenset[Place] = frozenset()
    names: tuple[str, ...] = ()  # under which it may stand in a phrase
    stem: str = ""
    skeleton: str = ""
    negates: str = ""
    preposition: "Word | None" = None  # an attached one
    value: Value | None = None
    root: int = 0
    row: int = -1  # in the word table
    weight: float = NAME_WEIGHT
    polarity: float = 0.0
    phrases: dict[str, Any] = field(default_factory=dict)  # the tree of those that it starts
    parts: tuple[str, ...] = ()  # the lemmas of a phrase that means no more than they do
    # Two words that share no link are unrelated. Each link has its worth as evidence.
    links: dict[int, float] = field(init=False)
    numbers: tuple[float, ...] = field(init=False)  # weight, polarity, row and count of links
    spelling: int = field(init=False)  # a bit for each pair of letters

    def __post_init__(self) -> None:
        links = {hash(place[:2]): _WORTH.get(place.file, 0.0) for place in self.places}
        if self.value:
            links[hash("a figure")] = 0.0
        if "possible" in self.kinds:
            links[hash("a possibility")] = 0.0
        for link, worth in ((self.root, 0.5), (self.negates, 0.6), (self.skeleton, 0.8)):
            if link:
                links[hash(link)] = worth
        links |= {hash(name): 0.8 for name in (self.stem, self.form, *self.parts) if name}
        self.links = links | {hash(self.lemma): 1.0}
        self.numbers = self.weight, self.polarity, self.row, len(self.links)
        letters = " " + (self.form if self.stem == self.lemma else self.stem)
        self.spelling = sum(set(map(_bit_of_pair, letters, letters[1:])))


class Glossary:
    """Makes and remembers the words of one `Knowledge`."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.language = knowledge, language(knowledge.vocabulary.lang)
        self.lists = word_lists(self.language.code)
        self._stop_keys = set(stop_keys(self.language.code).tolist())
        self._known: dict[object, Word] = {}
        self._kinds: dict[frozenset[str], frozenset[str]] = {}

    def words(self, analysis: Analysis) -> list[Word]:
        """The word of each form of a batch."""
        if len(self._known) > _MOST_REMEMBERED:
            # Small words stay, as they are compared by identity.
            self._known = {key: w for key, w in list(self._known.items()) if "small" in w.kinds}
        tokens, known = analysis.tokens, self._known
        keys = tokens.key[tokens.first_token].tolist()
        if new := [form for form, key in enumerate(keys) if key not in known]:
            made = self._made(analysis, np.array(new))
            known.update(zip([keys[form] for form in new], made, strict=True))
        return [known[key] for key in keys]

    def phrase(self, entry: str, parts: tuple[Word, ...], is_negator: bool = False) -> Word:
        """The word for a listed phrase, inflected as its first word is."""
        if (word := self._known.get((entry, parts, is_negator))) is None:
            kinds = {*self.lists.kinds.get(entry, ()), *["negator"] * is_negator}
            kinds |= parts[0].kinds & {"past", "verb", "plural-or-verb", "gerund", "definite"}
            kinds |= parts[0].kinds & {"past-tense", "present-tense", "imperfect", "attached-and"}
            is_plain = entry not in self.lists.kinds or kinds <= {"name", "time"}
            is_plain &= all(part.kinds.isdisjoint(("small", "light")) for part in parts)
            main = max(parts, key=lambda part: part.weight)
            word = self._known[entry, parts, is_negator] = Word(
                entry,
                entry,
                self._settled(kinds),
                frozenset(self.lists.places.get(entry, ())),
                preposition=parts[0].preposition if entry[0] != parts[0].form[0] else None,
                stem=entry,
                skeleton=entry,
                row=main.row,
                weight=main.weight,
                parts=tuple(part.lemma for part in parts) if is_plain else (),
            )
        return word

    def figure(self, value: Value, first: Word) -> Word:
        """The word for a figure. It keeps the conjunction and preposition of its first word."""
        value = value._replace(start=0, end=0)
        if (word := self._known.get((value, first))) is None:
            kinds = {"figure"} | (first.kinds & {"attached-and"})
            is_year = value.kind == "number" and value.amount in range(1500, 2100)
            kinds |= {"time"} if is_year or value.kind in ("time", "date") else set()
            is_one = value.kind == "number" and value.amount == 1 and not value.upper
            kinds |= {"loose"} if is_one or value.kind == "ordinal" else set()  # often no count
            kinds |= {"count"} if value.kind == "number" and value.amount >= 1 else set()
            kinds |= {"superlative", "qualifier"} if value.kind == "ordinal" else set()
            name = f"#{value.amount * value.factor:.12g}{value.readings[:1] or value.unit}"
            year = value.readings[0][0] if value.kind == "date" else None
            word = self._known[value, first] = Word(
                name,
                f"{name}{value.upper}{value.bound}",
                self._settled(kinds),
                stem=f"#{year or value.amount:.12g}",
                preposition=first.preposition,
                value=value,
            )
        return word

    def _made(self, analysis: Analysis, new: Array) -> list[Word]:
        tokens, lemmas, _ = analysis
        known = self.knowledge
        table, opinions, synonyms = known.table, known.opinions, known.synonyms
        token, lemma_keys = tokens.first_token[new], lemmas.key[new]
        rows = _rows(table.keys, tokens.key[token])
        rows = np.where(rows >= 0, rows, _rows(table.keys, lemma_keys))
        rarity = np.where(rows >= 0, table.rarity[rows], RAREST)
        polarity = np.append(opinions.polarity, 0)[_rows(opinions.keys, lemma_keys)]
        forms, spellings = form_spellings(tokens), self.knowledge.vocabulary.spellings
        columns = (
            new,
            lemmas.word[new],
            lemmas.role[new],
            lemmas.traits[new] & VERB > 0,
            tokens.kind[token] == PUNCTUATION,
            tokens.key[token],
            *(synonyms.keys.searchsorted(lemma_keys, side) for side in ("left", "right")),
            np.where(rows >= 0, table.root[rows], 0),
            rows,
            _LEAST_WEIGHT + (1 - _LEAST_WEIGHT) * rarity / RAREST,
            polarity,
        )
        made = []
        for form, row, role, is_verb, is_mark, key, low, high, *numbers in zip(
            *(column.tolist() for column in columns), strict=True
        ):
            spelling = spellings[row] if row >= 0 else ""
            kinds = {_KINDS_OF_ROLES[role]} if role in _KINDS_OF_ROLES else set()
            kinds.update(["proper"] * spelling[:1].isupper(), ["unknown"] * (row < 0))
            kinds.update(["punctuation"] * is_mark, ["stop"] * (key in self._stop_keys))
            places = {Place("synonyms", -1 - int(synonyms.group[i]), 0) for i in range(low, high)}
            made.append(self._word(forms[form], spelling, is_verb, kinds, places, numbers))
        return made

    def _word(
        self,
        form: str,
        spelling: str,
        is_verb: bool,
        kinds: set[str],
        places: set[Place],
        numbers: list[float],
    ) -> Word:
        lemma = spelling.lower().translate(self.lists.folds)
        if not lemma.isalpha():
            lemma = "".join(sign for sign in lemma if not unicodedata.combining(sign))
        shape = self.language.word_forms.shape(form[:_LONGEST_WORD], lemma, is_verb)
        names = tuple(dict.fromkeys((form, shape.bare, lemma or shape.stem)))
        own = self.lists.kinds.get(f"={form}") or self.lists.kinds.get(f"={shape.bare}", set())
        is_small = "stop" in kinds or not own.isdisjoint(_SMALL)
        for entry in (f"={form}", f"={shape.bare}", *(names[:2] if is_small else names)):
            kinds.update(self.lists.kinds.get(entry, ()))
            places.update(self.lists.places.get(entry, ()))
        kinds.update(self.lists.kinds.get(names[-1], set()) & {"in-phrase"})
        kinds.update({"attached-and"}.intersection(shape.kinds) if is_small else shape.kinds)
        if not self.lists.in_figures.isdisjoint((*names, shape.stem, form[1:], form[2:])):
            is_numeral = "month" in kinds or (not is_small and find_values(form))
            kinds.add("numeral" if is_numeral else "in-figure")
        elif not form.isalpha():
            kinds.add("numeral" if any(map(str.isnumeric, form)) else "in-figure")
        tree = self.lists.phrases
        starts = [name for name in names if name in tree]
        attached = "" if is_small else shape.preposition
        root, row, weight, polarity = numbers
        return Word(
            form,
            lemma or shape.stem + form[_LONGEST_WORD:],
            self._settled(kinds),
            frozenset(places) if places else _NO_PLACES,
            names,
            shape.stem,
            shape.skeleton,
            shape.negates,
            self._preposition(attached) if attached else None,
            None,
            int(root),
            int(row),
            weight,
            polarity,
            {key: node for name in reversed(starts) for key, node in tree[name].items()},
        )

    def _preposition(self, letter: str) -> Word:
        if letter not in self._known:
            self._known[letter] = self._word(letter, letter, False, set(), set(), [0, -1, 0, 0])
        return self._known[letter]

    def _settled(self, kinds: set[str]) -> frozenset[str]:
        """With "small" for a word that is not aligned. Equal sets are one object."""
        if kinds & _SMALL or (
            "stop" in kinds and kinds.isdisjoint(("light", "filler", "qualifier"))
        ):
            kinds.add("small")
        settled = frozenset(kinds)
        return self._kinds.setdefault(settled, settled)


@lru_cache(1 << 14)
def _bit_of_pair(first: str, second: str) -> int:
    a, b = ord(first), ord(second)
    return 1 << (a * 7919 + b * 104_729 + a * b) % 62


def _rows(sorted_keys: Array, keys: Array) -> Array:
    """The row of each key, or -1."""
    rows = sorted_keys.searchsorted(keys)
    return np.where(np.append(sorted_keys, -1)[rows] == keys, rows, -1)
