"""The loop that finds each form's dictionary word, through stretched letters and affixes."""

from typing import NamedTuple

import numpy as np

from sentail.text.kernels import Array, inlined, kernel
from sentail.text.keys import EMPTY, Index, find, mix
from sentail.text.roles import NEGATOR_AFTER
from sentail.text.scanner import LONGEST_RUN, WORD
from sentail.text.tokens import Tokens

LONGEST_WORD = 40
_MOST_RUNS = 3

# Columns of an affix rule. A prefix and a suffix go together if their CLASSES share a bit.
RESTORED, COST, CLASSES, SHORTEST_STEM, TRAITS, CERTAIN = range(6)


class Affixes(NamedTuple):
    lookup: Index  # a suffix is keyed by its letters from last to first
    rules: Array


class Forms(NamedTuple):
    """Every spelling that the vocabulary knows, and how to reach one from a longer spelling."""

    lookup: Index
    word: Array
    role: Array
    traits: Array
    word_keys: Array  # by word
    prefixes: Affixes
    suffixes: Affixes
    long_vowels: tuple[int, int, int]  # letters that are stretched when written only twice
    longest_affix: int
    shortest_opening: int  # of a word that is known by its opening alone


class Lemmas(NamedTuple):
    """One row for each form of a batch."""

    word: Array  # int32: its row in the vocabulary, or -1
    key: Array  # int64: of its word, or of its own stem where it has none
    role: Array  # uint8, from roles.py
    traits: Array  # uint8, from traits.py


@inlined
def find_lemmas(tokens: Tokens, forms: Forms) -> Lemmas:
    count = len(tokens.first_token)
    lemmas = Lemmas(
        np.empty(count, np.int32),
        np.empty(count, np.int64),
        np.empty(count, np.uint8),
        np.empty(count, np.uint8),
    )
    endings = np.empty((len(forms.suffixes.rules) + 1, 2), np.int32)
    _lemmatise(tokens, forms, np.empty(LONGEST_WORD + 2, np.int32), endings, lemmas)
    return lemmas


@kernel
def _lemmatise(tokens: Tokens, forms: Forms, scratch: Array, endings: Array, out: Lemmas) -> None:
    for form in range(len(tokens.first_token)):
        token = tokens.first_token[form]
        start, end = tokens.letter_bounds[token], tokens.letter_bounds[token + 1]
        key, traits, whole = tokens.key[token], 0, True
        row = find(forms.lookup, key)
        if row < 0 and tokens.kind[token] == WORD and end - start <= LONGEST_WORD:
            row, key, traits, whole = _search(tokens.letters, start, end, forms, scratch, endings)
        if row < 0:
            out.word[form], out.key[form], out.role[form], out.traits[form] = -1, key, 0, traits
        else:
            out.word[form], out.key[form] = forms.word[row], forms.word_keys[forms.word[row]]
            out.role[form] = forms.role[row] if whole or forms.role[row] == NEGATOR_AFTER else 0
            out.traits[form] = forms.traits[row] | traits


@inlined
def _search(
    letters: Array, start: int, end: int, forms: Forms, scratch: Array, endings: Array
) -> tuple[int, int, int, bool]:
    """A form's row, key and traits, and whether it was found with no affix taken off."""
    size, runs = _unstretch(letters, start, end, 0, forms, scratch)
    choices = 1 << min(runs, _MOST_RUNS)
    for choice in range(choices if runs else 0):
        size = _unstretch(letters, start, end, choice, forms, scratch)[0]
        row = find(forms.lookup, _key(scratch, 0, size, 0, 0))
        if row >= 0:
            return row, 0, 0, True
    key = traits = 0
    # After each choice of stretched letters, try ever shorter openings of the word.
    for attempt in range(choices + max(size - forms.shortest_opening, 0)):
        if attempt >= choices:
            size -= 1
        elif runs:
            size = _unstretch(letters, start, end, attempt, forms, scratch)[0]
        row, stem, stem_traits = _strip_affixes(scratch, size, forms, endings)
        if row >= 0:
            return row, stem, stem_traits, False
        if attempt < choices:
            key, traits = stem, stem_traits
    return -1, key, traits, False


@inlined
def _unstretch(
    letters: Array, start: int, end: int, choice: int, forms: Forms, out: Array
) -> tuple[int, int]:
    """Shorten each stretched run to two letters, or to one where its bit in `choice` is set."""
    size = runs = 0
    i = start
    while i < end:
        letter, length = letters[i], 1
        while i + length < end and letters[i + length] == letter:
            length += 1
        i += length
        if length >= LONGEST_RUN or (length == 2 and letter in forms.long_vowels):
            length = 1 if runs >= _MOST_RUNS or (choice >> runs) & 1 else 2
            runs += 1
        out[size] = out[size + 1] = letter
        size += length
    return size, runs


@inlined
def _key(letters: Array, start: int, end: int, before: int, after: int) -> int:
    key = mix(EMPTY, before) if before else EMPTY
    for i in range(start, end):
        key = mix(key, letters[i])
    return mix(key, after) if after else key


@inlined
def _strip_affixes(letters: Array, size: int, forms: Forms, endings: Array) -> tuple[int, int, int]:
    """The cheapest known stem. Failing that, the key of what a certain prefix leaves."""
    prefixes, before, after = forms.prefixes, forms.prefixes.rules, forms.suffixes.rules
    best, best_cost, traits, count = -1, 1 << 30, 0, _list_endings(letters, size, forms, endings)
    stem_start, stem_traits, prefix_key = 0, 0, EMPTY
    for start in range(min(size - 1, forms.longest_affix + 1)):
        prefix = find(prefixes.lookup, prefix_key)
        while _is_rule_for(prefixes, prefix, prefix_key):
            for ending in range(count):
                end, suffix = endings[ending, 0], endings[ending, 1]
                cost = before[prefix, COST] + after[suffix, COST]
                shortest = max(before[prefix, SHORTEST_STEM], after[suffix, SHORTEST_STEM])
                fits = before[prefix, CLASSES] & after[suffix, CLASSES] != 0
                if fits & (end - start >= shortest) & (cost < best_cost):
                    key = _key(
                        letters, start, end, before[prefix, RESTORED], after[suffix, RESTORED]
                    )
                    row = find(forms.lookup, key)
                    if row >= 0:
                        best, best_cost = row, cost
                        traits = before[prefix, TRAITS] | after[suffix, TRAITS]
            if before[prefix, CERTAIN] and size - start >= before[prefix, SHORTEST_STEM]:
                stem_start, stem_traits = start, before[prefix, TRAITS]
            prefix += 1
        prefix_key = mix(prefix_key, letters[start])
    if best >= 0:
        return best, 0, traits
    return -1, _key(letters, stem_start, size, 0, 0), stem_traits


@inlined
def _list_endings(letters: Array, size: int, forms: Forms, endings: Array) -> int:
    """Write down each suffix rule that fits the word, after the place where its stem would end."""
    count, key = 0, EMPTY
    for end in range(size, max(1, size - forms.longest_affix - 1), -1):
        suffix = find(forms.suffixes.lookup, key)
        while _is_rule_for(forms.suffixes, suffix, key):
            endings[count, 0], endings[count, 1] = end, suffix
            count, suffix = count + 1, suffix + 1
        key = mix(key, letters[end - 1])
    return count


@inlined
def _is_rule_for(affixes: Affixes, rule: int, key: int) -> bool:
    return rule >= 0 and affixes.lookup.keys[rule] == key
