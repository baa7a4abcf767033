"""Labels as people write them, turned into ours. What is not usual is never guessed."""

from collections.abc import Iterable, Mapping

import polars as pl

from sentail.errors import SentailError, unknown_choice
from sentail.forks import fork_safe
from sentail.tables import vocabulary
from sentail.tables.cells import as_text
from sentail.tables.terminal import listed, quoted

SENTIMENT_LABELS = ("positive", "negative", "neutral")
ENTAILMENT_LABELS = ("entailment", "contradiction", "neutral", "not_entailment")
Key = str | float
Meanings = dict[str, str | None]  # our label for each of a file's


@fork_safe
def sentiment_labels(
    values: Iterable[object] | pl.Series, mapping: Mapping[str, str] | None = None
) -> pl.Series:
    """Positive, negative or neutral for each value, and null where it is unlabelled.

    Give it the whole column: 0 is negative in 1/0, but neutral in 1/0/−1.

    >>> sentiment_labels([1, 0, None]).to_list(), sentiment_labels([1, 0, -1]).to_list()
    (['positive', 'negative', None], ['positive', 'neutral', 'negative'])
    """
    column = _Column(values)
    return translated(column.texts, _sentiments_in(column, mapping))


def sentiment_meanings(
    values: Iterable[object] | pl.Series, mapping: Mapping[str, str] | None
) -> Meanings:
    """What `sentiment_labels` would make of each distinct value."""
    return _sentiments_in(_Column(values), mapping)


@fork_safe
def entailment_labels(
    values: Iterable[object] | pl.Series,
    mapping: Mapping[str, str] | None = None,
    *,
    in_file: bool = False,
) -> pl.Series:
    """Entailment, contradiction, neutral or not_entailment for each value; null if unlabelled.

    Give it the whole column: NO is a contradiction only where UNKNOWN is a label too.
    A program may pass 1 for entailment and 0 for its absence. Numbers `in_file` need a `mapping`,
    as published sets disagree: 0 is entailment in GLUE.

    >>> entailment_labels(["YES", "NO"]).to_list()
    ['entailment', 'not_entailment']
    """
    column = _Column(values)
    three_way = any(vocabulary.VERDICTS.get(str(key)) == "neutral" for key in column.keys.values())
    no = "contradiction" if three_way else "not_entailment"
    words = {word: no if label == "no" else label for word, label in vocabulary.VERDICTS.items()}
    numbers = {} if in_file else {1.0: "entailment", 0.0: "not_entailment"}
    return translated(column.texts, column.meanings(words, numbers, mapping, ENTAILMENT_LABELS))


def translated(column: pl.Series, meanings: Mapping[str, str | None]) -> pl.Series:
    return column.replace_strict(meanings, default=None, return_dtype=pl.String).alias("label")


def parse_label_map(text: str) -> dict[str, str]:
    """The mapping that --labels spells. A value with nothing after its = is left unlabelled.

    >>> parse_label_map("1=negative, 5=positive, 3=")
    {'1': 'negative', '5': 'positive', '3': ''}
    """
    mapping: dict[str, str] = {}
    for pair in filter(str.strip, text.replace("،", ",").split(",")):
        value, equals, label = map(str.strip, pair.rpartition("="))
        if not equals or not value:
            raise SentailError(
                f"Cannot read {quoted(pair)} in --labels. Write it like 1=negative,5=positive."
            )
        if mapping.setdefault(value, label) != label:
            raise SentailError(f"--labels maps {quoted(value)} twice. Give it one label.")
    return mapping


class _Column:
    """A column of labels as text, with the key by which each distinct one is looked up."""

    def __init__(self, values: Iterable[object] | pl.Series) -> None:
        if isinstance(values, pl.Series) and values.dtype != pl.Object:
            self.texts = as_text(values)
        else:
            texts = [None if value is None else str(value) for value in values]
            self.texts = pl.Series(texts, dtype=pl.String)
        distinct = self.texts.drop_nulls().unique(maintain_order=True)
        # Far more than any set of labels, and the error only needs a few.
        self.keys = {text: _key(text) for text in distinct.head(10_000)}
        self._beyond = distinct[10_000:10_010].to_list()

    def meanings(
        self,
        words: Mapping[str, str],
        numbers: Mapping[float, str],
        mapping: Mapping[str, str] | None,
        labels: tuple[str, ...],
    ) -> Meanings:
        known: dict[Key, str | None] = dict.fromkeys([*vocabulary.UNLABELLED, "-"])
        known.update(words.items())
        given = {_key(str(value)): label for value, label in (mapping or {}).items()}
        # Once the user maps numbers they are on another scale, where 1 may be one star.
        if not any(isinstance(key, float) for key in given):
            known.update(numbers.items())
        for key, label in given.items():
            if label and vocabulary.fold(label) not in words:
                raise unknown_choice("label in --labels", label, labels)
            known[key] = words[vocabulary.fold(label)] if label else None
        unknown = [text for text, key in self.keys.items() if key not in known] + self._beyond
        if unknown:
            row = self.texts.index_of(unknown[0]) or 0
            example = unknown[0][:20]
            raise SentailError(
                f"Unknown label {listed(unknown, 8)} (first in row {row + 1}). Map each to "
                f"{', '.join(labels)} with --labels, as in "
                f"--labels {quoted(f'{example}={labels[0]}')}, or leave its rows out with "
                f"{quoted(f'{example}=')}; if labels are numbers, map them all."
            )
        return {text: known[key] for text, key in self.keys.items()}


def _sentiments_in(column: _Column, mapping: Mapping[str, str] | None) -> Meanings:
    zero = "neutral" if -1 in column.keys.values() else "negative"
    numbers = {1.0: "positive", 0.0: zero, -1.0: "negative"}
    return column.meanings(vocabulary.SENTIMENTS, numbers, mapping, SENTIMENT_LABELS)


def _key(text: str) -> Key:
    text = text.removeprefix("__label__")
    value = vocabulary.number(text)
    return (vocabulary.fold(text).removesuffix(".") or text.strip()) if value is None else value
