"""`Checker`: all that the entailment methods have in common."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import polars as pl

from sentail.entailment import results
from sentail.entailment.judge import (
    NEUTRAL,
    USUAL_THRESHOLD,
    Judge,
    Mark,
    Options,
    Pairs,
    Verdicts,
)
from sentail.entailment.judgement import Judgement
from sentail.entailment.labelled import labelled_batches
from sentail.entailment.methods import Location, checker_languages, method_named, settle_options
from sentail.entailment.pairs import as_pairs, batch_rows, picked
from sentail.entailment.screening import Screening, screen, unread_claims
from sentail.entailment.wordnet import Wordnet
from sentail.errors import SentailError
from sentail.forks import fork_safe
from sentail.languages import language
from sentail.tables.archive import Arrays, nested, open_archive, save_archive, under
from sentail.text.batches import as_text
from sentail.text.kernels import Array

if TYPE_CHECKING:
    from sentail.lexicon import Lexicon

Text = str | Sequence[str] | None  # a string, or a list of passages
Part = tuple[Pairs, Verdicts, Array]  # some pairs, their claims' verdicts, and their rows

_log = logging.getLogger("sentail")
_making = threading.RLock()


@dataclass(frozen=True, eq=False)
class Checker:
    """Tells whether a text supports a hypothesis. Get one from `default`, `fit` or `load`.

    It is immutable, picklable and safe across threads.

    >>> Checker.default("en", "sanate").check("I read the paper", "I did not read the paper")
    Judgement(verdict='contradiction', probability=None, reason='The hypothesis says "not read", but the text says "read".')
    """  # noqa: E501

    method: str
    lang: str | None  # None: any that a checker is shipped for, pair by pair
    _judges: dict[str, Judge] = field(repr=False)
    _options: Options = field(default=Options(), repr=False)  # for judges not yet made
    threshold: float = field(default=USUAL_THRESHOLD, repr=False)

    @classmethod
    def default(
        cls,
        lang: str | None = None,
        method: str = "aligned",
        *,
        lexicon: "Lexicon | Location | None" = None,
        wordnet: Wordnet | Location | None = None,
        model: Location | None = None,
    ) -> Self:
        """The shipped checker, or a published method with its printed thresholds.

        Args:
            lang: A language's code. With none, each pair gets its own.
            method: One of `METHODS`.
            lexicon: Opinion words, in place of the shipped ones.
            wordnet: More synonyms.
            model: For `neural`, a name on Hugging Face or a folder.

        Returns:
            A checker.

        >>> Checker.default("en")
        Checker(method='aligned', lang='en')
        """
        lang, options = settle_options(method, lang, lexicon, wordnet, model)
        judge_class = method_named(method).judge_class()
        judges = {lang: judge_class.default(lang, options)} if lang else {}
        return cls(method, lang, judges, options)

    @classmethod
    @fork_safe
    def fit(
        cls,
        texts: Iterable[object],
        hypotheses: Iterable[object],
        labels: Iterable[object],
        lang: str | None = None,
        method: str = "aligned",
        *,
        questions: Iterable[object] | None = None,
        lexicon: "Lexicon | Location | None" = None,
        wordnet: Wordnet | Location | None = None,
        model: Location | None = None,
    ) -> Self:
        """Fit a method to labelled pairs.

        Args:
            texts, hypotheses, questions: As for `check_many`.
            labels: One for each pair: two kinds, or three.
            lang: A language's code. With none, it is that of most of the pairs.
            method, lexicon, wordnet, model: As for `default`.

        Returns:
            A checker of one language.

        >>> Checker.fit(["Cats purr", "Cats purr"], ["Cats purr", "Dogs bark"], ["yes", "no"], "en")
        Checker(method='aligned', lang='en')
        """
        lang, options = settle_options(method, lang, lexicon, wordnet, model)
        judge_class = method_named(method).judge_class()
        codes = [lang] if lang else checker_languages()
        batches, found = labelled_batches(as_pairs(texts, hypotheses, questions), labels, codes)
        if lang is None:
            name = language(found).name
            _log.info("Reading the pairs as %s. Name another language with --lang.", name)
        return cls(method, found, {found: judge_class.fit(batches, found, options)})

    @classmethod
    def load(cls, path: Location) -> Self:
        """Open a checker that `save` wrote, in this release or an earlier one."""
        with open_archive(path, "checker") as (header, arrays):
            return cls._restored(header, arrays)

    def save(self, path: Location) -> None:
        """Write one file, which holds the lexicon and wordnet too, and a model's name."""
        save_archive(path, "checker", *self._stored())

    def with_threshold(self, threshold: float) -> Self:
        """A copy that asks more or less of a claim.

        Args:
            threshold: From 0 to 1: the probability that a claim must reach to be entailed. No
                threshold passes a claim that the check of edits refuses.

        Returns:
            A checker, which keeps its threshold when it is saved.

        >>> Checker.default().with_threshold(1).check("It rains.", "It rains.").verdict
        'neutral'
        """
        if (
            isinstance(threshold, bool)
            or not isinstance(threshold, Real)
            or not 0 <= threshold <= 1
        ):
            raise SentailError(f"A threshold must be a number from 0 to 1, not {threshold!r}.")
        if not method_named(self.method).has_probabilities:
            raise SentailError(
                f"The {self.method} method gives no probability, and so takes no threshold. "
                "Leave it out, or choose aligned."
            )
        return replace(self, threshold=float(threshold))

    def check(self, text: Text, hypothesis: object, question: object = None) -> Judgement:
        """Judge one pair.

        Args:
            text: The source: a string, or a list of passages.
            hypothesis: A claim, a summary or an answer. Each of its sentences must be entailed.
            question: What the hypothesis answers, which completes a short answer.

        Returns:
            The verdict, with its reason, its evidence and each claim's own.

        >>> found = Checker.default().check(["We open at 9.", "Parking is free."], "Yes.", "Is parking free?")
        >>> found.verdict, found.passage, found.source
        ('entailment', 'Parking is free.', 1)
        """  # noqa: E501
        pair = as_pairs([text], [as_text(hypothesis)], [as_text(question)])
        ((_, found, _),) = self._parts(pair)
        return Judgement.of(pair, found, self._marks(pair))

    @fork_safe
    def check_many(
        self,
        texts: Iterable[object],
        hypotheses: Iterable[object],
        questions: Iterable[object] | None = None,
        *,
        support: bool = False,
    ) -> pl.DataFrame:
        """Judge many pairs. A text that several rows share is read once.

        Args:
            texts, hypotheses, questions: Any collections of one length, of what `check` takes.
            support: Add the column `support`: the share of a pair's claims that are entailed.

        Returns:
            A row a pair: `verdict`, `probability` and `reason`.

        >>> Checker.default().check_many(["Sales rose."], ["Sales fell."])["verdict"].to_list()
        ['contradiction']
        """
        pairs = results.pair_table(self._parts(as_pairs(texts, hypotheses, questions)))
        return pairs.drop("row", *([] if support else ["support"]))

    @fork_safe
    def claims(
        self,
        texts: Iterable[object],
        hypotheses: Iterable[object],
        questions: Iterable[object] | None = None,
    ) -> pl.DataFrame:
        """Judge each claim of many pairs.

        Args:
            texts, hypotheses, questions: As for `check_many`.

        Returns:
            A row a claim, and at least one for each pair: `row`, then the fields of `Claim`.

        >>> found = Checker.default().claims(["Sales rose."], ["Sales rose. Costs did too."])
        >>> found.select("row", "start", "end", "verdict").rows()
        [(0, 0, 11, 'entailment'), (0, 12, 26, 'neutral')]
        """
        return results.claim_table(self._parts(as_pairs(texts, hypotheses, questions)))

    @fork_safe
    def check_with_claims(
        self,
        texts: Iterable[object],
        hypotheses: Iterable[object],
        questions: Iterable[object] | None = None,
    ) -> pl.DataFrame:
        """`check_many` and `claims` in one pass.

        Args:
            texts, hypotheses, questions: As for `check_many`.

        Returns:
            A row a pair, with `support`, and its `claims` as a list of structs.

        >>> Checker.default().check_with_claims(["Sales rose."], ["Sales fell."]).columns
        ['verdict', 'probability', 'reason', 'support', 'claims']
        """
        parts = list(self._parts(as_pairs(texts, hypotheses, questions)))
        claims = results.claim_table(parts).group_by("row").agg(claims=pl.struct(pl.exclude("row")))
        return results.pair_table(parts).join(claims, "row").sort("row").drop("row")

    def marks(self, text: Text, hypothesis: object, question: object = None) -> list[Mark]:
        """The aligned words, negations, numbers and conflicts on both sides, for highlighting.

        The arguments are those of `check`. A list of passages counts as one text, with an empty
        line between each two.

        >>> Checker.default().marks("Sales rose.", "Sales fell.")[1]
        Mark(side='text', start=6, end=10, kind='conflict')
        """
        return self._marks(as_pairs([text], [as_text(hypothesis)], [as_text(question)]))

    def _marks(self, pair: Pairs) -> list[Mark]:
        (place,) = self._screen(pair).language
        return self._judge(self._languages[place]).marks(pair, self.threshold) if place >= 0 else []

    def _parts(self, pairs: Pairs) -> Iterator[Part]:
        """Batch by batch and language by language, with the pairs that can't be judged last."""
        for rows in batch_rows(pairs):
            batch = picked(pairs, rows)
            obstacles, languages = self._screen(batch)
            for place in np.unique(languages[languages >= 0]).tolist():
                own = np.flatnonzero(languages == place)
                part = batch if len(own) == len(rows) else picked(batch, own)
                found = self._judge(self._languages[place]).judge(part, self.threshold)
                if len(found.row):
                    yield part, found, rows[own]
                unread = own[np.bincount(found.row, minlength=len(own)) == 0]
                obstacles |= dict.fromkeys(unread.tolist(), "There are no words to compare.")
            if obstacles:
                own = np.array(list(obstacles))
                part = picked(batch, own)
                yield part, self._unjudged(part, list(obstacles.values())), rows[own]

    def _screen(self, pairs: Pairs) -> Screening:
        obstacles, languages = screen(pairs, self._languages)
        if self.lang is None and not method_named(self.method).reads_any_language:
            obstacles = unread_claims(pairs, self._languages) | obstacles
            languages[list(obstacles)] = -1
        return Screening(obstacles, languages)

    def _unjudged(self, pairs: Pairs, reasons: list[str]) -> Verdicts:
        count = len(reasons)
        return Verdicts(
            np.arange(count),
            np.array([(0, len(hypothesis)) for hypothesis in pairs.hypotheses]),
            np.full(count, NEUTRAL),
            np.full(count, 0.0 if method_named(self.method).has_probabilities else np.nan),
            reasons,
            np.full((count, 1, 3), -1),
        )

    @property
    def _languages(self) -> tuple[str, ...]:
        return (self.lang,) if self.lang else checker_languages()

    def _judge(self, lang: str) -> Judge:
        # Made on first use: most users of a row-by-row checker only ever need one language.
        with _making:
            if lang not in self._judges:
                judge_class = method_named(self.method).judge_class()
                self._judges[lang] = judge_class.default(lang, self._options)
            return self._judges[lang]

    def _stored(self) -> tuple[dict[str, Any], Arrays]:
        headers = {}
        arrays: Arrays = {}
        for lang in self._languages:
            headers[lang], own = self._judge(lang).stored()
            arrays |= nested(lang, own)
        header = {"method": self.method, "lang": self.lang, "threshold": self.threshold}
        return header | {"judges": headers}, arrays

    @classmethod
    def _restored(cls, header: dict[str, Any], arrays: Arrays) -> Self:
        restore = method_named(header["method"]).judge_class().restored
        judges = {
            lang: restore(lang, own, under(lang, arrays)) for lang, own in header["judges"].items()
        }
        threshold = float(header.get("threshold", USUAL_THRESHOLD))  # format 1 has none
        return cls(header["method"], header["lang"], judges, threshold=threshold)

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[dict[str, Any], Arrays]]:
        return self._restored, self._stored()
